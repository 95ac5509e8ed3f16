//! The nearest solid point to each *vertex*, where the corners of cells meet.
//!
//! The solid point nearest to a vertex is itself a vertex, so this Euclidean distance transform is
//! exact. Off the map is solid. The method is that of Felzenszwalb and Huttenlocher, *Distance
//! Transforms of Sampled Functions*, 2012.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;
use grid_core::{Limit, Mask, Meter, Pos};

/// No point is farther than this from a vertex.
pub(super) const HALF_DIAGONAL: f64 = FRAC_1_SQRT_2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vertex {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Vertex {
    pub(super) fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(super) fn point(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    /// Whether the cell that has it as its bottom left corner is open.
    pub(super) fn is_cell_open(self, map: &Mask) -> bool {
        map.is_open(Pos::new(map.size().height() as i32 - 1 - self.y, self.x))
    }
}

/// From a vertex to the nearest solid one. The edge of any map is within this range.
#[derive(Clone, Copy, Default)]
struct Shift {
    x: i16,
    y: i16,
}

pub(super) struct Clearance {
    /// The top right vertex.
    pub(super) last: Vertex,
    /// By rows, from the bottom.
    shifts: Vec<Shift>,
}

impl Clearance {
    pub(super) const BYTES_PER_VERTEX: usize = size_of::<Shift>();

    pub(super) fn vertex_count(map: &Mask) -> usize {
        (map.size().height() + 1) * (map.size().width() + 1)
    }

    pub(super) fn new(map: &Mask, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let last = Vertex::new(map.size().width() as i32, map.size().height() as i32);
        let shifts = vec![Shift::default(); Self::vertex_count(map)];
        let mut clearance = Self { last, shifts };
        clearance.scan_columns(map, meter)?;
        let mut envelope = Vec::new();
        for (y, row) in clearance.shifts.chunks_mut(last.x as usize + 1).enumerate() {
            if y % 64 == 0 {
                meter.tick(0)?;
            }
            scan_row(row, &mut envelope);
        }
        Ok(clearance)
    }

    /// Finds the nearest solid vertex in the same column: first below, then above.
    fn scan_columns(&mut self, map: &Mask, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let stride = self.last.x as usize + 1;
        for y in 1..self.last.y {
            if y % 64 == 0 {
                meter.tick(0)?;
            }
            let is_open_at =
                |x| Vertex::new(x, y).is_cell_open(map) && Vertex::new(x, y - 1).is_cell_open(map);
            let mut is_left_open = is_open_at(0);
            for x in 1..self.last.x {
                let is_right_open = is_open_at(x);
                if is_left_open && is_right_open {
                    let index = self.index(Vertex::new(x, y));
                    self.shifts[index].y = self.shifts[index - stride].y.saturating_sub(1);
                }
                is_left_open = is_right_open;
            }
        }
        for index in (0..self.shifts.len() - stride).rev() {
            let through_above = i32::from(self.shifts[index + stride].y) + 1;
            if through_above.abs() < i32::from(self.shifts[index].y).abs() {
                self.shifts[index].y = through_above as i16;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn index(&self, vertex: Vertex) -> usize {
        vertex.y as usize * (self.last.x as usize + 1) + vertex.x as usize
    }

    #[inline]
    pub(super) fn nearest_solid(&self, vertex: Vertex) -> Vertex {
        let shift = self.shifts[self.index(vertex)];
        Vertex::new(vertex.x + i32::from(shift.x), vertex.y + i32::from(shift.y))
    }

    #[inline]
    pub(super) fn squared_at(&self, vertex: Vertex) -> i32 {
        let shift = self.shifts[self.index(vertex)];
        i32::from(shift.x).pow(2) + i32::from(shift.y).pow(2)
    }

    #[inline]
    fn at(&self, vertex: Vertex) -> f64 {
        f64::from(self.squared_at(vertex)).sqrt()
    }

    /// The vertex of the map that is nearest to a point.
    #[inline]
    fn vertex_near(&self, point: DVec2) -> Vertex {
        let x = ((point.x + 0.5) as i32).clamp(0, self.last.x);
        let y = ((point.y + 0.5) as i32).clamp(0, self.last.y);
        Vertex::new(x, y)
    }

    /// No solid cell is nearer to the point than this.
    #[inline]
    pub(super) fn at_least(&self, point: DVec2) -> f64 {
        let vertex = self.vertex_near(point);
        self.at(vertex) - vertex.point().distance(point)
    }

    /// Some solid cell is as near to the point as this.
    #[inline]
    pub(super) fn at_most(&self, point: DVec2) -> f64 {
        let solid = self.nearest_solid(self.vertex_near(point));
        solid.point().distance(point)
    }

    /// Interpolated between the corners of the point's cell.
    pub(super) fn about(&self, point: DVec2) -> f64 {
        let x = (point.x as i32).clamp(0, self.last.x - 1);
        let y = (point.y as i32).clamp(0, self.last.y - 1);
        let share = (point - Vertex::new(x, y).point()).clamp(DVec2::ZERO, DVec2::ONE);
        let along_row = |y| {
            self.at(Vertex::new(x, y)) * (1.0 - share.x) + self.at(Vertex::new(x + 1, y)) * share.x
        };
        along_row(y) * (1.0 - share.y) + along_row(y + 1) * share.y
    }
}

/// The nearest solid vertex of one column, as a candidate for the vertices of one row.
#[derive(Clone, Copy)]
struct Parabola {
    x: i64,
    rise: i64,
    /// The first vertex of the row that it is nearest to.
    first: i64,
}

/// Picks, for each vertex of a row, the nearest of all the columns' candidates.
fn scan_row(row: &mut [Shift], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (x, shift) in (0..).zip(row.iter()) {
        let rise = i64::from(shift.y);
        let squared_from = |at: i64, x: i64, rise: i64| (at - x).pow(2) + rise.pow(2);
        while envelope.last().is_some_and(|last| {
            squared_from(last.first, x, rise) < squared_from(last.first, last.x, last.rise)
        }) {
            envelope.pop();
        }
        let first = match envelope.last() {
            None => 0,
            Some(last) => {
                let excess = squared_from(0, x, rise) - squared_from(0, last.x, last.rise);
                excess / (2 * (x - last.x)) + 1
            }
        };
        if first < row.len() as i64 {
            envelope.push(Parabola { x, rise, first });
        }
    }
    let mut end = row.len() as i64;
    for parabola in envelope.iter().rev() {
        for x in parabola.first..end {
            row[x as usize] = Shift {
                x: (parabola.x - x) as i16,
                y: parabola.rise as i16,
            };
        }
        end = parabola.first;
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Limits, Size};
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn no_solid_vertex_is_nearer_than_the_one_found() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let share_solid = rng.f32().powi(3) / 2.0;
            let size = Size::new(rng.usize(1..20), rng.usize(1..20));
            let map = Mask::from_fn(size, |_| rng.f32() < share_solid);
            let clearance = Clearance::new(&map, &mut Meter::new(Limits::new())).unwrap();
            let vertices = iproduct!(0..=clearance.last.x, 0..=clearance.last.y)
                .map(|(x, y)| Vertex::new(x, y))
                .collect_vec();
            let is_solid = |vertex: &&Vertex| {
                iproduct!(vertex.x - 1..=vertex.x, vertex.y - 1..=vertex.y)
                    .any(|(x, y)| !Vertex::new(x, y).is_cell_open(&map))
            };
            let solid = vertices.iter().filter(is_solid).collect_vec();
            for &vertex in &vertices {
                let squared = |it: &&Vertex| (it.x - vertex.x).pow(2) + (it.y - vertex.y).pow(2);
                let least = solid.iter().map(squared).min();
                assert_eq!(Some(clearance.squared_at(vertex)), least, "{map}");
                assert!(solid.contains(&&clearance.nearest_solid(vertex)));
            }
        }
    }
}
