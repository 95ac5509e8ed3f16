//! `anytime`, `beam` and `weighted_astar`, against Bellman–Ford.

use fastrand::Rng;
use grid_core::search::Report;
use grid_core::{Limit, Limits, Outcome, Search, search};

use crate::batches::Tangle;
use crate::{Graph, Line};

/// Random graphs of several sizes, each with the least cost of a plan.
fn cases() -> impl Iterator<Item = (Graph, Option<u64>)> {
    let mut rng = Rng::with_seed(1);
    (0..900).map(move |case| {
        let nodes = if case % 30 == 0 {
            400
        } else {
            [8, 40][case % 2]
        };
        let graph = Graph::random(&mut rng, nodes);
        let least = graph.bellman_ford(nodes, |edge| edge.cost)[0];
        (graph, least)
    })
}

/// A score that has nothing to do with the cost.
fn scramble(node: u64) -> u64 {
    Rng::with_seed(node).u64(..1000)
}

/// The plan is legal, the bound is true, and "unsolvable" is too.
fn assert_sound(graph: &Graph, least: Option<u64>, report: &Report<u64, usize>) {
    assert!(
        report.lower_bound() <= least.unwrap_or(u64::MAX),
        "{graph:?}"
    );
    match &report.outcome {
        Outcome::Solved(plan) => {
            assert_eq!(Search::new(graph).replay(plan.moves()).as_ref(), Ok(plan));
        }
        Outcome::Unsolvable => assert_eq!(least, None),
        Outcome::Stopped(_) => {}
    }
}

#[test]
fn anytime_without_limits_ends_on_the_optimum_through_ever_cheaper_plans() {
    for (graph, least) in cases() {
        let mut costs = Vec::new();
        let search = Search::new(&graph).score(|&node| scramble(node));
        let report = search
            .on_improvement(|plan| costs.push(plan.cost()))
            .anytime();
        assert_sound(&graph, least, &report);
        assert_eq!(report.lower_bound(), least.unwrap_or(u64::MAX));
        assert_eq!(report.plan().ok().map(grid_core::Plan::cost), least);
        assert_eq!(costs.last().copied(), least);
        assert!(costs.is_sorted_by(|earlier, later| earlier > later));
    }
}

#[test]
fn anytime_is_sound_wherever_it_is_stopped() {
    let mut unproven = 0;
    for seed in [0, 2, 3] {
        let tangle = Tangle { seed, most: 100 };
        let search = || Search::new(&tangle).goal(|node| node % 20_000 == 19_998);
        let least = search().dijkstra().lower_bound();
        let by_states = [0, 300, 10_000, 40_000].map(|most| Limits::new().max_states(most));
        let by_memory = [1 << 16, 1 << 20].map(|most| Limits::new().max_memory(most));
        for limits in by_states.into_iter().chain(by_memory) {
            let report = search().limits(limits.clone()).anytime();
            assert!(report.lower_bound() <= least);
            assert_eq!(report.outcome, search().limits(limits).anytime().outcome);
            if let Ok(plan) = report.plan() {
                assert!(plan.cost() >= least && plan.end() % 20_000 == 19_998);
                unproven += usize::from(report.lower_bound() < plan.cost());
            }
        }
        assert_eq!(search().anytime().lower_bound(), least);
    }
    assert!(unproven > 0);
}

#[test]
fn improve_keeps_or_beats_the_plan_that_it_is_given() {
    for (graph, least) in cases() {
        let Ok(plan) = Search::new(&graph).bfs().into_plan() else {
            continue;
        };
        let stopped = Search::new(&graph).limits(Limits::new().max_states(0));
        assert_eq!(stopped.improve(&plan).plan(), Ok(&plan));
        let report = Search::new(&graph).improve(&plan);
        assert_sound(&graph, least, &report);
        assert_eq!(Some(report.plan().unwrap().cost()), least);
    }
}

#[test]
fn a_beam_that_has_dropped_the_way_is_stopped_and_not_unsolvable() {
    let mut too_narrow = 0;
    for (graph, least) in cases() {
        for width in [0, 1, 2, 10] {
            let report = Search::new(&graph)
                .score(|&node| scramble(node))
                .beam(width);
            assert_sound(&graph, least, &report);
            if least.is_some() && report.plan().is_err() {
                assert_eq!(report.outcome, Outcome::Stopped(Limit::Width));
                too_narrow += 1;
            }
        }
    }
    assert!(too_narrow > 100);
}

#[test]
fn weighted_astar_keeps_its_bound() {
    let mut above_least = 0;
    for (graph, least) in cases() {
        for halves in [2_u8, 3, 10] {
            let report = Search::new(&graph).weighted_astar(f64::from(halves) / 2.0);
            assert_sound(&graph, least, &report);
            if let Some(least) = least {
                let cost = report.plan().unwrap().cost();
                assert!(2 * u128::from(cost) <= u128::from(halves) * u128::from(least));
                above_least += usize::from(cost > least);
            }
        }
    }
    assert!(above_least > 10);
}

#[test]
fn anytime_follows_a_long_corridor_and_does_not_wrap_costs() {
    let line = Line {
        goal: 50_000,
        length: 60_000,
        wall: None,
    };
    assert_eq!(Search::new(&line).anytime().plan().unwrap().len(), 50_000);

    let huge = u64::MAX - 5;
    let beyond = Graph::new(&[(0, 1, huge), (1, 2, huge)], 2);
    assert_eq!(
        Search::new(&beyond).anytime().outcome,
        Outcome::Stopped(Limit::Cost)
    );
}

#[test]
fn a_score_finds_a_plan_where_no_estimate_helps() {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let plane = search::from_fn((0_i64, 0_i64), |&(x, y)| {
        steps.map(|(dx, dy)| ((x + dx, y + dy), 1))
    });
    let search = plane.goal(|&cell| cell == (900, 900));
    let search = search.score(|&(x, y)| x.abs_diff(900) + y.abs_diff(900));
    let report = search.limits(Limits::new().max_states(50_000)).anytime();
    assert_eq!(report.plan().unwrap().cost(), 1800);
    assert!((1..1800).contains(&report.lower_bound()));
}
