//! Numbers the cells, so that shifting a piece adds one number to the places of all its cells.
//!
//! The board is cropped, laid so that its rows are its short side, and given a solid margin after
//! each row and layer. A piece is then the same bits wherever it lies, since one that hangs over an
//! edge hits the margin:
//!
//! ```text
//! . . . #        the piece  . o .   with its first cell at place p
//! . . . #                   o o o   is the bits p, p + 3, p + 4, p + 5
//! ```
//!
//! Where the unit has several cells, as with triangles, the lowest bits of a place say which it is.

use std::cmp::Reverse;

use grid_core::{Pos3, Site};
use itertools::{Itertools, iproduct};

use super::unit_cell::UnitCell;
use crate::shape::Bounds;

/// A board that fills less than one part in this many of its box is worth shearing.
const SPARSE: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    shears: Vec<Shear>,
    /// Of the open cells, after the shears.
    bounds: Bounds,
    /// The longest first.
    axes: [usize; 3],
    /// By axis: the places from a cell to the next.
    strides: [usize; 3],
    /// The bits of a place that tell the cells of the unit apart.
    pub(super) origin_mask: usize,
    /// One past the last place.
    pub(super) end: usize,
}

/// Adds one coordinate to another, or subtracts it.
///
/// A tall board of hexagons slants in axial coordinates, and its box grows with the square of its
/// height unless it is sheared upright.
#[derive(Clone, Copy, Debug)]
struct Shear {
    axis: usize,
    other: usize,
    sign: i32,
}

impl Shear {
    fn all() -> impl Iterator<Item = Self> {
        iproduct!(0..3, 0..3, [1, -1])
            .map(|(axis, other, sign)| Self { axis, other, sign })
            .filter(|shear| shear.axis != shear.other)
    }

    fn inverse(self) -> Self {
        Self {
            sign: -self.sign,
            ..self
        }
    }

    fn apply(self, shift: Pos3) -> Pos3 {
        let mut shift = <[i32; 3]>::from(shift);
        shift[self.axis] += self.sign * shift[self.other];
        shift.into()
    }
}

fn sheared(shears: &[Shear], shift: Pos3) -> Pos3 {
    shears.iter().fold(shift, |shift, shear| shear.apply(shift))
}

/// Shears a sparse board for as long as that takes a quarter off its box.
fn upright(open: &(impl Iterator<Item = Site> + Clone)) -> (Vec<Shear>, Bounds) {
    let cells = open.clone().count();
    let mut shears = Vec::new();
    let mut bounds = Bounds::around(open.clone().map(|site| site.shift));
    while bounds.volume() > SPARSE * cells {
        let shifts = open.clone().map(|site| sheared(&shears, site.shift));
        let bounds_after = |shear: Shear| Bounds::around(shifts.clone().map(|at| shear.apply(at)));
        let best = Shear::all()
            .filter(|shear| bounds.sides[shear.axis] > 1 && bounds.sides[shear.other] > 1)
            .map(|shear| (shear, bounds_after(shear)))
            .min_by_key(|(_, after)| after.volume())
            .filter(|(_, after)| after.volume() <= bounds.volume() / 4 * 3);
        let Some((shear, after)) = best else { break };
        shears.push(shear);
        bounds = after;
    }
    (shears, bounds)
}

impl Frame {
    pub(super) fn around(open: &(impl Iterator<Item = Site> + Clone), unit: &UnitCell) -> Self {
        let (shears, bounds) = upright(open);
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| Reverse(bounds.sides[axis]));
        let mut frame = Self {
            shears,
            bounds,
            axes,
            strides: [0; 3],
            origin_mask: unit.origins.next_power_of_two() - 1,
            end: 0,
        };
        let mut stride = frame.origin_mask + 1;
        for axis in axes.into_iter().rev() {
            frame.strides[axis] = stride;
            frame.end = stride * bounds.sides[axis];
            stride *= bounds.sides[axis] + frame.margin(axis, unit);
        }
        frame
    }

    /// How far a step from an open cell can lead beyond the box.
    fn margin(&self, axis: usize, unit: &UnitCell) -> usize {
        let steps = unit.edges.iter().map(|edge| edge.to.shift);
        steps
            .filter(|&step| self.has_room_for([Pos3::ORIGIN, step]))
            .map(|step| self.coordinates(step)[axis].unsigned_abs() as usize)
            .max()
            .unwrap_or(0)
    }

    fn coordinates(&self, shift: Pos3) -> [i32; 3] {
        sheared(&self.shears, shift).into()
    }

    fn sides_around(&self, shifts: impl IntoIterator<Item = Pos3>) -> [usize; 3] {
        Bounds::around(shifts.into_iter().map(|shift| sheared(&self.shears, shift))).sides
    }

    /// Whether a shape is no longer than the board in any direction.
    pub(super) fn has_room_for(&self, shifts: impl IntoIterator<Item = Pos3>) -> bool {
        let sides = self.sides_around(shifts);
        (0..3).all(|axis| sides[axis] <= self.bounds.sides[axis])
    }

    /// How far a shape reaches along the board's longest side.
    pub(super) fn length_of(&self, shifts: impl IntoIterator<Item = Pos3>) -> usize {
        self.sides_around(shifts)[self.axes[0]]
    }

    /// The places to this cell from the first cell of the unit that is not shifted.
    pub(crate) fn offset(&self, site: Site) -> isize {
        let coordinates = self.coordinates(site.shift);
        let along = |axis: usize| coordinates[axis] as isize * self.strides[axis] as isize;
        along(0) + along(1) + along(2) + site.origin as isize
    }

    /// The offsets of a shape's cells in ascending order.
    pub(super) fn offsets(&self, shape: &[Site]) -> Vec<isize> {
        let offsets = shape.iter().map(|&site| self.offset(site));
        offsets.sorted_unstable().collect()
    }

    /// `None` outside the board's box.
    #[inline]
    pub(super) fn place(&self, site: Site) -> Option<usize> {
        let coordinates = <[i32; 3]>::from(sheared(&self.shears, site.shift) - self.bounds.corner);
        let mut place = site.origin;
        for (axis, coordinate) in coordinates.into_iter().enumerate() {
            let steps = usize::try_from(coordinate).ok()?;
            if steps >= self.bounds.sides[axis] {
                return None;
            }
            place += steps * self.strides[axis];
        }
        Some(place)
    }

    #[inline]
    pub(crate) fn site(&self, place: usize) -> Site {
        let mut coordinates = [0; 3];
        let mut rest = place as u32;
        for axis in self.axes {
            if self.bounds.sides[axis] > 1 {
                let stride = self.strides[axis] as u32;
                coordinates[axis] = (rest / stride) as i32;
                rest %= stride;
            }
        }
        let mut shift = self.bounds.corner + Pos3::from(coordinates);
        for shear in self.shears.iter().rev() {
            shift = shear.inverse().apply(shift);
        }
        Site {
            shift,
            origin: rest as usize,
        }
    }

    /// Which cell of the unit is at this place.
    #[inline]
    pub(crate) fn origin(&self, place: usize) -> usize {
        place & self.origin_mask
    }
}
