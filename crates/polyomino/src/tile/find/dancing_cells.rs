//! The matrix of an exact cover as sparse sets: Knuth's "dancing cells".
//!
//! An *item* is a cell, or a kind of piece that can run out. An *option* is one way to lay a piece.
//! Each item has the set of its options, with those that can still be laid at the front. Hiding an
//! option swaps it just past that front, so showing it again only takes counting up.

use std::ops::Range;

use grid_core::{Limit, Meter};

use crate::tile::encoding::{Encoding, Laid};

/// The most entries, one for each item of each option.
const MOST_ENTRIES: usize = 1 << 25;
/// Items whose fewest options are kept together.
const BLOCK: usize = 64;

/// One item of one option.
#[derive(Clone, Copy)]
struct Entry {
    item: u32,
    option: u32,
    /// Where it is in `sets`.
    slot: u32,
}

#[derive(Clone, Copy)]
struct Row {
    first_entry: u32,
    place: u32,
    form: u32,
}

#[derive(Default)]
pub(super) struct Matrix {
    /// By option. One more marks the end.
    rows: Vec<Row>,
    entries: Vec<Entry>,
    /// The entries of each item, from `starts[item]`. The first `sizes[item]` can still be laid.
    sets: Vec<u32>,
    starts: Vec<u32>,
    sizes: Vec<u32>,
    /// By item: how many more times it may be covered.
    wanted: Vec<u32>,
    /// For each item that must be covered: 0 if it is wanted just once more, and else all ones,
    /// which puts it behind every other in the search for the fewest options.
    passed_over: Vec<u32>,
    /// For each block of items, the fewest options of one; `None` once that may have changed.
    fewest: Vec<Option<u32>>,
    hidden: Vec<u32>,
}

impl Matrix {
    /// About the most memory that it takes; `None` if the options are too many.
    pub(super) fn bytes(encoding: &Encoding) -> Option<usize> {
        let entries = Self::most_entries(encoding);
        (entries <= MOST_ENTRIES).then(|| {
            let options = encoding.open_cells * encoding.forms.len();
            entries * (size_of::<Entry>() + 4) + options * (size_of::<Row>() + 8)
        })
    }

    fn most_entries(encoding: &Encoding) -> usize {
        let at_one_place = encoding.forms.iter().map(|form| form.area() + 1).sum();
        encoding.open_cells.saturating_mul(at_one_place)
    }

    pub(super) fn new(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let cells = encoding.open_cells;
        let mut wanted = vec![1; cells];
        for kind in &encoding.kinds {
            wanted.push(if kind.is_scarce {
                kind.copies as u32
            } else {
                0
            });
        }
        let needs_every_piece = encoding.usable_area() == cells;
        let required = if needs_every_piece {
            wanted.len()
        } else {
            cells
        };
        let mut matrix = Self {
            rows: Vec::with_capacity(cells * encoding.forms.len() + 1),
            entries: Vec::with_capacity(Self::most_entries(encoding)),
            sizes: vec![0; wanted.len()],
            passed_over: wanted[..required]
                .iter()
                .copied()
                .map(passed_over)
                .collect(),
            fewest: vec![None; wanted.len().div_ceil(BLOCK)],
            wanted,
            ..Self::default()
        };
        matrix.list_options(encoding, meter)?;
        matrix.fill_sets(meter)?;
        Ok(matrix)
    }

    fn list_options(&mut self, encoding: &Encoding, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let mut item_at = vec![0; encoding.board.end()];
        for (item, place) in encoding.board.free_places().enumerate() {
            item_at[place] = item as u32;
        }
        for place in encoding.board.free_places() {
            meter.tick(1)?;
            for laid in encoding.placements_at(place) {
                let option = self.rows.len() as u32;
                self.begin_row(laid);
                let form = &encoding.forms[laid.form];
                for cell in form.places(place) {
                    self.push_entry(item_at[cell], option);
                }
                if encoding.kinds[form.kind].is_scarce {
                    self.push_entry((encoding.open_cells + form.kind) as u32, option);
                }
            }
        }
        self.begin_row(Laid { place: 0, form: 0 });
        Ok(())
    }

    fn begin_row(&mut self, laid: Laid) {
        self.rows.push(Row {
            first_entry: self.entries.len() as u32,
            place: laid.place as u32,
            form: laid.form as u32,
        });
    }

    /// Its slot counts from the start of the item's set, which is not known yet.
    fn push_entry(&mut self, item: u32, option: u32) {
        let slot = self.sizes[item as usize];
        self.entries.push(Entry { item, option, slot });
        self.sizes[item as usize] += 1;
    }

