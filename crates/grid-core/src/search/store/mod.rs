//! The kernel that the engines share: the table of states, the queue, and parent links.

mod ascending;
mod batch;
mod queue;
mod table;

pub(super) use ascending::Ascending;
#[cfg(feature = "rayon")]
pub(super) use batch::Arrival;
pub(super) use batch::{Batch, Visitor};
pub(crate) use queue::Queue;
pub(super) use table::Store;
