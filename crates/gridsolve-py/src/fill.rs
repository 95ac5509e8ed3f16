//! Pieces into holes.

use polyomino::{Fit, Freedom};
use pyo3::prelude::*;

use crate::array::Array;
use crate::drawing::Drawing;
use crate::errors::room_for;
use crate::map::Map;

const BYTES_PER_RUN: usize = 70;
/// For each cell of a hole or a piece, in the library and in the arrays.
const BYTES_PER_CELL: usize = 40;

/// The fits as columns, since there may be millions.
#[derive(IntoPyObject)]
pub(crate) struct Filled {
    /// The cells of all pieces, back to back.
    pieces: Array<i64>,
    holes: Array<i64>,
    /// For each fit: its area, its quarter turns, and whether it is flipped.
    fits: Array<i64>,
    drawing: Drawing,
}

#[pyfunction]
pub(crate) fn fill(py: Python<'_>, board: &Map, table: &Map, flip: bool) -> PyResult<Filled> {
    let runs = board.most_runs() + table.most_runs();
    let board = board.squares()?;
    let table = table.squares()?;
    let cells = board.count_open() + table.count_solid();
    room_for(runs * BYTES_PER_RUN + cells * BYTES_PER_CELL)?;
    let freedom = if flip {
        Freedom::Free
    } else {
        Freedom::OneSided
    };
    let filling = py.detach(|| polyomino::fill(&board, &table, freedom));
    let fits = filling.fits();
    Ok(Filled {
        pieces: Array::of_cells(fits.iter().flat_map(Fit::piece).copied()),
        holes: Array::of_cells(fits.iter().flat_map(Fit::hole).copied()),
        fits: Array::of_rows(fits.iter().map(row)),
        drawing: Drawing::new(move |caption| filling.picture(&board, &table).svg(caption)),
    })
}

fn row(fit: &Fit) -> [i64; 3] {
    let symmetry = fit.symmetry();
    [
        fit.piece().len() as i64,
        symmetry.quarter_turns().into(),
        symmetry.flipped().into(),
    ]
}
