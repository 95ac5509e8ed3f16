//! Frontier search: the size of a space, from two or three layers at a time.

use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::search::store::{Label, OneThread, Shards, StateId, Threads};
use crate::search::{Problem, Search, StateSpace};
use crate::{Limit, Meter, Stats};

/// What a puzzle promises of its moves, so that [`Search::census`] can forget the layers behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Every move can be undone by one move, as with sliding tiles.
    Reversible,
    /// No move leads to a state of a layer nearer the start, as in peg solitaire.
    Onward,
}

/// The size of a state space, from [`Search::census`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    counts: Vec<usize>,
    goal_distance: Option<usize>,
    plans: BigUint,
    stats: Stats,
}

impl Census {
    /// How many states there are at each distance.
    #[must_use]
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// The fewest moves to a goal.
    #[must_use]
    pub fn goal_distance(&self) -> Option<usize> {
        self.goal_distance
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
    /// Counts the states at each distance and the shortest plans, keeping only two or three layers at a time.
    ///
    /// This is frontier search. Time is linear in the moves. If the puzzle breaks the promise of `moves`, states are
    /// counted again, perhaps without end. States with one [`canonical`](StateSpace::canonical) form count
    /// once, and all the plans through them count.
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
        self.count::<OneThread>(moves)
    }

    /// [`census`](Search::census) on the threads of the current rayon pool.
    ///
    /// # Errors
    /// The limit that stopped the walk.
    #[cfg(feature = "rayon")]
    pub fn par_census(self, moves: Moves) -> Result<Census, Limit>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        self.count::<crate::search::store::AllThreads>(moves)
    }

    fn count<T: Threads<P>>(self, moves: Moves) -> Result<Census, Limit> {
        let (problem, mut meter) = self.begin();
        meter.watch_heap_of::<P::State>();
        let bytes = meter.memory.free();
        let mut shards = Shards::one(T::workers(), bytes);
        for root in problem.roots() {
            shards.insert(root, Routes(1_u64))?;
        }
        shards.begin_layer();

        let mut counter = Counter {
            problem: &problem,
            moves,
            bytes,
            census: Census {
                counts: Vec::new(),
                goal_distance: None,
                plans: BigUint::ZERO,
                stats: Stats::default(),
            },
        };
        // Counts of routes begin in one word, and move to wider numbers before they can overflow.
        if let Some(shards) = counter.count_layers::<T, u64>(shards, &mut meter)? {
            let shards = shards.relabel(|routes| Routes(u128::from(routes.0)))?;
            if let Some(shards) = counter.count_layers::<T, u128>(shards, &mut meter)? {
                let shards = shards.relabel(|routes| Routes(BigUint::from(routes.0)))?;
                counter.count_layers::<T, BigUint>(shards, &mut meter)?;
            }
        }
        Ok(Census {
            stats: meter.stats(),
            ..counter.census
        })
    }
}

/// A type in which routes are counted.
trait Count: Clone + Default + for<'a> AddAssign<&'a Self> + Into<BigUint> + Send + Sync {
    /// Whether 2^32 such counts can be added, which is more than there are moves into one state.
    fn has_headroom(&self) -> bool;
}

impl Count for u64 {
    fn has_headroom(&self) -> bool {
        self.leading_zeros() >= 32
    }
}

impl Count for u128 {
    fn has_headroom(&self) -> bool {
        self.leading_zeros() >= 32
    }
}

impl Count for BigUint {
    fn has_headroom(&self) -> bool {
        true
    }
}

/// The number of shortest routes from the starts to a state.
#[derive(Clone)]
struct Routes<C>(C);

impl<C: Count> Label for Routes<C> {
    const MERGES: bool = true;

    #[inline]
    fn inherit(&self, _: StateId) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn merge(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

struct Counter<'a, 'problem, P: StateSpace + ?Sized> {
    problem: &'a Problem<'problem, P>,
    moves: Moves,
    /// For the shards.
    bytes: usize,
    census: Census,
}

type Counted<P, C> = Shards<<P as StateSpace>::State, Routes<C>>;

impl<P: StateSpace + ?Sized> Counter<'_, '_, P> {
    /// Counts layers to the end, or hands the shards back at one whose routes need wider numbers.
    fn count_layers<T: Threads<P>, C: Count>(
        &mut self,
        mut shards: Counted<P, C>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Counted<P, C>>, Limit> {
        while !shards.is_layer_expanded() {
            if self.census.goal_distance.is_none() {
                if !shards.layer().all(|(_, routes)| routes.0.has_headroom()) {
                    return Ok(Some(shards));
                }
                self.count_plans(&mut shards);
            }
            let size = shards.layer_len();
            meter.memory.push(&mut self.census.counts, size)?;
            if size >= T::WIDE && shards.can_spread() {
                shards = shards.spread(self.bytes)?;
            }
            shards.expand_layer::<P, T>(self.problem, meter)?;

            let held = shards.len();
            shards.forget::<P, T>(self.moves == Moves::Reversible)?;
            meter.forget((held - shards.len()) as u64);
            shards.begin_layer();
        }
        Ok(None)
    }

    /// If the layer has goals, they end the shortest plans, and no routes need counting from here on.
    fn count_plans<C: Count>(&mut self, shards: &mut Counted<P, C>) {
        for (state, routes) in shards.layer() {
            if self.problem.is_goal(state) {
                self.census.plans += routes.0.clone().into();
                self.census.goal_distance = Some(self.census.counts.len());
            }
        }
        if self.census.goal_distance.is_some() {
            for routes in shards.labels_mut() {
                routes.0 = C::default();
            }
        }
    }
}
