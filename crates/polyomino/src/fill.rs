use grid_core::draw::{Ink, Picture};
use grid_core::{GridError, Mask, Offset, Pos, Rect, Regions, Size, Symmetry};
use hashbrown::HashMap;

use crate::{Freedom, Polyomino};

/// One piece in one hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fit {
    /// The piece's cells and then the hole's, in one allocation, since there may be millions of fits.
    cells: Box<[Pos]>,
    symmetry: Symmetry,
}

impl Fit {
    /// The piece's cells on the table, in reading order.
    #[must_use]
    pub fn piece(&self) -> &[Pos] {
        &self.cells[..self.cells.len() / 2]
    }

    /// The hole's cells on the board, in reading order.
    #[must_use]
    pub fn hole(&self) -> &[Pos] {
        &self.cells[self.cells.len() / 2..]
    }

    /// A motion that gives the piece the hole's shape.
    #[must_use]
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }
}

/// What [`fill`] returns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Filling {
    fits: Vec<Fit>,
    empty_holes: Leftovers,
    spare_pieces: Leftovers,
}

/// Lists of cells, back to back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Leftovers {
    cells: Vec<Pos>,
    ends: Vec<u32>,
}

impl Leftovers {
    fn push(&mut self, cells: impl IntoIterator<Item = Pos>) {
        self.cells.extend(cells);
        self.ends.push(self.cells.len() as u32);
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        let start = |index: usize| {
            index
                .checked_sub(1)
                .map_or(0, |before| self.ends[before] as usize)
        };
        self.ends
            .iter()
            .enumerate()
            .map(move |(index, &end)| &self.cells[start(index)..end as usize])
    }
}

impl Filling {
    /// The number of board cells covered.
    #[must_use]
    pub fn filled(&self) -> usize {
        self.fits.iter().map(|fit| fit.hole().len()).sum()
    }

    /// Each piece in its hole, in reading order of the holes.
    #[must_use]
    pub fn fits(&self) -> &[Fit] {
        &self.fits
    }

    /// The cells of each hole that no piece is left for.
    #[must_use]
    pub fn empty_holes(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        self.empty_holes.iter()
    }

    /// The cells of each piece that no hole is left for.
    #[must_use]
    pub fn spare_pieces(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        self.spare_pieces.iter()
    }

    /// The board with the table beside it, and each piece in the colour and letter of its hole.
    ///
    /// If the two would make too large a picture together, it is the board alone.
    pub fn picture(&self, board: &Mask, table: &Mask) -> Picture<'static> {
        let (left, right) = (board.size(), table.size());
        let modest = |size: &Size| size.area() <= (8 * (left.area() + right.area())).max(1 << 22);
        let size = Size::try_new(
            left.height().max(right.height()),
            left.width() + 1 + right.width(),
        )
        .filter(modest)
        .unwrap_or(left);
        let beside = Offset::new(0, left.width() as i32 + 1);
        let mut picture = Picture::from(Mask::from_fn(size, |cell| board.is_solid(cell)));
        let on_table = Rect::new(Pos::ORIGIN + beside, right);
        picture.add(
            size.cells()
                .filter(|&cell| !left.contains(cell) && !on_table.contains(cell)),
            Ink::Gap,
            "",
        );
        for (index, (fit, letter)) in self.fits.iter().zip(('A'..='Z').cycle()).enumerate() {
            picture.add(
                fit.hole().iter().copied(),
                Ink::Piece(index),
                letter.to_string(),
            );
            picture.add(
                fit.piece().iter().map(|&cell| cell + beside),
                Ink::Piece(index),
                letter.to_string(),
            );
        }
        for piece in self.spare_pieces() {
            picture.add(piece.iter().map(|&cell| cell + beside), Ink::Muted, "");
        }
        picture
    }
}

