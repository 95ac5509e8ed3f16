//! The parts that heuristics are made of, each against a plain twin.

use fastrand::Rng;
use grid_core::search::{Arrangements, PatternDatabase, least_assignment};
use grid_core::{Limits, Search};
use itertools::Itertools;

use crate::Graph;

#[test]
fn a_pattern_database_has_each_states_least_cost_up_to_254() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let edges = (0..20)
            .map(|_| (rng.u64(..9), rng.u64(..9), [0, 1, 2, 200][rng.usize(..4)]))
            .collect_vec();
        let both_ways = edges
            .iter()
            .take(8)
            .flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)])
            .collect_vec();
        let (one_way, both_ways) = (Graph::new(&edges, 0), Graph::new(&both_ways, 0));
        for (graph, table) in [
            (
                &one_way,
                PatternDatabase::build(&one_way, Limits::new()).unwrap(),
            ),
            (
                &both_ways,
                PatternDatabase::build_reversible(&both_ways, Limits::new()).unwrap(),
            ),
        ] {
            for node in 0..9 {
                let least = Search::new(graph).starts([node]).dijkstra().into_plan();
                assert_eq!(
                    table.cost(node),
                    least.map_or(u64::MAX, |plan| plan.cost().min(254))
                );
            }
        }
    }
}

#[test]
fn arrangements_are_ranked_in_lexicographic_order() {
    let ways = Arrangements::<3>::on(6).unwrap();
    for (rank, places) in (0..).zip((0..6).permutations(3)) {
        let places = places.try_into().unwrap();
        assert_eq!((ways.rank(places), ways.unrank(rank)), (rank, places));
    }
    assert_eq!(
        (
            ways.count(),
            Arrangements::<3>::on(2),
            Arrangements::<21>::on(21)
        ),
        (120, None, None)
    );
}

#[test]
fn the_least_assignment_is_the_best_of_all() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let (pieces, goals, most) = (
            rng.usize(..6),
            rng.usize(1..7),
            [3, 20, u32::MAX][rng.usize(..3)],
        );
        let mut cost = |_| {
            if rng.u8(..5) == 0 {
                u32::MAX
            } else {
                rng.u32(..most)
            }
        };
        let costs = (0..pieces)
            .map(|_| (0..goals).map(&mut cost).collect_vec())
            .collect_vec();
        let total = |chosen: Vec<usize>| -> Option<u64> {
            costs
                .iter()
                .zip(chosen)
                .map(|(row, goal)| (row[goal] != u32::MAX).then_some(u64::from(row[goal])))
                .sum()
        };
        let least = (0..goals).permutations(pieces).filter_map(total).min();
        assert_eq!(
            least_assignment(&costs),
            least.unwrap_or(u64::MAX),
            "{costs:?}"
        );
    }
}
