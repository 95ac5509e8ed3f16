//! The 8-, 15- and 24-puzzle: slide numbered tiles into order.
//!
//! | file | has |
//! |---|---|
//! | `tray.rs` | a tray, its goals, and how it is read |
//! | `rules.rs` | how the tiles move |
//! | `heuristic.rs` | pattern databases, which tell how far a tray is from the goal at least |
//! | `main.rs` | the searches, and what is shown |
//!
//! The 15-puzzle has 10^13 positions, far too many to store, so IDA* proves the fewest moves. For
//! the 24-puzzle even that takes days, and `--improve` settles for a good plan and a lower bound.

mod heuristic;
mod rules;
#[cfg(test)]
mod tests;
mod tray;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use grid_core::draw::{Game, Gesture, Ink, Picture, contact_sheet};
use grid_core::search::Report;
use grid_core::{Budget, Direction, Draw, Exhausted, Limits, Meter, NoSolution, Search, Size};
use grid_io::program::{self, Failure, Job, PageFlags};
use itertools::Itertools;
use rayon::prelude::*;

use crate::heuristic::{Effort, Heuristic};
use crate::rules::Tiles;
use crate::tray::{BLANK, Goal, Tray};

/// Slides the tiles into order in the fewest moves. A move is the way that the blank goes.
#[derive(clap::Parser)]
struct Flags {
    /// 9, 16 or 25 numbers in one argument, row by row, with 0 for the blank
    #[arg(default_value = "2 3 6 7 4 9 10 11 1 8 15 14 5 13 12 0")]
    tiles: String,
    /// Aim for 1 2 … 0, and not for 0 1 2 …
    #[arg(long)]
    blank_last: bool,
    /// Find some plan, and shorten it for this long or until it is proven best
    #[arg(long, value_name = "SECONDS", value_parser = program::seconds)]
    improve: Option<Duration>,
    /// Solve the tray on each line of this file, and print only the numbers of moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tiles", "PageFlags"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

impl Flags {
    fn goal(&self) -> Goal {
        if self.blank_last {
            Goal::BlankLast
        } else {
            Goal::BlankFirst
        }
    }

