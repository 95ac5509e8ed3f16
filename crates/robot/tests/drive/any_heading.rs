//! The search at any heading. Every route is replayed in fine steps against the true outline.

use std::f64::consts::{FRAC_PI_4, PI};

use fastrand::Rng;
use grid_core::{Limit, Limits, Mask, NoSolution, Pos, Size};
use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use robot::Reason;
use robot::drive::{Driver, NoTrajectory, Trajectory, Vehicle, VehicleBuilder, Waypoint};

use crate::replay::{Point, Shape, Stretch, stretches};

#[derive(Clone, Debug)]
struct Case {
    map: Mask,
    shape: Shape,
    start: Waypoint,
    goal: Point,
    goal_heading: Option<f64>,
    turning_radius: Option<f64>,
    reverse_cost: Option<f64>,
    keep_away: f64,
}

const TURN_COST: f64 = 0.7;

impl Case {
    fn new(map: Mask, shape: Shape, [x, y, heading]: [f64; 3], goal: &[f64]) -> Self {
        Self {
            map,
            shape,
            start: Waypoint { x, y, heading },
            goal: [goal[0], goal[1]],
            goal_heading: goal.get(2).copied(),
            turning_radius: None,
            reverse_cost: Some(2.0),
            keep_away: 0.0,
        }
    }

    fn builder(&self) -> VehicleBuilder {
        let builder = Vehicle::builder(self.map.clone(), self.shape.footprint.clone())
            .clearance(self.shape.clearance)
            .start([self.start.x, self.start.y], self.start.heading)
            .goal(self.goal, self.goal_heading)
            .turn_cost(TURN_COST)
            .reverse_cost(self.reverse_cost)
            .keep_away(self.keep_away);
        match self.turning_radius {
            Some(radius) => builder.turning_radius(radius),
            None => builder,
        }
    }

    /// The answer, with its route checked.
    fn drive_within(&self, limits: Limits) -> Result<Trajectory, NoTrajectory> {
        let found = Driver::new(&self.builder().build().unwrap())
            .limits(limits)
            .drive();
        if let Ok(route)
        | Err(NoSolution::Stopped {
            best: Some(route), ..
        }) = &found
        {
            self.check(route);
        }
        found
    }

    fn drive(&self) -> Result<Trajectory, NoTrajectory> {
        self.drive_within(Limits::new())
    }

    fn check(&self, route: &Trajectory) {
        let is_at = |pose: &Waypoint, [x, y]: Point, heading: Option<f64>| {
            let is_facing = |wanted: f64| (pose.heading - wanted.rem_euclid(360.0)).abs() < 1e-6;
            (pose.x - x).hypot(pose.y - y) < 1e-9 && heading.is_none_or(is_facing)
        };
        let waypoints = route.waypoints();
        assert!(is_at(
            &waypoints[0],
            [self.start.x, self.start.y],
            Some(self.start.heading)
        ));
        assert!(
            is_at(
                &waypoints[waypoints.len() - 1],
                self.goal,
                self.goal_heading
            ),
            "{self:?}"
        );
        let mut cost = 0.0;
        for stretch in stretches(route) {
            assert!(
                self.is_free(stretch, 0.0),
                "{stretch:?} collides in {self:?}"
            );
            cost += self.cost(stretch);
        }
        assert!((route.cost() - cost).abs() < 1e-4, "{cost} for {route:?}");
    }

    fn is_free(&self, stretch: Stretch, margin: f64) -> bool {
        let mut moments = stretch.moments(self.shape.reach());
        !moments.any(|pose| self.shape.collides(&self.map, pose, margin))
    }

    /// # Panics
    /// If the vehicle cannot steer so.
    fn cost(&self, Stretch { length, turn, .. }: Stretch) -> f64 {
        let driving = if length < -1e-7 {
            -length * self.reverse_cost.unwrap()
        } else {
            length
        };
        if let Some(radius) = self.turning_radius {
            assert!(length.abs() >= radius * turn.abs() * 0.9999 - 1e-7);
            return driving;
        }
        assert!(length.abs() < 1e-6 || turn.abs() < 1e-7);
        driving + TURN_COST * turn.abs() / FRAC_PI_4
    }
}

