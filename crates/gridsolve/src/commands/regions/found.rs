//! The regions of all grids behind one trait, in the rows and columns of the sheet.

use grid_core::draw::Picture;
use grid_core::regions::{BoardComponents, Components};
use grid_core::text::{Geometry, Sheet};
use grid_core::{Cubes, Numbering, Pos, Regions as _, Size3, Tessellation};

use super::Flags;
use super::measures::Measures;
use crate::output::Decimal;
use crate::shape::stacked;

/// A region is named by its number, which is below `count`.
pub(super) trait Found {
    fn count(&self) -> usize;

    fn area(&self, region: usize) -> usize;

    fn cells(&self, region: usize) -> Box<dyn Iterator<Item = Pos> + '_>;

    fn measures(&self, region: usize, flags: &Flags) -> Measures;

    /// Paints the regions in colours that differ where they touch.
    fn paint<'a>(&self, picture: Picture<'a>, with_letters: bool) -> Picture<'a>;

    fn keep_large(&mut self, min_area: usize);
}

pub(super) fn find(sheet: &Sheet, size: Size3, flags: &Flags) -> Box<dyn Found> {
    let cells = if flags.open {
        sheet.mask.open()
    } else {
        sheet.mask.solid()
    };
    let labels = sheet.labels().map(|grid| grid.equal_values().except(&0));
    match &sheet.geometry {
        Geometry::Squares => {
            let joins = flags.connectivity();
            Box::new(match labels {
                Some(labels) => labels.connectivity(joins).wrapping(flags.wrap).components(),
                None => cells.connectivity(joins).wrapping(flags.wrap).components(),
            })
        }
        Geometry::ThinWalls(walls) => Box::new(walls.components()),
        Geometry::Hexagons(layout) => {
            let hexagons = Numbering::new(*layout, size);
            Box::new(match labels {
                Some(labels) => labels.on(hexagons).components(),
                None => cells.on(hexagons).components(),
            })
        }
        Geometry::Cubes { .. } => {
            let cubes = Numbering::new(Cubes, size);
            Box::new(match labels {
                Some(labels) => labels.on(cubes).diagonal(flags.diagonal).components(),
                None => cells.on(cubes).diagonal(flags.diagonal).components(),
            })
        }
    }
}

const NUMBERED: &str = "a region's number is below the count";

impl Found for Components {
    fn count(&self) -> usize {
        self.len()
    }

    fn area(&self, region: usize) -> usize {
        self.get(region).expect(NUMBERED).area()
    }

    fn cells(&self, region: usize) -> Box<dyn Iterator<Item = Pos> + '_> {
        Box::new(self.get(region).expect(NUMBERED).cells())
    }

    fn measures(&self, region: usize, flags: &Flags) -> Measures {
        let region = self.get(region).expect(NUMBERED);
        let bounds = region.bounds();
        let mut measures = Measures {
            area: region.area(),
            top: bounds.corner.row,
            left: bounds.corner.col,
            height: bounds.size.height(),
            width: bounds.size.width(),
            ..Measures::default()
        };
        if flags.measure {
            measures.centroid = region.centroid().map(Decimal).to_vec();
            measures.perimeter = Some(region.perimeter());
            measures.sides = Some(region.sides());
            measures.holes = Some(region.holes(flags.connectivity()));
        }
        measures
    }

    fn paint<'a>(&self, picture: Picture<'a>, with_letters: bool) -> Picture<'a> {
        if with_letters {
            picture.with_regions(self)
        } else {
            picture.with_unlettered_regions(self)
        }
    }

    fn keep_large(&mut self, min_area: usize) {
        *self = self.filtered(|region| region.area() >= min_area);
    }
}

impl<G: Tessellation> Found for BoardComponents<G> {
    fn count(&self) -> usize {
        self.len()
    }

    fn area(&self, region: usize) -> usize {
        self.get(region).expect(NUMBERED).area()
    }

    fn cells(&self, region: usize) -> Box<dyn Iterator<Item = Pos> + '_> {
        let cells = self.get(region).expect(NUMBERED).cells();
        Box::new(cells.map(|cell| stacked(self.numbering(), cell)))
    }

    fn measures(&self, region: usize, flags: &Flags) -> Measures {
        let region = self.get(region).expect(NUMBERED);
        let bounds = region.bounds();
        let has_layers = G::DIMENSIONS == 3;
        let mut measures = Measures {
            area: region.area(),
            layer: has_layers.then_some(bounds.corner.layer),
            top: bounds.corner.row,
            left: bounds.corner.col,
            depth: has_layers.then_some(bounds.size.layers()),
            height: bounds.size.height(),
            width: bounds.size.width(),
            ..Measures::default()
        };
        if flags.measure {
            let means = region.centroid().map(Decimal);
            measures.centroid = means[means.len() - G::DIMENSIONS..].to_vec();
            measures.perimeter = Some(region.perimeter());
        }
        measures
    }

    fn paint<'a>(&self, mut picture: Picture<'a>, with_letters: bool) -> Picture<'a> {
        let mut letters = ('A'..='Z').filter(|_| with_letters);
        let pieces = self.iter().map(|region| {
            let label = letters.next().map(String::from).unwrap_or_default();
            (region.cells(), label)
        });
        picture.add_pieces_on(self.numbering().tessellation(), pieces);
        picture
    }

    fn keep_large(&mut self, min_area: usize) {
        *self = self.filtered(|region| region.area() >= min_area);
    }
}
