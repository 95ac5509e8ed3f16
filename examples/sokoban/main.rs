//! Sokoban: push every box onto a goal. The player pushes one box at a time, and never pulls.
//!
//! | file | has |
//! |---|---|
//! | `board.rs` | the floor, the goals, and a position |
//! | `rules.rs` | the game step by step, as it is played |
//! | `heuristic.rs` | a lower bound on the pushes that are left |
//! | `deadlocks.rs` | positions that are lost, and pushes that need not be tried |
//! | `pushes.rs` | the game push by push, as it is searched |
//! | `pulls.rs` | the game played backwards |
//! | `improve.rs` | a good plan where the best is out of reach |
//! | `main.rs` | reading a level, the searches, and what is shown |

mod board;
mod deadlocks;
mod heuristic;
mod improve;
mod pulls;
mod pushes;
mod rules;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::{
    Direction, Draw, Exhausted, Grid, Mask, NoSolution, Offset, Plan, Pos, Rect, Regions, Size,
    least_size, regions, sok,
};
use grid_io::program::{self, Failure, Job, PageFlags, file_name};

use crate::board::Position;
use crate::pushes::Pushes;
use crate::rules::{Count, Level, Step};

const BUILT_IN: &str = "\
#######
#.   .#
# $#$ #
#  @  #
#######";

/// Pushes every box onto a goal, in the fewest moves or pushes.
///
/// The moves are in LURD notation: left, up, right, down, and a capital letter for a push.
#[derive(clap::Parser)]
struct Flags {
    /// A collection in the XSB or SOK format; by default a built-in level
    file: Option<PathBuf>,
    /// The level's number in the collection, from 1
    #[arg(default_value_t = 1)]
    level: usize,
    /// Count only the pushes
    #[arg(long)]
    pushes: bool,
    /// Find some plan, and shorten it for this long or until it is proven best
    #[arg(long, value_name = "SECONDS", value_parser = program::seconds)]
    improve: Option<Duration>,
    #[command(flatten)]
    page: PageFlags,
}

/// The marks inside the outer wall, with `#` wherever the player could never get to.
///
/// A box on a goal out there is only scenery, but a box or a goal alone leaves no solution.
fn inside_of(marks: &Grid<char>) -> Result<Grid<char>, Failure> {
    let player = marks.find(|&mark| "@+".contains(mark));
    let player = player.ok_or("the level has no player")?;
    let not_wall = regions::from_fn(marks.size(), |cell| marks[cell] != '#');
    let floor = not_wall.reachable_from(player);

    let mut inside = Grid::new(marks.size(), '#');
    for &cell in &floor {
        inside[cell] = marks[cell];
    }
    let mut unpaired = marks.find_all(|&mark| "$.".contains(mark));
    if unpaired.any(|cell| inside[cell] == '#') {
        return Err(<NoSolution>::Unsolvable(Exhausted).into());
    }
    let bounds = Rect::around(floor).ok_or("the level has no floor")?;
    let within_bounds = bounds.cells().map(|cell| inside[cell]);
    Ok(Grid::from_values(bounds.size, within_bounds)?)
}

/// A picture has the outer wall again, so its cells are the level's moved by this.
const OUTER_WALL: Offset = Offset::new(1, 1);
const BOX_INK: Ink = Ink::Piece(0);
const PLACED_BOX_INK: Ink = Ink::Piece(2);

fn player_ink() -> Ink {
    Ink::Piece(4).round()
}

impl<const WORDS: usize, const COLS: usize> Draw for Level<WORDS, COLS> {
    fn draw(&self, position: &Self::State) -> Picture<'_> {
        let goals = self.board.goals;
        let size = Size::new(self.size.height() + 2, self.size.width() + 2);
        let is_floor = |cell: Pos| self.board.floor.contains(cell - OUTER_WALL);
        let mut picture = Picture::from(Mask::from_fn(size, |cell| !is_floor(cell)));
        picture.add(size.cells().filter(|&cell| is_floor(cell)), Ink::Gap, "");

