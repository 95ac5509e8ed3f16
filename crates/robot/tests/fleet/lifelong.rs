//! The planner that steps one tick at a time.

use fastrand::Rng;
use grid_core::{Mask, Pos, Size};
use itertools::Itertools;
use robot::fleet::{Fleet, FleetError, LifelongPlanner};

use crate::{largest_region, lettered_cells, map_under};

fn drawn(drawing: &str) -> LifelongPlanner {
    LifelongPlanner::new(map_under(drawing), lettered_cells(drawing)).unwrap()
}

/// One step, which the validator must pass.
fn checked_step(planner: &mut LifelongPlanner) -> Vec<usize> {
    let before = planner.cells().collect_vec();
    let arrived = planner.step();
    let steps = before.into_iter().zip(planner.cells()).collect_vec();
    let fleet = Fleet::new(planner.map().clone(), steps.iter().copied()).unwrap();
    fleet
        .validate(&steps.into_iter().map(<[Pos; 2]>::from).collect_vec())
        .unwrap();
    arrived
}

fn arrivals(planner: &mut LifelongPlanner, ticks: usize) -> Vec<usize> {
    (0..ticks).flat_map(|_| checked_step(planner)).collect()
}

#[test]
fn a_crowd_with_few_stations_and_random_holds_keeps_arriving() {
    let mut rng = Rng::with_seed(1);
    let shelves = Mask::from_fn(Size::new(13, 25), |Pos { row, col }| {
        row % 3 > 0 && col % 6 > 0
    });
    let mut cells = largest_region(&shelves);
    rng.shuffle(&mut cells);
    let stations = &cells[..15];
    let mut planner = LifelongPlanner::new(shelves, cells[..40].iter().copied()).unwrap();
    let mut errands = [0; 40];
    for _ in 0..1500 {
        let mut held = Vec::new();
        for robot in 0..40 {
            if planner.goal(robot).is_none() {
                planner
                    .set_goal(robot, stations[rng.usize(..stations.len())])
                    .unwrap();
            }
            let is_held = rng.u8(..20) == 0;
            planner.set_held(robot, is_held);
            held.extend(is_held.then_some((robot, planner.cell(robot))));
        }
        let goals = (0..40).map(|robot| planner.goal(robot)).collect_vec();
        let arrived = checked_step(&mut planner);
        assert!(
            held.iter()
                .all(|&(robot, cell)| planner.cell(robot) == cell)
        );
        let on_their_goals = planner
            .cells()
            .zip(goals)
            .positions(|(cell, goal)| goal == Some(cell));
        assert_eq!(arrived, on_their_goals.collect_vec());
        for robot in arrived {
            errands[robot] += 1;
        }
    }
    assert!(errands.iter().all(|&count| count >= 10), "{errands:?}");
}

#[test]
fn several_share_a_station_in_a_dead_end() {
    let mut planner = drawn("A..B/..C./#.##/#.##/#.##");
    for robot in 0..3 {
        planner.set_goal(robot, Pos::new(4, 1)).unwrap();
    }
    assert_eq!(
        arrivals(&mut planner, 60)
            .into_iter()
            .sorted()
            .collect_vec(),
        [0, 1, 2]
    );
}

#[test]
fn a_robot_without_a_goal_moves_only_to_make_way() {
    let mut planner = drawn("A.B../##.#C");
    planner.set_goal(0, Pos::new(0, 3)).unwrap();
    assert_eq!(arrivals(&mut planner, 10), [0]);
    assert_eq!(
        planner.cells().collect_vec(),
        [Pos::new(0, 3), Pos::new(1, 2), Pos::new(1, 4)]
    );
}

#[test]
fn a_held_robot_is_gone_round_or_waited_for() {
    let mut planner = drawn(".A.B../.####./......");
    planner.set_held(1, true);
    planner.set_goal(0, Pos::new(0, 4)).unwrap();
    assert_eq!(arrivals(&mut planner, 20), [0]);
    assert_eq!(planner.cell(1), Pos::new(0, 3));

    planner.set_goal(0, Pos::new(0, 3)).unwrap();
    assert!(arrivals(&mut planner, 20).is_empty());
    planner.set_held(1, false);
    assert_eq!(arrivals(&mut planner, 1), [0]);
}

#[test]
fn a_goal_out_of_reach_is_refused_and_the_old_one_is_kept() {
    let mut planner = drawn("A.#.");
    planner.set_goal(0, Pos::new(0, 1)).unwrap();
    let mut refusal = |col| planner.set_goal(0, Pos::new(0, col)).unwrap_err();
    assert!(matches!(refusal(2), FleetError::Solid { .. }));
    assert!(matches!(refusal(3), FleetError::WalledOff { .. }));
    assert!(matches!(refusal(4), FleetError::OffMap { .. }));
    assert_eq!(planner.goal(0), Some(Pos::new(0, 1)));
    planner.clear_goal(0);
    assert!(planner.step().is_empty());
}
