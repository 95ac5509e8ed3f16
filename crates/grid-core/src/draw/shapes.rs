//! The shapes of a picture, stored as runs of cells.

use super::ink::Paint;
use crate::Pos;

/// Cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Strip {
    pub(super) first: Pos,
    pub(super) length: i32,
}

impl Strip {
    /// The column after its last cell.
    pub(super) fn end(self) -> i32 {
        self.first.col + self.length
    }

    fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.first.col..self.end()).map(move |col| Pos::new(self.first.row, col))
    }
}

/// Joins each cell to the one before it, where that is its left neighbour.
pub(super) fn strips_of(cells: impl IntoIterator<Item = Pos>) -> impl Iterator<Item = Strip> {
    let mut cells = cells.into_iter().peekable();
    std::iter::from_fn(move || {
        let first = cells.next()?;
        let mut strip = Strip { first, length: 1 };
        while cells
            .next_if_eq(&Pos::new(first.row, strip.end()))
            .is_some()
        {
            strip.length += 1;
        }
        Some(strip)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape<'p> {
    /// At least one, in reading order, and none meeting another.
    pub(super) strips: &'p [Strip],
    pub(super) paint: Paint,
    pub(super) label: &'p str,
}

impl Shape<'_> {
    pub(super) fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        self.strips.iter().flat_map(|strip| strip.cells())
    }

    pub(super) fn area(self) -> usize {
        self.strips.iter().map(|strip| strip.length as usize).sum()
    }
}

/// All shapes share three arrays, since a picture may have millions of small ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    strips: Vec<Strip>,
    labels: String,
    entries: Vec<Entry>,
}

/// Where a shape's strips and label end. They begin where those of the shape before end.
#[derive(Clone, Copy, Debug)]
struct Entry {
    strips_end: u32,
    label_end: u32,
    paint: Paint,
}

impl Shapes {
    /// Adds a shape, unless it has no cell. The cells may come in any order, and more than once.
    pub(super) fn push(&mut self, cells: impl Iterator<Item = Pos>, paint: Paint, label: &str) {
        let start = self.strips.len();
        self.strips.extend(strips_of(cells));
        if self.strips.len() == start {
            return;
        }
        self.merge_strips_from(start);
        self.labels.push_str(label);
        self.entries.push(Entry {
            strips_end: self.strips.len() as u32,
            label_end: self.labels.len() as u32,
            paint,
        });
    }

    /// Sorts the last strips, and joins those that meet or overlap.
    fn merge_strips_from(&mut self, start: usize) {
        self.strips[start..].sort_unstable();
        let mut last = start;
        for index in start + 1..self.strips.len() {
            let next = self.strips[index];
            let kept = &mut self.strips[last];
            if next.first.row == kept.first.row && next.first.col <= kept.end() {
                kept.length = kept.end().max(next.end()) - kept.first.col;
            } else {
                last += 1;
                self.strips[last] = next;
            }
        }
        self.strips.truncate(last + 1);
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, index: usize) -> Shape<'_> {
        let entry = self.entries[index];
        let before = self.entries[..index].last();
        let strips_start = before.map_or(0, |before| before.strips_end);
        let label_start = before.map_or(0, |before| before.label_end);
        Shape {
            strips: &self.strips[strips_start as usize..entry.strips_end as usize],
            paint: entry.paint,
            label: &self.labels[label_start as usize..entry.label_end as usize],
        }
    }

    /// In the order of painting.
    pub(super) fn iter(&self) -> impl Iterator<Item = Shape<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
