//! What the wavefront shows of itself as it spreads.

use std::ops::ControlFlow;

/// The places of one tile that are first reached at one distance.
#[derive(Clone, Copy)]
pub(super) struct Front<'a> {
    pub(super) distance: usize,
    pub(super) tile: usize,
    /// A word for each mode.
    pub(super) places: &'a [u64],
}

/// What is done with each front. It is not a closure, so that it can be inlined into both searches.
pub(super) trait Visit<B> {
    fn visit(&mut self, front: Front<'_>) -> ControlFlow<B>;
}
