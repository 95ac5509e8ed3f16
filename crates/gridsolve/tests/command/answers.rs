//! The JSON, exit codes and messages.

use std::io::Write;

use serde_json::json;

use crate::{FLOOR, answer, command, feed, run};

#[test]
fn each_subcommand_has_its_json() {
    let placement = json!({"piece": [[0, 0], [1, 0]], "hole": [[0, 1], [0, 2]], "quarter_turns": 1, "flipped": false});
    assert_eq!(
        answer("fill -", "#..\n\n#\n#"),
        (0, json!({"filled": 2, "placements": [placement]}))
    );
    let moves = json!([{"slide": "right"}, {"slide": "down"}]);
    let poses = json!([[[0, 0], [0, 1]], [[0, 1], [0, 2]], [[1, 1], [1, 2]]]);
    assert_eq!(
        answer("route - --body ### --goal 2,0", "...\n...\n...").1["moves"],
        json!([{"turn": "clockwise", "pivot": [0, 0]}])
    );
    assert_eq!(
        answer("route -", "...\n#.."),
        (
            0,
            json!({"outcome": "solved", "steps": 2, "engine": "bfs", "moves": moves, "poses": poses})
        )
    );
    let region = json!({"area": 3, "top": 0, "left": 1, "height": 2, "width": 2});
    assert_eq!(
        answer("regions -", ".##\n..#"),
        (0, json!({"count": 1, "regions": [region]}))
    );
    assert_eq!(
        answer("regions - --open --diagonal --count", ".#\n#."),
        (0, json!({"count": 1}))
    );
    assert_eq!(
        answer("tile 1x2 --pieces dominoes", ""),
        (
            0,
            json!({"outcome": "solved", "placements": [{"cells": [[0, 0], [0, 1]], "name": "1"}], "unused": []})
        )
    );
    assert!(
        run("tile 2x200 --pieces - --repeat --count --json", "##")
            .out
            .contains(":453973694165307953197296969697410619233826}")
    );
}

#[test]
fn no_solution_and_a_stop_have_their_own_exit_codes() {
    assert_eq!(
        answer("route -", "...\n.#.\n..."),
        (
            1,
            json!({"outcome": "unsolvable", "reason": "no_room", "engine": "bfs"})
        )
    );
    assert_eq!(
        answer("tile 4x5 --pieces tetrominoes --count", ""),
        (
            1,
            json!({"outcome": "unsolvable", "count": 0, "reason": "colouring"})
        )
    );
    assert_eq!(
        answer("route - --max-states 2", FLOOR),
        (3, json!({"outcome": "stopped", "limit": "states"}))
    );
    assert_eq!(
        answer("tile 6x10 --pieces pentominoes --count --timeout 0", ""),
        (3, json!({"outcome": "stopped", "limit": "time"}))
    );
}

