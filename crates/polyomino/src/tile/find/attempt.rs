//! What the methods have in common.

use crate::tile::encoding::Laid;

/// How one method's turn ends.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Found(Vec<Laid>),
    /// It is proven that there is no tiling.
    Exhausted,
    Undecided,
}
