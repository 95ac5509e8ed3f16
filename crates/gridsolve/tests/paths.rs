//! `gridsolve path` from outside.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// Runs `gridsolve path` on a map in standard input.
fn run(flags: &str, map: &str) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gridsolve"))
        .args(["path", "-"])
        .args(flags.split_whitespace())
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(map.as_bytes());
    let done = child.wait_with_output().unwrap();
    Run {
        code: done.status.code().unwrap(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

fn answer(flags: &str, map: &str) -> Value {
    let run = run(&format!("{flags} --json"), map);
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

#[track_caller]
fn assert_refused(flags: &str, map: &str, words: &str) {
    let run = run(flags, map);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains(words), "{}", run.err);
}

const MAZE: &str = "\
+---+---+---+
| S     | G |
+---+   +   +
|           |
+---+---+---+
";

#[test]
fn a_path_has_its_json() {
    let cells = json!([[0, 0], [1, 1], [1, 2]]);
    let solved = json!({"outcome": "solved", "cost": 2.414_214, "reached": true, "cells": cells});
    assert_eq!(answer("--diagonal", "..#\n..."), solved);
    assert_eq!(
        answer("--field", "..\n#.")["field"],
        json!([[2, 1], [null, 0]])
    );
    assert_eq!(answer("", "G...S.G")["cost"], 2);
    assert_eq!(answer("--nearest", "..#.")["reached"], false);
}

#[test]
fn a_limit_is_no_proof() {
    let stopped = |limit| json!({"outcome": "stopped", "limit": limit});
    assert_eq!(answer("--max-states 1", "...."), stopped("states"));
    assert_eq!(
        answer("--max-states 1 --field --grid hex", "...."),
        stopped("states")
    );
    assert_eq!(run("--max-states 1", "....").code, 3);
}

#[test]
fn weights_are_read_in_every_form() {
    for map in [
        "191\n1#1\n121",
        "1,9,1\n1,0,1\n1,2,1",
        "Hills\nS 90 G\n. -1 .\n1 2.0 1",
        "h = [[1,9,1],[1,-1,1],[1,2,1]]",
        "P2 3 3 9 1 9 1 1 0 1 1 2 1",
    ] {
        assert_eq!(answer("--weights --goal 0,2", map)["cost"], 7, "{map}");
    }
    assert_refused("--weights", "11\n01", "--solid");
    assert_refused("--weights", "1,7e9", "column 3");
    assert_refused("--weights", "0,2", "the start (0,0) is solid");
    assert_refused("--weights", "SS2", "one cell");
}

#[test]
fn a_cost_has_seven_digits_at_any_size() {
    let cost = |map| answer("--weights", map)["cost"].clone();
    assert_eq!(cost("1,0.1,0.2"), 0.3);
    assert_eq!(cost("1,1e-6,1.5e-6"), 2.5e-6);
    assert_eq!(cost("1,1e9,1e9,1e-6"), 2_000_000_000);
}

#[test]
fn no_way_has_a_reason_and_shades_what_can_be_reached() {
    assert_eq!(answer("", "...\n..#")["reason"], "goal_blocked");
    assert_eq!(answer("", "..#.\n..#.")["reason"], "walled_off");
    for flags in ["", "--grid hex"] {
        let run = run(flags, "..#.");
        assert_eq!(run.code, 1);
        assert_eq!(
            run.out,
            "No path: the goal is walled off from the start\n\nS + # G\n"
        );
    }
}

#[test]
fn hexagons_have_six_neighbours() {
    let map = ". . #\n # . .\n";
    assert_eq!(
        answer("--grid hex", map)["cells"],
        json!([[0, 0], [0, 1], [1, 1], [1, 2]])
    );
    assert_eq!(
        answer("--grid hex --field", ". #\n . .\n")["field"],
        json!([[2, null], [1, 0]])
    );
    assert_eq!(answer("--grid hex --goal 1,1", " . #\n# .\n")["cost"], 1);
    assert_refused(
        "--grid hex --diagonal",
        map,
        "--diagonal has no meaning among hexagons",
    );
}

#[test]
fn a_cube_is_named_by_its_layer_too() {
    let map = ".#\n##\n\n..\n#.\n";
    let cells = json!([[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 1]]);
    assert_eq!(answer("--grid cube", map)["cells"], cells);
    let field = json!([[[1, null], [null, null]], [[0, 1], [null, 2]]]);
    assert_eq!(
        answer("--grid cube --field --goal 1,0,0", map)["field"],
        field
    );
    assert_eq!(answer("--grid cube --nearest --goal 0,1,1", map)["cost"], 3);
    assert_refused("--grid cube --goal 1,1", map, "LAYER,ROW,COL");
    assert_refused(
        "--grid cube --goal 0,2,0",
        map,
        "the goal (0,2,0) is off the 2x2x2 map",
    );
    assert_refused("--goal 0,0,1", "..", "--goal is ROW,COL");
}

#[test]
fn a_path_goes_round_thin_walls() {
    assert_eq!(
        answer("", MAZE)["cells"],
        json!([[0, 0], [0, 1], [1, 1], [1, 2], [0, 2]])
    );
    assert_refused("--cut-corners", MAZE, "between thin walls");
}

#[test]
fn a_picture_of_weights_or_a_field_has_a_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("path.svg");
    for (flags, quantity) in [("", "weight"), ("--field", "cost to a goal")] {
        let flags = format!("--weights {flags} --svg {}", file.display());
        assert_eq!(run(&flags, "1,2.5\n1,7.25\n").code, 0);
        assert!(std::fs::read_to_string(&file).unwrap().contains(quantity));
    }
}
