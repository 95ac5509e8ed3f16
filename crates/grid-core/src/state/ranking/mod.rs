//! Numbers for the values of the small types, so that a table can stand in for a hash map.
//!
//! | the state is | and | ranking | count |
//! |---|---|---|---|
//! | [`Cells`](crate::Cells) | any of `n` cells | [`Subsets`] | 2ⁿ |
//! | | `k` of `n` cells | [`Combinations`] | `n` choose `k` |
//! | [`Places`](crate::Places) | `k` pieces on `n` cells | [`Placements`] | nᵏ |
//! | [`SmallGrid`](crate::SmallGrid) | one of `k` values in each of `n` cells | [`Colourings`] | kⁿ |
//! | | each value below `n` once | [`Permutations`] | n! |
//!
//! [`Ranked`](crate::search::Ranked) makes an [`Indexed`](crate::Indexed) puzzle of any puzzle and one of these.

mod cells;
pub(crate) mod lanes;
pub(crate) mod lehmer;
mod places;
mod small_grid;

pub use cells::{Combinations, Subsets};
pub use places::Placements;
pub use small_grid::{Colourings, Permutations};

/// Gives each of a set of states a number of its own.
#[doc(alias = "numbering", alias = "perfect hash")]
pub trait Ranking {
    /// What is numbered.
    type State;

    /// One more than the largest number.
    fn count(&self) -> u64;

    /// The number of a state. For one that is not in the set, it may panic or give any number.
    fn rank(&self, state: &Self::State) -> u64;

    /// The inverse of [`rank`](Ranking::rank), for a number below the count.
    fn unrank(&self, rank: u64) -> Self::State;
}
