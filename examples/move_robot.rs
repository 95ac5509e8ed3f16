//! Programmers problem 60063: the fewest moves for a 2×1 robot from the top left to the bottom right.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink};
use grid_core::text::Reader;
use grid_core::{Pos, Symmetry};
use grid_io::program::{self, Failure, Job, PageFlags};
use robot::{Move, Pose, Robot, Router, Turn};

const MAP: &str = include_str!("boards/robot.txt");

/// Takes a 2x1 robot from the top left to the bottom right of a map, in the fewest moves.
#[derive(clap::Parser, Default)]
struct Flags {
    /// The map, where 1 is a wall; by default the problem's own example
    file: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

/// One word, such as `down` or `clockwise-about-1,2`.
fn name(step: &Move) -> String {
    match step {
        Move::Slide(way) => way.to_string(),
        Move::Turn(turn, Pos { row, col }) => format!("{turn}-about-{row},{col}"),
    }
}

/// To slide the robot, pull either end. To turn it, pull one end round the other, to a corner
/// neighbour.
fn gesture(robot: &Robot, from: Pose, step: Move) -> Gesture {
    match step {
        Move::Slide(way) => Gesture::slide(robot.cells(from), way.offset()).with_arrow(way),
        Move::Turn(turn, pivot) => {
            let symmetry = match turn {
                Turn::Clockwise => Symmetry::CLOCKWISE,
                Turn::Counterclockwise => Symmetry::COUNTERCLOCKWISE,
            };
            let swinging = robot.cells(from).filter(|&cell| cell != pivot);
            Gesture::carry(swinging.map(|cell| (cell, pivot + symmetry.map_offset(cell - pivot))))
        }
    }
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let sheet = job.read(flags.file.as_deref(), MAP, |text| Reader::new().one(text))?;
    let robot = Robot::builder(sheet.mask).build()?;
    let plan = Router::new(&robot)
        .within(job.meter())
        .route()
        .into_plan()?;
    let game = Game::new("Move the robot", &robot, &plan, name)
        .goal("Bring either end of the robot onto the ring.")
        .rules(
            "Pull an end one cell up, down, left or right to slide the robot. \
             Pull it diagonally to turn it about the other end, which needs a clear 2×2 square.",
        )
        .key(Ink::Piece(4), "", "the robot")
        .key(Ink::Target, "", "the goal")
        .gestures(|&from, &step, _| gesture(&robot, from, step));
    job.present(&flags.page, &format!("{} moves", plan.len()), &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_problems_example_takes_seven_moves() {
    let answer = solve(&Flags::default(), &mut Job::default()).unwrap();
    assert!(answer.starts_with("7 moves"));
}
