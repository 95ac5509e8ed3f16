use grid_core::Pos;
use grid_core::text::Values;
use grid_core::text::{Form, Reader};

fn read(reader: &Reader, text: &str) -> String {
    reader.one(text).map_or_else(
        |error| error.to_string(),
        |read| read.value.mask.to_string().replace('\n', "/"),
    )
}

fn solid(values: &str) -> Reader {
    Reader::new().solid(values.parse().unwrap())
}

#[test]
fn listed_values_are_solid_in_every_form() {
    for (values, text) in [
        ("0", "101\n010"),
        ("17,30-40", "2,17,2\n40,2,35"),
        ("17,30-40", "2,17,2,\n40,2,35,\n,,,"),
        ("-1", "0 -1.0 5\n-1 7 -1"),
        ("w", "~W~\nw.W"),
        ("w", "~W\nw W"),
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
    assert_eq!(
        (sheet.mask.to_string().as_str(), sheet.goal),
        ("..#\n#..", Some(Pos::new(1, 1)))
    );
    assert_eq!(
        read(&Reader::new().floor("1-9".parse().unwrap()), "2,17\n0,3"),
        ".#/#."
    );
}

#[test]
fn a_flag_ends_the_guessing() {
    assert_eq!(read(&solid("1"), "2 2\n1 0\n0 1"), "../#./.#");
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
fn a_list_of_values_is_bounded() {
    assert!(vec!["1"; 64].join(",").parse::<Values>().is_ok());
    assert!(vec!["1"; 65].join(",").parse::<Values>().is_err());
}

#[test]
fn eight_cells_at_a_time_agree_with_one_at_a_time() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 4..300 {
        let text: String = (0..=2 * length)
            .map(|at| {
                if at == length {
                    '\n'
                } else {
                    ['0', '1', '.', '#'][rng.usize(..4)]
                }
            })
            .collect();
        assert_eq!(read(&Reader::new(), &text), read(&solid("1,#"), &text));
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
