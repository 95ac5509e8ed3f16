//! Tiles the board with small rectangles that the pieces are known to tile.
//!
//! Some pieces fit together in so few ways that a wrong start shows only much later, and no search of a wide board
//! ends. A failure here proves nothing.

use grid_core::{Limit, Mask, Meter, Pos, Rect, Size};
use itertools::{Itertools, iproduct};

use super::{Attempt, first_fit};
use crate::tile::encoding::Encoding;
use crate::tile::refute;
use crate::{Freedom, Pieces, Placement, Polyomino, Puzzle, Tiling};

const LONGEST_SIDE: usize = 12;

pub(super) struct Blocks {
    /// The board, with the rectangles for pieces.
    puzzle: Puzzle,
    /// By rectangle.
    tilings: Vec<Tiling>,
}

impl Blocks {
    /// `None` if the pieces that cannot run out tile no small rectangle.
    pub(super) fn new(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Option<Self>, Limit> {
        let (mut rectangles, mut tilings, mut solved) = (Pieces::new(), Vec::new(), Vec::new());
        let lengths = |side: usize| 1..=side.min(LONGEST_SIDE);
        let sizes = iproduct!(
            lengths(puzzle.board.size().height()),
            lengths(puzzle.board.size().width())
        );
        for (height, width) in sizes.sorted_by_key(|(height, width)| height * width) {
            let is_made_up = |&(rows, cols): &(usize, usize)| {
                cols == width && solved.contains(&(height.wrapping_sub(rows), width))
                    || rows == height && solved.contains(&(height, width.wrapping_sub(cols)))
            };
            let (size, is_needless) = (Size::new(height, width), solved.iter().any(is_made_up));
            let mut small = puzzle.on(Mask::new(size));
            small.kinds.retain(|kind| {
                puzzle
                    .kinds
                    .iter()
                    .any(|given| given.piece == kind.piece && !given.is_scarce)
            });
            if is_needless {
                solved.push((height, width));
            } else if refute::by_counting(&small).is_ok()
                && let Attempt::Found(tiling) = first_fit(&Encoding::new(&small), 4096, meter)?
            {
                rectangles = rectangles.with_unlimited(Polyomino::within(
                    Rect::new(Pos::ORIGIN, size),
                    size.cells(),
                ));
                solved.push((height, width));
                tilings.push(tiling);
            }
        }
        let of_rectangles = Puzzle::new(puzzle.board.clone(), &rectangles, Freedom::Fixed).ok();
        Ok(of_rectangles
            .filter(|it| refute::by_counting(it).is_ok())
            .map(|puzzle| Self { puzzle, tilings }))
    }

    pub(super) fn turn(&self, steps: u64, meter: &mut Meter<'_>) -> Result<Attempt, Limit> {
        let Attempt::Found(blocks) = first_fit(&Encoding::new(&self.puzzle), steps, meter)? else {
            return Ok(Attempt::Undecided);
        };
        let inside = |block: &Placement| {
            let shift = block.cells[0] - Pos::ORIGIN;
            let moved = move |placed: &Placement| Placement {
                cells: placed.cells.iter().map(|&cell| cell + shift).collect(),
                piece: placed.piece,
            };
            self.tilings[block.piece].placements().iter().map(moved)
        };
        Ok(Attempt::Found(
            blocks.placements().iter().flat_map(inside).collect(),
        ))
    }
}
