//! The robots on their map.

use std::sync::{Arc, OnceLock};

use grid_core::{Limits, Mask, Meter, Pos, StateSpace, Successors};
use hashbrown::HashMap;

use super::error::{self, FleetError};
use super::instance::Instance;
use super::joint::{Action, Configuration};

/// Robots on a map, each with its start and its goal.
///
/// A [`Planner`](super::Planner) solves it. It is also a plain [`StateSpace`], which suits up to
/// about five robots.
#[derive(Clone, Debug)]
#[doc(alias = "mapf", alias = "multi-agent")]
pub struct Fleet {
    map: Mask,
    trips: Vec<(Pos, Pos)>,
    /// For the state space alone, and made when that is first used.
    instance: OnceLock<Arc<Instance>>,
}

impl Fleet {
    /// The limit on robots times open cells. A search keeps a byte for each, or five on a floor
    /// where ways are over 500 steps longer than they would be without walls.
    pub const MAX_ROBOT_CELLS: usize = error::MAX_ROBOT_CELLS;

    /// One robot for each start and goal. [`scenarios`](grid_core::path::scenarios) reads them from
    /// a Moving AI file.
    ///
    /// # Errors
    /// If an end is solid or off the map, two starts or two goals are equal, or the fleet is too
    /// large.
    pub fn new(map: Mask, trips: impl IntoIterator<Item = (Pos, Pos)>) -> Result<Self, FleetError> {
        let trips: Vec<(Pos, Pos)> = trips.into_iter().collect();
        FleetError::check_size(&map, trips.len())?;
        let mut taken = HashMap::new();
        for (robot, &(start, goal)) in trips.iter().enumerate() {
            for (end, cell) in [("start", start), ("goal", goal)] {
                FleetError::check_end(&map, robot, end, cell)?;
                if let Some(other) = taken.insert((end, cell), robot) {
                    let robots = [other, robot];
                    return Err(FleetError::Shared { robots, end, cell });
                }
            }
        }
        Ok(Self {
            map,
            trips,
            instance: OnceLock::new(),
        })
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// Each robot's start and goal.
    #[must_use]
    pub fn trips(&self) -> &[(Pos, Pos)] {
        &self.trips
    }

    /// The cell of each robot in a state of this fleet.
    pub fn cells<'a>(&'a self, state: &'a Configuration) -> impl Iterator<Item = Pos> {
        let floor = &self.instance().floor;
        state.vertices().map(|vertex| floor.cell(vertex))
    }

    pub(super) fn instance(&self) -> &Instance {
        self.instance.get_or_init(|| {
            let mut instance = Instance::new(self.map.open_cells().collect(), &self.trips);
            instance
                .make_tables(&mut Meter::new(Limits::new()))
                .expect("the fleet must fit in memory");
            Arc::new(instance)
        })
    }
}

impl StateSpace for Fleet {
    type State = Configuration;
    type Move = Action;

    fn start(&self) -> Configuration {
        self.instance().start()
    }

    fn is_goal(&self, state: &Configuration) -> bool {
        self.instance().is_goal(state)
    }

    fn successors(&self, state: &Configuration, next: &mut Successors<Action, Configuration>) {
        self.instance().successors(state, next);
    }

    fn cost(&self, from: &Configuration, action: &Action, to: &Configuration) -> u64 {
        self.instance().cost(from, action, to)
    }

    fn estimate(&self, state: &Configuration) -> u64 {
        self.instance().estimate(state)
    }
}
