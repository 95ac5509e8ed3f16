//! Counting without a branch on the board, for up to 256 forms that span at most two windows and
//! are not repeated.
//!
//! A partial tiling is then a few words, so nothing is ever undone. A batch of them is taken from a
//! stack, each tries one form, and what lives on is written back. The tries do not wait for each
//! other, and none can be mispredicted.

use std::array;

use grid_core::Limit;

use super::form_set::FormSet;
use crate::tile::encoding::{Bitboard, Encoding, Pockets};
use crate::tile::find::{Catalogue, Position};

const BATCH: usize = 128;
const TRIES_BETWEEN_REPORTS: u64 = 4096;

/// Is told of the work, a few thousand tries at a time.
pub(super) type Report<'a> = &'a dyn Fn(u64) -> Result<(), Limit>;

/// The counter at whichever size suits the puzzle.
pub(super) trait Batched: Sync {
    /// The tilings that complete `position`.
    fn count(&self, position: &Position, report: Report<'_>) -> Result<u64, Limit>;
}

/// `None` if the forms are too many or too long, or cannot all begin at any cell.
pub(super) fn new(encoding: &Encoding, catalogue: &Catalogue) -> Option<Box<dyn Batched>> {
    if encoding.unit.origins > 1 {
        return None;
    }
    match (catalogue.groups(), encoding.windows()) {
        (1, 1) => Some(Box::new(Tables::<1, 1>::new(encoding, catalogue))),
        (1..=2, 1..=2) => Some(Box::new(Tables::<2, 2>::new(encoding, catalogue))),
        (3, 1..=2) => Some(Box::new(Tables::<3, 2>::new(encoding, catalogue))),
        (4, 1..=2) => Some(Box::new(Tables::<4, 2>::new(encoding, catalogue))),
        _ => None,
    }
}

/// A partial tiling, seen from its first free place.
#[derive(Clone, Copy)]
struct Node<const GROUPS: usize, const WINDOWS: usize> {
    place: usize,
    taken: [u64; WINDOWS],
    at_hand: FormSet<GROUPS>,
    untried: FormSet<GROUPS>,
}

/// What laying one form does.
#[derive(Clone, Copy)]
struct Effect<const GROUPS: usize, const WINDOWS: usize> {
    cells: [u64; WINDOWS],
    other_kinds: FormSet<GROUPS>,
}

struct Tables<const GROUPS: usize, const WINDOWS: usize> {
    /// By form.
    effects: Box<[Effect<GROUPS, WINDOWS>; 256]>,
    /// The sieves of all groups side by side: by byte of the first window, and by its value.
    sieve: Vec<[FormSet<GROUPS>; 256]>,
    pockets: Pockets,
}

impl<const GROUPS: usize, const WINDOWS: usize> Tables<GROUPS, WINDOWS> {
    fn new(encoding: &Encoding, catalogue: &Catalogue) -> Self {
        let forms = &encoding.forms;
        let mut effects = Box::new(
            [Effect {
                cells: [0; WINDOWS],
                other_kinds: FormSet::EMPTY,
            }; 256],
        );
        for (effect, form) in effects.iter_mut().zip(forms) {
            let far = form.far.first().map_or(0, |far| far.bits);
            effect.cells = array::from_fn(|window| [form.near, far][window]);
            for (number, other) in forms.iter().enumerate() {
                if other.kind != form.kind {
                    effect.other_kinds.insert(number);
                }
            }
        }
        let passing = |window: u64| {
            let sieves = &catalogue.sieves;
            FormSet::from_groups(|group| sieves.get(group).map_or(0, |sieve| sieve.passes(window)))
        };
        let bytes = forms
            .iter()
            .map(|form| form.near.ilog2() / 8 + 1)
            .max()
            .unwrap_or(0);
        let table = |byte| array::from_fn(|value| passing((value as u64) << (8 * byte)));
        Self {
            effects,
            sieve: (0..bytes).map(table).collect(),
            pockets: encoding.pockets,
        }
    }

