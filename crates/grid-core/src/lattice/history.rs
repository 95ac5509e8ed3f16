//! What the wavefront keeps in order to walk a plan back.

use hashbrown::HashSet;

use super::tile::Tiling;
use super::wave::Wave;
use super::{Lattice, Place, Rule};
use crate::limits::zeros;
use crate::{Limit, Offset, Plan};

pub(super) struct History {
    tiling: Tiling,
    modes: usize,
    /// By tile and mode, two bits a place: 0 if it is not reached, otherwise 1 + its depth modulo 3.
    phases: Vec<[u64; 2]>,
    depth: usize,
    /// Every frontier in full, for rules that cannot all be undone.
    log: Option<Log>,
}

#[derive(Default)]
struct Log {
    words: Vec<(usize, u64)>,
    /// Where each depth starts in `words`.
    starts: Vec<usize>,
}

/// Whether every rule has an inverse that needs the same cells. Then the depths of a place and its predecessor
/// differ by at most one, and depth modulo 3 tells which way is back.
fn is_reversible<N>(lattice: &Lattice<N>) -> bool {
    let rules: HashSet<_> =
        lattice.rules.iter().map(|rule| (rule.from, rule.to, rule.shift, rule.needs.as_slice())).collect();
    lattice.rules.iter().all(|rule| {
        let needs: Vec<Offset> = rule.needs.iter().map(|&offset| offset - rule.shift).collect();
        rules.contains(&(rule.to, rule.from, -rule.shift, needs.as_slice()))
    })
}

/// The two bits of a depth, each as a whole word.
fn phase(depth: usize) -> [u64; 2] {
    [[u64::MAX, 0], [0, u64::MAX], [u64::MAX; 2]][depth % 3]
}

impl History {
    pub(super) fn new<N>(lattice: &Lattice<N>, tiling: Tiling) -> Result<Self, Limit> {
        let modes = lattice.modes.len();
        let log = (!is_reversible(lattice)).then(Log::default);
        Ok(Self { tiling, modes, phases: zeros(tiling.size.area().saturating_mul(modes))?, depth: 0, log })
    }

    /// Adds the wave's frontier as the next depth.
    pub(super) fn record<const NEAR: bool>(&mut self, wave: &Wave<NEAR>) -> Result<(), Limit> {
        if let Some(log) = &mut self.log {
            log.starts.push(log.words.len());
            for (tile, places) in wave.frontier() {
                log.words.try_reserve(places.len()).map_err(|_| Limit::Memory)?;
                log.words
                    .extend((tile * self.modes..).zip(places.iter().copied()).filter(|&(_, bits)| bits != 0));
            }
        } else {
            let [low, high] = phase(self.depth);
            for (tile, places) in wave.frontier() {
                for (phases, &bits) in
                    self.phases[tile * places.len()..][..places.len()].iter_mut().zip(places)
                {
                    *phases = [phases[0] | bits & low, phases[1] | bits & high];
                }
            }
        }
        self.depth += 1;
        Ok(())
    }

    /// The plan from a start to `goal`, which is one deeper than the last depth recorded.
    pub(super) fn plan_to<N: Clone>(mut self, lattice: &Lattice<N>, goal: Place) -> Plan<Place, N> {
        let mut entering = vec![Vec::new(); self.modes];
        for rule in &lattice.rules {
            entering[rule.to.index()].push(rule);
        }
        let (mut places, mut moves) = (Vec::with_capacity(self.depth + 1), Vec::with_capacity(self.depth));
        let mut here = goal;
        for depth in (0..self.depth).rev() {
            // With a log, the phases hold just the one depth that is being looked at.
            let logged =
                self.log.as_mut().map(|log| log.words.split_off(log.starts[depth])).unwrap_or_default();
            for &(word, bits) in &logged {
                self.phases[word] = phase(depth).map(|plane| plane & bits);
            }
            let earlier = |rule: &Rule<N>| Place::new(here.cell - rule.shift, rule.from);
            // Both places were reached and so fit, which leaves the swept cells to test.
            let leads_here = |rule: &Rule<N>| {
                let from = earlier(rule);
                lattice.map.size().contains(from.cell)
                    && self.has_phase(from, depth)
                    && rule.stencil.fits(&lattice.map, from.cell)
            };
            let rule = entering[here.mode.index()].iter().find(|rule| leads_here(rule));
            let rule = rule.expect("a place that the wave reached has a predecessor one depth up");
            places.push(here);
            moves.push(rule.name.clone());
            here = earlier(rule);
            for &(word, _) in &logged {
                self.phases[word] = [0; 2];
            }
        }
        places.push(here);
        places.reverse();
        moves.reverse();
        Plan::of_unit_moves(places, moves)
    }

    #[inline]
    fn has_phase(&self, place: Place, depth: usize) -> bool {
        let (tile, bit) = self.tiling.locate(place.cell);
        self.phases[tile * self.modes + place.mode.index()].map(|plane| plane & bit)
            == phase(depth).map(|plane| plane & bit)
    }
}
