//! The questions about a puzzle, behind one trait for all grids.

use std::sync::Arc;

use grid_core::{Meter, NoSolution, Tessellation};
use polyomino::{NoTiling, Puzzle, Tiler, Tiling};
use pyo3::prelude::*;

use crate::array::Array;
use crate::drawing::Drawing;
use crate::errors::{Best, stopped, unsolved};
use crate::layout::Layout;

/// About what one cell of a listed tiling takes, with its label and its share of a name.
const BYTES_PER_LISTED_CELL: usize = 96;

#[derive(IntoPyObject)]
pub(super) struct Tiled {
    /// The pieces are numbered from 1 in reading order.
    labels: Array<i32>,
    names: Vec<String>,
    unused: Vec<String>,
    optimal: bool,
    drawing: Drawing,
}

#[derive(IntoPyObject)]
pub(super) struct Listed {
    tilings: Vec<Tiled>,
    complete: bool,
}

pub(super) trait Solver {
    fn find(&self, meter: &mut Meter<'_>) -> PyResult<Tiled>;

    fn pack(&self, meter: &mut Meter<'_>) -> PyResult<Tiled>;

    /// The bytes of the count, the least significant first.
    fn count(&self, distinct: bool, meter: &mut Meter<'_>) -> PyResult<Vec<u8>>;

    fn list(&self, most: usize, distinct: bool, meter: &mut Meter<'_>) -> PyResult<Listed>;
}

pub(super) struct Posed<G: Tessellation> {
    pub(super) layout: Layout,
    /// The drawings keep it too.
    pub(super) puzzle: Arc<Puzzle<G>>,
}

impl<G: Tessellation> Solver for Posed<G> {
    fn find(&self, meter: &mut Meter<'_>) -> PyResult<Tiled> {
        match Tiler::new(&self.puzzle).within(meter).find() {
            Ok(tiling) => Ok(self.tiled(tiling)),
            Err(failure) => Err(unsolved(self.located(failure), code)),
        }
    }

    fn pack(&self, meter: &mut Meter<'_>) -> PyResult<Tiled> {
        let outcome = Tiler::new(&self.puzzle).within(meter).pack();
        let best = Best::of(outcome.map_err(|failure| self.located(failure)), code)?;
        Ok(Tiled {
            optimal: best.stop.is_none(),
            ..self.tiled(best.answer)
        })
    }

    fn count(&self, distinct: bool, meter: &mut Meter<'_>) -> PyResult<Vec<u8>> {
        let tiler = Tiler::new(&self.puzzle).within(meter);
        let count = if distinct {
            tiler.count_distinct()
        } else {
            tiler.count()
        };
        Ok(count.map_err(stopped)?.to_bytes_le())
    }

    fn list(&self, most: usize, distinct: bool, meter: &mut Meter<'_>) -> PyResult<Listed> {
        let mut memory = Meter::new(meter.remaining());
        let bytes_per_tiling = self.layout.size.volume() * BYTES_PER_LISTED_CELL;
        let tiler = Tiler::new(&self.puzzle).within(meter);
        let mut found = if distinct {
            tiler.distinct_tilings()
        } else {
            tiler.tilings()
        };
        let mut tilings = Vec::new();
        let mut limit = None;
        for tiling in found.by_ref().take(most) {
            let room = memory.hold((tilings.len() + 1).saturating_mul(bytes_per_tiling));
            match room.and(tiling) {
                Ok(tiling) => tilings.push(self.tiled(tiling)),
                Err(met) => {
                    limit = Some(met);
                    break;
                }
            }
        }
        if tilings.is_empty() {
            let proof = found.proof().cloned().unwrap_or(NoTiling::Search);
            let failure: NoSolution<_> = limit.map_or(NoSolution::Unsolvable(proof), Into::into);
            return Err(unsolved(self.located(failure), code));
        }
        let complete = limit.is_none() && found.is_complete();
        Ok(Listed { tilings, complete })
    }
}

impl<G: Tessellation> Posed<G> {
    fn tiled(&self, tiling: Tiling<G>) -> Tiled {
        let solution = self.puzzle.solution(&tiling);
        let mut labels = self.puzzle.board().map(|_| 0);
        let mut names = Vec::new();
        for (number, (name, cells)) in (1..).zip(solution.placements()) {
            names.push(name.to_owned());
            for &cell in cells {
                labels[cell] = number;
            }
        }
        let puzzle = Arc::clone(&self.puzzle);
        Tiled {
            labels: self.layout.array(labels.into_values()),
            names,
            unused: solution.unused().into_iter().map(String::from).collect(),
            optimal: true,
            drawing: Drawing::new(move |caption| puzzle.solution(&tiling).picture().svg(caption)),
        }
    }

    /// The same failure, with any cell in it as the array indexes it.
    fn located<T>(
        &self,
        failure: NoSolution<NoTiling<G::Cell>, T>,
    ) -> NoSolution<NoTiling<Vec<i32>>, T> {
        let numbering = self.puzzle.board().numbering();
        failure.map_reason(|proof| proof.map_cell(|cell| numbering.coordinates(cell)))
    }
}

fn code(proof: &NoTiling<Vec<i32>>) -> &'static str {
    match proof {
        NoTiling::Area(_) => "area",
        NoTiling::Region(_) => "region",
        NoTiling::Colouring(_) => "colouring",
        _ => "search",
    }
}
