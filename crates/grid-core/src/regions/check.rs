//! A checker for implementations of [`Regions`].

use super::{Regions, flood_fill};
use crate::{Flaw, FlawKind, Pos};

/// Looks for the mistakes that make regions silently wrong. Call it from a test.
///
/// It visits every cell and link.
///
/// # Errors
/// The first link that is one-way or changes between calls, or an overridden `components` that
/// disagrees with the flood fill.
pub fn check<R: Regions + ?Sized>(regions: &R) -> Result<(), Flaw> {
    check_links(regions)?;
    check_components(regions)
}

fn check_links<R: Regions + ?Sized>(regions: &R) -> Result<(), Flaw> {
    let size = regions.size();
    let is_member = |cell: &Pos| size.contains(*cell) && regions.includes(*cell);
    for cell in size.cells().filter(is_member) {
        let linked = links_of(regions, cell);
        if linked != links_of(regions, cell) {
            let words = format!("the links of {cell} change between calls");
            return Err(Flaw::new(FlawKind::Unstable, words));
        }
        for other in linked.into_iter().filter(is_member) {
            if !links_of(regions, other).contains(&cell) {
                let words = format!("{cell} links to {other}, but {other} does not link back");
                return Err(Flaw::new(FlawKind::OneWayLink, words));
            }
        }
    }
    Ok(())
}

fn links_of<R: Regions + ?Sized>(regions: &R, cell: Pos) -> Vec<Pos> {
    let mut linked = Vec::new();
    regions.links(cell, &mut linked);
    linked
}

fn check_components<R: Regions + ?Sized>(regions: &R) -> Result<(), Flaw> {
    let own = regions.components().labels();
    let plain = flood_fill(regions).labels();
    if own.size() != plain.size() {
        let words = format!(
            "`components` is {}, but the grid is {}",
            own.size(),
            plain.size()
        );
        return Err(Flaw::new(FlawKind::Components, words));
    }
    if let Some(cell) = own.size().cells().find(|&cell| own[cell] != plain[cell]) {
        let words = format!("`components` puts {cell} in another region than its links do");
        return Err(Flaw::new(FlawKind::Components, words));
    }
    Ok(())
}
