use std::fmt;

use crate::limits::memory::prefetch;
use crate::search::store::Queue;
use crate::search::{Bidirectional, Indexed, Successors};
use crate::{Limit, Limits, Meter};

/// The cost to the goal from every state of a smaller puzzle, a byte each: a heuristic for the full one.
///
/// The smaller puzzle leaves something out, such as all but a few tiles, so its costs are never too high. If each
/// real move costs something in only one of several such puzzles, and 0 in the others, their costs may be added.
/// [`check`](crate::search::check) tests the estimate that results, and [`Arrangements`](crate::search::Arrangements)
/// numbers the places of a few pieces.
///
/// ```
/// use grid_core::lattice::{Lattice, Place};
/// use grid_core::search::PatternDatabase;
/// use grid_core::{Direction, Indexed, Limits, Offset, Pos};
///
/// // One piece alone on the board of a puzzle that has many.
/// let mut rules = Lattice::builder("...\n##.\n...".parse()?);
/// let piece = rules.mode([Offset::ZERO]);
/// for way in Direction::ALL {
///     rules.rule(way, piece, piece, way.offset(), []);
/// }
/// let [start, goal] = [Pos::ORIGIN, Pos::new(2, 0)].map(|cell| Place::new(cell, piece));
/// let alone = rules.build(start, [goal])?;
/// let table = PatternDatabase::build(&alone, Limits::new())?;
/// assert_eq!(table.cost(alone.index(&start)), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "pdb", alias = "heuristic")]
pub struct PatternDatabase {
    /// By index: the cost plus 1, or 0 where no goal can be reached.
    costs: Vec<u8>,
}

impl PatternDatabase {
    /// Searches backwards from the goals, in time linear in the moves. A cost above 254 is kept as 254.
    ///
    /// # Errors
    /// The limit that stopped it; [`Limit::Memory`] above 2^32 indices.
    ///
    /// # Panics
    /// If an index is not below `state_count`.
    pub fn build<P: Indexed + Bidirectional + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        Self::backwards(
            puzzle,
            puzzle.goals(),
            limits,
            |state, previous| puzzle.predecessors(state, previous),
            |to, step, from| puzzle.cost(from, step, to),
        )
    }

    /// [`build`](PatternDatabase::build) for a puzzle that starts at its only goal, and in which every move can be
    /// undone at the same cost, so that it needs no predecessors.
    ///
    /// # Errors
    /// As for `build`, which also tells when it panics.
    pub fn build_reversible<P: Indexed + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        Self::backwards(
            puzzle,
            vec![puzzle.start()],
            limits,
            |state, next| puzzle.successors(state, next),
            |from, step, to| puzzle.cost(from, step, to),
        )
    }

    /// `price` is given a state, and one of its `neighbours` with the move.
    fn backwards<P: Indexed + ?Sized>(
        puzzle: &P,
        goals: Vec<P::State>,
        limits: Limits,
        neighbours: impl Fn(&P::State, &mut Successors<P::Move, P::State>),
        price: impl Fn(&P::State, &P::Move, &P::State) -> u64,
    ) -> Result<Self, Limit> {
        let mut meter = Meter::new(limits);
        let count = usize::try_from(puzzle.state_count())
            .ok()
            .filter(|&count| count as u64 <= 1 << 32);
        let mut costs: Vec<u8> = meter.memory.zeros(count.ok_or(Limit::Memory)?)?;
        let (mut queue, mut previous) = (Queue::new(), Successors::new());
        for goal in goals {
            costs[puzzle.index(&goal) as usize] = 1;
            queue.push(0, puzzle.index(&goal) as u32, &mut meter.memory)?;
        }
        while let Some(cost) = queue.least(&mut meter.memory)? {
            let Some(index) = queue
                .pop(cost)
                .filter(|&index| u64::from(costs[index as usize]) == cost + 1)
            else {
                continue;
            };
            if let Some(later) = queue.ahead(cost, 4) {
                prefetch(&costs[later as usize]);
            }
            meter.tick(1)?;
            let state = puzzle.state_at(index.into());
            neighbours(&state, &mut previous);
            for (step, earlier) in previous.items.drain(..) {
                let (index, total) = (
                    puzzle.index(&earlier),
                    cost.saturating_add(price(&state, &step, &earlier)).min(254),
                );
                if total < u64::from(costs[index as usize].wrapping_sub(1)) {
                    costs[index as usize] = total as u8 + 1;
                    queue.push(total, index as u32, &mut meter.memory)?;
                }
            }
        }
        Ok(Self { costs })
    }

    /// The cost from the state of this index. It is `u64::MAX`, a dead end, where there is no way to a goal.
    ///
    /// # Panics
    /// If the index is not below the puzzle's `state_count`.
    #[inline]
    #[must_use]
    pub fn cost(&self, index: u64) -> u64 {
        u64::from(self.costs[index as usize]).wrapping_sub(1)
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("bytes", &self.costs.len())
            .finish()
    }
}
