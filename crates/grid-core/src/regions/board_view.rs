//! Which cells of any tessellation belong together.
//!
//! A board's layers are written one below the other, which makes it a square grid with links of its
//! own. Its regions are then found as those of any other [`Regions`] are.

use std::any::TypeId;
use std::borrow::Cow;

use itertools::iproduct;

use super::rules::{FLOOD_AREA, components_within};
use super::run_scan::scan_runs;
use super::{BoardComponents, EqualValues, MaskView, Regions};
use crate::{Board, Cubes, Mask, Numbering, Pos, Pos3, Size, Size3, Tessellation};

/// The cells of a [`Board`] that belong together: the solid ones, the open ones, or equal ones.
///
/// ```
/// use grid_core::{Board, Hexagons};
///
/// let board = Board::from_mask(Hexagons::OddRows, &".#.\n#..".parse()?);
/// let regions = board.solid().components();
/// assert_eq!(regions.len(), 1);
/// assert_eq!(regions.get(0).unwrap().perimeter(), 10);
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardView<'a, G, T = bool> {
    numbering: Numbering<G>,
    members: Members<'a, T>,
    /// Only on cubes.
    corners_join: bool,
}

#[derive(Clone, Debug)]
enum Members<'a, T> {
    /// The solid cells of a mask, or its open ones.
    Bits { mask: Cow<'a, Mask>, solid: bool },
    /// The cells of any value but the background, each joined to equal ones.
    EqualValues {
        values: &'a [T],
        background: Option<&'a T>,
    },
}

impl<G: Tessellation> Board<G, bool> {
    /// The regions of solid cells.
    pub fn solid(&self) -> BoardView<'_, G> {
        self.cells_that_are(true)
    }

    /// The regions of open cells.
    pub fn open(&self) -> BoardView<'_, G> {
        self.cells_that_are(false)
    }

    fn cells_that_are(&self, solid: bool) -> BoardView<'_, G> {
        let mask = Cow::Owned(self.mask(|&is_solid| is_solid));
        BoardView::new(self.numbering(), Members::Bits { mask, solid })
    }
}

impl<G: Tessellation, T: PartialEq> Board<G, T> {
    /// The regions of equal values. Every cell is in one.
    pub fn equal_values(&self) -> BoardView<'_, G, T> {
        let members = Members::EqualValues {
            values: self.values(),
            background: None,
        };
        BoardView::new(self.numbering(), members)
    }
}

impl<'a> MaskView<'a> {
    /// The same cells on another grid, whose neighbours replace those of squares.
    ///
    /// The mask holds the layers one below the other. It takes an eighth of a [`Board`]'s memory.
    ///
    /// # Panics
    /// If the mask is not of that size.
    #[track_caller]
    pub fn on<G: Tessellation>(self, numbering: Numbering<G>) -> BoardView<'a, G> {
        assert_holds_rows(self.mask.size(), numbering.size());
        let members = Members::Bits {
            mask: Cow::Borrowed(self.mask),
            solid: self.solid,
        };
        BoardView::new(numbering, members)
    }
}

impl<'a, T: PartialEq> EqualValues<'a, T> {
    /// The same values on another grid, whose neighbours replace those of squares.
    ///
    /// # Panics
    /// Unless the values are those of its layers, one below the other.
    #[track_caller]
    pub fn on<G: Tessellation>(self, numbering: Numbering<G>) -> BoardView<'a, G, T> {
        assert_holds_rows(self.grid.size(), numbering.size());
        let members = Members::EqualValues {
            values: self.grid.values(),
            background: self.background,
        };
        BoardView::new(numbering, members)
    }
}

#[track_caller]
fn assert_holds_rows(stacked: Size, board: Size3) {
    assert!(
        stacked == board.stacked(),
        "{stacked} cells are not the layers of a {board} board"
    );
}

impl<T> BoardView<'_, Cubes, T> {
    /// Whether cubes that share only an edge or a corner are joined too, which makes 26 neighbours.
    pub fn diagonal(mut self, corners_join: bool) -> Self {
        self.corners_join = corners_join;
        self
    }
}

impl<'a, G: Tessellation, T: PartialEq> BoardView<'a, G, T> {
    fn new(numbering: Numbering<G>, members: Members<'a, T>) -> Self {
        Self {
            numbering,
            members,
            corners_join: false,
        }
    }

    /// Of [equal values](Board::equal_values), leaves this one out, such as the 0 of a label image.
    pub fn except(mut self, value: &'a T) -> Self {
        if let Members::EqualValues { background, .. } = &mut self.members {
            *background = Some(value);
        }
        self
    }

    /// Finds every region, in time near linear in the cells.
    ///
    /// The solid or open cubes of a large volume are scanned by runs of bits.
    #[must_use]
    pub fn components(&self) -> BoardComponents<G> {
        let size = self.numbering.size();
        let is_large_volume =
            TypeId::of::<G>() == TypeId::of::<Cubes>() && size.volume() > FLOOD_AREA;
        let stacked = match &self.members {
            Members::Bits { mask, solid } if is_large_volume => {
                scan_runs(mask, size, *solid, self.corners_join)
            }
            _ => {
                let rows_behind = if size.layers() > 1 { size.height() } else { 0 };
                components_within(&Stacked(self), rows_behind + 2)
            }
        };
        BoardComponents::new(self.numbering, stacked)
    }
}

/// A view as a square grid, with its layers one below the other.
struct Stacked<'v, 'a, G, T>(&'v BoardView<'a, G, T>);

impl<G: Tessellation, T: PartialEq> Stacked<'_, '_, G, T> {
    #[inline]
    fn address(&self, cell: Pos) -> Pos3 {
        if G::DIMENSIONS == 2 {
            return cell.into();
        }
        let height = self.0.numbering.size().height() as i32;
        Pos3::new(cell.row / height, cell.row % height, cell.col)
    }

    /// Links the cell at `from` to its neighbour at `to`, if that is on the board and belongs with it.
    #[inline]
    fn link(&self, from: usize, to: Pos3, out: &mut Vec<Pos>) {
        let size = self.0.numbering.size();
        let Some(index) = size.index(to) else {
            return;
        };
        let belong_together = match self.0.members {
            Members::Bits { .. } => true,
            Members::EqualValues { values, .. } => values[from] == values[index],
        };
        if belong_together {
            out.push(Pos::new(to.layer * size.height() as i32 + to.row, to.col));
        }
    }

    #[inline]
    fn index(&self, cell: Pos) -> usize {
        cell.row as usize * self.0.numbering.size().width() + cell.col as usize
    }
}

impl<G: Tessellation, T: PartialEq> Regions for Stacked<'_, '_, G, T> {
    fn size(&self) -> Size {
        self.0.numbering.size().stacked()
    }

    #[inline]
    fn includes(&self, cell: Pos) -> bool {
        match &self.0.members {
            Members::Bits { mask, solid } => mask[cell] == *solid,
            Members::EqualValues { values, background } => {
                Some(&values[self.index(cell)]) != *background
            }
        }
    }

    #[inline]
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        let index = self.index(cell);
        let address = self.address(cell);
        if self.0.corners_join {
            for (layers, rows, cols) in iproduct!(-1..2, -1..2, -1..2) {
                self.link(index, address + Pos3::new(layers, rows, cols), out);
            }
        } else {
            let tessellation = self.0.numbering.tessellation();
            for neighbour in G::neighbours(tessellation.cell_at(address)) {
                self.link(index, tessellation.address(neighbour), out);
            }
        }
    }
}