fn room(height: usize, width: usize) -> Mask {
    Mask::new(Size::new(height, width))
}

/// A map that is solid where the centre of a cell passes the test.
fn map_of(side: usize, is_solid: impl Fn(f64, f64) -> bool) -> Mask {
    Mask::from_fn(Size::new(side, side), |Pos { row, col }| {
        is_solid(f64::from(col) + 0.5, f64::from(side as i32 - row) - 0.5)
    })
}

/// A random body that fits at its start, among random posts.
fn random_case(rng: &mut Rng, kind: usize, share_solid: f32) -> Case {
    loop {
        let map = Mask::from_fn(Size::new(20, 20), |_| rng.f32() < share_solid);
        let mut pose = || {
            [
                2.0 + 16.0 * rng.f64(),
                2.0 + 16.0 * rng.f64(),
                360.0 * rng.f64(),
            ]
        };
        let start = pose();
        let goal = pose();
        let case = Case::new(
            map,
            Shape::random(rng, kind),
            start,
            &goal[..rng.usize(2..=3)],
        );
        if case.builder().build().is_ok() {
            return case;
        }
        assert!(case.shape.collides(&case.map, case.start, 1e-4), "{case:?}");
    }
}

#[test]
fn every_route_replays_against_the_true_outline() {
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for round in 0..150 {
        let mut case = random_case(&mut rng, round, 0.025);
        case.turning_radius = rng.bool().then(|| 0.5 + 3.0 * rng.f64());
        case.reverse_cost = [None, Some(0.5), Some(2.0), Some(2.0)][rng.usize(..4)];
        case.keep_away = [0.0, 0.0, 1.0][rng.usize(..3)];
        let found = case.drive_within(Limits::new().max_states(10_000));
        solved += usize::from(found.is_ok());
        if found == Err(NoSolution::Unsolvable(Reason::GoalBlocked)) {
            let [x, y] = case.goal;
            for degrees in 0..360 {
                let heading = case.goal_heading.unwrap_or(degrees.into());
                assert!(
                    case.shape
                        .collides(&case.map, Waypoint { x, y, heading }, 1e-4)
                );
            }
        }
    }
    assert!(solved > 70, "{solved}");
}

