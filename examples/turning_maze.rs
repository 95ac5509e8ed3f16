//! A maze in which turning costs more than walking, with every cell that lies on some cheapest way
//! through it.
//!
//! The rules are a closure, so there is no trait to implement, and `costs` answers all questions
//! from one search.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::text::Reader;
use grid_core::{Direction, Exhausted, Mask, NoSolution, Pos, search};
use grid_io::program::{self, Failure, Job};

const MAZE: &str = "......G\n.#.#.#.\n.......\n.#.#.##\nS....#.";
const STEP_COST: u64 = 1;
const TURN_COST: u64 = 1000;

/// Finds the least cost through a maze, where a step costs 1 and a quarter turn 1000.
#[derive(clap::Parser)]
struct Flags {
    /// The maze: # is a wall, S the start, facing right, and G or E the goal
    file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walker {
    cell: Pos,
    facing: Direction,
}

/// Where one move takes the walker, and what it costs.
fn moves(walls: &Mask, walker: Walker) -> Vec<(Walker, u64)> {
    let mut moves = Vec::new();
    for facing in [walker.facing.clockwise(), walker.facing.counterclockwise()] {
        moves.push((Walker { facing, ..walker }, TURN_COST));
    }
    let cell = walker.cell + walker.facing;
    if walls.is_open(cell) {
        moves.push((Walker { cell, ..walker }, STEP_COST));
    }
    moves
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let reader = Reader::new().marks(true);
    let maze = job.read(flags.file.as_deref(), MAZE, |text| reader.one(text))?;
    let (&[start], &[goal]) = (&maze.starts[..], &maze.goals[..]) else {
        return Err("a maze has one S, and one G or E".into());
    };
    let walker = Walker {
        cell: start,
        facing: Direction::Right,
    };
    let rules = search::from_fn(walker, |&walker| moves(&maze.mask, walker));
    let costs = job
        .search(&rules)
        .goal(|walker| walker.cell == goal)
        .costs()?;
    let (Some(best), Some(ways)) = (costs.best(), costs.best_plan_count()) else {
        return Err(<NoSolution>::Unsolvable(Exhausted).into());
    };
    let cells = costs.on_best_plans().into_iter().map(|walker| walker.cell);
    let picture = Picture::of(&maze.mask)
        .with(cells, Ink::Piece(1), "o")
        .with([start], Ink::Piece(4), "S")
        .with([goal], Ink::Target, "G");
    let headline = format!("{best} is the least cost; ways that cheap: {ways}");
    drop(costs);
    job.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn every_way_with_two_turns_is_best() {
    let answer = solve(&Flags { file: None }, &mut Job::default()).unwrap();
    let (headline, picture) = answer.split_once('\n').unwrap();
    assert_eq!(headline, "2010 is the least cost; ways that cheap: 3");
    assert_eq!(picture.matches('o').count(), 19);
}
