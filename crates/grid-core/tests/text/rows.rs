use grid_core::text::{Cause, NoteKind, Reader, decode};
use grid_core::{Mask, Pos};

use crate::{reads, refuses};

#[test]
fn a_field_is_one_cell() {
    reads(
        "#.",
        &[
            "1.0,0.0",
            "1.0e+00 0.0e+00",
            "TRUE;false",
            "\"1\",\"0\"",
            "1.\t-0.",
            "x,",
            "1\u{A0}0",
            "1 , 0",
            "| 1 | 0 |",
        ],
    );
    reads(
        "#../..#",
        &[
            "X,,\n,,X",
            "x\t\t\n\t\tx",
            "\"#\";\"\";\"\"\n\"\";\"\";\"#\"",
            "| 1 | 0 | 0 |\n|---|:-:|---|\n| 0 | 0 | 1 |",
        ],
    );
    reads("#./../.#", &["X\t\n\t\n\tX", "X,\n,\n,X"]);
    reads(
        "#/.",
        &[
            "TRUE\nFALSE",
            "1.0e+00\n0.0e+00",
            "\"1\"\n\"0\"",
            "\t1\n\t0",
        ],
    );
    refuses(&[
        ("0,10", "line 1, column 3: \"10\" is not a cell"),
        ("0,01", "\"01\" is not a cell"),
        ("0,0.5", "\"0.5\" is not a cell"),
        ("0,1.00000000000000000001", "is not a cell"),
        ("0,1,0\n1,,0", "line 2, column 3: a cell is missing"),
        ("\t1\n1\t", "a cell is missing"),
        ("1.0\n0.0", "could be one column of numbers"),
    ]);
}

#[test]
fn a_space_in_a_drawing_is_an_open_cell() {
    reads(
        "###/.../###",
        &[
            "###\n   \n###",
            "███\n\u{A0}\u{A0}\u{A0}\n███",
            "\t###\n\t   \n\t###",
            "3\n###\n   \n###",
        ],
    );
    reads(".../.##/#..", &["   \n ##\n#\n \n"]);
    refuses(&[
        ("###\n \n###", "line 2, column 1: this line of spaces"),
        ("#.\n .#\n#.", "indented unevenly"),
        (" #.\n#. ", "indented unevenly"),
    ]);
    assert_eq!(
        Reader::new().one("# #\n  #").unwrap().notes[0].kind,
        NoteKind::BlankColumns
    );
}

#[test]
fn words_above_a_grid_are_a_title() {
    let titles = [
        "Level 1",
        "# my board",
        "Maze",
        "board",
        "### Level 12 ###",
        "Room 3 (easy)",
        "[Level 1]",
        "1) Easy (small)",
        "Bob's map",
        "図1",
        "// v2",
        "```text",
        "Level 1:",
        "Route 1",
        "Rule 1",
        "Lakes",
        "### Map",
        "Level 1,,,",
        "Level 101",
        "; Level 1",
        "Start: 0,0",
        "Maze\n====",
        "미로 (10x10)",
        "맵 1",
        "1번",
        "// was 1 0 0 1",
        "Map 10x10",
        "Map 1x10",
        "Map 2011-01-10",
        "Entr\u{FFFD}e",
        "\u{FFFD}t\u{FFFD}",
    ];
    for title in titles {
        reads(
            "#..#/.##.",
            &[
                &format!("{title}\n#..#\n.##."),
                &format!("{title}\n\n1 0 0 1\n0 1 1 0"),
            ],
        );
    }
    reads(
        "#./.#",
        &[
            "Level 1\n1 0\n0 1",
            "Try this:\n```\n10\n01\n```\nThank you",
            "rows = \"\"\"\n#.\n.#\n\"\"\"",
            "| left | right |\n|---|---|\n| 1 | 0 |\n| 0 | 1 |",
        ],
    );
}

