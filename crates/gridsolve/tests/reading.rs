//! A refusal names the flag that settles it, and following that gives the right grid.

use std::fs;
use std::process::Command;

use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// Runs a subcommand on a file with this content.
fn run(subcommand: &str, content: &str, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    fs::write(&path, content).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsolve"));
    command
        .arg(subcommand)
        .arg(path)
        .arg("--json")
        .args(flags.split_whitespace());
    let done = command.output().unwrap();
    Run {
        code: done.status.code().unwrap(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

#[track_caller]
fn answer(subcommand: &str, content: &str, flags: &str) -> Value {
    let run = run(subcommand, content, flags);
    assert_eq!(run.code, 0, "{content:?}: {}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

#[track_caller]
fn refuses(subcommand: &str, content: &str, flags: &str, words: &str) {
    let run = run(subcommand, content, flags);
    assert_eq!(run.code, 2, "{content:?}: {}", run.out);
    assert_eq!(run.out, "");
    assert!(run.err.contains(words), "{}", run.err);
}

/// A file whose only solid region is the two cells at its top left.
struct Case {
    content: &'static str,
    given: &'static str,
    hint: &'static str,
    settled: &'static str,
}

#[test]
fn the_flag_that_a_refusal_names_gives_the_right_grid() {
    let layers = r#"<map orientation="orthogonal">
        <layer name="a" width="3" height="1"><data encoding="csv">0,0,5</data></layer>
        <layer name="b" width="3" height="1"><data encoding="csv">5,5,0</data></layer></map>"#;
    let cases = [
        Case {
            content: "Start,,\nX,X,",
            given: "",
            hint: "--skip 1 drops it",
            settled: "--skip 1",
        },
        Case {
            content: "# #\n",
            given: "",
            hint: "--form spaced",
            settled: "--form spaced",
        },
        Case {
            content: "Maze\n1200\n0000",
            given: "",
            hint: "give --skip 1 with it",
            settled: "--solid 1,2 --skip 1",
        },
        Case {
            content: "Level one\nWW.\n...",
            given: "--solid W",
            hint: "--skip 1 drops it",
            settled: "--solid W --skip 1",
        },
        Case {
            content: "P2 3 1 255 0 0 9",
            given: "",
            hint: "--threshold",
            settled: "--threshold 5",
        },
        Case {
            content: "P2 3 1 255 0 205 254",
            given: "",
            hint: ".yaml instead, or --threshold 206",
            settled: "--threshold 206",
        },
        Case {
            content: layers,
            given: "",
            hint: "--layer",
            settled: "--layer b",
        },
    ];
    for case in cases {
        refuses("regions", case.content, case.given, case.hint);
        let found = answer("regions", case.content, case.settled);
        assert_eq!(found["count"], 1, "{}", case.content);
        for (measure, value) in [("area", 2), ("top", 0), ("left", 0)] {
            assert_eq!(found["regions"][0][measure], value, "{}", case.content);
        }
    }
}

#[test]
fn ends_beside_a_list_must_be_given_as_flags() {
    let keyed = r#"{"grid": [[0,0],[0,0]], "start": [1,0], "goal": [1,1]}"#;
    refuses("path", keyed, "", "--start and --goal");
    refuses("route", keyed, "--goal 1,1", "--start and --goal");
    assert_eq!(
        answer("path", keyed, "--start 1,0 --goal 1,1")["cost"].as_f64(),
        Some(1.0)
    );
    assert_eq!(run("regions", keyed, "").err, "");
}

#[test]
fn weights_of_0_and_1_must_be_confirmed() {
    refuses("path", "1 0\n1 1", "--weights", "--solid 0");
    assert_eq!(
        answer("path", "1 0\n1 1", "--weights --solid 0")["cost"].as_f64(),
        Some(2.0)
    );
}

#[test]
fn a_subcommand_of_squares_refuses_other_grids() {
    let hexagons = r#"<map orientation="hexagonal">
        <layer width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;
    refuses("route", hexagons, "", "hexagons");
    refuses("route", "+-+-+\n|   |\n+-+-+", "", "thin walls");
}

#[test]
fn a_title_gets_a_note_and_bad_input_only_its_one_message() {
    let titled = run("regions", "Level 1\n010", "");
    assert!(
        titled.err.starts_with("note: ") && titled.err.contains("line 1"),
        "{}",
        titled.err
    );
    assert!(
        run("path", "Level 1\n010", "--start 9,9")
            .err
            .starts_with("error: ")
    );
}
