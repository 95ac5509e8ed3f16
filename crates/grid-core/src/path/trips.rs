//! The costs of many trips, on any kind of terrain.

use super::no_path::NoPath;
use crate::{Limit, NoSolution};

/// A cost for each trip, or `None` where there is no path.
pub(super) type Costs = Result<Vec<Option<f64>>, Limit>;

pub(super) fn costs<Cell: Copy>(
    trips: &[(Cell, Cell)],
    mut cost: impl FnMut(Cell, Cell) -> Result<f64, NoSolution<NoPath>>,
) -> Costs {
    let mut costs = Vec::with_capacity(trips.len());
    for &(from, to) in trips {
        costs.push(match cost(from, to) {
            Ok(cost) => Some(cost),
            Err(NoSolution::Unsolvable(_)) => None,
            Err(NoSolution::Stopped { limit, .. }) => return Err(limit),
        });
    }
    Ok(costs)
}

/// Shares the trips out among as many threads as there is memory for, on a map of this many cells.
#[cfg(feature = "rayon")]
pub(super) fn par_costs<Trip: Sync>(
    trips: &[Trip],
    cells: usize,
    meter: &mut crate::Meter<'_>,
    share_costs: impl Fn(&[Trip], &mut crate::Meter<'_>) -> Costs + Sync,
) -> Costs {
    use rayon::prelude::*;

    /// Progress is reported after each thread has done this many.
    const TRIPS_PER_ROUND: usize = 64;

    let bytes_per_thread = super::scratch::Scratch::BYTES_PER_CELL * cells.max(1);
    let affordable = meter.memory.free() / bytes_per_thread;
    let threads = rayon::current_num_threads().min(affordable).max(1);
    let mut costs = Vec::with_capacity(trips.len());
    for round in trips.chunks(threads * TRIPS_PER_ROUND) {
        let limits = meter.remaining();
        let run_share = |share| {
            let mut own_meter = crate::Meter::new(limits.clone());
            (share_costs(share, &mut own_meter), own_meter.stats().states)
        };
        let shares = round.par_chunks(round.len().div_ceil(threads));
        for (share, states) in shares.map(run_share).collect::<Vec<_>>() {
            meter.tick(states)?;
            costs.extend(share?);
        }
    }
    Ok(costs)
}
