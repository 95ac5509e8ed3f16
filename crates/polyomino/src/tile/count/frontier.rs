//! Counting without listing: all partial tilings advance together, and those with the same frontier are merged.
//!
//! A frontier is the first free place, what is covered beyond it, and the copies used. To count the tilings that
//! a symmetry leaves unchanged, only the first place of each orbit is kept, and a move lays a piece with all its
//! images. When the tables outgrow their budget, half of the frontiers wait for a later pass; counts add up.
//! If the waiting ones fill the budget too, the count stops for lack of memory.

use std::collections::BTreeMap;

use grid_core::{BigUint, Limit, Meter, Symmetry};
use itertools::Itertools;

use super::big_count::BigCount;
use crate::tile::encoding::{Board, Encoding, Form, Sieve};
use crate::tile::table::Table;

pub(crate) const BUDGET: usize = 768 << 20;

/// The frontiers with one first free place, and the ways to reach each.
struct Bucket {
    keys: Table,
    ways: Vec<BigCount>,
    /// Those before this one have been expanded.
    next: usize,
    bytes: usize,
}

type Buckets = BTreeMap<usize, Bucket>;

/// Where a kind's used copies are counted in a key.
#[derive(Clone, Copy)]
struct BitField {
    word: usize,
    shift: u32,
    mask: u64,
    copies: u64,
}

/// The moves that cover one place.
struct Choices {
    forms: Vec<Form>,
    /// The copies that each takes.
    uses: Vec<u64>,
}

struct Frontiers<'a> {
    encoding: &'a Encoding<'a>,
    /// The powers of the symmetry, the identity first.
    powers: Vec<Symmetry>,
    board: Board,
    fields: Vec<Option<BitField>>,
    windows: usize,
    width: usize,
}

/// The number of tilings that `symmetry` maps onto themselves, within about `budget` bytes.
pub(crate) fn count(
    encoding: &Encoding<'_>,
    symmetry: Symmetry,
    budget: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    let frontiers = Frontiers::new(encoding, symmetry, meter)?;
    let Some(first) = frontiers.board.next_free(0, encoding.end) else {
        return Ok(1_u8.into());
    };
    let mut start = Buckets::new();
    frontiers.add(
        &mut start,
        first,
        &vec![0; frontiers.width],
        &BigCount::Small(1),
    );
    let bytes = |buckets: &Buckets| buckets.values().map(|bucket| bucket.bytes).sum::<usize>();
    let mut total = BigCount::Small(0);
    let mut passes = vec![start];
    while let Some(mut live) = passes.pop() {
        let waiting: usize = passes.iter().map(bytes).sum();
        if waiting > budget.max(1 << 20) {
            return Err(Limit::Memory);
        }
        let allowance = (budget.saturating_sub(waiting) / 2).max(budget / 1024);
        while let Some((place, mut bucket)) = live.pop_first() {
            let (held, ahead) = (waiting + bucket.bytes, bytes(&live));
            let room = allowance.saturating_sub(ahead);
            frontiers.expand(
                place,
                &mut bucket,
                &mut live,
                &mut total,
                [held + ahead, room],
                meter,
            )?;
            if bucket.next < bucket.ways.len() {
                passes.push(Buckets::from([(place, bucket)]));
                passes.push(std::mem::take(&mut live));
            }
        }
    }
    Ok(total.into())
}

impl<'a> Frontiers<'a> {
    fn new(
        encoding: &'a Encoding<'a>,
        symmetry: Symmetry,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let next_power = |power: &Symmetry| {
            Some(power.then(symmetry)).filter(|&next| next != Symmetry::IDENTITY)
        };
        let powers = std::iter::successors(Some(Symmetry::IDENTITY), next_power).collect_vec();
        let mut frontiers = Self {
            encoding,
            powers,
            board: encoding.board.clone(),
            fields: Vec::new(),
            windows: 0,
            width: 0,
        };
        let mut span = encoding.forms.iter().map(Form::span).max().unwrap_or(1);
        if frontiers.powers.len() > 1 {
            span = 1;
            for place in encoding.open_places() {
                meter.tick(1)?;
                if frontiers.first_of_orbit(place) == place {
                    span = frontiers
                        .moves(place)
                        .forms
                        .iter()
                        .map(Form::span)
                        .fold(span, usize::max);
                } else {
                    frontiers.board.toggle(place, 1);
                }
            }
        }
        frontiers.windows = span.div_ceil(64);
        let mut bit = 64 * frontiers.windows;
        let field = |kind: &crate::tile::puzzle::Kind| {
            let bits = kind.copies.ilog2() as usize + 1;
            kind.is_scarce.then(|| {
                bit = if bit % 64 + bits > 64 {
                    bit.next_multiple_of(64)
                } else {
                    bit
                } + bits;
                BitField {
                    word: (bit - bits) / 64,
                    shift: ((bit - bits) % 64) as u32,
                    mask: (1 << bits) - 1,
                    copies: kind.copies.into(),
                }
            })
        };
        frontiers.fields = encoding.puzzle.kinds.iter().map(field).collect();
        frontiers.width = bit.div_ceil(64);
        Ok(frontiers)
    }

    fn first_of_orbit(&self, place: usize) -> usize {
        self.powers
            .iter()
            .map(|&power| self.encoding.image(place, power))
            .fold(place, usize::min)
    }

