//! A cost as it is printed.

use std::fmt;

use serde::{Serialize, Serializer};

/// A cost without needless zeros, and without digits that mean nothing.
#[derive(Clone, Copy)]
pub(super) struct Cost(f64);

impl Cost {
    /// To six decimals or, since a weight has no more, to seven digits. Its whole part is never cut.
    pub(super) fn new(cost: f64, has_weights: bool) -> Self {
        let decimals = if has_weights && cost > 0.0 {
            (6 - cost.log10().floor() as i32).max(0)
        } else {
            6
        };
        let scale = 10_f64.powi(decimals);
        Self((cost * scale).round() / scale)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
