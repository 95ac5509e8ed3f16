//! Pictures as text and SVG.

use grid_core::draw::{Film, Ink, Picture, contact_sheet};
use grid_core::lattice::{Lattice, Place};
use grid_core::{
    Board, Connectivity, Cubes, Direction, Grid, Hexagons, Mask, Offset, Pos, Pos3, Regions,
    Search, Size, Size3, ThinWalls,
};
use itertools::Itertools;

fn walker(map: Mask) -> Lattice<()> {
    let goal = map.size().last().unwrap();
    let mut rules = Lattice::builder(map);
    let mode = rules.mode([Offset::ZERO]);
    for &step in Connectivity::Four.offsets() {
        rules.rule((), mode, mode, step, []);
    }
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

#[test]
fn hexagons_are_staggered_and_a_piece_has_one_outline() {
    let grid = Hexagons::OddRows;
    let board = Board::from_mask(grid, &"..#\n...".parse().unwrap());
    let cells = [Pos::new(0, 1), Pos::new(1, 0)].map(|cell| grid.to_axial(cell));
    let picture = Picture::of_board(&board).with_on(grid, cells, Ink::Piece(0), "A");
    assert_eq!(picture.to_string(), ". A #\n A . .");

    let svg = picture.svg("");
    let piece = svg.lines().find(|line| line.contains("#e69f00")).unwrap();
    let outline = piece.split('"').nth(1).unwrap();
    assert_eq!(outline.matches('M').count(), 1);
    assert_eq!(outline.split(' ').count(), 2 * 10, "{outline}");
}

#[test]
fn the_layers_of_cubes_stand_side_by_side() {
    let board = Board::from_fn(Cubes, Size3::new(2, 2, 2), |cell| cell == Pos3::ORIGIN);
    let cells = [Pos3::new(0, 1, 1), Pos3::new(1, 1, 1), Pos3::new(0, 2, 0)];
    let picture = Picture::of_board(&board).with_on(Cubes, cells, Ink::Piece(0), "A");
    assert_eq!(picture.to_string(), "# .    . .\n. A    . A");
    assert_eq!(picture.text_width(), 11);
    assert_eq!(picture.svg("").matches(">A<").count(), 2);
}

#[test]
fn thin_walls_are_drawn_between_the_cells() {
    let mut walls = ThinWalls::new(Size::new(2, 2));
    walls.set(Pos::ORIGIN, Direction::Right, true);
    walls.set(Pos::new(1, 1), Direction::Down, false);
    assert_eq!(Picture::of_walls(&walls).to_string(), walls.to_string());

    let picture = Picture::of_walls(&walls).with([Pos::ORIGIN], Ink::RED.round(), "A");
    let lines = [
        "+---+---+",
        "| A |   |",
        "+   +   +",
        "|       |",
        "+---+   +",
    ];
    assert_eq!(picture.to_string(), lines.join("\n"));
    assert!(
        picture
            .svg("")
            .contains(r#""M0 0H2M0 2H1M0 0V2M1 0V1M2 0V2""#)
    );
}

#[test]
fn pieces_that_touch_on_hexagons_differ_in_colour() {
    let grid = Hexagons::EvenRows;
    let board = Board::new(grid, Size::new(12, 12), false);
    let mut picture = Picture::of_board(&board);
    picture.add_pieces_on(grid, board.open_cells().map(|cell| ([cell], "")));
    let ansi = picture.ansi();
    let codes = ansi
        .split("\x1b[48;5;")
        .skip(1)
        .map(|rest| rest.split(';').next());
    let colours = Board::from_values(grid, board.size(), codes).unwrap();
    for (cell, colour) in colours.iter() {
        assert!(colours.neighbours(cell).all(|(_, other)| other != colour));
    }
}

#[test]
fn a_sheet_outlines_every_piece_and_says_what_it_leaves_out() {
    let size = Size::new(6, 10);
    let mut rows = Picture::new(size);
    for (_, cells) in &size.cells().chunk_by(|cell| (cell.row, cell.col / 5)) {
        rows.add(cells, Ink::Piece(0), "I");
    }
    let outlines = |svg: &str| svg.matches(r##"stroke="#1d2026""##).count();
    let svg = contact_sheet(std::iter::repeat_n(rows.clone(), 1000), "tilings");
    assert_eq!(outlines(&svg), 12_000);
    assert!(!svg.contains("the first"));

    let svg = contact_sheet(std::iter::repeat_n(rows, 1_000_000), "tilings");
    assert!(svg.len() < 4_000_000);
    assert!(svg.contains(&format!("the first {} are shown", outlines(&svg) / 12)));
}

#[test]
fn a_long_caption_is_wrapped_and_not_cut() {
    let caption = format!("{}and the end", "many words ".repeat(30));
    let svg = Picture::new(Size::new(1, 1)).svg(&caption);
    let lines = svg
        .lines()
        .filter_map(|line| line.strip_suffix("</text>")?.split('>').nth(1));
    assert!(lines.clone().count() > 3);
    assert_eq!(lines.collect_vec().join(" "), caption);
}

#[test]
fn a_wide_margin_with_nothing_in_it_is_cropped() {
    let is_room = |cell: Pos| (100..110).contains(&cell.row) && (50..60).contains(&cell.col);
    let scan = Mask::from_fn(Size::new(300, 300), |cell| !is_room(cell));
    let picture = Picture::of(&scan).with(scan.solid_cells(), Ink::Unknown, "");
    assert!(picture.svg("").contains("rows 97 to 112, columns 47 to 62"));
    let with_far_goal = picture.with([Pos::new(299, 299), Pos::ORIGIN], Ink::Target, "");
    assert!(!with_far_goal.svg("").contains("columns"));
}

#[test]
fn a_mover_keeps_its_name_on_a_large_map() {
    let mut picture = Picture::new(Size::new(500, 500));
    picture.add_mover((0..100).map(|col| Pos::new(3, col)), Ink::Piece(0), "Z");
    let svg = picture.svg("");
    assert!(
        svg.contains(">Z<") && svg.contains(r#"points="0.5,3.5 99.5,3.5 ""#),
        "{svg}"
    );
}

#[test]
fn large_pictures_of_other_grids_stay_under_four_megabytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut svgs = Vec::new();
    for size in [Size::new(250, 250), Size::new(600, 600), Size::new(0, 0)] {
        let board = Board::from_fn(Hexagons::OddColumns, size, |_| rng.bool());
        svgs.push(Picture::of_board(&board).svg(""));
    }
    for size in [Size3::new(70, 70, 70), Size3::new(60_000, 1, 1)] {
        let board = Board::from_fn(Cubes, size, |_| rng.bool());
        svgs.push(Picture::of_board(&board).svg(""));
    }
    for side in [340, 700] {
        let mut walls = ThinWalls::new(Size::new(side, side));
        for cell in walls.size().cells() {
            walls.set(cell, Direction::Right, rng.bool());
            walls.set(cell, Direction::Down, rng.bool());
        }
        let noise = walls.size().cells().filter(|_| rng.bool());
        svgs.push(
            Picture::of_walls(&walls)
                .with(noise, Ink::Shade(3), "")
                .svg(""),
        );
    }
    let lengths = svgs.iter().map(String::len).collect_vec();
    assert!(
        lengths.iter().all(|&length| length < 4_000_000),
        "{lengths:?}"
    );
}
