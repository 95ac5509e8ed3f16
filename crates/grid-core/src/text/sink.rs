//! Where every reader puts its cells. It alone checks row lengths, marks and the limit.

use super::cell::Cell;
use super::error::{Fault, Parsed};
use super::{Cause, MAX_ITEMS, Reader, Sheet};
use crate::grid::Bits;
use crate::{Mask, Pos, Size};

#[derive(Debug)]
pub(super) struct Sink {
    reader: Reader,
    pub(super) bits: Bits,
    height: usize,
    width: usize,
    starts: Vec<Pos>,
    goal: Option<Pos>,
}

impl Sink {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, bits: Bits::default(), height: 0, width: 0, starts: Vec::new(), goal: None }
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    /// The cells so far in the row that is being read.
    pub(super) fn column(&self) -> usize {
        self.bits.len() - self.height * self.width
    }

    /// Refuses a number of cells above the limit.
    pub(super) fn allows<'t>(&self, cells: usize, at: &'t str) -> Parsed<'t, ()> {
        if cells > self.reader.max_cells {
            Err(Fault::too_large(at, self.reader.max_cells, "cells"))
        } else {
            Ok(())
        }
    }

    /// Adds the cell that is spelt `word`; `None` is an unknown one.
    #[inline]
    pub(super) fn push<'t>(&mut self, cell: Option<Cell>, word: &'t str) -> Parsed<'t, ()> {
        match cell {
            Some(Cell::Open | Cell::Solid) => {}
            Some(mark) if self.reader.marks => self.mark(mark, word)?,
            _ => return Err(Fault::unknown(word)),
        }
        self.bits.push(cell == Some(Cell::Solid));
        self.allows(self.bits.len(), word)
    }

    fn mark<'t>(&mut self, mark: Cell, at: &'t str) -> Parsed<'t, ()> {
        let here = Pos::new(self.height as i32, self.column() as i32);
        if mark == Cell::Goal {
            return self.goal.replace(here).map_or(Ok(()), |_| Err(Cause::SecondGoal.at(at)));
        }
        self.starts.push(here);
        if self.starts.len() > MAX_ITEMS {
            Err(Fault::too_large(at, MAX_ITEMS, "start marks"))
        } else {
            Ok(())
        }
    }

    /// Fills the row that is being read with open cells.
    pub(super) fn pad(&mut self, width: usize) {
        self.bits.pad_to(self.height * self.width + width);
    }

    #[inline]
    pub(super) fn end_row<'t>(&mut self, at: &'t str) -> Parsed<'t, ()> {
        let found = self.column();
        if self.height > 0 && found != self.width {
            return Err(Cause::Ragged { expected: self.width, found }.at(at));
        }
        (self.height, self.width) = (self.height + 1, found);
        self.allows(self.bits.len().max(self.height), at)
    }

    pub(super) fn push_row<'t>(&mut self, row: &Bits, at: &'t str) -> Parsed<'t, ()> {
        self.bits.append(row);
        self.end_row(at)
    }

    pub(super) fn finish(self, at: &str) -> Parsed<'_, Sheet> {
        if self.width == 0 {
            return Err(Cause::NoCells.at(at));
        }
        let mask = Mask::from_bits(Size::new(self.height, self.width), self.bits);
        Ok(Sheet { mask, label: String::new(), starts: self.starts, goal: self.goal })
    }
}
