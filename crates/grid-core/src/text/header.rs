//! A line of one or two numbers that states the size of the grid below it.

use super::Cause;
use super::error::Parsed;
use super::lines::{is_gap, trim};
use crate::Size;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header<'t> {
    pub(super) line: &'t str,
    sides: [usize; 2],
}

impl<'t> Header<'t> {
    pub(super) fn parse(line: &'t str) -> Option<Self> {
        // A tab at the edge of a spreadsheet's row is an empty field.
        let line = Some(trim(line)).filter(|&row| row != "1" || !line.contains('\t'))?;
        if line.len() > 32
            || !line.starts_with(|mark: char| mark.is_ascii_digit())
            || line.ends_with(['x', 'X', '×'])
        {
            return None;
        }
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let mut sides = line
            .split(|mark| is_gap(mark) || ",;xX×".contains(mark))
            .filter(|word| !word.is_empty())
            .map(side);
        match (sides.next(), sides.next(), sides.next()) {
            (Some(first), second, None) => Some(Self { line, sides: [first?, second.unwrap_or(first)?] }),
            _ => None,
        }
    }

    /// Whether its digits are all cells, so that it may be a row.
    pub(super) fn is_binary(self) -> bool {
        !self.line.contains(|mark| matches!(mark, '2'..='9'))
    }

    /// Rows and columns may come in either order.
    pub(super) fn agrees(self, size: Size) -> bool {
        self.sides == [size.height(), size.width()] || self.sides == [size.width(), size.height()]
    }

    pub(super) fn verify(self, size: Size) -> Parsed<'t, ()> {
        let [a, b] = self.sides;
        let disagrees =
            || Cause::Header(format!("the header says {a}x{b}, but the grid is {size}")).at(self.line);
        if self.agrees(size) { Ok(()) } else { Err(disagrees()) }
    }
}
