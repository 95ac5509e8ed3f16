//! `gridsolve fleet`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use grid_core::Pos;
use grid_core::path::scenarios;
use robot::fleet::{Fleet, NoSchedule, Planner, Schedule};
use serde::Serialize;
use serde_json::json;

use crate::args::{Bounds, Io, cell, seconds};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{self, Job};
use crate::output::{self, Exit, Screen, counted};

/// A person is shown the paths of this many robots, for this many ticks.
const LISTED: usize = 26;
const TICKS: usize = 100;

#[derive(Args)]
pub(crate) struct Flags {
    /// The map
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// A Moving AI file whose scenarios are the robots' starts and goals
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, required_unless_present = "robot")]
    scen: Option<PathBuf>,
    /// Take only its first N scenarios
    #[arg(long, value_name = "N", conflicts_with = "robot")]
    first: Option<NonZeroUsize>,
    /// One robot's start and goal; repeat it for each
    #[arg(long, value_name = "ROW,COL:ROW,COL", value_parser = trip, allow_hyphen_values = true, conflicts_with = "scen")]
    robot: Vec<(Pos, Pos)>,
    /// After the first plan, spend up to this long lowering the sum of costs
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    improve: Option<Duration>,
    /// Find a plan that is proven to have the least sum of costs
    #[arg(long, conflicts_with = "improve")]
    optimal: bool,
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
    let found = job.run(|limits, listener| {
        let planner = Planner::new(&fleet).limits(limits).on_progress(listener);
        match args.improve {
            Some(time) => planner.improve(time),
            None if args.optimal => planner.optimal(),
            None => planner.first(),
        }
    });
    let at_start = || fleet.picture(fleet.trips().iter().map(|trip| trip.0));
    match found {
        Ok(schedule) => solved(args, &fleet, &schedule).map(|()| Exit::Answered),
        Err(NoSchedule::Stopped(limit)) => {
            output::save_svg(&args.io, || at_start().svg(&job::stopped_headline(limit)))?;
            job::stopped(limit, args.io.json)
        }
        Err(why) => {
            let headline = format!("No plan: {why}");
            output::save_svg(&args.io, || at_start().svg(&headline))?;
            if args.io.json {
                let reason = if why == NoSchedule::Search {
                    "search"
                } else {
                    "walled_off"
                };
                output::json(&json!({ "outcome": Exit::Unsolvable.outcome(), "reason": reason }))?;
            } else {
                Screen::detect(&args.io).show(&headline, fleet.map().size(), at_start, "")?;
            }
            Ok(Exit::Unsolvable)
        }
    }
}

fn pose_problem(args: &Flags) -> Result<Fleet, Failure> {
    let source = args.scen.as_ref().unwrap_or(&args.map);
    let mut input = Input::new(&args.io, &[&args.map, source])?
        .with_marks()
        .with_goals(false);
    let (map, mut trips) = (input.one(&args.map)?.mask, args.robot.clone());
    if let Some(file) = &args.scen {
        trips = scenarios(&input.text(file)?, map.size())
            .map_err(|error| Failure::in_file(file, error))?;
        let first = args.first.map_or(trips.len(), NonZeroUsize::get);
        if first > trips.len() {
            return Err(Failure::in_file(
                file,
                format_args!(
                    "--first is {first}, but it has {}",
                    counted(trips.len(), "scenario")
                ),
            ));
        }
        trips.truncate(first);
    }
    let fleet = Fleet::new(map, trips)
        .map_err(|error| Failure::in_file(source, format_args!("{error}; robots count from 0")))?;
    input.accept();
    Ok(fleet)
}

fn solved(args: &Flags, fleet: &Fleet, schedule: &Schedule) -> Result<(), Failure> {
    let (cost, makespan, lower_bound) =
        (schedule.cost(), schedule.makespan(), schedule.lower_bound());
    let proof = if schedule.is_optimal() {
        "the least possible".into()
    } else {
        format!("the least is {lower_bound} or more")
    };
    let headline = format!(
        "Sum of costs {cost} ({proof}): {} in {}",
        counted(fleet.trips().len(), "robot"),
        counted(makespan, "tick")
    );
    output::save_svg(&args.io, || fleet.svg(schedule, &headline))?;
    if args.io.json {
        let (outcome, optimal, paths) = (
            Exit::Answered.outcome(),
            schedule.is_optimal(),
            schedule.paths(),
        );
        return output::json(&Answer {
            outcome,
            sum_of_costs: cost,
            makespan,
            lower_bound,
            optimal,
            paths,
        });
    }
    let (screen, frame) = (Screen::detect(&args.io), |tick| {
        fleet.picture(schedule.cells(tick))
    });
    if args.play {
        if screen.can_play(fleet.map().size()) {
            let count = (makespan + 1).min(1000);
            let ticks = (0..count).map(|index| index * makespan / (count - 1).max(1));
            return screen.play(&headline, ticks.map(|tick| (tick, frame(tick))));
        }
        output::say(format_args!(
            "note: --play needs a terminal that the whole map fits in"
        ));
    }
    screen.show(
        &headline,
        fleet.map().size(),
        || frame(0),
        &listing(schedule),
    )
}

/// For each robot a line, with an arrow for each step and a dot for each wait.
fn listing(schedule: &Schedule) -> String {
    let arrow = |step: &[Pos]| match step[1] - step[0] {
        offset if offset.rows != 0 => {
            if offset.rows < 0 {
                '^'
            } else {
                'v'
            }
        }
        offset => ['<', '.', '>'][(offset.cols + 1) as usize],
    };
    let mut lines = Vec::new();
    for (letter, path) in ('A'..).zip(schedule.paths()).take(LISTED) {
        let arrows: String = path.windows(2).take(TICKS).map(arrow).collect();
        lines.push(
            format!("{letter} {:>4}  {arrows}", path.len() - 1)
                .trim_end()
                .to_owned(),
        );
    }
    if schedule.paths().len() > LISTED || schedule.makespan() > TICKS {
        lines.push("and so on; --json lists every path".into());
    }
    lines.join("\n")
}
