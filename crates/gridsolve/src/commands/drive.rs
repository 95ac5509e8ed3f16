//! `gridsolve drive`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use grid_core::{Mask, Meter, NoSolution};
use robot::drive::{
    Driver, Footprint, MapFrame, NoTrajectory, Scene, Trajectory, Vehicle, VehicleError, Waypoint,
};
use serde_json::json;

use crate::args::{Bounds, Io};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{Job, Unsolved};
use crate::output::{self, Decimal, Exit, Screen, counted};

/// A person is shown this many waypoints.
const LISTED: usize = 40;

#[derive(Args)]
pub(crate) struct Flags {
    /// The map: a ROS .yaml, or any grid
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// A rectangle, with L along its heading
    #[arg(long, value_name = "LxW", value_parser = rectangle, allow_hyphen_values = true)]
    #[arg(required_unless_present = "radius")]
    body: Option<Footprint>,
    /// A disc
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    #[arg(conflicts_with = "body")]
    radius: Option<f64>,
    /// Where the centre starts: x to the right, y up, and degrees counterclockwise from x
    #[arg(long, value_name = "X,Y,DEGREES", value_parser = start, allow_hyphen_values = true)]
    start: Start,
    /// Where it ends; without degrees, at any heading
    #[arg(long, value_name = "X,Y[,DEGREES]", value_parser = goal, allow_hyphen_values = true)]
    goal: Goal,
    /// The side of a cell, for a map without a .yaml [default: 1]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    resolution: Option<f64>,
    /// Add this to every side of the body, or to its radius
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    #[arg(default_value_t = 0.0)]
    clearance: f64,
    /// Stay this much farther from solid cells where there is room; it closes no way
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    #[arg(default_value_t = 0.0)]
    keep_away: f64,
    /// Steer along arcs of at least this radius, and never turn on the spot
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    turning_radius: Option<f64>,
    /// The cost of turning 45 degrees on the spot, as a length [default: half of L, or the radius]
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    turn_cost: Option<f64>,
    /// Driving backwards costs F times the length
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    #[arg(default_value_t = 2.0)]
    reverse_cost: f64,
    /// Never drive backwards
    #[arg(long, conflicts_with = "reverse_cost")]
    no_reverse: bool,
    /// Keep to the centres of cells and eight headings, and prove the route cheapest
    #[arg(long, conflicts_with = "turning_radius")]
    lattice: bool,
    /// Print the waypoints as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

#[derive(Clone, Copy)]
struct Start {
    place: [f64; 2],
    degrees: f64,
}

#[derive(Clone, Copy)]
struct Goal {
    place: [f64; 2],
    degrees: Option<f64>,
}

/// `None` unless every part is a finite number.
fn numbers(text: &str, separators: &[char]) -> Option<Vec<f64>> {
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.is_finite());
    text.split(separators).map(number).collect()
}

fn rectangle(text: &str) -> Result<Footprint, &'static str> {
    match numbers(text, &['x', 'X', '×']).as_deref() {
        Some(&[length, width]) => Ok(Footprint::rectangle(length, width)),
        _ => Err("expected a length and a width, such as 0.6x0.4"),
    }
}

fn start(text: &str) -> Result<Start, &'static str> {
    match numbers(text, &[',']).as_deref() {
        Some(&[x, y, degrees]) => Ok(Start {
            place: [x, y],
            degrees,
        }),
        _ => Err("expected x, y and degrees, such as -2,0.5,90"),
    }
}

fn goal(text: &str) -> Result<Goal, &'static str> {
    match numbers(text, &[',']).as_deref() {
        Some([x, y, degrees @ ..]) if degrees.len() <= 1 => Ok(Goal {
            place: [*x, *y],
            degrees: degrees.first().copied(),
        }),
        _ => Err("expected x, y and perhaps degrees, such as -2,0.5 or -2,0.5,90"),
    }
}

struct Problem {
    vehicle: Vehicle,
    /// The unknown cells of a ROS map.
    unknown: Option<Mask>,
}

impl Problem {
    fn scene(&self, args: &Flags) -> Scene<'_> {
        // A ROS map is in metres. Of any other, only the user knows the unit.
        let unit = match (&self.unknown, args.resolution) {
            (Some(_), _) => "m",
            (None, Some(_)) => "",
            (None, None) => "cells",
        };
        Scene {
            unknown: self.unknown.as_ref(),
            unit,
            ..Scene::default()
        }
    }
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let problem = pose_problem(args)?;
    let mut meter = job.into_meter();
    match Driver::new(&problem.vehicle).within(&mut meter).drive() {
        Ok(trajectory) => solved(args, &problem, &trajectory).map(|()| Exit::Answered),
        Err(failure) => unsolved(args, &problem, &failure, &mut meter),
    }
}

