//! The lattice as a state space, and its search.

use std::f64::consts::{FRAC_PI_4, SQRT_2};
use std::ops::ControlFlow;
use std::sync::OnceLock;

use grid_core::draw::{Ink, Picture};
use grid_core::{
    Draw, Grid, Indexed, Limit, Limits, Mask, Meter, Outcome, Plan, Search, StateSpace, Successors,
};

use super::free_space::FreeSpace;
use super::pose::{AHEAD, Goal, GridPose, Motion};
use super::prices::Prices;
use super::swept_area;
use crate::breadth_first::breadth_first;
use crate::drive::leg::{Leg, Pose, Target};
use crate::drive::outline::Outline;
use crate::drive::steering::Steering;
use crate::reason::Reason;

/// On larger maps the states go into a hash table instead of arrays for them all.
const MOST_DENSE_STATES: u64 = 1 << 28;

/// The state space of a vehicle that keeps to the centres of cells and to eight headings, from
/// [`Vehicle::lattice`](crate::drive::Vehicle::lattice).
///
/// A move goes one cell forwards or backwards, or turns 45°. A turn may be checked as if the body
/// were a tenth of a cell larger, and a body two cells wide needs a gap of three.
///
/// Every engine of `grid_core::search` solves it. Costs there are in whole units of at most a
/// ten-thousandth of a cell. A search takes up to 100 bytes a cell.
#[derive(Clone, Debug)]
#[doc(alias = "state lattice")]
pub struct PoseLattice {
    map: Mask,
    body: Outline,
    start: GridPose,
    goal: Goal,
    prices: Prices,
    /// Made by the first search, so that a driver's limits cover it.
    free_space: OnceLock<FreeSpace>,
}

impl PoseLattice {
    /// Between the poses of the lattice that are nearest to these.
    pub(in crate::drive) fn new(
        map: &Mask,
        body: &Outline,
        steering: Steering,
        start: Pose,
        goal: Target,
    ) -> Self {
        let size = map.size();
        let end = GridPose::nearest(Pose::new(goal.point, goal.heading.unwrap_or(0.0)), size);
        let fits = |&heading: &u8| {
            let covered = swept_area::standing(body, heading.into());
            covered.iter().all(|&offset| map.is_open(end.cell + offset))
        };
        let wanted = (0..8).filter(|&heading| goal.heading.is_none() || heading == end.heading);
        Self {
            map: map.clone(),
            body: body.clone(),
            start: GridPose::nearest(start, size),
            goal: Goal {
                cell: end.cell,
                headings: wanted.filter(fits).collect(),
            },
            prices: Prices::new(steering, size.area()),
            free_space: OnceLock::new(),
        }
    }

