//! A fleet that never finishes: one tick at a time, with goals that come as robots arrive.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;

use grid_core::regions::{Components, Region};
use grid_core::{Mask, Pos, Regions};
use hashbrown::{HashMap, HashSet};

use super::distances::DistanceTable;
use super::error::FleetError;
use super::floor::{Floor, Vertex};
use super::pibt::Pibt;
use super::swap::Guide;
use crate::breadth_first::breadth_first;

/// The tables of goals that no robot has are kept while they take about this many bytes at most.
const SPARE_TABLE_BYTES: usize = 64 << 20;

/// Steps a working fleet one tick at a time, without a collision.
///
/// ```
/// use robot::fleet::LifelongPlanner;
/// use robot::grid_core::Pos;
///
/// let starts = [Pos::new(0, 0), Pos::new(0, 3)];
/// let mut planner = LifelongPlanner::new("....\n....".parse()?, starts)?;
/// let station = Pos::new(1, 1);
/// planner.set_goal(0, station)?;
/// planner.set_goal(1, station)?;
/// let arrivals: Vec<usize> = (0..6).flat_map(|_| planner.step()).collect();
/// assert_eq!(arrivals, [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The robot that has had its goal longest goes first, and others give way. A robot that arrives has
/// no goal until it is given one, and moves only to let others by. So several may share a station.
///
/// A step looks one tick ahead. Every robot arrives on a floor where each step lies on a loop, while
/// none is held. Robots also back out of dead ends for each other, but that can fail where there
/// are too few empty cells; a [`Planner`](super::Planner) would find a way or prove that there is
/// none.
///
/// A tick takes time linear in the robots. Each goal in use has a table of about a byte a cell,
/// which is filled as far as it is needed, and is kept for the next robot with that goal.
#[derive(Clone, Debug)]
#[doc(alias = "mapd", alias = "online")]
pub struct LifelongPlanner {
    map: Mask,
    regions: Components,
    errands: Errands,
    /// By robot.
    vertices: Vec<Vertex>,
    is_held: Vec<bool>,
    /// By goal.
    tables: HashMap<Vertex, Arc<DistanceTable>>,
    pibt: Pibt,
    tick: u64,
}

#[derive(Clone, Debug)]
struct Errands {
    floor: Floor,
    by_robot: Vec<Option<Errand>>,
}

#[derive(Clone, Debug)]
struct Errand {
    goal: Vertex,
    table: Arc<DistanceTable>,
    /// The tick at which it was given.
    since: u64,
    /// The way round some held robots: from each vertex to the next.
    detour: HashMap<Vertex, Vertex>,
}

impl LifelongPlanner {
    /// A robot on each of these cells, numbered from 0, and none with a goal.
    ///
    /// # Errors
    /// If a start is solid or off the map, two are equal, or the fleet is too large.
    pub fn new(map: Mask, starts: impl IntoIterator<Item = Pos>) -> Result<Self, FleetError> {
        let starts: Vec<Pos> = starts.into_iter().collect();
        FleetError::check_size(&map, starts.len())?;
        let mut taken = HashMap::new();
        for (robot, &cell) in starts.iter().enumerate() {
            let end = "start";
            FleetError::check_end(&map, robot, end, cell)?;
            if let Some(other) = taken.insert(cell, robot) {
                let robots = [other, robot];
                return Err(FleetError::Shared { robots, end, cell });
            }
        }
        let floor = Floor::new(map.open_cells().collect());
        Ok(Self {
            regions: map.open().components(),
            map,
            vertices: starts.iter().map(|&cell| floor.vertex(cell)).collect(),
            is_held: vec![false; starts.len()],
            tables: HashMap::new(),
            pibt: Pibt::new(&floor),
            errands: Errands {
                floor,
                by_robot: vec![None; starts.len()],
            },
            tick: 0,
        })
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// How many steps have been made.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Where each robot is.
    #[must_use]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> {
        self.vertices
            .iter()
            .map(|&vertex| self.errands.floor.cell(vertex))
    }

    /// Where a robot is.
    ///
    /// # Panics
    /// If there is no such robot, as do the other methods that take one.
    #[must_use]
    pub fn cell(&self, robot: usize) -> Pos {
        self.errands.floor.cell(self.vertices[robot])
    }

    /// The goal that a robot has yet to reach.
    #[must_use]
    pub fn goal(&self, robot: usize) -> Option<Pos> {
        let errand = self.errands.by_robot[robot].as_ref()?;
        Some(self.errands.floor.cell(errand.goal))
    }

    /// Sends a robot to a cell, in place of any goal that it has. Others may have the same goal.
    ///
    /// # Errors
    /// If the cell is solid, off the map or walled off from the robot, which then keeps its goal.
    pub fn set_goal(&mut self, robot: usize, cell: Pos) -> Result<(), FleetError> {
        FleetError::check_end(&self.map, robot, "goal", cell)?;
        let region = |cell| self.regions.at(cell).map(Region::index);
        if region(cell) != region(self.cell(robot)) {
            return Err(FleetError::WalledOff { robot, cell });
        }
        if self.goal(robot) == Some(cell) {
            return Ok(());
        }
        let goal = self.errands.floor.vertex(cell);
        self.errands.by_robot[robot] = Some(Errand {
            goal,
            table: self.table(goal),
            since: self.tick,
            detour: HashMap::new(),
        });
        Ok(())
    }

