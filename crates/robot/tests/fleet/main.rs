//! The planners against the joint state space, and every schedule against the validator.

mod lifelong;
mod planners;
mod proofs;
mod rules;

use fastrand::Rng;
use grid_core::{Mask, Pos, Regions};
use itertools::Itertools;
use robot::fleet::Fleet;

/// The cells of the letters in a drawing whose rows are joined by `/`, in alphabetical order.
fn lettered_cells(drawing: &str) -> Vec<Pos> {
    let mut letters = Vec::new();
    for (row, line) in (0..).zip(drawing.split('/')) {
        for (col, mark) in (0..).zip(line.chars()) {
            if mark.is_alphabetic() {
                letters.push((mark, Pos::new(row, col)));
            }
        }
    }
    letters.into_iter().sorted().map(|(_, cell)| cell).collect()
}

fn map_under(drawing: &str) -> Mask {
    Mask::from_slashed(&drawing.replace(char::is_alphabetic, ".")).unwrap()
}

/// Two drawings of the map, with a letter for each robot.
fn drawn(starts: &str, goals: &str) -> Fleet {
    let trips = lettered_cells(starts)
        .into_iter()
        .zip(lettered_cells(goals));
    Fleet::new(map_under(starts), trips).unwrap()
}

fn largest_region(map: &Mask) -> Vec<Pos> {
    let regions = map.open().components();
    let largest = regions.iter().max_by_key(|region| region.area());
    largest.map_or(Vec::new(), |region| region.cells().collect())
}

/// Random starts and goals in the largest region.
fn random(rng: &mut Rng, map: Mask, robots: usize) -> Fleet {
    let mut starts = largest_region(&map);
    let mut goals = starts.clone();
    rng.shuffle(&mut starts);
    rng.shuffle(&mut goals);
    Fleet::new(map, starts.into_iter().zip(goals).take(robots)).unwrap()
}
