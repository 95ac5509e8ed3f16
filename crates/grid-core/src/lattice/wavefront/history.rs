//! What the wavefront keeps in order to walk a plan back.

use hashbrown::HashSet;

use super::front::Front;
use super::tile::{TileGrid, table};
use crate::lattice::{Lattice, Mode, Place, Rule};
use crate::{Limit, Offset, Plan, Stencil};

pub(super) struct History {
    tile_grid: TileGrid,
    modes: usize,
    /// The places reached, by tile, then by depth modulo 3, then by mode.
    phases: Vec<u64>,
    /// Every frontier in full, for rules that cannot all be undone.
    log: Option<Log>,
}

#[derive(Default)]
struct Log {
    words: Vec<(usize, u64)>,
    /// Where each depth starts in `words`.
    starts: Vec<usize>,
}

impl Log {
    #[inline(never)]
    fn record(&mut self, depth: usize, first: usize, places: &[u64]) -> Result<(), Limit> {
        self.starts.resize(depth + 1, self.words.len());
        self.words
            .try_reserve(places.len())
            .map_err(|_| Limit::Memory)?;
        self.words.extend(
            (first..)
                .zip(places.iter().copied())
                .filter(|&(_, bits)| bits != 0),
        );
        Ok(())
    }

    /// Makes `phases` hold this depth alone, where it held the next deeper one or nothing.
    fn recall(&self, depth: usize, phases: &mut [u64]) {
        let start = |depth: usize| self.starts.get(depth).copied().unwrap_or(self.words.len());
        for &(word, _) in &self.words[start(depth + 1)..start(depth + 2)] {
            phases[word] = 0;
        }
        for &(word, bits) in &self.words[start(depth)..start(depth + 1)] {
            phases[word] = bits;
        }
    }
}

/// Whether every rule has an inverse that needs the same cells. Then the depths of a place and its predecessor
/// differ by at most one, and depth modulo 3 tells which way is back.
fn is_reversible<N>(lattice: &Lattice<N>) -> bool {
    let rules: HashSet<_> = lattice
        .rules
        .iter()
        .map(|rule| (rule.from, rule.to, rule.shift, rule.needs.as_slice()))
        .collect();
    lattice.rules.iter().all(|rule| {
        let needs: Vec<Offset> = rule
            .needs
            .iter()
            .map(|&offset| offset - rule.shift)
            .collect();
        rules.contains(&(rule.to, rule.from, -rule.shift, needs.as_slice()))
    })
}

impl History {
    pub(super) fn new<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> Result<Self, Limit> {
        let modes = lattice.modes.len();
        let log = (!is_reversible(lattice)).then(Log::default);
        Ok(Self {
            tile_grid,
            modes,
            phases: table(tile_grid.size.area().saturating_mul(3 * modes))?,
            log,
        })
    }

    /// Fronts must come shallowest first.
    #[inline]
    pub(super) fn record(
        &mut self,
        Front {
            depth,
            tile,
            places,
        }: Front<'_>,
    ) -> Result<(), Limit> {
        let first = first_word(depth, tile, places.len());
        if let Some(log) = &mut self.log {
            return log.record(depth, first, places);
        }
        for (word, &bits) in self.phases[first..first + places.len()]
            .iter_mut()
            .zip(places)
        {
            *word |= bits;
        }
        Ok(())
    }

    /// The plan from a start to `goal`, which lies at this depth. All shallower fronts must have been recorded.
    pub(super) fn plan_to<N: Clone>(
        mut self,
        lattice: &Lattice<N>,
        goal: Place,
        depth: usize,
    ) -> Result<Plan<Place, N>, Limit> {
        let mut entries: Vec<Vec<Entry<'_, N>>> = (0..self.modes).map(|_| Vec::new()).collect();
        for rule in &lattice.rules {
            entries[rule.to.index()].push(Entry::new(lattice, rule));
        }
        let (mut places, mut moves) = (Vec::new(), Vec::new());
        places
            .try_reserve_exact(depth + 1)
            .and(moves.try_reserve_exact(depth))
            .map_err(|_| Limit::Memory)?;
        let (mut here, mut last) = (goal, None);
        for depth in (0..depth).rev() {
            if let Some(log) = &self.log {
                log.recall(depth, &mut self.phases);
            }
            let (size, tile_grid, words) = (lattice.map.size(), self.tile_grid, self.modes);
            let phases = &self.phases[first_word(depth, 0, words)..];
            let earlier = |entry: &Entry<'_, N>| Place::new(here.cell - entry.shift, entry.from);
            let leads_here = |entry: &Entry<'_, N>| {
                let Place { cell, mode } = earlier(entry);
                size.contains(cell) && {
                    let (tile, bit) = tile_grid.locate(cell);
                    phases[first_word(0, tile, words) + mode.index()] & bit != 0
                        && entry
                            .swept
                            .as_ref()
                            .is_none_or(|swept| swept.fits(&lattice.map, cell))
                }
            };
            // Moves come in runs, so the last one is tried first. That keeps plans straight, too.
            let entries = &entries[here.mode.index()];
            let again =
                last.filter(|&entry: &&Entry<'_, N>| entry.to == here.mode && leads_here(entry));
            last = again.or_else(|| entries.iter().find(|entry| leads_here(entry)));
            let entry = last.expect("a place that the wave reached has a predecessor one depth up");
            places.push(here);
            moves.push(entry.name.clone());
            here = earlier(entry);
        }
        places.push(here);
        places.reverse();
        moves.reverse();
        Ok(Plan::of_unit_moves(places, moves))
    }
}

#[inline]
fn first_word(depth: usize, tile: usize, modes: usize) -> usize {
    (3 * tile + depth % 3) * modes
}

/// A rule, as it is tried backwards.
struct Entry<'a, N> {
    name: &'a N,
    from: Mode,
    to: Mode,
    shift: Offset,
    /// Both places were reached and so fit, which leaves these cells to test.
    swept: Option<Stencil>,
}

impl<'a, N> Entry<'a, N> {
    fn new(lattice: &Lattice<N>, rule: &'a Rule<N>) -> Self {
        let covers = |mode: Mode, offset| {
            lattice.modes[mode.index()]
                .cells
                .binary_search(&offset)
                .is_ok()
        };
        let swept = rule
            .needs
            .iter()
            .filter(|&&offset| !covers(rule.from, offset) && !covers(rule.to, offset - rule.shift));
        Self {
            name: &rule.name,
            from: rule.from,
            to: rule.to,
            shift: rule.shift,
            swept: swept.clone().next().map(|_| swept.copied().collect()),
        }
    }
}
