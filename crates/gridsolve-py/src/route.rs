//! A body that slides and turns.

use grid_core::draw::Film;
use pyo3::prelude::*;
use robot::{Body, Engine, Move, Robot, Router};

use crate::array::Array;
use crate::drawing::Drawing;
use crate::errors::{bad_input, route_code, unsolved};
use crate::job::Job;
use crate::map::Map;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    start: Vec<f64>,
    goal: Option<Vec<f64>>,
    turns: bool,
    engine: String,
    poses: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct Routed {
    engine: String,
    moves: Vec<Step>,
    /// The body's cells in all poses, back to back.
    poses: Option<Array<i64>>,
    drawing: Drawing,
}

/// A dict, as in the command's JSON.
#[derive(IntoPyObject)]
enum Step {
    Slide { slide: String },
    Turn { turn: String, pivot: (i32, i32) },
}

impl From<&Move> for Step {
    fn from(step: &Move) -> Self {
        match step {
            Move::Slide(direction) => Self::Slide {
                slide: direction.to_string(),
            },
            Move::Turn(turn, pivot) => Self::Turn {
                turn: turn.to_string(),
                pivot: (pivot.row, pivot.col),
            },
        }
    }
}

#[pyfunction]
pub(crate) fn route(
    py: Python<'_>,
    map: &Map,
    body: &Map,
    options: Options,
    job: &Job,
) -> PyResult<Routed> {
    let engine = engine_named(&options.engine)?;
    job.run(py, |meter| {
        let robot = pose_problem(map, body, &options)?;
        let route = Router::new(&robot).engine(engine).within(meter).route();
        let engine = route.engine.to_string();
        let plan = route.into_plan();
        let plan = plan.map_err(|failure| unsolved(failure, |&reason| route_code(reason)))?;
        let cells = plan.states().iter().flat_map(|&pose| robot.cells(pose));
        let poses = options.poses.then(|| Array::of_cells(cells));
        Ok(Routed {
            engine,
            moves: plan.moves().iter().map(Step::from).collect(),
            poses,
            drawing: Drawing::new(move |caption| Film::new(&robot, &plan).svg(caption)),
        })
    })
}

fn pose_problem(map: &Map, body: &Map, options: &Options) -> PyResult<Robot> {
    let body = Body::new(body.squares()?.solid_cells());
    let mut builder = Robot::builder(map.squares()?)
        .body(body.map_err(|error| bad_input(format_args!("body: {error}")))?)
        .start(map.layout.cell("start", &options.start)?.flat())
        .turns(options.turns);
    if let Some(goal) = &options.goal {
        builder = builder.goal(map.layout.cell("goal", goal)?.flat());
    }
    builder.build().map_err(bad_input)
}

fn engine_named(name: &str) -> PyResult<Engine> {
    match name {
        "auto" => Ok(Engine::Auto),
        "bfs" => Ok(Engine::Bfs),
        "astar" => Ok(Engine::AStar),
        "wavefront" => Ok(Engine::Wavefront),
        _ => Err(bad_input(format_args!(
            "engine is auto, bfs, astar or wavefront, not {name:?}"
        ))),
    }
}