#[test]
fn a_line_that_could_be_a_row_is_never_a_title() {
    for row in [
        "0o10",
        "OOOO",
        "WBWB",
        "0ab0",
        "#..@",
        "ooxo",
        "S..G",
        "lOOl",
        "----",
        "#.(#",
        "0[1]",
        "1 0 oops 1",
        "????",
        "## 人 #",
    ] {
        refuses(&[(&format!("{row}\n#..#\n####"), "line 1")]);
    }
    refuses(&[
        ("true,flase\nfalse,true", "line 1, column 6"),
        ("ture flase\nfalse true", "line 1"),
        ("yes,no\n0,1", "line 1"),
        ("1,wall\n0,1", "line 1"),
        ("0101\nabcd\n0101", "line 2, column 1"),
        ("Level 1\n0101\nabcd", "line 3, column 1"),
        (
            "0101\n1111\n\nthe end",
            "line 4, column 1: this line is neither",
        ),
    ]);
}

#[test]
fn a_row_with_a_label_or_a_remark_is_not_skipped() {
    let texts = [
        "grid = \"\"\".##\n#..\n\"\"\"",
        "Input: 011\n100",
        "Maze: ## ##\n      #   #",
        "A = 0 1 1\n    1 0 0",
        "0 1 1 // top row\n1 0 0",
        ".## <- start\n#..",
        "# # <- start\n###",
        "wall,wall,0\n1,0,0",
        "grid = [0,1,1],\n[1,0,0]",
        "[0,1,1]\n[1,1,1] <- last row",
        "Level 1\n011\n111 is the last row\n\nLevel 2\n01",
    ];
    refuses(&texts.map(|text| (text, "could be a title, or a row")));
    refuses(&[(
        "Input: 0,1,1\n1,0,0",
        "line 1, column 1: \"Input: 0\" is not a cell",
    )]);
    refuses(&[
        ("Maze: #########\n      #      #", "line 1"),
        ("Input: 01101110\n1000000", "line 1"),
    ]);
    reads(
        "#./.#",
        &[
            "Level 10\n10\n01",
            "Level 01\n10\n01",
            "### 1. Maze\n10\n01",
            "Case #1:\n10\n01",
            "## Board\n#.\n.#",
        ],
    );
}

#[test]
fn the_head_and_index_of_a_table_are_not_cells() {
    reads("#./.#", &["|   |   |\n|---|---|\n| 1 | 0 |\n| 0 | 1 |"]);
    reads(
        ".##/#..",
        &[
            "x,mid,right\n0,1,1\n1,0,0",
            "  Level 1\n011\n100",
            "Level 1\n0 1 1\n1 0 0",
        ],
    );
    reads(
        ".#/#.",
        &[
            "index,left,right\n0,0,1\n1,1,0",
            ",left,right\n0,0,1\n1,1,0",
            "|    | left | right |\n|---:|-----:|------:|\n|  0 |    0 |     1 |\n|  1 |    1 |     0 |",
        ],
    );
    reads(
        "#../.#./..#",
        &[
            "A,B,C\n1,0,0\n0,1,0\n0,0,1",
            "a;b;c\nX;;\n;X;\n;;X",
            "0,1,2\n1,0,0\n0,1,0\n0,0,1",
            ",0,1,2\n0,1,0,0\n1,0,1,0\n2,0,0,1",
            "\t0\t1\t2\n0\tTrue\tFalse\tFalse\n1\tFalse\tTrue\tFalse\n2\tFalse\tFalse\tTrue",
            "   0  1  2\n0  1  0  0\n1  0  1  0\n2  0  0  1",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,0\n\"2\",0,1,0\n\"3\",0,0,1",
            "\"V1\" \"V2\" \"V3\"\n\"1\" 1 0 0\n\"2\" 0 1 0\n\"3\" 0 0 1",
            "| A | B | C |\n|---|---|---|\n| 1 | 0 | 0 |\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |",
        ],
    );
    refuses(&[
        ("|   |   |\n|---|---|\n| X |   |\n|   | X |", "empty head"),
        (
            "   left  right\n0     0      1\n1     1      0",
            "the table's index",
        ),
        ("A,C,B\n1,0,0", "line 1"),
        ("A,B\n1,0,0", "line 1"),
        (",0,1,2\n0,1,0,0\n2,0,1,0", "line 3"),
    ]);
}

