//! A maze in which turning costs more than walking, with every cell that lies on some cheapest way through it.
//!
//! The rules are a closure, so there is no trait to implement, and `costs` answers all questions from one search.

use std::process::ExitCode;

use grid_core::NoSolution;
use grid_core::draw::{Ink, Picture};
use grid_core::search;
use grid_core::text::Reader;
use grid_core::{Direction, Pos};
use grid_io::program::{self, Args, Failure};

const MAZE: &str = "......G\n.#.#.#.\n.......\n.#.#.##\nS....#.";
const TURN: u64 = 1000;
const USAGE: &str = "[FILE] [--timeout=SECONDS] [--max-states=N]\n
Finds the least cost from S, facing right, to G or E, where a step costs 1 and a quarter turn 1000. In FILE, # is a wall.";

fn solve(args: &Args) -> Result<String, Failure> {
    let maze = args.read(0, MAZE, |text| Reader::new().marks(true).one(text))?;
    let (walls, &[start], Some(goal)) = (&maze.mask, &maze.starts[..], maze.goal) else {
        return Err("a maze has one S, and one G or E".into());
    };
    let rules = search::from_fn(
        (start, Direction::Right),
        |&(cell, way): &(Pos, Direction)| {
            let step = walls.is_open(cell + way).then_some(((cell + way, way), 1));
            [way.clockwise(), way.counterclockwise()]
                .map(|way| ((cell, way), TURN))
                .into_iter()
                .chain(step)
        },
    );
    let costs = args
        .search(&rules)
        .goal(|&(cell, _)| cell == goal)
        .costs()?;
    let (best, ways) = costs
        .best()
        .zip(costs.best_plan_count())
        .ok_or(<NoSolution>::Unsolvable(grid_core::Exhausted))?;
    let cells = costs.on_best_plans().into_iter().map(|&(cell, _)| cell);
    let picture = Picture::of(walls)
        .with(cells, Ink::Piece(1), "o")
        .with([start], Ink::Piece(4), "S")
        .with([goal], Ink::Target, "G");
    let headline = format!("{best} is the least cost; ways that cheap: {ways}");
    args.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::run(USAGE, solve)
}

#[test]
fn every_way_with_two_turns_is_best() {
    let answer = solve(&Args::default()).unwrap();
    assert!(
        answer.starts_with("2010 is the least cost; ways that cheap: 3"),
        "{answer}"
    );
    assert_eq!(answer.split_once('\n').unwrap().1.matches('o').count(), 19);
}
