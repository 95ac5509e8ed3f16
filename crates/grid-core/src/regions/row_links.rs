//! Asks a [`Regions`] about one row, and keeps the links to earlier cells.

use super::Regions;
use crate::grid::ones;
use crate::{Pos, Size};

#[derive(Default)]
pub(super) struct RowLinks {
    pub(super) words: Vec<LinkBits>,
    /// Those that go neither left nor up. They end on the grid.
    pub(super) others: Vec<Link>,
    /// Of the cell in hand.
    linked: Vec<Pos>,
}

/// 64 cells of a row. A link may end off the grid, or at an excluded cell.
#[derive(Clone, Copy)]
pub(super) struct LinkBits {
    pub(super) included: u64,
    pub(super) left: u64,
    pub(super) up: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) from: Pos,
    pub(super) to: Pos,
}

impl RowLinks {
    pub(super) fn ask<R: Regions + ?Sized>(&mut self, regions: &R, size: Size, row: usize) {
        self.words.clear();
        self.others.clear();
        for col in (0..size.width()).step_by(64) {
            let first = Pos::new(row as i32, col as i32);
            let included = ask_included(regions, first, (size.width() - col).min(64));
            let word = self.ask_links(regions, first, included);
            self.words.push(word);
        }
        self.others.retain(|link| size.contains(link.to));
    }

    /// It is not inlined, so that its few variables stay in registers.
    #[inline(never)]
    fn ask_links<R: Regions + ?Sized>(
        &mut self,
        regions: &R,
        first: Pos,
        included: u64,
    ) -> LinkBits {
        let mut left = 0;
        let mut up = 0;
        for bit in ones(included) {
            let from = Pos::new(first.row, first.col + bit as i32);
            self.linked.clear();
            regions.links(from, &mut self.linked);
            for &to in &self.linked {
                if to.row < from.row {
                    if to.row == from.row - 1 && to.col == from.col {
                        up |= 1 << bit;
                    } else {
                        self.others.push(Link { from, to });
                    }
                } else if to.row == from.row && to.col < from.col {
                    if to.col == from.col - 1 {
                        left |= 1 << bit;
                    } else {
                        self.others.push(Link { from, to });
                    }
                }
            }
        }
        LinkBits { included, left, up }
    }
}

/// A bit for each included cell among this many of a row.
#[inline(never)]
fn ask_included<R: Regions + ?Sized>(regions: &R, first: Pos, count: usize) -> u64 {
    let mut included = 0;
    for col in (first.col..first.col + count as i32).rev() {
        let is_included = regions.includes(Pos::new(first.row, col));
        included = 2 * included + u64::from(is_included);
    }
    included
}
