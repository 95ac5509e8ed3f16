//! `grid_core::path` beside its peers, on generated maps.
//!
//! An argument picks the sections whose names hold it: `queries`, `world`, `hierarchy`, `raster` or
//! `hexagons`. Arguments that name Moving AI `.map` files measure those instead, each with the
//! `.map.scen` beside it.

mod path {
    pub(crate) mod hexagons;
    pub(crate) mod peer;
    pub(crate) mod queries;
    pub(crate) mod world;
}

use std::path::PathBuf;

use benches::is_picked;
use path::{hexagons, queries, world};

fn main() {
    for file in std::env::args().skip(1).map(PathBuf::from) {
        if file.extension().is_some_and(|extension| extension == "map") {
            queries::moving_ai(&file);
        }
    }
    if is_picked("queries") {
        queries::generated();
    }
    if is_picked("world") {
        world::game_worlds();
    }
    if is_picked("hierarchy") {
        world::against_a_hierarchy();
    }
    if is_picked("raster") {
        queries::raster();
    }
    if is_picked("hexagons") {
        hexagons::long_paths();
    }
}
