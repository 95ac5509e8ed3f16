//! The promises of `canonical`.

use std::fmt::Debug;

use super::sample::Sample;
use crate::search::StateSpace;
use crate::{Flaw, FlawKind};

/// Each state must be interchangeable with its canonical form, which must stand for itself.
pub(super) fn check_canonical<P>(sample: &Sample<'_, P>) -> Result<(), Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let form = |state: P::State| sample.problem.canonical(state);
    for state in sample.walk.expanded() {
        let canonical = form(state.clone());
        if canonical == *state {
            continue;
        }
        let again = form(canonical.clone());
        let difference = if again == canonical {
            sample.difference(state, &canonical, form)
        } else {
            Some(format!("the canonical form of that is {again:?}"))
        };
        if let Some(difference) = difference {
            let words =
                format!("the canonical form of {state:?} is {canonical:?}, but {difference}");
            return Err(Flaw::new(FlawKind::Symmetry, words));
        }
    }
    Ok(())
}
