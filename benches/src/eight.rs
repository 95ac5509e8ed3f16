//! The 8-puzzle in a `u64`: four bits a tile, and the blank's place above them.

use grid_core::{StateSpace, Successors};

/// The puzzle from its solved position, with no goal.
#[derive(Clone, Copy, Debug)]
pub struct Eight;

impl Eight {
    /// The number of positions, by pathfinding's `bfs_reach`.
    #[must_use]
    pub fn bfs_reach(self) -> usize {
        pathfinding::prelude::bfs_reach(self.start(), |&state| moves(state)).count()
    }
}

#[inline]
fn moves(state: u64) -> impl Iterator<Item = u64> {
    const NEAR: [&[u64]; 9] =
        [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4, 6], &[1, 3, 5, 7], &[2, 4, 8], &[3, 7], &[4, 6, 8], &[5, 7]];
    let blank = state >> 36;
    NEAR[blank as usize].iter().map(move |&from| {
        let tile = state >> (4 * from) & 15;
        state ^ tile << (4 * from) ^ tile << (4 * blank) ^ (blank ^ from) << 36
    })
}

impl StateSpace for Eight {
    type State = u64;
    type Move = ();

    fn start(&self) -> u64 {
        0x8_7654_3210
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    #[inline]
    fn successors(&self, &state: &u64, next: &mut Successors<(), u64>) {
        next.extend(moves(state).map(|to| ((), to)));
    }
}
