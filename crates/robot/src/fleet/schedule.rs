//! A plan for a whole fleet, and its pictures.

use grid_core::draw::{Ink, Picture};
use grid_core::{Draw, Pos};

use super::{Configuration, Fleet};

/// A path for each robot of a [`Fleet`], such that none collide.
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

impl Fleet {
    /// The goals, and the robots on these cells. Each robot has a colour, and a letter from `A` to `Z` and round again.
    pub fn picture(&self, cells: impl IntoIterator<Item = Pos>) -> Picture<'_> {
        let mut picture = Picture::of(self.map());
        for (robot, &(_, goal)) in self.trips().iter().enumerate() {
            picture.add([goal], Ink::Target, letter(robot).to_lowercase());
        }
        for (robot, cell) in cells.into_iter().enumerate() {
            picture.add([cell], Ink::Piece(robot), letter(robot));
        }
        picture
    }

    /// A self-contained, looping SVG of under 4 MB in which the whole fleet moves, with each goal in its robot's colour.
    #[must_use]
    pub fn svg(&self, schedule: &Schedule, title: &str) -> String {
        let mut picture = Picture::of(self.map());
        for (robot, path) in schedule.paths.iter().enumerate() {
            picture.add_mover(path.iter().copied(), Ink::Piece(robot), letter(robot));
        }
        picture.svg(title)
    }
}

impl Draw for Fleet {
    fn draw(&self, state: &Configuration) -> Picture<'_> {
        self.picture(self.cells(state))
    }
}

fn letter(robot: usize) -> String {
    char::from(b'A' + (robot % 26) as u8).into()
}
