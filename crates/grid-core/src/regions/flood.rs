use pathfinding::directed::bfs::bfs_reach;

use super::{Components, Regions};
use crate::lend::Lender;
use crate::{Grid, Pos};

/// Finds every region with pathfinding's `bfs_reach`, from each unlabelled cell in reading order.
///
/// It takes time linear in the cells and their links, and does not recurse.
///
/// ```
/// let mask: grid_core::Mask = "#.#".parse()?;
/// assert_eq!(grid_core::regions::flood_fill(&mask.solid()).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn flood_fill<R: Regions + ?Sized>(regions: &R) -> Components {
    let size = regions.size();
    let mut labels: Grid<Option<u32>> = Grid::new(size, None);
    let mut count = 0;
    for first in size.cells() {
        if labels[first].is_none() && regions.includes(first) {
            for cell in reach(regions, first, |cell| labels[cell].is_none()) {
                labels[cell] = Some(count);
            }
            count += 1;
        }
    }
    Components::from_labels(size, |cell| labels[cell])
}

/// The included cells that links lead to from `first`, through cells that are `free`.
pub(super) fn reach<R: Regions + ?Sized>(
    regions: &R,
    first: Pos,
    free: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let size = regions.size();
    let member = |cell: Pos| size.contains(cell) && regions.includes(cell) && free(cell);
    if !member(first) {
        return Vec::new();
    }
    let lender = Lender::new();
    let linked = |&cell: &Pos| {
        lender
            .lend(|out| regions.links(cell, out))
            .filter(|&near| member(near))
    };
    bfs_reach(first, linked).collect()
}
