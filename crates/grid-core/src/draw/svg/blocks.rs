//! A map with too much detail, drawn as blocks of several cells.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::rectangles;
use crate::draw::colour::{Colour, OPEN, PAGE, SOLID};
use crate::draw::ink::Form;
use crate::draw::shapes::{Shape, Strip};
use crate::{Grid, Mask, Pos, Size};

/// A run of one colour costs at most 25 bytes.
pub(super) const MOST_RUNS: usize = 70_000;
const MOST_BLOCKS_ACROSS: usize = 1024;

impl Canvas<'_> {
    /// Draws the map and these shapes, with blocks as small as the budget allows.
    pub(super) fn blocks<'p>(
        &mut self,
        map: &Mask,
        shapes: &(impl Iterator<Item = Shape<'p>> + Clone),
    ) {
        // Squares already have their floor.
        let background = if self.layout.layers().is_some() {
            PAGE
        } else {
            OPEN
        };
        let longest = self.view.rows.len().max(self.view.cols.len());
        let mut side = longest.div_ceil(MOST_BLOCKS_ACROSS).max(1);
        let runs = loop {
            let blocks = self.sample(map, shapes.clone(), side);
            if let Some(runs) = runs_by_colour(&blocks, background) {
                break runs;
            }
            side += side.div_ceil(3);
        };
        let view = self.view.clone();
        // The inner `svg` cuts off what the last blocks have too much.
        self.line(format_args!(
            "<svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">\
             <g transform=\"scale({} {})\" shape-rendering=\"crispEdges\">",
            view.cols.start,
            view.rows.start,
            view.width(),
            view.height(),
            f64::from(side as u32) * view.stretch.x,
            f64::from(side as u32) * view.stretch.y,
        ));
        for (colour, strips) in runs {
            self.fill(&rectangles::area(&strips), colour);
        }
        self.line(format_args!("</g></svg>"));
    }

    /// The colour of the top left cell of each block. A trail colours every block that it enters.
    fn sample<'p>(
        &self,
        map: &Mask,
        shapes: impl Iterator<Item = Shape<'p>>,
        side: usize,
    ) -> Grid<Colour> {
        let layers = self.layout.layers();
        let top = self.view.rows.start;
        let left = self.view.cols.start;
        let in_blocks = Size::new(
            self.view.rows.len().div_ceil(side),
            self.view.cols.len().div_ceil(side),
        );
        let side = side as i32;
        let mut blocks = Grid::from_fn(in_blocks, |block| {
            let place = Pos::new(top + block.row * side, left + block.col * side);
            match layers.map_or(Some(place), |layers| layers.cell_on_sheet(place)) {
                Some(cell) if map.is_solid(cell) => SOLID,
                Some(_) => OPEN,
                None => PAGE,
            }
        });
        for shape in shapes {
            let is_trail = shape.paint.form == Form::Trail;
            for strip in shape.strips {
                let place = layers.map_or(strip.first, |layers| layers.place_on_sheet(strip.first));
                let row = place.row - top;
                let start = place.col - left;
                if !is_trail && row % side != 0 {
                    continue;
                }
                let first = if is_trail { start } else { start + side - 1 }.div_euclid(side);
                let last = (start + strip.length - 1).div_euclid(side);
                for col in first..=last {
                    if let Some(block) = blocks.get_mut(Pos::new(row.div_euclid(side), col)) {
                        *block = shape.paint.colour;
                    }
                }
            }
        }
        blocks
    }
}

/// `None` if they are too many.
fn runs_by_colour(
    blocks: &Grid<Colour>,
    background: Colour,
) -> Option<BTreeMap<Colour, Vec<Strip>>> {
    let mut runs: BTreeMap<Colour, Vec<Strip>> = BTreeMap::new();
    let mut count = 0;
    for (row, colours) in (0..).zip(blocks.rows()) {
        let mut first = Pos::new(row, 0);
        for run in colours.chunk_by(PartialEq::eq) {
            let length = run.len() as i32;
            if run[0] != background {
                runs.entry(run[0])
                    .or_default()
                    .push(Strip { first, length });
                count += 1;
            }
            first.col += length;
        }
        if count > MOST_RUNS {
            return None;
        }
    }
    Some(runs)
}
