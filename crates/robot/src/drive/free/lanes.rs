//! The centre lines of gaps and aisles that are little wider than the body.
//!
//! A search with a few headings would hardly ever hit one. So each narrow place gets a *lane* for
//! the search to join: the line that leaves the most room on both sides, for as far as the body
//! fits along it. Lanes are found tile by tile, when the search first comes near.

use std::cell::OnceCell;
use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use itertools::iproduct;

use super::clearance::Vertex;
use super::site::Site;
use crate::drive::frame::cell_at;
use crate::drive::geometry::{Bounds, TOLERANCE};
use crate::drive::leg::{Axes, Pose};

/// The most lanes of one tile. Each aisle has one in each direction.
const MOST_PER_TILE: usize = 64;

/// A line for the turning point, with the heading to hold on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    pub(super) id: LaneId,
    pub(super) axes: Axes,
    pub(super) heading: f64,
    /// The least and the most x, in its own frame, at which it is worth joining.
    pub(super) back: f64,
    pub(super) front: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum LaneId {
    /// Straight on from the start.
    Start,
    /// Straight to the goal.
    Goal,
    Aisle(u32),
}

pub(super) struct Lanes<'a> {
    site: &'a Site<'a>,
    /// How far before a gap the vehicle may have to line up.
    run_up: f64,
    tile_side: i32,
    columns: i32,
    rows: i32,
    tiles: Vec<OnceCell<Vec<Lane>>>,
}

impl<'a> Lanes<'a> {
    pub(super) fn new(site: &'a Site<'a>) -> Self {
        let vehicle = site.vehicle;
        let run_up = vehicle.body.reach() + 3.0 * site.coarse_side();
        let run_up = (run_up + vehicle.steering.turning_radius).min(512.0);
        let tile_side = (run_up.ceil() as i32).max(8);
        let columns = site.clearance.last.x / tile_side + 1;
        let rows = site.clearance.last.y / tile_side + 1;
        Self {
            site,
            run_up,
            tile_side,
            columns,
            rows,
            tiles: vec![OnceCell::new(); columns as usize * rows as usize],
        }
    }

    /// The lane through the goal, at its heading.
    pub(super) fn through_goal(&self, goal: Pose) -> Lane {
        Lane {
            id: LaneId::Goal,
            axes: goal.axes(),
            heading: goal.heading,
            back: -3.0 * self.run_up,
            front: 3.0 * self.run_up,
        }
    }

    /// The lanes of the narrow places around a point.
    pub(super) fn near(&self, point: DVec2) -> impl Iterator<Item = &Lane> {
        let around = |coordinate: f64, count: i32| {
            let tile = coordinate as i32 / self.tile_side;
            (tile - 1).max(0)..(tile + 2).min(count)
        };
        let tiles = iproduct!(around(point.y, self.rows), around(point.x, self.columns));
        tiles.flat_map(|(row, column)| {
            let index = (row * self.columns + column) as usize;
            self.tiles[index].get_or_init(|| self.lanes_of_tile(row, column))
        })
    }

    fn lanes_of_tile(&self, row: i32, column: i32) -> Vec<Lane> {
        let first_id = (row * self.columns + column) as u32 * MOST_PER_TILE as u32;
        let bounds = self.site.vehicle.body.bounds();
        let off_centre = bounds.min.y.midpoint(bounds.max.y);
        let mut aisles: Vec<Aisle<'_>> = Vec::new();
        let mut lanes = Vec::new();
        for gap in self.gaps(row, column) {
            if lanes.len() == MOST_PER_TILE {
                break;
            }
            if aisles.iter().any(|aisle| aisle.runs_through(gap)) {
                continue;
            }
            let aisle = Aisle::through(gap, self.site);
            let extents = [[aisle.back, aisle.front], [-aisle.front, -aisle.back]];
            for (centre, [back, front]) in [aisle.line, aisle.line.flipped()].iter().zip(extents) {
                let point = centre.axes().to_map(DVec2::new(0.0, -off_centre));
                lanes.push(Lane {
                    id: LaneId::Aisle(first_id + lanes.len() as u32),
                    axes: Pose::new(point, centre.heading).axes(),
                    heading: centre.heading,
                    back: back - self.run_up,
                    front: front + self.run_up,
                });
            }
            aisles.push(aisle);
        }
        lanes
    }

