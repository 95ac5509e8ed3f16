//! Counting without a branch on the board, for up to 64 forms that each fit in a window and are not repeated.
//!
//! A partial tiling is then four words, so nothing is ever undone. A batch of them is taken from a stack, each tries
//! one form, and what lives on is written back. The tries do not wait for each other, and none can be mispredicted.

use grid_core::Limit;

use crate::tile::encoding::Encoding;
use crate::tile::find::backtrack::{Catalogue, Position};

const BATCH: usize = 128;

/// A partial tiling, seen from its first free place.
#[derive(Clone, Copy, Default)]
struct Node {
    place: usize,
    window: u64,
    at_hand: u64,
    untried: u64,
}

pub(crate) fn suits(encoding: &Encoding<'_>) -> bool {
    (1..=64).contains(&encoding.forms.len())
        && encoding.forms.iter().all(|form| form.far.is_empty())
}

/// The tilings that complete `position`. `tick` is told of the partial tilings, a few thousand at a time.
pub(crate) fn count(
    encoding: &Encoding<'_>,
    catalogue: &Catalogue,
    position: &Position,
    mut tick: impl FnMut(u64) -> Result<(), Limit>,
) -> Result<u64, Limit> {
    let (board, sieve) = (&position.board, &catalogue.sieves[0]);
    // Each form's cells, and the forms of other kinds.
    let mut forms = [(0, 0); 64];
    for (entry, form) in forms.iter_mut().zip(&encoding.forms) {
        *entry = (form.near, !catalogue.first_forms_of(form.kind));
    }
    let enter = |place: usize, laid: u64, at_hand: u64| {
        let window = laid | board.window(place);
        let alive = if encoding.has_pocket(window) {
            0
        } else {
            at_hand
        };
        Node {
            place,
            window,
            at_hand,
            untried: sieve.passes(window) & alive,
        }
    };
    let Some(first) = board.next_free(0, encoding.end) else {
        return Ok(1);
    };
    let mut stack = vec![enter(first, 0, position.at_hand[0])];
    stack.retain(|node| node.untried != 0);

    let (mut living, mut found, mut tried) = ([Node::default(); 2 * BATCH], 0, 0);
    while !stack.is_empty() {
        let (from, mut length) = (stack.len().saturating_sub(BATCH), 0);
        let mut keep = |node: Node| {
            living[length % (2 * BATCH)] = node;
            length += usize::from(node.untried != 0);
        };
        for node in &stack[from..] {
            let (cells, others) = forms[node.untried.trailing_zeros() as usize % 64];
            keep(Node {
                untried: node.untried & (node.untried - 1),
                ..*node
            });
            let (taken, at_hand) = (node.window | cells, node.at_hand & others);
            if taken != u64::MAX {
                let step = taken.trailing_ones();
                keep(enter(node.place + step as usize, taken >> step, at_hand));
            } else if let Some(place) = board.next_free(node.place + 64, encoding.end) {
                keep(enter(place, 0, at_hand));
            } else {
                found += 1;
            }
        }
        tried += (stack.len() - from) as u64;
        if tried >= 4096 {
            tick(std::mem::take(&mut tried))?;
        }
        stack.truncate(from);
        stack.extend_from_slice(&living[..length]);
    }
    tick(tried).map(|()| found)
}
