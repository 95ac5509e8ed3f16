use grid_core::search::ReplayError;
use grid_core::{Limit, Outcome, Search, StateSpace};
use itertools::iproduct;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Engine, Graph, Line};

const NODES: u64 = 8;

/// The least weight from each node to a goal.
fn bellman_ford(graph: &Graph, goals: &[u64], weight: impl Fn(u64) -> u64) -> Vec<Option<u64>> {
    let mut best: Vec<Option<u64>> = (0..NODES)
        .map(|node| goals.contains(&node).then_some(0))
        .collect();
    for (_, &(from, to, cost)) in iproduct!(0..NODES, &graph.edges) {
        let onward = best[to as usize].map(|rest| rest + weight(cost));
        best[from as usize] = best[from as usize].into_iter().chain(onward).min();
    }
    best
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_engine_agrees_with_bellman_ford_and_its_plan_replays(
        edges in vec((0..NODES, 0..NODES, prop_oneof![6 => 0..5_u64, 1 => 60..200_u64, 1 => 0..1_u64 << 34, 1 => 1_u64 << 58..1 << 59]), 0..20),
        goals in vec(0..NODES, 0..3),
        starts in vec(0..NODES, 0..4),
        other_goal in proptest::option::weighted(0.2, 0..NODES),
        quarters in vec(0..=4_u64, NODES as usize),
    ) {
        // Estimates that are never too high, but need not be consistent; some mark dead ends.
        let mut graph = Graph { edges, goals, estimates: Vec::new() };
        let exact = bellman_ford(&graph, &graph.goals, |cost| cost);
        let estimate = |(exact, quarters): (Option<u64>, u64)| exact.map_or(if quarters > 1 { u64::MAX } else { 3 }, |cost| cost * quarters / 4);
        graph.estimates = exact.into_iter().zip(quarters).map(estimate).collect();
        prop_assert!(grid_core::Search::new(&graph).check_bidirectional(100).is_ok());

        let goals = other_goal.map_or(graph.goals.clone(), |goal| vec![goal]);
        let search = || {
            let search = Search::new(&graph).starts(starts.clone());
            if let Some(goal) = other_goal { search.goal(move |&node| node == goal) } else { search }
        };
        for engine in Engine::all() {
            let best = bellman_ford(&graph, &goals, |cost| if engine.minimises_cost() { cost } else { 1 });
            let best = starts.iter().filter_map(|&start| best[start as usize]).min();
            let outcome = engine.run(search()).outcome;
            prop_assert_eq!(&outcome, &engine.run(search()).outcome);
            if let Outcome::Solved(plan) = outcome {
                prop_assert_eq!(Some(if engine.minimises_cost() { plan.cost() } else { plan.len() as u64 }), best, "{:?}", engine);
                prop_assert!(starts.contains(&plan.states()[0]));
                prop_assert_eq!(search().replay(plan.moves()).map(|replayed| replayed.cost()), Ok(plan.cost()));
            } else {
                prop_assert_eq!((outcome, best), (Outcome::Unsolvable, None), "{:?}", engine);
            }
        }
    }
}

fn least_costs(graph: &Graph) -> [u64; 5] {
    Engine::BY_COST.map(|engine| engine.run(Search::new(graph)).into_plan().unwrap().cost())
}

#[test]
fn one_move_of_cost_three_beats_five_of_cost_one() {
    assert_eq!(
        least_costs(&Graph::new(
            &[
                (0, 1, 1),
                (1, 2, 1),
                (2, 3, 1),
                (3, 4, 1),
                (4, 5, 1),
                (0, 5, 3)
            ],
            5
        )),
        [3; 5]
    );
}

#[test]
fn the_first_meeting_is_not_always_the_cheapest() {
    assert_eq!(
        least_costs(&Graph::new(&[(0, 1, 4), (1, 2, 4), (0, 2, 7)], 2)),
        [7; 5]
    );
}

#[test]
fn a_cycle_that_costs_nothing_ends() {
    assert_eq!(
        least_costs(&Graph::new(
            &[(0, 1, 0), (1, 0, 0), (1, 1, 0), (1, 2, 1)],
            2
        )),
        [1; 5]
    );
}

