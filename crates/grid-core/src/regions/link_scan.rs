//! Labels any grid by its links, in one pass in reading order.
//!
//! Links are symmetric, so only those to earlier cells matter. A cell takes the label of the first
//! such cell, or a new one, and union-find merges the labels of the others. Unlike a flood fill this
//! asks about each cell once, reads memory in order, and needs labels for the last rows only.

use petgraph::unionfind::UnionFind;

use super::Components;
use super::run::{Run, resolve_labels, run_holding};
use crate::{Pos, Size};

/// The label of a cell that is in no region.
const NO_LABEL: u32 = u32::MAX;

/// Links that span more than `usual_span` places in reading order cost a binary search each.
#[inline(never)]
pub(super) fn scan_links(
    size: Size,
    usual_span: usize,
    includes: impl Fn(Pos) -> bool,
    links: impl Fn(Pos, &mut Vec<Pos>),
) -> Components {
    let mut scan = LinkScan::new(size, usual_span);
    let mut linked = Vec::new();
    let mut place = 0;
    for row in 0..size.height() as i32 {
        let mut open_run = OpenRun {
            start: place,
            label: NO_LABEL,
        };
        for col in 0..size.width() as i32 {
            let cell = Pos::new(row, col);
            let label = if includes(cell) {
                linked.clear();
                links(cell, &mut linked);
                scan.label_for(cell, place, &linked, open_run.label)
            } else {
                NO_LABEL
            };
            scan.remember(place, label);
            if label != open_run.label {
                scan.close(open_run, place);
                open_run = OpenRun {
                    start: place,
                    label,
                };
            }
            place += 1;
        }
        scan.close(open_run, place);
    }
    scan.finish()
}

/// The stretch of equal labels that ends at the cell in hand.
#[derive(Clone, Copy)]
struct OpenRun {
    start: usize,
    label: u32,
}

struct LinkScan {
    size: Size,
    /// The labels of the last cells, each at its place modulo the length, which is a power of two.
    /// It is longer than a row, so it covers the open run, and has no label above the first row.
    recent: Vec<u32>,
    runs: Vec<Run>,
    /// The provisional label of each run.
    labels: Vec<u32>,
    sets: UnionFind<u32>,
    /// Two labels that are known to be in one set. The next cells mostly meet the same two.
    last_merged: [u32; 2],
}

impl LinkScan {
    fn new(size: Size, usual_span: usize) -> Self {
        let span = usual_span.max(size.width()).min(size.area());
        Self {
            size,
            recent: vec![NO_LABEL; span.next_power_of_two()],
            runs: Vec::new(),
            labels: Vec::new(),
            sets: UnionFind::new_empty(),
            last_merged: [NO_LABEL; 2],
        }
    }

    /// The label of the cell at `place`, which has these links. It is `left_label` if that will do,
    /// so that runs stay long.
    #[inline]
    fn label_for(&mut self, cell: Pos, place: usize, linked: &[Pos], left_label: u32) -> u32 {
        // Most links to earlier cells go left or up, and need no test for the grid's edge.
        let mut left = NO_LABEL;
        let mut up = NO_LABEL;
        for other in linked {
            if other.row > cell.row {
                continue;
            }
            if other.row == cell.row {
                if other.col == cell.col - 1 {
                    left = left_label;
                } else if other.col < cell.col {
                    return self.label_by_any_links(place, linked, left_label);
                }
            } else if other.row == cell.row - 1 && other.col == cell.col {
                let above = place.wrapping_sub(self.size.width());
                up = self.recent[above & (self.recent.len() - 1)];
            } else {
                return self.label_by_any_links(place, linked, left_label);
            }
        }
        if left == NO_LABEL {
            return if up == NO_LABEL {
                self.sets.new_set()
            } else {
                up
            };
        }
        if up != left && up != NO_LABEL {
            self.merge(left, up);
        }
        left
    }

    #[inline]
    fn label_by_any_links(&mut self, place: usize, linked: &[Pos], left_label: u32) -> u32 {
        let mut label = NO_LABEL;
        for &other_cell in linked {
            let Some(other_place) = self.size.index(other_cell) else {
                continue;
            };
            if other_place >= place {
                continue;
            }
            let other = if place - other_place <= self.recent.len() {
                self.recent[other_place & (self.recent.len() - 1)]
            } else {
                self.distant_label(other_place)
            };
            if other != label && other != NO_LABEL && label != NO_LABEL {
                self.merge(label, other);
                if other == left_label {
                    label = other;
                }
            } else {
                label = label.min(other);
            }
        }
        if label == NO_LABEL {
            self.sets.new_set()
        } else {
            label
        }
    }

    #[inline]
    fn merge(&mut self, first: u32, second: u32) {
        if self.last_merged != [first, second] {
            self.last_merged = [first, second];
            self.sets.union(first, second);
        }
    }

    #[cold]
    fn distant_label(&self, place: usize) -> u32 {
        run_holding(&self.runs, place as u32).map_or(NO_LABEL, |run| self.labels[run])
    }

    #[inline]
    fn remember(&mut self, place: usize, label: u32) {
        let slot = place & (self.recent.len() - 1);
        self.recent[slot] = label;
    }

    #[inline]
    fn close(&mut self, run: OpenRun, end: usize) {
        if run.label != NO_LABEL {
            self.runs.push(Run {
                start: run.start as u32,
                end: end as u32,
            });
            self.labels.push(run.label);
        }
    }

    /// Numbers the regions, and joins the runs that turn out to continue each other.
    fn finish(self) -> Components {
        let Self {
            size,
            mut runs,
            labels: mut owners,
            sets,
            ..
        } = self;
        let count = resolve_labels(sets, &mut owners);
        let mut kept = 0;
        for position in 0..runs.len() {
            let run = runs[position];
            let continues = kept > 0
                && runs[kept - 1].end == run.start
                && owners[kept - 1] == owners[position]
                && !run.start.is_multiple_of(size.width() as u32);
            if continues {
                runs[kept - 1].end = run.end;
            } else {
                runs[kept] = run;
                owners[kept] = owners[position];
                kept += 1;
            }
        }
        runs.truncate(kept);
        owners.truncate(kept);
        Components::from_runs(size, runs, owners, count)
    }
}
