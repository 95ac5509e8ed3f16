use grid_core::Grid;
use grid_core::text::{Alphabet, Cause};

fn sokoban() -> Alphabet<impl Fn(char) -> Option<char>> {
    Alphabet::new(|mark| "#$.@ ".contains(mark).then_some(mark)).padded(true)
}

#[test]
fn titles_and_empty_lines_part_grids_and_short_rows_are_padded() {
    let reading = sokoban()
        .all("\u{FEFF}; 1\r\n\r\n ##\r\n#@$.#\r\nTitle: the first\r\n; 2\r##\r")
        .unwrap();
    assert_eq!(
        reading
            .value
            .iter()
            .map(Grid::to_string)
            .collect::<Vec<_>>(),
        [" ##  \n#@$.#", "##"]
    );
    assert_eq!(
        reading
            .notes
            .iter()
            .map(|note| note.line)
            .collect::<Vec<_>>(),
        [1, 5, 6]
    );
}

#[test]
fn errors_have_the_same_places_as_for_masks() {
    let digits = Alphabet::new(|mark| mark.to_digit(10));
    let refusal = |text| digits.one(text).unwrap_err().to_string();
    assert_eq!(
        refusal("Level 1\n  123\n  4x6"),
        "line 3, column 4: \"x\" is not a cell"
    );
    assert!(refusal("123\n45").starts_with("line 2, column 1: ragged"));
    assert!(refusal("12\n\n34\n56").starts_with("line 3, column 1: a second grid"));
    assert!(refusal("3 3\n123\n456").contains("the header says 3x3"));
    assert_eq!(
        digits.one("2 3\n123\n456").unwrap().value.values(),
        [1, 2, 3, 4, 5, 6]
    );
    assert_eq!(
        sokoban().one("##ab##\n#@ $.#").unwrap_err().column(),
        Some(3)
    );
}

#[test]
fn a_mistyped_row_beside_a_grid_is_not_skipped_as_a_title() {
    for (text, line) in [
        ("abc#\n#@.$\n#...", 1),
        ("#@.$\nabc#\n#...", 2),
        ("#@.$\n#...\nabc#", 3),
    ] {
        let error = sokoban().all(text).unwrap_err();
        assert!(
            matches!(error.cause(), Cause::Ambiguous(_)) && error.line() == Some(line),
            "{error}"
        );
    }
    for text in ["Maze\n#@.$", ";abc\n#@.$", "abc#\n\n#@.$"] {
        assert_eq!(sokoban().one(text).unwrap().notes.len(), 1);
    }
}

#[test]
fn a_labelled_row_is_not_skipped_as_a_title() {
    let digits = Alphabet::new(|mark| mark.to_digit(10));
    for text in [
        "Input: 123\n456",
        "hills = 123\n456",
        "Map: 1234567\n7654321",
    ] {
        assert_eq!(
            digits.one(text).map_err(|error| error.line()),
            Err(Some(1)),
            "{text}"
        );
    }
    assert_eq!(digits.one("Level: 1\n456").unwrap().notes.len(), 1);
}

#[test]
fn a_line_of_cells_is_never_a_fence() {
    assert_eq!(
        "~~~~\n~..~\n~~~~"
            .parse::<Grid<char>>()
            .unwrap()
            .size()
            .height(),
        3
    );
    assert_eq!(
        sokoban()
            .one("~~~\n#@$.#\n~~~")
            .unwrap()
            .value
            .size()
            .height(),
        1
    );
}

#[test]
fn a_strict_reading_skips_nothing() {
    let digits = Alphabet::new(|mark| mark.to_digit(10));
    assert_eq!(digits.one("The hills\n456").unwrap().notes.len(), 1);
    for text in [
        "abc\n456\n789",
        "The hills\n456",
        "1 3\n456",
        "```\n456\n```",
    ] {
        assert_eq!(digits.strict(text).unwrap_err().line(), Some(1), "{text}");
    }
    assert_eq!(digits.strict("\n45\n").unwrap().values(), [4, 5]);
}

#[test]
fn a_line_of_cells_is_never_a_size() {
    let digits = Alphabet::new(|mark| mark.to_digit(10));
    let error = digits.one("2\n12\n34").unwrap_err();
    assert!(matches!(error.cause(), Cause::Ragged { .. }), "{error}");
}

#[test]
fn a_word_that_could_be_a_mistyped_row_is_refused() {
    let digits = Alphabet::new(|mark| mark.to_digit(10));
    assert_eq!(digits.one("abc\n456\n789").unwrap_err().line(), Some(1));
    let plots = Alphabet::new(|mark: char| mark.is_ascii_uppercase().then_some(mark));
    assert_eq!(plots.one("ABcD\nBBCD").unwrap_err().line(), Some(1));
}
