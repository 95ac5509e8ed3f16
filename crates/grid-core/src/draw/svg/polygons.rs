//! Path data for the cells of any tessellation, from their outlines.

use std::collections::BTreeSet;
use std::fmt::Write;

use itertools::Itertools;

use crate::draw::layout::Layers;
use crate::{Point, Pos};

/// A point in thousandths of a cell, so that the corners which cells share are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    x: i64,
    y: i64,
}

impl Corner {
    const LEAST: Self = Self {
        x: i64::MIN,
        y: i64::MIN,
    };

    fn of(point: Point) -> Self {
        Self {
            x: (point.x * 1000.0).round() as i64,
            y: (point.y * 1000.0).round() as i64,
        }
    }

    fn is_in_line(self, before: Self, after: Self) -> bool {
        (self.x - before.x) * (after.y - self.y) == (self.y - before.y) * (after.x - self.x)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: Corner,
    to: Corner,
}

fn corners(layers: &Layers, cell: Pos) -> Vec<Corner> {
    layers.outline(cell).into_iter().map(Corner::of).collect()
}

/// The outline of each cell by itself.
pub(super) fn cells(layers: &Layers, cells: impl Iterator<Item = Pos>) -> String {
    let mut path = String::new();
    for cell in cells {
        write_loop(&mut path, &corners(layers, cell));
    }
    path
}

/// The outline of the cells together, to fill or to stroke.
///
/// All cells run clockwise, so an edge that two share is run both ways, and cancels out.
pub(super) fn union(layers: &Layers, cells: impl Iterator<Item = Pos>) -> String {
    let mut edges = BTreeSet::new();
    for cell in cells {
        for (from, to) in corners(layers, cell).into_iter().circular_tuple_windows() {
            if !edges.remove(&Edge { from: to, to: from }) {
                edges.insert(Edge { from, to });
            }
        }
    }
    let mut path = String::new();
    while let Some(first) = edges.pop_first() {
        let mut corners = vec![first.from];
        let mut end = first.to;
        while let Some(next) = take_edge_from(&mut edges, end) {
            corners.push(end);
            end = next.to;
        }
        write_loop(&mut path, &corners);
    }
    path
}

fn take_edge_from(edges: &mut BTreeSet<Edge>, from: Corner) -> Option<Edge> {
    let least = Edge {
        from,
        to: Corner::LEAST,
    };
    let edge = *edges
        .range(least..)
        .next()
        .filter(|edge| edge.from == from)?;
    edges.take(&edge)
}

fn write_loop(path: &mut String, corners: &[Corner]) {
    let mut command = 'M';
    for (&before, &corner, &after) in corners.iter().circular_tuple_windows() {
        if !corner.is_in_line(before, after) {
            let _ = write!(
                path,
                "{command}{} {}",
                hundredths(corner.x),
                hundredths(corner.y)
            );
            command = ' ';
        }
    }
    if command != 'M' {
        path.push('z');
    }
}

#[expect(
    clippy::cast_precision_loss,
    reason = "a picture is far smaller than 2^52 hundredths"
)]
fn hundredths(thousandths: i64) -> f64 {
    (thousandths + 5).div_euclid(10) as f64 / 100.0
}
