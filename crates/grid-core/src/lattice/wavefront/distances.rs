//! The wavefront as a map of distances.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::front::{Front, Visit};
use super::spread::spread;
use super::tile::{Part, TileGrid, parts};
use crate::grid::ones;
use crate::lattice::Lattice;
use crate::lattice::puzzle::Footprint;
use crate::limits::memory::zeros;
use crate::{Grid, Limit, Search};

impl<N: Clone> Search<'_, Lattice<N>> {
    /// For each cell, the fewest moves until the piece covers it; `None` where it never does.
    ///
    /// This is the [`wavefront`](Search::wavefront) run to its end, whatever the goals are.
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert_eq!(Search::new(&puzzle).distances()?[Pos::new(1, 2)], Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn distances(self) -> Result<Grid<Option<u32>>, Limit> {
        let (problem, mut meter) = self.begin();
        let lattice = problem.puzzle;
        let size = lattice.map.size();
        let tile_grid = TileGrid::of(size);
        let mut recorder = DistanceRecorder {
            tile_grid,
            footprints: lattice.footprints.iter().map(parts_of_cells).collect(),
            covered: zeros(tile_grid.size.area())?,
            distances: Grid::from_vec(size, zeros(size.area())?),
        };
        spread(lattice, &problem.starts, &mut meter, &mut recorder)?;
        Ok(recorder.distances)
    }
}

/// The shifts from a piece's own cell to each cell that it covers.
fn parts_of_cells(footprint: &Footprint) -> Vec<Part> {
    footprint.cells.iter().copied().flat_map(parts).collect()
}

/// Writes the distance into each cell that a front covers first.
struct DistanceRecorder {
    tile_grid: TileGrid,
    /// By mode.
    footprints: Vec<Vec<Part>>,
    /// By tile.
    covered: Vec<u64>,
    distances: Grid<Option<u32>>,
}

impl Visit<Infallible> for DistanceRecorder {
    fn visit(&mut self, front: Front<'_>) -> ControlFlow<Infallible> {
        for (&cells, footprint) in front.places.iter().zip(&self.footprints) {
            for part in footprint {
                let covered = part.shifted(cells);
                if covered == 0 {
                    continue;
                }
                let stride = self.tile_grid.stride(part.tiles);
                let tile = front.tile.wrapping_add_signed(stride);
                for bit in ones(covered & !self.covered[tile]) {
                    self.distances[self.tile_grid.cell(tile, bit)] = Some(front.distance as u32);
                }
                self.covered[tile] |= covered;
            }
        }
        ControlFlow::Continue(())
    }
}
