//! How a vehicle and its route look.

use std::f64::consts::{FRAC_PI_4, TAU};

use grid_core::draw::{Ink, Picture};
use grid_core::{Draw, Mask, Offset, Pos, Rect, Size};

use super::footprint::turned;
use super::{GridPose, Vehicle, swept_area};

/// The body is drawn at about this many poses at most.
const MOST_BODIES: usize = 200;

/// The cells that the body overlaps, and an arrow for its heading.
impl Draw for Vehicle {
    fn draw(&self, pose: &GridPose) -> Picture<'_> {
        let heading = usize::from(pose.heading % 8);
        let covered = swept_area::standing(&self.body, heading)
            .into_iter()
            .map(|it| pose.cell + it);
        Picture::of(&self.map)
            .with([self.goal], Ink::Target, "G")
            .with(covered, Ink::Piece(1), "")
            .with(
                [pose.cell],
                Ink::Piece(4),
                ["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"][heading],
            )
    }
}

impl Vehicle {
    /// The map with a scale bar, and the body along these poses: the states of a plan, or the start alone.
    ///
    /// The solid cells of `unknown` get a shade of their own, and the picture is cropped to the rest. The open cells
    /// of `reachable`, from [`Driver::reachable`](super::Driver::reachable), are shaded too.
    pub fn picture(
        &self,
        poses: &[GridPose],
        unknown: Option<&Mask>,
        reachable: Option<&Mask>,
    ) -> Picture<'_> {
        let is_unknown = |cell| unknown.is_some_and(|unknown| unknown.is_solid(cell));
        let window = self.window(poses, is_unknown);
        let shift = window.corner - Pos::ORIGIN;
        let cells = || window.size.cells();
        let mut picture = Picture::from(Mask::from_fn(window.size, |cell| {
            self.map.is_solid(cell + shift)
        }));
        picture.add(
            cells().filter(|&cell| is_unknown(cell + shift)),
            Ink::Unknown,
            "",
        );
        if let Some(reachable) = reachable {
            picture.add(
                cells().filter(|&cell| reachable.is_open(cell + shift)),
                Ink::Shade(2),
                "",
            );
        }
        let poses: Vec<_> = poses
            .iter()
            .map(|pose| GridPose {
                cell: pose.cell - shift,
                ..*pose
            })
            .collect();
        picture.add(poses.iter().map(|pose| pose.cell), Ink::Trail, "");

        // The body is shown where it turns, and on straight runs every one and a half lengths.
        let spacing = ((1.5 * self.body.extent(0)) as usize)
            .max(2)
            .max(poses.len() / MOST_BODIES);
        let mut since = 0;
        for (index, &pose) in poses.iter().enumerate() {
            let has_turned = index > 0
                && poses[index - 1].cell == pose.cell
                && spacing > poses.len() / MOST_BODIES;
            since += 1;
            if index == 0 || index + 1 == poses.len() || has_turned || since >= spacing {
                self.outline(
                    &mut picture,
                    pose,
                    Ink::Piece(if index == 0 { 2 } else { 4 }),
                );
                since = 0;
            }
        }
        self.scale_bar(&mut picture);
        picture
            .with(poses.first().map(|pose| pose.cell), Ink::Tag, "S")
            .with([self.goal - shift], Ink::Target, "G")
    }

    /// The known cells, the poses and the goal, with a margin.
    fn window(&self, poses: &[GridPose], is_unknown: impl Fn(Pos) -> bool) -> Rect {
        let size = self.map.size();
        let known = size.cells().filter(|&cell| !is_unknown(cell));
        let shown = Rect::around(
            known
                .chain(poses.iter().map(|pose| pose.cell))
                .chain([self.goal]),
        )
        .unwrap_or_default();
        let margin = 1 + shown.size.height().max(shown.size.width()) as i32 / 16;
        let first = shown.corner - Offset::new(margin, margin);
        let first = Pos::new(first.row.max(0), first.col.max(0));
        let end =
            |corner: i32, side: usize, most: usize| ((corner + margin) as usize + side).min(most);
        let height = end(shown.corner.row, shown.size.height(), size.height()) - first.row as usize;
        Rect::new(
            first,
            Size::new(
                height,
                end(shown.corner.col, shown.size.width(), size.width()) - first.col as usize,
            ),
        )
    }

    /// The body, with an arrowhead towards its front.
    fn outline(&self, picture: &mut Picture<'_>, GridPose { cell, heading }: GridPose, ink: Ink) {
        let (body, angle) = (&self.body, (FRAC_PI_4 * f64::from(heading)).sin_cos());
        let place = |point| {
            let [x, y] = turned(point, angle);
            [f64::from(cell.row) - y, f64::from(cell.col) + x]
        };
        let circle = (0..24)
            .map(|step| turned([body.radius, 0.0], (TAU * f64::from(step) / 24.0).sin_cos()));
        let corners: Vec<_> = if body.corners.len() == 1 {
            circle.collect()
        } else {
            body.corners.clone()
        };
        picture.add_line(
            corners
                .iter()
                .chain(corners.first())
                .map(|&corner| place(corner)),
            ink,
            "",
        );
        let tip = corners.iter().map(|corner| corner[0]).fold(0.0, f64::max);
        let wing = body.extent(0).min(body.extent(1)) / 4.0;
        let head = [
            [tip, 0.0],
            [tip - 1.5 * wing, wing],
            [tip - 1.5 * wing, -wing],
            [tip, 0.0],
        ];
        picture.add_line(head.map(place), ink, "");
    }

    /// A bar at the bottom left, of the roundest length within a fifth of the width.
    fn scale_bar(&self, picture: &mut Picture<'_>) {
        let [height, width] =
            [picture.size().height(), picture.size().width()].map(|it| f64::from(it as u32));
        let most = width * self.frame.resolution / 5.0;
        let exponent = most.log10().floor();
        let lengths = [5.0, 2.0].map(|digit| digit * 10_f64.powf(exponent));
        let length = lengths
            .into_iter()
            .find(|&length| length <= most)
            .unwrap_or(10_f64.powf(exponent));
        let (row, left) = (
            height - 0.5 - height.max(width) / 60.0,
            height.max(width).min(8.0 * width) / 30.0 - 0.5,
        );
        let label = format!("{length:.*} m", (-exponent).max(0.0) as usize);
        picture.add_line(
            [[row, left], [row, left + length / self.frame.resolution]],
            Ink::Piece(5),
            label,
        );
    }
}
