//! How a fleet looks. A robot is named by its number, as in messages.

use grid_core::draw::{Ink, Picture};
use grid_core::{Draw, Pos};

use super::joint::Configuration;
use super::problem::Fleet;
use super::schedule::Schedule;

impl Fleet {
    /// The robots on these cells, each with its number and a colour. The goal of robot 3 is `g3`.
    pub fn picture(&self, cells: impl IntoIterator<Item = Pos>) -> Picture<'_> {
        let mut picture = Picture::of(self.map());
        for (robot, &(_, goal)) in self.trips().iter().enumerate() {
            picture.add([goal], Ink::Target, format!("g{robot}"));
        }
        for (robot, cell) in cells.into_iter().enumerate() {
            picture.add([cell], Ink::Piece(robot), robot.to_string());
        }
        picture
    }

    /// A picture whose [`svg`](Picture::svg) shows the whole fleet moving, with each goal as a ring
    /// in its robot's colour.
    pub fn animation(&self, schedule: &Schedule) -> Picture<'_> {
        let mut picture = Picture::of(self.map());
        for (robot, path) in schedule.paths().iter().enumerate() {
            picture.add_mover(path.iter().copied(), Ink::Piece(robot), robot.to_string());
        }
        picture
    }
}

impl Draw for Fleet {
    fn draw(&self, state: &Configuration) -> Picture<'_> {
        self.picture(self.cells(state))
    }
}
