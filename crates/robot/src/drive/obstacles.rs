//! The exact test of a body against the solid cells, as it stands or drives.
//!
//! The solid cells, and those around the map, are merged into rectangular blocks, tile by tile. A
//! body that starts clear of a block can come to overlap it only by a corner of the one reaching an
//! edge of the other. Seen from either, a corner of the other follows a segment or an arc.

use std::cell::OnceCell;

use glam::DVec2;
use grid_core::{Mask, Pos};
use itertools::{Itertools, iproduct};

use super::frame::{cell_at, far_corner};
use super::geometry::{self, Arc, Bounds, Segment, TOLERANCE};
use super::leg::{Axes, Leg, Pose};
use super::outline::Outline;

pub(super) struct Obstacles<'a> {
    map: &'a Mask,
    body: &'a Outline,
    tile_side: i32,
    /// The tiles are numbered from -1 to these, so that a ring of them is off the map.
    last_column: i32,
    last_row: i32,
    tiles: Vec<OnceCell<Vec<Bounds>>>,
}

impl<'a> Obstacles<'a> {
    pub(super) fn new(map: &'a Mask, body: &'a Outline) -> Self {
        let tile_side = (body.reach().ceil() as i32).max(8);
        let last_column = map.size().width() as i32 / tile_side + 1;
        let last_row = map.size().height() as i32 / tile_side + 1;
        let count = (last_column + 2) as usize * (last_row + 2) as usize;
        Self {
            map,
            body,
            tile_side,
            last_column,
            last_row,
            tiles: vec![OnceCell::new(); count],
        }
    }

    pub(super) fn fits(&self, pose: Pose) -> bool {
        !self.overlaps_deeper_than(pose, TOLERANCE)
    }

    /// Whether the body reaches more than `depth` into a block. That is below half a cell.
    pub(super) fn overlaps_deeper_than(&self, pose: Pose, depth: f64) -> bool {
        let axes = pose.axes();
        let floor = Bounds::around([DVec2::ZERO, far_corner(self.map.size())]);
        let corner = Bounds::around([axes.to_map(self.body.corners[0])]);
        !floor.grown(depth).overlaps(corner)
            || self
                .blocks_near(axes, self.body.bounds(), depth)
                .any(|block| self.body.overlaps(&block))
    }

    /// Whether a body that fits at the start of a leg can drive it. The leg turns by less than 90°.
    pub(super) fn admits(&self, leg: Leg) -> bool {
        let body = self.body;
        let motion = RigidMotion::of(leg, body.reach());
        let before = body.corner_bounds.corners();
        let after = before.map(|corner| motion.moved(corner));
        let bulge = leg.travel(body.corner_reach) * leg.turn.abs() / 8.0;
        let swept = Bounds::around(before.into_iter().chain(after)).grown(body.radius + bulge);
        let inverse = motion.inverse();
        !self
            .blocks_near(leg.from.axes(), swept, TOLERANCE)
            .any(|block| {
                motion.brings_within(&body.corners, &block, body.radius)
                    || inverse.brings_within(&block, &body.corners, body.radius)
            })
    }

    /// The corners of the blocks that overlap a box, each smaller by `inset`. The box and the
    /// corners are in the frame of `axes`.
    fn blocks_near(
        &self,
        axes: Axes,
        area: Bounds,
        inset: f64,
    ) -> impl Iterator<Item = [DVec2; 4]> {
        let on_map = Bounds::around(area.corners().map(|corner| axes.to_map(corner)));
        let side = f64::from(self.tile_side);
        let tile =
            |coordinate: f64, last: i32| ((coordinate / side).floor() as i32).clamp(-1, last);
        let rows = tile(on_map.min.y, self.last_row)..=tile(on_map.max.y, self.last_row);
        let columns = tile(on_map.min.x, self.last_column)..=tile(on_map.max.x, self.last_column);
        iproduct!(rows, columns)
            .flat_map(|(row, column)| self.tile(row, column))
            .map(move |block| block.grown(-inset))
            .filter(move |block| block.overlaps(on_map))
            .map(move |block| block.corners().map(|corner| axes.to_local(corner)))
            .filter(move |&corners| Bounds::around(corners).overlaps(area))
    }

