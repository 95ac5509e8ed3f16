//! Exact cover with sparse sets (Knuth's "dancing cells"), the cell with the fewest options first, and restarts.
//!
//! An *item* is a cell or a kind of piece that can run out, and an *option* is one way to lay a piece. Awkward pieces
//! are tried first, so that the easy ones are left for the end. After a number of dead ends that follows Luby's sequence, the
//! latest pieces are lifted and tried in another order. The choices below them stay as they were, so a search that
//! runs out of choices is still a proof.

use std::ops::Range;

use grid_core::{Limit, Meter, Offset, Pos};
use itertools::Itertools;

use super::Attempt;
use crate::tile::encoding::Encoding;
use crate::tile::puzzle::Kind;

/// The most entries, one for each item of each option. They take 16 bytes each.
const MOST_ENTRIES: usize = 1 << 25;
/// Items whose fewest options are kept together.
const BLOCK: usize = 64;
/// In one unit of Luby's sequence: the dead ends before a restart, and the pieces that it lifts.
const PATIENCE: u64 = 200;
const LIFTED: usize = 40;

/// One item of one option.
#[derive(Clone, Copy)]
struct Entry {
    item: u32,
    option: u32,
    /// Where it is in `sets`.
    slot: u32,
}

struct Level {
    /// Of `choices`: those that are still to be tried.
    untried: Range<usize>,
    first: usize,
    /// The option that is laid, and how many were hidden before it.
    laid: Option<(u32, usize)>,
}

pub(super) struct ExactCover {
    /// By option: its first entry, its place and its form. One more marks the end.
    options: Vec<[u32; 3]>,
    entries: Vec<Entry>,
    /// The entries of each item, from `starts[item]`. The first `sizes[item]` of them can still be laid.
    sets: Vec<u32>,
    starts: Vec<u32>,
    sizes: Vec<u32>,
    /// By item: how many more times it may be covered.
    wanted: Vec<u32>,
    /// By item: all ones if it is not to be branched on, and else 0.
    passed: Vec<u32>,
    /// For each block of items, the fewest options of one; `None` once that may have changed.
    fewest: Vec<Option<u32>>,
    /// The items before this one must be covered.
    required: usize,
    /// By form; the lowest is tried first.
    ranks: Vec<u32>,
    hidden: Vec<u32>,
    choices: Vec<u32>,
    levels: Vec<Level>,
    restarts: Restarts,
    rng: fastrand::Rng,
}

/// Luby's sequence 1, 1, 2, 1, 1, 2, 4, …, by Knuth's reluctant doubling. It begins again on progress.
struct Restarts {
    run: u64,
    unit: u64,
    dead_ends: u64,
    deepest: usize,
}

impl Restarts {
    /// Counts a dead end at this depth, and tells how many pieces to lift if it is time to restart.
    fn after_dead_end(&mut self, depth: usize) -> Option<usize> {
        if depth > self.deepest + LIFTED / 4 {
            *self = Self {
                run: 1,
                unit: 1,
                dead_ends: 0,
                deepest: depth,
            };
        }
        self.dead_ends += 1;
        if self.dead_ends < PATIENCE * self.unit {
            return None;
        }
        let lifted = LIFTED.saturating_mul(self.unit as usize);
        let is_peak = self.run & self.run.wrapping_neg() == self.unit;
        (self.run, self.unit, self.dead_ends) = if is_peak {
            (self.run + 1, 1, 0)
        } else {
            (self.run, 2 * self.unit, 0)
        };
        Some(lifted)
    }
}

