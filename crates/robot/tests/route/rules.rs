//! What a body may do, and what a problem must be.

use grid_core::{Mask, Pos, Search, Size, StateSpace, Successors};
use robot::{Body, BodyError, Move, Robot, RobotError, Turn, fewest_moves};

use crate::{map, robot, steps};

fn domino_steps(rows: &str) -> Option<usize> {
    steps(&robot(map(rows), "##"))
}

#[test]
fn the_problems_example_takes_seven_moves() {
    let rows = [
        [0, 0, 0, 1, 1],
        [0, 0, 0, 1, 0],
        [0, 1, 0, 1, 1],
        [1, 1, 0, 0, 1],
        [0, 0, 0, 0, 0],
    ];
    assert_eq!(fewest_moves(&rows), Ok(Some(7)));
}

#[test]
fn poses_are_visited_and_not_cells() {
    let seven = "0000000/1000011/0100000/0001100/0000000/0001001/0100000";
    assert_eq!(domino_steps(seven), Some(12));
    let eight = "00000010/00110101/10000010/00010000/00001011/00101000/10000000/00000010";
    assert_eq!(domino_steps(eight), Some(14));
}

#[test]
fn no_route_is_not_zero_steps() {
    assert_eq!(
        [".../.#./...", ".../..#", ".."].map(domino_steps),
        [None, None, Some(0)]
    );
}

#[test]
fn a_pose_is_a_set_of_cells() {
    let robot = robot(Mask::new(Size::new(5, 5)), "##");
    assert_eq!(steps(&robot), Some(7));
    assert_eq!(Search::new(&robot).explore_states().unwrap().len(), 40);
    assert_eq!(robot.pose(Pos::ORIGIN, 2), Some(robot.start()));
    assert_eq!(robot.pose(Pos::new(4, 0), 1), None);
}

#[test]
fn a_turn_needs_exactly_the_cells_that_it_sweeps() {
    for (needs, start, pivot) in [
        (map("###/###/##."), Pos::ORIGIN, Pos::ORIGIN),
        (map("##./###/.##"), Pos::new(1, 0), Pos::new(1, 1)),
    ] {
        for wall in needs.size().cells().filter(|cell| cell.row != start.row) {
            let builder = Robot::builder(Mask::from_fn(needs.size(), |cell| cell == wall));
            let robot = builder
                .body("###".parse().unwrap())
                .start(start)
                .build()
                .unwrap();
            let mut next = Successors::new();
            robot.successors(&robot.start(), &mut next);
            let can_turn = next
                .drain()
                .any(|(step, _)| step == Move::Turn(Turn::Clockwise, pivot));
            assert_eq!(can_turn, !needs[wall], "{wall}");
        }
    }
}

#[test]
fn a_square_gains_ground_by_turning_about_a_corner() {
    assert_eq!(
        steps(&robot(Mask::new(Size::new(12, 12)), "###/###/###")),
        Some(9)
    );
}

#[test]
fn the_largest_body_turns_between_walls() {
    let hook = format!("{}{}", "#".repeat(16), "/#...............".repeat(15));
    let posts = [Pos::new(20, 30), Pos::new(40, 9)];
    let map = Mask::from_fn(Size::new(50, 70), |cell| posts.contains(&cell));
    assert!(steps(&robot(map, &hook)).is_some_and(|steps| steps < 20));
}

#[test]
fn bad_problems_are_errors() {
    let size = Size::new(2, 2);
    let far = Pos::new(i32::MAX, i32::MAX);
    let error = |builder: robot::RobotBuilder| builder.build().unwrap_err();
    let on = |rows| Robot::builder(map(rows));
    assert_eq!(error(on(".#/.#")), RobotError::StartBlocked(Pos::new(0, 1)));
    assert_eq!(
        error(on("../..").start(far)),
        RobotError::StartOffMap(far, size)
    );
    assert_eq!(
        error(on("../..").goal(far)),
        RobotError::GoalOffMap(far, size)
    );
    let on_no_rows = fewest_moves::<u8>(&[[]; 0]);
    assert!(matches!(on_no_rows, Err(RobotError::StartOffMap(..))));
}

#[test]
fn bad_bodies_are_errors() {
    let error = |shape: &str| shape.parse::<Body>().unwrap_err();
    assert_eq!(error("#.#"), BodyError::Disconnected);
    assert_eq!(error(".."), BodyError::Empty);
    assert_eq!(error(&"#".repeat(17)), BodyError::TooLarge);
    for shape in ["Title/##", "##//##", ""] {
        assert!(matches!(error(shape), BodyError::Parse(_)), "{shape}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms_are_fixed_and_checked() {
    let json = r#"[[[0,0],[0,1],[1,0]],{"corner":[1,2],"quarter_turns":3},[{"slide":"up"},{"turn":["clockwise",[0,1]]}],"astar"]"#;
    let stored: (Body, robot::Pose, Vec<Move>, robot::Engine) = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&stored).unwrap(), json);
    assert!(serde_json::from_str::<Body>("[[0,0],[0,2]]").is_err());
    assert!(serde_json::from_str::<robot::Pose>(r#"{"corner":[0,0],"quarter_turns":4}"#).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn a_route_is_stored_with_its_reason_and_opens_without_one() {
    use robot::{Reason, Route, Router};

    let route = Router::new(&robot(map("..#."), "##")).route();
    let mut stored = serde_json::to_value(&route).unwrap();
    assert_eq!(
        serde_json::from_value::<Route>(stored.clone()).unwrap(),
        route
    );
    stored.as_object_mut().unwrap().remove("reason");
    let opened: Route = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(
        opened.plan().unwrap_err().reason(),
        Some(&Reason::Unrecorded)
    );
    assert_eq!(serde_json::to_value(&opened).unwrap(), stored);
}