    fn fill_sets(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let mut start = 0;
        for size in &self.sizes {
            self.starts.push(start);
            start += size;
        }
        self.sets = vec![0; self.entries.len()];
        for (number, entry) in self.entries.iter_mut().enumerate() {
            if number % (1 << 16) == 0 {
                meter.tick(0)?;
            }
            entry.slot += self.starts[entry.item as usize];
            self.sets[entry.slot as usize] = number as u32;
        }
        Ok(())
    }

    pub(super) fn laid(&self, option: u32) -> Laid {
        let row = self.rows[option as usize];
        Laid {
            place: row.place as usize,
            form: row.form as usize,
        }
    }

    /// The options that can still cover an item.
    pub(super) fn options(&self, item: usize) -> impl ExactSizeIterator<Item = u32> {
        let set = &self.sets[self.starts[item] as usize..][..self.sizes[item] as usize];
        set.iter().map(|&entry| self.entries[entry as usize].option)
    }

    /// The first item with the fewest options, among those that must be covered just once more.
    pub(super) fn scarcest(&mut self) -> Option<usize> {
        let mut fewest = u32::MAX;
        let mut best_block = None;
        for block in 0..self.passed_over.len().div_ceil(BLOCK) {
            let known = self.fewest[block];
            let in_block = known.unwrap_or_else(|| self.counts(block).fold(u32::MAX, u32::min));
            self.fewest[block] = Some(in_block);
            if in_block < fewest {
                fewest = in_block;
                best_block = Some(block);
            }
        }
        let block = best_block?;
        let within = self.counts(block).position(|count| count == fewest)?;
        Some(block * BLOCK + within)
    }

    /// The options of each item of a block, or all ones for one that is passed over.
    #[inline]
    fn counts(&self, block: usize) -> impl Iterator<Item = u32> {
        let items = block * BLOCK..self.passed_over.len().min((block + 1) * BLOCK);
        let pairs = self.passed_over[items.clone()]
            .iter()
            .zip(&self.sizes[items]);
        pairs.map(|(passed_over, size)| passed_over | size)
    }

    /// Lays an option and hides all that clash with it. Returns the mark that [`Self::lift`] needs.
    pub(super) fn lay(&mut self, option: u32) -> usize {
        let mark = self.hidden.len();
        for entry in self.entries_of(option) {
            let item = self.entries[entry].item as usize;
            self.set_wanted(item, self.wanted[item] - 1);
            while self.wanted[item] == 0 && self.sizes[item] > 0 {
                let last = self.sets[(self.starts[item] + self.sizes[item] - 1) as usize];
                self.hide(self.entries[last as usize].option);
            }
        }
        mark
    }

    /// Takes up the option that was laid last.
    pub(super) fn lift(&mut self, option: u32, mark: usize) {
        for &shown in &self.hidden[mark..] {
            for entry in &self.entries[self.entries_of(shown)] {
                self.sizes[entry.item as usize] += 1;
                self.fewest[entry.item as usize / BLOCK] = None;
            }
        }
        self.hidden.truncate(mark);
        for entry in self.entries_of(option) {
            let item = self.entries[entry].item as usize;
            self.set_wanted(item, self.wanted[item] + 1);
        }
    }

    fn entries_of(&self, option: u32) -> Range<usize> {
        let row = option as usize;
        self.rows[row].first_entry as usize..self.rows[row + 1].first_entry as usize
    }

    fn set_wanted(&mut self, item: usize, wanted: u32) {
        self.wanted[item] = wanted;
        self.fewest[item / BLOCK] = None;
        if let Some(mask) = self.passed_over.get_mut(item) {
            *mask = passed_over(wanted);
        }
    }

    #[inline]
    fn hide(&mut self, option: u32) {
        self.hidden.push(option);
        for entry in self.entries_of(option) {
            let Entry { item, slot, .. } = self.entries[entry];
            let item = item as usize;
            self.sizes[item] -= 1;
            self.fewest[item / BLOCK] = None;
            let last_slot = self.starts[item] + self.sizes[item];
            let other = std::mem::replace(&mut self.sets[last_slot as usize], entry as u32);
            self.sets[slot as usize] = other;
            self.entries[other as usize].slot = slot;
            self.entries[entry].slot = last_slot;
        }
    }
}

fn passed_over(wanted: u32) -> u32 {
    if wanted == 1 { 0 } else { u32::MAX }
}
