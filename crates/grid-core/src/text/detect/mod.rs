//! Which form a text is in, and what around a grid is no row.

mod blocks;
pub(super) mod doubt;
mod ends;
mod first_line;
mod found;
pub(super) mod header;
mod heads;
mod kinds;
mod layers;
pub(super) mod layout;
pub(super) mod title;
