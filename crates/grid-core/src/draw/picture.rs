use std::borrow::Cow;

use petgraph::graph::NodeIndex;

use super::Ink;
use crate::regions::Components;
use crate::{Mask, Pos, Size};

/// Cells of one row: the first, and how many.
pub(super) type Strip = (Pos, i32);

/// Shapes on a map. It prints as plain text, and also renders [in colour](Picture::ansi) and [as SVG](Picture::svg).
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    pub(super) map: Cow<'a, Mask>,
    /// The strips of all shapes in one array, since a picture may have millions of small ones.
    strips: Vec<Strip>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    strips_end: usize,
    ink: Ink,
    label: Box<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape<'p> {
    /// In reading order.
    pub(super) strips: &'p [Strip],
    pub(super) ink: Ink,
    pub(super) label: &'p str,
}

impl Shape<'_> {
    pub(super) fn cells(self) -> impl Iterator<Item = Pos> {
        self.strips
            .iter()
            .flat_map(|&(first, length)| (0..length).map(move |step| Pos::new(first.row, first.col + step)))
    }
}

impl<'a> Picture<'a> {
    /// A picture of open cells.
    pub fn new(size: Size) -> Self {
        Mask::new(size).into()
    }

    /// A picture of a map's open and solid cells.
    pub fn of(map: &'a Mask) -> Self {
        Self { map: Cow::Borrowed(map), strips: Vec::new(), entries: Vec::new() }
    }

    /// Its height and width in cells.
    #[must_use]
    pub fn size(&self) -> Size {
        self.map.size()
    }

    /// Paints one shape over the earlier ones. Cells off the picture are left out.
    ///
    /// The label stands in each cell of the text and once in the SVG. Its first four characters are used, and
    /// it may be empty.
    pub fn add(&mut self, cells: impl IntoIterator<Item = Pos>, ink: Ink, label: impl AsRef<str>) {
        let size = self.size();
        let mut strips: Vec<Strip> = Vec::new();
        for cell in cells.into_iter().filter(|&cell| size.contains(cell)) {
            match strips.last_mut() {
                Some((first, length)) if cell == Pos::new(first.row, first.col + *length) => *length += 1,
                _ => strips.push((cell, 1)),
            }
        }
        strips.sort_unstable();
        strips.dedup_by(|(next, more), (first, length)| {
            let meets = next.row == first.row && next.col <= first.col + *length;
            if meets {
                *length = (*length).max(next.col + *more - first.col);
            }
            meets
        });
        if !strips.is_empty() {
            self.strips.append(&mut strips);
            let label = printable(label.as_ref()).take(4).collect();
            self.entries.push(Entry { strips_end: self.strips.len(), ink, label });
        }
    }

    /// [`add`](Picture::add), for chaining.
    pub fn with(mut self, cells: impl IntoIterator<Item = Pos>, ink: Ink, label: impl AsRef<str>) -> Self {
        self.add(cells, ink, label);
        self
    }

    /// Paints each region as a piece whose colour differs from those of the regions that it touches, lettered
    /// from `A` to `z` and round again.
    pub fn with_regions(mut self, regions: &Components) -> Self {
        for (region, colour) in regions.iter().zip(colouring(regions)) {
            let letter = ('A'..='Z').chain('a'..='z').nth(region.index() % 52).unwrap_or_default();
            self.add(region.cells(), Ink::Piece(colour), letter.encode_utf8(&mut [0; 4]));
        }
        self
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape<'_>> + Clone {
        self.entries.iter().scan(0, |start, entry| {
            let strips = &self.strips[std::mem::replace(start, entry.strips_end)..entry.strips_end];
            Some(Shape { strips, ink: entry.ink, label: &entry.label })
        })
    }
}

impl From<Mask> for Picture<'_> {
    fn from(map: Mask) -> Self {
        Self { map: Cow::Owned(map), strips: Vec::new(), entries: Vec::new() }
    }
}

/// The text with whatever a terminal would act on, or XML forbids, replaced.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|mark| {
        if mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}') { '\u{FFFD}' } else { mark }
    })
}

/// A colour for each region. A planar graph always has a node with fewer than six neighbours, so taking such
/// nodes away one by one and colouring them in reverse never runs out of colours.
fn colouring(regions: &Components) -> Vec<usize> {
    let graph = regions.adjacency();
    let near = |region: usize| graph.neighbors(NodeIndex::new(region)).map(NodeIndex::index);
    let mut degrees: Vec<usize> = (0..regions.len()).map(|region| near(region).count()).collect();
    let mut order: Vec<usize> = (0..regions.len()).filter(|&region| degrees[region] < Ink::COLOURS).collect();
    let mut taken = 0;
    while let Some(&region) = order.get(taken) {
        for other in near(region) {
            degrees[other] -= 1;
            if degrees[other] + 1 == Ink::COLOURS {
                order.push(other);
            }
        }
        taken += 1;
    }
    let mut colours = vec![None; regions.len()];
    for &region in order.iter().rev() {
        let mut choices = (region..region + Ink::COLOURS).map(|colour| colour % Ink::COLOURS);
        colours[region] = choices.find(|&colour| near(region).all(|other| colours[other] != Some(colour)));
    }
    colours.into_iter().enumerate().map(|(region, colour)| colour.unwrap_or(region)).collect()
}
