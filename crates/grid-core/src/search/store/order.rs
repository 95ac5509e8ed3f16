//! The order in which a sharded search expands a layer.
//!
//! Each shard holds its part of the layer in the order of the parents. The parts are cut into stripes,
//! and a stripe is taken from every shard before the next one begins:
//!
//! ```text
//!             stripe 0   stripe 1   stripe 2
//! shard 0    [   1st   |    4th   |    7th   ]
//! shard 1    [   2nd   |    5th   |    8th   ]
//! shard 2    [   3rd   |    6th   |    9th   ]
//! ```
//!
//! That is nearly the order of a plain queue. So the parents of a stripe are close together in memory,
//! and how soon a goal is met hardly depends on the hashes.

use std::ops::Range;

/// The stripes of a layer, if that gives stretches of a length between the next two.
const USUAL_STRIPES: usize = 8;
/// A much shorter stretch is not worth beginning.
const SHORT_STRETCH: usize = 16;
/// A much longer one has its parents too far apart for the cache.
const LONG_STRETCH: usize = 512;

/// Some states of one shard that follow each other.
#[derive(Clone, Default)]
pub(super) struct Stretch {
    pub(super) shard: usize,
    pub(super) numbers: Range<usize>,
}

/// What is left of a layer.
#[derive(Default)]
pub(super) struct Order {
    /// By shard, the states that no stretch has had yet.
    parts: Vec<Range<usize>>,
    /// How many are left, with the one that is under way.
    stripes: usize,
    /// What is left of the stretch that is under way.
    current: Stretch,
    next_shard: usize,
    len: usize,
}

impl Order {
    /// Begins a layer that has these states in each shard.
    pub(super) fn begin(&mut self, parts: impl Iterator<Item = Range<usize>>) {
        self.parts.clear();
        self.parts.extend(parts);
        self.len = self.parts.iter().map(Range::len).sum();
        let usual_part = self.len / self.parts.len();
        let stretch = (usual_part / USUAL_STRIPES).clamp(SHORT_STRETCH, LONG_STRETCH);
        self.stripes = (usual_part / stretch).max(1);
        self.current = Stretch::default();
        self.next_shard = 0;
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes `stretches` the next `count` states, which must be left.
    pub(super) fn take(&mut self, count: usize, stretches: &mut Vec<Stretch>) {
        stretches.clear();
        self.len -= count;
        let mut wanted = count;
        while wanted > 0 {
            while self.current.numbers.is_empty() {
                self.current = self.next_stretch();
            }
            let shard = self.current.shard;
            let numbers = take_front(&mut self.current.numbers, wanted);
            wanted -= numbers.len();
            stretches.push(Stretch { shard, numbers });
        }
    }

    fn next_stretch(&mut self) -> Stretch {
        let shard = self.next_shard;
        let part = &mut self.parts[shard];
        let numbers = take_front(part, part.len() / self.stripes);
        self.next_shard += 1;
        if self.next_shard == self.parts.len() {
            self.next_shard = 0;
            self.stripes -= 1;
        }
        Stretch { shard, numbers }
    }
}

/// Splits off up to `most` numbers from the start of the range.
fn take_front(range: &mut Range<usize>, most: usize) -> Range<usize> {
    let front = range.start..range.end.min(range.start + most);
    range.start = front.end;
    front
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// Each shard and number, when the layer is taken up to `most` states at a time.
    fn taken(parts: &[Range<usize>], most: usize) -> Vec<(usize, usize)> {
        let mut order = Order::default();
        order.begin(parts.iter().cloned());
        let mut stretches = Vec::new();
        let mut states = Vec::new();
        while order.len() > 0 {
            order.take(most.min(order.len()), &mut stretches);
            for Stretch { shard, numbers } in stretches.drain(..) {
                states.extend(numbers.map(|number| (shard, number)));
            }
        }
        states
    }

    #[test]
    fn every_state_comes_once_in_one_order_however_the_layer_is_cut() {
        for seed in 0..100 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut parts = Vec::new();
            let mut all = Vec::new();
            for shard in 0..rng.usize(1..6) {
                let start = rng.usize(..100);
                let longest = 1 << rng.u32(..15);
                let part = start..start + rng.usize(..longest);
                all.extend(part.clone().map(|number| (shard, number)));
                parts.push(part);
            }
            let whole = taken(&parts, usize::MAX);
            assert_eq!(taken(&parts, rng.usize(1..300)), whole, "seed {seed}");
            let by_shard = whole.into_iter().sorted_by_key(|&(shard, _)| shard);
            assert_eq!(by_shard.collect_vec(), all, "seed {seed}");
        }
    }
}
