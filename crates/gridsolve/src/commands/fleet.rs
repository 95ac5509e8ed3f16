//! `gridsolve fleet`.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};
use grid_core::path::scenarios;
use grid_core::{Limit, NoSolution, Pos, Size};
use grid_io::write::{Kind, Output};
use robot::fleet::{Fleet, Obstruction, Planner, Schedule};
use serde::Serialize;

use crate::args::{Bounds, Io, cell, seconds};
use crate::failure::{Failure, quote};
use crate::input::Input;
use crate::job::{Job, Unsolved};
use crate::output::{self, Exit, Screen, counted};

/// A person is shown the paths of this many robots, for this many ticks.
const LISTED_ROBOTS: usize = 26;
const LISTED_TICKS: usize = 100;
/// `--play` shows at most this many ticks.
const MOST_FRAMES: usize = 1000;

/// The file of `--ticks`.
const TICKS: Kind = Kind::new("plan", |head| {
    let is_of_plan = |mark: char| mark.is_ascii_digit() || ":(),\n".contains(mark);
    head.starts_with("0:(") && head.chars().all(is_of_plan)
});

#[derive(Args)]
pub(crate) struct Flags {
    /// The map
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// A Moving AI file whose scenarios are the robots' starts and goals
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(required_unless_present = "robot")]
    scen: Option<PathBuf>,
    /// Take only its first N scenarios
    #[arg(long, value_name = "N", conflicts_with = "robot")]
    first: Option<NonZeroUsize>,
    /// One robot's start and goal; repeat it for each
    #[arg(long, value_name = "ROW,COL:ROW,COL", value_parser = trip, allow_hyphen_values = true)]
    #[arg(conflicts_with = "scen")]
    robot: Vec<(Pos, Pos)>,
    /// After the first plan, spend up to this long lowering the sum of costs
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    improve: Option<Duration>,
    /// Find a plan that is proven to have the least sum of costs
    #[arg(long, conflicts_with = "improve")]
    optimal: bool,
    /// Also write the plan for mapf-visualizer, a line a tick
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    ticks: Option<PathBuf>,
    /// Animate the plan in the terminal
    #[arg(long, conflicts_with = "json")]
    play: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

#[derive(Serialize)]
struct Answer<'a> {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    sum_of_costs: u64,
    makespan: usize,
    lower_bound: u64,
    optimal: bool,
    paths: &'a [Vec<Pos>],
}

fn trip(text: &str) -> Result<(Pos, Pos), &'static str> {
    let (start, goal) = text
        .split_once(':')
        .ok_or("expected a start and a goal, such as 0,0:2,5")?;
    Ok((cell(start)?, cell(goal)?))
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let fleet = pose_problem(args)?;
    let mut meter = job.into_meter();
    let planner = Planner::new(&fleet).within(&mut meter);
    let found = match args.improve {
        Some(time) => planner.improve(time),
        None if args.optimal => planner.optimal(),
        None => planner.first(),
    };
    drop(meter);
    match found {
        Ok(schedule) => present(args, &fleet, &schedule, None),
        Err(NoSolution::Stopped {
            limit,
            best: Some(best),
            ..
        }) => present(args, &fleet, &best, Some(limit)),
        Err(failure) => {
            let starts = || fleet.trips().iter().map(|&(start, _)| start);
            Unsolved::new(&args.io, "plan", &failure, reason_code)
                .print(fleet.map().size(), || fleet.picture(starts()))
        }
    }
}

fn reason_code(obstruction: &Obstruction) -> &'static str {
    match obstruction {
        Obstruction::WalledOff(_) => "walled_off",
        _ => "search",
    }
}

fn pose_problem(args: &Flags) -> Result<Fleet, Failure> {
    let source = args.scen.as_ref().unwrap_or(&args.map);
    let inputs = [args.map.as_path(), source];
    let mut input = Input::new(&args.io, &inputs)?
        .with_marks()
        .with_goals(false);
    if let Some(path) = &args.ticks {
        check_ticks(path, &args.io, &inputs)?;
    }
    let map = input.one(&args.map)?.mask;
    let trips = match &args.scen {
        Some(file) => read_trips(file, &input.text(file)?, map.size(), args.first)?,
        None => args.robot.clone(),
    };
    let fleet = Fleet::new(map, trips)
        .map_err(|error| Failure::in_file(source, format_args!("{error}; robots count from 0")))?;
    input.accept();
    Ok(fleet)
}

fn read_trips(
    file: &Path,
    text: &str,
    size: Size,
    first: Option<NonZeroUsize>,
) -> Result<Vec<(Pos, Pos)>, Failure> {
    let mut trips = scenarios(text, size).map_err(|error| Failure::in_file(file, error))?;
    let first = first.map_or(trips.len(), NonZeroUsize::get);
    if first > trips.len() {
        let count = counted(trips.len(), "scenario");
        return Err(Failure::in_file(
            file,
            format_args!("--first is {first}, but it has {count}"),
        ));
    }
    trips.truncate(first);
    Ok(trips)
}