    /// A leg for each straight run and each turn of 45°, or `None` if there is no route.
    pub(in crate::drive) fn cheapest_route(
        &self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Leg>>, Limit> {
        if self.goal.headings.is_empty() {
            return Ok(None);
        }
        self.prepare(meter)?;
        let search = Search::new(self).within(meter);
        let report = if self.state_count() <= MOST_DENSE_STATES {
            search.dense_astar()
        } else {
            search.astar()
        };
        match report.outcome {
            Outcome::Solved(plan) => Ok(Some(self.legs(&plan))),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped(limit) => Err(limit),
        }
    }

    /// The first reason that holds, given that there is no route.
    pub(in crate::drive) fn reason(&self) -> Reason {
        if self.goal.headings.is_empty() {
            return Reason::GoalBlocked;
        }
        Reason::for_one_cell(&self.map, self.start.cell, self.goal.cell).unwrap_or(Reason::NoRoom)
    }

    /// Open where the turning point can get to.
    pub(in crate::drive) fn reachable(&self, meter: &mut Meter<'_>) -> Result<Mask, Limit> {
        self.prepare(meter)?;
        // A bit for each heading that is reached.
        let mut headings = Grid::new(self.map.size(), 0_u8);
        headings[self.start.cell] = 1 << self.start.heading;
        let mut moves = Successors::new();
        let stopped = breadth_first(self.start, |pose, _, next| {
            self.successors(&pose, &mut moves);
            for (_, to) in moves.drain() {
                let bit = 1 << to.heading;
                if headings[to.cell] & bit == 0 {
                    headings[to.cell] |= bit;
                    next.push(to);
                }
            }
            meter
                .tick(1)
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        match stopped {
            Some(limit) => Err(limit),
            None => Ok(headings.mask(|&reached| reached == 0)),
        }
    }

    fn legs(&self, plan: &Plan<GridPose, Motion>) -> Vec<Leg> {
        let is_run = |motion| matches!(motion, Motion::Forward | Motion::Backward);
        let mut legs = Vec::new();
        let mut moves_made = 0;
        for stretch in plan.moves().chunk_by(|&a, &b| a == b && is_run(a)) {
            let pose = plan.states()[moves_made];
            let step = if pose.heading.is_multiple_of(2) {
                1.0
            } else {
                SQRT_2
            };
            let length = step * f64::from(stretch.len() as u32);
            let from = pose.exact(self.map.size());
            legs.push(match stretch[0] {
                Motion::Forward => Leg::new(from, length, 0.0),
                Motion::Backward => Leg::new(from, -length, 0.0),
                Motion::Left => Leg::new(from, 0.0, FRAC_PI_4),
                Motion::Right => Leg::new(from, 0.0, -FRAC_PI_4),
            });
            moves_made += stretch.len();
        }
        legs
    }

    fn prepare(&self, meter: &mut Meter<'_>) -> Result<&FreeSpace, Limit> {
        if let Some(free_space) = self.free_space.get() {
            return Ok(free_space);
        }
        let free_space = FreeSpace::new(&self.map, &self.body, &self.goal, meter)?;
        Ok(self.free_space.get_or_init(|| free_space))
    }

    #[inline]
    fn free_space(&self) -> &FreeSpace {
        self.free_space.get().unwrap_or_else(|| {
            self.prepare(&mut Meter::new(Limits::new()))
                .expect("the map must fit in memory")
        })
    }
}

impl StateSpace for PoseLattice {
    type State = GridPose;
    type Move = Motion;

    fn start(&self) -> GridPose {
        self.start
    }

    #[inline]
    fn is_goal(&self, pose: &GridPose) -> bool {
        pose.cell == self.goal.cell && self.goal.headings.contains(&pose.heading)
    }

    #[inline]
    fn successors(&self, pose: &GridPose, next: &mut Successors<Motion, GridPose>) {
        let FreeSpace { steps, turns, .. } = self.free_space();
        let cell = pose.cell;
        let heading = pose.heading % 8;
        let left = (heading + 1) % 8;
        let right = (heading + 7) % 8;
        let ahead = AHEAD[usize::from(heading)];
        let can_step = &steps[usize::from(heading)];
        // A move back, or to the right, sweeps what the move that undoes it does.
        if turns[usize::from(heading)].is_open(cell) {
            next.push(Motion::Left, GridPose::new(cell, left));
        }
        if turns[usize::from(right)].is_open(cell) {
            next.push(Motion::Right, GridPose::new(cell, right));
        }
        if self.prices.may_reverse && can_step.is_open(cell - ahead) {
            next.push(Motion::Backward, GridPose::new(cell - ahead, heading));
        }
        if can_step.is_open(cell) {
            next.push(Motion::Forward, GridPose::new(cell + ahead, heading));
        }
    }

    #[inline]
    fn cost(&self, from: &GridPose, &motion: &Motion, _: &GridPose) -> u64 {
        self.prices.of(motion, from.heading)
    }

    #[inline]
    fn estimate(&self, pose: &GridPose) -> u64 {
        let free_space = self.free_space();
        let Some(cells) = free_space.field.cost(pose.cell) else {
            return u64::MAX;
        };
        let turns = free_space.turn_bound.at(*pose);
        let turning = turns.saturating_mul(self.prices.of(Motion::Left, 0));
        let driving = (cells * self.prices.least_per_cell) as i64 as u64;
        // The largest number would mark a dead end.
        turning.saturating_add(driving).min(u64::MAX - 1)
    }
}

impl Indexed for PoseLattice {
    fn state_count(&self) -> u64 {
        8 * self.map.size().area() as u64
    }

    #[inline]
    fn index(&self, pose: &GridPose) -> u64 {
        let cell = pose.cell.row as u64 * self.map.size().width() as u64 + pose.cell.col as u64;
        8 * cell + u64::from(pose.heading % 8)
    }

    #[inline]
    fn state_at(&self, index: u64) -> GridPose {
        let cell = self.map.size().cell((index / 8) as usize);
        GridPose::new(cell, (index % 8) as u8)
    }
}

/// The cells that the body overlaps, and an arrow for its heading.
impl Draw for PoseLattice {
    fn draw(&self, pose: &GridPose) -> Picture<'_> {
        const ARROWS: [&str; 8] = ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"];
        let heading = usize::from(pose.heading % 8);
        let covered = swept_area::standing(&self.body, heading);
        Picture::of(&self.map)
            .with([self.goal.cell], Ink::Target, "G")
            .with(covered.iter().map(|&it| pose.cell + it), Ink::Piece(1), "")
            .with([pose.cell], Ink::Piece(4), ARROWS[heading])
    }
}
