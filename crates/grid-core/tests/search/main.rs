//! The engines, `explore` and `check`, on small graphs.

mod check;
mod engines;
mod explore;
mod limits;

use grid_core::search::Report;
use grid_core::{Bidirectional, Indexed, Search, StateSpace, Successors};

/// Starts at node 0. A move is the index of an edge: from, to and cost.
#[derive(Clone, Debug, Default)]
struct Graph {
    edges: Vec<(u64, u64, u64)>,
    goals: Vec<u64>,
    estimates: Vec<u64>,
}

impl Graph {
    fn new(edges: &[(u64, u64, u64)], goal: u64) -> Self {
        Self { edges: edges.into(), goals: vec![goal], estimates: Vec::new() }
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
        next.extend((number + 1 < self.length && Some(number) != self.wall).then_some(((), number + 1)));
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
            number.checked_sub(1).filter(|&before| Some(before) != self.wall).map(|before| ((), before)),
        );
    }
}

#[derive(Clone, Copy, Debug)]
enum Engine {
    Bfs,
    Dense,
    Bidirectional,
    Dijkstra,
    AStar,
    IdaStar,
}

impl Engine {
    const BY_COST: [Self; 3] = [Self::Dijkstra, Self::AStar, Self::IdaStar];
    const ALL: [Self; 6] =
        [Self::Bfs, Self::Dense, Self::Bidirectional, Self::Dijkstra, Self::AStar, Self::IdaStar];

    fn minimises_cost(self) -> bool {
        matches!(self, Self::Dijkstra | Self::AStar | Self::IdaStar)
    }

    fn run<P: Indexed + Bidirectional>(self, search: Search<'_, P>) -> Report<P::State, P::Move> {
        match self {
            Self::Bfs => search.bfs(),
            Self::Dense => search.dense(),
            Self::Bidirectional => search.bidirectional(),
            Self::Dijkstra => search.dijkstra(),
            Self::AStar => search.astar(),
            Self::IdaStar => search.idastar(),
        }
    }
}
