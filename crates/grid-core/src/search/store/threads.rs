//! Who does the work of a sharded search: the calling thread, or rayon's pool.
//!
//! It is a trait so that only the parallel engines ask for `Send` and `Sync`.

use std::mem::needs_drop;

use super::message::Label;
use super::shard::Shard;
use super::sweep::Sweeper;
use super::worker::Worker;
use crate::Limit;
use crate::search::problem::Problem;
use crate::search::space::StateSpace;

/// A narrower layer does not pay for the boxes.
const WIDE: usize = 1 << 14;

/// A job that each shard does alone.
pub(super) type ShardJob<S, L> = fn(&mut Shard<S, L>, &mut Sweeper) -> Result<(), Limit>;

pub(crate) trait Threads<P: StateSpace + ?Sized> {
    /// A search moves from one table to shards at its first layer of this many states.
    const WIDE: usize;

    /// How many workers a round is shared among, if there is memory for them.
    fn workers() -> usize;

    fn expand<L: Label>(
        workers: &mut [Worker<P::State, L>],
        problem: &Problem<'_, P>,
        shards: &[Shard<P::State, L>],
    );

    fn for_each_shard<L: Label>(
        shards: &mut [Shard<P::State, L>],
        sweepers: &mut [Sweeper],
        job: ShardJob<P::State, L>,
    ) -> Result<(), Limit>;
}

pub(crate) struct OneThread;

impl<P: StateSpace + ?Sized> Threads<P> for OneThread {
    /// One table lets the allocator hand the memory of each known state straight to the next one.
    const WIDE: usize = if needs_drop::<P::State>() {
        usize::MAX
    } else {
        WIDE
    };

    fn workers() -> usize {
        1
    }

    fn expand<L: Label>(
        workers: &mut [Worker<P::State, L>],
        problem: &Problem<'_, P>,
        shards: &[Shard<P::State, L>],
    ) {
        for worker in workers {
            worker.expand(problem, shards);
        }
    }

    fn for_each_shard<L: Label>(
        shards: &mut [Shard<P::State, L>],
        sweepers: &mut [Sweeper],
        job: ShardJob<P::State, L>,
    ) -> Result<(), Limit> {
        for shard in shards {
            job(shard, &mut sweepers[0])?;
        }
        Ok(())
    }
}

#[cfg(feature = "rayon")]
pub(crate) struct AllThreads;

#[cfg(feature = "rayon")]
impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Threads<P> for AllThreads {
    const WIDE: usize = WIDE;

    /// More than one for each thread, so that a slow thread does not hold up the round.
    fn workers() -> usize {
        (2 * rayon::current_num_threads()).min(64)
    }

    fn expand<L: Label>(
        workers: &mut [Worker<P::State, L>],
        problem: &Problem<'_, P>,
        shards: &[Shard<P::State, L>],
    ) {
        use rayon::prelude::*;
        workers
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|worker| worker.expand(problem, shards));
    }

    fn for_each_shard<L: Label>(
        shards: &mut [Shard<P::State, L>],
        sweepers: &mut [Sweeper],
        job: ShardJob<P::State, L>,
    ) -> Result<(), Limit> {
        use rayon::prelude::*;
        let per_sweeper = shards.len().div_ceil(sweepers.len());
        shards
            .par_chunks_mut(per_sweeper)
            .zip(sweepers)
            .with_max_len(1)
            .try_for_each(|(some, sweeper)| {
                some.iter_mut().try_for_each(|shard| job(shard, sweeper))
            })
    }
}
