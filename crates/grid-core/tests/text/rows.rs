use grid_core::text::{Cause, Reader, decode};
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
    refuses(&[
        (
            "# # # #\n#     #\n# # # #",
            "line 1, column 1: every second column",
        ),
        (" # #\n   #", "every second column"),
        (r#"[" # #", "   #"]"#, "every second column"),
    ]);
}

#[test]
fn a_spreadsheet_may_pad_a_table_of_0s_and_1s() {
    reads(
        "#../.#.",
        &[
            "1,0,0,\n0,1,0,",
            "1,0,0,\n0,1,0",
            "\"1,0,0\"\n\"0,1,0\"",
            "1,0;0,0;0,0\n0,0;1,0;0,0",
            "1;0;0;;\r\n0;1;0;;\r\n;;;;\r\n",
            "Floor plan,,\n,,\n1,0,0\n0,1,0\n,,\n,,",
            "sep=;\r\n1;0;0\r\n0;1;0",
            ",,,\n,1,0,0\n,0,1,0",
            "1\t0\t0\t\n0\t1\t0\t\n\t\t\t",
        ],
    );
    refuses(&[
        ("1,\n1,", "a cell is missing"),
        ("1,0,1\n0,1,", "a cell is missing"),
        ("1,0,\n0,1,0", "ragged"),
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
            "height 2\nwidth 3\nmap\n...\nTTT",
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
        assert_eq!(sheet.mask.to_string(), "..#\n...");
        assert_eq!(sheet.goals, [Pos::ORIGIN]);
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
        "###\n#",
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
