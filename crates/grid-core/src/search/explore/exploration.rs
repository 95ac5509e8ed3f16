//! What a puzzle's designer can ask of a whole space.

use std::hash::Hash;

use super::edges::Edges;
use super::layers::Layers;
use super::reach::OneTable;
use crate::Limit;
use crate::search::{Search, StateSpace};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Walks every reachable state, through goals too, and keeps the moves between them for analysis.
    ///
    /// Time is linear. Memory is each state and 14 to 20 bytes beside it, and each move and 5 or 6 beside it.
    ///
    /// ```
    /// let corners = grid_core::search::from_fn(0, |&bits| [1, 2, 4].map(|bit| (bits ^ bit, 1)));
    /// let cube = corners.goal(|&bits| bits == 7).explore()?;
    /// assert_eq!(cube.distance_to_goal(&1), Some(2));
    /// assert_eq!(cube.shortest_plans(&corners).next().unwrap().states(), [0, 1, 3, 7]);
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    pub fn explore(self) -> Result<Exploration<P::State, P::Move>, Limit> {
        let (problem, mut meter) = self.begin();
        let problem = problem.without_symmetry();
        let mut edges = Edges::new(problem.starts.len());
        let mut table = OneTable::new();
        let verdict = table.walk(&problem, usize::MAX, &mut edges, &mut meter);
        let layers = table.into_layers(verdict, &meter).whole()?;
        let mut goals = Vec::new();
        for (number, state) in (0..).zip(layers.states()) {
            if problem.is_goal(state) {
                meter.memory.push(&mut goals, number)?;
            }
        }
        let to_goal = edges.distances_to(&goals, &mut meter.memory)?;
        Ok(Exploration {
            layers,
            edges,
            goals,
            to_goal,
        })
    }
}

/// Every reachable state and move, from [`Search::explore`]. Distances count moves, not cost.
#[derive(Clone, Debug)]
pub struct Exploration<S, M> {
    pub(super) layers: Layers<S>,
    pub(super) edges: Edges<M>,
    /// Their numbers, nearest first.
    pub(super) goals: Vec<u32>,
    /// By state: the fewest moves plus 1, or 0 for a dead end.
    to_goal: Vec<u32>,
}

impl<S, M> Exploration<S, M> {
    /// The fewest moves from the state of this number to a goal.
    pub(super) fn distance(&self, number: usize) -> Option<usize> {
        (self.to_goal[number] as usize).checked_sub(1)
    }

    /// The states, and how many there are at each distance.
    #[must_use]
    pub fn layers(&self) -> &Layers<S> {
        &self.layers
    }

    /// The reachable goals, nearest first.
    #[must_use]
    pub fn goals(&self) -> impl ExactSizeIterator<Item = &S> {
        self.goals
            .iter()
            .map(|&number| &self.layers.states()[number as usize])
    }

    /// The fewest moves from the state to a goal; `None` for a dead end or a state that is not reachable.
    pub fn distance_to_goal(&self, state: &S) -> Option<usize>
    where
        S: Eq + Hash,
    {
        self.distance(self.layers.number(state)?)
    }

    /// The solvable state that is furthest from a goal, which is the hardest start, and its distance.
    #[must_use]
    pub fn hardest(&self) -> Option<(&S, usize)> {
        let states = self.layers.states().iter().enumerate();
        let solvable = states.filter_map(|(number, state)| Some((state, self.distance(number)?)));
        solvable.rev().max_by_key(|&(_, moves)| moves)
    }

    /// The states from which no goal can be reached.
    pub fn dead_ends(&self) -> impl Iterator<Item = &S> {
        self.layers
            .states()
            .iter()
            .zip(&self.to_goal)
            .filter_map(|(state, &to)| (to == 0).then_some(state))
    }
}
