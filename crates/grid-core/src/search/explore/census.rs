use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::limits::memory::Memory;
use crate::search::store::{Batch, Store, Visitor};
use crate::search::{Search, StateSpace};
use crate::{Limit, Stats};

/// What a puzzle promises of its moves, so that [`Search::census`] can forget the layers behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Every move can be undone by one move, as with sliding tiles.
    Reversible,
    /// No move leads to a state of a shallower layer, as in peg solitaire.
    Onward,
}

/// The size of a state space, from [`Search::census`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    counts: Vec<usize>,
    goal_depth: Option<usize>,
    plans: BigUint,
    stats: Stats,
}

impl Census {
    /// How many states there are at each depth.
    #[must_use]
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// The fewest moves to a goal.
    #[must_use]
    pub fn goal_depth(&self) -> Option<usize> {
        self.goal_depth
    }

    /// The number of plans with the fewest moves. Parallel moves make different plans.
    #[must_use]
    pub fn shortest_plan_count(&self) -> BigUint {
        self.plans.clone()
    }

    /// The work that it took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Counts the states at each depth and the shortest plans, keeping only two or three layers at a time.
    ///
    /// This is frontier search. Time is linear in the moves. If the puzzle breaks the promise of `moves`, states are
    /// counted again, perhaps without end.
    ///
    /// ```
    /// use grid_core::search::{self, Moves};
    ///
    /// let corners = search::from_fn(0, |&bits| [1, 2, 4].map(|bit| (bits ^ bit, 1)));
    /// let cube = corners.goal(|&bits| bits == 7).census(Moves::Reversible)?;
    /// assert_eq!((cube.counts(), cube.shortest_plan_count()), (&[1, 3, 3, 1][..], 6_u8.into()));
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    #[doc(alias = "frontier search", alias = "count_paths")]
    pub fn census(self, moves: Moves) -> Result<Census, Limit> {
        let (problem, mut meter) = self.begin();
        meter.watch_heap_of::<P::State>();
        let mut store = Store::of(problem.starts.iter().cloned(), &mut meter.memory)?;
        let (mut batch, mut layer) = (Batch::new(), 0..store.len());
        let (mut ways, mut onward) = (
            Ways {
                low: vec![1; store.len()],
                high: HashMap::new(),
            },
            Ways::default(),
        );
        let (mut counts, mut goal_depth, mut plans) = (Vec::new(), None, BigUint::ZERO);
        while !layer.is_empty() {
            if goal_depth.is_none() {
                let states = store.items()[layer.clone()].iter().enumerate();
                plans = states
                    .filter(|(_, state)| problem.is_goal(state))
                    .map(|(index, _)| ways.get(index))
                    .sum();
                goal_depth = (plans != BigUint::ZERO).then_some(counts.len());
            }
            meter.memory.push(&mut counts, layer.len())?;
            let mut counter = Counter {
                layer: layer.clone(),
                ways: goal_depth.is_none().then_some(&ways),
                onward: &mut onward,
            };
            batch.expand(
                &mut store,
                layer.clone(),
                &mut meter,
                |state, next| problem.puzzle.successors(state, next),
                &mut counter,
            )?;
            let forgotten = if moves == Moves::Reversible {
                layer.start
            } else {
                layer.end
            };
            store.forget(forgotten, &mut meter.memory)?;
            layer = layer.end - forgotten..store.len();
            std::mem::swap(&mut ways, &mut onward);
            onward.low.clear();
            onward.high.clear();
        }
        Ok(Census {
            counts,
            goal_depth,
            plans,
            stats: meter.stats(),
        })
    }
}

/// The number of shortest routes to each state of a layer: a word each, and what overflows it for the few that do.
#[derive(Default)]
struct Ways {
    low: Vec<u64>,
    high: HashMap<usize, BigUint>,
}

impl Ways {
    fn get(&self, index: usize) -> BigUint {
        (self.high.get(&index).cloned().unwrap_or_default() << 64) + self.low[index]
    }
}

/// Adds the ways to a layer's states into those to the next layer's, as long as there are `ways` to add.
struct Counter<'a> {
    layer: Range<usize>,
    ways: Option<&'a Ways>,
    onward: &'a mut Ways,
}

impl<M, S> Visitor<M, S> for Counter<'_> {
    #[inline]
    fn visit(
        &mut self,
        from: usize,
        _: M,
        to: usize,
        new: Option<&S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        let (Some(ways), Some(to)) = (self.ways, to.checked_sub(self.layer.end)) else {
            return Ok(false);
        };
        if new.is_some() {
            memory.push(&mut self.onward.low, 0)?;
        }
        let from = from - self.layer.start;
        let (sum, carries) = self.onward.low[to].overflowing_add(ways.low[from]);
        self.onward.low[to] = sum;
        if carries {
            *self.onward.high.entry(to).or_default() += 1_u8;
        }
        if let Some(high) = ways.high.get(&from) {
            *self.onward.high.entry(to).or_default() += high;
        }
        Ok(false)
    }
}
