//! How much is read.

/// The most cells in a grid that is read: 2^28.
pub const MAX_CELLS: usize = 1 << 28;

/// The longest text that is read, in bytes: 640 MiB.
pub const MAX_BYTES: usize = 640 << 20;

/// The most grids in one text, and the most marks of one kind in one grid.
pub(super) const MAX_ITEMS: usize = 1 << 16;
