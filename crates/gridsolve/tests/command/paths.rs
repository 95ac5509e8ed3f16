//! `path`, the reasons of `route`, and the measures of `regions`.

use serde_json::json;

use crate::{answer, run};

#[test]
fn a_path_has_its_json() {
    let cells = json!([[0, 0], [1, 1], [1, 2]]);
    let solved = json!({"outcome": "solved", "cost": 2.414_214, "reached": true, "cells": cells});
    assert_eq!(answer("path - --diagonal", "..#\n..."), (0, solved));
    assert_eq!(
        answer("path - --field", "..\n#.").1["field"],
        json!([[2, 1], [null, 0]])
    );
    assert_eq!(answer("path -", "G...S.G").1["cost"], 2);
    assert_eq!(answer("path - --nearest", "..#.").1["reached"], false);
    assert_eq!(answer("path - --max-states 1", "....").0, 3);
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
        assert_eq!(
            answer("path - --weights --goal 0,2", map).1["cost"],
            7,
            "{map}"
        );
    }
    assert_eq!(
        answer("path - --weights", "2 2\n1 1\n1 1").1["cells"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert!(run("path - --weights", "11\n01").err.contains("warning"));
    for (map, words) in [
        ("1,65536", "65535"),
        ("1,2.5", "column 3"),
        ("0,1", "the start (0,0) is solid"),
        ("SS1", "one cell"),
    ] {
        let run = run("path - --weights", map);
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn no_way_has_a_reason_and_shades_what_can_be_reached() {
    for (map, reason) in [("...\n..#", "goal_blocked"), ("..#.\n..#.", "walled_off")] {
        assert_eq!(
            [
                answer("route -", map).1["reason"].clone(),
                answer("path -", map).1["reason"].clone()
            ],
            [reason; 2]
        );
    }
    assert_eq!(
        run("path -", "..#.").out,
        "No path: the goal is walled off from the start\n\nS + # G\n"
    );
    assert!(
        run("route -", "...\n.#.\n...")
            .out
            .ends_with("no room for the body\n\nS S +\n. # .\n. . G\n")
    );
}

#[test]
fn regions_are_measured_and_the_largest_are_listed() {
    let heads = "area,top,left,height,width,centroid_row,centroid_col,perimeter,sides,holes";
    assert_eq!(
        run(
            "regions - --measure --min-area 2 --csv",
            "###.#\n#.#..\n###.."
        )
        .out,
        format!("{heads}\n8,0,0,3,3,1,1,16,8,1\n")
    );
    assert_eq!(answer("regions - --wrap", "#.#\n...\n#..").1["count"], 1);
    let listing = run("regions -", "#.".repeat(30) + "###").out;
    assert!(
        listing.contains("o A o\n\nA  3 cells") && listing.contains("and 5 no larger"),
        "{listing}"
    );
}
