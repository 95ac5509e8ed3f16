//! `tile` with names, lists and gaps.

use serde_json::json;

use crate::{answer, run};

#[test]
fn pieces_keep_their_names() {
    assert_eq!(
        run("tile 1x5 --pieces - --letters", "JJJ.KK.XXXXXX")
            .out
            .lines()
            .last(),
        Some("Left over: X")
    );
    let titled = answer("tile 1x3 --pieces -", "Red\n##\n\nBlue\n#").1;
    assert_eq!(
        titled["placements"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["name"] == "Red")
            .count(),
        1
    );
    assert_eq!(
        run("tile - --pieces tetrominoes:OI --letters", "OO....\nOO####").out,
        "Tiled with 2 pieces\n\nO O I I I I\nO O # # # #\n"
    );
    for (board, words) in [("AAA", "no piece is left"), ("Level 1\n..", "line 1")] {
        let run = run("tile - --pieces dominoes --letters", board);
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_list_is_complete_only_if_no_tiling_is_left_out() {
    for (flags, count, complete) in [
        ("--limit 3", 3, true),
        ("--limit 2", 2, false),
        ("--distinct", 2, true),
    ] {
        let all = answer(
            &format!("tile 2x3 --pieces dominoes --repeat --all {flags}"),
            "",
        )
        .1;
        assert_eq!(
            (all["tilings"].as_array().unwrap().len(), &all["complete"]),
            (count, &json!(complete)),
            "{flags}"
        );
    }
}

#[test]
fn a_packing_says_whether_it_is_the_best() {
    let best = answer("tile 4x5 --pieces tetrominoes --pack", "").1;
    assert_eq!(
        (&best["covered"], &best["optimal"]),
        (&json!(16), &json!(true))
    );
    let (code, early) = answer("tile 4x5 --pieces tetrominoes --pack --max-states 2", "");
    assert_eq!((code, &early["optimal"]), (0, &json!(false)));
    assert_eq!(
        answer("tile 4x5 --pieces tetrominoes --pack --use-all", "").0,
        1
    );
    assert_eq!(
        answer("tile 8x8 --pieces pentominoes", "").1["reason"],
        "area"
    );
}
