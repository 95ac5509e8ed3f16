//! The answer of `gridsolve regions`, in each of its forms.

use std::cmp::Reverse;
use std::io::{self, Write};

use grid_core::Pos;
use grid_core::draw::{Ink, Picture};
use grid_core::text::{Geometry, Sheet};
use itertools::Itertools;
use serde::Serialize;

use super::Flags;
use super::found::Found;
use super::measures::Measures;
use crate::failure::Failure;
use crate::output::{self, List, Screen};
use crate::shape::Shape;

/// A person is shown the measures of this many regions.
const LISTED: usize = 26;

/// In an SVG, a region's own letter shows on a grid of up to this many cells a side.
const LONGEST_LETTERED_SIDE: usize = 64;

pub(super) struct Report<'a> {
    pub(super) flags: &'a Flags,
    pub(super) sheet: &'a Sheet,
    pub(super) shape: &'a Shape,
    pub(super) found: &'a dyn Found,
}

#[derive(Serialize)]
struct Answer<R> {
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<R>,
}

impl Report<'_> {
    pub(super) fn print(&self, headline: &str) -> Result<(), Failure> {
        let io = &self.flags.io;
        output::save_svg(io, || self.picture().svg(headline))?;
        if io.json {
            output::json(&Answer {
                count: self.found.count(),
                regions: (!self.flags.count).then_some(List(self.all_measures())),
            })
        } else if self.flags.csv {
            output::print(|out| self.write_csv(out))
        } else if self.flags.count {
            output::print(|out| writeln!(out, "{headline}"))
        } else {
            let size = self.sheet.mask.size();
            Screen::detect(io).show(headline, size, || self.picture(), &self.listing())
        }
    }

    fn measures(&self, region: usize) -> Measures {
        let mut measures = self.found.measures(region, self.flags);
        if let Some(labels) = self.sheet.labels() {
            measures.value = self.found.cells(region).next().map(|cell| labels[cell]);
        }
        measures
    }

    fn all_measures(&self) -> impl Iterator<Item = Measures> + Clone {
        (0..self.found.count()).map(|region| self.measures(region))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.flags.labels {
            write!(out, "value,")?;
        }
        if self.shape.has_layers() {
            write!(out, "area,layer,top,left,depth,height,width")?;
        } else {
            write!(out, "area,top,left,height,width")?;
        }
        if self.flags.measure {
            let heads = match self.shape.geometry {
                Geometry::Squares | Geometry::ThinWalls(_) => {
                    "centroid_row,centroid_col,perimeter,sides,holes"
                }
                Geometry::Hexagons(_) => "centroid_row,centroid_col,perimeter",
                Geometry::Cubes { .. } => "centroid_layer,centroid_row,centroid_col,perimeter",
            };
            write!(out, ",{heads}")?;
        }
        writeln!(out)?;
        for measures in self.all_measures() {
            measures.write_csv(out)?;
        }
        Ok(())
    }

    /// The regions that a person is shown, with their letters: all in reading order, or else the largest first.
    fn listed(&self) -> Vec<(usize, char)> {
        let regions = 0..self.found.count();
        if regions.len() <= LISTED {
            return regions.zip('A'..).collect();
        }
        let largest_first = |&region: &usize| (Reverse(self.found.area(region)), region);
        let largest = regions.k_smallest_by_key(LISTED, largest_first);
        largest.zip('A'..).collect()
    }

    fn picture(&self) -> Picture<'_> {
        let size = self.shape.size;
        let is_small = size.height().max(size.width()) <= LONGEST_LETTERED_SIDE;
        if is_small && self.found.count() <= LISTED {
            return self.found.paint(self.shape.picture(), true);
        }
        let mut picture = self.found.paint(self.shape.picture(), false);
        for (region, letter) in self.listed() {
            picture.add(self.central_cell(region), Ink::Tag, letter.to_string());
        }
        picture
    }

    /// The region's cell that is nearest to the mean of them all.
    fn central_cell(&self, region: usize) -> Option<Pos> {
        let mut row_sum = 0;
        let mut col_sum = 0;
        for cell in self.found.cells(region) {
            row_sum += i64::from(cell.row);
            col_sum += i64::from(cell.col);
        }
        let area = self.found.area(region) as i64;
        let mean = Pos::new((row_sum / area) as i32, (col_sum / area) as i32);
        let cells = self.found.cells(region);
        cells.min_by_key(|cell| cell.manhattan(mean))
    }

    fn listing(&self) -> String {
        let mut lines = Vec::new();
        for (region, letter) in self.listed() {
            lines.push(format!("{letter}  {}", self.measures(region)));
        }
        let rest = self.found.count() - lines.len();
        if rest > 0 {
            lines.push(format!(
                "and {rest} no larger; --json and --csv list them all"
            ));
        }
        lines.join("\n")
    }
}
