//! Proofs by counting cells that a board cannot be tiled.

use grid_core::Site;
use itertools::Itertools;

use super::regions::{Region, Regions};
use crate::tile::encoding::{Encoding, Kind};
use crate::tile::no_tiling::NoTiling;

/// Beyond this many sizes of piece, few areas are impossible and the table is slow to build.
const MOST_SIZES: usize = 64;

/// Finds an area of the board or of a region that no choice of pieces adds up to, or a region that
/// is further out of balance between the colours of a chessboard than the pieces can be.
pub(super) fn refute(encoding: &Encoding) -> Result<(), NoTiling<Site>> {
    let cells = encoding.open_cells;
    let is_enough = encoding.stock_area.is_none_or(|area| area >= cells as u128);
    let is_exact = encoding.stock_area == Some(cells as u128);
    if !is_enough || (encoding.uses_all && !is_exact) {
        return Err(wrong_area(encoding));
    }
    let is_possible = possible_areas(&encoding.kinds, cells);
    if !is_possible[cells] {
        return Err(NoTiling::Area(format!(
            "the board has {cells} cells, and no choice of pieces has exactly that many"
        )));
    }
    let Some(regions) = Regions::of(encoding) else {
        return Ok(());
    };
    let balances = encoding
        .kinds
        .iter()
        .map(Balance::of_kind)
        .unique()
        .collect_vec();
    let can_cover = |region: &Region<'_>| {
        let needed = Balance::of(region.sites());
        is_possible[region.area()] && balances.iter().any(|piece| needed.is_within(piece))
    };
    let hopeless = regions.iter().filter(|region| !can_cover(region));
    match hopeless.map(Region::first).min() {
        Some(site) => Err(NoTiling::Region(site)),
        None => Ok(()),
    }
}

/// The proof that the pieces have too many cells or too few.
pub(crate) fn wrong_area(encoding: &Encoding) -> NoTiling<Site> {
    let cells = encoding.open_cells;
    NoTiling::Area(match encoding.stock_area {
        Some(area) => format!("the board has {cells} cells and the pieces {area}"),
        None => "every piece must be placed, but one is unlimited".into(),
    })
}

/// For each area up to `most`, whether some of the pieces may add up to it.
pub(crate) fn possible_areas(kinds: &[Kind], most: usize) -> Vec<bool> {
    let sizes = kinds.iter().map(|kind| (kind.area(), kind.copies));
    let copies_by_size = sizes.into_grouping_map().sum();
    if copies_by_size.len() > MOST_SIZES {
        let areas = kinds.iter().map(|kind| kind.area() * kind.copies);
        let total = areas.fold(0, usize::saturating_add);
        return (0..=most).map(|area| area <= total).collect();
    }
    let mut is_possible = vec![false; most + 1];
    is_possible[0] = true;
    for (size, copies) in copies_by_size {
        // By area: the fewest pieces of this size that it takes.
        let mut used = vec![0_u32; most + 1];
        for area in size..=most {
            let rest = area - size;
            if !is_possible[area] && is_possible[rest] && (used[rest] as usize) < copies {
                is_possible[area] = true;
                used[area] = used[rest] + 1;
            }
        }
    }
    is_possible
}

/// How some cells are shared between the two colours of a chessboard.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Balance {
    cells: u64,
    /// How many more are on one colour than on the other.
    surplus: u64,
}

impl Balance {
    fn of(sites: impl Iterator<Item = Site>) -> Self {
        let mut by_colour = [0_u64; 2];
        for Site { shift, .. } in sites {
            by_colour[((shift.layer + shift.row + shift.col) & 1) as usize] += 1;
        }
        Self {
            cells: by_colour[0] + by_colour[1],
            surplus: by_colour[0].abs_diff(by_colour[1]),
        }
    }

    /// Of its most uneven orientation.
    fn of_kind(kind: &Kind) -> Self {
        let orientations = kind.orientations.iter();
        let balances = orientations.map(|shape| Self::of(shape.iter().copied()));
        balances.max().unwrap_or_default()
    }

    /// Whether its surplus for each cell is no larger than the other's.
    fn is_within(&self, other: &Self) -> bool {
        self.surplus * other.cells <= other.surplus * self.cells
    }
}
