//! Labels a mask by its runs of bits, a row at a time.
//!
//! ```text
//! above   .###..##.#      a run starts or ends where a bit differs from the one before it
//! row     ##.####...      it takes the label of the first run above that it touches,
//!         a  a=b          and union-find merges the labels of the others
//! ```

use petgraph::unionfind::UnionFind;

use super::Components;
use super::components::Run;
use crate::grid::ones;
use crate::{Connectivity, Mask};

pub(super) fn scan(mask: &Mask, solid: bool, connectivity: Connectivity) -> Components {
    let size = mask.size();
    let width = size.width() as u32;
    let reach = u32::from(connectivity == Connectivity::Eight);
    let mut runs: Vec<Run> = Vec::new();
    let mut labels: Vec<u32> = Vec::new();
    let mut sets = UnionFind::<u32>::new_empty();
    let mut ends = Vec::new();
    let mut above = 0;
    for row in 0..size.height() {
        let first = runs.len();
        run_ends(mask, row, solid, &mut ends);
        runs.extend(ends.chunks_exact(2).map(|pair| [pair[0], pair[1]]));
        for &[start, end] in &runs[first..] {
            while above < first && runs[above][1] + width + reach <= start {
                above += 1;
            }
            let mut touched = (above..first).take_while(|&run| runs[run][0] + width < end + reach);
            let label = touched.next().map_or_else(|| sets.new_set(), |run| labels[run]);
            for run in touched {
                sets.union(label, labels[run]);
            }
            labels.push(label);
        }
        above = first;
    }
    let count = renumber(sets, &mut labels);
    Components::from_runs(size, runs, labels, count)
}

/// The places in reading order where the row's runs start and end, alternately.
fn run_ends(mask: &Mask, row: usize, solid: bool, ends: &mut Vec<u32>) {
    let width = mask.size().width();
    let mut carry = 0;
    ends.clear();
    for col in (0..width).step_by(64) {
        let word = mask.row_word(row, col, solid);
        let place = (row * width + col) as u32;
        ends.extend(ones(word ^ (word << 1 | carry)).map(|bit| place + bit));
        carry = word >> 63;
    }
    if carry == 1 {
        ends.push(((row + 1) * width) as u32);
    }
}

/// Turns labels into region numbers. Labels were made in reading order, so their sets are met in that order too.
fn renumber(sets: UnionFind<u32>, labels: &mut [u32]) -> usize {
    let mut numbers = sets.into_labeling();
    let mut of_root = vec![u32::MAX; numbers.len()];
    let mut count = 0;
    for number in &mut numbers {
        let known = &mut of_root[*number as usize];
        *known = count.min(*known);
        count += u32::from(*known == count);
        *number = *known;
    }
    for label in labels {
        *label = numbers[*label as usize];
    }
    count as usize
}
