//! The planners against the joint state space, and every schedule against the validator.

use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use robot::fleet::{Fleet, FleetError, NoSchedule, Planner, Violation};
use robot::grid_core::search::check;
use robot::grid_core::{Limit, Limits, Mask, Pos, Regions, Search, Size};

/// Two drawings of the map, with a letter for each robot.
fn drawn(starts: &str, goals: &str) -> Fleet {
    let cells = |text: &str| {
        let marks = (0..).zip(text.split('/')).flat_map(|(row, line)| {
            (0..)
                .zip(line.chars())
                .map(move |(col, mark)| (mark, Pos::new(row, col)))
        });
        marks
            .filter(|(mark, _)| mark.is_alphabetic())
            .sorted()
            .map(|(_, cell)| cell)
            .collect_vec()
    };
    let map = starts
        .replace(char::is_alphabetic, ".")
        .replace('/', "\n")
        .parse()
        .unwrap();
    Fleet::new(map, cells(starts).into_iter().zip(cells(goals))).unwrap()
}

fn random(rng: &mut Rng, map: Mask, robots: usize) -> Fleet {
    let regions = map.open().components();
    let mut starts = regions
        .iter()
        .max_by_key(|it| it.area())
        .map_or(Vec::new(), |it| it.cells().collect());
    let mut goals = starts.clone();
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    Fleet::new(map, starts.into_iter().zip(goals).take(robots)).unwrap()
}

#[test]
fn every_planner_agrees_with_the_joint_states() {
    let (mut rng, mut seen) = (Rng::with_seed(1), [0; 2]);
    for round in 0..250 {
        let map = Mask::from_fn(Size::new(rng.usize(1..5), rng.usize(2..5)), |_| {
            rng.f32() < 0.25
        });
        let fleet = random(&mut rng, map, round % 5);
        let least = Search::new(&fleet)
            .astar()
            .into_plan()
            .ok()
            .map(|plan| plan.cost());
        let planner = || Planner::new(&fleet);
        let improved = planner().improve(Duration::from_millis(1));
        for found in [planner().first(), improved, planner().optimal()] {
            assert_eq!(
                found.as_ref().err(),
                least.is_none().then_some(&NoSchedule::Search),
                "{fleet:?}"
            );
            let (Ok(schedule), Some(least)) = (found, least) else {
                continue;
            };
            fleet.validate(schedule.paths()).unwrap();
            assert!(
                (schedule.lower_bound()..=schedule.cost()).contains(&least),
                "{fleet:?}"
            );
        }
        assert_eq!(
            planner()
                .optimal()
                .ok()
                .map(|it| (it.cost(), it.is_optimal())),
            least.map(|it| (it, true))
        );
        assert!(round > 20 || check(&fleet, 500).is_ok());
        seen[usize::from(least.is_some())] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn a_crowd_gets_the_same_first_plan_on_every_run_and_then_a_cheaper_one() {
    let mut rng = Rng::with_seed(2);
    let map = Mask::from_fn(Size::new(20, 20), |_| rng.f32() < 0.15);
    let fleet = random(&mut rng, map, 120);
    let first = Planner::new(&fleet).first().unwrap();
    assert_eq!(Planner::new(&fleet).first().as_ref(), Ok(&first));
    let improved = Planner::new(&fleet)
        .limits(Limits::new().max_states(400_000))
        .improve(Duration::MAX)
        .unwrap();
    assert_eq!(
        [first.paths(), improved.paths()].map(|paths| fleet.validate(paths)),
        [Ok(()), Ok(())]
    );
    assert!(improved.cost() < first.cost() && !improved.is_optimal());
    let stopped = Planner::new(&fleet)
        .limits(Limits::new().max_states(100_000))
        .optimal();
    assert_eq!(stopped, Err(NoSchedule::Stopped(Limit::States)));
    assert_eq!(
        fleet
            .svg(&improved, "<b>")
            .matches("<animateTransform")
            .count(),
        120
    );
}

#[test]
fn a_robot_leaves_its_goal_to_let_another_pass() {
    let fleet = drawn("A.B../##.##", "..b.a/##.##");
    let schedule = Planner::new(&fleet).optimal().unwrap();
    fleet.validate(schedule.paths()).unwrap();
    assert_eq!((schedule.cost(), schedule.makespan()), (7, 4));
}

#[test]
fn no_plan_is_proven_however_busy_the_other_regions_are() {
    let fleet = drawn(
        "A.B#CDEFG/####...../####HIJKL",
        "b.a#lkjih/####...../####gfedc",
    );
    assert_eq!(Planner::new(&fleet).optimal(), Err(NoSchedule::Search));
    assert_eq!(
        Planner::new(&drawn("AB#.", "a.#b")).first(),
        Err(NoSchedule::WalledOff(1))
    );
}

#[test]
fn a_long_queue_moves_on_a_small_stack() {
    let trips = (0..1500).map(|col| (Pos::new(0, col), Pos::new(0, col + 1)));
    let fleet = Fleet::new(Mask::new(Size::new(1, 1501)), trips).unwrap();
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    assert_eq!(
        thread
            .spawn(move || Planner::new(&fleet).first().unwrap().cost())
            .unwrap()
            .join()
            .unwrap(),
        1500
    );
}

#[test]
fn the_validator_names_the_first_fault() {
    let fleet = drawn("A.B/.#.", "b.a/.#.");
    let [a, middle, b, below, solid] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)].map(|(row, col)| Pos::new(row, col));
    for (paths, fault) in [
        (
            vec![vec![a]],
            Violation::Count {
                paths: 1,
                robots: 2,
            },
        ),
        (vec![vec![a], vec![]], Violation::Start { robot: 1 }),
        (
            vec![vec![a, b], vec![b]],
            Violation::Step {
                tick: 1,
                robot: 0,
                from: a,
                to: b,
            },
        ),
        (
            vec![vec![a, below, solid], vec![b]],
            Violation::Step {
                tick: 2,
                robot: 0,
                from: below,
                to: solid,
            },
        ),
        (
            vec![vec![a, middle, b], vec![b]],
            Violation::Collision {
                tick: 2,
                robots: [0, 1],
                cell: b,
            },
        ),
        (
            vec![vec![a, middle, b], vec![b, b, middle]],
            Violation::Swap {
                tick: 2,
                robots: [0, 1],
            },
        ),
        (
            vec![vec![a, below], vec![b, middle, a]],
            Violation::Goal { robot: 0 },
        ),
    ] {
        assert_eq!(fleet.validate(&paths), Err(fault));
    }
}

#[test]
fn bad_ends_and_too_large_fleets_are_refused() {
    let [a, b, solid, off] = [0, 1, 2, 3].map(|col| Pos::new(0, col));
    let error = |trips: &[(Pos, Pos)]| {
        Fleet::new("..#".parse().unwrap(), trips.iter().copied()).unwrap_err()
    };
    assert_eq!(
        error(&[(a, b), (b, b)]),
        FleetError::Shared(0, 1, "goal", b)
    );
    assert_eq!(error(&[(solid, a)]), FleetError::Solid(0, "start", solid));
    assert_eq!(error(&[(a, off)]), FleetError::OffMap(0, "goal", off));
    let crowd = Fleet::new(Mask::new(Size::new(1024, 1024)), vec![(a, b); 257]);
    assert_eq!(crowd.unwrap_err(), FleetError::TooLarge(257, 1 << 20));
}
