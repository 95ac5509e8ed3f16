//! The kernel that the engines share: the table of states, the queue, and parent links.

mod ascending;
mod batch;
mod queue;
mod table;

pub(super) use ascending::Ascending;
pub(super) use batch::{Arrival, Batch};
pub(crate) use queue::Queue;
pub(super) use table::Store;
