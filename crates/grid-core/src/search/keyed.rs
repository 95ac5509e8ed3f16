//! A state with a part that does not count.

use std::hash::{Hash, Hasher};

/// A state that is compared and hashed by its key alone, so that it can carry more than tells it
/// apart: an exact pose beside its cell, or a heuristic that each move updates.
///
/// Plans pass through the real values. For symmetry,
/// [`canonical`](super::StateSpace::canonical) takes half the memory.
///
/// ```
/// use grid_core::search::{self, Keyed};
///
/// // A number and its negative are as far from 0.
/// let keyed = |value: i32| Keyed { key: value.abs(), value };
/// let line = search::from_fn(keyed(-2), |n| [n.value - 1, n.value + 1].map(|to| (keyed(to), 1)));
/// let plan = line.goal(|n| n.key == 0).shortest().into_plan()?;
/// assert_eq!(plan.states()[1].value, -1);
/// # Ok::<(), grid_core::NoSolution>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Keyed<K, V> {
    /// The same for all states that are interchangeable.
    pub key: K,
    /// The state as it really is.
    pub value: V,
}

impl<K: PartialEq, V> PartialEq for Keyed<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K: Eq, V> Eq for Keyed<K, V> {}

impl<K: Hash, V> Hash for Keyed<K, V> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}