    /// The narrow places of a tile, the narrowest first.
    fn gaps(&self, row: i32, column: i32) -> Vec<Gap> {
        let clearance = &self.site.clearance;
        let map = &self.site.vehicle.map;
        let width = self.site.vehicle.body.bounds().size().y;
        let widths = width - 2.0 * TOLERANCE..=width + 2.0 * self.site.coarse_side();
        let side = self.tile_side;
        let rows = row * side..((row + 1) * side).min(clearance.last.y);
        let columns = column * side..((column + 1) * side).min(clearance.last.x);
        let mut gaps = Vec::new();
        for (y, x) in iproduct!(rows, columns) {
            let vertex = Vertex::new(x, y);
            for neighbour in [Vertex::new(x + 1, y), Vertex::new(x, y + 1)] {
                let gap = Gap {
                    left: clearance.nearest_solid(vertex).point(),
                    right: clearance.nearest_solid(neighbour).point(),
                };
                let is_open = |shift| map.is_open(cell_at(gap.middle() + shift, map.size()));
                if widths.contains(&gap.width())
                    && gap.middle().distance(vertex.point()) < 1.2
                    && is_open(gap.ahead() / 4.0)
                    && is_open(gap.ahead() / -4.0)
                {
                    gaps.push(gap);
                }
            }
        }
        gaps.sort_by(|a, b| a.width().total_cmp(&b.width()));
        gaps
    }
}

/// Two solid vertices that face each other.
#[derive(Clone, Copy)]
struct Gap {
    left: DVec2,
    right: DVec2,
}

impl Gap {
    fn width(self) -> f64 {
        self.left.distance(self.right)
    }

    fn middle(self) -> DVec2 {
        self.left.midpoint(self.right)
    }

    fn ahead(self) -> DVec2 {
        (self.right - self.left).normalize_or_zero().perp()
    }
}

/// A straight stretch between two walls.
struct Aisle<'a> {
    site: &'a Site<'a>,
    /// Its centre line.
    line: Pose,
    /// The vertices of the walls.
    left: Vec<DVec2>,
    right: Vec<DVec2>,
    /// Its ends, along the line.
    back: f64,
    front: f64,
}

/// How one end of an aisle grows.
struct Growth {
    /// 1 at the front, and -1 at the back.
    sign: f64,
    reached: f64,
    step: f64,
    /// Once a step has failed, the steps only shrink.
    has_failed: bool,
    /// How far it has come since it last met a wall.
    in_the_open: f64,
}

impl<'a> Aisle<'a> {
    /// Grows the aisle at both ends in turn, so that its direction is always about right.
    fn through(gap: Gap, site: &'a Site<'a>) -> Self {
        let mut aisle = Self {
            site,
            line: Pose::new(gap.middle(), gap.ahead().to_angle()),
            left: vec![gap.left],
            right: vec![gap.right],
            back: 0.0,
            front: 0.0,
        };
        let body_length = site.vehicle.body.bounds().size().x;
        let farthest = (4.0 * body_length).max(24.0);
        let is_growing = |end: &Growth| {
            end.step >= 0.5 && end.reached < farthest && end.in_the_open <= body_length
        };
        let mut ends = [-1.0, 1.0].map(|sign| Growth {
            sign,
            reached: 0.0,
            step: 1.0,
            has_failed: false,
            in_the_open: 0.0,
        });
        while ends.iter().any(is_growing) {
            for end in ends.iter_mut().filter(|end| is_growing(end)) {
                aisle.grow(end);
            }
        }
        aisle.back = -ends[0].reached;
        aisle.front = ends[1].reached;
        aisle
    }

    fn runs_through(&self, gap: Gap) -> bool {
        let axes = self.line.axes();
        let middle = axes.to_local(gap.middle());
        (self.back..=self.front).contains(&middle.x)
            && middle.y.abs() <= self.site.coarse_side()
            && axes.to_local(gap.left).y * axes.to_local(gap.right).y < 0.0
    }

