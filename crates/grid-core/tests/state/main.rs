//! The small types, each against a plain twin.

mod cells;
mod places;
mod ranking;
mod sizes;
mod small_grid;
mod symmetries;

use fastrand::Rng;
use grid_core::{Pos, Size};

fn random_cell(size: Size, rng: &mut Rng) -> Pos {
    size.cell(rng.usize(..size.area()))
}
