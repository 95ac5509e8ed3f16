//! Counting by dynamic programming: all partial tilings advance together, and those with the same
//! frontier are merged.
//!
//! A frontier is the first free place, what is covered beyond it, and the copies used. When the
//! tables outgrow their share of memory, some frontiers wait for a later pass; counts add up. If
//! the waiting ones fill the memory too, the count stops.

use std::collections::BTreeMap;

use grid_core::{BigUint, Limit, Meter};
use itertools::Itertools;

use super::big_count::BigCount;
use super::moves::{Moves, Rules};
use crate::tile::counters::Counters;
use crate::tile::encoding::{BoardSymmetry, Encoding, Form, Sieve, set_bits};
use crate::tile::table::Table;

pub(super) const MOST_BYTES: usize = 768 << 20;
/// For fewer frontiers than this, trying each form is quicker than making a sieve.
const SIEVE_PAYS: usize = 48;

/// The frontiers with one first free place, and the ways to reach each.
struct Bucket {
    /// The windows from that place on, and then the counters of the copies used.
    keys: Table,
    ways: Vec<BigCount>,
    /// Those before this one have been expanded.
    next: usize,
    bytes: usize,
}

/// By first free place.
type Buckets = BTreeMap<usize, Bucket>;

fn bytes(buckets: &Buckets) -> usize {
    buckets.values().map(|bucket| bucket.bytes).sum()
}

/// The memory around the expansion of one bucket, in bytes.
#[derive(Clone, Copy)]
struct Allowance {
    held: usize,
    /// By how much the later buckets may grow.
    room: usize,
}

struct Count<'a> {
    encoding: &'a Encoding,
    rules: Rules<'a>,
    counters: Counters,
    /// The frontiers of the pass that is under way.
    live: Buckets,
    total: BigCount,
}

/// The number of tilings, or of those that `symmetry` leaves unchanged, in about `most_bytes`.
pub(super) fn count(
    encoding: &Encoding,
    symmetry: Option<&BoardSymmetry>,
    most_bytes: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    let rules = Rules::new(encoding, symmetry, meter)?;
    let Some(first) = rules.board.next_free(0) else {
        return Ok(1_u8.into());
    };
    let mut count = Count {
        encoding,
        counters: Counters::new(&encoding.kinds, rules.windows),
        rules,
        live: Buckets::new(),
        total: BigCount::Small(0),
    };
    count.add(first, &vec![0; count.counters.width], &BigCount::Small(1));
    let mut passes = vec![std::mem::take(&mut count.live)];
    while let Some(pass) = passes.pop() {
        count.live = pass;
        let waiting: usize = passes.iter().map(bytes).sum();
        if waiting > most_bytes.max(1 << 20) {
            return Err(Limit::Memory);
        }
        let share = (most_bytes.saturating_sub(waiting) / 2).max(most_bytes / 1024);
        while let Some((place, mut bucket)) = count.live.pop_first() {
            let ahead = bytes(&count.live);
            let allowance = Allowance {
                held: waiting + bucket.bytes + ahead,
                room: share.saturating_sub(ahead),
            };
            count.expand(place, &mut bucket, allowance, meter)?;
            if bucket.next < bucket.ways.len() {
                passes.push(Buckets::from([(place, bucket)]));
                passes.push(std::mem::take(&mut count.live));
            }
        }
    }
    Ok(count.total.into())
}

