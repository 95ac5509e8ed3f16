//! The buffer in which a puzzle lists its moves.

/// A move, where it leads and what it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Successor<M, S> {
    /// The name of the move.
    pub step: M,
    /// The state that it leads to.
    pub state: S,
    /// What it costs.
    pub cost: u64,
}

/// The moves from one state, with where each leads. Engines reuse one buffer for all states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successors<M, S> {
    pub(crate) items: Vec<(M, S)>,
    /// By item, as far as the last that was pushed with its cost. So it is mostly empty.
    pub(super) costs: Vec<Option<u64>>,
}

impl<M, S> Successors<M, S> {
    /// An empty buffer, for calling `successors` yourself.
    #[must_use]
    pub fn new() -> Self {
        Self::reusing(Vec::new())
    }

    /// With room for a few moves, so that a short search does not reallocate.
    pub(super) fn with_room() -> Self {
        Self::reusing(Vec::with_capacity(8))
    }

    /// In the memory of an empty vector.
    pub(super) fn reusing(items: Vec<(M, S)>) -> Self {
        Self {
            items,
            costs: Vec::new(),
        }
    }

    /// The number of moves.
    #[must_use]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there is no move.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The moves and states, in the order they were pushed.
    pub fn iter(&self) -> std::slice::Iter<'_, (M, S)> {
        self.items.iter()
    }

    /// Adds a move and the state that it leads to.
    #[inline]
    pub fn push(&mut self, step: M, state: S) {
        self.items.push((step, state));
    }

    /// Adds a move whose cost is at hand, so that [`cost`](super::StateSpace::cost) is not asked.
    #[inline]
    pub fn push_with_cost(&mut self, step: M, state: S, cost: u64) {
        self.costs.resize(self.items.len(), None);
        self.costs.push(Some(cost));
        self.items.push((step, state));
    }

    /// Takes out the moves and states, in the order they were pushed.
    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (M, S)> {
        self.costs.clear();
        self.items.drain(..)
    }

    /// Takes out the moves with their costs. `cost` is asked about those that were pushed without one.
    ///
    /// A puzzle that wraps another passes its moves on in this way:
    ///
    /// ```
    /// use grid_core::{StateSpace, Successors};
    ///
    /// fn at_half_price<P: StateSpace>(
    ///     inner: &P,
    ///     from: &P::State,
    ///     next: &mut Successors<P::Move, P::State>,
    /// ) {
    ///     let mut moves = Successors::new();
    ///     inner.successors(from, &mut moves);
    ///     for made in moves.drain_with_costs(|step, to| inner.cost(from, step, to)) {
    ///         next.push_with_cost(made.step, made.state, made.cost / 2);
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn drain_with_costs(
        &mut self,
        cost: impl Fn(&M, &S) -> u64,
    ) -> impl ExactSizeIterator<Item = Successor<M, S>> {
        let mut pushed_costs = self.costs.drain(..);
        self.items.drain(..).map(move |(step, state)| {
            let cost = match pushed_costs.next() {
                Some(Some(pushed)) => pushed,
                _ => cost(&step, &state),
            };
            Successor { step, state, cost }
        })
    }
}

impl<M, S> Default for Successors<M, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, S> IntoIterator for Successors<M, S> {
    type Item = (M, S);
    type IntoIter = std::vec::IntoIter<(M, S)>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, M, S> IntoIterator for &'a Successors<M, S> {
    type Item = &'a (M, S);
    type IntoIter = std::slice::Iter<'a, (M, S)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<M, S> Extend<(M, S)> for Successors<M, S> {
    #[inline]
    fn extend<I: IntoIterator<Item = (M, S)>>(&mut self, moves: I) {
        // The vector's own `extend` is tuned for many items, and a `for` loop is slower than
        // `for_each` on the chains and filters that puzzles pass.
        moves
            .into_iter()
            .for_each(|(step, state)| self.push(step, state));
    }
}
