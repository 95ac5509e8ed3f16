//! The options that every solver takes.

use std::fmt;

use super::meter::{Caller, Listener};
use super::{Limits, Meter, Stats};

/// A solver's limits, its progress listener, and the job that it is a part of.
///
/// To write a solver, keep one in a field called `budget`, and add its three setters with
/// [`budget_methods!`](crate::budget_methods).
///
/// ```
/// use grid_core::{Budget, Limit, Limits, Meter, NoSolution};
///
/// #[derive(Default)]
/// struct Counter<'a> {
///     budget: Budget<'a>,
/// }
///
/// impl<'a> Counter<'a> {
///     grid_core::budget_methods!('a);
///
///     fn count_to(self, end: u64) -> Result<u64, NoSolution> {
///         let mut meter = self.budget.start();
///         for _ in 0..end {
///             meter.tick(1)?;
///         }
///         Ok(end)
///     }
/// }
///
/// let mut job = Meter::new(Limits::new().max_states(100));
/// assert_eq!(Counter::default().within(&mut job).count_to(60), Ok(60));
/// assert_eq!(Counter::default().within(&mut job).count_to(60), Err(Limit::States.into()));
/// ```
#[derive(Default)]
#[must_use]
pub struct Budget<'a> {
    limits: Limits,
    listener: Option<Listener<'a>>,
    caller: Option<Box<dyn Caller + 'a>>,
}

impl<'a> Budget<'a> {
    /// No limits, and no listener.
    pub fn new() -> Self {
        Self::default()
    }

    /// The options of a meter that has run, to count anew with.
    pub(crate) fn from_meter(meter: Meter<'a>) -> Self {
        let (limits, listener, caller) = meter.into_parts();
        Self {
            limits,
            listener,
            caller,
        }
    }

    /// Gives up at these limits, in place of any given before.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Calls `listener` as the work begins, and then about twenty times a second.
    pub fn on_progress(mut self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Runs as a part of the job that `caller` measures: what is left of its limits holds too, the work is added
    /// to its count, and its listener goes on being called.
    pub fn within(mut self, caller: &'a mut Meter<'_>) -> Self {
        self.caller = Some(Box::new(caller));
        self
    }

    /// Starts the clock.
    #[must_use]
    pub fn start(self) -> Meter<'a> {
        Meter::from_parts(self.limits, self.listener, self.caller)
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

/// Adds `limits`, `on_progress` and `within` to a solver that has a field `budget` of type [`Budget`].
///
/// They are methods of the solver itself and not of a trait, so that its users import nothing.
#[macro_export]
macro_rules! budget_methods {
    ($lifetime:lifetime) => {
        /// Gives up at these limits, in place of any given before.
        pub fn limits(mut self, limits: $crate::Limits) -> Self {
            self.budget = self.budget.limits(limits);
            self
        }

        /// Calls `listener` as the work begins, and then about twenty times a second.
        pub fn on_progress(
            mut self,
            listener: impl FnMut($crate::Stats) + Send + $lifetime,
        ) -> Self {
            self.budget = self.budget.on_progress(listener);
            self
        }

        /// Runs as a part of the job that `caller` measures: what is left of its limits holds too, the work is
        /// added to its count, and its listener goes on being called.
        pub fn within(mut self, caller: &$lifetime mut $crate::Meter<'_>) -> Self {
            self.budget = self.budget.within(caller);
            self
        }
    };
}
