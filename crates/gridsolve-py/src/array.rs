//! Arrays on their way to Python.

use std::convert::Infallible;

use grid_core::Pos;
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArrayDyn};
use pyo3::prelude::*;

/// An array that is made without the interpreter, and then handed over without a copy.
pub(crate) struct Array<T>(ArrayD<T>);

impl<T> Array<T> {
    /// The values are in reading order, and exactly fill the shape.
    pub(crate) fn new(shape: &[usize], values: Vec<T>) -> Self {
        Self(ArrayD::from_shape_vec(shape, values).expect("the values fill the shape"))
    }

    pub(crate) fn column(values: Vec<T>) -> Self {
        Self::new(&[values.len()], values)
    }

    pub(crate) fn of_rows<const WIDTH: usize>(rows: impl IntoIterator<Item = [T; WIDTH]>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        Self::new(&[rows.len(), WIDTH], rows.into_flattened())
    }
}

impl Array<i64> {
    pub(crate) fn of_cells(cells: impl IntoIterator<Item = Pos>) -> Self {
        let row = |cell: Pos| [cell.row.into(), cell.col.into()];
        Self::of_rows(cells.into_iter().map(row))
    }
}

impl<'py, T: Element> IntoPyObject<'py> for Array<T> {
    type Target = PyArrayDyn<T>;
    type Output = Bound<'py, Self::Target>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(self.0.into_pyarray(py))
    }
}
