//! What one robot is held to.

use crate::fleet::floor::Vertex;

#[derive(Clone, Copy, Debug)]
pub(super) enum Constraint {
    /// It is not on the vertex from the first tick to the last.
    Avoid {
        vertex: Vertex,
        first: u32,
        last: u32,
    },
    /// It does not make this step, arriving at this tick.
    NoStep {
        from: Vertex,
        to: Vertex,
        tick: u32,
    },
    CostsAtLeast(u32),
    CostsAtMost(u32),
}

/// Those constraints that bear on the steps that arrive at one tick.
pub(super) struct Binding(Vec<Constraint>);

impl Binding {
    pub(super) fn at(constraints: &[Constraint], now: u32) -> Self {
        let binds = |constraint: &Constraint| match *constraint {
            Constraint::Avoid { first, last, .. } => (first..=last).contains(&now),
            Constraint::NoStep { tick, .. } => tick == now,
            Constraint::CostsAtLeast(_) | Constraint::CostsAtMost(_) => false,
        };
        Self(constraints.iter().copied().filter(binds).collect())
    }

    #[inline]
    pub(super) fn allows(&self, source: Vertex, target: Vertex) -> bool {
        self.0.iter().all(|&constraint| match constraint {
            Constraint::Avoid { vertex, .. } => vertex != target,
            Constraint::NoStep { from, to, .. } => from != source || to != target,
            Constraint::CostsAtLeast(_) | Constraint::CostsAtMost(_) => true,
        })
    }
}