#[test]
fn costs_near_the_top_of_the_range_do_not_wrap() {
    let huge = u64::MAX - 5;
    assert_eq!(
        least_costs(&Graph::new(&[(0, 1, huge), (1, 2, 9), (0, 2, huge + 1)], 2)),
        [huge + 1; 5]
    );
    let beyond = Graph::new(&[(0, 1, huge), (1, 2, huge)], 2);
    for engine in Engine::BY_COST {
        assert_eq!(
            engine.run(Search::new(&beyond)).outcome,
            Outcome::Stopped(Limit::Cost)
        );
    }
    assert_eq!(
        Search::new(&beyond).bfs().into_plan().unwrap().cost(),
        u64::MAX
    );
}

#[test]
fn idastar_proves_a_small_space_with_cycles_unsolvable() {
    let complete: Vec<_> = iproduct!(0..30, 0..30, [1]).collect();
    assert_eq!(
        Search::new(&Graph::new(&complete, 99)).idastar().outcome,
        Outcome::Unsolvable
    );
}

#[test]
fn a_walled_in_end_beside_a_huge_space_fails_at_once_in_both_directions() {
    let goal = u64::MAX / 2;
    for wall in [3, goal - 3] {
        let report = Search::new(&Line {
            goal,
            length: u64::MAX,
            wall: Some(wall),
        })
        .bidirectional();
        assert_eq!(report.outcome, Outcome::Unsolvable);
        assert!(report.stats.states < 10);
    }
}

#[test]
fn a_plan_of_fifty_thousand_moves_needs_no_stack() {
    let line = Line {
        goal: 50_000,
        length: 60_000,
        wall: None,
    };
    let all_solve = move || {
        Engine::all()
            .all(|engine| engine.run(Search::new(&line)).into_plan().unwrap().len() == 50_000)
    };
    assert!(
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(all_solve)
            .unwrap()
            .join()
            .unwrap()
    );
}

#[test]
fn the_dense_engine_follows_states_with_hundreds_of_moves() {
    for middle in [1, 254, 255, 256, 508, 509, 600] {
        let edges: Vec<_> = (1..=600)
            .map(|to| (0, to, 1))
            .chain([(middle, 700, 1)])
            .collect();
        assert_eq!(
            Search::new(&Graph::new(&edges, 700))
                .dense()
                .into_plan()
                .unwrap()
                .states(),
            [0, middle, 700]
        );
    }
}

#[test]
fn replay_names_the_first_illegal_move() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1)], 2);
    assert_eq!(
        Search::new(&graph).replay(&[0, 0]),
        Err(ReplayError::Illegal(1))
    );
    assert_eq!(
        Search::new(&graph).replay(&[0]),
        Err(ReplayError::NotAtGoal)
    );
}

#[test]
fn replay_tries_every_meaning_of_a_shared_name() {
    let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    let plan = numbers.goal(|&n| n == 10).shortest().into_plan().unwrap();
    assert_eq!(numbers.goal(|&n| n == 10).replay(plan.moves()), Ok(plan));
    assert_eq!(
        numbers.goal(|&n| n == 10).replay(&[1; 3]),
        Err(ReplayError::NotAtGoal)
    );
    let bounded = numbers
        .goal(|_| false)
        .limits(grid_core::Limits::new().max_states(50));
    assert_eq!(
        bounded.replay(&[1; 20]),
        Err(ReplayError::Stopped(Limit::States))
    );
}

#[test]
fn a_plan_from_states_is_checked() {
    let graph = Graph::new(&[(0, 1, 5), (0, 1, 2), (1, 2, 1)], 2);
    assert_eq!(
        grid_core::Plan::from_states(&graph, &[0, 1, 2])
            .unwrap()
            .moves(),
        [1, 2]
    );
    assert_eq!(
        grid_core::Plan::from_states(&graph, &[0, 1, 0]),
        Err(ReplayError::Illegal(1))
    );
}

#[test]
fn a_boxed_puzzle_keeps_its_costs_and_a_search_can_move_to_another_thread() {
    let boxed: Box<dyn StateSpace<State = u64, Move = usize> + Sync> =
        Box::new(Graph::new(&[(0, 1, 9), (0, 1, 4)], 1));
    let search = Search::new(&boxed);
    let plan = std::thread::scope(|scope| scope.spawn(|| search.astar()).join())
        .unwrap()
        .into_plan()
        .unwrap();
    assert_eq!((plan.moves(), plan.cost()), (&[1][..], 4));
    assert_eq!(Search::new(&*boxed).bfs().into_plan(), Ok(plan));
}
