use grid_core::Pos;
use grid_core::text::{Form, Reader, Values};

use crate::{read, refuses_by, solid};

#[test]
fn listed_values_are_solid_in_every_form() {
    for (values, text) in [
        ("0", "101\n010"),
        ("17,30-40", "2,17,2\n40,2,35"),
        ("17,30-40", "2,17,2,\n40,2,35,\n,,,"),
        ("-1", "0 -1.0 5\n-1 7 -1"),
        ("w", "~W~\nw.W"),
        ("w", "~W~\nw W"),
        ("0", "2 3\n101\n010"),
        ("0", "2 3\n1 0 1\n0 1 0"),
        ("0", "2 3\n\n1 0 1\n0 1 0"),
        ("0", "2,3\n[[1,0,1],[0,1,0]]"),
        ("w", "```\n.w.\nw.w\n```"),
        ("T", "height 2\nwidth 3\nmap\n.T.\nT.T"),
        ("X", "Start,X,\nX,,X"),
        ("wall", "floor wall door\nwall floor WALL"),
        ("17", "# tiles\nmap = np.array([[2, 17, 2], [17, 3, 17]])"),
        (
            "wall",
            r#"[["floor", "wall", "floor"], ["wall", "door", "wall"]]"#,
        ),
        ("w", r#"["~w~", "w~w"]"#),
        ("@", "type octile\nheight 2\nwidth 3\nmap\nE@T\n@.@"),
    ] {
        assert_eq!(read(&solid(values), text), ".#./#.#", "{text}");
    }
}

#[test]
fn floor_is_the_opposite_and_marks_stay_marks() {
    let sheet = Reader::new()
        .marks(true)
        .floor(".".parse().unwrap())
        .one("S.~\nTG.")
        .unwrap()
        .value;
    assert_eq!(sheet.mask.to_string(), "..#\n#..");
    assert_eq!(sheet.goals, [Pos::new(1, 1)]);
    assert_eq!(
        read(&Reader::new().floor("1-9".parse().unwrap()), "2,17\n0,3"),
        ".#/#."
    );
}

#[test]
fn a_flag_ends_the_guessing() {
    assert_eq!(read(&solid("1").skip(0), "2 2\n1 0\n0 1"), "../#./.#");
    assert_eq!(read(&solid("#"), "Map (a)\n#######"), "......./#######");
    assert_eq!(read(&Reader::new().skip(2), "Map,,\n,,\n,X,"), ".#.");
    assert!(read(&Reader::new().skip(0), "Level 1\n01").starts_with("line 1"));
    assert!(read(&Reader::new().skip(1), "Level 1\n2\n01\n10").starts_with("line 2"));
    assert_eq!(read(&Reader::new().skip(9), "01"), "there are no cells");
}

#[test]
fn the_form_says_how_a_row_is_split() {
    assert_eq!(read(&Reader::new().form(Form::Fields), "# #\n# #"), "##/##");
    assert_eq!(read(&Reader::new().form(Form::Fields), "1.0\n0.0"), "#/.");
    assert_eq!(
        read(&Reader::new().form(Form::Chars), "1.0\n0.0"),
        "#../..."
    );
    assert_eq!(
        read(&solid("#,|").form(Form::Chars), "|[ ]|\n#,;.#"),
        "#...#/#...#"
    );
}

#[test]
fn a_spaced_drawing_is_read_either_way_when_asked() {
    let walls = "# # #\n#   #";
    assert_eq!(read(&Reader::new().form(Form::Spaced), walls), "###/#.#");
    assert_eq!(read(&Reader::new().form(Form::Chars), walls), "#.#.#/#...#");
    assert_eq!(
        read(&Reader::new().form(Form::Spaced), "   #\n # . #"),
        ".#./#.#"
    );
    refuses_by(
        &Reader::new().form(Form::Spaced),
        &[("# #\n###", "line 2, column 2")],
    );
    refuses_by(&solid("#"), &[(walls, "every second column")]);
}

#[test]
fn where_anything_is_a_cell_a_doubtful_first_line_is_refused() {
    refuses_by(
        &solid("1,W"),
        &[
            (
                "2 2\n1 0\n0 1",
                "line 1, column 1: this line could be a row, or the size",
            ),
            ("0,1,2\n1,0,1", "or column heads"),
            ("A,B,C\n1,0,2", "or column heads"),
            (",0,1\n0,1,2\n1,2,1", "the table's index"),
            ("Level one\nW.W\n..W", "longer or shorter"),
            ("Level one\n1 0 1\n0 0 1", "longer or shorter"),
            ("Map\n1,0\n0,1", "longer or shorter"),
            ("Level one\n1,0,\n0,0,\n0,1", "longer or shorter"),
            ("\"1,0\"\n\"0,1\"", "within these quotes"),
            ("3 4\n010\n110", "the header says 3x4"),
        ],
    );
    assert_eq!(read(&solid("W"), "WW\nW W\nW"), "##./#.#/#..");
    assert_eq!(read(&solid("W").skip(0), "W\nW W\nWWW"), "#../#.#/###");
    assert_eq!(read(&solid("B"), "A,B,C\nD,E,B"), ".#./..#");
}

#[test]
fn any_number_of_values_may_be_listed() {
    let evens: Vec<String> = (0..500).map(|half| (2 * half).to_string()).collect();
    let values = Values::from(format!("{},-9--7,5-9,0.1,nan", evens.join(",")).as_str());
    for listed in [0.0, 998.0, -8.0, 7.5, 0.1, f64::from(0.1_f32), f64::NAN] {
        assert!(values.contains(listed), "{listed}");
    }
    for other in [1.0, 999.0, -6.0, 9.5, f64::INFINITY] {
        assert!(!values.contains(other), "{other}");
    }
}

#[test]
fn eight_cells_at_a_time_agree_with_one_at_a_time() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 4..300 {
        let mut random_row = || -> String {
            (0..length)
                .map(|_| rng.choice(['0', '1', '.', '#']).unwrap())
                .collect()
        };
        let text = format!("{}\n{}", random_row(), random_row());
        assert_eq!(
            read(&Reader::new(), &text),
            read(&solid("1,#").skip(0), &text)
        );
    }
    let is_cell = |mark: &char| {
        Reader::new()
            .skip(0)
            .one(&format!("0{mark}00\n0000"))
            .is_ok()
    };
    assert_eq!(
        ('\0'..'\u{800}').filter(is_cell).collect::<String>(),
        "#.01Xx"
    );
}