#[test]
fn a_route_costs_no_more_than_one_free_arc() {
    let mut rng = Rng::with_seed(2);
    let mut compared = 0;
    for round in 0..300 {
        let mut case = random_case(&mut rng, round, 0.02);
        let radius = 1.0 + 4.0 * rng.f64();
        let turn = 6.0 * rng.f64() - 3.0;
        let gear = if rng.bool() { 1.0 } else { -1.0 };
        let length = gear * radius * turn.abs() * (1.0 + f64::from(rng.u8(..2)) * rng.f64());
        let arc = Stretch {
            from: case.start,
            length,
            turn,
        };
        if !case.is_free(arc, 0.03) {
            continue;
        }
        let end = arc.moments(1.0).last().unwrap();
        case.goal = [end.x, end.y];
        case.goal_heading = case.goal_heading.and(Some(end.heading));
        case.turning_radius = Some(radius);
        assert!(
            case.drive().unwrap().cost() <= case.cost(arc) + 1e-5,
            "{case:?}"
        );
        compared += 1;
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn between_poses_of_the_lattice_a_route_costs_no_more_than_there() {
    let mut rng = Rng::with_seed(3);
    let mut compared = 0;
    for round in 0..100 {
        let mut case = random_case(&mut rng, round, 0.04);
        let centre = |coordinate: f64| coordinate.floor() + 0.5;
        let eighth = |degrees: f64| (degrees / 45.0).floor() * 45.0;
        case.start = Waypoint {
            x: centre(case.start.x),
            y: centre(case.start.y),
            heading: eighth(case.start.heading),
        };
        case.goal = case.goal.map(centre);
        case.goal_heading = case.goal_heading.map(eighth);
        if let Ok(vehicle) = case.builder().lattice(true).build()
            && let Ok(on_lattice) = Driver::new(&vehicle).drive()
        {
            case.check(&on_lattice);
            assert!(
                case.drive().unwrap().cost() <= on_lattice.cost() + 1e-6,
                "{case:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn a_straight_gap_at_any_angle_needs_only_a_sliver_to_spare() {
    let mut rng = Rng::with_seed(4);
    for round in 0..24 {
        // Two halls, and between them a wall with one slot through it.
        let tilt = if round < 3 { 0.0 } else { PI * rng.f64() };
        let (sin, cos) = tilt.sin_cos();
        let middle = [45.0 + rng.f64(), 45.0 + rng.f64()];
        let local = |x: f64, y: f64| {
            let [dx, dy] = [x - middle[0], y - middle[1]];
            [dx * cos + dy * sin, dy * cos - dx * sin]
        };
        let thickness = 2.0 + 28.0 * rng.f64();
        let slot = 3.0 + 6.0 * rng.f64();
        let map = map_of(90, |x, y| {
            let [along, aside] = local(x, y);
            along.abs() < thickness / 2.0 && aside.abs() > slot / 2.0
        });
        let half_cell = f64::midpoint(sin.abs(), cos.abs());
        let asides = map
            .solid_cells()
            .map(|it| local(f64::from(it.col) + 0.5, 89.5 - f64::from(it.row))[1]);
        let (left, right): (Vec<f64>, Vec<f64>) = asides.partition(|&aside| aside > 0.0);
        let nearest = |asides: Vec<f64>| asides.into_iter().map(f64::abs).fold(f64::MAX, f64::min);
        let width = nearest(left) + nearest(right) - 2.0 * half_cell - 0.3;

        let pose = |along: f64, aside: f64, heading: f64| {
            [
                middle[0] + along * cos - aside * sin,
                middle[1] + along * sin + aside * cos,
                heading,
            ]
        };
        let shape = if round % 3 == 1 {
            Shape::disc(width / 2.0)
        } else {
            Shape::rectangle(1.5 * width, width)
        };
        let start = pose(-30.0, 14.0, 360.0 * rng.f64());
        let mut case = Case::new(map, shape, start, &pose(30.0, -9.0, 360.0 * rng.f64()));
        case.turning_radius = (round % 3 == 2).then_some(5.0);
        let route = case
            .drive()
            .unwrap_or_else(|failure| panic!("{round}: {failure}"));
        assert!(route.waypoints().len() <= 24, "{round}: {route:?}");
    }
}

#[test]
fn an_aisle_that_is_a_little_tilted_is_driven_straight() {
    let (sin, cos) = 3_f64.to_radians().sin_cos();
    let map = map_of(120, |x, y| {
        ((y - 20.0) * cos - (x - 10.0) * sin).abs() > 4.0
    });
    let goal = [10.0 + 100.0 * cos, 20.0 + 100.0 * sin, 3.0];
    let route = Case::new(map, Shape::rectangle(9.0, 6.0), [10.0, 20.0, 3.0], &goal).drive();
    assert_eq!(route.unwrap().waypoints().len(), 2);
}

#[test]
fn a_car_reverses_several_times_to_turn_in_a_narrow_street() {
    let mut case = Case::new(
        room(6, 30),
        Shape::rectangle(4.0, 2.0),
        [15.0, 3.0, 0.0],
        &[15.0, 3.0, 180.0],
    );
    case.turning_radius = Some(6.0);
    let route = case.drive().unwrap();
    let gears = stretches(&route)
        .map(|stretch| stretch.length > 0.0)
        .dedup();
    assert!(gears.count() > 3);
}

#[test]
fn keeping_away_leaves_room_where_there_is_some_and_closes_no_door() {
    let map = map_of(40, |x, y| {
        (12.0..28.0).contains(&x) && (18.0..22.0).contains(&y)
    });
    for turning_radius in [None, Some(3.0)] {
        let mut case = Case::new(
            map.clone(),
            Shape::rectangle(3.0, 2.0),
            [6.0, 20.0, 90.0],
            &[34.0, 20.0],
        );
        case.keep_away = 3.0;
        case.turning_radius = turning_radius;
        assert!(stretches(&case.drive().unwrap()).all(|stretch| case.is_free(stretch, 2.5)));
        case.map = map_of(40, |x, y| {
            (20.0..21.0).contains(&x) && !(8.0..11.0).contains(&y)
        });
        assert!(case.drive().is_ok());
    }
}

/// Whether posts and the edges of the map, linked wherever a disc cannot pass between them, join the
/// bottom edge to the top.
fn posts_bar_the_way(map: &Mask, diameter: f64) -> bool {
    let posts = map.solid_cells().collect_vec();
    let [top, bottom] = [posts.len(), posts.len() + 1];
    let mut sets = UnionFind::new(posts.len() + 2);
    for ((first, a), (second, b)) in iproduct!(posts.iter().enumerate(), posts.iter().enumerate()) {
        let gap = |a: i32, b: i32| f64::from(a.abs_diff(b).saturating_sub(1));
        if gap(a.row, b.row).hypot(gap(a.col, b.col)) < diameter {
            sets.union(first, second);
        }
        if f64::from(a.row) < diameter {
            sets.union(first, top);
        }
        if f64::from(map.size().height() as i32 - 1 - a.row) < diameter {
            sets.union(first, bottom);
        }
    }
    sets.equiv(top, bottom)
}

#[test]
fn a_disc_has_no_room_just_where_posts_bar_the_way() {
    let mut rng = Rng::with_seed(5);
    let mut barred = 0;
    for _ in 0..200 {
        let diameter = 1.05 + 5.0 * rng.f64();
        let share_solid = 1.0 / (diameter + 1.0).powi(2);
        let map = Mask::from_fn(Size::new(20, 44), |cell| {
            (12..32).contains(&cell.col) && rng.f64() < share_solid
        });
        let case = Case::new(
            map,
            Shape::disc(diameter / 2.0),
            [4.0, 10.0, 0.0],
            &[40.0, 10.0],
        );
        let is_proven = case
            .drive_within(Limits::new().max_states(1))
            .is_err_and(|it| it.reason().is_some());
        assert_eq!(
            is_proven,
            posts_bar_the_way(&case.map, diameter),
            "{diameter}\n{}",
            case.map
        );
        barred += usize::from(is_proven);
    }
    assert!((30..170).contains(&barred), "{barred}");
}

#[test]
fn without_a_route_or_a_proof_it_is_stopped() {
    let mut case = Case::new(
        room(3, 9),
        Shape::rectangle(4.6, 2.2),
        [6.5, 1.5, 0.0],
        &[2.5, 1.5, 0.0],
    );
    assert_eq!(case.drive().unwrap().waypoints().len(), 2);
    case.reverse_cost = None;
    assert_eq!(case.drive(), Err(Limit::Resolution.into()));
}

#[test]
fn a_limit_that_is_met_while_it_shortens_a_route_hands_that_over() {
    let map = map_of(30, |x, y| (14.0..16.0).contains(&x) && y < 20.0);
    let case = Case::new(
        map,
        Shape::rectangle(3.0, 2.0),
        [5.2, 5.0, 0.0],
        &[25.0, 5.0],
    );
    let has_route = |states| {
        let found = case.drive_within(Limits::new().max_states(states));
        matches!(found, Err(NoSolution::Stopped { best: Some(_), .. }))
    };
    assert!((0..20_000).step_by(40).any(has_route));
}
