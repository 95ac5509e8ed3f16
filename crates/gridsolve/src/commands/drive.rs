//! `gridsolve drive`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use grid_core::{Limits, Mask, Outcome, Plan, StateSpace};
use itertools::Itertools;
use robot::drive::{
    Driver, Footprint, GridPose, MapFrame, Motion, Vehicle, VehicleError, Waypoint,
};
use serde_json::json;

use crate::args::{Bounds, Io};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{self, Job};
use crate::output::{self, Decimal, Exit, Screen, counted};

/// A person is shown this many waypoints.
const LISTED: usize = 40;

#[derive(Args)]
pub(crate) struct Flags {
    /// The map: a ROS .yaml, or any grid
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// A rectangle, with L along its heading
    #[arg(long, value_name = "LxW", value_parser = rectangle, allow_hyphen_values = true, required_unless_present = "radius")]
    body: Option<Footprint>,
    /// A disc
    #[arg(
        long,
        value_name = "R",
        allow_hyphen_values = true,
        conflicts_with = "body"
    )]
    radius: Option<f64>,
    /// Where the centre starts: x to the right, y up, and degrees counterclockwise from x
    #[arg(long, value_name = "X,Y,DEGREES", value_parser = start, allow_hyphen_values = true)]
    start: ([f64; 2], f64),
    /// Where it ends; without degrees, at any heading
    #[arg(long, value_name = "X,Y[,DEGREES]", value_parser = goal, allow_hyphen_values = true)]
    goal: ([f64; 2], Option<f64>),
    /// The side of a cell, for a map without a .yaml [default: 1]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    resolution: Option<f64>,
    /// Add this to every side of the body, or to its radius
    #[arg(
        long,
        value_name = "C",
        default_value_t = 0.0,
        allow_hyphen_values = true
    )]
    clearance: f64,
    /// The cost of turning 45 degrees, as a length [default: half of L, or R]
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    turn_cost: Option<f64>,
    /// Driving backwards costs F times the length
    #[arg(
        long,
        value_name = "F",
        default_value_t = 2.0,
        allow_hyphen_values = true
    )]
    reverse_cost: f64,
    /// Never drive backwards
    #[arg(long, conflicts_with = "reverse_cost")]
    no_reverse: bool,
    /// Print the waypoints as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

fn numbers(text: &str, separators: &[char]) -> Vec<f64> {
    let number = |part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    };
    text.split(separators)
        .map(number)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

fn rectangle(text: &str) -> Result<Footprint, &'static str> {
    match numbers(text, &['x', 'X', '×'])[..] {
        [length, width] => Ok(Footprint::rectangle(length, width)),
        _ => Err("expected a length and a width, such as 0.6x0.4"),
    }
}

fn start(text: &str) -> Result<([f64; 2], f64), &'static str> {
    match numbers(text, &[','])[..] {
        [x, y, degrees] => Ok(([x, y], degrees)),
        _ => Err("expected x, y and degrees, such as -2,0.5,90"),
    }
}

fn goal(text: &str) -> Result<([f64; 2], Option<f64>), &'static str> {
    match numbers(text, &[','])[..] {
        [x, y] => Ok(([x, y], None)),
        [x, y, degrees] => Ok(([x, y], Some(degrees))),
        _ => Err("expected x, y and perhaps degrees, such as -2,0.5 or -2,0.5,90"),
    }
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let (vehicle, unknown) = pose_problem(args)?;
    let report = job.run(|limits, listener| {
        Driver::new(&vehicle)
            .limits(limits)
            .on_progress(listener)
            .drive()
    });
    let at_start = [vehicle.start()];
    match report.outcome {
        Outcome::Solved(plan) => {
            solved(args, &vehicle, &plan, unknown.as_ref()).map(|()| Exit::Answered)
        }
        Outcome::Stopped(limit) => {
            let picture = || vehicle.picture(&at_start, unknown.as_ref(), None);
            output::save_svg(&args.io, || picture().svg(&job::stopped_headline(limit)))?;
            job::stopped(limit, args.io.json)
        }
        Outcome::Unsolvable => {
            let reason = vehicle.why_no_route();
            let headline = match reason {
                robot::Reason::GoalBlocked => "No route: the body does not fit at the goal".into(),
                _ => format!("No route: {reason}"),
            };
            let picture = || {
                // The answer stands without the shading, if that would take too long.
                let limits = Limits::new().timeout(args.bounds.timeout.unwrap_or(Duration::MAX));
                let reachable = Driver::new(&vehicle).limits(limits).reachable().ok();
                vehicle.picture(&at_start, unknown.as_ref(), reachable.as_ref())
            };
            output::save_svg(&args.io, || picture().svg(&headline))?;
            if args.io.json {
                output::json(&json!({ "outcome": Exit::Unsolvable.outcome(), "reason": reason }))?;
            } else if args.csv {
                output::say(format_args!("{headline}"));
            } else {
                Screen::detect(&args.io).show(&headline, vehicle.map().size(), picture, "")?;
            }
            Ok(Exit::Unsolvable)
        }
    }
}

