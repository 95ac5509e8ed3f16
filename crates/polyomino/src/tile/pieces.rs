//! The pieces of a puzzle.

use std::ops::Index;

use grid_core::{Board, Squares, Tessellation};

use super::encoding::Kind;
use crate::shape::Polyform;

/// The pieces at hand, each with its name and its number of copies.
///
/// Collecting shapes gives one copy of each. A piece without a name of its own is named by its
/// number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Pieces<G: Tessellation = Squares> {
    pub(super) entries: Vec<Piece<G>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piece<G: Tessellation> {
    pub(super) shape: Polyform<G>,
    pub(super) copies: usize,
    pub(super) name: String,
    is_numbered: bool,
}

impl<G: Tessellation> Pieces<G> {
    /// No pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// The solid regions of a drawing. If there is just one, it is named by the title: the last line
    /// with words in `label`, which is what a [`Sheet`](grid_core::text::Sheet) has above its grid.
    pub fn from_drawing(drawing: &Board<G, bool>, label: &str) -> Self {
        let regions = drawing.solid().components();
        let title = title(label).filter(|_| regions.len() == 1);
        let mut pieces = Self::new();
        for region in regions.iter() {
            pieces.push(
                title.map(String::from),
                Polyform::from_joined(region.cells()),
                1,
            );
        }
        pieces
    }

    /// Pieces drawn in letters: neighbours with one letter are a piece of that name. A region of `#`
    /// is a piece too.
    pub fn from_letters(drawing: &Board<G, char>) -> Self {
        let mut pieces = Self::new();
        for region in drawing.equal_values().components().iter() {
            let name = match drawing[region.first()] {
                '#' => None,
                letter if letter.is_alphabetic() => Some(letter.to_string()),
                _ => continue,
            };
            pieces.push(name, Polyform::from_joined(region.cells()), 1);
        }
        pieces
    }

    fn push(&mut self, name: Option<String>, shape: Polyform<G>, copies: usize) {
        let number = self.len() + 1;
        self.entries.push(Piece {
            shape,
            copies,
            is_numbered: name.is_none(),
            name: name.unwrap_or_else(|| number.to_string()),
        });
    }

    /// Adds this many copies of a shape.
    pub fn with(mut self, shape: Polyform<G>, copies: usize) -> Self {
        self.push(None, shape, copies);
        self
    }

    /// Adds this many copies of a shape, under a name.
    pub fn with_named(
        mut self,
        name: impl Into<String>,
        shape: Polyform<G>,
        copies: usize,
    ) -> Self {
        self.push(Some(name.into()), shape, copies);
        self
    }

    /// Adds any number of copies of a shape.
    pub fn with_unlimited(self, shape: Polyform<G>) -> Self {
        self.with(shape, Kind::UNLIMITED)
    }

    /// Adds other pieces. Those that are named by a number go on from the last one here.
    pub fn and(mut self, others: Self) -> Self {
        for piece in others.entries {
            let name = (!piece.is_numbered).then_some(piece.name);
            self.push(name, piece.shape, piece.copies);
        }
        self
    }

    /// The same shapes, with any number of each.
    pub fn repeated(mut self) -> Self {
        for piece in &mut self.entries {
            piece.copies = Kind::UNLIMITED;
        }
        self
    }

    /// The name of the piece with this index.
    ///
    /// # Panics
    /// If there are fewer.
    #[must_use]
    pub fn name(&self, piece: usize) -> &str {
        &self.entries[piece].name
    }

    /// The number of shapes that were added.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether no shape was added.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each shape as it was added, with its copies; `None` is any number.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Polyform<G>, Option<usize>)> {
        self.entries.iter().map(|piece| {
            let copies = (piece.copies != Kind::UNLIMITED).then_some(piece.copies);
            (&piece.shape, copies)
        })
    }

    /// The same pieces on another grid.
    pub(super) fn map_shapes<Other: Tessellation>(
        self,
        convert: impl Fn(&Polyform<G>) -> Polyform<Other>,
    ) -> Pieces<Other> {
        let entries = self.entries.into_iter().map(|piece| Piece {
            shape: convert(&piece.shape),
            copies: piece.copies,
            name: piece.name,
            is_numbered: piece.is_numbered,
        });
        Pieces {
            entries: entries.collect(),
        }
    }
}

/// The last line with words, without the marks of a comment, a declaration or a key around them.
fn title(label: &str) -> Option<&str> {
    label
        .rsplit(['\n', '\r'])
        .filter(|line| !line.contains("```"))
        .map(|line| line.trim_matches([' ', '\t', '#', '/', ':', '=', ',', ';', '"', '{']))
        .find(|title| title.contains(char::is_alphabetic))
}

/// The shape with this index, as [`Placement::piece`](crate::Placement::piece) gives it. Panics if
/// there are fewer.
impl<G: Tessellation> Index<usize> for Pieces<G> {
    type Output = Polyform<G>;

    fn index(&self, piece: usize) -> &Polyform<G> {
        &self.entries[piece].shape
    }
}

impl<G: Tessellation> FromIterator<Polyform<G>> for Pieces<G> {
    fn from_iter<I: IntoIterator<Item = Polyform<G>>>(shapes: I) -> Self {
        let mut pieces = Self::new();
        for shape in shapes {
            pieces.push(None, shape, 1);
        }
        pieces
    }
}
