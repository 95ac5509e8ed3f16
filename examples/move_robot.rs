//! Programmers problem 60063: the fewest moves for a 2×1 robot from the top left to the bottom right.

use grid_core::text::Reader;
use grid_io::program::{self, Args, Failure};
use robot::{Robot, Router};

const USAGE: &str =
    "[FILE]\n\nTakes a 2x1 robot from the top left to the bottom right of a map of 0s and 1s.";

fn solve(args: &Args) -> Result<String, Failure> {
    let map = args
        .read(0, include_str!("boards/robot.txt"), |text| {
            Reader::new().one(text)
        })?
        .mask;
    let robot = Robot::builder(map).build()?;
    let plan = Router::new(&robot)
        .limits(args.limits())
        .on_progress(args.progress())
        .route()
        .into_plan()?;
    args.present(&format!("{} moves", plan.len()), &robot, &plan, |it| {
        it.to_string().replace("slide ", "")
    })
}

fn main() -> std::process::ExitCode {
    program::usage_solver(USAGE, solve)
}

#[test]
fn the_problems_example_takes_seven_moves() {
    assert!(solve(&Args::default()).unwrap().starts_with("7 moves"));
}
