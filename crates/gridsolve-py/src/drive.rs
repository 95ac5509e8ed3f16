//! A wheeled robot, in metres.

use pyo3::prelude::*;
use robot::drive::{Driver, Footprint, MapFrame, Scene, Vehicle, Waypoint};

use crate::array::Array;
use crate::drawing::Drawing;
use crate::errors::{Best, bad_input, route_code};
use crate::job::Job;
use crate::map::Map;

#[derive(FromPyObject)]
enum Body {
    Rectangle(f64, f64),
    Polygon(Vec<[f64; 2]>),
    Disc(f64),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    body: Body,
    resolution: f64,
    origin: [f64; 2],
    /// For the picture's scale bar.
    unit: String,
    start: [f64; 2],
    start_heading: f64,
    goal: [f64; 2],
    goal_heading: Option<f64>,
    clearance: f64,
    keep_away: f64,
    turning_radius: Option<f64>,
    turn_cost: Option<f64>,
    reverse_cost: Option<f64>,
    lattice: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct Driven {
    waypoints: Array<f64>,
    cost: f64,
    length: f64,
    stop: Option<PyErr>,
    drawing: Drawing,
}

/// `unknown` is solid where a scan saw nothing, for the picture.
#[pyfunction]
#[pyo3(signature = (map, unknown, options, job))]
pub(crate) fn drive(
    py: Python<'_>,
    map: &Map,
    unknown: Option<&Map>,
    options: Options,
    job: &Job,
) -> PyResult<Driven> {
    let unknown = unknown.map(Map::squares).transpose()?;
    job.run(py, |meter| {
        let vehicle = pose_problem(map, &options)?;
        let outcome = Driver::new(&vehicle).within(meter).drive();
        let Best {
            answer: trajectory,
            stop,
        } = Best::of(outcome, |&reason| route_code(reason))?;
        Ok(Driven {
            waypoints: Array::of_rows(trajectory.waypoints().iter().map(row)),
            cost: trajectory.cost(),
            length: trajectory.length(),
            stop,
            drawing: Drawing::new(move |caption| {
                let scene = Scene {
                    trajectory: Some(&trajectory),
                    unknown: unknown.as_ref(),
                    unit: &options.unit,
                    ..Scene::default()
                };
                vehicle.picture(&scene).svg(caption)
            }),
        })
    })
}

fn row(waypoint: &Waypoint) -> [f64; 3] {
    [waypoint.x, waypoint.y, waypoint.heading]
}

fn pose_problem(map: &Map, options: &Options) -> PyResult<Vehicle> {
    let footprint = match &options.body {
        Body::Rectangle(length, width) => Footprint::rectangle(*length, *width),
        Body::Polygon(corners) => Footprint::polygon(corners.iter().copied()),
        Body::Disc(radius) => Footprint::disc(*radius),
    };
    let mut builder = Vehicle::builder(map.squares()?, footprint)
        .frame(MapFrame::new(options.resolution, options.origin))
        .start(options.start, options.start_heading)
        .goal(options.goal, options.goal_heading)
        .clearance(options.clearance)
        .keep_away(options.keep_away)
        .reverse_cost(options.reverse_cost)
        .lattice(options.lattice);
    if let Some(radius) = options.turning_radius {
        builder = builder.turning_radius(radius);
    }
    if let Some(length) = options.turn_cost {
        builder = builder.turn_cost(length);
    }
    builder.build().map_err(bad_input)
}
