//! `gridsolve._native`: the libraries' calls, on C-contiguous arrays of one type each.
//!
//! It solves nothing. The Python files beside it bring a user's arguments into that form, and hold
//! the documentation. `_native.pyi` has the signatures.

mod array;
mod drawing;
mod drive;
mod errors;
mod fill;
mod fleet;
mod job;
mod layout;
mod map;
mod read;
mod regions;
mod route;
mod terrain;
mod tile;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_CELLS", grid_core::text::MAX_CELLS)?;
    module.add("MAX_TILED_CELLS", polyomino::Puzzle::MAX_CELLS)?;
    module.add_class::<drawing::Drawing>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<map::Map>()?;
    module.add_class::<regions::Regions>()?;
    module.add_class::<terrain::Terrain>()?;
    module.add_class::<tile::Puzzle>()?;
    module.add_function(wrap_pyfunction!(drawing::draw, module)?)?;
    module.add_function(wrap_pyfunction!(drive::drive, module)?)?;
    module.add_function(wrap_pyfunction!(fill::fill, module)?)?;
    module.add_function(wrap_pyfunction!(fleet::fleet, module)?)?;
    module.add_function(wrap_pyfunction!(job::default_memory_cap, module)?)?;
    module.add_function(wrap_pyfunction!(job::parse_bytes, module)?)?;
    module.add_function(wrap_pyfunction!(read::parse_shape, module)?)?;
    module.add_function(wrap_pyfunction!(read::read, module)?)?;
    module.add_function(wrap_pyfunction!(read::read_scenarios, module)?)?;
    module.add_function(wrap_pyfunction!(route::route, module)?)?;
    module.add_function(wrap_pyfunction!(tile::is_set, module)?)?;
    Ok(())
}