fn check_ticks(path: &Path, io: &Io, inputs: &[&Path]) -> Result<(), Failure> {
    let ticks = Output::new(path, TICKS);
    let name = quote(path);
    if io.svg_output().is_some_and(|svg| ticks.collides_with(&svg)) {
        return Err(Failure::new(format_args!(
            "--ticks {name}: it is also the file of --svg"
        )));
    }
    ticks
        .check(inputs)
        .map_err(|error| Failure::new(format_args!("--ticks {name}: {error}")))
}

/// A line for each tick, with the column and then the row of each robot.
fn ticks_text(schedule: &Schedule) -> String {
    let mut text = String::new();
    for tick in 0..=schedule.makespan() {
        let _ = write!(text, "{tick}:");
        for Pos { row, col } in schedule.cells(tick) {
            let _ = write!(text, "({col},{row}),");
        }
        text.push('\n');
    }
    text
}

fn headline(schedule: &Schedule, stopped_by: Option<Limit>) -> String {
    let cost = schedule.cost();
    let proof = if schedule.is_optimal() {
        "the least possible".into()
    } else {
        format!("the least is {} or more", schedule.lower_bound())
    };
    let robots = counted(schedule.paths().len(), "robot");
    let ticks = counted(schedule.makespan(), "tick");
    let summary = format!("{cost} ({proof}): {robots} in {ticks}");
    match stopped_by {
        None => format!("Sum of costs {summary}"),
        Some(limit) => {
            format!("Stopped without a proof: {limit}. The best sum of costs so far is {summary}")
        }
    }
}

/// Writes and prints a plan. `stopped_by` is the limit that ended the search for a proof.
fn present(
    args: &Flags,
    fleet: &Fleet,
    schedule: &Schedule,
    stopped_by: Option<Limit>,
) -> Result<Exit, Failure> {
    let exit = if stopped_by.is_some() {
        Exit::Stopped
    } else {
        Exit::Answered
    };
    let headline = headline(schedule, stopped_by);
    output::save_svg(&args.io, || fleet.animation(schedule).svg(&headline))?;
    if let Some(path) = &args.ticks {
        let written = Output::new(path, TICKS).write(ticks_text(schedule).as_bytes());
        written.map_err(|error| Failure::in_file(path, error))?;
    }
    if args.io.json {
        output::json(&Answer {
            outcome: exit.outcome(),
            limit: stopped_by,
            sum_of_costs: schedule.cost(),
            makespan: schedule.makespan(),
            lower_bound: schedule.lower_bound(),
            optimal: schedule.is_optimal(),
            paths: schedule.paths(),
        })?;
    } else {
        show(args, fleet, schedule, &headline)?;
    }
    Ok(exit)
}

fn show(args: &Flags, fleet: &Fleet, schedule: &Schedule, headline: &str) -> Result<(), Failure> {
    let screen = Screen::detect(&args.io);
    let size = fleet.map().size();
    let frame = |tick| fleet.picture(schedule.cells(tick));
    if args.play {
        if screen.can_play(size) {
            let makespan = schedule.makespan();
            let count = (makespan + 1).min(MOST_FRAMES);
            let ticks = (0..count).map(|index| index * makespan / (count - 1).max(1));
            return screen.play(headline, ticks.map(|tick| (tick, frame(tick))));
        }
        output::say(format_args!(
            "note: --play needs a terminal that the whole map fits in"
        ));
    }
    screen.show(headline, size, || frame(0), &listing(schedule))
}

/// An arrow for a step, and a dot for a wait.
fn arrow(from: Pos, to: Pos) -> char {
    let step = to - from;
    match (step.rows, step.cols) {
        (-1, _) => '^',
        (1, _) => 'v',
        (_, -1) => '<',
        (_, 1) => '>',
        _ => '.',
    }
}

/// A line for each robot.
fn listing(schedule: &Schedule) -> String {
    let mut lines = vec!["robot  cost  steps".to_owned()];
    for (robot, path) in schedule.paths().iter().enumerate().take(LISTED_ROBOTS) {
        let steps = path.windows(2).take(LISTED_TICKS);
        let arrows: String = steps.map(|step| arrow(step[0], step[1])).collect();
        let line = format!("{robot:>5} {:>5}  {arrows}", path.len() - 1);
        lines.push(line.trim_end().to_owned());
    }
    if schedule.paths().len() > LISTED_ROBOTS || schedule.makespan() > LISTED_TICKS {
        lines.push("and so on; --json lists every path".into());
    }
    lines.join("\n")
}
