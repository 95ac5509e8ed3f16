//! Makes random rinks for `ice_slide` until one is hard, and has just one shortest solution.
//!
//! Each try is a whole search of a few dozen states, and it takes thousands of them.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::search;
use grid_core::{Direction, Mask, Meter, Pos, Size};
use grid_io::program::{self, Failure, Job};

const SIZE: Size = Size::new(9, 9);
const MOST_MOVES: usize = 22;

/// Prints a rink for `ice_slide` that is hard, and has one shortest solution.
#[derive(clap::Parser)]
struct Flags {
    /// The solution takes at least this many moves
    #[arg(default_value_t = 15)]
    moves: usize,
    /// Another seed gives another rink
    #[arg(default_value_t = 1)]
    seed: u64,
}

/// Where the skater can stop next, each at a cost of 1.
fn slides(rocks: &Mask, skater: Pos) -> impl Iterator<Item = (Pos, u64)> {
    Direction::ALL.into_iter().filter_map(move |way| {
        let ice = skater.ray(way).take_while(|&cell| rocks.is_open(cell));
        Some((ice.last()?, 1))
    })
}

/// The fewest moves, if just one plan has that many.
fn rate(rocks: &Mask, meter: &mut Meter<'_>) -> Result<Option<usize>, Failure> {
    let rink = search::from_fn(Pos::ORIGIN, |&skater| slides(rocks, skater));
    let space = rink
        .goal(|&skater| Some(skater) == SIZE.last())
        .within(meter)
        .explore()?;
    if space.shortest_plan_count() != 1_u8.into() {
        return Ok(None);
    }
    Ok(space.distance_to_goal(&Pos::ORIGIN))
}

fn generate(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    if flags.moves > MOST_MOVES {
        let why = format!("rinks of more than {MOST_MOVES} moves are too rare to find by chance");
        return Err(why.into());
    }
    let mut rng = fastrand::Rng::with_seed(flags.seed);
    let mut tries = 0_u64;
    loop {
        tries += 1;
        let rocks = Mask::from_fn(SIZE, |cell| cell != Pos::ORIGIN && rng.u8(..4) == 0);
        if let Some(moves) = rate(&rocks, job.meter())?
            && moves >= flags.moves
        {
            let headline = format!("{moves} moves, after {tries} tries");
            let picture = Picture::of(&rocks).with(SIZE.last(), Ink::Target, "");
            job.save_svg(|| picture.svg(&headline))?;
            return Ok(format!("{headline}\n\n{rocks}"));
        }
    }
}

fn main() -> ExitCode {
    program::solver(generate)
}

#[test]
fn a_rink_with_two_shortest_solutions_is_passed_over() {
    let job = &mut Job::default();
    assert_eq!(rate(&Mask::new(SIZE), job.meter()).unwrap(), None);
    let one_rock = Mask::from_fn(SIZE, |cell| cell == Pos::new(0, 1));
    assert_eq!(rate(&one_rock, job.meter()).unwrap(), Some(2));

    let flags = Flags { moves: 15, seed: 1 };
    let rink: Mask = generate(&flags, job).unwrap().parse().unwrap();
    assert!(rate(&rink, job.meter()).unwrap() >= Some(15));
}
