//! Picks the words of a small type, when the program is compiled or when it has read its board.

use crate::Size;

/// The type of [`Cells`](crate::Cells) for a board of a known size: `cells!(rows: 9, cols: 9)`.
#[macro_export]
macro_rules! cells {
    (rows: $rows:expr, cols: $cols:expr $(,)?) => {
        $crate::Cells<{ usize::div_ceil($rows * $cols, 64) }, { $cols }>
    };
}

/// The type of [`Places`](crate::Places) for a board of a known size: `places!(rows: 16, cols: 16, pieces: 5)`.
#[macro_export]
macro_rules! places {
    (rows: $rows:expr, cols: $cols:expr, pieces: $pieces:expr $(,)?) => {
        $crate::Places<
            { $rows },
            { $cols },
            { $crate::Places::<{ $rows }, { $cols }>::words_for($pieces) },
        >
    };
}

/// The type of [`SmallGrid`](crate::SmallGrid) whose cells are below `values`:
/// `small_grid!(rows: 4, cols: 4, values: 16)`.
#[macro_export]
macro_rules! small_grid {
    (rows: $rows:expr, cols: $cols:expr, values: $values:expr $(,)?) => {
        $crate::SmallGrid<
            { $rows },
            { $cols },
            { $crate::SmallGrid::<{ $rows }, { $cols }>::words_for($values) },
        >
    };
}

/// Calls a generic function with the const parameters of the least small type that fits a board.
///
/// | call | the function's parameters | holds up to |
/// |---|---|---|
/// | `least_size!(Cells::fits(size) => solve(..))` | `WORDS, COLS` | 64×64 cells |
/// | `least_size!(Places::fits(size, pieces) => solve(..))` | `ROWS, COLS, WORDS` | 32 pieces on 64×64 cells |
/// | `least_size!(SmallGrid::fits(size, values) => solve(..))` | `ROWS, COLS, WORDS` | 255 values on 16×16 cells |
///
/// It gives what the function returns, or else [`BoardTooLarge`](crate::BoardTooLarge). The function is compiled once
/// for each of six or seven sizes, so name the type outright where the size is known.
///
/// ```
/// use grid_core::{Cells, Size, least_size};
///
/// fn bytes<const WORDS: usize, const COLS: usize>(board: Size) -> usize {
///     let floor: Cells<WORDS, COLS> = board.cells().collect();
///     size_of_val(&floor)
/// }
///
/// let board = Size::new(9, 10);
/// assert_eq!(least_size!(Cells::fits(board) => bytes(board)), Ok(16));
/// ```
#[macro_export]
macro_rules! least_size {
    (Cells::fits($size:expr) => $function:ident $arguments:tt) => {{
        let size: $crate::Size = $size;
        $crate::least_size!(@first Cells (size) => $function $arguments, size;
            [1, 8] [2, 11] [3, 16] [4, 16] [6, 24] [10, 32] [64, 64])
    }};
    (Places::fits($size:expr, $pieces:expr) => $function:ident $arguments:tt) => {{
        let size: $crate::Size = $size;
        let pieces: usize = $pieces;
        $crate::least_size!(@first Places (size, pieces) => $function $arguments, size;
            [7, 7, 1] [16, 16, 1] [11, 11, 2] [64, 64, 2] [15, 15, 4] [64, 64, 8])
    }};
    (SmallGrid::fits($size:expr, $values:expr) => $function:ident $arguments:tt) => {{
        let size: $crate::Size = $size;
        let values: usize = $values;
        $crate::least_size!(@first SmallGrid (size, values) => $function $arguments, size;
            [4, 4, 1] [5, 5, 1] [6, 6, 2] [6, 6, 4] [8, 8, 4] [10, 10, 13] [16, 16, 32])
    }};
    (@first $type:ident $needs:tt => $function:ident $arguments:tt, $size:ident;
        $([$($parameter:literal),*])*) => {
        $(if $crate::$type::<$($parameter),*>::fits $needs {
            Ok($function::<$($parameter),*> $arguments)
        } else)* {
            Err($crate::BoardTooLarge::new($size))
        }
    };
}

/// No size that [`least_size!`](crate::least_size) knows holds the board and what is on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the {size} board is too large: a state holds up to 64x64 cells, 32 pieces, or a value for each of 16x16 cells"
)]
pub struct BoardTooLarge {
    size: Size,
}

impl BoardTooLarge {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(size: Size) -> Self {
        Self { size }
    }
}
