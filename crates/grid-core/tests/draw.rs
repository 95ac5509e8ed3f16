//! Pictures as text and SVG.

use grid_core::draw::{Film, Ink, Picture};
use grid_core::lattice::{Lattice, Place};
use grid_core::{Connectivity, Grid, Mask, Offset, Pos, Regions, Search, Size};
use itertools::Itertools;

fn walker(map: Mask) -> Lattice<()> {
    let goal = map.size().last().unwrap();
    let mut rules = Lattice::builder(map);
    let mode = rules.mode([Offset::ZERO]);
    Connectivity::Four
        .offsets()
        .iter()
        .for_each(|&step| rules.rule((), mode, mode, step, []));
    rules
        .build(Place::new(Pos::ORIGIN, mode), [Place::new(goal, mode)])
        .unwrap()
}

#[test]
fn a_small_film_is_as_it_was_reviewed() {
    let walker = walker(Mask::from_slashed(".#/..").unwrap());
    let plan = Search::new(&walker).bfs().into_plan().unwrap();
    let film = Film::new(&walker, &plan);
    assert_eq!(
        film.to_string(),
        "0     1     2\no #   . #   . #\n. *   o *   . o"
    );
    insta::assert_snapshot!(film.svg("2 moves"));
}

#[test]
fn users_text_stays_text() {
    let picture =
        Picture::new(Size::new(1, 1)).with([Pos::ORIGIN, Pos::new(5, 5)], Ink::Piece(0), "<\x1b&");
    let svg = picture.svg("</title><script>\u{FFFF}");
    assert!(
        svg.contains(">&lt;\u{FFFD}&amp;<")
            && svg.contains(">&lt;/title&gt;&lt;script&gt;\u{FFFD}<"),
        "{svg}"
    );
    assert_eq!(picture.to_string(), "<\u{FFFD}&");
    assert_eq!(picture.ansi(), "\x1b[48;5;214;38;5;16m<\u{FFFD}& \x1b[0m");
}

#[test]
fn regions_that_touch_differ_in_colour() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grid = Grid::from_fn(Size::new(40, 40), |_| rng.u8(..4));
    let regions = grid.equal_values().components();
    let ansi = Picture::new(grid.size()).with_regions(&regions).ansi();
    // Two cells are in one run of colour exactly when no code stands between them.
    let runs = ansi
        .lines()
        .map(|line| line.matches("\x1b[48").count())
        .sum::<usize>();
    assert_eq!(
        runs,
        grid.rows().map(|row| row.iter().dedup().count()).sum()
    );
}

#[test]
fn large_pictures_and_long_plans_stay_under_four_megabytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in [
        Size::new(900, 900),
        Size::new(300, 400),
        Size::new(1, 300_000),
        Size::new(300_000, 1),
    ] {
        let noise = Mask::from_fn(size, |_| rng.bool());
        let svg = Picture::of(&noise)
            .with_regions(&noise.solid().components())
            .svg("noise");
        assert!(
            (1000..4 << 20).contains(&svg.len()),
            "{size}: {}",
            svg.len()
        );
    }
    let zigzag = walker(Mask::from_fn(Size::new(601, 600), |cell| {
        cell.row % 2 == 1 && cell.col != if cell.row % 4 == 1 { 599 } else { 0 }
    }));
    let plan = Search::new(&zigzag).wavefront().into_plan().unwrap();
    let svg = Film::new(&zigzag, &plan).svg("a long way");
    assert!(plan.len() > 100_000 && svg.len() < 4 << 20);
    assert_eq!(svg.matches("animation-delay").count(), 400);
}
