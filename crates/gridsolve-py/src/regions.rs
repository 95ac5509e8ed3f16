//! Connected components.

use grid_core::regions::{BoardComponents, Components, Numbers};
use grid_core::{Connectivity, Cubes, Grid, Hexagons, Numbering, Regions as _, Tessellation};
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::array::Array;
use crate::errors::{bad_input, room_for};
use crate::layout::GridKind;
use crate::map::Map;

/// For the runs, their sorted copy and the columns of their regions.
const BYTES_PER_RUN: usize = 48;

#[derive(Clone, Copy, FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    open: bool,
    diagonal: bool,
    wrap: bool,
    min_area: usize,
}

impl Options {
    fn connectivity(self) -> Connectivity {
        if self.diagonal {
            Connectivity::Eight
        } else {
            Connectivity::Four
        }
    }
}

enum Found {
    Squares(Components, Connectivity),
    Hexagons(BoardComponents<Hexagons>),
    Cubes(BoardComponents<Cubes>),
}

#[pyclass(frozen, module = "gridsolve._native")]
pub(crate) struct Regions {
    map: Map,
    found: Found,
}

#[pymethods]
impl Regions {
    /// With `values`, a region is neighbours of one value other than 0.
    #[new]
    #[pyo3(signature = (map, values, options))]
    fn new(
        py: Python<'_>,
        map: &Map,
        values: Option<PyReadonlyArrayDyn<'_, i64>>,
        options: Options,
    ) -> PyResult<Self> {
        let size = map.solid.size();
        let values = if let Some(values) = values {
            room_for(size.area().saturating_mul(BYTES_PER_RUN))?;
            let values = values.as_slice()?.iter().copied();
            Some(Grid::from_values(size, values).map_err(bad_input)?)
        } else {
            room_for(map.most_runs().saturating_mul(BYTES_PER_RUN))?;
            None
        };
        let found = py.detach(|| find(map, values.as_ref(), options));
        let map = map.clone();
        Ok(Self { map, found })
    }

    fn count(&self) -> usize {
        match &self.found {
            Found::Squares(regions, _) => regions.len(),
            Found::Hexagons(regions) => regions.len(),
            Found::Cubes(regions) => regions.len(),
        }
    }

    fn labels(&self, py: Python<'_>) -> PyResult<Array<u32>> {
        let layout = self.map.layout;
        room_for(layout.size.volume().saturating_mul(size_of::<u32>()))?;
        let labels = py.detach(|| match &self.found {
            Found::Squares(regions, _) => regions.labels().into_values(),
            Found::Hexagons(regions) => regions.labels().into_values(),
            Found::Cubes(regions) => regions.labels().into_values(),
        });
        Ok(layout.array(labels))
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = py.detach(|| match &self.found {
            Found::Squares(regions, connectivity) => regions.columns(*connectivity),
            Found::Hexagons(regions) => regions.columns(),
            Found::Cubes(regions) => regions.columns(),
        });
        let table = PyDict::new(py);
        for column in columns {
            match column.values {
                Numbers::Whole(values) => table.set_item(column.name, Array::column(values))?,
                Numbers::Real(values) => table.set_item(column.name, Array::column(values))?,
            }
        }
        Ok(table)
    }

    fn svg(&self, py: Python<'_>, caption: &str) -> String {
        py.detach(|| match &self.found {
            Found::Squares(regions, _) => {
                let picture = self.map.layout.picture(&self.map.solid);
                picture.with_unlettered_regions(regions).svg(caption)
            }
            Found::Hexagons(regions) => board_svg(&self.map, regions, caption),
            Found::Cubes(regions) => board_svg(&self.map, regions, caption),
        })
    }
}

fn find(map: &Map, values: Option<&Grid<i64>>, options: Options) -> Found {
    let cells = if options.open {
        map.solid.open()
    } else {
        map.solid.solid()
    };
    let equal_values = values.map(|values| values.equal_values().except(&0));
    match map.layout.grid {
        GridKind::Squares => {
            let joins = options.connectivity();
            let mut regions = match equal_values {
                Some(view) => view.connectivity(joins).wrapping(options.wrap).components(),
                None => cells
                    .connectivity(joins)
                    .wrapping(options.wrap)
                    .components(),
            };
            if options.min_area > 1 {
                regions = regions.filtered(|region| region.area() >= options.min_area);
            }
            Found::Squares(regions, joins)
        }
        GridKind::Hexagons(hexagons) => {
            let numbering = Numbering::new(hexagons, map.layout.size);
            let regions = match equal_values {
                Some(view) => view.on(numbering).components(),
                None => cells.on(numbering).components(),
            };
            Found::Hexagons(without_small(regions, options.min_area))
        }
        GridKind::Cubes => {
            let numbering = Numbering::new(Cubes, map.layout.size);
            let regions = match equal_values {
                Some(view) => view.on(numbering).diagonal(options.diagonal).components(),
                None => cells.on(numbering).diagonal(options.diagonal).components(),
            };
            Found::Cubes(without_small(regions, options.min_area))
        }
    }
}

fn without_small<G: Tessellation>(regions: BoardComponents<G>, area: usize) -> BoardComponents<G> {
    if area > 1 {
        regions.filtered(|region| region.area() >= area)
    } else {
        regions
    }
}

fn board_svg<G: Tessellation>(map: &Map, regions: &BoardComponents<G>, caption: &str) -> String {
    let mut picture = map.layout.picture(&map.solid);
    let pieces = regions.iter().map(|region| (region.cells(), ""));
    picture.add_pieces_on(regions.numbering().tessellation(), pieces);
    picture.svg(caption)
}
