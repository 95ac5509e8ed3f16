//! The engines, `explore` and `check`, on small graphs.

mod batches;
mod check;
mod costs;
mod engines;
mod explore;
mod heuristics;
mod inexact;
mod limits;
mod shards;
mod symmetry;

use fastrand::Rng;
use grid_core::search::Report;
use grid_core::{Bidirectional, Indexed, Limits, Search, StateSpace, Successors};

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u64,
    to: u64,
    cost: u64,
}

impl Edge {
    fn new((from, to, cost): (u64, u64, u64)) -> Self {
        Self { from, to, cost }
    }
}

/// Starts at node 0. A move is the index of an edge.
#[derive(Clone, Debug, Default)]
struct Graph {
    edges: Vec<Edge>,
    goals: Vec<u64>,
    estimates: Vec<u64>,
}

impl Graph {
    /// Each edge is its two ends and its cost.
    fn new(edges: &[(u64, u64, u64)], goal: u64) -> Self {
        Self {
            edges: edges.iter().copied().map(Edge::new).collect(),
            goals: vec![goal],
            estimates: Vec::new(),
        }
    }

    /// The least weight from each of the first nodes to a goal.
    fn bellman_ford(&self, nodes: u64, weight: impl Fn(&Edge) -> u64) -> Vec<Option<u64>> {
        let mut best: Vec<Option<u64>> = (0..nodes)
            .map(|node| self.goals.contains(&node).then_some(0))
            .collect();
        for _ in 0..nodes {
            for edge in &self.edges {
                let onward = best[edge.to as usize].map(|rest| rest + weight(edge));
                let known = best[edge.from as usize];
                best[edge.from as usize] = known.into_iter().chain(onward).min();
            }
        }
        best
    }

    /// A random graph, whose estimates are admissible but not consistent. Some mark dead ends.
    fn random(rng: &mut Rng, nodes: u64) -> Self {
        let mut graph = Self::default();
        for _ in 0..rng.u64(..nodes * 5 / 2) {
            let cost = match rng.u8(..9) {
                0 => rng.u64(60..200),
                1 => rng.u64(..1 << 34),
                2 if nodes <= 8 => rng.u64(1 << 58..1 << 59),
                _ => rng.u64(..5),
            };
            graph
                .edges
                .push(Edge::new((rng.u64(..nodes), rng.u64(..nodes), cost)));
        }
        graph.goals = (0..rng.u8(..3)).map(|_| rng.u64(..nodes)).collect();
        for exact in graph.bellman_ford(nodes, |edge| edge.cost) {
            graph.estimates.push(match exact {
                Some(cost) => cost * rng.u64(..=4) / 4,
                None if rng.bool() => u64::MAX,
                None => 3,
            });
        }
        graph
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
        for (index, edge) in self.edges.iter().enumerate() {
            if edge.from == node && index % 3 == 0 {
                next.push_with_cost(index, edge.to, edge.cost);
            } else if edge.from == node {
                next.push(index, edge.to);
            }
        }
    }
    fn cost(&self, _: &u64, &index: &usize, _: &u64) -> u64 {
        assert!(index % 3 != 0, "that move was pushed with its cost");
        self.edges[index].cost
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
        for (index, edge) in self.edges.iter().enumerate() {
            if edge.to == node && index % 3 == 0 {
                previous.push_with_cost(index, edge.from, edge.cost);
            } else if edge.to == node {
                previous.push(index, edge.from);
            }
        }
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
        if number + 1 < self.length && Some(number) != self.wall {
            next.push((), number + 1);
        }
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
        if number > 0 && Some(number - 1) != self.wall {
            previous.push((), number - 1);
        }
    }
}

/// The exact engines.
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
    #[cfg(feature = "rayon")]
    ParallelIdaStar,
    UnweightedAStar,
    FullBeam,
}

impl Engine {
    const BY_COST: &[Self] = &[
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::DenseAStar,
        Self::Steps,
        #[cfg(feature = "rayon")]
        Self::ParallelIdaStar,
        Self::UnweightedAStar,
        Self::FullBeam,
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
        by_moves.iter().chain(Self::BY_COST).copied()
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
                loop {
                    if let Some(report) = running.advance(Limits::new().max_states(3)) {
                        return report;
                    }
                }
            }
            Self::Dense => search.dense(),
            Self::Bidirectional => search.bidirectional(),
            Self::Dijkstra => search.dijkstra(),
            Self::AStar => search.astar(),
            Self::IdaStar => search.idastar(),
            #[cfg(feature = "rayon")]
            Self::ParallelIdaStar => search.par_idastar(),
            Self::UnweightedAStar => search.weighted_astar(1.0),
            Self::FullBeam => search.beam(usize::MAX),
        }
    }
}
