use super::{Regions, flood_fill};
use crate::{Flaw, FlawKind, Pos};

/// Looks for the mistakes that make regions silently wrong. Call it from a test.
///
/// It visits every cell and link.
///
/// ```
/// let mask: grid_core::Mask = "#.#".parse()?;
/// grid_core::regions::check(&mask.solid().wrapping(true))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The first link that is one-way or changes between calls, or an overridden `components` that
/// disagrees with the flood fill.
pub fn check<R: Regions + ?Sized>(regions: &R) -> Result<(), Flaw> {
    let size = regions.size();
    let member = |cell: &Pos| size.contains(*cell) && regions.includes(*cell);
    let links = |cell: Pos| {
        let mut out = Vec::new();
        regions.links(cell, &mut out);
        out
    };
    for cell in size.cells().filter(member) {
        let linked = links(cell);
        if linked != links(cell) {
            return Err(Flaw::new(
                FlawKind::Unstable,
                format!("the links of {cell} change between calls"),
            ));
        }
        if let Some(near) = linked
            .into_iter()
            .filter(member)
            .find(|&near| !links(near).contains(&cell))
        {
            let words = format!("{cell} links to {near}, but {near} does not link back");
            return Err(Flaw::new(FlawKind::OneWayLink, words));
        }
    }
    let (own, plain) = (regions.components().labels(), flood_fill(regions).labels());
    let words = match plain
        .iter()
        .find(|&(cell, label)| own.get(cell) != Some(label))
    {
        Some((cell, _)) => format!("`components` puts {cell} in another region than its links do"),
        None if own.size() != size => {
            format!("`components` is {}, but the grid is {size}", own.size())
        }
        None => return Ok(()),
    };
    Err(Flaw::new(FlawKind::Components, words))
}
