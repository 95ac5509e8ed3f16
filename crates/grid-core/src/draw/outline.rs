//! SVG path data for sets of cells, one unit a cell.

use std::fmt::Write;

use itertools::Itertools;

use super::picture::Strip;

/// The area of the strips, which are in reading order. Strips that lie exactly on each other become one rectangle.
pub(super) fn area(strips: &[Strip]) -> String {
    let mut path = String::new();
    let stacks = strips
        .iter()
        .map(|&(first, length)| (first.col, length, first.row, 1))
        .sorted_unstable();
    let merged = stacks.coalesce(|a, b| {
        if (a.0, a.1, a.2 + a.3) == (b.0, b.1, b.2) {
            Ok((a.0, a.1, a.2, a.3 + 1))
        } else {
            Err((a, b))
        }
    });
    for (col, width, row, height) in merged {
        let _ = write!(path, "M{col} {row}h{width}v{height}h-{width}z");
    }
    path
}

/// The border of the strips, which are in reading order and do not meet end to end.
pub(super) fn border(strips: &[Strip]) -> String {
    let mut path = String::new();
    let ends = |&(first, length): &Strip| [(first.row, first.col), (first.row, first.col + length)];
    // Along a grid line, the border starts or stops wherever exactly one of the rows beside it does.
    let switches = strips
        .iter()
        .flat_map(ends)
        .flat_map(|(row, col)| [(row, col), (row + 1, col)])
        .sorted_unstable();
    let odd = switches
        .dedup_with_count()
        .filter(|(count, _)| count % 2 == 1)
        .map(|(_, switch)| switch);
    for ((row, from), (_, to)) in odd.tuples() {
        let _ = write!(path, "M{from} {row}H{to}");
    }
    let sides = strips
        .iter()
        .flat_map(ends)
        .map(|(row, col)| (col, row, row + 1))
        .sorted_unstable();
    for (col, from, to) in sides.coalesce(|a, b| {
        if (a.0, a.2) == (b.0, b.1) {
            Ok((a.0, a.1, b.2))
        } else {
            Err((a, b))
        }
    }) {
        let _ = write!(path, "M{col} {from}V{to}");
    }
    path
}
