//! Proofs from the shape of a connected floor that there is no plan.
//!
//! **On a ring**, robots keep their cyclic order.
//!
//! **In a corridor** that is the only way between two sides, they keep their order too:
//!
//! ```text
//! . . # # # # # . #
//! . . u . . . . v .      the corridor runs from u to v; either may be a dead end
//! . . . # # # # . #
//! ```
//!
//! Line the robots up: those on the one side, those along the corridor, those on the other side. A
//! robot can leave the corridor at `u` only when all those before it have gone there first. If `u`
//! is on a cycle, which can turn even when it is full, they may fill that side. If not, the robot
//! needs a cell for itself as well. So only the first few of the line ever get in or out at `u`,
//! and only the last few at `v`. If no robot is among both, each of the two sets stays as it is,
//! and every robot between them keeps its place in the line.

use std::ops::ControlFlow;

use grid_core::{Limit, Meter};
use itertools::Itertools;

use super::floor::{Floor, NONE, Vertex};
use super::instance::Instance;
use crate::breadth_first::breadth_first;

/// A robot that would have to get past another where it cannot, if the shape shows one.
pub(super) fn stuck_robot(
    instance: &Instance,
    meter: &mut Meter<'_>,
) -> Result<Option<usize>, Limit> {
    let floor = &instance.floor;
    if instance.robots() < 2 {
        return Ok(None);
    }
    let is_inner = |vertex: Vertex| floor.neighbours(vertex).len() == 2;
    meter.hold(16 * floor.len())?;
    if floor.vertices().all(is_inner) {
        return Ok(out_of_cyclic_order(instance));
    }
    let empty_cells = floor.len() - instance.robots();
    let mut sides = Sides {
        floor,
        marks: vec![0; floor.len()],
        stamp: 0,
    };
    for end in floor.vertices().filter(|&vertex| !is_inner(vertex)) {
        for &second in floor.neighbours(end) {
            let corridor = walk(floor, end, second);
            // With more empty cells, some robot can get out at both ends.
            if end >= corridor[corridor.len() - 1] || empty_cells > corridor.len() {
                continue;
            }
            meter.tick(0)?;
            if let Some(robot) = sides.out_of_line(instance, &corridor) {
                return Ok(Some(robot));
            }
        }
    }
    Ok(None)
}

/// The vertices from `first` on through `second`, until one has not just two neighbours, or is the
/// first again.
fn walk(floor: &Floor, first: Vertex, second: Vertex) -> Vec<Vertex> {
    let mut vertices = vec![first, second];
    while let [.., from, to] = vertices[..]
        && to != first
        && let Some(next) = floor.onward(from, to)
    {
        vertices.push(next);
    }
    vertices
}

/// The robots that stand on these vertices of a line, in its order.
fn robots_along(line: &[Vertex], standing: &[Vertex]) -> Vec<usize> {
    let robot_at: hashbrown::HashMap<Vertex, usize> = standing.iter().copied().zip(0..).collect();
    line.iter()
        .filter_map(|vertex| robot_at.get(vertex).copied())
        .collect()
}

fn out_of_cyclic_order(instance: &Instance) -> Option<usize> {
    let order_from_robot_0 = |standing: &[Vertex]| {
        let ring = walk(&instance.floor, 0, instance.floor.neighbours(0)[0]);
        let mut order = robots_along(&ring[1..], standing);
        let first = order.iter().position(|&robot| robot == 0).unwrap_or(0);
        order.rotate_left(first);
        order
    };
    let at_start = order_from_robot_0(&instance.starts);
    let at_goal = order_from_robot_0(&instance.goals);
    let mut pairs = at_start.into_iter().zip(at_goal);
    pairs
        .find(|(now, wanted)| now != wanted)
        .map(|(now, _)| now)
}

/// Floods the sides of corridors. Each flood has a higher stamp, so that nothing is ever cleared.
struct Sides<'a> {
    floor: &'a Floor,
    /// By vertex: the stamp of the last flood that met it.
    marks: Vec<u64>,
    stamp: u64,
}

/// The floor beyond one end of a corridor.
struct Side {
    /// The stamps of its vertices.
    stamps: std::ops::RangeInclusive<u64>,
    /// How many robots of the line can ever get out at this end.
    capacity: usize,
}

impl Sides<'_> {
    /// A robot whose place in the line would have to change, and cannot.
    fn out_of_line(&mut self, instance: &Instance, corridor: &[Vertex]) -> Option<usize> {
        let last = corridor.len() - 1;
        let near = self.side(corridor[0], corridor[1], corridor[last])?;
        let far = self.side(corridor[last], corridor[last - 1], NONE)?;
        let robots = instance.robots();
        if near.capacity + far.capacity > robots {
            return None;
        }
        // By robot: its place in the line. The first few share one, and so do the last few.
        let places = |standing: &[Vertex]| {
            let on_side = |side: &Side| {
                let is_there =
                    |&vertex: &Vertex| side.stamps.contains(&self.marks[vertex as usize]);
                standing.iter().positions(is_there).collect_vec()
            };
            let line = [
                on_side(&near),
                robots_along(corridor, standing),
                on_side(&far),
            ]
            .concat();
            let mut places = vec![0; robots];
            for (place, robot) in (1..).zip(line) {
                places[robot] = usize::clamp(place, near.capacity, robots + 1 - far.capacity);
            }
            places
        };
        let mut pairs = places(&instance.starts)
            .into_iter()
            .zip(places(&instance.goals));
        pairs.position(|(now, wanted)| now != wanted)
    }

    /// Floods each branch of `end` but the one through `inward`. `None` if that meets `other_end`,
    /// so that there is a way round the corridor.
    fn side(&mut self, end: Vertex, inward: Vertex, other_end: Vertex) -> Option<Side> {
        let first_stamp = self.stamp + 1;
        let mut cells = 0;
        let mut is_on_cycle = false;
        for &branch in self
            .floor
            .neighbours(end)
            .iter()
            .filter(|&&it| it != inward)
        {
            if self.marks[branch as usize] >= first_stamp {
                is_on_cycle = true;
                continue;
            }
            self.stamp += 1;
            self.marks[branch as usize] = self.stamp;
            let way_round = breadth_first(branch, |from, _, next| {
                if from == other_end {
                    return ControlFlow::Break(());
                }
                cells += 1;
                for &to in self.floor.neighbours(from) {
                    if to != end && self.marks[to as usize] < first_stamp {
                        self.marks[to as usize] = self.stamp;
                        next.push(to);
                    }
                }
                ControlFlow::Continue(())
            });
            if way_round.is_some() {
                return None;
            }
        }
        Some(Side {
            stamps: first_stamp..=self.stamp,
            capacity: cells + usize::from(is_on_cycle),
        })
    }
}
