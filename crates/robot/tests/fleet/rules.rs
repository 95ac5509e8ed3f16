//! What a fleet and a plan must be.

use grid_core::{Mask, Pos, Size};
use robot::fleet::{Fleet, FleetError, Violation};

use crate::drawn;

#[test]
fn the_validator_names_the_first_fault() {
    let fleet = drawn("A.B/.#.", "b.a/.#.");
    let [a, middle, b] = [0, 1, 2].map(|col| Pos::new(0, col));
    let [below, solid] = [0, 1].map(|col| Pos::new(1, col));
    let fault = |paths: &[&[Pos]]| fleet.validate(paths).unwrap_err();
    let step = |tick, from, to| Violation::Step {
        tick,
        robot: 0,
        from,
        to,
    };
    let robots = [0, 1];

    assert_eq!(
        fault(&[&[a]]),
        Violation::Count {
            paths: 1,
            robots: 2
        }
    );
    assert_eq!(fault(&[&[a], &[]]), Violation::Start { robot: 1 });
    assert_eq!(fault(&[&[a, b], &[b]]), step(1, a, b));
    assert_eq!(fault(&[&[a, below, solid], &[b]]), step(2, below, solid));
    let collision = Violation::Collision {
        tick: 2,
        robots,
        cell: b,
    };
    assert_eq!(fault(&[&[a, middle, b], &[b]]), collision);
    let swap = Violation::Swap { tick: 2, robots };
    assert_eq!(fault(&[&[a, middle, b], &[b, b, middle]]), swap);
    assert_eq!(
        fault(&[&[a, below], &[b, middle, a]]),
        Violation::Goal { robot: 0 }
    );
}

#[test]
fn bad_ends_are_refused() {
    let [a, b, solid, off] = [0, 1, 2, 3].map(|col| Pos::new(0, col));
    let error = |trips: &[(Pos, Pos)]| {
        let fleet = Fleet::new("..#".parse().unwrap(), trips.iter().copied());
        fleet.unwrap_err().to_string()
    };
    assert_eq!(
        error(&[(a, b), (b, b)]),
        "robots 0 and 1 have the same goal (0,1)"
    );
    assert_eq!(error(&[(solid, a)]), "the start (0,2) of robot 0 is solid");
    assert_eq!(
        error(&[(a, off)]),
        "the goal (0,3) of robot 0 is off the map"
    );
}

#[test]
fn too_large_a_fleet_is_refused() {
    let size = Size::new(1024, 1024);
    let fleet = |robots| Fleet::new(Mask::new(size), size.cells().zip(size.cells()).take(robots));
    assert!(fleet(2048).is_ok());
    assert!(matches!(
        fleet(2049),
        Err(FleetError::TooLarge { robots: 2049, .. })
    ));
}