/// The vehicle, and the unknown cells of a ROS map.
fn pose_problem(args: &Flags) -> Result<(Vehicle, Option<Mask>), Failure> {
    let mut input = Input::new(&args.io, &[&args.map])?.with_marks();
    let (map, scan) = (input.one(&args.map)?.mask, input.take_scan());
    let frame = match (&scan, args.resolution) {
        (Some(_), Some(_)) => {
            return Err(Failure::in_file(
                &args.map,
                "it gives the resolution, so --resolution may not",
            ));
        }
        (Some(scan), None) => scan.frame,
        (None, side) => MapFrame::new(side.unwrap_or(1.0), [0.0; 2]),
    };
    let footprint = args
        .body
        .clone()
        .unwrap_or_else(|| Footprint::disc(args.radius.unwrap_or(0.0)));
    let size = map.size();
    let mut builder = Vehicle::builder(map, footprint)
        .frame(frame)
        .start(args.start.0, args.start.1)
        .goal(args.goal.0, args.goal.1)
        .clearance(args.clearance)
        .reverse_cost((!args.no_reverse).then_some(args.reverse_cost));
    if let Some(length) = args.turn_cost {
        builder = builder.turn_cost(length);
    }
    let unknown = scan.map(|scan| scan.unknown);
    let is_unknown = |place| {
        frame
            .cell(place, size)
            .zip(unknown.as_ref())
            .is_some_and(|(cell, mask)| mask[cell])
    };
    let vehicle = builder.build().map_err(|error| match error {
        VehicleError::StartBlocked(x, y) if is_unknown([x, y]) => Failure::in_file(
            &args.map,
            format_args!("{error}, which is unknown space; --unknown open opens that"),
        ),
        _ => Failure::in_file(&args.map, error),
    })?;
    for (end, degrees) in [("start", Some(args.start.1)), ("goal", args.goal.1)] {
        if let Some(degrees) = degrees.filter(|degrees| degrees % 45.0 != 0.0) {
            let nearest = (degrees.rem_euclid(360.0) / 45.0).round() % 8.0 * 45.0;
            input.note(
                &args.map,
                format_args!(
                    "the {end}'s heading {degrees} is taken as {nearest}, the nearest of the eight"
                ),
            );
        }
    }
    input.accept();
    Ok((vehicle, unknown))
}

fn solved(
    args: &Flags,
    vehicle: &Vehicle,
    plan: &Plan<GridPose, Motion>,
    unknown: Option<&Mask>,
) -> Result<(), Failure> {
    let trajectory = vehicle.trajectory(plan);
    let (cost, length) = (Decimal(trajectory.cost()), Decimal(trajectory.length()));
    let row = |&Waypoint { x, y, heading }: &Waypoint| [x, y, heading].map(Decimal);
    let rows = trajectory.waypoints().iter().map(row).collect_vec();
    let headline = format!(
        "Cost {:.3}, length {:.3}, {}",
        cost.0,
        length.0,
        counted(rows.len(), "waypoint")
    );
    let picture = || vehicle.picture(plan.states(), unknown, None);
    output::save_svg(&args.io, || picture().svg(&headline))?;
    if args.io.json {
        output::json(
            &json!({ "outcome": Exit::Answered.outcome(), "cost": cost, "length": length, "waypoints": rows }),
        )
    } else if args.csv {
        output::print(|out| {
            writeln!(out, "x,y,heading")?;
            rows.iter()
                .try_for_each(|[x, y, heading]| writeln!(out, "{x},{y},{heading}"))
        })
    } else {
        let mut lines = vec![format!("{:>10}{:>10}{:>9}", "x", "y", "heading")];
        for [x, y, heading] in rows.iter().take(LISTED) {
            lines.push(format!(
                "{:>10.3}{:>10.3}{:>9}",
                x.rounded(),
                y.rounded(),
                heading.0
            ));
        }
        lines.extend(
            (rows.len() > LISTED).then(|| "and so on; --json and --csv list them all".into()),
        );
        Screen::detect(&args.io).show(&headline, vehicle.map().size(), picture, &lines.join("\n"))
    }
}
