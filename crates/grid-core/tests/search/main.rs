//! The engines, `explore` and `check`, on small graphs.

mod batches;
mod check;
mod costs;
mod engines;
mod explore;
mod heuristics;
mod limits;
mod symmetry;

use grid_core::search::Report;
use grid_core::{Bidirectional, Indexed, Limits, Search, StateSpace, Successors};

/// Starts at node 0. A move is the index of an edge: from, to and cost.
#[derive(Clone, Debug, Default)]
struct Graph {
    edges: Vec<(u64, u64, u64)>,
    goals: Vec<u64>,
    estimates: Vec<u64>,
}

impl Graph {
    fn new(edges: &[(u64, u64, u64)], goal: u64) -> Self {
        Self {
            edges: edges.into(),
            goals: vec![goal],
            estimates: Vec::new(),
        }
    }
}

impl StateSpace for Graph {
    type State = u64;
    type Move = usize;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, node: &u64) -> bool {
        self.goals.contains(node)
    }
    fn successors(&self, &node: &u64, next: &mut Successors<usize, u64>) {
        next.extend(
            self.edges
                .iter()
                .enumerate()
                .filter(|(_, edge)| edge.0 == node)
                .map(|(index, edge)| (index, edge.1)),
        );
    }
    fn cost(&self, _: &u64, &edge: &usize, _: &u64) -> u64 {
        self.edges[edge].2
    }
    fn estimate(&self, &node: &u64) -> u64 {
        self.estimates.get(node as usize).copied().unwrap_or(0)
    }
}

impl Indexed for Graph {
    fn state_count(&self) -> u64 {
        1000
    }
    fn index(&self, &node: &u64) -> u64 {
        node
    }
    fn state_at(&self, index: u64) -> u64 {
        index
    }
}

impl Bidirectional for Graph {
    fn goals(&self) -> Vec<u64> {
        self.goals.clone()
    }
    fn predecessors(&self, &node: &u64, previous: &mut Successors<usize, u64>) {
        previous.extend(
            self.edges
                .iter()
                .enumerate()
                .filter(|(_, edge)| edge.1 == node)
                .map(|(index, edge)| (index, edge.0)),
        );
    }
}

/// Counts from 0 to `goal` among `length` numbers; nothing leads on from `wall`.
struct Line {
    goal: u64,
    length: u64,
    wall: Option<u64>,
}

impl StateSpace for Line {
    type State = u64;
    type Move = ();

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &number: &u64) -> bool {
        number == self.goal
    }
    fn successors(&self, &number: &u64, next: &mut Successors<(), u64>) {
        next.extend(
            (number + 1 < self.length && Some(number) != self.wall).then_some(((), number + 1)),
        );
    }
    fn estimate(&self, &number: &u64) -> u64 {
        self.goal.saturating_sub(number)
    }
}

impl Indexed for Line {
    fn state_count(&self) -> u64 {
        self.length
    }
    fn index(&self, &number: &u64) -> u64 {
        number
    }
    fn state_at(&self, index: u64) -> u64 {
        index
    }
}

impl Bidirectional for Line {
    fn goals(&self) -> Vec<u64> {
        vec![self.goal]
    }
    fn predecessors(&self, &number: &u64, previous: &mut Successors<(), u64>) {
        previous.extend(
            number
                .checked_sub(1)
                .filter(|&before| Some(before) != self.wall)
                .map(|before| ((), before)),
        );
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Engine {
    Bfs,
    Shortest,
    #[cfg(feature = "rayon")]
    Parallel,
    Dense,
    Bidirectional,
    Dijkstra,
    AStar,
    IdaStar,
    DenseAStar,
    Steps,
}

impl Engine {
    const BY_COST: [Self; 5] = [
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::DenseAStar,
        Self::Steps,
    ];

    fn all() -> impl Iterator<Item = Self> + Clone {
        let by_moves = &[
            Self::Bfs,
            Self::Shortest,
            #[cfg(feature = "rayon")]
            Self::Parallel,
            Self::Dense,
            Self::Bidirectional,
        ];
        by_moves.iter().copied().chain(Self::BY_COST)
    }

    fn minimises_cost(self) -> bool {
        Self::BY_COST.contains(&self)
    }

    fn run<P: Indexed<State: Send + Sync> + Bidirectional + Sync>(
        self,
        search: Search<'_, P>,
    ) -> Report<P::State, P::Move> {
        match self {
            Self::Bfs => search.bfs(),
            Self::Shortest => search.shortest(),
            #[cfg(feature = "rayon")]
            Self::Parallel => search.par_shortest(),
            Self::DenseAStar => search.dense_astar(),
            Self::Steps => {
                let mut running = search.astar_in_steps();
                std::iter::repeat_with(|| running.advance(Limits::new().max_states(3)))
                    .flatten()
                    .next()
                    .unwrap()
            }
            Self::Dense => search.dense(),
            Self::Bidirectional => search.bidirectional(),
            Self::Dijkstra => search.dijkstra(),
            Self::AStar => search.astar(),
            Self::IdaStar => search.idastar(),
        }
    }
}
