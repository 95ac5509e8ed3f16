//! Chooses the wave that suits a lattice.

use super::front::Visit;
use super::{any_modes, two_modes};
use crate::lattice::{Lattice, Place};
use crate::{Limit, Meter};

/// Shows the visitor every front, nearest first, until it breaks with a value.
///
/// Starts that do not fit are left out.
pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visitor: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    meter.tick(0)?;
    // Six bits for each cell and mode.
    let places = lattice.map.size().area() * lattice.footprints.len();
    meter.memory.claim(places / 4 * 3)?;
    let mut starts = starts.to_vec();
    starts.retain(|&start| lattice.fits(start));
    if two_modes::suits(lattice) {
        two_modes::spread(lattice, &starts, meter, visitor)
    } else {
        any_modes::spread(lattice, &starts, meter, visitor)
    }
}
