//! Covering a board with pieces.

mod problem;
mod solver;

use std::sync::Arc;

use grid_core::{Cubes, Hexagons, Meter, Squares};
use polyomino::{Freedom, Pieces, SetError};
use pyo3::prelude::*;

use crate::job::Job;
use crate::layout::GridKind;
use problem::{Problem, TiledGrid};
use solver::{Listed, Posed, Solver, Tiled};

#[pyclass(frozen, module = "gridsolve._native")]
pub(crate) struct Puzzle {
    problem: Problem,
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(problem: Problem) -> Self {
        Self { problem }
    }

    fn find(&self, py: Python<'_>, job: &Job) -> PyResult<Tiled> {
        self.ask(py, job, |solver, meter| solver.find(meter))
    }

    fn pack(&self, py: Python<'_>, job: &Job) -> PyResult<Tiled> {
        self.ask(py, job, |solver, meter| solver.pack(meter))
    }

    fn count(&self, py: Python<'_>, distinct: bool, job: &Job) -> PyResult<Vec<u8>> {
        self.ask(py, job, |solver, meter| solver.count(distinct, meter))
    }

    fn list(&self, py: Python<'_>, most: usize, distinct: bool, job: &Job) -> PyResult<Listed> {
        self.ask(py, job, |solver, meter| solver.list(most, distinct, meter))
    }
}

impl Puzzle {
    /// The puzzle is made within the job, since its limits cover the preparation too.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        job: &Job,
        question: impl FnOnce(&dyn Solver, &mut Meter<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        job.run_in_parallel(py, |meter| match self.problem.board.layout.grid {
            GridKind::Squares => question(&self.posed::<Squares>()?, meter),
            GridKind::Hexagons(_) => question(&self.posed::<Hexagons>()?, meter),
            GridKind::Cubes => question(&self.posed::<Cubes>()?, meter),
        })
    }

    fn posed<G: TiledGrid>(&self) -> PyResult<Posed<G>> {
        Ok(Posed {
            layout: self.problem.board.layout,
            puzzle: Arc::new(self.problem.puzzle()?),
        })
    }
}

/// Whether this names a set of pieces on any grid.
#[pyfunction]
pub(crate) fn is_set(py: Python<'_>, name: &str) -> bool {
    let set = py.detach(|| Pieces::<Hexagons>::set(name, Freedom::Free));
    !matches!(set, Err(SetError::UnknownSet))
}
