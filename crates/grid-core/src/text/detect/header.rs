//! A line of one or two numbers that states the size of the grid below it.

use crate::Size;
use crate::text::Cause;
use crate::text::error::{Fault, Parsed};
use crate::text::lines::{is_gap, offset, trim};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'t> {
    pub(crate) line: &'t str,
    sides: [usize; 2],
}

impl<'t> Header<'t> {
    pub(crate) fn parse(line: &'t str) -> Option<Self> {
        // A tab at the edge of a spreadsheet's row is an empty field.
        let line = Some(trim(line)).filter(|&row| row != "1" || !line.contains('\t'))?;
        let is_numbers = line.starts_with(|mark: char| mark.is_ascii_digit())
            && !line.ends_with(['x', 'X', '×']);
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let words = (line.len() <= 32 && is_numbers)
            .then(|| line.split(|mark| is_gap(mark) || ",;xX×".contains(mark)))?;
        let mut sides = words.filter(|word| !word.is_empty()).map(side);
        match (sides.next(), sides.next(), sides.next()) {
            (Some(first), second, None) => Some(Self {
                line,
                sides: [first?, second.unwrap_or(first)?],
            }),
            _ => None,
        }
    }

    /// Whether its digits are all cells, so that it may be a row.
    pub(crate) fn is_binary(self) -> bool {
        !self.line.contains(|mark| matches!(mark, '2'..='9'))
    }

    /// Rows and columns may come in either order.
    pub(crate) fn agrees(self, size: Size) -> bool {
        self.sides == [size.height(), size.width()] || self.sides == [size.width(), size.height()]
    }

    pub(crate) fn verify(self, size: Size) -> Parsed<'t, ()> {
        let [a, b] = self.sides;
        let disagrees =
            || Cause::Header(format!("the header says {a}x{b}, but the grid is {size}"));
        if self.agrees(size) {
            Ok(())
        } else {
            Err(disagrees().at(self.line))
        }
    }

    /// The grid `below` this line if the two agree, or else the likelier fault: `as_row` is that of the line as a row.
    pub(crate) fn above<G>(
        self,
        below: Parsed<'t, G>,
        size: impl Fn(&G) -> Size,
        as_row: Fault<'t>,
        text: &str,
    ) -> Parsed<'t, G> {
        let is_row = |size: Size| {
            self.is_binary() || self.line.len() == size.width() && self.line.parse::<u128>().is_ok()
        };
        match below {
            Ok(grid) if !self.agrees(size(&grid)) && is_row(size(&grid)) => Err(as_row),
            Ok(grid) => self.verify(size(&grid)).map(|()| grid),
            Err(fault) => Err(if offset(text, fault.at) > offset(text, as_row.at) {
                fault
            } else {
                as_row
            }),
        }
    }
}
