//! Shapes, fillings, tilings and packings.

mod counting;
mod filling;
mod finding;
mod limits;
mod names;
mod packing;
mod shapes;
#[cfg(feature = "serde")]
mod stored;
mod twin;

use polyomino::grid_core::{Mask, Size};
use polyomino::{Freedom, Pieces, Polyomino, Puzzle};

const FREEDOMS: [Freedom; 3] = [Freedom::Fixed, Freedom::OneSided, Freedom::Free];

fn open(height: usize, width: usize) -> Mask {
    Mask::new(Size::new(height, width))
}

fn shape(rows: &str) -> Polyomino {
    rows.parse().unwrap()
}

fn one_of_each(shapes: &[&str]) -> Pieces {
    shapes.iter().copied().map(shape).collect()
}

fn repeated(rows: &str) -> Pieces {
    Pieces::new().with_unlimited(shape(rows))
}

fn set(name: &str) -> Pieces {
    Pieces::set(name, Freedom::Free).unwrap()
}

/// The puzzle whose pieces turn and flip.
fn puzzle(board: Mask, pieces: &Pieces) -> Puzzle {
    Puzzle::new(board, pieces, Freedom::Free).unwrap()
}
