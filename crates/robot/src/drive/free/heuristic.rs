//! About what it costs to get from a point to the goal, for a disc that turns for nothing.

use glam::DVec2;
use grid_core::path::{Diagonals, Field, Terrain};
use grid_core::{Grid, Limit, Meter, Pos, Size};
use itertools::iproduct;

use super::clearance::{HALF_DIAGONAL, Vertex};
use super::site::Site;

/// What the weights, the terrain and the field take together.
const BYTES_PER_SQUARE: usize = 24;

/// A field over squares of the coarsest search. Here a square's row counts up from the bottom.
pub(super) struct Heuristic {
    side: f64,
    field: Field,
}

impl Heuristic {
    pub(super) fn new(site: &Site<'_>, goal: DVec2, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let cells_across = site.coarse_side();
        let cells = site.vehicle.map.size();
        let coarse_size = Size::new(
            cells.height().div_ceil(cells_across as usize),
            cells.width().div_ceil(cells_across as usize),
        );
        let bytes = coarse_size.area().saturating_mul(BYTES_PER_SQUARE);
        meter.hold(Site::bytes(site.vehicle).saturating_add(bytes))?;
        let mut weights = Grid::new(coarse_size, None);
        for (square, weight) in weights.iter_mut() {
            if square.col == 0 && square.row % 16 == 0 {
                meter.tick(0)?;
            }
            *weight = weight_of(site, square);
        }
        let terrain = Terrain::weighted(&weights, |&weight| weight).diagonals(Diagonals::Cutting);
        let field = terrain
            .finder()
            .within(meter)
            .field([square_at(goal, cells_across)])?;
        Ok(Self {
            side: cells_across,
            field,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.field.size().area().saturating_mul(BYTES_PER_SQUARE)
    }

    /// In cells. `None` where the disc cannot get to the goal.
    pub(super) fn at(&self, point: DVec2) -> Option<f64> {
        Some(self.field.cost(square_at(point, self.side))? * self.side)
    }
}

fn square_at(point: DVec2, side: f64) -> Pos {
    Pos::new((point.y / side) as i32, (point.x / side) as i32)
}

/// What it costs to cross the square at its roomiest. `None` if the disc fits nowhere in it.
fn weight_of(site: &Site<'_>, square: Pos) -> Option<u16> {
    let cells_across = site.coarse_side() as i32;
    let inradius = site.vehicle.body.inradius;
    let corner = Vertex::new(square.col * cells_across, square.row * cells_across);
    if cells_across == 1 && inradius > 0.0 && !corner.is_cell_open(&site.vehicle.map) {
        return None;
    }
    let last = site.clearance.last;
    let rows = corner.y..=(corner.y + cells_across).min(last.y);
    let columns = corner.x..=(corner.x + cells_across).min(last.x);
    let roomiest = iproduct!(rows, columns)
        .map(|(y, x)| site.clearance.squared_at(Vertex::new(x, y)))
        .max()?;
    let gap = f64::from(roomiest).sqrt() - inradius;
    (gap + HALF_DIAGONAL >= 0.0).then(|| (1.0 + site.penalty_rate(gap)) as u16)
}