        let mut mark = |cell: Pos, ink, label| picture.add([cell + OUTER_WALL], ink, label);
        for cell in goals.iter() {
            mark(cell, Ink::Target, ".");
        }
        for cell in (position.boxes - goals).iter() {
            mark(cell, BOX_INK, "$");
        }
        for cell in (position.boxes & goals).iter() {
            mark(cell, PLACED_BOX_INK, "*");
        }
        let is_on_goal = goals.contains(position.player);
        mark(
            position.player,
            player_ink(),
            if is_on_goal { "+" } else { "@" },
        );
        picture
    }
}

fn way_of(step: Step) -> Direction {
    match step {
        Step::Walk(way) | Step::Push(way) => way,
    }
}

fn lurd_letter(step: Step) -> char {
    let letter = match way_of(step) {
        Direction::Left => 'l',
        Direction::Up => 'u',
        Direction::Right => 'r',
        Direction::Down => 'd',
    };
    match step {
        Step::Walk(_) => letter,
        Step::Push(_) => letter.to_ascii_uppercase(),
    }
}

/// The player is dragged or steered by the arrows. A box that he stands behind can be dragged too.
fn gesture(player: Pos, step: Step) -> Gesture {
    let player = player + OUTER_WALL;
    let gesture = match step {
        Step::Walk(way) => Gesture::drag(player, player + way),
        Step::Push(way) => Gesture::slide([player, player + way], way.offset()),
    };
    gesture.with_arrow(way_of(step))
}

fn game<'a, const WORDS: usize, const COLS: usize>(
    level: &'a Level<WORDS, COLS>,
    plan: &'a Plan<Position<WORDS, COLS>, Step>,
) -> Game<'a, Level<WORDS, COLS>> {
    let lurd: String = plan.moves().iter().copied().map(lurd_letter).collect();
    let game = Game::new("Sokoban", level, plan, |&step| way_of(step).to_string())
        .goal("Push every box onto a ring.")
        .rules("The player pushes one box at a time, and can never pull.")
        .key(player_ink(), "", "the player")
        .key(BOX_INK, "", "a box")
        .key(Ink::Target, "", "a place for a box")
        .key(PLACED_BOX_INK, "", "a box in its place")
        .unlabelled()
        .gestures(|before, &step, _| gesture(before.player, step))
        .notation(lurd);
    match level.count {
        Count::Moves => game,
        Count::Pushes => game.counts("push", "pushes"),
    }
}

fn solve_level<const WORDS: usize, const COLS: usize>(
    marks: &Grid<char>,
    flags: &Flags,
    job: &mut Job,
) -> Result<String, Failure> {
    let (count, unit) = if flags.pushes {
        (Count::Pushes, "pushes")
    } else {
        (Count::Moves, "moves")
    };
    let level = Level::<WORDS, COLS>::new(marks, count, job.meter())?;

    let Some(time) = flags.improve else {
        let pushes = Pushes {
            level: &level,
            count,
        };
        let best = job.search(&pushes).astar().into_plan()?;
        let plan = level.steps(best.moves());
        let headline = format!("{} {unit}", plan.cost());
        return job.present(&flags.page, &headline, &game(&level, &plan));
    };

    let found = improve::best_within(time, &level, job.meter())?;
    let cost = found.plan.cost();
    let headline = match found.lower_bound {
        bound if bound == cost => format!("{cost} {unit} (the fewest)"),
        bound => format!("{cost} {unit} (the fewest is {bound} or more)"),
    };
    job.present(&flags.page, &headline, &game(&level, &found.plan))
}

fn solve_marks(marks: &Grid<char>, flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let marks = inside_of(marks)?;
    least_size!(Cells::fits(marks.size()) => solve_level(&marks, flags, job))?
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let marks = match &flags.file {
        None => sok::level(BUILT_IN, flags.level)?,
        Some(file) => sok::level(&job.text(file)?, flags.level)
            .map_err(|error| format!("{}: {error}", file_name(file)))?,
    };
    solve_marks(&marks, flags, job)
}

fn main() -> ExitCode {
    program::solver(solve)
}
