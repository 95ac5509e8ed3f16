//! Pictures, which are drawn only when they are asked for.

use grid_core::Grid;
use grid_core::draw::{Ink, Picture};
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::map::Map;

/// Keeps what it takes to draw one answer.
#[pyclass(frozen, module = "gridsolve._native")]
pub(crate) struct Drawing(Box<dyn Fn(&str) -> String + Send + Sync>);

impl Drawing {
    /// `svg` is given the caption.
    pub(crate) fn new(svg: impl Fn(&str) -> String + Send + Sync + 'static) -> Self {
        Self(Box::new(svg))
    }
}

#[pymethods]
impl Drawing {
    fn svg(&self, py: Python<'_>, caption: &str) -> String {
        py.detach(|| self.0(caption))
    }
}

/// A map that is shaded by the finite ones of its costs, with a path and its goals.
#[pyfunction]
pub(crate) fn draw(
    map: &Map,
    costs: PyReadonlyArrayDyn<'_, f64>,
    path: Vec<Vec<f64>>,
    goals: Vec<Vec<f64>>,
    caption: &str,
) -> PyResult<String> {
    let layout = map.layout;
    let mut picture = layout.picture(&map.solid);
    shade(&mut picture, costs.as_slice()?)?;
    let path = layout.cells("cell", &path)?;
    let goals = layout.cells("goal", &goals)?;
    let stacked = |&cell| layout.stacked(cell);
    picture.add(path.iter().map(stacked), Ink::Trail, "");
    picture.add(goals.iter().map(stacked), Ink::Target, "G");
    picture.add(path.first().map(stacked), Ink::Tag, "S");
    Ok(picture.svg(caption))
}

/// Paints from light at the least cost to dark at the greatest, unless all are equal.
fn shade(picture: &mut Picture<'_>, costs: &[f64]) -> PyResult<()> {
    let finite = costs.iter().copied().filter(|cost| cost.is_finite());
    let least = finite.clone().fold(f64::INFINITY, f64::min);
    let most = finite.fold(f64::NEG_INFINITY, f64::max);
    if least >= most {
        return Ok(());
    }
    let darkest = f64::from(Ink::SHADES - 1);
    let shade_of = |cost: &f64| {
        let shade = ((cost - least) / (most - least) * darkest).round() as u8;
        cost.is_finite().then_some(shade)
    };
    let shades = Grid::from_values(picture.size(), costs.iter().map(shade_of));
    let shades = shades.map_err(bad_input)?;
    for shade in 0..Ink::SHADES {
        let cells = shades.find_all(|&found| found == Some(shade));
        picture.add(cells, Ink::Shade(shade), "");
    }
    picture.add_shade_key("cost", legible(least), legible(most));
    Ok(())
}

/// Without the digits that only rounding has put there.
fn legible(cost: f64) -> String {
    (cost as f32).to_string()
}