fn pose_problem(args: &Flags) -> Result<Problem, Failure> {
    let mut input = Input::new(&args.io, &[&args.map])?.with_marks();
    let map = input.one(&args.map)?.mask;
    let scan = input.ros_map(&args.map)?;
    let frame = match (&scan, args.resolution) {
        (Some(_), Some(_)) => {
            let cause = "it gives the resolution, so --resolution may not";
            return Err(Failure::in_file(&args.map, cause));
        }
        (Some(scan), None) => scan.frame,
        (None, side) => MapFrame::new(side.unwrap_or(1.0), [0.0; 2]),
    };
    let disc = || Footprint::disc(args.radius.unwrap_or(0.0));
    let mut builder = Vehicle::builder(map, args.body.clone().unwrap_or_else(disc))
        .frame(frame)
        .start(args.start.place, args.start.degrees)
        .goal(args.goal.place, args.goal.degrees)
        .clearance(args.clearance)
        .keep_away(args.keep_away)
        .reverse_cost((!args.no_reverse).then_some(args.reverse_cost))
        .lattice(args.lattice);
    if let Some(radius) = args.turning_radius {
        builder = builder.turning_radius(radius);
    }
    if let Some(length) = args.turn_cost {
        builder = builder.turn_cost(length);
    }
    let unknown = scan.map(|scan| scan.unknown);
    let vehicle = builder.build().map_err(|error| {
        let advice = advice(&error, frame, unknown.as_ref());
        Failure::in_file(&args.map, format_args!("{error}{advice}"))
    })?;
    input.accept();
    Ok(Problem { vehicle, unknown })
}

fn advice(error: &VehicleError, frame: MapFrame, unknown: Option<&Mask>) -> &'static str {
    if let VehicleError::StartBlocked(x, y) = *error
        && let Some(unknown) = unknown
        && frame
            .cell([x, y], unknown.size())
            .is_some_and(|cell| unknown[cell])
    {
        ", which is unknown space; --unknown open opens that"
    } else {
        ""
    }
}

fn unsolved(
    args: &Flags,
    problem: &Problem,
    failure: &NoTrajectory,
    meter: &mut Meter<'_>,
) -> Result<Exit, Failure> {
    let vehicle = &problem.vehicle;
    let mut unsolved =
        Unsolved::new(&args.io, "route", failure, |&reason| reason).on_stderr(args.csv);
    if let NoSolution::Stopped {
        best: Some(best), ..
    } = failure
    {
        unsolved = unsolved
            .key("cost", Decimal(best.cost()))
            .key("length", Decimal(best.length()))
            .key("waypoints", rows(best));
    }
    unsolved.print(vehicle.map().size(), || {
        // The answer stands without the shading, if a limit stops that.
        let reachable = Driver::new(vehicle).within(meter).reachable().ok();
        vehicle.picture(&Scene {
            reachable: reachable.as_ref().filter(|_| failure.reason().is_some()),
            ..problem.scene(args)
        })
    })
}

fn rows(trajectory: &Trajectory) -> Vec<[Decimal; 3]> {
    let row = |&Waypoint { x, y, heading }: &Waypoint| [x, y, heading].map(Decimal);
    trajectory.waypoints().iter().map(row).collect()
}

fn solved(args: &Flags, problem: &Problem, trajectory: &Trajectory) -> Result<(), Failure> {
    let rows = rows(trajectory);
    let headline = format!(
        "Cost {:.3}, length {:.3}, {}",
        trajectory.cost(),
        trajectory.length(),
        counted(rows.len(), "waypoint")
    );
    let scene = Scene {
        trajectory: Some(trajectory),
        ..problem.scene(args)
    };
    let picture = || problem.vehicle.picture(&scene);
    output::save_svg(&args.io, || picture().svg(&headline))?;
    if args.io.json {
        output::json(&json!({
            "outcome": Exit::Answered.outcome(),
            "cost": Decimal(trajectory.cost()),
            "length": Decimal(trajectory.length()),
            "waypoints": rows,
        }))
    } else if args.csv {
        print_csv(&rows)
    } else {
        let size = problem.vehicle.map().size();
        Screen::detect(&args.io).show(&headline, size, picture, &listing(&rows))
    }
}

fn print_csv(rows: &[[Decimal; 3]]) -> Result<(), Failure> {
    output::print(|out| {
        writeln!(out, "x,y,heading")?;
        for [x, y, heading] in rows {
            writeln!(out, "{x},{y},{heading}")?;
        }
        Ok(())
    })
}

fn listing(rows: &[[Decimal; 3]]) -> String {
    let mut lines = vec![format!("{:>10}{:>10}{:>10}", "x", "y", "heading")];
    for row in rows.iter().take(LISTED) {
        let [x, y, heading] = row.map(Decimal::rounded);
        lines.push(format!("{x:>10.3}{y:>10.3}{heading:>10.2}"));
    }
    if rows.len() > LISTED {
        lines.push("and so on; --json and --csv list them all".into());
    }
    lines.join("\n")
}
