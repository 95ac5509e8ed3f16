//! Rules of any reach, compiled into what flows from a tile into each word around it.
//!
//! A *lane* is one word of a tile's clearance. Rules that differ only in the cells that they sweep
//! share one.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::tile::{TileGrid, parts};
use crate::lattice::Lattice;

/// The part of one lane that lands in one word.
struct Flow {
    lane: u32,
    /// The mode before the move.
    from: u32,
    rotation: u32,
    mask: u64,
}

/// A word that a tile's moves can land in, and all that flows there.
pub(super) struct Target {
    /// What to add to the tile's number.
    pub(super) tiles: isize,
    pub(super) mode: usize,
    flows: Vec<Flow>,
}

impl Target {
    /// What arrives from a tile with these places by mode, and these clearances by lane.
    #[inline]
    pub(super) fn arriving(&self, places: &[u64], clear: &[u64]) -> u64 {
        let mut arriving = 0;
        for flow in &self.flows {
            let leaving = places[flow.from as usize] & clear[flow.lane as usize] & flow.mask;
            arriving |= leaving.rotate_left(flow.rotation);
        }
        arriving
    }
}

/// All the rules of a lattice.
pub(super) struct Flows {
    pub(super) lane_of_rule: Vec<usize>,
    pub(super) lane_count: usize,
    pub(super) targets: Vec<Target>,
}

pub(super) fn compile<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> Flows {
    let motions = lattice.rules.iter().map(|rule| rule.motion);
    let lanes = motions.clone().sorted().dedup().collect_vec();
    let lane_of = |motion| lanes.partition_point(|&other| other < motion);
    let mut targets = BTreeMap::new();
    for (lane, motion) in (0..).zip(&lanes) {
        for part in parts(motion.shift) {
            let target = targets.entry((part.tiles, motion.to)).or_insert(Target {
                tiles: tile_grid.stride(part.tiles),
                mode: motion.to.index(),
                flows: Vec::new(),
            });
            target.flows.push(Flow {
                lane,
                from: motion.from.0,
                rotation: part.rotation,
                mask: part.mask,
            });
        }
    }
    Flows {
        lane_of_rule: motions.map(lane_of).collect(),
        lane_count: lanes.len(),
        targets: targets.into_values().collect(),
    }
}
