//! What holds on the lattice and off it alike: reasons, limits, and numbers out of range.

use std::time::Duration;

use grid_core::{Limit, Limits, Pos, Size};
use itertools::Itertools;
use robot::Reason;
use robot::drive::{Driver, MapFrame, VehicleError};

use crate::cart;

#[test]
fn a_goal_out_of_reach_has_a_reason_and_a_limit_covers_the_preparation() {
    for is_on_lattice in [false, true] {
        let drive_to = |x, limits| {
            let builder = cart("..#..", 1.0, 1.0)
                .start([0.5, 0.5], 0.0)
                .lattice(is_on_lattice);
            let vehicle = builder.goal([x, 0.5], None).build().unwrap();
            Driver::new(&vehicle).limits(limits).drive().unwrap_err()
        };
        assert_eq!(
            drive_to(2.5, Limits::new()).reason(),
            Some(&Reason::GoalBlocked)
        );
        assert_eq!(
            drive_to(4.5, Limits::new()).reason(),
            Some(&Reason::WalledOff)
        );
        let no_time = Limits::new().timeout(Duration::ZERO);
        assert_eq!(drive_to(1.5, no_time).limit(), Some(Limit::Time));
        assert_eq!(
            drive_to(1.5, Limits::new().max_memory(10)).limit(),
            Some(Limit::Memory)
        );
    }
}

#[test]
fn a_huge_cost_is_never_taken_for_a_dead_end() {
    for is_on_lattice in [false, true] {
        let trip = cart(".../...", 0.5, 0.5)
            .start([0.5, 0.5], 0.0)
            .lattice(is_on_lattice);
        let trip = trip.goal([2.5, 1.5], None);
        let vehicle = trip.clone().turn_cost(1e18).build().unwrap();
        let cost = Driver::new(&vehicle).drive().unwrap().cost();
        assert!((0.5e18..1.01e18).contains(&cost), "{cost}");
        let dear_in_every_way = trip.turn_cost(f64::MAX).reverse_cost(Some(f64::MAX));
        let found = Driver::new(&dear_in_every_way.build().unwrap()).drive();
        assert_eq!(found.err(), is_on_lattice.then_some(Limit::Cost.into()));
    }
}

#[test]
fn the_poses_of_a_route_are_as_close_as_asked() {
    let trip = cart(&["........"; 8].join("/"), 1.0, 1.0).turning_radius(2.0);
    let vehicle = trip
        .start([2.0, 2.0], 0.0)
        .goal([2.0, 6.0], Some(180.0))
        .build();
    let route = Driver::new(&vehicle.unwrap()).drive().unwrap();
    let poses = route.poses(0.1).collect_vec();
    assert_eq!(poses.last(), route.waypoints().last());
    for (from, to) in poses.iter().tuple_windows() {
        assert!((to.x - from.x).hypot(to.y - from.y) <= 0.1);
        assert!(((to.x - 2.0).hypot(to.y - 4.0) - 2.0).abs() < 1e-6);
    }
}

#[test]
fn a_place_on_a_border_is_in_the_cell_to_the_right_or_above() {
    let frame = MapFrame::new(0.5, [-1.0, 0.0]);
    let size = Size::new(4, 4);
    assert_eq!(frame.cell([0.0, 0.5], size), Some(Pos::new(2, 2)));
    assert_eq!(frame.cell([1.0, 0.5], size), None);
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let of_length = |length| {
        cart("...#", length, 1.0)
            .start([1.5, 0.5], 0.0)
            .goal([0.5, 0.5], None)
    };
    let good = || of_length(1.0);
    for (builder, words) in [
        (of_length(0.0), "length, width or radius"),
        (of_length(f64::NAN), "length, width or radius"),
        (of_length(257.0), "257 cells across"),
        (good().clearance(-1.0), "clearance"),
        (good().clearance(0.1), "edge of the map"),
        (good().keep_away(-1.0), "keep away"),
        (good().turning_radius(0.0), "turning radius"),
        (good().turn_cost(f64::INFINITY), "turn cost"),
        (good().reverse_cost(Some(0.0)), "reverse cost"),
        (good().start([3.5, 0.5], 0.0), "solid cell at 3.500,0.500"),
        (good().start([1.5, 0.5], f64::NAN), "heading"),
        (good().goal([4.0, 0.5], None), "goal is off the map"),
        (good().goal([f64::NAN, 1e300], None), "goal is off the map"),
        (
            good().lattice(true).start([1.5, 0.5], 3.0),
            "multiple of 45",
        ),
        (good().lattice(true).turning_radius(1.0), "on the lattice"),
        (good().lattice(true).keep_away(1.0), "on the lattice"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let error = cart("..", 1.0, 1.0).build().unwrap_err();
    assert_eq!(error, VehicleError::Missing("start"));
}
