use std::convert::Infallible;
use std::ops::ControlFlow;

use super::front::{Front, Visit};
use super::spread;
use super::tile::{Part, Tiling, parts};
use crate::grid::ones;
use crate::lattice::{Footprint, Lattice};
use crate::memory::zeros;
use crate::{Grid, Limit, Search};

impl<N: Clone> Search<'_, Lattice<N>> {
    /// For each cell, the fewest moves until the piece covers it; `None` where it never does.
    ///
    /// This is the [`wavefront`](Search::wavefront) run to its end, whatever the goals are.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn distances(self) -> Result<Grid<Option<u32>>, Limit> {
        let (job, mut meter) = self.begin();
        let (lattice, size) = (job.puzzle, job.puzzle.map.size());
        let tiling = Tiling::of(size);
        let footprint = |mode: &Footprint| mode.cells.iter().flat_map(|&offset| parts(offset)).collect();
        let mut painter = Painter {
            tiling,
            footprints: lattice.modes.iter().map(footprint).collect(),
            covered: zeros(tiling.size.area())?,
            distances: Grid::from_vec(size, zeros(size.area())?),
        };
        spread(lattice, &job.starts, &mut meter, &mut painter)?;
        Ok(painter.distances)
    }
}

/// Writes the depth into each cell that a front covers first.
struct Painter {
    tiling: Tiling,
    /// By mode.
    footprints: Vec<Vec<Part>>,
    /// By tile.
    covered: Vec<u64>,
    distances: Grid<Option<u32>>,
}

impl Visit<Infallible> for Painter {
    fn visit(&mut self, front: Front<'_>) -> ControlFlow<Infallible> {
        for (&bits, footprint) in front.places.iter().zip(&self.footprints) {
            for part in footprint.iter().filter(|part| bits & part.mask != 0) {
                let tile = front.tile.wrapping_add_signed(self.tiling.stride(part.tiles));
                let new = (bits & part.mask).rotate_left(part.rotation) & !self.covered[tile];
                self.covered[tile] |= new;
                ones(new)
                    .for_each(|bit| self.distances[self.tiling.cell(tile, bit)] = Some(front.depth as u32));
            }
        }
        ControlFlow::Continue(())
    }
}