    /// The node at a first free place, where `covered` is what pieces have taken from there on.
    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "passing a node through memory doubles the time"
    )]
    fn enter(
        &self,
        board: &Bitboard,
        place: usize,
        covered: [u64; WINDOWS],
        at_hand: FormSet<GROUPS>,
    ) -> Node<GROUPS, WINDOWS> {
        let taken = array::from_fn(|window| covered[window] | board.window(place + 64 * window));
        let mut untried = at_hand.only_if(!self.pockets.any_in(taken[0]));
        for (table, byte) in self.sieve.iter().zip(taken[0].to_le_bytes()) {
            untried = untried & table[usize::from(byte)];
        }
        Node {
            place,
            taken,
            at_hand,
            untried,
        }
    }
}

/// The places to the next free one when the first window is full; `None` if there is none.
#[inline]
fn step_past_window<const WINDOWS: usize>(
    board: &Bitboard,
    place: usize,
    taken: [u64; WINDOWS],
) -> Option<usize> {
    match taken.get(1) {
        Some(&second) if second != u64::MAX => Some(64 + second.trailing_ones() as usize),
        _ => Some(board.next_free(place + 64 * WINDOWS)? - place),
    }
}

/// The windows as they are seen from this many places further on.
#[inline]
fn slide<const WINDOWS: usize>(windows: [u64; WINDOWS], step: usize) -> [u64; WINDOWS] {
    if step >= 64 * WINDOWS {
        return [0; WINDOWS];
    }
    let Some(&second) = windows.get(1) else {
        return windows.map(|window| window >> step);
    };
    let both = (u128::from(second) << 64 | u128::from(windows[0])) >> step;
    array::from_fn(|window| (both >> (64 * window)) as u64)
}

impl<const GROUPS: usize, const WINDOWS: usize> Batched for Tables<GROUPS, WINDOWS> {
    fn count(&self, position: &Position, report: Report<'_>) -> Result<u64, Limit> {
        let board = &position.board;
        let Some(first) = board.next_free(0) else {
            return Ok(1);
        };
        let at_hand = FormSet::from_groups(|group| position.at_hand[group]);
        let root = self.enter(board, first, [0; WINDOWS], at_hand);
        let mut stack = vec![root];
        stack.retain(|node| !node.untried.is_empty());

        let mut living = [root; 2 * BATCH];
        let mut found = 0;
        let mut tried = 0;
        while !stack.is_empty() {
            let batch = stack.len().saturating_sub(BATCH);
            let mut length = 0;
            // Every node is written, and the next overwrites it if it has nothing left to try.
            let mut keep = |node: Node<GROUPS, WINDOWS>| {
                living[length % (2 * BATCH)] = node;
                length += usize::from(!node.untried.is_empty());
            };
            for node in &stack[batch..] {
                let (form, untried) = node.untried.split_first();
                keep(Node { untried, ..*node });
                let effect = &self.effects[form % 256];
                // The sieve has seen only the first window.
                let is_clear = |window: usize| node.taken[window] & effect.cells[window] == 0;
                let has_room = (1..WINDOWS).all(is_clear);
                let at_hand = (node.at_hand & effect.other_kinds).only_if(has_room);
                let taken: [u64; WINDOWS] =
                    array::from_fn(|window| node.taken[window] | effect.cells[window]);
                if taken[0] != u64::MAX {
                    let step = taken[0].trailing_ones() as usize;
                    keep(self.enter(board, node.place + step, slide(taken, step), at_hand));
                } else if let Some(step) = step_past_window(board, node.place, taken) {
                    keep(self.enter(board, node.place + step, slide(taken, step), at_hand));
                } else {
                    found += u64::from(has_room);
                }
            }
            tried += (stack.len() - batch) as u64;
            if tried >= TRIES_BETWEEN_REPORTS {
                report(std::mem::take(&mut tried))?;
            }
            stack.truncate(batch);
            stack.extend_from_slice(&living[..length]);
        }
        report(tried)?;
        Ok(found)
    }
}
