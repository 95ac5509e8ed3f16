//! Which form a text is in, and what around a grid is no row.

mod blocks;
pub(super) mod doubt;
pub(super) mod header;
mod heads;
pub(super) mod layout;
pub(super) mod title;