#[test]
fn the_timeout_also_ends_a_wait_for_input() {
    let mut child = command("route - --timeout 0.01").spawn().unwrap();
    let _kept_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_memory_cap_stops_a_search() {
    let floor = format!("{}\n", ".".repeat(600)).repeat(600);
    let (code, json) = answer("route - --engine bfs --max-memory 2M", floor);
    assert_eq!((code, &json["limit"]), (3, &json!("memory")));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_cancels_a_search_and_a_wait_for_input() {
    for line in [
        "tile 12x15 --pieces hexominoes --count --json",
        "route - --json",
    ] {
        let mut child = command(line).spawn().unwrap();
        let _kept_open = child.stdin.take();
        while !catches_ctrl_c(child.id()) {
            assert_eq!(child.try_wait().unwrap(), None, "{line}");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        // The second of its two handlers is registered just after the first.
        std::thread::sleep(std::time::Duration::from_millis(200));
        let script = format!("kill -INT {}", child.id());
        std::process::Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap();
        let done = child.wait_with_output().unwrap();
        let json: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
        assert_eq!(
            (done.status.code(), &json["limit"]),
            (Some(3), &json!("cancelled")),
            "{line}"
        );
    }
}

#[cfg(target_os = "linux")]
fn catches_ctrl_c(process: u32) -> bool {
    const SIGINT_BIT: u64 = 1 << 1;
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let caught = status
        .lines()
        .find_map(|line| line.strip_prefix("SigCgt:"))
        .unwrap();
    u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0
}

#[test]
fn bad_input_is_one_message_and_nothing_else() {
    assert_eq!(
        run("regions -", "Level 1\n0010\n0120").err,
        "error: standard input: line 3, column 3: \"2\" is not a cell; --solid or --floor says what other values mean (give --skip 1 with it)\n  0120\n    ^\n"
    );
    for (line, input, words) in [
        ("regions no\x1bwhere.txt", "", "no\\u{1b}where.txt"),
        ("route -", "10\n01", "covers the solid cell (0,0)"),
        (
            "route - --goal -1,0",
            FLOOR,
            "the goal (-1,0) is off the 5x5 map",
        ),
        ("route - --body #.#", FLOOR, "not all joined"),
        ("route - --timeout nan", FLOOR, "expected seconds"),
        ("route - --max-memory lots", FLOOR, "expected a size"),
        ("route -", "S.S\n..G", "the cells marked S"),
        ("route -", "SSG\n..G", "a second goal"),
        (
            "route - --svg missing/folder/a.svg",
            FLOOR,
            "missing/folder/a.svg",
        ),
        ("fill -", FLOOR, "found 1 grid"),
        ("fill - -", FLOOR, "only one of the files"),
        ("fill -", "table = [[0]]\ntable = [[1]]", "the same name"),
        ("tile 1025x1024 --pieces dominoes", "", "too large"),
        ("tile 2x2 --pieces dominos", "", "not one of the sets"),
        ("tile 2x2 --pieces -", "..", "no pieces"),
        ("tile 2x2 --pieces dominoes --distinct", "", "--count"),
        ("regions -", "P5\n99999 99999\n255\n\0", "too large"),
        ("regions -", "P5\n9999 9999\n255\n\0", "cut short"),
        ("regions -", "P1\n2 1\n0 1\n1 1\n", "more pixels"),
    ] {
        let run = run(line, input);
        assert!(
            run.code == 2 && run.out.is_empty() && run.err.contains(words),
            "{line}: {}",
            run.err
        );
    }
}

#[test]
fn a_flag_overrides_its_mark() {
    let start = |line| answer(line, "G...\n..S.\n..S.").1["poses"][0].clone();
    assert_eq!(start("route -"), json!([[1, 2], [2, 2]]));
    assert_eq!(start("route - --start 0,3"), json!([[0, 3], [1, 3]]));
    assert_eq!(start("route - --body #"), json!([[1, 2]]));
    assert_eq!(
        answer("route - --goal 2,2 --no-poses", "G...\n..S.\n..S.").1["steps"],
        0
    );
}

#[test]
fn names_say_which_grid_is_the_board() {
    let board = "[[0,0,0]]";
    let table = "[[1,1,1,0]]";
    for text in [
        format!("{board}\n{table}"),
        format!("table = {table}\ngameBoard = {board}"),
        format!("{table}\nboard: {board}"),
        format!("table\tgame_board\tresult\n{table}\t{board}\t3"),
        format!("def solution(game_board, table):\n  pass\nprint(solution({board}, {table}))"),
        format!("# Fit the table pieces into the board\n{board}\n{table}"),
        format!("Take the table, and the board\n{board}\n{table}"),
        format!(
            "def solution(game_board, table):\n  return len(game_board)\n\nsolution({board}, {table})"
        ),
        format!("int solution(int[][] table, int[][] game_board);\nsolution({table}, {board});"),
        format!("| table | game_board |\n|---|---|\n| {table} | {board} |"),
        format!("table game_board\n{table} {board}"),
        format!("Table:\n```json\n{table}\n```\n{board}"),
        format!("{board}\n# pieces to place on the board\n{table}"),
        format!("# Table puzzle 1\n{board}\n{table}"),
        format!("Board\n{board}\nPieces for the board\n{table}"),
        format!("## Table\nOne piece.\n{table}\n## Board\nOne hole.\n{board}"),
        format!("This is the table\n{table}\nand this is the board\n{board}"),
        format!("myTable = {table}\nmyBoard = {board}"),
        format!("테이블\n{table}\n게임 보드\n{board}"),
        format!(r#"{{"level": 1, "table": {table}, "game_board": {board}}}"#),
        format!("{board}  # board\n{table}  # table"),
    ] {
        assert_eq!(answer("fill -", &text).1["filled"], 3, "{text}");
    }
}

#[test]
fn a_person_gets_the_answer_first_and_then_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut shown = String::new();
    for (line, input) in [
        ("fill -", "#..\n.##\n\n#.#\n#..\n..#"),
        ("route -", "...\n#.."),
        ("regions -", "##.\n..#"),
        ("tile - --pieces trominoes", "....\n..##"),
    ] {
        let run = feed(
            command(line).args(["--svg", "a.svg"]).current_dir(&folder),
            input,
        );
        shown += &run.out;
        shown += &std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    }
    insta::assert_snapshot!("shown_to_a_person", shown);
}

#[test]
fn colour_is_for_terminals_and_a_large_picture_is_left_out() {
    assert!(!run("route - --play", FLOOR).out.contains('\x1b'));
    assert!(
        feed(command("route -").env("CLICOLOR_FORCE", "1"), FLOOR)
            .out
            .contains('\x1b')
    );
    assert!(
        !feed(
            command("route -")
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", "1"),
            FLOOR
        )
        .out
        .contains('\x1b')
    );
    let wide = run("route -", "0".repeat(500));
    assert!(wide.out == "498 steps\n\nslide right, 498 times\n" && wide.err.contains("--svg"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command("regions - --json").spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all("#.".repeat(9000).as_bytes())
        .unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!(
        (done.status.code(), done.stderr.as_slice()),
        (Some(0), &b""[..])
    );
}

#[test]
fn help_has_an_example_and_completions_know_the_flags() {
    for name in ["fill", "route", "path", "drive", "fleet", "regions", "tile"] {
        assert!(
            run(&format!("{name} --help"), "")
                .out
                .contains(&format!("Example:\n  gridsolve {name} "))
        );
    }
    assert!(run("completions bash", "").out.contains("--no-turns"));
}
