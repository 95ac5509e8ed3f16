//! The kernel that the engines share: tables of states, the priority queue, and parent links.

mod ascending;
mod batch;
mod message;
mod order;
mod pile;
mod queue;
mod shard;
mod shards;
mod sieve;
mod states;
mod sweep;
mod table;
mod threads;
mod walk;
mod worker;

pub(super) use ascending::Ascending;
pub(super) use batch::{Arrival, Batch, Edge, Visitor};
pub(super) use message::{Label, Reached, StateId};
pub(crate) use queue::Queue;
pub(super) use shards::Shards;
pub(super) use sieve::push_if;
pub(super) use states::Store;
pub(super) use table::{Table, hash};
#[cfg(feature = "rayon")]
pub(super) use threads::AllThreads;
pub(super) use threads::{OneThread, Threads};
pub(super) use walk::Walk;
