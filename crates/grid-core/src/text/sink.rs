//! Where every form puts its cells. It alone checks row lengths, marks and the limit.

use super::bounds::MAX_ITEMS;
use super::cell::Cell;
use super::error::{Cause, Fault, Parsed};
use super::options::{Content, Options};
use super::sheet::{CellValues, Sheet};
use crate::grid::Bits;
use crate::{Grid, Mask, Pos, Size};

/// Cells in reading order, with the values that the reader wants.
#[derive(Default)]
pub(super) struct Run {
    pub(super) bits: Bits,
    weights: Vec<f32>,
    labels: Vec<i64>,
    letters: Vec<char>,
    /// Whether some weight was written as neither 0 nor 1.
    has_other_weights: bool,
}

fn try_push<T>(values: &mut Vec<T>, value: T) -> Result<(), Cause> {
    values.try_reserve(1).map_err(|_| Cause::NoMemory)?;
    values.push(value);
    Ok(())
}

fn try_extend<T: Copy>(values: &mut Vec<T>, more: &[T]) -> Result<(), Cause> {
    values
        .try_reserve(more.len())
        .map_err(|_| Cause::NoMemory)?;
    values.extend_from_slice(more);
    Ok(())
}

impl Run {
    /// With room for exactly this many cells.
    pub(super) fn with_capacity(cells: usize, content: Content) -> Result<Self, Cause> {
        let mut run = Self::default();
        let reserved = match content {
            Content::Mask => Ok(()),
            Content::Weights => run.weights.try_reserve_exact(cells),
            Content::Labels => run.labels.try_reserve_exact(cells),
            Content::Letters => run.letters.try_reserve_exact(cells),
        };
        reserved.map_err(|_| Cause::NoMemory)?;
        Ok(run)
    }

    pub(super) fn len(&self) -> usize {
        self.bits.len()
    }

    #[inline]
    pub(super) fn push(&mut self, cell: Cell, content: Content) -> Result<(), Cause> {
        self.bits.push(cell.is_solid());
        if content == Content::Mask {
            return Ok(());
        }
        self.push_value(cell, content)
    }

    fn push_value(&mut self, cell: Cell, content: Content) -> Result<(), Cause> {
        match (content, cell) {
            (Content::Mask, _) => Ok(()),
            (Content::Weights, Cell::Weight(weight)) => {
                self.has_other_weights |= !matches!(weight, 0.0 | 1.0);
                try_push(&mut self.weights, weight)
            }
            (Content::Weights, _) => {
                self.has_other_weights |= !cell.is_mark();
                try_push(&mut self.weights, f32::from(!cell.is_solid()))
            }
            (Content::Labels, Cell::Label(label)) => try_push(&mut self.labels, label),
            (Content::Labels, _) => try_push(&mut self.labels, i64::from(cell.is_solid())),
            (Content::Letters, Cell::Label(code)) => try_push(
                &mut self.letters,
                char::from_u32(code as u32).unwrap_or('#'),
            ),
            (Content::Letters, Cell::Solid) => try_push(&mut self.letters, '#'),
            (Content::Letters, _) => try_push(&mut self.letters, '.'),
        }
    }

    fn append(&mut self, other: &Self) -> Result<(), Cause> {
        self.bits.append(&other.bits);
        self.has_other_weights |= other.has_other_weights;
        try_extend(&mut self.weights, &other.weights)?;
        try_extend(&mut self.labels, &other.labels)?;
        try_extend(&mut self.letters, &other.letters)
    }

    /// The sheet of these cells, which must be as many as `size` has.
    pub(super) fn into_sheet(self, size: Size, options: &Options) -> Sheet {
        let values = match options.content {
            Content::Mask => CellValues::None,
            Content::Weights => CellValues::Weights(Grid::from_vec(size, self.weights)),
            Content::Labels => CellValues::Labels(Grid::from_vec(size, self.labels)),
            Content::Letters => CellValues::Letters(Grid::from_vec(size, self.letters)),
        };
        Sheet {
            mask: Mask::from_bits(size, self.bits),
            geometry: options.geometry(),
            values,
            has_binary_weights: options.content == Content::Weights && !self.has_other_weights,
            ..Sheet::default()
        }
    }
}

/// A grid that grows row by row.
pub(super) struct Sink<'t> {
    pub(super) options: &'t Options,
    pub(super) cells: Run,
    pub(super) height: usize,
    width: usize,
    starts: Vec<Pos>,
    goals: Vec<Pos>,
}

impl<'t> Sink<'t> {
    pub(super) fn new(options: &'t Options) -> Self {
        Self {
            options,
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

    /// Adds the cell that the word spells.
    #[inline]
    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        match self.options.cell(word) {
            Some(cell) => self.push(cell, word),
            None => Err(Fault::unknown(word)),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, cell: Cell, at: &'t str) -> Parsed<'t, ()> {
        if cell.is_mark() {
            self.mark(cell, at)?;
        }
        let pushed = self.cells.push(cell, self.options.content);
        pushed.map_err(|cause| cause.at(at))?;
        self.options.check_cells(self.cells.len(), at)
    }

    fn mark(&mut self, mark: Cell, at: &'t str) -> Parsed<'t, ()> {
        if !self.options.marks {
            return Err(Fault::unknown(at));
        }
        let here = Pos::new(self.height as i32, self.column() as i32);
        let is_goal = mark == Cell::Goal;
        if is_goal && !self.goals.is_empty() && !self.options.many_goals {
            return Err(Cause::SecondGoal.at(at));
        }
        let marked = if is_goal {
            &mut self.goals
        } else {
            &mut self.starts
        };
        if marked.len() == MAX_ITEMS {
            return Err(Cause::too_large(MAX_ITEMS, "marks of one kind").at(at));
        }
        marked.push(here);
        Ok(())
    }

    /// Fills up the row that is being read.
    pub(super) fn pad(&mut self, width: usize, blank: Cell, at: &'t str) -> Parsed<'t, ()> {
        if blank == Cell::Open && self.options.content == Content::Mask {
            self.cells.bits.pad_to(self.height * self.width + width);
        }
        for _ in self.column()..width {
            self.push(blank, at)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end_row(&mut self, at: &'t str) -> Parsed<'t, ()> {
        let expected = self.width;
        let found = self.column();
        if self.height > 0 && found != expected {
            return Err(Cause::Ragged { expected, found }.at(at));
        }
        self.height += 1;
        self.width = found;
        self.options
            .check_cells(self.cells.len().max(self.height), at)
    }

    pub(super) fn push_row(&mut self, row: &Run, at: &'t str) -> Parsed<'t, ()> {
        self.cells.append(row).map_err(|cause| cause.at(at))?;
        self.end_row(at)
    }

    pub(super) fn finish(self, at: &'t str) -> Parsed<'t, Sheet> {
        if self.width == 0 {
            return Err(Cause::NoCells.at(at));
        }
        let size = Size::new(self.height, self.width);
        Ok(Sheet {
            starts: self.starts,
            goals: self.goals,
            ..self.cells.into_sheet(size, self.options)
        })
    }
}
