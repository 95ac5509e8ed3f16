//! Labels any grid by its links, in one pass in reading order.
//!
//! Links are symmetric, so only those to earlier cells matter. Most of these go left or up, and are
//! noted as bits: links to the left make a row's runs, and links up join them to the runs above.
//!
//! ```text
//! above     o-o-o   o      a link up counts only if the one before it
//!           | | |   |      does not join the same two runs
//! row       o-o o-o-o
//! contacts  a   b   c
//! ```
//!
//! Unlike a flood fill this asks about each cell once, and reads memory in order.

use super::labelling::Labelling;
use super::row_links::{Link, LinkBits, RowLinks};
use super::run::{Run, Starts, run_holding};
use super::{Components, Regions};
use crate::grid::ones;
use crate::{Pos, Size};

/// Links that go up by more than `usual_rows` cost a binary search each.
pub(super) fn scan_links<R: Regions + ?Sized>(regions: &R, usual_rows: usize) -> Components {
    let size = regions.size();
    let mut scan = LinkScan::new(size, usual_rows);
    let mut labelling = Labelling::default();
    let mut row_links = RowLinks::default();
    for row in 0..size.height() {
        row_links.ask(regions, size, row);
        scan.add_row(row, &row_links, &mut labelling);
    }
    scan.finish(labelling)
}

/// 64 cells of a row that later ones may link to.
#[derive(Clone, Copy, Default)]
struct Word {
    included: u64,
    starts: Starts,
}

struct LinkScan {
    size: Size,
    words_per_row: usize,
    /// A power of two: a row's words are kept at its number modulo this.
    most_kept: usize,
    words: Vec<Word>,
    runs: Vec<Run>,
}

impl LinkScan {
    fn new(size: Size, usual_rows: usize) -> Self {
        let words_per_row = size.width().div_ceil(64);
        let most_kept = (usual_rows + 1).next_power_of_two();
        Self {
            size,
            words_per_row,
            most_kept,
            words: vec![Word::default(); most_kept * words_per_row],
            runs: Vec::new(),
        }
    }

    #[inline]
    fn first_word(&self, row: usize) -> usize {
        (row & (self.most_kept - 1)) * self.words_per_row
    }

    fn add_row(&mut self, row: usize, links: &RowLinks, labelling: &mut Labelling) {
        self.add_runs(row, &links.words);
        labelling.add_row(self.runs.len());
        if row > 0 {
            self.join_upwards(row, &links.words, labelling);
        }
        self.join_others(row, &links.others, labelling);
    }

    /// Fills in the row's words, and adds its runs.
    fn add_runs(&mut self, row: usize, links: &[LinkBits]) {
        let first_word = self.first_word(row);
        let row_start = (row * self.size.width()) as u32;
        let row_end = row_start + self.size.width() as u32;
        let mut ended_runs = self.runs.len();
        let mut carry = 0;
        for (index, bits) in links.iter().enumerate() {
            let left_neighbours = (bits.included << 1) | carry;
            let continuing = bits.left & left_neighbours;
            let starts = Starts {
                cells: bits.included & !continuing,
                earlier_runs: self.runs.len() as u32,
            };
            self.words[first_word + index] = Word {
                included: bits.included,
                starts,
            };
            // A run reaches to the row's end until its own is met.
            let place = row_start + 64 * index as u32;
            self.runs.extend(ones(starts.cells).map(|bit| Run {
                start: place + bit,
                end: row_end,
            }));
            for bit in ones(left_neighbours & !continuing) {
                self.runs[ended_runs].end = place + bit;
                ended_runs += 1;
            }
            carry = bits.included >> 63;
        }
    }

    /// Joins the runs of the row to those above, as the diagram at the top shows.
    fn join_upwards(&self, row: usize, links: &[LinkBits], labelling: &mut Labelling) {
        let words_above = &self.words[self.first_word(row - 1)..];
        let words = &self.words[self.first_word(row)..];
        let most_contacts = links.iter().map(|bits| bits.up.count_ones() as usize);
        labelling.join(most_contacts.sum(), |contacts| {
            for (bits, above, word) in itertools::izip!(links, words_above, words) {
                let up = bits.up & above.included;
                let repeated = (up << 1) & !above.starts.cells & !word.starts.cells;
                for bit in ones(up & !repeated) {
                    contacts.add(word.starts.run_at(bit), above.starts.run_at(bit));
                }
            }
        });
    }

    /// Joins runs by the links that go neither left nor up: diagonals, wrap-around and portals.
    fn join_others(&self, row: usize, links: &[Link], labelling: &mut Labelling) {
        labelling.join(links.len(), |contacts| {
            // The next links mostly join the same two runs again.
            let mut last_own = Run::default();
            let mut last_other = Run::default();
            for link in links {
                if last_own.holds(self.place(link.from)) && last_other.holds(self.place(link.to)) {
                    continue;
                }
                if let Some(own) = self.run_of(link.from, row)
                    && let Some(other) = self.run_of(link.to, row)
                {
                    contacts.add(own, other);
                    last_own = self.runs[own];
                    last_other = self.runs[other];
                }
            }
        });
    }

    #[inline]
    fn place(&self, cell: Pos) -> u32 {
        cell.row as u32 * self.size.width() as u32 + cell.col as u32
    }

    /// The run that holds the cell, unless it is excluded.
    #[inline]
    fn run_of(&self, cell: Pos, newest_row: usize) -> Option<usize> {
        let row = cell.row as usize;
        if newest_row - row >= self.most_kept {
            return run_holding(&self.runs, self.place(cell));
        }
        let word = self.words[self.first_word(row) + cell.col as usize / 64];
        let bit = cell.col as u32 % 64;
        ((word.included >> bit) & 1 == 1).then(|| word.starts.run_at(bit))
    }

    /// Numbers the regions, and joins the runs that turn out to continue each other.
    fn finish(self, labelling: Labelling) -> Components {
        let width = self.size.width() as u32;
        let (mut owners, count) = labelling.finish();
        let mut runs = self.runs;
        let mut kept = runs.len().min(1);
        for position in 1..runs.len() {
            let run = runs[position];
            // It continues the last run if there is no gap and the owner is the same. Their sum is
            // tested, since a test of either alone is often mispredicted.
            let gap = run.start - runs[kept - 1].end;
            let difference = owners[position] ^ owners[kept - 1];
            if gap + difference == 0 && !run.start.is_multiple_of(width) {
                runs[kept - 1].end = run.end;
            } else {
                runs[kept] = run;
                owners[kept] = owners[position];
                kept += 1;
            }
        }
        runs.truncate(kept);
        owners.truncate(kept);
        Components::from_runs(self.size, runs, owners, count)
    }
}
