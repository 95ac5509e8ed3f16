//! Labels a mask or a volume by its runs of bits, a row at a time.
//!
//! ```text
//! above     .###..##.#      a run starts or ends where a bit differs from the one before it;
//! row       ##.####...      two runs touch where one of them starts and both rows have a bit,
//! contacts   a b  c         and counting the starts up to there tells which two they are
//! ```
//!
//! A run takes the least label that it touches, and union-find merges that with the others. Where
//! corners join, every run is taken to be one cell longer. In a volume a row also meets the row behind
//! it in the layer before, and where corners join the two next to that one.
//!
//! On noise any branch is mispredicted, so there is none for a run or a contact.

use petgraph::unionfind::UnionFind;

use super::Components;
use super::run::{Run, resolve_labels};
use crate::grid::ones;
use crate::{Mask, Size3};

/// Above every label, so that the least of it and a label is the label.
const NO_LABEL: u32 = u32::MAX;

/// The regions of the solid or the open cells of a mask that holds the layers one below the other.
pub(super) fn scan_runs(mask: &Mask, size: Size3, solid: bool, corners_join: bool) -> Components {
    debug_assert_eq!(mask.size(), size.stacked());
    let height = size.height();
    let mut rows = Rows::new(mask, size, solid, corners_join);
    let mut labelling = Labelling::default();
    for layer in 0..size.layers() {
        for row in 0..height {
            let stacked_row = layer * height + row;
            let first_run = rows.runs.len();
            rows.read(stacked_row);
            labelling.begin_row(rows.runs.len());
            let words = rows.words(stacked_row);
            if row > 0 {
                labelling.join(rows.words(stacked_row - 1), words);
            }
            if layer > 0 {
                let behind = stacked_row - height;
                labelling.join(rows.words(behind), words);
                if corners_join && row > 0 {
                    labelling.join(rows.words(behind - 1), words);
                }
                if corners_join && row + 1 < height {
                    labelling.join(rows.words(behind + 1), words);
                }
            }
            labelling.label_the_rest(first_run);
        }
    }
    let mut owners = labelling.labels;
    let count = resolve_labels(labelling.sets, &mut owners);
    Components::from_runs(mask.size(), rows.runs, owners, count)
}

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells at which its runs can be touched.
    reach: u64,
    /// The cells at which a run starts.
    starts: u64,
    /// How many runs of the mask start before it.
    earlier_runs: u32,
}

impl Word {
    /// The last run that starts at or before this bit.
    #[inline]
    fn run_at(self, bit: u32) -> usize {
        let starts_so_far = (self.starts << (63 - bit)).count_ones();
        (self.earlier_runs + starts_so_far) as usize - 1
    }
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
                starts: cells & !left_neighbours,
                earlier_runs: (self.runs.len() + self.borders.len().div_ceil(2)) as u32,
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
    }
}

/// A provisional label for each run, and which labels are of one region.
struct Labelling {
    labels: Vec<u32>,
    sets: UnionFind<u32>,
    /// Room for the pairs of labels that two rows merge.
    merges: Vec<[u32; 2]>,
    most_runs_in_a_row: usize,
}

impl Default for Labelling {
    fn default() -> Self {
        Self {
            labels: Vec::new(),
            sets: UnionFind::new_empty(),
            merges: Vec::new(),
            most_runs_in_a_row: 0,
        }
    }
}

impl Labelling {
    /// Adds the runs of a row, with no labels, so that there are this many in all.
    fn begin_row(&mut self, runs: usize) {
        self.most_runs_in_a_row = self.most_runs_in_a_row.max(runs - self.labels.len());
        self.labels.resize(runs, NO_LABEL);
    }

    /// Joins the runs of a row to those that they touch in an earlier row.
    fn join(&mut self, earlier_row: &[Word], row: &[Word]) {
        // Every contact is at the start of a run, and one more pair is written than counted.
        self.merges.resize(2 * self.most_runs_in_a_row + 1, [0; 2]);
        let labels = self.labels.as_mut_slice();
        let merges = self.merges.as_mut_slice();
        let mut merge_count = 0;
        let mut touch = |run: usize, earlier_run: usize| {
            let own = labels[run];
            let touched = labels[earlier_run];
            labels[run] = own.min(touched);
            merges[merge_count] = [own, touched];
            merge_count += usize::from(own != touched) & usize::from(own != NO_LABEL);
        };
        for (earlier, word) in earlier_row.iter().zip(row) {
            if earlier.starts == word.starts {
                // As along upright walls: each run touches its twin, and nothing else here.
                for (nth, _) in ones(word.starts).enumerate() {
                    touch(
                        word.earlier_runs as usize + nth,
                        earlier.earlier_runs as usize + nth,
                    );
                }
            } else {
                for bit in ones((earlier.starts | word.starts) & earlier.reach & word.reach) {
                    touch(word.run_at(bit), earlier.run_at(bit));
                }
            }
        }
        for &[first, second] in &merges[..merge_count] {
            self.sets.union(first, second);
        }
    }

    /// Gives a new label to each run from `first_run` on that touched no earlier one.
    fn label_the_rest(&mut self, first_run: usize) {
        let mut next_label = self.sets.len() as u32;
        for label in &mut self.labels[first_run..] {
            let is_new = *label == NO_LABEL;
            *label = next_label.min(*label);
            next_label += u32::from(is_new);
        }
        while self.sets.len() < next_label as usize {
            self.sets.new_set();
        }
    }
}
