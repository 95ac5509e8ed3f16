//! The questions about all best plans, against a listing of every plan.

use std::collections::BTreeSet;

use fastrand::Rng;
use grid_core::search::Moves;
use grid_core::{BigUint, Search};
use itertools::Itertools;

use crate::{Edge, Graph};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    cost: u64,
    states: Vec<u64>,
    moves: Vec<usize>,
}

/// Every plan that repeats no state and ends at its first goal.
fn every_plan(graph: &Graph, starts: &[u64]) -> Vec<Listed> {
    let at_start = |&start: &u64| Listed {
        cost: 0,
        states: vec![start],
        moves: Vec::new(),
    };
    let mut waiting = starts.iter().map(at_start).collect_vec();
    let mut plans = Vec::new();
    while let Some(plan) = waiting.pop() {
        let end = plan.states[plan.moves.len()];
        if graph.goals.contains(&end) {
            plans.push(plan);
            continue;
        }
        for (step, edge) in graph.edges.iter().enumerate() {
            if edge.from == end && !plan.states.contains(&edge.to) {
                let mut longer = plan.clone();
                longer.cost += edge.cost;
                longer.states.push(edge.to);
                longer.moves.push(step);
                waiting.push(longer);
            }
        }
    }
    plans
}

/// A graph and its starts.
fn random_graph(rng: &mut Rng, least_cost: u64) -> (Graph, Vec<u64>) {
    let edges = (0..rng.usize(..18))
        .map(|_| Edge::new((rng.u64(..7), rng.u64(..7), rng.u64(least_cost..3))))
        .collect();
    let graph = Graph {
        edges,
        goals: vec![rng.u64(..7), rng.u64(..7)],
        estimates: Vec::new(),
    };
    (graph, (0..rng.u64(1..3)).collect())
}

#[test]
fn costs_knows_every_cheapest_plan() {
    let mut rng = Rng::with_seed(1);
    let mut endless = 0;
    for round in 0..3000 {
        let (graph, starts) = random_graph(&mut rng, round % 2);
        let costs = Search::new(&graph).starts(starts.clone()).costs().unwrap();
        let best = every_plan(&graph, &starts)
            .into_iter()
            .min_set_by_key(|plan| plan.cost);
        assert_eq!(costs.best(), best.first().map(|plan| plan.cost));
        if let Some(count) = costs.best_plan_count() {
            let states: BTreeSet<&u64> = best.iter().flat_map(|plan| &plan.states).collect();
            assert_eq!(
                (count, costs.on_best_plans().into_iter().collect()),
                (best.len().into(), states),
                "{graph:?}"
            );
            let moves = best
                .iter()
                .flat_map(|plan| plan.states.iter().tuple_windows::<(_, _)>())
                .unique();
            itertools::assert_equal(
                costs.moves_on_best_plans().into_iter().sorted(),
                moves.sorted(),
            );
        } else {
            assert!(graph.edges.iter().any(|edge| edge.cost == 0), "{graph:?}");
            endless += 1;
        }
        let near = Search::new(&graph)
            .starts(starts.clone())
            .costs_up_to(2)
            .unwrap();
        for node in 0..7 {
            let to_node = Graph {
                goals: vec![node],
                ..graph.clone()
            };
            let least = every_plan(&to_node, &starts)
                .iter()
                .map(|plan| plan.cost)
                .min();
            assert_eq!(
                [
                    costs.cost(&node),
                    costs.plan_to(&node).map(|plan| plan.cost())
                ],
                [least; 2]
            );
            assert_eq!(near.cost(&node), least.filter(|&cost| cost <= 2));
        }
        assert!(near.within(9).sorted().eq(costs.within(2).sorted()));
    }
    assert!(endless > 20);
}

#[test]
fn an_exploration_lists_every_shortest_plan_and_a_census_counts_them() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let (mut graph, starts) = random_graph(&mut rng, 1);
        let is_reversible = rng.bool();
        if is_reversible {
            graph.edges = graph
                .edges
                .iter()
                .take(8)
                .flat_map(|&edge| [edge, Edge::new((edge.to, edge.from, edge.cost))])
                .collect();
        }
        let search = || Search::new(&graph).starts(starts.clone());
        let space = search().explore().unwrap();
        let best = every_plan(&graph, &starts)
            .into_iter()
            .min_set_by_key(|plan| plan.moves.len());
        let listed = space.shortest_plans(&graph).map(|plan| Listed {
            cost: plan.cost(),
            states: plan.states().to_vec(),
            moves: plan.moves().to_vec(),
        });
        assert_eq!(
            listed.sorted().collect_vec(),
            best.iter().cloned().sorted().collect_vec()
        );
        assert_eq!(space.shortest_plan_count(), BigUint::from(best.len()));
        let walked = space
            .layers()
            .plan_to(&graph, |node| graph.goals.contains(node));
        assert_eq!(
            walked.map(|plan| plan.len()),
            best.first().map(|plan| plan.moves.len())
        );
        if is_reversible {
            let census = search().census(Moves::Reversible).unwrap();
            assert_eq!(
                (census.counts(), census.shortest_plan_count()),
                (&space.layers().counts()[..], best.len().into())
            );
        }
    }
}
