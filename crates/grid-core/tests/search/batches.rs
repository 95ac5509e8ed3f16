//! Spaces large enough for batches, and growing tables, against pathfinding.

use grid_core::search::Report;
use grid_core::{Indexed, Plan, Search, StateSpace, Successors};
use pathfinding::prelude::{bfs_reach, dijkstra};

pub(crate) const NODES: u64 = 200_000;

/// A random graph with up to four moves from each node, at costs below `most`.
pub(crate) struct Tangle {
    pub(crate) seed: u64,
    pub(crate) most: u64,
}

impl Tangle {
    fn moves(&self, node: u64) -> impl Iterator<Item = (u64, u64)> + use<> {
        let mut rng = fastrand::Rng::with_seed(node << 8 | self.seed);
        let most = self.most;
        (0..[0, 4, 4, 4][(node as usize + 1) % 4]).map(move |_| (rng.u64(..NODES), rng.u64(..most)))
    }
}

impl StateSpace for Tangle {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }
    fn is_goal(&self, &node: &u64) -> bool {
        node == NODES - 1
    }
    /// It drains the buffer, as a wrapper of another puzzle may.
    fn successors(&self, &node: &u64, next: &mut Successors<u64, u64>) {
        assert_eq!(next.drain().len(), 0);
        next.extend(self.moves(node).map(|(to, cost)| (cost, to)));
    }
    fn cost(&self, _: &u64, &cost: &u64, _: &u64) -> u64 {
        cost
    }
}

impl Indexed for Tangle {
    fn state_count(&self) -> u64 {
        NODES
    }
    fn index(&self, &node: &u64) -> u64 {
        node
    }
    fn state_at(&self, index: u64) -> u64 {
        index
    }
}

#[test]
fn the_engines_agree_with_pathfinding() {
    let mut solved = 0;
    for (seed, most) in (0..).zip([2, 5, 9, 300, 1 << 20, 1 << 40]) {
        let tangle = Tangle { seed, most };
        let search = || Search::new(&tangle);
        let moves = |report: Report<u64, u64>| report.plan().map(Plan::len);
        assert_eq!(moves(search().shortest()), moves(search().bfs()));
        let walk = bfs_reach(0, |&node| tangle.moves(node).map(|(to, _)| to));
        assert!(
            search()
                .explore()
                .unwrap()
                .layers()
                .states()
                .iter()
                .copied()
                .eq(walk)
        );

        let least = dijkstra(&0, |&node| tangle.moves(node), |node| tangle.is_goal(node))
            .map(|found| found.1);
        // Admissible, since no more than the rest of a best plan, and far from consistent.
        let costs = search().costs().unwrap();
        let left: Vec<Option<u64>> = (0..NODES)
            .map(|node| least?.checked_sub(costs.cost(&node)?))
            .collect();
        let estimate = |&node: &u64| left[node as usize].map_or(0, |left| left / (1 + node % 5));
        for report in [
            search().dijkstra(),
            search().estimate(estimate).astar(),
            search().estimate(estimate).dense_astar(),
        ] {
            assert_eq!(report.into_plan().ok().map(|plan| plan.cost()), least);
        }
        solved += usize::from(least.is_some());
    }
    assert!(solved >= 3);
}