impl Count<'_> {
    /// Adds ways to reach a frontier, and tells by how many bytes the tables grew.
    #[inline]
    fn add(&mut self, place: usize, key: &[u64], ways: &BigCount) -> usize {
        let bucket = self.live.entry(place).or_insert_with(|| Bucket {
            keys: Table::new(key.len()),
            ways: Vec::new(),
            next: 0,
            bytes: 0,
        });
        let grown = if let Some(known) = bucket.ways.get_mut(bucket.keys.insert(key)) {
            let before = known.heap_bytes();
            *known += ways;
            known.heap_bytes() - before
        } else {
            bucket.ways.push(ways.clone());
            bucket.keys.bytes_per_key() + 3 * size_of::<BigCount>() / 2 + ways.heap_bytes()
        };
        bucket.bytes += grown;
        grown
    }

    /// Expands the bucket's frontiers, at least one, until the room is used up.
    fn expand(
        &mut self,
        place: usize,
        bucket: &mut Bucket,
        allowance: Allowance,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        meter.tick(0)?;
        let Moves { forms, copies } = self.rules.moves(place);
        let sieves = if bucket.ways.len() - bucket.next >= SIEVE_PAYS {
            forms.chunks(64).map(Sieve::new).collect_vec()
        } else {
            Vec::new()
        };
        let windows = 0..self.rules.windows;
        let solid = windows.map(|window| self.rules.board.window(place + 64 * window));
        let solid = solid.collect_vec();
        let pockets = Some(self.encoding.pockets).filter(|_| !self.rules.is_folded());
        let mut after = vec![0; self.counters.width];
        let mut grown = 0;
        while bucket.next < bucket.ways.len() && grown <= allowance.room {
            meter.tick(1)?;
            meter.hold(allowance.held + grown)?;
            let key = bucket.keys.key(bucket.next);
            let ways = &bucket.ways[bucket.next];
            bucket.next += 1;
            for (group, forms) in forms.chunks(64).enumerate() {
                let candidates = match sieves.get(group) {
                    Some(sieve) => sieve.passes(key[0]),
                    None => u64::MAX >> (64 - forms.len()),
                };
                for number in set_bits(candidates) {
                    let form = &forms[number];
                    let window = key[0] | solid[0] | form.near;
                    if pockets.is_some_and(|pockets| pockets.any_in(window))
                        || !self.lay(key, form, copies[64 * group + number], &mut after)
                    {
                        continue;
                    }
                    match self.move_on(place, &solid, &mut after) {
                        Some(next) => grown += self.add(next, &after, ways),
                        None => self.total += ways,
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes the frontier with the form laid to `after`, if there are room and copies enough.
    #[inline]
    fn lay(&self, key: &[u64], form: &Form, copies: usize, after: &mut [u64]) -> bool {
        let has_room = key[0] & form.near == 0
            && form
                .far
                .iter()
                .all(|far| key[far.offset / 64] & far.bits == 0);
        let counter = self.counters.by_kind[form.kind];
        let stock = self.encoding.kinds[form.kind].copies;
        if !has_room || counter.is_some_and(|used| used.get(key) + copies > stock) {
            return false;
        }
        after.copy_from_slice(key);
        after[0] |= form.near;
        for far in &form.far {
            after[far.offset / 64] |= far.bits;
        }
        if let Some(used) = counter {
            used.add(after, copies);
        }
        true
    }

    /// Slides the frontier to its first free place, which it returns; `None` if the board is full.
    #[inline]
    fn move_on(&self, place: usize, solid: &[u64], key: &mut [u64]) -> Option<usize> {
        let covered = &mut key[..self.rules.windows];
        let mut taken = covered
            .iter()
            .zip(solid)
            .map(|(covered, solid)| covered | solid);
        let Some(words) = taken.position(|taken| taken != u64::MAX) else {
            covered.fill(0);
            return self.rules.board.next_free(place + 64 * self.rules.windows);
        };
        let bits = (covered[words] | solid[words]).trailing_ones();
        for window in 0..covered.len() {
            let source = |window: usize| covered.get(window + words).copied().unwrap_or(0);
            let both = u128::from(source(window + 1)) << 64 | u128::from(source(window));
            covered[window] = (both >> bits) as u64;
        }
        Some(place + 64 * words + bits as usize)
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Limits, Mask, Size};

    use super::*;
    use crate::{Freedom, Pieces, Puzzle};

    #[test]
    fn a_table_too_small_for_the_frontiers_changes_no_count() {
        let dominoes = Pieces::new().with_unlimited("##".parse().unwrap());
        let puzzle = Puzzle::new(Mask::new(Size::new(6, 6)), &dominoes, Freedom::Free).unwrap();
        let work = [0, 300, 1000, MOST_BYTES].map(|most_bytes| {
            let mut meter = Meter::new(Limits::new());
            let tilings = count(&puzzle.encoding, None, most_bytes, &mut meter);
            assert_eq!(tilings, Ok(6728_u32.into()));
            meter.stats().states
        });
        assert!(
            work[0] > 10 * work[3],
            "small tables force several passes: {work:?}"
        );
    }
}
