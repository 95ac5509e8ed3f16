//! What the checkers of both traits find.

use std::fmt;

/// A mistake in a problem's description, with a small counterexample in words.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{words}")]
pub struct Flaw {
    kind: FlawKind,
    words: String,
}

impl Flaw {
    pub(crate) fn new(kind: FlawKind, words: String) -> Self {
        Self { kind, words }
    }

    /// Which promise is broken.
    #[must_use]
    pub fn kind(&self) -> FlawKind {
        self.kind
    }
}

/// The words unescaped, because a failed `unwrap` in a test is where they are read.
impl fmt::Debug for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.words)
    }
}

/// The promises that a [`Flaw`] can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlawKind {
    /// The heuristic is not admissible: `estimate` is above the cost of a real plan.
    Estimate,
    /// The heuristic is not consistent: a move lowers `estimate` by more than it costs.
    Inconsistent,
    /// A state is not interchangeable with its `canonical` form.
    Symmetry,
    /// A method gives different answers to the same question.
    Unstable,
    /// Equal states have different hashes.
    Hash,
    /// Equal states are not interchangeable.
    Equality,
    /// `index` is out of range, collides, or is not undone by `state_at`.
    Index,
    /// `predecessors` does not mirror `successors`.
    Predecessors,
    /// `goals` disagrees with `is_goal`.
    Goals,
    /// A cell links to one that does not link back.
    OneWayLink,
    /// An overridden `components` disagrees with `links`.
    Components,
}
