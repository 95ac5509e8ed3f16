//! The reasons for which a puzzle can be unsolvable.

use grid_core::Pos;

/// The proof that there is no tiling, as [`NoSolution::Unsolvable`](grid_core::NoSolution) holds it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoTiling<Cell = Pos> {
    /// No choice of pieces has the board's area; the string gives the figures.
    #[error("{0}")]
    Area(String),
    /// The region that begins at this cell cannot be tiled even on its own.
    #[error("the region at {0:?} cannot be covered")]
    Region(Cell),
    /// The pieces cannot cover as many cells of a pattern as the board has; the string says which.
    #[error("{0}")]
    Colouring(String),
    /// A complete search found none.
    #[error("every way to lay the pieces fails")]
    Search,
}

impl<Cell> NoTiling<Cell> {
    /// The same proof with its cell in other coordinates, such as its row and column.
    pub fn map_cell<Other>(self, convert: impl FnOnce(Cell) -> Other) -> NoTiling<Other> {
        match self {
            Self::Area(figures) => NoTiling::Area(figures),
            Self::Region(cell) => NoTiling::Region(convert(cell)),
            Self::Colouring(pattern) => NoTiling::Colouring(pattern),
            Self::Search => NoTiling::Search,
        }
    }
}

/// How the solvers fail, which know cells only by their sites.
pub(crate) type Failure<Best = ()> = grid_core::NoSolution<NoTiling<grid_core::Site>, Best>;
