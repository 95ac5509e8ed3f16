//! A line of one or two numbers that states the size of the grid below it.

use itertools::Itertools;

use crate::Size;
use crate::text::error::{Cause, Fault, Parsed};
use crate::text::lines::{is_gap, offset, trim};

#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Header<'t> {
    pub(super) line: &'t str,
    sides: [usize; 2],
}

impl<'t> Header<'t> {
    pub(in crate::text) fn parse(line: &'t str) -> Option<Self> {
        // A tab at the edge of a spreadsheet's row is an empty field.
        let is_sheet_row = trim(line) == "1" && line.contains('\t');
        let line = trim(line);
        if is_sheet_row
            || line.len() > 32
            || !line.starts_with(|mark: char| mark.is_ascii_digit())
            || line.ends_with(['x', 'X', '×'])
        {
            return None;
        }
        let words = line.split(|mark| is_gap(mark) || ",;xX×".contains(mark));
        let sides = match words.filter(|word| !word.is_empty()).collect_vec()[..] {
            [both] => [side(both)?, side(both)?],
            [first, second] => [side(first)?, side(second)?],
            _ => return None,
        };
        Some(Self { line, sides })
    }

    /// Whether its digits are all cells, so that it may be a row.
    pub(super) fn is_binary(self) -> bool {
        !self.line.contains(|mark| matches!(mark, '2'..='9'))
    }

    /// Whether no separator stands in it.
    pub(super) fn is_one_word(self) -> bool {
        self.line.chars().all(char::is_alphanumeric)
    }

    /// Rows and columns may come in either order.
    pub(super) fn agrees(self, size: Size) -> bool {
        self.sides == [size.height(), size.width()] || self.sides == [size.width(), size.height()]
    }

    pub(super) fn verify(self, size: Size) -> Parsed<'t, ()> {
        if self.agrees(size) {
            return Ok(());
        }
        let [first, second] = self.sides;
        let why = format!("the header says {first}x{second}, but the grid is {size}");
        Err(Cause::Header(why).at(self.line))
    }

    /// The grid `below` this line if the two agree, or else the likelier fault. `as_row` is the fault
    /// of `text` with this line as a row.
    pub(in crate::text) fn above<G>(
        self,
        below: Parsed<'t, G>,
        size_of: impl Fn(&G) -> Size,
        as_row: Fault<'t>,
        text: &str,
    ) -> Parsed<'t, G> {
        let grid = match below {
            Ok(grid) => grid,
            Err(fault) if offset(text, fault.at) > offset(text, as_row.at) => return Err(fault),
            Err(_) => return Err(as_row),
        };
        let size = size_of(&grid);
        let has_a_digit_a_column =
            self.line.len() == size.width() && self.line.bytes().all(|byte| byte.is_ascii_digit());
        if !self.agrees(size) && (self.is_binary() || has_a_digit_a_column) {
            return Err(as_row);
        }
        self.verify(size)?;
        Ok(grid)
    }
}

fn side(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| !word.starts_with(['0', '+']))
}
