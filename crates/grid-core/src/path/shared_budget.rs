//! One budget for many queries.

use std::mem::take;

use crate::{Budget, Limits, Meter, Stats};

/// A [`Budget`] whose meter starts with the first query, and anew after any option is set.
#[derive(Debug, Default)]
pub(super) struct SharedBudget<'a> {
    /// The options, until the meter takes them over.
    budget: Budget<'a>,
    meter: Option<Meter<'a>>,
}

impl<'a> SharedBudget<'a> {
    fn with_option(self, set_option: impl FnOnce(Budget<'a>) -> Budget<'a>) -> Self {
        let budget = self.meter.map_or(self.budget, Budget::from_meter);
        Self {
            budget: set_option(budget),
            meter: None,
        }
    }

    pub(super) fn limits(self, limits: Limits) -> Self {
        self.with_option(|budget| budget.limits(limits))
    }

    pub(super) fn on_progress(self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        self.with_option(|budget| budget.on_progress(listener))
    }

    pub(super) fn within(self, caller: &'a mut Meter<'_>) -> Self {
        self.with_option(|budget| budget.within(caller))
    }

    #[inline]
    pub(super) fn meter(&mut self) -> &mut Meter<'a> {
        self.meter
            .get_or_insert_with(|| take(&mut self.budget).start())
    }

    pub(super) fn stats(&self) -> Stats {
        self.meter.as_ref().map(Meter::stats).unwrap_or_default()
    }
}
