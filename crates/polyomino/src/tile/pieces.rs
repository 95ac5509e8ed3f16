use std::ops::Index;

use grid_core::text::Sheet;
use grid_core::{Grid, Regions};

use crate::Polyomino;

/// The pieces at hand, each with its name and its number of copies. Collecting shapes gives one copy of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Pieces {
    pub(crate) entries: Vec<(Polyomino, usize)>,
    names: Vec<String>,
}

impl Pieces {
    /// No pieces.
    pub fn new() -> Self {
        Self::default()
    }

    /// The solid regions of grids. A piece that is alone in its grid is named by that grid's title.
    pub fn from_sheets(sheets: &[Sheet]) -> Self {
        let mut pieces = Self::new();
        for sheet in sheets {
            let shapes = Polyomino::all_in(&sheet.mask);
            let lines = sheet
                .label
                .rsplit(['\n', '\r'])
                .filter(|line| shapes.len() == 1 && !line.contains("```"));
            let mut titles = lines
                .map(|line| line.trim_matches([' ', '\t', '#', '/', ':', '=', ',', ';', '"', '{']));
            let title = titles.find(|title| title.contains(char::is_alphabetic));
            for shape in shapes {
                pieces = match title {
                    Some(title) => pieces.with_named(title, shape, 1),
                    None => pieces.with(shape, 1),
                };
            }
        }
        pieces
    }

    /// Pieces drawn in letters: edge neighbours with one letter are a piece of that name. A region of `#` is a piece too.
    pub fn from_letters(grids: &[Grid<char>]) -> Self {
        let mut pieces = Self::new();
        for grid in grids {
            for region in grid.equal_values().components().iter() {
                pieces = match grid[region.first()] {
                    '#' => pieces.with(Polyomino::of_region(region), 1),
                    letter if letter.is_alphabetic() => {
                        pieces.with_named(letter, Polyomino::of_region(region), 1)
                    }
                    _ => pieces,
                };
            }
        }
        pieces
    }

    /// Adds this many copies of a shape, named by its number from 1.
    pub fn with(self, shape: Polyomino, copies: usize) -> Self {
        let number = self.len() + 1;
        self.with_named(number.to_string(), shape, copies)
    }

    /// Adds this many copies of a shape, under a name.
    pub fn with_named(mut self, name: impl Into<String>, shape: Polyomino, copies: usize) -> Self {
        self.entries.push((shape, copies));
        self.names.push(name.into());
        self
    }

    /// The same shapes, with any number of each.
    pub fn repeated(mut self) -> Self {
        for (_, copies) in &mut self.entries {
            *copies = usize::MAX;
        }
        self
    }

    /// The name of the piece that was added at this place.
    ///
    /// # Panics
    /// If there are fewer.
    #[must_use]
    pub fn name(&self, piece: usize) -> &str {
        &self.names[piece]
    }

    /// Adds any number of copies of a shape.
    pub fn with_unlimited(self, shape: Polyomino) -> Self {
        self.with(shape, usize::MAX)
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
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Polyomino, Option<usize>)> {
        self.entries
            .iter()
            .map(|(shape, copies)| (shape, (*copies != usize::MAX).then_some(*copies)))
    }
}

/// The shape that was added at this place, as [`Placement::piece`](crate::Placement::piece) gives it. Panics if
/// there are fewer.
impl Index<usize> for Pieces {
    type Output = Polyomino;

    fn index(&self, piece: usize) -> &Polyomino {
        &self.entries[piece].0
    }
}

impl FromIterator<Polyomino> for Pieces {
    fn from_iter<I: IntoIterator<Item = Polyomino>>(shapes: I) -> Self {
        shapes
            .into_iter()
            .fold(Self::new(), |pieces, shape| pieces.with(shape, 1))
    }
}
