use std::fmt;

use super::Components;
use super::adjacency::stacked;
use super::components::Run;
use crate::{Pos, Rect};

/// One region of a [`Components`]. It has at least one cell, and each measure takes time linear in its row runs.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    all: &'a Components,
    index: usize,
}

impl<'a> Region<'a> {
    pub(super) fn new(all: &'a Components, index: usize) -> Self {
        Self { all, index }
    }

    fn runs(self) -> &'a [Run] {
        self.all.runs_of(self.index)
    }

    /// Each run's first cell and length.
    fn strips(self) -> impl Iterator<Item = (Pos, i32)> + Clone + 'a {
        self.runs()
            .iter()
            .map(move |&[start, end]| (self.all.size.cell(start as usize), (end - start) as i32))
    }

    /// Its number, from 0.
    #[must_use]
    pub fn index(self) -> usize {
        self.index
    }

    /// Its first cell in reading order.
    #[must_use]
    pub fn first(self) -> Pos {
        self.all.size.cell(self.runs()[0][0] as usize)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone + 'a {
        self.strips()
            .flat_map(|(first, length)| (0..length).map(move |step| Pos::new(first.row, first.col + step)))
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(self) -> usize {
        self.runs().iter().map(|&[start, end]| (end - start) as usize).sum()
    }

    /// The smallest rectangle that holds it.
    #[must_use]
    pub fn bounds(self) -> Rect {
        let ends =
            self.strips().flat_map(|(first, length)| [first, Pos::new(first.row, first.col + length - 1)]);
        Rect::around(ends).unwrap_or_default()
    }

    /// The mean of its cells, as `[row, col]`.
    #[must_use]
    pub fn centroid(self) -> [f64; 2] {
        let [rows, cols, area] = self.strips().fold([0.0; 3], |[rows, cols, area], (first, length)| {
            let length = f64::from(length);
            let middle = f64::from(first.col) + (length - 1.0) / 2.0;
            [rows + f64::from(first.row) * length, cols + middle * length, area + length]
        });
        [rows / area, cols / area]
    }

    /// The number of its cells' edges that it does not share with itself, those around its holes included.
    #[must_use]
    pub fn perimeter(self) -> usize {
        let shared: usize = stacked(self.runs(), self.all.size).map(|contact| contact.edges as usize).sum();
        2 * (self.runs().len() + self.area() - shared)
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region").field("index", &self.index).field("bounds", &self.bounds()).finish()
    }
}
