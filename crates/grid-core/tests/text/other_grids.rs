use grid_core::text::{Content, Geometry, GridKind, Reader, lettered_maze};
use grid_core::{Direction, Hexagons, Pos, Size, ThinWalls};

use crate::{read, refuses, refuses_by, slashed, solid};

#[test]
fn the_indentation_of_hexagons_says_which_rows_stand_further_right() {
    for (text, layout) in [
        (". # .\n # . #\n. . #", Hexagons::OddRows),
        (".#.\n#.#\n..#", Hexagons::OddRows),
        (".#.\n #.#\n..#", Hexagons::OddRows),
        ("  #\n #   #\n    #", Hexagons::OddRows),
        ("[[0,1,0],[1,0,1],[0,0,1]]", Hexagons::OddRows),
        (" . # .\n# . #\n . . #", Hexagons::EvenRows),
        (
            "Island\n     0 1 0\n    1 0 1\n     0 0 1",
            Hexagons::EvenRows,
        ),
        ("   #\n#   #\n     #", Hexagons::EvenRows),
    ] {
        let sheet = Reader::new().grid(GridKind::Hex).one(text).unwrap().value;
        assert_eq!(slashed(&sheet.mask), ".#./#.#/..#", "{text}");
        assert_eq!(sheet.geometry, Geometry::Hexagons(layout), "{text}");
    }
}

#[test]
fn hexagons_that_are_not_indented_by_turns_are_refused() {
    refuses_by(
        &Reader::new().grid(GridKind::Hex),
        &[
            (
                ". .\n . .\n  . .",
                "line 3, column 1: the rows are indented unevenly",
            ),
            ("##\n ##", "could be indentation"),
            ("# #\n# #", "every second column"),
        ],
    );
}

#[test]
fn empty_lines_part_the_layers_of_cubes() {
    let cubes = Reader::new().grid(GridKind::Cube).marks(true);
    for text in [
        "#.\n..\n\n.#\n##",
        "[[[1,0],[0,0]], [[0,1],[1,1]]]",
        "Layer 1\n10\n00\nLayer 2\n01\n11",
        "#\n\n #\n##",
    ] {
        let sheet = cubes.one(text).unwrap().value;
        assert_eq!(slashed(&sheet.mask), "#./../.#/##", "{text}");
        assert_eq!(sheet.geometry, Geometry::Cubes { layers: 2 }, "{text}");
    }
    let marked = cubes.all("S.\n\n..\n\n.G").unwrap().value;
    assert_eq!(marked.len(), 1);
    assert_eq!(marked[0].geometry, Geometry::Cubes { layers: 3 });
    assert_eq!(marked[0].goals, [Pos::new(2, 1)]);
    refuses_by(
        &cubes,
        &[
            ("#.\n..\n\n.#", "line 4, column 1: uneven layers"),
            ("G.\n\n.G", "a second goal"),
        ],
    );
    refuses_by(&cubes.max_cells(5), &[("#..\n\n...", "too large")]);
}

#[test]
fn only_all_layers_together_can_be_weights_of_0_and_1() {
    let reader = Reader::new().grid(GridKind::Cube).content(Content::Weights);
    let sheet = reader.one("1 0 1\n\n0 1 2").unwrap().value;
    assert_eq!(
        sheet.weights().unwrap().values(),
        [1.0, 0.0, 1.0, 0.0, 1.0, 2.0]
    );
    refuses_by(&reader, &[("1 0 1\n\n0 1 1", "every cell is 0 or 1")]);
}

#[test]
fn letters_are_read_on_every_grid() {
    let letters = |kind, text| {
        let sheet = Reader::new()
            .content(Content::Letters)
            .grid(kind)
            .one(text)
            .unwrap()
            .value;
        sheet.letters().unwrap().values().iter().collect::<String>()
    };
    assert_eq!(letters(GridKind::Square, "Xx#\n S"), "Xx#.S.");
    assert_eq!(letters(GridKind::Hex, "X x #\n . S"), "Xx#.S.");
    assert_eq!(letters(GridKind::Cube, "Xx#\n\n.S"), "Xx#.S.");
}

/// Two rows of two cells, with walls right of and below the first.
fn corner_walls() -> ThinWalls {
    let mut walls = ThinWalls::new(Size::new(2, 2));
    walls.set(Pos::ORIGIN, Direction::Right, true);
    walls.set(Pos::ORIGIN, Direction::Down, true);
    walls
}

#[test]
fn a_maze_has_its_walls_between_the_cells() {
    for text in [
        "+-+-+\n|S| |\n+-+ +\n|  G|\n+-+-+",
        "Final of 2019\r\no---o---o\r\n| S |   |\r\no---o   o\r\n|     G |\r\no---o---o\r\n",
        "```\n  +--+--+\n  |S |. |\n  +--+  +\n  |   E |\n  +--+--+\n```",
    ] {
        let sheet = Reader::new().thin_walls(true).one(text).unwrap().value;
        assert_eq!(
            sheet.geometry,
            Geometry::ThinWalls(corner_walls()),
            "{text}"
        );
        assert_eq!(slashed(&sheet.mask), "../..");
        assert_eq!(sheet.starts, [Pos::ORIGIN]);
        assert_eq!(sheet.goals, [Pos::new(1, 1)]);
    }
}

#[test]
fn a_gap_in_the_outer_wall_leads_nowhere() {
    let walls = lettered_maze("+ +-+\n\n+-+-+").unwrap().value.walls;
    assert!(!walls.has_wall(Pos::ORIGIN, Direction::Up));
    assert_eq!(
        walls.neighbours(Pos::ORIGIN).collect::<Vec<_>>(),
        [Pos::new(0, 1)]
    );
}

#[test]
fn a_maze_that_is_out_of_line_is_refused() {
    refuses_by(
        &Reader::new().thin_walls(true),
        &[
            ("+--+--+\n|   | |\n+--+--+", "line 2, column 5"),
            ("+--+--+\n|     |\n+-+---+", "line 3"),
            ("+--+--+\n|     |\n+- +--+", "line 3, column 2"),
            ("+--+\n|SG|\n+--+", "a second mark"),
            ("+--+\n|# |\n+--+", "only S, G or E"),
            ("+--+\n|  |\n+--+\n|  |", "line 4"),
            ("+--+\n|  |", "no line of posts"),
        ],
    );
}

#[test]
fn a_maze_is_no_mask_unless_its_characters_are_listed() {
    let maze = "+-+\n| |\n+ +";
    refuses(&[(maze, "thin walls")]);
    assert_eq!(read(&solid("+,-,|").thin_walls(true), maze), "###/#.#/#.#");
}

#[test]
fn a_lettered_maze_may_have_a_title_and_nothing_below() {
    let maze = "+-+-+\n|A| |\n+-+ +\n|  b|\n+-+-+";
    let reading = lettered_maze(&format!("Round one\n\n{maze}\n")).unwrap();
    assert_eq!(reading.value.walls, corner_walls());
    assert_eq!(reading.value.letters.values(), ['A', ' ', ' ', 'b']);
    assert_eq!(reading.notes.len(), 1);
    assert_eq!(
        lettered_maze(&format!("{maze}\n\n{maze}"))
            .unwrap_err()
            .line(),
        Some(6)
    );
    assert_eq!(lettered_maze("#.#\n...").unwrap_err().line(), Some(1));
}
