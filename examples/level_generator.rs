//! Makes random rinks for `ice_slide` until one is hard, and has just one shortest solution.
//!
//! Each try is a whole search of a few dozen states, and it takes thousands of them.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::search;
use grid_core::{Direction, Mask, Meter, Pos, Size};
use grid_io::program::{self, Args, Failure};

const SIZE: Size = Size::new(9, 9);
const USAGE: &str = "[MOVES SEED] [--timeout=SECONDS] [--max-states=N]\n
Prints a rink for ice_slide that takes at least MOVES moves, by default 15, and has one shortest solution.";

/// The fewest moves, if just one plan has that many.
fn rate(rocks: &Mask, meter: &mut Meter<'_>) -> Result<Option<usize>, Failure> {
    let slides = search::from_fn(Pos::ORIGIN, |&skater: &Pos| {
        let stop = move |way| {
            skater
                .ray(way)
                .take_while(|&cell| rocks.is_open(cell))
                .last()
        };
        Direction::ALL
            .into_iter()
            .filter_map(stop)
            .map(|stop| (stop, 1))
    });
    let space = slides
        .goal(|&skater| Some(skater) == SIZE.last())
        .explore()?;
    meter.tick(space.layers().stats().states)?;
    Ok(space
        .distance_to_goal(&Pos::ORIGIN)
        .filter(|_| space.shortest_plan_count() == 1_u8.into()))
}

fn generate(args: &Args) -> Result<String, Failure> {
    let least: usize = args
        .get(0)
        .unwrap_or("15")
        .parse()
        .map_err(|_| "MOVES is a whole number")?;
    if least > 22 {
        return Err("rinks of more than 22 moves are too rare to find by chance".into());
    }
    let mut rng = fastrand::Rng::with_seed(
        args.get(1)
            .unwrap_or("1")
            .parse()
            .map_err(|_| "SEED is a whole number")?,
    );
    let (mut meter, mut tries) = (
        Meter::new(args.limits()).on_progress(args.progress()),
        0_u64,
    );
    loop {
        tries += 1;
        let rocks = Mask::from_fn(SIZE, |cell| cell != Pos::ORIGIN && rng.u8(..4) == 0);
        if let Some(moves) = rate(&rocks, &mut meter)?.filter(|&moves| moves >= least) {
            let headline = format!("{moves} moves, after {tries} tries");
            args.save_svg(|| {
                Picture::of(&rocks)
                    .with(SIZE.last(), Ink::Target, "")
                    .svg(&headline)
            })?;
            return Ok(format!("{headline}\n\n{rocks}"));
        }
    }
}

fn main() -> ExitCode {
    program::run(USAGE, generate)
}

#[test]
fn a_rink_with_two_shortest_solutions_is_passed_over() {
    let meter = &mut Meter::new(grid_core::Limits::new());
    assert_eq!(rate(&Mask::new(SIZE), meter).unwrap(), None);
    assert_eq!(
        rate(&Mask::from_fn(SIZE, |cell| cell == Pos::new(0, 1)), meter).unwrap(),
        Some(2)
    );
    let rink: Mask = generate(&Args::default()).unwrap().parse().unwrap();
    assert!(rate(&rink, meter).unwrap() >= Some(15));
}
