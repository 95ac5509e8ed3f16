//! `tile` with names, lists, gaps and other grids, and the notes of `fill`.

use serde_json::{Value, json};

use crate::{answer, run};

fn names(answer: &Value) -> Vec<&str> {
    let placements = answer["placements"].as_array().unwrap().iter();
    let mut names: Vec<&str> = placements.map(|it| it["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[track_caller]
fn refuses(line: &str, input: &str, cause: &str) {
    let run = run(line, input);
    assert_eq!(run.code, 2, "{}", run.out);
    assert!(run.err.contains(cause), "{}", run.err);
}

#[test]
fn pieces_keep_their_names() {
    let lettered = run("tile 1x5 --pieces - --letters", "JJJ.KK.XXXXXX");
    assert_eq!(lettered.out.lines().last(), Some("Left over: X"));
    let (_, titled) = answer("tile 1x3 --pieces -", "Red\n##\n\nBlue\n#");
    assert_eq!(names(&titled), ["Blue", "Red"]);
    let placed = run("tile - --pieces tetrominoes:OI --letters", "OO....\nOO####");
    assert_eq!(
        placed.out,
        "Tiled with 2 pieces\n\nO O I I I I\nO O # # # #\n"
    );
    refuses(
        "tile - --pieces dominoes --letters",
        "AAA",
        "no piece is left",
    );
    refuses(
        "tile - --pieces dominoes --letters",
        "Level 1\n..",
        "line 1",
    );
}

#[test]
fn titles_that_begin_alike_are_told_apart_and_get_no_note() {
    let run = run("tile 1x3 --pieces -", "Piece 1\n##\n\nPiece 2\n#");
    assert_eq!(
        run.out,
        "Tiled with 2 pieces\n\nP1 P1 P2\n\nP1: Piece 1, P2: Piece 2\n"
    );
    assert_eq!(run.err, "");
}

#[test]
fn the_names_of_the_board_and_the_table_get_no_note() {
    let run = run("fill -", "game_board\n#..\n\ntable\n.##\n");
    assert!(run.out.starts_with("2 cells filled"));
    assert_eq!(run.err, "");
}

#[test]
fn pieces_come_from_sets_shapes_and_files_together() {
    let line = "tile 2x4 --pieces ##/#. --pieces tetrominoes:O --pieces - --use-all";
    assert_eq!(names(&answer(line, "Dot\n#").1), ["1", "Dot", "O"]);
    let (_, tower) = answer("tile 2x1x2 --pieces ##//#. --pieces #", "");
    assert_eq!(names(&tower), ["1", "2"]);
    refuses("tile 2x2 --pieces #./.#", "", "not all joined");
    refuses("tile 2x2 --pieces #//#", "", "layers");
    refuses("tile 2x2 --pieces dominos", "", "no such file");
    refuses("tile 2x2 --pieces soma", "", "--grid");
}

#[test]
fn a_list_is_complete_only_if_no_tiling_is_left_out() {
    for (flags, count, complete) in [
        ("--limit 3", 3, true),
        ("--limit 2", 2, false),
        ("--distinct", 2, true),
    ] {
        let (_, all) = answer(
            &format!("tile 2x3 --pieces dominoes --repeat --all {flags}"),
            "",
        );
        assert_eq!(all["tilings"].as_array().unwrap().len(), count, "{flags}");
        assert_eq!(all["complete"], complete, "{flags}");
    }
}

#[test]
fn a_list_keeps_what_it_has_at_a_limit() {
    let list = "tile 6x6 --pieces dominoes --repeat --all --max-states";
    let (code, some) = answer(&format!("{list} 100"), "");
    assert_eq!(code, 0);
    assert!(some["tilings"].as_array().unwrap().len() > 1);
    assert_eq!(
        [&some["complete"], &some["limit"]],
        [&json!(false), &json!("states")]
    );
    assert_eq!(answer(&format!("{list} 3"), "").0, 3);
}

#[test]
fn a_packing_says_whether_it_is_the_best() {
    let pack = "tile 4x5 --pieces tetrominoes --pack";
    let (_, best) = answer(pack, "");
    assert_eq!(
        [&best["covered"], &best["optimal"]],
        [&json!(16), &json!(true)]
    );
    let (code, early) = answer(&format!("{pack} --max-states 2"), "");
    assert_eq!(code, 0);
    assert_eq!(early["optimal"], false);
    assert_eq!(answer(&format!("{pack} --use-all"), "").0, 1);
}

#[test]
fn every_question_names_its_proof() {
    for question in ["", " --count", " --all"] {
        let (code, none) = answer(&format!("tile 10x10 --pieces #### --repeat{question}"), "");
        assert_eq!(code, 1);
        assert_eq!(none["reason"], "colouring", "{question}");
    }
    assert_eq!(
        answer("tile 8x8 --pieces pentominoes", "").1["reason"],
        "area"
    );
}

#[test]
fn hexagons_keep_their_rows_and_columns() {
    let cells = |board| answer("tile - --grid hex --pieces dihexes", board);
    let (_, odd_rows) = cells("# #\n # #\n# .\n # .\n");
    assert_eq!(odd_rows["placements"][0]["cells"], json!([[2, 1], [3, 1]]));
    assert_eq!(cells(". #\n # .\n").0, 1);
    assert_eq!(cells(" . #\n# .\n").0, 0);
    let apart = run(
        "tile - --grid hex --pieces dihexes --repeat",
        "# #\n # #\n# .\n # #\n. .\n # .\n",
    );
    assert!(apart.out.contains("(2,1)"), "{}", apart.out);
}

#[test]
fn a_size_with_three_sides_is_a_box_of_cubes() {
    assert_eq!(
        answer("tile 3x3x3 --pieces soma --count --distinct", "").1["count"],
        240
    );
    let (_, upright) = answer("tile 2x1x1 --pieces dominoes", "");
    assert_eq!(
        upright["placements"][0]["cells"],
        json!([[0, 0, 0], [1, 0, 0]])
    );
    refuses("tile 3x3x3 --pieces soma --no-flip", "", "--no-flip");
    refuses("tile 3x3x3 --pieces trihexes --grid hex", "", "two sides");
    refuses("tile 200x200x200 --pieces soma", "", "too large");
}