/// Low for a piece that is hard to place: few orientations, no 2×2 block, uneven on a chessboard, and large.
fn ease(kind: &Kind) -> u32 {
    let cells = kind.forms[0].cells().collect_vec();
    let holds = |cell: Pos| cells.binary_search(&cell).is_ok();
    let has_block = cells.iter().any(|&cell| {
        [(0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|&(rows, cols)| holds(cell + Offset::new(rows, cols)))
    });
    let is_even = (2 * cells
        .iter()
        .filter(|cell| (cell.row + cell.col) % 2 == 0)
        .count())
    .abs_diff(cells.len())
        < 2;
    let is_slim = kind.forms[0]
        .size()
        .height()
        .min(kind.forms[0].size().width())
        <= 2;
    let ease = 2 * u32::from(kind.forms.len() > 4)
        + 3 * u32::from(has_block)
        + 2 * u32::from(is_even)
        + u32::from(is_slim);
    ease + 2 * (16 - kind.area().min(16) as u32)
}

impl ExactCover {
    /// `None` if the options are too many.
    pub(super) fn new(
        encoding: &Encoding<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Limit> {
        let (kinds, cells) = (&encoding.puzzle.kinds, encoding.puzzle.open_cells);
        let at_most = cells.saturating_mul(
            encoding
                .forms
                .iter()
                .map(|form| form.places.len() + 1)
                .sum(),
        );
        if at_most > MOST_ENTRIES || meter.hold(20 * at_most).is_err() {
            return Ok(None);
        }
        let mut items = vec![0; encoding.end];
        for (item, place) in (0..).zip(encoding.open_places()) {
            items[place] = item;
        }
        let (mut options, mut entries, mut sizes) =
            (Vec::new(), Vec::new(), vec![0_u32; cells + kinds.len()]);
        for place in encoding.open_places() {
            meter.tick(1)?;
            for (number, form) in (0..)
                .zip(&encoding.forms)
                .filter(|(_, form)| encoding.board.fits(place, form))
            {
                let option = options.len() as u32;
                options.push([entries.len() as u32, place as u32, number]);
                let kind = kinds[form.kind]
                    .is_scarce
                    .then_some((cells + form.kind) as u32);
                for item in form
                    .places
                    .iter()
                    .map(|offset| items[place + offset])
                    .chain(kind)
                {
                    entries.push(Entry {
                        item,
                        option,
                        slot: sizes[item as usize],
                    });
                    sizes[item as usize] += 1;
                }
            }
        }
        options.push([entries.len() as u32, 0, 0]);
        let starts = sizes
            .iter()
            .scan(0, |end, size| Some(std::mem::replace(end, *end + size)))
            .collect_vec();
        let mut sets = vec![0; entries.len()];
        for (number, entry) in (0..).zip(&mut entries) {
            entry.slot += starts[entry.item as usize];
            sets[entry.slot as usize] = number;
        }
        let stock = kinds
            .iter()
            .map(|kind| if kind.is_scarce { kind.copies } else { 0 });
        let wanted = std::iter::repeat_n(1, cells).chain(stock).collect_vec();
        let needs_all = kinds
            .iter()
            .map(|kind| kind.area() * kind.copies as usize)
            .sum::<usize>()
            == cells;
        let required = if needs_all { wanted.len() } else { cells };
        let eases = kinds.iter().map(ease).collect_vec();
        Ok(Some(Self {
            passed: wanted[..required]
                .iter()
                .map(|&wanted| if wanted == 1 { 0 } else { u32::MAX })
                .collect(),
            fewest: vec![None; wanted.len().div_ceil(BLOCK)],
            ranks: encoding.forms.iter().map(|form| eases[form.kind]).collect(),
            restarts: Restarts {
                run: 1,
                unit: 1,
                dead_ends: 0,
                deepest: 0,
            },
            rng: fastrand::Rng::with_seed(1),
            options,
            entries,
            sets,
            starts,
            sizes,
            wanted,
            required,
            hidden: Vec::new(),
            choices: Vec::new(),
            levels: Vec::new(),
        }))
    }

    /// Goes on for this many steps.
    pub(super) fn turn(
        &mut self,
        encoding: &Encoding<'_>,
        steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Attempt, Limit> {
        for _ in 0..steps {
            meter.tick(1)?;
            let Some(item) = self.scarcest() else {
                let laid = self
                    .levels
                    .iter()
                    .filter_map(|level| level.laid)
                    .map(|(option, _)| self.options[option as usize]);
                return Ok(Attempt::Found(encoding.tiling(
                    laid.map(|[_, place, form]| (place as usize, form as usize)),
                )));
            };
            if self.sizes[item] == 0
                && !self.levels.is_empty()
                && let Some(lifted) = self.restarts.after_dead_end(self.levels.len())
            {
                for _ in 0..lifted.min(self.levels.len()) {
                    self.lift();
                    self.drop_level();
                }
                continue;
            }
            self.branch_on(item);
            while !self.lay_next() {
                self.drop_level();
                if self.levels.is_empty() {
                    return Ok(Attempt::Exhausted);
                }
                self.lift();
            }
        }
        Ok(Attempt::Undecided)
    }

    /// The first of the items with the fewest options, among those that must be covered once more.
    fn scarcest(&mut self) -> Option<usize> {
        let (sizes, mut best) = (&self.sizes, (u32::MAX, 0));
        for (block, (passed, fewest)) in self.passed.chunks(BLOCK).zip(&mut self.fewest).enumerate()
        {
            let counts = || {
                passed
                    .iter()
                    .zip(&sizes[block * BLOCK..])
                    .map(|(passed, size)| passed | size)
            };
            best = best.min((
                *fewest.get_or_insert_with(|| counts().fold(u32::MAX, u32::min)),
                block,
            ));
        }
        let mut items = best.1 * BLOCK..self.required;
        items.find(|&item| best.0 != u32::MAX && self.passed[item] | sizes[item] == best.0)
    }

    fn branch_on(&mut self, item: usize) {
        let (first, set) = (
            self.choices.len(),
            &self.sets[self.starts[item] as usize..][..self.sizes[item] as usize],
        );
        self.choices
            .extend(set.iter().map(|&entry| self.entries[entry as usize].option));
        self.rng.shuffle(&mut self.choices[first..]);
        self.choices[first..]
            .sort_by_key(|&option| self.ranks[self.options[option as usize][2] as usize]);
        self.levels.push(Level {
            untried: first..self.choices.len(),
            first,
            laid: None,
        });
    }

    fn drop_level(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.choices.truncate(level.first);
        }
    }

    fn entries_of(&self, option: u32) -> Range<usize> {
        self.options[option as usize][0] as usize..self.options[option as usize + 1][0] as usize
    }

    fn set_wanted(&mut self, item: usize, wanted: u32) {
        (self.wanted[item], self.fewest[item / BLOCK]) = (wanted, None);
        if let Some(passed) = self.passed.get_mut(item) {
            *passed = if wanted == 1 { 0 } else { u32::MAX };
        }
    }

    /// Lays the next choice of the last level, and hides every option that clashes with it. Tells whether there was one.
    fn lay_next(&mut self) -> bool {
        let Some(level) = self.levels.last_mut() else {
            return false;
        };
        let Some(option) = level.untried.next().map(|choice| self.choices[choice]) else {
            return false;
        };
        level.laid = Some((option, self.hidden.len()));
        for entry in self.entries_of(option) {
            let item = self.entries[entry].item as usize;
            self.set_wanted(item, self.wanted[item] - 1);
            while self.wanted[item] == 0 && self.sizes[item] > 0 {
                let last = self.sets[(self.starts[item] + self.sizes[item] - 1) as usize];
                self.hide(self.entries[last as usize].option);
            }
        }
        true
    }

    /// Swaps each of the option's entries to just past the end of its item's set.
    #[inline]
    fn hide(&mut self, option: u32) {
        self.hidden.push(option);
        for entry in self.entries_of(option) {
            let Entry { item, slot, .. } = self.entries[entry];
            self.sizes[item as usize] -= 1;
            self.fewest[item as usize / BLOCK] = None;
            let end = self.starts[item as usize] + self.sizes[item as usize];
            let other = std::mem::replace(&mut self.sets[end as usize], entry as u32);
            self.sets[slot as usize] = other;
            self.entries[other as usize].slot = slot;
            self.entries[entry].slot = end;
        }
    }

    /// Takes up the piece of the last level.
    fn lift(&mut self) {
        let Some((option, before)) = self.levels.last_mut().and_then(|level| level.laid.take())
        else {
            return;
        };
        for &shown in &self.hidden[before..] {
            for entry in &self.entries[self.entries_of(shown)] {
                self.sizes[entry.item as usize] += 1;
                self.fewest[entry.item as usize / BLOCK] = None;
            }
        }
        self.hidden.truncate(before);
        for entry in self.entries_of(option) {
            let item = self.entries[entry].item as usize;
            self.set_wanted(item, self.wanted[item] + 1);
        }
    }
}
