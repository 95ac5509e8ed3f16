//! A plan for a whole fleet.

use grid_core::Pos;

/// A path for each robot of a [`Fleet`](super::Fleet), such that none collide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Schedule {
    pub(super) paths: Vec<Vec<Pos>>,
    pub(super) lower_bound: u64,
}

impl Schedule {
    /// For each robot, its cell at each tick up to its last arrival at its goal, where it stays.
    #[must_use]
    pub fn paths(&self) -> &[Vec<Pos>] {
        &self.paths
    }

    /// The sum of the robots' costs.
    #[must_use]
    #[doc(alias = "sum_of_costs", alias = "flowtime")]
    pub fn cost(&self) -> u64 {
        self.paths
            .iter()
            .map(|path| path.len().saturating_sub(1) as u64)
            .sum()
    }

    /// The tick at which the last robot arrives.
    #[must_use]
    pub fn makespan(&self) -> usize {
        self.paths
            .iter()
            .map(|path| path.len().saturating_sub(1))
            .max()
            .unwrap_or(0)
    }

    /// No schedule costs less than this.
    #[must_use]
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proven that no schedule costs less.
    #[must_use]
    pub fn is_optimal(&self) -> bool {
        self.cost() == self.lower_bound
    }

    /// The cell of each robot at this tick.
    pub fn cells(&self, tick: usize) -> impl Iterator<Item = Pos> {
        self.paths
            .iter()
            .filter_map(move |path| path.get(tick).or(path.last()).copied())
    }
}
