//! How a vehicle and its route look.

use std::f64::consts::TAU;

use glam::DVec2;
use grid_core::draw::{Ink, Picture};
use grid_core::{Mask, Pos};
use itertools::Itertools;

use super::frame::{cell_at, far_corner};
use super::leg::Pose;
use super::trajectory::{Trajectory, Waypoint};
use super::vehicle::Vehicle;

/// The body is drawn at about this many poses at most.
const MOST_BODIES: f64 = 200.0;
const CORNERS_OF_A_DISC: u32 = 24;
const AT_START: Ink = Ink::Piece(2);
const ON_THE_WAY: Ink = Ink::Piece(1);
const AT_END: Ink = Ink::Piece(5);
const WAY: Ink = Ink::Piece(4);

/// What a picture of a [`Vehicle`] shows beside its map and its ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene<'a> {
    /// The route, with the body along it.
    pub trajectory: Option<&'a Trajectory>,
    /// Its solid cells get a shade of their own.
    pub unknown: Option<&'a Mask>,
    /// From [`Driver::reachable`](super::Driver::reachable). Its open cells are shaded.
    pub reachable: Option<&'a Mask>,
    /// The name of the unit of length, such as `m`, for the scale bar. It may be empty.
    pub unit: &'a str,
}

impl Vehicle {
    /// The map with a scale bar, the ends, and the scene. Only the SVG shows the body's outline.
    pub fn picture(&self, scene: &Scene<'_>) -> Picture<'_> {
        let mut picture = Picture::of(&self.map);
        if let Some(unknown) = scene.unknown {
            let cells = unknown
                .solid_cells()
                .filter(|&cell| self.map.is_solid(cell));
            picture.add(cells, Ink::Unknown, "");
        }
        if let Some(reachable) = scene.reachable {
            picture.add(reachable.open_cells(), Ink::Shade(2), "");
            picture.add_key(Ink::Shade(2), "where it can get to");
        }
        self.draw_body(&mut picture, self.start, AT_START);
        picture.add_key(AT_START, "the start");
        if let Some(trajectory) = scene.trajectory {
            self.draw_route(&mut picture, trajectory);
        } else if let Some(goal) = self.goal.pose() {
            self.draw_body(&mut picture, goal, AT_END);
        }
        picture.add_key(AT_END, "the goal");
        self.add_scale_bar(&mut picture, scene.unit);
        picture
            .with([self.start_cell()], Ink::Tag, "S")
            .with([self.goal_cell()], Ink::Target, "G")
    }

    /// The way of the turning point, and over it the body, about every one and a half lengths.
    fn draw_route(&self, picture: &mut Picture<'_>, trajectory: &Trajectory) {
        let resolution = self.frame.resolution;
        let pose =
            |it: Waypoint| Pose::new(self.frame.point([it.x, it.y]), it.heading.to_radians());
        let poses = trajectory.poses(resolution / 2.0).map(pose).collect_vec();
        let Some(&last) = poses.last() else { return };
        let cells = poses
            .iter()
            .map(|pose| cell_at(pose.point, self.map.size()));
        picture.add(cells.dedup().collect::<Vec<Pos>>(), Ink::Shade(0), "o");
        picture.add_line(
            poses.iter().map(|pose| self.in_picture(pose.point)),
            WAY,
            "",
        );

        let length = trajectory.length() / resolution;
        let spacing = (1.5 * self.body.extent().x).max(length / MOST_BODIES);
        let mut drawn = self.start.point;
        for &pose in &poses {
            let is_clear_of = |point: DVec2| pose.point.distance(point) >= spacing;
            if is_clear_of(drawn) && is_clear_of(last.point) {
                self.draw_body(picture, pose, ON_THE_WAY);
                drawn = pose.point;
            }
        }
        self.draw_body(picture, last, AT_END);
    }

    /// The body, with an arrowhead towards its front.
    fn draw_body(&self, picture: &mut Picture<'_>, pose: Pose, ink: Ink) {
        let body = &self.body;
        let on_circle = |corner: u32| {
            DVec2::from_angle(TAU * f64::from(corner) / f64::from(CORNERS_OF_A_DISC)) * body.radius
        };
        let corners = if body.is_disc() {
            (0..CORNERS_OF_A_DISC).map(on_circle).collect()
        } else {
            body.corners.clone()
        };
        let tip = corners.iter().map(|corner| corner.x).fold(0.0, f64::max);
        let wing = body.extent().min_element() / 4.0;
        let arrowhead = vec![
            DVec2::new(tip, 0.0),
            DVec2::new(tip - 1.5 * wing, wing),
            DVec2::new(tip - 1.5 * wing, -wing),
        ];
        let axes = pose.axes();
        for polygon in [corners, arrowhead] {
            let closed = polygon.iter().chain(polygon.first());
            picture.add_line(closed.map(|&it| self.in_picture(axes.to_map(it))), ink, "");
        }
    }

    /// A point as a row and a column.
    fn in_picture(&self, point: DVec2) -> [f64; 2] {
        [far_corner(self.map.size()).y - point.y - 0.5, point.x - 0.5]
    }

    /// A bar of the roundest length within a fifth of the width of the open cells.
    fn add_scale_bar(&self, picture: &mut Picture<'_>, unit: &str) {
        let columns = self.map.open_cells().map(|cell| cell.col).minmax();
        let (left, right) = columns.into_option().unwrap_or_default();
        let most = f64::from(right - left + 1).max(5.0) * self.frame.resolution / 5.0;
        let exponent = most.log10().floor();
        let power = 10_f64.powf(exponent);
        let digit = [5.0, 2.0].into_iter().find(|digit| digit * power <= most);
        let length = digit.unwrap_or(1.0) * power;
        let decimals = (-exponent).max(0.0) as usize;
        let label = format!("{length:.decimals$} {unit}");
        picture.add_scale_bar(length / self.frame.resolution, label.trim_end());
    }
}
