//! A board and its pieces as Python gives them, and the puzzle that they make on any grid.

use grid_core::{Board, Cubes, Hexagons, Squares};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use polyomino::{Freedom, PieceSets, Pieces, Polyform, Puzzle};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::layout::{GridKind, Layout};

pub(super) trait TiledGrid: PieceSets {
    /// `None` if the kind is another grid.
    fn of(kind: GridKind) -> Option<Self>;
}

impl TiledGrid for Squares {
    fn of(kind: GridKind) -> Option<Self> {
        (kind == GridKind::Squares).then_some(Self)
    }
}

impl TiledGrid for Hexagons {
    fn of(kind: GridKind) -> Option<Self> {
        match kind {
            GridKind::Hexagons(hexagons) => Some(hexagons),
            _ => None,
        }
    }
}

impl TiledGrid for Cubes {
    fn of(kind: GridKind) -> Option<Self> {
        (kind == GridKind::Cubes).then_some(Self)
    }
}

/// Cells that are each `.`, `#` or a letter. It comes as an array of code points and its grid.
pub(super) struct Letters {
    pub(super) layout: Layout,
    values: Vec<char>,
}

impl<'py> FromPyObject<'_, 'py> for Letters {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (codes, grid): (PyReadonlyArrayDyn<'py, u32>, String) = pair.extract()?;
        let letter = |&code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        Ok(Self {
            layout: Layout::new(codes.shape(), &grid)?,
            values: codes.as_slice()?.iter().map(letter).collect(),
        })
    }
}

impl Letters {
    fn board<G: TiledGrid>(&self) -> PyResult<Board<G, char>> {
        let grid = G::of(self.layout.grid);
        let grid = grid.ok_or_else(|| bad_input("a piece is on another grid than the board"))?;
        Board::from_values(grid, self.layout.size, self.values.clone()).map_err(bad_input)
    }

    fn solid<G: TiledGrid>(&self) -> PyResult<Board<G, bool>> {
        Ok(self.board()?.map(|&letter| letter != '.'))
    }
}

/// A dict, told apart by its keys.
#[derive(FromPyObject)]
enum PieceSource {
    Set {
        #[pyo3(item)]
        set: String,
    },
    Shape {
        #[pyo3(item)]
        shape: Letters,
        #[pyo3(item)]
        name: Option<String>,
    },
    Regions {
        #[pyo3(item)]
        regions: Letters,
        #[pyo3(item)]
        title: String,
    },
    Lettered {
        #[pyo3(item)]
        lettered: Letters,
    },
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Problem {
    pub(super) board: Letters,
    pieces: Vec<PieceSource>,
    flip: bool,
    repeat: bool,
    use_all: bool,
}

impl Problem {
    pub(super) fn puzzle<G: TiledGrid>(&self) -> PyResult<Puzzle<G>> {
        let freedom = if self.flip {
            Freedom::Free
        } else {
            Freedom::OneSided
        };
        let mut pieces = Pieces::new();
        for source in &self.pieces {
            pieces = with_source(pieces, source, freedom)?;
        }
        if self.repeat {
            pieces = pieces.repeated();
        }
        let puzzle = Puzzle::from_letters(&self.board.board()?, &pieces, freedom);
        let puzzle = puzzle.map_err(bad_input)?;
        Ok(if self.use_all {
            puzzle.using_all()
        } else {
            puzzle
        })
    }
}

fn with_source<G: TiledGrid>(
    pieces: Pieces<G>,
    source: &PieceSource,
    freedom: Freedom,
) -> PyResult<Pieces<G>> {
    Ok(match source {
        PieceSource::Set { set } => {
            let refusal = |error| bad_input(format_args!("{set:?}: {error}"));
            pieces.and(Pieces::set(set, freedom).map_err(refusal)?)
        }
        PieceSource::Shape { shape, name } => {
            let number = pieces.len() + 1;
            let refusal = |error| bad_input(format_args!("piece {number}: {error}"));
            let shape = Polyform::new(shape.solid::<G>()?.solid_cells()).map_err(refusal)?;
            match name {
                Some(name) => pieces.with_named(name, shape, 1),
                None => pieces.with(shape, 1),
            }
        }
        PieceSource::Regions { regions, title } => {
            pieces.and(Pieces::from_drawing(&regions.solid()?, title))
        }
        PieceSource::Lettered { lettered } => pieces.and(Pieces::from_letters(&lettered.board()?)),
    })
}