#[test]
fn a_spreadsheet_may_pad_a_table_of_0s_and_1s() {
    reads(
        "#../.#.",
        &[
            "1,0,0,\n0,1,0,",
            "1;0;0;;\r\n0;1;0;;\r\n;;;;\r\n",
            "Floor plan,,\n,,\n1,0,0\n0,1,0\n,,\n,,",
            "sep=;\r\n1;0;0\r\n0;1;0",
            ",,,\n,1,0,0\n,0,1,0",
            "1\t0\t0\t\n0\t1\t0\t\n\t\t\t",
        ],
    );
    refuses(&[
        ("1,\n1,", "a cell is missing"),
        ("1,0,\n0,1,0", "a cell is missing"),
    ]);
    assert_eq!(
        Reader::new()
            .all("1,0,0\n0,0,1\n,,\n1,0,\n0,1,")
            .unwrap()
            .value
            .len(),
        2
    );
}

#[test]
fn doubt_is_a_warning_and_an_error_where_there_are_no_notes() {
    for (text, line) in [
        ("Start,,,,\n,,X,,", 1),
        ("#### EXIT ####\n#            #", 1),
        ("0,1\nTrue,False", 1),
        ("abc\n010\n101", 1),
        ("ture flase\nfalse true", 1),
        ("m <- matrix(c(0,1,1,1), nrow=2)", 1),
        ("a = [[0,1]]\na.frobnicate()", 2),
    ] {
        let notes = Reader::new().one(text).unwrap().notes;
        assert!(
            notes
                .iter()
                .any(|note| note.is_warning && note.line == line),
            "{text}: {notes:?}"
        );
        assert_eq!(
            text.parse::<Mask>().unwrap_err().line(),
            Some(line),
            "{text}"
        );
    }
    let spacer = Reader::new()
        .one("Map\n,,,,\n,,X,,")
        .unwrap()
        .notes
        .pop()
        .unwrap();
    assert_eq!((spacer.line, spacer.kind), (2, NoteKind::MaybeNoRow));
    for text in [
        "Level 1\n0101010",
        "Map,,\n1,0,0",
        "# my board\n\n#  #######",
        "A,B\n1,0",
    ] {
        assert!(
            Reader::new()
                .one(text)
                .unwrap()
                .notes
                .iter()
                .all(|note| !note.is_warning),
            "{text}"
        );
    }
}

#[test]
fn a_first_line_of_numbers_is_a_header_only_if_it_is_no_row() {
    reads(
        "#../..#",
        &[
            "2 3\n100\n001",
            "3 2\n1 0 0\n0 0 1",
            "2x3\n\n100\n001",
            "2,3\n[[1,0,0],[0,0,1]]",
            "2 3\n\n100\n\n001",
            "Level 1\n2 3\n100\n001",
        ],
    );
    reads("##/.#", &["1 1\n0 1", "11\n01", "2\n11\n01"]);
    reads(
        &[".........."; 10].join("/"),
        &[
            &format!("10\n{}", "0000000000\n".repeat(10)),
            &format!("10 10\n\n{}", "0000000000\n".repeat(10)),
        ],
    );
    refuses(&[
        (
            "3 4\n0000\n0110",
            "line 1, column 1: the header says 3x4, but the grid is 2x4",
        ),
        ("10\n000\n010", "line 2, column 1: ragged"),
        ("1210\n0010", "line 1, column 2"),
        ("2 2\n00\n0?", "line 3, column 2"),
        ("3 4", "no grid below"),
    ]);
}

#[test]
fn empty_lines_part_grids_unless_every_block_is_one_row() {
    reads(
        "#./.#",
        &[
            "10\n\n01",
            "\n \n10\r\r\n01\r\r\n",
            "10\n  \n01",
            "[1,0]\n\n[0,1]",
        ],
    );
    refuses(&[
        ("01\n10\n\n11\n00", "line 4, column 1: a second grid"),
        ("01\n\n11\n00", "line 3"),
        ("[1,0]\n[1,0]\n\n[0,1]", "line 4"),
        ("", "no cells"),
        ("Level 1", "no cells"),
    ]);
    let sheets = Reader::new()
        .all("table\n##\n#\nboard\n0,1\n\n[[1]]")
        .unwrap()
        .value;
    let seen: Vec<_> = sheets
        .iter()
        .map(|sheet| (sheet.label.as_str(), sheet.mask.to_string()))
        .collect();
    assert_eq!(
        seen,
        [
            ("table", "##\n#.".into()),
            ("board", ".#".into()),
            ("", "#".into())
        ]
    );
}

