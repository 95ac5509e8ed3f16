//! Pictures as SVG.
//!
//! A [`Canvas`] draws the part of a map that a [`View`] shows, one unit a cell, and a document puts a
//! caption above that and a key below. No file is larger than [`canvas::MOST_BYTES`] and its caption.

mod animation;
mod blocks;
mod canvas;
mod document;
mod figures;
mod polygons;
mod rectangles;
mod scene;
mod sheet;
mod view;

pub(super) use animation::Animation;
pub(super) use canvas::{Canvas, escape};
pub use sheet::contact_sheet;
pub(super) use view::View;
