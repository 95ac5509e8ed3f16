//! Ricochet Robots: a robot slides until a wall or another robot stops it. Robot `A` must stop on
//! the target `G`, and mostly needs the others as buffers.
//!
//! ```text
//! +---+---+---+
//! | A   G     |      A alone would slide past the target. So B slides up,
//! +   +   +   +      and then A slides right, against B.
//! |         B |
//! +---+---+---+
//! ```
//!
//! `rules.rs` has the rules and the heuristic. This file reads a board and shows the answer.

mod rules;

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::Draw;
use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::text::{self, LetteredMaze};
use grid_core::{Grid, Pos};
use grid_io::program::{self, Failure, Job, PageFlags};

use crate::rules::{HERO, Robots, Slide, Task};

const BUILT_IN: &str = include_str!("easy.txt");

/// Brings robot A to a stop on the target in the fewest moves.
#[derive(clap::Parser)]
struct Flags {
    /// A board with thin walls, the target G, the robot A and up to four helpers B to E; by default
    /// a built-in one
    file: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

/// The cell with this letter, if there is one.
fn find_once(letters: &Grid<char>, letter: char) -> Result<Option<Pos>, Failure> {
    let cells: Vec<Pos> = letters.find_all(|&mark| mark == letter).collect();
    match cells[..] {
        [] => Ok(None),
        [cell] => Ok(Some(cell)),
        [one, other, ..] => Err(format!("{letter} stands twice, at {one} and {other}").into()),
    }
}

fn read(maze: LetteredMaze) -> Result<Task, Failure> {
    let LetteredMaze { walls, letters, .. } = maze;
    if !Robots::fits(walls.size(), 5) {
        return Err(format!("a board is at most {}", Robots::SIZE).into());
    }
    if let Some(cell) = letters.find(|&mark| !" ABCDEG".contains(mark)) {
        let mark = letters[cell];
        return Err(format!("{mark:?} at {cell} is not a robot A to E, or the target G").into());
    }
    let target = find_once(&letters, 'G')?.ok_or("there is no target G")?;
    let hero = find_once(&letters, 'A')?.ok_or("there is no robot A")?;

    let mut names = vec!['A'];
    let mut start = Robots::EMPTY.moved(HERO, hero);
    for name in 'B'..='E' {
        if let Some(cell) = find_once(&letters, name)? {
            start = start.moved(names.len(), cell);
            names.push(name);
        }
    }
    Ok(Task::new(walls, target, names, start)?)
}

fn ink_of(robot: usize) -> Ink {
    match robot {
        HERO => Ink::RED.round(),
        _ => Ink::Piece(1).round(),
    }
}

impl Draw for Task {
    fn draw(&self, robots: &Robots) -> Picture<'_> {
        let mut picture = Picture::of_walls(&self.walls).with([self.target], Ink::Target, "G");
        for (robot, cell) in robots.iter() {
            picture.add([cell], ink_of(robot), self.names[robot].to_string());
        }
        picture
    }
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let task = read(job.read(flags.file.as_deref(), BUILT_IN, text::lettered_maze)?)?;
    let plan = job.search(&task).astar().into_plan()?;

    let name = |slide: &Slide| format!("{} {}", task.names[slide.robot], slide.way);
    let gesture = |before: &Robots, slide: &Slide, after: &Robots| {
        Gesture::drag(before.get(slide.robot), after.get(slide.robot))
    };
    let game = Game::new("Ricochet Robots", &task, &plan, name)
        .goal("Bring the red robot to a stop on the ring.")
        .rules("Any robot slides until a wall or another robot stops it.")
        .key(ink_of(HERO), "A", "the robot that must arrive")
        .key(ink_of(HERO + 1), "", "a helper, to stop against")
        .key(Ink::Target, "G", "the target")
        .gestures(gesture);
    job.present(&flags.page, &format!("{} moves", plan.len()), &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use grid_core::{Direction, Search, StateSpace, Successors, search};

    use super::*;

    fn task(text: &str) -> Result<Task, Failure> {
        read(text::lettered_maze(text)?.value)
    }

    #[test]
    fn a_helper_stops_the_robot_on_the_target() {
        let board = "\
+---+---+---+
| A   G     |
+   +   +   +
|         B |
+---+---+---+";
        let plan = Search::new(&task(board).unwrap()).astar().into_plan();
        let slide = |robot, way| Slide { robot, way };
        let moves = [slide(1, Direction::Up), slide(HERO, Direction::Right)];
        assert_eq!(plan.unwrap().moves(), moves);

        let alone = task(&board.replace('B', " ")).unwrap();
        let failure = Search::new(&alone).astar().into_plan().unwrap_err();
        assert_eq!(failure.to_string(), "there is no solution");

        let refusal = |text: &str| task(text).err().unwrap().to_string();
        assert_eq!(
            refusal(&board.replace('B', "A")),
            "A stands twice, at (0,0) and (1,2)"
        );
        assert!(refusal(&board.replace('B', "R")).starts_with("'R' at (1,2) is not"));
        assert_eq!(refusal(&board.replace('G', " ")), "there is no target G");
    }

    #[test]
    fn the_table_of_stops_agrees_with_sliding_cell_by_cell() {
        let task = task(include_str!("hard.txt")).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut robots = task.start();
        for _ in 0..5000 {
            let mut expected = Vec::new();
            for (robot, from) in robots.iter() {
                for way in Direction::ALL {
                    let is_taken = |cell| robots.piece_at(cell).is_some();
                    let stop = task.walls.slide_until(from, way, is_taken);
                    if stop != from {
                        expected.push((Slide { robot, way }, robots.moved(robot, stop)));
                    }
                }
            }
            let mut next = Successors::new();
            task.successors(&robots, &mut next);
            assert_eq!(next.into_iter().collect::<Vec<_>>(), expected);
            robots = expected[rng.usize(..expected.len())].1;
        }
    }

    #[test]
    fn the_heuristic_and_the_symmetry_change_no_answer() {
        let task = task(BUILT_IN).unwrap();
        search::check(&task, 5000).unwrap();
        let guided = Search::new(&task).astar().into_plan().unwrap();
        let plain = Search::new(&task).goal(|robots| task.is_goal(robots));
        assert_eq!(guided.len(), 7);
        assert_eq!(plain.bfs().into_plan().unwrap().len(), 7);
    }
}
