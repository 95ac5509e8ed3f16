//! Holds no code of its own: `cargo test` runs the Rust in these pages as its doctests.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/engines.md")]
    struct Engines;

    #[doc = include_str!("../docs/formats.md")]
    struct Formats;

    #[doc = include_str!("../docs/grids.md")]
    struct Grids;

    #[doc = include_str!("../docs/new-puzzle.md")]
    struct NewPuzzle;

    #[doc = include_str!("../docs/pages.md")]
    struct Pages;

    #[doc = include_str!("../docs/paths.md")]
    struct Paths;

    #[doc = include_str!("../docs/programs.md")]
    struct Programs;

    #[doc = include_str!("../docs/recipes.md")]
    struct Recipes;

    #[doc = include_str!("../docs/regions.md")]
    struct Regions;

    #[doc = include_str!("../docs/robots.md")]
    struct Robots;

    #[doc = include_str!("../docs/states.md")]
    struct States;

    #[doc = include_str!("../docs/tiling.md")]
    struct Tiling;
}
