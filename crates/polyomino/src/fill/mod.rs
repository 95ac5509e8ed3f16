//! One piece to a hole.

mod filling;
mod roles;
#[cfg(feature = "serde")]
mod stored;

use grid_core::regions::Region;
use grid_core::{GridError, Mask, Regions, Symmetry};
use hashbrown::HashMap;

use crate::shape::{Freedom, Polyomino};
pub use filling::{Filling, Fit};
pub use roles::{RoleError, board_and_table, is_role};

/// A piece on the table.
struct Spare {
    index: u32,
    to_canonical: Symmetry,
}

/// Puts pieces into holes of exactly their shape, each piece once, and covers as many cells as can
/// be covered.
///
/// Holes are the open regions of `board`, and pieces the solid regions of `table`. Shapes are matched
/// by hashing their canonical forms, so time and memory are linear in the two grids, which may
/// differ in size.
///
/// ```
/// use polyomino::{Freedom, fill};
///
/// let filling = fill(&"..#.".parse()?, &"#\n#".parse()?, Freedom::OneSided);
/// assert_eq!(filling.filled(), 2);
/// assert_eq!(filling.empty_holes().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fill(board: &Mask, table: &Mask, freedom: Freedom) -> Filling {
    let holes = board.open().components();
    let pieces = table.solid().components();
    let canonical = |region: Region<'_>| Polyomino::of_region(region).canonical_by(freedom);
    let mut stock: HashMap<Polyomino, Vec<Spare>> = HashMap::new();
    for piece in pieces.iter().rev() {
        let (shape, to_canonical) = canonical(piece);
        stock.entry(shape).or_default().push(Spare {
            index: piece.index() as u32,
            to_canonical,
        });
    }
    let mut filling = Filling::default();
    let mut is_used = vec![false; pieces.len()];
    for hole in holes.iter() {
        let (shape, to_canonical) = canonical(hole);
        if let Some(spare) = stock.get_mut(&shape).and_then(Vec::pop)
            && let Some(piece) = pieces.get(spare.index as usize)
        {
            is_used[piece.index()] = true;
            let mut cells = Vec::with_capacity(2 * shape.area());
            cells.extend(piece.cells().chain(hole.cells()));
            filling.fits.push(Fit {
                cells: cells.into(),
                symmetry: spare.to_canonical.then(to_canonical.inverse()),
            });
        } else {
            filling.empty_holes.push(hole.cells());
        }
    }
    for piece in pieces.iter().filter(|piece| !is_used[piece.index()]) {
        filling.spare_pieces.push(piece.cells());
    }
    filling
}

/// Solves Programmers problem 84021: the most cells of `board`'s holes (0) that `table`'s pieces (1)
/// fill, turned but not flipped.
///
/// ```
/// assert_eq!(polyomino::filled_cells(&[[0, 0, 1]], &[[1], [1]]), Ok(2));
/// ```
///
/// # Errors
/// If either is not a grid of 0 and 1.
pub fn filled_cells<T: Copy + TryInto<u8>>(
    board: &[impl AsRef<[T]>],
    table: &[impl AsRef<[T]>],
) -> Result<usize, GridError> {
    let board = Mask::from_rows(board)?;
    let table = Mask::from_rows(table)?;
    Ok(fill(&board, &table, Freedom::OneSided).filled())
}
