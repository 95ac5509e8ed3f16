//! The exact engines, against Bellman–Ford and on the cases that trip such engines up.

use fastrand::Rng;
use grid_core::search::ReplayError;
use grid_core::{Limit, Limits, Outcome, Search, StateSpace};
use itertools::{Itertools, iproduct};

use crate::{Engine, Graph, Line};

const NODES: u64 = 8;

#[test]
fn every_engine_agrees_with_bellman_ford_and_its_plan_replays() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let graph = Graph::random(&mut rng, NODES);
        Search::new(&graph).check_bidirectional(100).unwrap();
        let starts = (0..rng.u8(..4)).map(|_| rng.u64(..NODES)).collect_vec();
        let other_goal = (rng.u8(..5) == 0).then(|| rng.u64(..NODES));
        let posed = Graph {
            goals: other_goal.map_or(graph.goals.clone(), |goal| vec![goal]),
            ..graph.clone()
        };
        let search = || {
            let search = Search::new(&graph).starts(starts.clone());
            match other_goal {
                Some(goal) => search.goal(move |&node| node == goal),
                None => search,
            }
        };

        for engine in Engine::all() {
            let by_cost = engine.minimises_cost();
            let least = posed.bellman_ford(NODES, |edge| if by_cost { edge.cost } else { 1 });
            let best = starts
                .iter()
                .filter_map(|&start| least[start as usize])
                .min();
            let report = engine.run(search());
            assert_eq!(report.outcome, engine.run(search()).outcome);
            assert_eq!(report.lower_bound(), best.unwrap_or(u64::MAX), "{engine:?}");
            if let Outcome::Solved(plan) = report.outcome {
                let measure = if by_cost {
                    plan.cost()
                } else {
                    plan.len() as u64
                };
                assert_eq!(Some(measure), best, "{engine:?} on {graph:?}");
                assert!(starts.contains(plan.start()));
                assert_eq!(search().replay(plan.moves()).unwrap().cost(), plan.cost());
            } else {
                assert_eq!(
                    (report.outcome, best),
                    (Outcome::Unsolvable, None),
                    "{engine:?}"
                );
            }

            let stopped = engine.run(search().limits(Limits::new().max_states(rng.u64(..5))));
            assert!(
                stopped.lower_bound() <= best.unwrap_or(u64::MAX),
                "{engine:?}"
            );
        }
    }
}

/// The cost that all the engines that minimise it agree on.
fn least_cost(graph: &Graph) -> u64 {
    let cost = |engine: &Engine| engine.run(Search::new(graph)).plan().unwrap().cost();
    Engine::BY_COST.iter().map(cost).all_equal_value().unwrap()
}

#[test]
fn one_move_of_cost_three_beats_five_of_cost_one() {
    assert_eq!(
        least_cost(&Graph::new(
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
        3
    );
}

#[test]
fn the_first_meeting_is_not_always_the_cheapest() {
    assert_eq!(
        least_cost(&Graph::new(&[(0, 1, 4), (1, 2, 4), (0, 2, 7)], 2)),
        7
    );
}

#[test]
fn a_cycle_that_costs_nothing_ends() {
    assert_eq!(
        least_cost(&Graph::new(
            &[(0, 1, 0), (1, 0, 0), (1, 1, 0), (1, 2, 1)],
            2
        )),
        1
    );
}

#[test]
fn costs_near_the_top_of_the_range_do_not_wrap() {
    let huge = u64::MAX - 5;
    assert_eq!(
        least_cost(&Graph::new(&[(0, 1, huge), (1, 2, 9), (0, 2, huge + 1)], 2)),
        huge + 1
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
    let bounded = numbers.goal(|_| false).limits(Limits::new().max_states(50));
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
