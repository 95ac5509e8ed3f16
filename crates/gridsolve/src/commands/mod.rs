//! The subcommands, a file each.

pub(crate) mod drive;
pub(crate) mod fill;
pub(crate) mod fleet;
pub(crate) mod path;
pub(crate) mod regions;
pub(crate) mod route;
pub(crate) mod tile;