/// Puts pieces into holes of exactly their shape, each piece once, and covers as many cells as can be covered.
///
/// Holes are the open regions of `board`, and pieces the solid regions of `table`. Shapes are matched by hashing
/// their canonical forms, so time and memory are linear in the two grids, which may differ in size.
///
/// ```
/// use polyomino::{Freedom, fill};
///
/// let filling = fill(&"..#.".parse()?, &"#\n#".parse()?, Freedom::OneSided);
/// assert_eq!((filling.filled(), filling.empty_holes().count()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fill(board: &Mask, table: &Mask, freedom: Freedom) -> Filling {
    let (holes, pieces) = (board.open().components(), table.solid().components());
    let mut stock: HashMap<Polyomino, Vec<_>> = HashMap::new();
    for piece in pieces.iter().rev() {
        let (shape, to_shape) = Polyomino::of_region(piece).canonical_by(freedom);
        stock
            .entry(shape)
            .or_default()
            .push((piece.index() as u32, to_shape));
    }
    let mut filling = Filling::default();
    let mut used = vec![false; pieces.len()];
    for hole in holes.iter() {
        let (shape, from_hole) = Polyomino::of_region(hole).canonical_by(freedom);
        let found = stock.get_mut(&shape).and_then(Vec::pop);
        if let Some((piece, to_shape)) =
            found.and_then(|(index, to)| Some((pieces.get(index as usize)?, to)))
        {
            used[piece.index()] = true;
            let mut cells = Vec::with_capacity(2 * shape.area());
            cells.extend(piece.cells().chain(hole.cells()));
            filling.fits.push(Fit {
                cells: cells.into(),
                symmetry: to_shape.then(from_hole.inverse()),
            });
        } else {
            filling.empty_holes.push(hole.cells());
        }
    }
    for piece in pieces.iter().filter(|piece| !used[piece.index()]) {
        filling.spare_pieces.push(piece.cells());
    }
    filling
}

/// Solves Programmers problem 84021: the most cells of `board`'s holes (0) that `table`'s pieces (1) fill, turned
/// but not flipped.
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
    Ok(fill(
        &Mask::from_rows(board)?,
        &Mask::from_rows(table)?,
        Freedom::OneSided,
    )
    .filled())
}

#[cfg(feature = "serde")]
mod stored {
    use grid_core::{Pos, Symmetry};
    use serde::de::Error;
    use serde::ser::SerializeStruct;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Filling, Fit, Leftovers};
    use crate::Polyomino;
    use crate::shape::{disjoint, joined_cells};

    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Joined(#[serde(deserialize_with = "joined_cells")] Vec<Pos>);

    impl Serialize for Leftovers {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.iter())
        }
    }

    impl Serialize for Fit {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fit = serializer.serialize_struct("Fit", 3)?;
            fit.serialize_field("piece", self.piece())?;
            fit.serialize_field("hole", self.hole())?;
            fit.serialize_field("symmetry", &self.symmetry)?;
            fit.end()
        }
    }

    impl<'de> Deserialize<'de> for Fit {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            #[derive(Deserialize)]
            struct Parts {
                piece: Joined,
                hole: Joined,
                symmetry: Symmetry,
            }
            let Parts {
                piece: Joined(piece),
                hole: Joined(hole),
                symmetry,
            } = Parts::deserialize(deserializer)?;
            let shape =
                |cells: &[Pos]| Polyomino::new(cells.iter().copied()).map_err(D::Error::custom);
            if shape(&piece)?.transformed(symmetry) != shape(&hole)? {
                return Err(D::Error::custom("the piece does not fit its hole"));
            }
            Ok(Self {
                cells: [piece, hole].concat().into(),
                symmetry,
            })
        }
    }

    impl<'de> Deserialize<'de> for Filling {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            #[derive(Deserialize)]
            struct Parts {
                fits: Vec<Fit>,
                empty_holes: Vec<Joined>,
                spare_pieces: Vec<Joined>,
            }
            let Parts {
                fits,
                empty_holes,
                spare_pieces,
            } = Parts::deserialize(deserializer)?;
            let mut filling = Self {
                fits,
                ..Self::default()
            };
            for Joined(hole) in empty_holes {
                filling.empty_holes.push(hole);
            }
            for Joined(piece) in spare_pieces {
                filling.spare_pieces.push(piece);
            }
            disjoint(
                filling
                    .fits
                    .iter()
                    .map(Fit::hole)
                    .chain(filling.empty_holes()),
            )
            .map_err(D::Error::custom)?;
            disjoint(
                filling
                    .fits
                    .iter()
                    .map(Fit::piece)
                    .chain(filling.spare_pieces()),
            )
            .map_err(D::Error::custom)?;
            Ok(filling)
        }
    }
}
