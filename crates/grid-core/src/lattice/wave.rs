//! The breadth-first search itself: one depth at a time, 64 places at a time, frontier tiles only.

use std::ops::ControlFlow;

use super::{Lattice, Place, far, near};
use crate::{Limit, Meter};

/// The places of one tile that are first reached at one depth.
#[derive(Clone, Copy)]
pub(super) struct Front<'a> {
    pub(super) depth: usize,
    pub(super) tile: usize,
    /// A word for each mode.
    pub(super) places: &'a [u64],
}

/// Shows `visit` every front, shallowest first, until it breaks with a value. Starts that do not fit are left out.
pub(super) fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visit: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    meter.tick(0)?;
    let starts: Vec<Place> = starts.iter().copied().filter(|&start| lattice.fits(start)).collect();
    if near::suits(lattice) {
        near::spread(lattice, &starts, meter, visit)
    } else {
        far::spread(lattice, &starts, meter, visit)
    }
}

/// What is done with each front. It is not a closure, so that it can be inlined into both searches.
pub(super) trait Visit<B> {
    fn visit(&mut self, front: Front<'_>) -> ControlFlow<B>;
}
