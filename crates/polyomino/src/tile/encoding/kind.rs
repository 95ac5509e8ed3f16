//! A shape with all its copies.

use std::sync::Arc;

use grid_core::Site;

use crate::shape::Bounds;

/// The pieces that the allowed motions map onto each other.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// The first of them among the pieces as they were given.
    pub(crate) piece: usize,
    /// The cells of each, in ascending order.
    pub(crate) orientations: Arc<[Vec<Site>]>,
    /// In an encoding: at least one, and no more than the board has room for.
    pub(crate) copies: usize,
    /// In an encoding: whether the copies can run out before the board is full.
    pub(crate) is_scarce: bool,
}

impl Kind {
    /// As a number of copies.
    pub(crate) const UNLIMITED: usize = usize::MAX;

    pub(crate) fn new(piece: usize, orientations: Vec<Vec<Site>>, copies: usize) -> Self {
        Self {
            piece,
            orientations: orientations.into(),
            copies,
            is_scarce: copies != Self::UNLIMITED,
        }
    }

    pub(crate) fn area(&self) -> usize {
        self.orientations[0].len()
    }

    /// The box around its first orientation.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.orientations[0].iter().map(|site| site.shift))
    }
}
