//! Sokoban collections as people publish them.

use grid_core::sok::{SokError, level};

const ONE: &str = "#####\n#@$.#\n#####\n";
const TWO: &str = "######\n#@ $.#\n######";

#[test]
fn only_boards_count_as_levels() {
    for before in [
        format!("::::::\n:: Notes #\n::::::\n\n{ONE}\n"),
        format!("\u{FEFF}My set\n------\n{ONE}-----\n"),
        format!("#######\n# Set #\n#######\n\n{ONE}\n*****\n\n"),
        format!("1\n{ONE}2\n"),
        format!("{ONE} \n"),
        format!("{ONE}Title: One\nDate: 2011-01-10\n\nSolution\nR\n\n"),
        "5#|#pb.#|5#|\n99999999999999999999(9(#\n".into(),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("{before}{TWO}").replace('\n', line_end);
            assert_eq!(level(&text, 2).unwrap().to_string(), TWO, "{text}");
            assert_eq!(level(&text, 3), Err(SokError::NoSuchLevel(2)), "{text}");
        }
    }
}

#[test]
fn run_lengths_nest_and_letters_are_marks() {
    assert_eq!(
        level("2(3#)|#P_bB#|6#", 1).unwrap().to_string(),
        "######\n#+ $*#\n######"
    );
}

#[test]
fn a_line_of_floor_stays_in_a_level_that_is_not_yet_walled_in() {
    assert_eq!(
        level("#*#\n \n#####\n#@$.#\n#####", 1)
            .unwrap()
            .size()
            .height(),
        5
    );
}

#[test]
fn a_faulty_level_is_named_by_its_line() {
    for (text, words) in [
        ("Title\n#####\n#@$.#\n##o##", "line 2 is not walled in"),
        ("5#|#@$@#|5#", "one player"),
        ("5#|#@$$#|5#", "as many goals"),
        ("300#|#@$.#", "256"),
    ] {
        assert!(
            level(text, 1).unwrap_err().to_string().contains(words),
            "{text}"
        );
    }
}

#[test]
fn a_board_without_walls_is_no_level() {
    assert_eq!(level("; bare\n@$-.", 1), Err(SokError::NoSuchLevel(0)));
}

#[test]
fn a_no_break_space_is_floor() {
    assert_eq!(
        level(&TWO.replace(' ', "\u{A0}"), 1).unwrap().to_string(),
        TWO
    );
}

#[test]
fn a_level_with_a_mistyped_row_is_refused_and_still_counts() {
    for (faulty, line) in [
        ("#######\n#@ $ .\n#######", 2),
        ("#######\n#@ $o.#\n#######", 2),
        ("#####\n#@$.#\n# o #\n#  \n#####", 3),
        ("#####\n#@$x.#\n##o##", 2),
        ("5#|#@x$.#|5#", 1),
    ] {
        for between in ["\n\n", "\n \n", "\n; next\n"] {
            let text = format!("{faulty}{between}{TWO}");
            assert_eq!(level(&text, 1), Err(SokError::MistypedRow(line)), "{text}");
            assert_eq!(level(&text, 2).unwrap().to_string(), TWO, "{text}");
        }
    }
}

#[test]
fn a_level_that_is_not_walled_in_is_refused_and_still_counts() {
    let text = format!("## ##\n#@$.#\n#####\n \n{TWO}");
    assert!(
        level(&text, 1)
            .unwrap_err()
            .to_string()
            .contains("not walled in")
    );
    assert_eq!(level(&text, 2).unwrap().to_string(), TWO);
}
