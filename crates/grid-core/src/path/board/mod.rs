//! Paths and fields on any [`Tessellation`](crate::Tessellation), and between thin walls.

mod answers;
mod finder;
mod search;
mod terrain;

pub use answers::{BoardField, BoardPath};
pub use terrain::BoardTerrain;
