//! The three ways to plan.

use std::time::Duration;

use fastrand::Rng;
use grid_core::search::check;
use grid_core::{Limit, Limits, Mask, NoSolution, Pos, Search, Size};
use robot::fleet::{Fleet, Obstruction, Planner};

use crate::{drawn, random};

#[test]
fn every_planner_agrees_with_the_joint_states() {
    let mut rng = Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..250 {
        let size = Size::new(rng.usize(1..5), rng.usize(2..5));
        let map = Mask::from_fn(size, |_| rng.f32() < 0.25);
        let fleet = random(&mut rng, map, round % 5);
        assert!(round > 20 || check(&fleet, 500).is_ok());
        let first = Planner::new(&fleet).first();
        let improved = Planner::new(&fleet).improve(Duration::from_millis(1));
        let optimal = Planner::new(&fleet).optimal();
        let Ok(joint) = Search::new(&fleet).astar().into_plan() else {
            for found in [first, improved, optimal] {
                assert!(found.unwrap_err().reason().is_some(), "{fleet:?}");
            }
            continue;
        };
        assert!(optimal.as_ref().unwrap().is_optimal());
        for schedule in [first, improved, optimal].map(Result::unwrap) {
            fleet.validate(schedule.paths()).unwrap();
            let bounds = schedule.lower_bound()..=schedule.cost();
            assert!(bounds.contains(&joint.cost()), "{fleet:?}");
        }
        solvable += 1;
    }
    assert!((30..220).contains(&solvable), "{solvable}");
}

fn crowd() -> Fleet {
    let mut rng = Rng::with_seed(2);
    let map = Mask::from_fn(Size::new(20, 20), |_| rng.f32() < 0.15);
    random(&mut rng, map, 120)
}

#[test]
fn a_crowd_gets_the_same_first_plan_on_every_run_and_then_a_cheaper_one() {
    let fleet = crowd();
    let first = Planner::new(&fleet).first().unwrap();
    fleet.validate(first.paths()).unwrap();
    assert_eq!(Planner::new(&fleet).first().as_ref(), Ok(&first));

    let planner = Planner::new(&fleet).limits(Limits::new().max_states(400_000));
    let improved = planner.improve(Duration::MAX).unwrap();
    fleet.validate(improved.paths()).unwrap();
    assert!(improved.cost() < first.cost() && !improved.is_optimal());
    let svg = fleet.animation(&improved).svg("a crowd");
    assert_eq!(svg.matches("<animateTransform").count(), 120);
}

#[test]
fn a_proof_that_is_stopped_hands_over_its_plan_and_its_bound() {
    let fleet = crowd();
    let first = Planner::new(&fleet).first().unwrap();
    let stopped = Planner::new(&fleet)
        .limits(Limits::new().max_states(100_000))
        .optimal();
    let Err(NoSolution::Stopped {
        limit: Limit::States,
        best: Some(best),
        lower_bound,
    }) = stopped
    else {
        panic!("{stopped:?}");
    };
    fleet.validate(best.paths()).unwrap();
    assert!(best.cost() < first.cost() && !best.is_optimal());
    assert!(lower_bound >= first.lower_bound() && lower_bound == best.lower_bound());
}

#[test]
fn a_robot_leaves_its_goal_to_let_another_pass() {
    let fleet = drawn("A.B../##.##", "..b.a/##.##");
    let schedule = Planner::new(&fleet).optimal().unwrap();
    fleet.validate(schedule.paths()).unwrap();
    assert_eq!((schedule.cost(), schedule.makespan()), (7, 4));
}

#[test]
fn a_room_that_no_robot_reaches_costs_no_work() {
    let cramped = drawn(".D.A/.#.#/.#BC", "d.b./c#.#/.#a.");
    let with_hall = Mask::from_fn(Size::new(20, 20), |cell| {
        cell.row < 4 && !cramped.map().is_open(cell)
    });
    let beside_a_hall = Fleet::new(with_hall, cramped.trips().iter().copied()).unwrap();
    let states_to_prove = |fleet| {
        let mut meter = grid_core::Meter::new(Limits::new());
        let schedule = Planner::new(fleet).within(&mut meter).optimal().unwrap();
        (schedule, meter.stats().states)
    };
    assert_eq!(states_to_prove(&beside_a_hall), states_to_prove(&cramped));
}

#[test]
fn each_region_is_planned_on_its_own() {
    let fleet = drawn("A.B#C.D/#.###.#", "b.a#d.c/#.###.#");
    let schedule = Planner::new(&fleet).optimal().unwrap();
    fleet.validate(schedule.paths()).unwrap();
    assert_eq!(schedule.cost(), 14);

    let stuck_beside_a_crowd = drawn(
        "CDEFG#A.B/.....####/HIJKL####",
        "lkjih#b.a/.....####/gfedc####",
    );
    let found = Planner::new(&stuck_beside_a_crowd).optimal();
    assert_eq!(
        found,
        Err(NoSolution::Unsolvable(Obstruction::NoPassing(0)))
    );
    let found = Planner::new(&drawn("AB#.", "a.#b")).first();
    assert_eq!(
        found,
        Err(NoSolution::Unsolvable(Obstruction::WalledOff(1)))
    );
}

#[test]
fn a_long_queue_moves_on_a_small_stack() {
    let trips = (0..1500).map(|col| (Pos::new(0, col), Pos::new(0, col + 1)));
    let fleet = Fleet::new(Mask::new(Size::new(1, 1501)), trips).unwrap();
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let planning = thread.spawn(move || Planner::new(&fleet).first()).unwrap();
    assert_eq!(planning.join().unwrap().unwrap().cost(), 1500);
}

#[test]
fn two_robots_back_a_long_way_to_pass_at_a_bay() {
    let map = Mask::from_fn(Size::new(2, 20_000), |cell| cell.row == 1 && cell.col != 2);
    let [near, far] = [Pos::new(0, 0), Pos::new(0, 19_999)];
    let fleet = Fleet::new(map, [(near, far), (far, near)]).unwrap();
    let schedule = Planner::new(&fleet)
        .limits(Limits::new().max_states(200_000))
        .first();
    fleet.validate(schedule.unwrap().paths()).unwrap();
}
