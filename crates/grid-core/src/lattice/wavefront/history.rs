//! What the wavefront keeps in order to walk a plan back.
//!
//! If every rule can be undone, the distances of two places one move apart differ by at most one, so
//! a distance modulo 3 tells which way is back. Otherwise every frontier is logged in full.

use hashbrown::HashSet;

use super::front::Front;
use super::tile::{TileGrid, table};
use crate::lattice::puzzle::{Lattice, Motion, Place, Rule};
use crate::{Limit, Mask, Offset, Plan, Stencil};

pub(super) struct History {
    tile_grid: TileGrid,
    modes: usize,
    /// The places reached, by tile, then by distance modulo 3, then by mode.
    phases: Vec<u64>,
    /// Only for rules that cannot all be undone. `phases` then holds one layer at a time.
    log: Option<Log>,
}

impl History {
    pub(super) fn new<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> Result<Self, Limit> {
        let modes = lattice.footprints.len();
        Ok(Self {
            tile_grid,
            modes,
            phases: table(tile_grid.size.area().saturating_mul(3 * modes))?,
            log: (!is_reversible(lattice)).then(Log::default),
        })
    }

    /// Fronts must come nearest first.
    #[inline]
    pub(super) fn record(&mut self, front: Front<'_>) -> Result<(), Limit> {
        let modes = front.places.len();
        let first = first_word(front.distance, front.tile, modes);
        if let Some(log) = &mut self.log {
            return log.record(front.distance, first, front.places);
        }
        let words = &mut self.phases[first..first + modes];
        for (word, &cells) in words.iter_mut().zip(front.places) {
            *word |= cells;
        }
        Ok(())
    }

    /// The plan from a start to `goal`. All nearer fronts must have been recorded.
    pub(super) fn plan_to<N: Clone>(
        mut self,
        lattice: &Lattice<N>,
        goal: Place,
        goal_distance: usize,
    ) -> Result<Plan<Place, N>, Limit> {
        let mut rules_into: Vec<Vec<BackwardRule<'_, N>>> = Vec::new();
        rules_into.resize_with(self.modes, Vec::new);
        for rule in &lattice.rules {
            rules_into[rule.motion.to.index()].push(BackwardRule::new(lattice, rule));
        }
        let mut places = with_room_for(goal_distance + 1)?;
        let mut moves = with_room_for(goal_distance)?;
        let mut here = goal;
        let mut last_rule = None;
        for distance in (0..goal_distance).rev() {
            if let Some(log) = &self.log {
                log.recall(distance, &mut self.phases);
            }
            let layer = self.layer(&lattice.map, distance);
            // Moves come in runs, so the last one is tried first. That keeps plans straight, too.
            let leads_here = |rule: &&BackwardRule<'_, N>| rule.leads_from(&layer, here);
            let rule = last_rule
                .filter(leads_here)
                .or_else(|| rules_into[here.mode.index()].iter().find(leads_here))
                .expect("a place that the wave reached has a predecessor in the layer before");
            last_rule = Some(rule);
            places.push(here);
            moves.push(rule.name.clone());
            here = rule.motion.before(here.cell);
        }
        places.push(here);
        places.reverse();
        moves.reverse();
        Ok(Plan::of_unit_moves(places, moves))
    }

    #[inline]
    fn layer<'a>(&'a self, map: &'a Mask, distance: usize) -> Layer<'a> {
        Layer {
            map,
            tile_grid: self.tile_grid,
            modes: self.modes,
            words: &self.phases[first_word(distance, 0, self.modes)..],
        }
    }
}

/// Where a tile's words for this distance begin in the phases.
#[inline]
fn first_word(distance: usize, tile: usize, modes: usize) -> usize {
    (3 * tile + distance % 3) * modes
}

fn with_room_for<T>(length: usize) -> Result<Vec<T>, Limit> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|_| Limit::Memory)?;
    Ok(list)
}

/// Whether every rule has an inverse that needs the same cells.
fn is_reversible<N>(lattice: &Lattice<N>) -> bool {
    let rules: HashSet<(Motion, &[Offset])> = lattice
        .rules
        .iter()
        .map(|rule| (rule.motion, rule.needs.as_slice()))
        .collect();
    lattice.rules.iter().all(|rule| {
        let from_the_end = |&offset: &Offset| offset - rule.motion.shift;
        let needs: Vec<Offset> = rule.needs.iter().map(from_the_end).collect();
        rules.contains(&(rule.motion.reversed(), needs.as_slice()))
    })
}

/// The places whose distance is the same modulo 3.
struct Layer<'a> {
    map: &'a Mask,
    tile_grid: TileGrid,
    modes: usize,
    /// The phases, from the first word of this one on.
    words: &'a [u64],
}

impl Layer<'_> {
    #[inline]
    fn contains(&self, place: Place) -> bool {
        if !self.map.size().contains(place.cell) {
            return false;
        }
        let location = self.tile_grid.locate(place.cell);
        let word = first_word(0, location.tile, self.modes) + place.mode.index();
        self.words[word] & location.bit != 0
    }
}

/// A rule, as it is tried backwards.
struct BackwardRule<'a, N> {
    name: &'a N,
    motion: Motion,
    /// Both places were reached and so fit, which leaves these cells to test.
    swept: Option<Stencil>,
}

impl<'a, N> BackwardRule<'a, N> {
    fn new(lattice: &Lattice<N>, rule: &'a Rule<N>) -> Self {
        let motion = rule.motion;
        let before = lattice.footprint(motion.from);
        let after = lattice.footprint(motion.to);
        let mut swept = rule.needs.clone();
        swept.retain(|&offset| !before.covers(offset) && !after.covers(offset - motion.shift));
        Self {
            name: &rule.name,
            motion,
            swept: (!swept.is_empty()).then(|| swept.into_iter().collect()),
        }
    }

    /// Whether it takes the piece from some place of the layer to `place`.
    #[inline]
    fn leads_from(&self, layer: &Layer<'_>, place: Place) -> bool {
        let before = self.motion.before(place.cell);
        let is_clear = |swept: &Stencil| swept.fits(layer.map, before.cell);
        self.motion.to == place.mode
            && layer.contains(before)
            && self.swept.as_ref().is_none_or(is_clear)
    }
}

/// Every frontier, as the words of the phases that it would set.
#[derive(Default)]
struct Log {
    words: Vec<LoggedWord>,
    /// Where each layer starts in `words`.
    starts: Vec<usize>,
}

struct LoggedWord {
    /// In the phases.
    index: usize,
    cells: u64,
}

impl Log {
    #[inline(never)]
    fn record(&mut self, distance: usize, first: usize, places: &[u64]) -> Result<(), Limit> {
        self.starts.resize(distance + 1, self.words.len());
        self.words
            .try_reserve(places.len())
            .map_err(|_| Limit::Memory)?;
        for (index, &cells) in (first..).zip(places) {
            if cells != 0 {
                self.words.push(LoggedWord { index, cells });
            }
        }
        Ok(())
    }

    /// Makes `phases` hold this layer alone, where it held the next one or nothing.
    fn recall(&self, distance: usize, phases: &mut [u64]) {
        for word in self.layer(distance + 1) {
            phases[word.index] = 0;
        }
        for word in self.layer(distance) {
            phases[word.index] = word.cells;
        }
    }

    fn layer(&self, distance: usize) -> &[LoggedWord] {
        let start = |distance: usize| *self.starts.get(distance).unwrap_or(&self.words.len());
        &self.words[start(distance)..start(distance + 1)]
    }
}
