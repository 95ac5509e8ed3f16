//! One reader for each form that a grid is written in.

pub(super) mod array;
mod drawn;
pub(super) mod lists;
pub(super) mod moving_ai;
pub(super) mod plain;
pub(super) mod rows;
pub(super) mod split;
pub(super) mod thin_walls;
