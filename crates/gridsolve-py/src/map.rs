//! Open and solid cells, copied out of an array.

use grid_core::Mask;
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::layout::{GridKind, Layout};

#[pyclass(frozen, module = "gridsolve._native")]
#[derive(Clone)]
pub(crate) struct Map {
    pub(crate) layout: Layout,
    /// With any layers one below the other.
    pub(crate) solid: Mask,
}

#[pymethods]
impl Map {
    /// It takes bytes, since those of an array of booleans need not be 0 or 1.
    #[new]
    fn new(solid: PyReadonlyArrayDyn<'_, u8>, grid: &str) -> PyResult<Self> {
        let layout = Layout::new(solid.shape(), grid)?;
        let solid = Mask::from_values(layout.size.stacked(), solid.as_slice()?, |&byte| byte != 0);
        let solid = solid.map_err(bad_input)?;
        Ok(Self { layout, solid })
    }
}

impl Map {
    /// The mask, for a solver that knows only squares.
    pub(crate) fn squares(&self) -> PyResult<Mask> {
        match self.layout.grid {
            GridKind::Squares => Ok(self.solid.clone()),
            other => Err(bad_input(format_args!(
                "this needs a square grid of two dimensions, not a {} grid",
                other.name()
            ))),
        }
    }

    /// A bound on the row runs of solid cells, and on those of open ones.
    pub(crate) fn most_runs(&self) -> usize {
        let size = self.solid.size();
        let solid = self.solid.count_solid();
        let fewer = solid.min(size.area() - solid);
        (fewer + size.height()).min(size.area())
    }
}
