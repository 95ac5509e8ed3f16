//! Many robots that must not collide.

use grid_core::Pos3;
use pyo3::prelude::*;
use robot::fleet::{Fleet, Obstruction, Planner};

use crate::array::Array;
use crate::drawing::Drawing;
use crate::errors::{Best, bad_input};
use crate::job::{Job, duration};
use crate::map::Map;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    starts: Vec<Vec<f64>>,
    goals: Vec<Vec<f64>>,
    improve: Option<f64>,
    optimal: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct Planned {
    paths: Vec<Array<i64>>,
    sum_of_costs: u64,
    makespan: usize,
    lower_bound: u64,
    optimal: bool,
    stop: Option<PyErr>,
    drawing: Drawing,
}

#[pyfunction]
pub(crate) fn fleet(py: Python<'_>, map: &Map, options: Options, job: &Job) -> PyResult<Planned> {
    job.run_in_parallel(py, |meter| {
        let fleet = pose_problem(map, &options)?;
        let planner = Planner::new(&fleet).within(meter);
        let outcome = match options.improve {
            Some(seconds) => planner.improve(duration(seconds)),
            None if options.optimal => planner.optimal(),
            None => planner.first(),
        };
        let Best {
            answer: schedule,
            stop,
        } = Best::of(outcome, code)?;
        let paths = schedule.paths().iter();
        let paths = paths.map(|path| Array::of_cells(path.iter().copied()));
        Ok(Planned {
            paths: paths.collect(),
            sum_of_costs: schedule.cost(),
            makespan: schedule.makespan(),
            lower_bound: schedule.lower_bound(),
            optimal: schedule.is_optimal(),
            stop,
            drawing: Drawing::new(move |caption| fleet.animation(&schedule).svg(caption)),
        })
    })
}

fn pose_problem(map: &Map, options: &Options) -> PyResult<Fleet> {
    let floor = map.squares()?;
    let starts = map.layout.cells("start", &options.starts)?;
    let goals = map.layout.cells("goal", &options.goals)?;
    let starts = starts.into_iter().map(Pos3::flat);
    let goals = goals.into_iter().map(Pos3::flat);
    Fleet::new(floor, starts.zip(goals)).map_err(bad_input)
}

fn code(obstruction: &Obstruction) -> &'static str {
    match obstruction {
        Obstruction::WalledOff(_) => "walled_off",
        _ => "search",
    }
}
