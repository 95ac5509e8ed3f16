use super::tile::{Part, parts};
use super::wave::Wave;
use super::{Lattice, Place};
use crate::grid::ones;
use crate::limits::zeros;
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
        let starts: Vec<Place> = job.starts.into_iter().filter(|&start| lattice.fits(start)).collect();
        let mut wave = Wave::<false>::new(lattice, &starts)?;
        let tiling = wave.tiling;
        let footprints: Vec<Vec<Part>> = lattice
            .modes
            .iter()
            .map(|mode| mode.cells.iter().flat_map(|&offset| parts(offset)).collect())
            .collect();
        let mut covered: Vec<u64> = zeros(tiling.size.area())?;
        let mut distances = Grid::from_vec(size, zeros(size.area())?);
        let mut depth = 0;
        while wave.next_depth() {
            for (tile, places) in wave.frontier() {
                for (&bits, footprint) in places.iter().zip(&footprints) {
                    for part in footprint.iter().filter(|part| bits & part.mask != 0) {
                        let tile = tile.wrapping_add_signed(tiling.stride(part.tiles));
                        let new = (bits & part.mask).rotate_left(part.rotation) & !covered[tile];
                        covered[tile] |= new;
                        ones(new).for_each(|bit| distances[tiling.cell(tile, bit)] = Some(depth));
                    }
                }
            }
            wave.expand(&mut meter)?;
            depth += 1;
        }
        Ok(distances)
    }
}