    /// Takes a robot's goal away.
    pub fn clear_goal(&mut self, robot: usize) {
        self.errands.by_robot[robot] = None;
    }

    /// Holds a robot where it is, as while it loads or is broken down, or lets it go again. The
    /// others go round it if they can, and otherwise wait.
    pub fn set_held(&mut self, robot: usize, is_held: bool) {
        self.is_held[robot] = is_held;
    }

    /// Moves every robot by one tick. Returns those that are now on their goals, in order. They
    /// have no goal from then on.
    #[expect(clippy::missing_panics_doc, reason = "staying is always a valid step")]
    pub fn step(&mut self) -> Vec<usize> {
        let robots = 0..self.vertices.len();
        let (mut order, mut free): (Vec<usize>, Vec<usize>) =
            robots.clone().partition(|&robot| self.is_held[robot]);
        let held: Vec<Vertex> = order.iter().map(|&robot| self.vertices[robot]).collect();
        self.plan_detours(&free, &held.iter().copied().collect());
        free.sort_by_key(|&robot| {
            let errand = self.errands.by_robot[robot].as_ref();
            Reverse(errand.map(|errand| self.tick - errand.since))
        });
        order.append(&mut free);
        let next = self.pibt.step(&self.errands, &self.vertices, &order, &held);
        let next = next.expect("every robot can stay where it is");
        next.clone_into(&mut self.vertices);
        self.tick += 1;

        let mut arrived = Vec::new();
        for robot in robots {
            let is_reached = |errand: &mut Errand| errand.goal == self.vertices[robot];
            if self.errands.by_robot[robot].take_if(is_reached).is_some() {
                arrived.push(robot);
            }
        }
        arrived
    }

    fn table(&mut self, goal: Vertex) -> Arc<DistanceTable> {
        let floor = &self.errands.floor;
        let most_spare = (SPARE_TABLE_BYTES / floor.len()).max(1);
        if self.tables.len() > self.vertices.len() + most_spare {
            self.tables.retain(|_, table| Arc::strong_count(table) > 1);
        }
        let table = self.tables.entry(goal);
        Arc::clone(table.or_insert_with(|| Arc::new(DistanceTable::new(floor, goal))))
    }

    /// Gives a detour to each robot whose way is barred by held robots.
    fn plan_detours(&mut self, robots: &[usize], held: &HashSet<Vertex>) {
        let floor = &self.errands.floor;
        for &robot in robots {
            let Some(errand) = &mut self.errands.by_robot[robot] else {
                continue;
            };
            let here = self.vertices[robot];
            let is_barred = match errand.detour.get(&here) {
                Some(next) => held.contains(next),
                None => !held.is_empty() && errand.is_barred(floor, here, held),
            };
            if is_barred {
                errand.detour = errand.way_round(floor, here, held);
            } else if held.is_empty() || !errand.detour.contains_key(&here) {
                errand.detour.clear();
            }
        }
    }
}

impl Errand {
    /// Whether every step towards the goal is onto a held robot, and the goal itself is not held.
    fn is_barred(&self, floor: &Floor, here: Vertex, held: &HashSet<Vertex>) -> bool {
        let distance = self.table.get(floor, here);
        let is_way_on =
            |next: &Vertex| self.table.get(floor, *next) < distance && !held.contains(next);
        distance > 0 && !held.contains(&self.goal) && !floor.neighbours(here).iter().any(is_way_on)
    }

    /// The shortest way past the held robots to a vertex that is nearer the goal than `here`. It is
    /// empty if there is none.
    fn way_round(
        &self,
        floor: &Floor,
        here: Vertex,
        held: &HashSet<Vertex>,
    ) -> HashMap<Vertex, Vertex> {
        let to_beat = self.table.get(floor, here);
        let mut parents: HashMap<Vertex, Vertex> = HashMap::from([(here, here)]);
        let end = breadth_first(here, |from, _, next| {
            if self.table.get(floor, from) < to_beat {
                return ControlFlow::Break(from);
            }
            for &to in floor.neighbours(from) {
                if !held.contains(&to) && parents.try_insert(to, from).is_ok() {
                    next.push(to);
                }
            }
            ControlFlow::Continue(())
        });
        let mut detour = HashMap::new();
        let mut vertex = end.unwrap_or(here);
        while vertex != here {
            detour.insert(parents[&vertex], vertex);
            vertex = parents[&vertex];
        }
        detour
    }
}

impl Guide for Errands {
    fn floor(&self) -> &Floor {
        &self.floor
    }

    #[inline]
    fn distance(&self, robot: usize, vertex: Vertex) -> u32 {
        let errand = self.by_robot[robot].as_ref();
        errand.map_or(0, |errand| errand.table.get(&self.floor, vertex))
    }

    #[inline]
    fn next_on_route(&self, robot: usize, vertex: Vertex) -> Option<Vertex> {
        self.by_robot[robot].as_ref()?.detour.get(&vertex).copied()
    }

    fn has_goal(&self, robot: usize) -> bool {
        self.by_robot[robot].is_some()
    }
}
