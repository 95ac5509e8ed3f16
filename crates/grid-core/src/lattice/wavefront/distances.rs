use std::convert::Infallible;
use std::ops::ControlFlow;

use super::front::{Front, Visit};
use super::spread;
use super::tile::{Part, TileGrid, parts};
use crate::grid::ones;
use crate::lattice::{Lattice, ModeCells};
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
        let (lattice, size) = (problem.puzzle, problem.puzzle.map.size());
        let tile_grid = TileGrid::of(size);
        let footprint = |mode: &ModeCells| {
            mode.cells
                .iter()
                .flat_map(|&offset| parts(offset))
                .collect()
        };
        let mut painter = Painter {
            tile_grid,
            footprints: lattice.modes.iter().map(footprint).collect(),
            covered: zeros(tile_grid.size.area())?,
            distances: Grid::from_vec(size, zeros(size.area())?),
        };
        spread(lattice, &problem.starts, &mut meter, &mut painter)?;
        Ok(painter.distances)
    }
}

/// Writes the depth into each cell that a front covers first.
struct Painter {
    tile_grid: TileGrid,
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
                let tile = front
                    .tile
                    .wrapping_add_signed(self.tile_grid.stride(part.tiles));
                let new = (bits & part.mask).rotate_left(part.rotation) & !self.covered[tile];
                self.covered[tile] |= new;
                ones(new).for_each(|bit| {
                    self.distances[self.tile_grid.cell(tile, bit)] = Some(front.depth as u32);
                });
            }
        }
        ControlFlow::Continue(())
    }
}
