//! The proofs from the floor's shape, held to a search of every way in which the robots can stand.

use std::collections::HashSet;

use fastrand::Rng;
use grid_core::{Limits, Mask, Pos, Search, Size};
use itertools::Itertools;
use robot::fleet::{Fleet, Obstruction, Planner};

use crate::{drawn, largest_region, random};

/// Whether it is refuted before any search.
fn is_refuted_at_once(fleet: &Fleet) -> bool {
    let found = Planner::new(fleet)
        .limits(Limits::new().max_states(0))
        .first();
    found.is_err_and(|failure| matches!(failure.reason(), Some(Obstruction::NoPassing(_))))
}

/// Every way to stand that the joint search reaches from the starts, with no two on one cell.
fn reachable_arrangements(fleet: &Fleet) -> HashSet<Vec<Pos>> {
    let states = Search::new(fleet).explore_states().unwrap();
    let arrangements = states
        .states()
        .iter()
        .map(|state| fleet.cells(state).collect_vec());
    arrangements
        .filter(|cells| cells.iter().all_unique())
        .collect()
}

#[test]
fn no_goal_that_the_joint_search_reaches_is_refuted_and_most_others_are() {
    let mut rng = Rng::with_seed(1);
    let mut out_of_reach = 0;
    let mut refuted = 0;
    for _ in 0..400 {
        let size = Size::new(rng.usize(2..5), rng.usize(3..6));
        let map = Mask::from_fn(size, |_| rng.f32() < 0.35);
        let mut cells = largest_region(&map);
        if !(3..=9).contains(&cells.len()) {
            continue;
        }
        let robots = rng.usize(2..=if cells.len() > 7 { 4 } else { cells.len() });
        let fleet = random(&mut rng, map.clone(), robots);
        let reachable = reachable_arrangements(&fleet);
        let with_goals = |goals: &[Pos]| {
            let starts = fleet.trips().iter().map(|&(start, _)| start);
            Fleet::new(map.clone(), starts.zip(goals.iter().copied())).unwrap()
        };
        for goals in reachable.iter().sorted().step_by(reachable.len() / 60 + 1) {
            assert!(
                !is_refuted_at_once(&with_goals(goals)),
                "{fleet:?} {goals:?}"
            );
        }
        for _ in 0..10 {
            rng.shuffle(&mut cells);
            if !reachable.contains(&cells[..robots]) {
                out_of_reach += 1;
                refuted += usize::from(is_refuted_at_once(&with_goals(&cells)));
            }
        }
    }
    assert!(
        out_of_reach > 500 && refuted * 10 > out_of_reach * 9,
        "{refuted} of {out_of_reach}"
    );
}

#[test]
fn robots_keep_their_order_in_a_corridor() {
    assert!(is_refuted_at_once(&drawn("ABCDEF......", "......fedcba")));
    assert!(!is_refuted_at_once(&drawn("ABCDEF......", "......abcdef")));
}

#[test]
fn robots_keep_their_order_round_a_ring() {
    let ring = "ABCD/.##./....";
    assert!(is_refuted_at_once(&drawn(ring, "bacd/.##./....")));
    assert!(!is_refuted_at_once(&drawn(ring, "dabc/.##./....")));
}

#[test]
fn the_last_in_a_dead_end_stay_there_unless_all_before_them_can_leave() {
    assert!(is_refuted_at_once(&drawn(
        "ABCDE.../######..",
        "bacde.../######.."
    )));
    assert!(!is_refuted_at_once(&drawn(
        "ABCD..../######..",
        "bacd..../######.."
    )));
}

#[test]
fn no_robot_crosses_between_two_full_rooms() {
    assert!(is_refuted_at_once(&drawn(
        "AB...EF/CD###GH",
        "hb...ef/cd###ga"
    )));
}
