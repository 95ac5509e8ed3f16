//! Where every reader puts its cells. It alone checks row lengths, marks and the limit.

use super::cell::Cell;
use super::error::{Fault, Parsed};
use super::{Cause, MAX_ITEMS, Reader, Sheet};
use crate::grid::Bits;
use crate::{Grid, Mask, Pos, Size};

/// Cells in reading order, with their weights if the reader wants those.
#[derive(Default)]
pub(super) struct Run {
    pub(super) bits: Bits,
    weights: Vec<u16>,
}

impl Run {
    pub(super) fn len(&self) -> usize {
        self.bits.len()
    }

    #[inline]
    pub(super) fn push(&mut self, cell: Cell, reader: &Reader) {
        self.bits.push(cell == Cell::Solid);
        if reader.weights {
            self.weights.push(if let Cell::Weight(weight) = cell {
                weight
            } else {
                (cell != Cell::Solid).into()
            });
        }
    }
}

pub(super) struct Sink<'t> {
    pub(super) reader: &'t Reader,
    pub(super) cells: Run,
    pub(super) height: usize,
    width: usize,
    starts: Vec<Pos>,
    goals: Vec<Pos>,
}

impl Default for Sink<'_> {
    fn default() -> Self {
        Self::new(const { &Reader::new() })
    }
}

impl<'t> Sink<'t> {
    pub(super) fn new(reader: &'t Reader) -> Self {
        Self {
            reader,
            cells: Run::default(),
            height: 0,
            width: 0,
            starts: Vec::new(),
            goals: Vec::new(),
        }
    }

    /// The cells so far in the row that is being read.
    pub(super) fn column(&self) -> usize {
        self.cells.len() - self.height * self.width
    }

    /// Refuses a number of cells above the limit.
    pub(super) fn allows(&self, cells: usize, at: &'t str) -> Parsed<'t, ()> {
        let limit = self.reader.max_cells;
        if cells > limit {
            Err(Fault::too_large(at, limit, "cells"))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        self.push(self.reader.cell(word), word)
    }

    /// Adds the cell that is spelt `word`; `None` is an unknown one.
    #[inline]
    pub(super) fn push(&mut self, cell: Option<Cell>, word: &'t str) -> Parsed<'t, ()> {
        let cell = cell
            .filter(|cell| self.reader.marks || !cell.is_mark())
            .ok_or_else(|| Fault::unknown(word))?;
        if cell.is_mark() {
            self.mark(cell, word)?;
        }
        self.cells.push(cell, self.reader);
        self.allows(self.cells.len(), word)
    }

    fn mark(&mut self, mark: Cell, at: &'t str) -> Parsed<'t, ()> {
        let here = Pos::new(self.height as i32, self.column() as i32);
        let marked = if mark == Cell::Goal {
            &mut self.goals
        } else {
            &mut self.starts
        };
        marked.push(here);
        match marked.len() {
            2 if mark == Cell::Goal && !self.reader.many_goals => Err(Cause::SecondGoal.at(at)),
            count if count > MAX_ITEMS => Err(Fault::too_large(at, MAX_ITEMS, "marks of one kind")),
            _ => Ok(()),
        }
    }

    /// Fills up the row that is being read.
    pub(super) fn pad(&mut self, width: usize, blank: Cell) {
        if blank == Cell::Solid || self.reader.weights {
            (self.column()..width).for_each(|_| self.cells.push(blank, self.reader));
        }
        self.cells.bits.pad_to(self.height * self.width + width);
    }

    #[inline]
    pub(super) fn end_row(&mut self, at: &'t str) -> Parsed<'t, ()> {
        let found = self.column();
        if self.height > 0 && found != self.width {
            return Err(Cause::Ragged {
                expected: self.width,
                found,
            }
            .at(at));
        }
        (self.height, self.width) = (self.height + 1, found);
        self.allows(self.cells.len().max(self.height), at)
    }

    pub(super) fn push_row(&mut self, row: &Run, at: &'t str) -> Parsed<'t, ()> {
        self.cells.bits.append(&row.bits);
        self.cells.weights.extend(&row.weights);
        self.end_row(at)
    }

    pub(super) fn finish(self, at: &'t str) -> Parsed<'t, Sheet> {
        if self.width == 0 {
            return Err(Cause::NoCells.at(at));
        }
        let Self {
            cells,
            starts,
            goals,
            ..
        } = self;
        let mask = Mask::from_bits(Size::new(self.height, self.width), cells.bits);
        let weights = Grid::from_values(mask.size(), cells.weights).ok();
        Ok(Sheet {
            mask,
            label: String::new(),
            starts,
            goal: goals.first().copied(),
            goals,
            weights,
        })
    }
}