    fn time_to_improve(&self) -> Limits {
        match self.improve {
            Some(time) => Limits::new().timeout(time),
            None => Limits::new(),
        }
    }
}

fn prepare(size: Size, flags: &Flags, meter: &mut Meter<'_>) -> Result<Tiles, NoSolution> {
    let goal = flags.goal().tray(size);
    let effort = match flags.improve {
        Some(_) => Effort::Quick,
        None => Effort::Thorough,
    };
    Ok(Tiles {
        size,
        goal,
        heuristic: Heuristic::new(goal, size, effort, meter)?,
    })
}

fn search(
    tiles: &Tiles,
    start: Tray,
    flags: &Flags,
    meter: &mut Meter<'_>,
) -> Report<Tray, Direction> {
    let search = Search::new(tiles).starts([start]).within(meter);
    if flags.improve.is_some() {
        let search = search.score(|tray| tiles.heuristic.score(tray));
        search.limits(flags.time_to_improve()).anytime()
    } else {
        search.par_idastar()
    }
}

/// A tray for each thread wastes less than all threads on one tray. Each may expand the most states.
fn prove_side_by_side(
    tiles: &Tiles,
    starts: &[Tray],
    meter: &mut Meter<'_>,
) -> Vec<Report<Tray, Direction>> {
    let meter = Mutex::new(meter);
    let prove = |&start: &Tray| {
        let limits = meter.lock().expect("no search holds the lock").remaining();
        Search::new(tiles).starts([start]).limits(limits).idastar()
    };
    starts.par_iter().with_max_len(1).map(prove).collect()
}

fn solve_batch(file: &Path, flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let trays = job.batch(file, tray::read)?;
    let sizes = trays.iter().map(|&(_, size)| size);
    let size = sizes
        .dedup()
        .exactly_one()
        .map_err(|_| "the trays differ in size")?;
    let tiles = prepare(size, flags, job.meter())?;

    let starts = trays.iter().map(|&(start, _)| start);
    let is_solvable = |&start: &Tray| flags.goal().is_reachable(start, size);
    let solvable: Vec<Tray> = starts.clone().filter(is_solvable).collect();
    let reports = if flags.improve.is_some() {
        let improve = |&start| search(&tiles, start, flags, job.meter());
        solvable.iter().map(improve).collect()
    } else {
        prove_side_by_side(&tiles, &solvable, job.meter())
    };
    let states: u64 = reports.iter().map(|report| report.stats.states).sum();

    let mut reports = reports.into_iter();
    let mut answers = Vec::new();
    for start in starts {
        let report = is_solvable(&start).then(|| reports.next()).flatten();
        answers.push(match report {
            Some(report) => report.into_plan().map(|plan| plan.len()),
            None => Err(NoSolution::Unsolvable(Exhausted)),
        });
    }
    let pictures = trays.iter().map(|(start, _)| tiles.draw(start));
    job.save_svg(|| contact_sheet(pictures, "The trays"))?;
    eprintln!("{states} states expanded");
    Ok(program::lines(answers)?)
}

/// Says that the goal is out of reach, and how to ask for the other one if that is not.
fn out_of_reach(goal: Goal, start: Tray, size: Size) -> NoSolution<String> {
    let verdict = format!("there is no solution for the goal {goal}");
    let other = goal.other();
    NoSolution::Unsolvable(match other {
        _ if !other.is_reachable(start, size) => verdict,
        Goal::BlankLast => format!("{verdict}, but there is for {other}: add --blank-last"),
        Goal::BlankFirst => format!("{verdict}, but there is for {other}: drop --blank-last"),
    })
}

/// Each tile has the colour of the row that it belongs in.
impl Draw for Tiles {
    fn draw(&self, tray: &Tray) -> Picture<'_> {
        let mut picture = Picture::new(self.size);
        for (tile, cell) in tray.without(BLANK).iter() {
            let home = self.goal.get(tile);
            picture.add([cell], Ink::Piece(home.row as usize), tile.to_string());
        }
        picture
    }
}

fn solve_one(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let (start, size) = tray::read(&flags.tiles)?;
    let goal = flags.goal();
    if !goal.is_reachable(start, size) {
        return Err(out_of_reach(goal, start, size).into());
    }

    // The tables are built within the time to improve.
    let budget = Budget::new().limits(flags.time_to_improve());
    let mut meter = budget.within(job.meter()).start();
    let tiles = prepare(size, flags, &mut meter)?;
    let report = search(&tiles, start, flags, &mut meter);
    drop(meter);

    let lower_bound = report.lower_bound();
    let plan = report.into_plan()?;
    let proof = match flags.improve {
        None => String::new(),
        Some(_) if lower_bound == plan.cost() => " (the fewest)".into(),
        Some(_) => format!(" (the fewest is {lower_bound} or more)"),
    };
    let headline = format!("{} moves{proof} to the goal {goal}", plan.len());

    // A player thinks of the tile, which goes the opposite way to the blank.
    let name = |way: &Direction| way.opposite().to_string();
    let gesture = |before: &Tray, way: &Direction, after: &Tray| {
        Gesture::drag(after.get(BLANK), before.get(BLANK)).with_arrow(way.opposite())
    };
    let title = format!("The {}-puzzle", size.area() - 1);
    let game = Game::new(title, &tiles, &plan, name)
        .goal("Put the tiles in order, as in the small picture.")
        .rules("A tile next to the gap slides into it.")
        .target(tiles.draw(&tiles.goal))
        .gestures(gesture)
        .notation(plan.moves().iter().join(" "));
    job.present(&flags.page, &headline, &game)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    match &flags.batch {
        Some(file) => solve_batch(file, flags, job),
        None => solve_one(flags, job),
    }
}

fn main() -> ExitCode {
    program::solver(solve)
}
