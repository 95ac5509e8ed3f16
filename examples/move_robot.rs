//! Programmers problem 60063: the fewest moves for a 2×1 robot from the top left to the bottom right.
//!
//! The argument is a file with the map.

use std::process::ExitCode;

use grid_core::program::{self, Args, Failure};
use grid_core::text::Reader;
use robot::{Robot, Router};

fn main() -> ExitCode {
    program::run("[FILE]", solve)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let map = args.read(0, include_str!("boards/robot.txt"), |text| Reader::new().one(text))?.mask;
    let robot = Robot::builder(map).build()?;
    let plan = Router::new(&robot).route().into_plan()?;
    args.show(&format!("{} moves", plan.len()), &robot, &plan)
}

#[test]
fn the_problems_example_takes_seven_moves() {
    assert!(solve(&Args::default()).unwrap().starts_with("7 moves"));
}
