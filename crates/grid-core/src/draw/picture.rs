use std::borrow::Cow;

use petgraph::graph::NodeIndex;

use super::Ink;
use super::figure::Figure;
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
    labels: String,
    entries: Vec<Entry>,
    pub(super) figures: Vec<Figure>,
}

/// Where a shape's strips and label end, and its ink.
#[derive(Clone, Debug)]
struct Entry {
    strips_end: u32,
    label_end: u32,
    ink: u32,
}

/// An entry counts the inks that have no number, then the shades, and then the pieces.
const PLAIN_INKS: [Ink; 6] = [
    Ink::Muted,
    Ink::Unknown,
    Ink::Target,
    Ink::Gap,
    Ink::Trail,
    Ink::Tag,
];
const FIRST_PIECE: usize = PLAIN_INKS.len() + 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape<'p> {
    /// In reading order.
    pub(super) strips: &'p [Strip],
    pub(super) ink: Ink,
    pub(super) label: &'p str,
}

impl Shape<'_> {
    pub(super) fn cells(self) -> impl Iterator<Item = Pos> {
        self.strips.iter().flat_map(|&(first, length)| {
            (0..length).map(move |step| Pos::new(first.row, first.col + step))
        })
    }
}

impl<'a> Picture<'a> {
    /// A picture of open cells.
    pub fn new(size: Size) -> Self {
        Mask::new(size).into()
    }

    /// A picture of a map's open and solid cells.
    pub fn of(map: &'a Mask) -> Self {
        Self::on(Cow::Borrowed(map))
    }

    fn on(map: Cow<'a, Mask>) -> Self {
        Self {
            map,
            strips: Vec::new(),
            labels: String::new(),
            entries: Vec::new(),
            figures: Vec::new(),
        }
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
                Some((first, length)) if cell == Pos::new(first.row, first.col + *length) => {
                    *length += 1
                }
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
            self.labels.extend(printable(label.as_ref()).take(4));
            let ink = match ink {
                Ink::Piece(number) => FIRST_PIECE + number % (Ink::COLOURS << 24),
                Ink::Shade(level) => PLAIN_INKS.len() + usize::from(level),
                plain => PLAIN_INKS
                    .iter()
                    .take_while(|&&other| other != plain)
                    .count(),
            } as u32;
            self.entries.push(Entry {
                strips_end: self.strips.len() as u32,
                label_end: self.labels.len() as u32,
                ink,
            });
        }
    }

    /// [`add`](Picture::add), for chaining.
    pub fn with(
        mut self,
        cells: impl IntoIterator<Item = Pos>,
        ink: Ink,
        label: impl AsRef<str>,
    ) -> Self {
        self.add(cells, ink, label);
        self
    }

    /// Paints each region as a piece whose colour differs from those of the regions that it touches, lettered
    /// from `A` to `z` and round again.
    pub fn with_regions(self, regions: &Components) -> Self {
        self.paint(regions, true)
    }

    /// [`with_regions`](Picture::with_regions) without the letters.
    pub fn with_unlettered_regions(self, regions: &Components) -> Self {
        self.paint(regions, false)
    }

    fn paint(mut self, regions: &Components, is_lettered: bool) -> Self {
        for (region, colour) in regions.iter().zip(colouring(regions)) {
            let letter = ('A'..='Z')
                .chain('a'..='z')
                .nth(region.index() % 52)
                .unwrap_or_default();
            self.add(
                region.cells(),
                Ink::Piece(colour.into()),
                &letter.encode_utf8(&mut [0; 4])[..usize::from(is_lettered)],
            );
        }
        self
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape<'_>> + Clone {
        self.entries.iter().scan([0; 2], |starts, entry| {
            let ends = [entry.strips_end as usize, entry.label_end as usize];
            let ([strip, label], ink) = (std::mem::replace(starts, ends), entry.ink as usize);
            let ink = match ink {
                FIRST_PIECE.. => Ink::Piece(ink - FIRST_PIECE),
                _ => PLAIN_INKS
                    .get(ink)
                    .copied()
                    .unwrap_or_else(|| Ink::Shade((ink - PLAIN_INKS.len()) as u8)),
            };
            Some(Shape {
                strips: &self.strips[strip..ends[0]],
                ink,
                label: &self.labels[label..ends[1]],
            })
        })
    }
}

impl From<Mask> for Picture<'_> {
    fn from(map: Mask) -> Self {
        Self::on(Cow::Owned(map))
    }
}

/// The text with control characters, and those that XML forbids, replaced.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|mark| {
        if mark.is_control() || matches!(mark, '\u{FFFE}' | '\u{FFFF}') {
            '\u{FFFD}'
        } else {
            mark
        }
    })
}

/// A colour for each region. A planar graph always has a node with fewer than six neighbours, so taking such
/// nodes away one by one and colouring them in reverse never runs out of colours.
fn colouring(regions: &Components) -> Vec<u8> {
    const COLOURS: u32 = Ink::COLOURS as u32;
    let graph = regions.adjacency();
    let near = |region: u32| {
        graph
            .neighbors(NodeIndex::from(region))
            .map(NodeIndex::index)
    };
    let all = 0..regions.len() as u32;
    let mut degrees: Vec<u32> = all
        .clone()
        .map(|region| near(region).count() as u32)
        .collect();
    let mut order: Vec<u32> = all
        .clone()
        .filter(|&region| degrees[region as usize] < COLOURS)
        .collect();
    let mut taken = 0;
    while let Some(&region) = order.get(taken) {
        for other in near(region) {
            degrees[other] -= 1;
            if degrees[other] + 1 == COLOURS {
                order.push(other as u32);
            }
        }
        taken += 1;
    }
    let mut colours = vec![None; regions.len()];
    for &region in order.iter().rev() {
        let mut choices = (region..region + COLOURS).map(|colour| (colour % COLOURS) as u8);
        colours[region as usize] =
            choices.find(|&colour| near(region).all(|other| colours[other] != Some(colour)));
    }
    colours
        .into_iter()
        .zip(all)
        .map(|(colour, region)| colour.unwrap_or((region % COLOURS) as u8))
        .collect()
}