#[test]
fn a_moving_ai_map_must_agree_with_its_header() {
    reads(
        ".../###",
        &[
            "type octile\nheight 2\nwidth 3\nmap\n.GS\n@OT\n",
            "type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.gs\r\nwW@",
        ],
    );
    refuses(&[
        (
            "type octile\nheight 2\nwidth 1\nmap\n.",
            "height 2, but there are 1",
        ),
        ("type octile\nheight 1\nwidth 1\nmap\n.\n.", "line 6"),
        ("type octile\nheight 1\nwidth 2\nmap\n.", "width 2"),
        (
            "type octile\nheight 99999\nwidth 99999\nmap\n.",
            "too large",
        ),
        ("type octile\nheight x\nwidth 1\nmap\n.", "line 2, column 8"),
    ]);
}

#[test]
fn marks_are_open_cells_and_there_is_one_goal() {
    for text in ["G.#\n.SS", "e #\n ss", "E,0,1\n0,S,S", "G,,X\n,S,S"] {
        let sheet = Reader::new().marks(true).one(text).unwrap().value;
        assert_eq!(
            (sheet.mask.to_string().as_str(), sheet.goal),
            ("..#\n...", Some(Pos::ORIGIN))
        );
        assert_eq!(sheet.starts, [Pos::new(1, 1), Pos::new(1, 2)]);
    }
    assert_eq!(
        Reader::new().marks(true).one("G.E").unwrap_err().cause(),
        &Cause::SecondGoal
    );
}

#[test]
fn every_form_keeps_to_the_limit() {
    for text in [
        "000\n000",
        "0,0,0\n0,0,0",
        "# #\n#",
        "[[0,0,0],[0,0,0]]",
        "[0,0,0]\n[0,0,0]",
        "[\"...\",\"...\"]",
    ] {
        assert!(Reader::new().max_cells(6).one(text).is_ok(), "{text}");
        assert!(
            matches!(
                Reader::new().max_cells(5).one(text).unwrap_err().cause(),
                Cause::TooLarge { limit: 5, .. }
            ),
            "{text}"
        );
    }
    assert!(
        Reader::new()
            .all(&"0\n\n".repeat(70_000))
            .unwrap_err()
            .to_string()
            .contains("65536 grids")
    );
    refuses(&[
        (&"[".repeat(100_000), "32 levels"),
        (
            &format!("{}\n{}", "# ".repeat(50_000), "#\n".repeat(100_000)),
            "too large",
        ),
    ]);
}

#[test]
fn bytes_are_utf8_or_marked_utf16() {
    for bytes in [
        &b"\xEF\xBB\xBF10"[..],
        b"\xFF\xFE1\x000\x00",
        b"\xFE\xFF\x001\x000",
    ] {
        assert_eq!(decode(bytes).unwrap(), "10");
    }
    assert_eq!(
        decode(b"Entr\xE9e\n10")
            .unwrap()
            .parse::<Mask>()
            .unwrap()
            .to_string(),
        "#."
    );
    for bytes in [
        &b"10\n1\xFF"[..],
        b"\xFF\xFE\n\x00\x00\xD8",
        b"\xFF\xFE\n\x001",
        b"\n\xDB\xDB\n#.",
        b"\n1\x000\x00",
    ] {
        let error = decode(bytes).unwrap().parse::<Mask>().unwrap_err();
        assert_eq!((error.cause(), error.line()), (&Cause::NotText, Some(2)));
    }
}

#[test]
fn an_excerpt_is_short_and_harmless_and_points_at_the_fault() {
    assert_eq!(
        "█.\t\x1b[2J]".parse::<Mask>().unwrap_err().excerpt(),
        Some("█.\\t\\u{1b}[2J]\n^")
    );
    let long = format!("{0}?{0}", "0".repeat(500))
        .parse::<Mask>()
        .unwrap_err();
    assert_eq!(
        long.excerpt().unwrap(),
        format!("…{}?{}…\n{:37}^", "0".repeat(36), "0".repeat(35), "")
    );
    assert_eq!(long.column(), Some(501));
}
