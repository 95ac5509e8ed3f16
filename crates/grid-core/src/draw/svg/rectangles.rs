//! Path data for squares, one unit a cell.

use std::fmt::Write;

use itertools::Itertools;

use crate::ThinWalls;
use crate::draw::shapes::Strip;

/// Sorts so that rectangles that lie exactly on each other follow each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rectangle {
    left: i32,
    width: i32,
    top: i32,
    height: i32,
}

/// A stretch of a horizontal or vertical grid line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stroke {
    line: i32,
    from: i32,
    to: i32,
}

/// The area of the strips. Those that lie exactly on each other become one rectangle.
pub(super) fn area(strips: &[Strip]) -> String {
    let rectangles = strips.iter().map(|strip| Rectangle {
        left: strip.first.col,
        width: strip.length,
        top: strip.first.row,
        height: 1,
    });
    let mut path = String::new();
    for Rectangle {
        left,
        width,
        top,
        height,
    } in rectangles.sorted_unstable().coalesce(stack)
    {
        let _ = write!(path, "M{left} {top}h{width}v{height}h-{width}z");
    }
    path
}

fn stack(upper: Rectangle, lower: Rectangle) -> Result<Rectangle, (Rectangle, Rectangle)> {
    if upper.left == lower.left
        && upper.width == lower.width
        && upper.top + upper.height == lower.top
    {
        let height = upper.height + lower.height;
        Ok(Rectangle { height, ..upper })
    } else {
        Err((upper, lower))
    }
}

/// The border of the strips, which do not meet end to end.
pub(super) fn border(strips: &[Strip]) -> String {
    let mut vertical = Vec::new();
    let mut corners = Vec::new();
    for strip in strips {
        let row = strip.first.row;
        for col in [strip.first.col, strip.end()] {
            vertical.push(Stroke {
                line: col,
                from: row,
                to: row + 1,
            });
            corners.extend([(row, col), (row + 1, col)]);
        }
    }
    // Along a grid line, the border starts or stops wherever exactly one of the rows beside it does.
    corners.sort_unstable();
    let switches = corners
        .into_iter()
        .dedup_with_count()
        .filter_map(|(count, corner)| (count % 2 == 1).then_some(corner));
    let horizontal = switches
        .tuples()
        .map(|((line, from), (_, to))| Stroke { line, from, to });
    strokes(horizontal.collect(), vertical)
}

pub(super) fn walls(walls: &ThinWalls) -> String {
    let mut horizontal = Vec::new();
    let mut vertical = Vec::new();
    for wall in walls.segments() {
        if wall.from.row == wall.to.row {
            horizontal.push(Stroke {
                line: wall.from.row,
                from: wall.from.col,
                to: wall.to.col,
            });
        } else {
            vertical.push(Stroke {
                line: wall.from.col,
                from: wall.from.row,
                to: wall.to.row,
            });
        }
    }
    strokes(horizontal, vertical)
}

fn strokes(horizontal: Vec<Stroke>, vertical: Vec<Stroke>) -> String {
    let mut path = String::new();
    for Stroke { line, from, to } in joined(horizontal) {
        let _ = write!(path, "M{from} {line}H{to}");
    }
    for Stroke { line, from, to } in joined(vertical) {
        let _ = write!(path, "M{line} {from}V{to}");
    }
    path
}

fn joined(mut strokes: Vec<Stroke>) -> impl Iterator<Item = Stroke> {
    strokes.sort_unstable();
    strokes.into_iter().coalesce(|first, second| {
        if first.line == second.line && first.to == second.from {
            Ok(Stroke {
                to: second.to,
                ..first
            })
        } else {
            Err((first, second))
        }
    })
}
