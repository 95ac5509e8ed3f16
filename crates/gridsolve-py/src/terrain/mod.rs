//! Paths for one cell.

mod ground;

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use grid_core::path::{self, BoardTerrain, Diagonals, NoPath};
use grid_core::{Cubes, NoSolution, Numbering, Pos3, Tessellation};
use numpy::{PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::array::Array;
use crate::errors::{bad_input, room_for, stopped, unsolved};
use crate::job::Job;
use crate::layout::{GridKind, Layout};
use ground::{Ground, Query, Trip};

#[pyclass(frozen, module = "gridsolve._native")]
pub(crate) struct Terrain {
    layout: Layout,
    /// Wait for it only while detached from the interpreter: a search that holds it attaches now and
    /// then, to check for signals.
    ground: RwLock<Box<dyn Ground>>,
}

impl Terrain {
    fn ground(&self) -> RwLockReadGuard<'_, Box<dyn Ground>> {
        self.ground.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn trips(
        &self,
        starts: &PyReadonlyArray2<'_, f64>,
        goals: &PyReadonlyArray2<'_, f64>,
    ) -> PyResult<Vec<Trip>> {
        let starts = self.cells("start", starts)?;
        let goals = self.cells("goal", goals)?;
        let trip = |(start, goal)| Trip { start, goal };
        Ok(starts.into_iter().zip(goals).map(trip).collect())
    }

    fn cells(&self, role: &str, rows: &PyReadonlyArray2<'_, f64>) -> PyResult<Vec<Pos3>> {
        let width = rows.shape()[1].max(1);
        let rows = rows.as_slice()?.chunks(width);
        rows.map(|row| self.layout.cell(role, row)).collect()
    }
}

#[pymethods]
impl Terrain {
    #[new]
    fn new(
        py: Python<'_>,
        weights: PyReadonlyArrayDyn<'_, f32>,
        grid: &str,
        diagonal: bool,
        cut_corners: bool,
    ) -> PyResult<Self> {
        let layout = Layout::new(weights.shape(), grid)?;
        room_for(path::Terrain::bytes_needed(layout.size.stacked()))?;
        let diagonals = match (cut_corners, diagonal) {
            (true, _) => Diagonals::Cutting,
            (false, true) => Diagonals::NoCutting,
            (false, false) => Diagonals::Never,
        };
        let weights = weights.as_slice()?;
        let ground = py.detach(|| match layout.grid {
            GridKind::Squares => on_squares(layout, weights, diagonals),
            GridKind::Hexagons(hexagons) => on_board(layout, weights, hexagons),
            GridKind::Cubes => on_board(layout, weights, Cubes),
        });
        let ground = RwLock::new(ground);
        Ok(Self { layout, ground })
    }

    fn weight(&self, py: Python<'_>, cell: Vec<f64>) -> PyResult<Option<f64>> {
        let cell = self.layout.cell("cell", &cell)?;
        Ok(py.detach(|| self.ground().weight(cell)))
    }

    /// Infinite where a cell is solid.
    fn weights(&self, py: Python<'_>) -> PyResult<Array<f64>> {
        let size = self.layout.size;
        room_for(size.volume().saturating_mul(size_of::<f64>()))?;
        let weights = py.detach(|| {
            let ground = self.ground();
            let weight = |cell| ground.weight(cell).unwrap_or(f64::INFINITY);
            size.cells().map(weight).collect()
        });
        Ok(self.layout.array(weights))
    }

    #[pyo3(signature = (cell, weight))]
    fn set(&self, py: Python<'_>, cell: Vec<f64>, weight: Option<f64>) -> PyResult<()> {
        let cell = self.layout.cell("cell", &cell)?;
        py.detach(|| {
            let mut ground = self.ground.write().unwrap_or_else(PoisonError::into_inner);
            ground.set(cell, weight);
        });
        Ok(())
    }

    /// The cells, the cost, and whether it ends on a goal. A tuple is the quickest to make.
    fn path(
        &self,
        py: Python<'_>,
        start: Vec<f64>,
        goals: Vec<Vec<f64>>,
        nearest: bool,
        job: &Job,
    ) -> PyResult<(Array<i64>, f64, bool)> {
        let query = Query {
            start: self.layout.cell("start", &start)?,
            goals: self.layout.cells("goal", &goals)?,
            nearest,
        };
        let walk = job.run(py, |meter| {
            self.ground().path(&query, meter).map_err(no_path)
        })?;
        let is_goal = |end| query.goals.contains(end);
        let reached = walk.cells.last().is_some_and(is_goal);
        let cells = self.layout.cell_array(walk.cells.into_iter());
        Ok((cells, walk.cost, reached))
    }

    fn field(
        &self,
        py: Python<'_>,
        goals: PyReadonlyArray2<'_, f64>,
        job: &Job,
    ) -> PyResult<Array<f64>> {
        let goals = self.cells("goal", &goals)?;
        let bytes = self.layout.size.volume().saturating_mul(size_of::<f64>());
        let costs = job.run(py, |meter| {
            meter.hold(bytes).map_err(stopped)?;
            self.ground().field(&goals, meter).map_err(stopped)
        })?;
        Ok(self.layout.array(costs))
    }

    fn costs(
        &self,
        py: Python<'_>,
        starts: PyReadonlyArray2<'_, f64>,
        goals: PyReadonlyArray2<'_, f64>,
        job: &Job,
    ) -> PyResult<Array<f64>> {
        let trips = self.trips(&starts, &goals)?;
        let costs = job.run_in_parallel(py, |meter| {
            self.ground().costs(&trips, meter).map_err(stopped)
        })?;
        let costs = costs.iter().map(|cost| cost.unwrap_or(f64::INFINITY));
        Ok(Array::column(costs.collect()))
    }
}

fn on_squares(layout: Layout, weights: &[f32], diagonals: Diagonals) -> Box<dyn Ground> {
    let mut weights = weights.iter().copied();
    let terrain = path::Terrain::from_fn(layout.size.flat(), |_| weights.next());
    Box::new(terrain.diagonals(diagonals))
}

fn on_board<G: Tessellation>(layout: Layout, weights: &[f32], grid: G) -> Box<dyn Ground> {
    let mut weights = weights.iter().copied();
    let numbering = Numbering::new(grid, layout.size);
    Box::new(BoardTerrain::from_fn(numbering, |_| weights.next()))
}

fn no_path(failure: NoSolution<NoPath>) -> PyErr {
    match failure.reason() {
        Some(NoPath::StartBlocked) => bad_input("the start is solid"),
        Some(NoPath::GoalBlocked) => unsolved(failure, |_| "goal_blocked"),
        _ => unsolved(failure, |_| "walled_off"),
    }
}