    fn tile(&self, row: i32, column: i32) -> &[Bounds] {
        let index = (row + 1) as usize * (self.last_column + 2) as usize + (column + 1) as usize;
        self.tiles[index].get_or_init(|| self.blocks_of_tile(row, column))
    }

    /// The runs of solid cells in each row, each joined to an equal run below it.
    fn blocks_of_tile(&self, row: i32, column: i32) -> Vec<Bounds> {
        let side = self.tile_side;
        let mut blocks: Vec<Bounds> = Vec::new();
        for y in row * side..(row + 1) * side {
            let map_row = self.map.size().height() as i32 - 1 - y;
            let columns = column * side..(column + 1) * side;
            let runs = columns.chunk_by(|&x| self.map.is_open(Pos::new(map_row, x)));
            for (_, mut run) in runs.into_iter().filter(|(is_open, _)| !is_open) {
                let Some(first) = run.next() else { continue };
                let last = run.last().unwrap_or(first);
                let min = DVec2::new(first.into(), y.into());
                let max = DVec2::new((last + 1).into(), (y + 1).into());
                let is_below = |block: &&mut Bounds| {
                    block.corners()[3] == min && block.max == DVec2::new(max.x, min.y)
                };
                match blocks.iter_mut().rfind(is_below) {
                    Some(block) => block.max = max,
                    None => blocks.push(Bounds { min, max }),
                }
            }
        }
        blocks
    }
}

/// A cell that is not open, and that the body overlaps. It may be off the map.
pub(super) fn first_obstacle(map: &Mask, body: &Outline, pose: Pose) -> Option<Pos> {
    let axes = pose.axes();
    let area = Bounds::around(body.bounds().corners().map(|corner| axes.to_map(corner)));
    let rows = area.min.y.floor() as i32..=area.max.y.floor() as i32;
    let columns = area.min.x.floor() as i32..=area.max.x.floor() as i32;
    iproduct!(rows, columns).find_map(|(y, x)| {
        let min = DVec2::new(x.into(), y.into());
        let cell = cell_at(min, map.size());
        let square = Bounds::around([min, min + 1.0]).grown(-TOLERANCE);
        let is_hit = !map.is_open(cell)
            && body.overlaps(&square.corners().map(|corner| axes.to_local(corner)));
        is_hit.then_some(cell)
    })
}

/// A leg, in the frame that the body has at its start.
#[derive(Clone, Copy)]
enum RigidMotion {
    Shift(DVec2),
    Rotation { centre: DVec2, rotation: DVec2 },
}

impl RigidMotion {
    fn of(leg: Leg, reach: f64) -> Self {
        // So slight a bend has its centre too far away to compute with.
        if leg.turn.abs() * (leg.length.abs() + reach) < TOLERANCE / 100.0 {
            return Self::Shift(DVec2::new(leg.length, 0.0));
        }
        Self::Rotation {
            centre: DVec2::new(0.0, leg.length / leg.turn),
            rotation: DVec2::from_angle(leg.turn),
        }
    }

    fn inverse(self) -> Self {
        match self {
            Self::Shift(shift) => Self::Shift(-shift),
            Self::Rotation { centre, rotation } => Self::Rotation {
                centre,
                rotation: DVec2::new(rotation.x, -rotation.y),
            },
        }
    }

    fn moved(self, point: DVec2) -> DVec2 {
        match self {
            Self::Shift(shift) => point + shift,
            Self::Rotation { centre, rotation } => centre + rotation.rotate(point - centre),
        }
    }

    /// Whether it takes one of the points across an edge of the polygon, or within `radius` of one.
    fn brings_within(self, points: &[DVec2], polygon: &[DVec2], radius: f64) -> bool {
        points.iter().any(|&point| match self {
            Self::Shift(shift) => {
                let trace = Segment::new(point, point + shift);
                geometry::edges(polygon).any(|edge| trace.comes_within(edge, radius))
            }
            Self::Rotation { centre, rotation } => {
                let trace = Arc::traced_by(point, centre, rotation);
                geometry::edges(polygon).any(|edge| trace.comes_within(edge, radius))
            }
        })
    }
}
