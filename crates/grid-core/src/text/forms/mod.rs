//! One reader for each form that a grid is written in.

pub(crate) mod lists;
pub(crate) mod moving_ai;
pub(crate) mod plain;
pub(crate) mod rows;
