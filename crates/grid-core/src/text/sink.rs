//! Where every reader puts its cells. It alone checks row lengths, marks and the limit.

use super::cell::Cell;
use super::error::{Fault, Parsed};
use super::{Cause, MAX_ITEMS, Reader, Sheet};
use crate::grid::Bits;
use crate::{Mask, Pos, Size};

pub(super) struct Sink<'t> {
    pub(super) reader: &'t Reader,
    pub(super) bits: Bits,
    pub(super) height: usize,
    width: usize,
    starts: Vec<Pos>,
    goal: Option<Pos>,
}

impl Default for Sink<'_> {
    fn default() -> Self {
        Self::new(const { &Reader::new() })
    }
}

impl<'t> Sink<'t> {
    pub(super) fn new(reader: &'t Reader) -> Self {
        Self { reader, bits: Bits::default(), height: 0, width: 0, starts: Vec::new(), goal: None }
    }

    /// The cells so far in the row that is being read.
    pub(super) fn column(&self) -> usize {
        self.bits.len() - self.height * self.width
    }

    /// Refuses a number of cells above the limit.
    pub(super) fn allows(&self, cells: usize, at: &'t str) -> Parsed<'t, ()> {
        let limit = self.reader.max_cells;
        if cells > limit { Err(Fault::too_large(at, limit, "cells")) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        self.push(self.reader.cell(word), word)
    }

    /// Adds the cell that is spelt `word`; `None` is an unknown one.
    #[inline]
    pub(super) fn push(&mut self, cell: Option<Cell>, word: &'t str) -> Parsed<'t, ()> {
        match cell {
            Some(Cell::Open | Cell::Solid) => {}
            Some(mark) if self.reader.marks => self.mark(mark, word)?,
            _ => return Err(Fault::unknown(word)),
        }
        self.bits.push(cell == Some(Cell::Solid));
        self.allows(self.bits.len(), word)
    }

    fn mark(&mut self, mark: Cell, at: &'t str) -> Parsed<'t, ()> {
        let here = Pos::new(self.height as i32, self.column() as i32);
        if mark == Cell::Goal {
            return self.goal.replace(here).map_or(Ok(()), |_| Err(Cause::SecondGoal.at(at)));
        }
        self.starts.push(here);
        let too_many = self.starts.len() > MAX_ITEMS;
        if too_many { Err(Fault::too_large(at, MAX_ITEMS, "start marks")) } else { Ok(()) }
    }

    /// Fills up the row that is being read.
    pub(super) fn pad(&mut self, width: usize, blank: Cell) {
        if blank == Cell::Solid {
            (self.column()..width).for_each(|_| self.bits.push(true));
        }
        self.bits.pad_to(self.height * self.width + width);
    }

    #[inline]
    pub(super) fn end_row(&mut self, at: &'t str) -> Parsed<'t, ()> {
        let found = self.column();
        if self.height > 0 && found != self.width {
            return Err(Cause::Ragged { expected: self.width, found }.at(at));
        }
        (self.height, self.width) = (self.height + 1, found);
        self.allows(self.bits.len().max(self.height), at)
    }

    pub(super) fn push_row(&mut self, row: &Bits, at: &'t str) -> Parsed<'t, ()> {
        self.bits.append(row);
        self.end_row(at)
    }

    pub(super) fn finish(self, at: &'t str) -> Parsed<'t, Sheet> {
        if self.width == 0 {
            return Err(Cause::NoCells.at(at));
        }
        let mask = Mask::from_bits(Size::new(self.height, self.width), self.bits);
        Ok(Sheet { mask, label: String::new(), starts: self.starts, goal: self.goal })
    }
}