    /// Takes in the walls of one more stretch, if the body still fits between them all.
    fn grow(&mut self, end: &mut Growth) {
        let left_count = self.left.len();
        let right_count = self.right.len();
        let before = self.room(self.line.heading);
        self.add_walls(end.sign * end.reached, end.sign * (end.reached + end.step));
        let has_walls = self.left.len() > left_count || self.right.len() > right_count;
        if self.room(self.line.heading) != before && !self.fit_line() {
            self.left.truncate(left_count);
            self.right.truncate(right_count);
            end.step /= 2.0;
            end.has_failed = true;
            return;
        }
        end.reached += end.step;
        end.in_the_open = if has_walls {
            0.0
        } else {
            end.in_the_open + end.step
        };
        end.step = if end.has_failed {
            end.step / 2.0
        } else {
            (end.reached / 2.0).clamp(1.0, 16.0)
        };
    }

    /// Adds the vertices on the faces of solid cells that lie beside this stretch of the line.
    fn add_walls(&mut self, from: f64, to: f64) {
        let map = &self.site.vehicle.map;
        let aside = self.site.vehicle.body.bounds().size().y / 2.0 + self.site.coarse_side() + 1.0;
        let stretch = Bounds::around([DVec2::new(from, -aside), DVec2::new(to, aside)]);
        let stretch = stretch.grown(TOLERANCE);
        let axes = self.line.axes();
        let area = Bounds::around(stretch.corners().map(|corner| axes.to_map(corner)));
        let last = self.site.clearance.last;
        let rows = (area.min.y.ceil() as i32).max(0)..=(area.max.y as i32).min(last.y);
        let columns = (area.min.x.ceil() as i32).max(0)..=(area.max.x as i32).min(last.x);
        for (y, x) in iproduct!(rows, columns) {
            let vertex = Vertex::new(x, y);
            let local = axes.to_local(vertex.point());
            let is_on_face = stretch.overlaps(Bounds::around([local]))
                && self.site.clearance.squared_at(vertex) == 0
                && iproduct!(x - 1..=x, y - 1..=y)
                    .any(|(x, y)| Vertex::new(x, y).is_cell_open(map));
            if is_on_face && local.y > 0.0 {
                self.left.push(vertex.point());
            } else if is_on_face {
                self.right.push(vertex.point());
            }
        }
    }

    /// The room between the walls, across a line of this heading.
    fn room(&self, heading: f64) -> Room {
        let axes = Pose::new(self.line.point, heading).axes();
        let aside = |&point: &DVec2| axes.to_local(point).y;
        Room {
            left: self.left.iter().map(aside).fold(f64::INFINITY, f64::min),
            right: self
                .right
                .iter()
                .map(aside)
                .fold(f64::NEG_INFINITY, f64::max),
        }
    }

    /// Moves the line to where it has the most room, by ternary search, if the body fits there.
    fn fit_line(&mut self) -> bool {
        let mut low = self.line.heading - 0.6;
        let mut high = self.line.heading + 0.6;
        while high - low > TOLERANCE {
            let third = (high - low) / 3.0;
            if self.room(low + third).width() < self.room(high - third).width() {
                low += third;
            } else {
                high -= third;
            }
        }
        // A gap along an axis may fit exactly, which needs that very heading.
        let on_axis = (low / FRAC_PI_2).round() * FRAC_PI_2;
        let heading = if (low - on_axis).abs() < 2.0 * TOLERANCE {
            on_axis
        } else {
            low
        };
        let room = self.room(heading);
        if room.width() < self.site.vehicle.body.bounds().size().y - 2.0 * TOLERANCE {
            return false;
        }
        let middle = DVec2::new(0.0, room.left.midpoint(room.right));
        let point = Pose::new(self.line.point, heading).axes().to_map(middle);
        self.line = Pose::new(point, heading);
        true
    }
}

/// Where the walls are nearest to a line, measured to its left.
#[derive(Clone, Copy, PartialEq)]
struct Room {
    left: f64,
    right: f64,
}

impl Room {
    fn width(self) -> f64 {
        self.left - self.right
    }
}