    /// A piece may be laid with its images if each of them is the piece itself or clear of it.
    fn moves(&self, place: usize) -> Choices {
        let mut moves = Choices {
            forms: Vec::new(),
            uses: Vec::new(),
        };
        for form in self
            .encoding
            .forms
            .iter()
            .filter(|form| self.encoding.board.fits(place, form))
        {
            let cells = form
                .places
                .iter()
                .map(|offset| place + offset)
                .collect_vec();
            let shared = |&power: &Symmetry| {
                cells
                    .iter()
                    .filter(|&&cell| {
                        cells
                            .binary_search(&self.encoding.image(cell, power))
                            .is_ok()
                    })
                    .count()
            };
            let shared = self.powers.iter().map(shared).collect_vec();
            let orbits = cells
                .iter()
                .map(|&cell| self.first_of_orbit(cell))
                .sorted_unstable()
                .dedup()
                .collect_vec();
            if orbits[0] == place
                && shared
                    .iter()
                    .all(|&count| count == 0 || count == cells.len())
            {
                moves.forms.push(Form::new(
                    form.kind,
                    orbits.iter().map(|orbit| orbit - place).collect(),
                ));
                moves.uses.push(
                    (self.powers.len() / shared.iter().filter(|&&count| count > 0).count()) as u64,
                );
            }
        }
        moves
    }

    /// Tells by how many bytes the tables grew.
    #[inline]
    fn add(&self, buckets: &mut Buckets, place: usize, key: &[u64], ways: &BigCount) -> usize {
        let bucket = buckets.entry(place).or_insert_with(|| Bucket {
            keys: Table::new(self.width),
            ways: Vec::new(),
            next: 0,
            bytes: 0,
        });
        if let Some(known) = bucket.ways.get_mut(bucket.keys.insert(key)) {
            *known += ways;
            return 0;
        }
        let bytes =
            Table::bytes_per_key(self.width) + 3 * size_of::<BigCount>() / 2 + ways.heap_bytes();
        bucket.ways.push(ways.clone());
        bucket.bytes += bytes;
        bytes
    }

    /// Expands the bucket's frontiers, at least one, until the later buckets have grown by `room` bytes beyond those `held`.
    fn expand(
        &self,
        place: usize,
        bucket: &mut Bucket,
        later: &mut Buckets,
        total: &mut BigCount,
        [held, room]: [usize; 2],
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        /// For fewer frontiers than this, trying each form is quicker than making a sieve.
        const SIEVE_PAYS: usize = 48;
        let Choices { forms, uses } = self.moves(place);
        let sieves = (bucket.ways.len() - bucket.next >= SIEVE_PAYS)
            .then(|| forms.chunks(64).map(Sieve::new).collect_vec());
        let solid = (0..self.windows)
            .map(|word| self.board.window(place + 64 * word))
            .collect_vec();
        let (mut after, mut grown) = (vec![0; self.width], 0);
        while bucket.next < bucket.ways.len() && grown <= room {
            meter.tick(1)?;
            meter.hold(held + grown)?;
            let (key, ways) = (bucket.keys.key(bucket.next), &bucket.ways[bucket.next]);
            bucket.next += 1;
            for (group, forms) in forms.chunks(64).enumerate() {
                let mut untried = sieves
                    .as_ref()
                    .map_or(u64::MAX >> (64 - forms.len()), |sieves| {
                        sieves[group].passes(key[0])
                    });
                while untried != 0 {
                    let index = untried.trailing_zeros() as usize;
                    untried &= untried - 1;
                    let form = &forms[index];
                    let is_sealed = self.powers.len() == 1
                        && self.encoding.has_pocket(key[0] | solid[0] | form.near);
                    if is_sealed || !self.lay(key, form, uses[64 * group + index], &mut after) {
                        continue;
                    }
                    match self.move_on(place, &solid, &mut after) {
                        Some(next) => grown += self.add(later, next, &after, ways),
                        None => *total += ways,
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes the frontier with the form laid to `after`, if there is room and are copies enough.
    #[inline]
    fn lay(&self, key: &[u64], form: &Form, uses: u64, after: &mut [u64]) -> bool {
        let field = self.fields[form.kind];
        let fits = key[0] & form.near == 0
            && form
                .far
                .iter()
                .all(|&(offset, bits)| key[offset / 64] & bits == 0);
        if !fits
            || field.is_some_and(|field| {
                (key[field.word] >> field.shift & field.mask) + uses > field.copies
            })
        {
            return false;
        }
        after.copy_from_slice(key);
        after[0] |= form.near;
        for &(offset, bits) in &form.far {
            after[offset / 64] |= bits;
        }
        if let Some(field) = field {
            after[field.word] += uses << field.shift;
        }
        true
    }

    /// Slides the frontier to its first free place, which it returns; `None` if the board is full.
    #[inline]
    fn move_on(&self, place: usize, solid: &[u64], key: &mut [u64]) -> Option<usize> {
        let covered = &mut key[..self.windows];
        let Some(word) = covered
            .iter()
            .zip(solid)
            .position(|(covered, solid)| covered | solid != u64::MAX)
        else {
            covered.fill(0);
            return self
                .board
                .next_free(place + 64 * self.windows, self.encoding.end);
        };
        let bit = (covered[word] | solid[word]).trailing_ones();
        for index in 0..covered.len() {
            let from = |index: usize| u128::from(covered.get(index + word).copied().unwrap_or(0));
            covered[index] = ((from(index + 1) << 64 | from(index)) >> bit) as u64;
        }
        Some(place + 64 * word + bit as usize)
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
        let work = [0, 300, 1000, BUDGET].map(|budget| {
            let mut meter = Meter::new(Limits::new());
            assert_eq!(
                count(
                    &Encoding::new(&puzzle),
                    Symmetry::IDENTITY,
                    budget,
                    &mut meter
                ),
                Ok(6728_u32.into())
            );
            meter.stats().states
        });
        assert!(
            work[0] > 10 * work[3],
            "the small budgets must have forced several passes: {work:?}"
        );
    }
}
