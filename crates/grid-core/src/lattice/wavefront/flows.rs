//! Rules of any reach, compiled into what flows from a tile into each word around it.

use itertools::Itertools;

use super::tile::{TileGrid, parts};
use crate::lattice::Lattice;

/// The part of one lane that lands in one word.
struct Flow {
    lane: u32,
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
        self.flows.iter().fold(0, |word, flow| {
            word | (places[flow.from as usize] & clear[flow.lane as usize] & flow.mask)
                .rotate_left(flow.rotation)
        })
    }
}

/// The lane of each rule, and the targets. Rules that differ only in the cells they sweep share a lane.
pub(super) fn compile<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> (Vec<usize>, Vec<Target>) {
    let keys = || {
        lattice
            .rules
            .iter()
            .map(|rule| (rule.from, rule.to, rule.shift))
    };
    let motions = keys().sorted().dedup().collect_vec();
    let lanes = keys()
        .map(|key| motions.partition_point(|&motion| motion < key))
        .collect();
    let flows = (0..).zip(&motions).flat_map(|(lane, &(from, to, shift))| {
        parts(shift).map(move |part| {
            (
                (part.tiles, to),
                Flow {
                    lane,
                    from: from.0,
                    rotation: part.rotation,
                    mask: part.mask,
                },
            )
        })
    });
    let mut targets = Vec::new();
    for ((tiles, mode), flows) in &flows
        .sorted_by_key(|&(target, _)| target)
        .chunk_by(|&(target, _)| target)
    {
        targets.push(Target {
            tiles: tile_grid.stride(tiles),
            mode: mode.index(),
            flows: flows.map(|(_, flow)| flow).collect(),
        });
    }
    (lanes, targets)
}
