//! Labels a mask or a volume by its runs of bits, a row at a time.
//!
//! ```text
//! above     .###..##.#      a run starts or ends where a bit differs from the one before it;
//! row       ##.####...      two runs touch where one of them starts and both rows have a bit,
//! contacts   a b  c         and counting the starts up to there tells which two they are
//! ```
//!
//! Where corners join, every run is taken to be one cell longer. In a volume a row also meets the row
//! behind it in the layer before, and where corners join the two next to that one.

use super::Components;
use super::labelling::Labelling;
use super::run::{Run, Starts};
use crate::grid::ones;
use crate::{Mask, Size3};

/// The regions of the solid or the open cells of a mask that holds the layers one below the other.
pub(super) fn scan_runs(mask: &Mask, size: Size3, solid: bool, corners_join: bool) -> Components {
    debug_assert_eq!(mask.size(), size.stacked());
    let height = size.height();
    let mut rows = Rows::new(mask, size, solid, corners_join);
    let mut labelling = Labelling::default();
    for layer in 0..size.layers() {
        for row in 0..height {
            let stacked_row = layer * height + row;
            rows.read(stacked_row);
            labelling.add_row(rows.runs.len());
            let mut join = |earlier_row| rows.join(earlier_row, stacked_row, &mut labelling);
            if row > 0 {
                join(stacked_row - 1);
            }
            if layer > 0 {
                let behind = stacked_row - height;
                join(behind);
                if corners_join && row > 0 {
                    join(behind - 1);
                }
                if corners_join && row + 1 < height {
                    join(behind + 1);
                }
            }
        }
    }
    let (owners, count) = labelling.finish();
    Components::from_runs(mask.size(), rows.runs, owners, count)
}

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells at which its runs can be touched.
    reach: u64,
    starts: Starts,
}

/// The runs read so far, and the words of the rows that later ones can still touch.
struct Rows<'a> {
    mask: &'a Mask,
    solid: bool,
    /// All ones if runs count as one cell longer, and otherwise 0.
    lengthening: u64,
    words_per_row: usize,
    /// A power of two: a row's words are kept at its number modulo this.
    most_kept: usize,
    words: Vec<Word>,
    runs: Vec<Run>,
    /// The places where the runs of the row in hand start and end, alternately.
    borders: Vec<u32>,
    most_runs_in_a_row: usize,
}

impl<'a> Rows<'a> {
    fn new(mask: &'a Mask, size: Size3, solid: bool, corners_join: bool) -> Self {
        let words_per_row = size.width().div_ceil(64);
        let rows_behind = if size.layers() > 1 { size.height() } else { 0 };
        let most_kept = (rows_behind + 2).next_power_of_two();
        Self {
            mask,
            solid,
            lengthening: if corners_join { u64::MAX } else { 0 },
            words_per_row,
            most_kept,
            words: vec![Word::default(); most_kept * words_per_row],
            runs: Vec::new(),
            borders: Vec::new(),
            most_runs_in_a_row: 0,
        }
    }

    #[inline]
    fn first_word(&self, row: usize) -> usize {
        (row & (self.most_kept - 1)) * self.words_per_row
    }

    #[inline]
    fn words(&self, row: usize) -> &[Word] {
        &self.words[self.first_word(row)..][..self.words_per_row]
    }

    /// Fills in the row's words, and adds its runs.
    fn read(&mut self, row: usize) {
        let width = self.mask.size().width();
        let first_word = self.first_word(row);
        let words = &mut self.words[first_word..][..self.words_per_row];
        let mut carry = 0;
        self.borders.clear();
        for (col, word) in (0..width).step_by(64).zip(words) {
            let cells = self.mask.row_word(row, col, self.solid);
            let left_neighbours = (cells << 1) | carry;
            *word = Word {
                reach: cells | (left_neighbours & self.lengthening),
                starts: Starts {
                    cells: cells & !left_neighbours,
                    earlier_runs: (self.runs.len() + self.borders.len().div_ceil(2)) as u32,
                },
            };
            let place = (row * width + col) as u32;
            let changes = ones(cells ^ left_neighbours);
            self.borders.extend(changes.map(|bit| place + bit));
            carry = cells >> 63;
        }
        if carry == 1 {
            self.borders.push(((row + 1) * width) as u32);
        }
        let (pairs, _) = self.borders.as_chunks();
        let runs = pairs.iter().map(|&[start, end]| Run { start, end });
        self.runs.extend(runs);
        self.most_runs_in_a_row = self.most_runs_in_a_row.max(pairs.len());
    }

    /// Joins the runs of a row to those that they touch in an earlier row.
    fn join(&self, earlier_row: usize, row: usize, labelling: &mut Labelling) {
        // Every contact is at the start of a run.
        labelling.join(2 * self.most_runs_in_a_row, |contacts| {
            for (earlier, word) in self.words(earlier_row).iter().zip(self.words(row)) {
                if earlier.starts.cells == word.starts.cells {
                    // As along upright walls: each run touches its twin, and nothing else here.
                    for (nth, _) in ones(word.starts.cells).enumerate() {
                        contacts.add(
                            word.starts.earlier_runs as usize + nth,
                            earlier.starts.earlier_runs as usize + nth,
                        );
                    }
                } else {
                    let starts = earlier.starts.cells | word.starts.cells;
                    for bit in ones(starts & earlier.reach & word.reach) {
                        contacts.add(word.starts.run_at(bit), earlier.starts.run_at(bit));
                    }
                }
            }
        });
    }
}
