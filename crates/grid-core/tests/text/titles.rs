use grid_core::text::{Cause, Reader};

use crate::{reads, refuses};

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
        "Maze: ## ##\n      ##  #",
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
fn a_line_that_could_be_a_row_or_none_is_refused_with_its_number() {
    for (text, line) in [
        ("Start,,,,\n,,X,,", 1),
        ("Map\n,,,,\n,,X,,", 2),
        ("#### EXIT ####\n#            #", 1),
        ("#### EXIT ####\n#............#", 1),
        ("######## Exit\n##          #", 1),
        ("0,1\nTrue,False", 1),
        ("0 1\n1.0 0.0", 1),
        ("abc\n010\n101", 1),
        ("wall wall\n0 1", 1),
        ("Start 0 0 Goal\n0 1 1 0", 1),
        ("door,n/a,lift\n0,1,0", 1),
        ("ture flase\nfalse true", 1),
    ] {
        let error = Reader::new().one(text).unwrap_err();
        assert!(
            matches!(error.cause(), Cause::Ambiguous(_)),
            "{text}: {error}"
        );
        assert_eq!(error.line(), Some(line), "{text}");
    }
    refuses(&[
        ("NA,NA,NA\n0,1,0", "line 1"),
        ("NA NA NA\n0 1 0", "line 1"),
        ("1,n/a,2\n0,1,0", "line 1"),
    ]);
}

#[test]
fn a_name_is_a_title_even_where_it_is_as_wide_as_a_row() {
    reads(
        "#...#",
        &[
            "table\n10001",
            "board\n#...#",
            "holes\n#...#",
            "Lakes\n10001",
            "Map,,,,\n1,0,0,0,1",
        ],
    );
    reads("#.", &["my board\n1 0", "left,right\n1,0", "Level 2\n1 0"]);
}

#[test]
fn an_error_says_how_many_lines_stand_above_the_first_grid() {
    let lines_above = |text| Reader::new().all(text).unwrap_err().lines_above_grid();
    assert_eq!(lines_above("0,2"), Some(0));
    assert_eq!(lines_above("Level one\n\nby me\n0,2,1"), Some(3));
    assert_eq!(lines_above("Level one\n2 3\n010\n012"), Some(2));
    assert_eq!(lines_above("01\n\n02"), None);
}

#[test]
fn a_document_of_another_kind_is_no_grid_whatever_is_listed() {
    let documents = [
        ("<?xml version=\"1.0\"?>\n<level>0,1</level>", "XML"),
        ("<level>\n<row>01</row>\n</level>", "XML"),
        (r#"{"tiledversion": "1.10", "data": [[0,1]]}"#, "Tiled"),
        (r#"{"layerInstances": [[0,1]]}"#, "LDtk"),
        ("\0\0\u{FFFD}1", "not text"),
    ];
    refuses(&documents);
    crate::refuses_by(&crate::solid("1"), &documents);
}
