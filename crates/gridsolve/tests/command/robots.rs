//! `drive` and `fleet`.

use serde_json::json;

use crate::{answer, command, feed, run};

const CART: &str = "drive - --body 0.4x0.2 --resolution 0.5 --start 0.25,0.25,0 --goal 1.25,0.75";
const YARD: &str = "...\n...";

#[test]
fn a_drive_is_json_csv_or_a_table() {
    let waypoints = json!([
        [0.25, 0.25, 0],
        [0.25, 0.25, 26.565_051],
        [1.25, 0.75, 26.565_051]
    ]);
    let solved = json!({"outcome": "solved", "cost": 1.236_101, "length": 1.118_034, "waypoints": waypoints});
    assert_eq!(answer(CART, YARD), (0, solved));
    let table = run(&format!("{CART} --csv"), YARD).out;
    assert!(table.starts_with("x,y,heading\n0.25,0.25,0\n"));
    assert!(
        run(CART, YARD)
            .out
            .starts_with("Cost 1.236, length 1.118, 3 waypoints\n")
    );
}

#[test]
fn on_the_lattice_a_drive_keeps_to_eight_headings() {
    let line = format!("{CART} --lattice");
    let waypoints = json!([
        [0.25, 0.25, 0],
        [0.75, 0.25, 0],
        [0.75, 0.25, 45],
        [1.25, 0.75, 45]
    ]);
    assert_eq!(answer(&line, YARD).1["waypoints"], waypoints);
    let refused = run(&line.replace("0.25,0.25,0", "0.25,0.25,10"), YARD);
    assert!(refused.code == 2 && refused.err.contains("multiple of 45"));
}

#[test]
fn a_drive_without_a_route_says_why() {
    let blocked = json!({"outcome": "unsolvable", "reason": "goal_blocked"});
    assert_eq!(answer(CART, "..#\n..."), (1, blocked));
    let undecided = json!({"outcome": "stopped", "limit": "resolution"});
    assert_eq!(
        answer(&format!("{CART} --turning-radius 50 --no-reverse"), YARD),
        (3, undecided)
    );
    for flags in [
        "--clearance -1",
        "--keep-away -1",
        "--turning-radius 0",
        "--lattice --keep-away 1",
    ] {
        assert_eq!(run(&format!("{CART} {flags}"), YARD).code, 2, "{flags}");
    }
}

#[test]
fn a_drive_on_a_ros_map_is_in_metres_and_keeps_off_the_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let yaml = "image: scan\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    std::fs::write(file("scan"), "P2 4 1 255 254 254 205 254").unwrap();
    std::fs::write(file("a.yaml"), yaml).unwrap();
    let run = |line: &str| feed(command(line).current_dir(folder.path()), "");
    let drive = "drive a.yaml --radius 0.2 --start -0.75,0.25,0 --goal 0.75,0.25";
    assert!(
        run(drive)
            .out
            .starts_with("No route: the goal is walled off")
    );
    assert!(
        run(&format!("{drive} --unknown open --svg a.svg"))
            .out
            .starts_with("Cost 1.500")
    );
    assert!(
        std::fs::read_to_string(file("a.svg"))
            .unwrap()
            .contains(">0.5 m<")
    );
    for (line, words) in [
        (format!("{drive} --resolution 1"), "--resolution"),
        (format!("{drive} --svg scan"), "--svg scan"),
        (drive.replace("-0.75", "0.25"), "--unknown open"),
    ] {
        let refused = run(&line);
        assert!(
            refused.code == 2 && refused.err.contains(words),
            "{}",
            refused.err
        );
    }
}

const APART: &str = "fleet - --robot 0,0:0,2 --robot 1,1:1,0";
const PASSING: &str = "fleet - --robot 0,0:0,2 --robot 0,2:0,0";

#[test]
fn a_fleet_has_its_json_and_its_reasons() {
    let solved = json!({
        "outcome": "solved",
        "sum_of_costs": 3,
        "makespan": 2,
        "lower_bound": 3,
        "optimal": true,
        "paths": [[[0, 0], [0, 1], [0, 2]], [[1, 1], [1, 0]]],
    });
    assert_eq!(answer(APART, YARD), (0, solved));
    let at_a_bay = run(&format!("{PASSING} --optimal"), "...\n#.#").out;
    assert!(at_a_bay.starts_with("Sum of costs 7 (the least possible)"));
    assert_eq!(answer(PASSING, "...").1["reason"], "search");
    assert_eq!(answer(PASSING, ".#.").1["reason"], "walled_off");
    assert!(
        run(PASSING, "..#")
            .err
            .contains("the goal (0,2) of robot 0 is solid")
    );
}

#[test]
fn a_proof_that_is_stopped_still_prints_its_plan() {
    let (code, stopped) = answer(&format!("{PASSING} --optimal --max-states 100"), "...\n#.#");
    assert_eq!((code, &stopped["outcome"]), (3, &json!("stopped")));
    assert_eq!(stopped["limit"], "states");
    assert_eq!(stopped["paths"].as_array().unwrap().len(), 2);
}

#[test]
fn the_ticks_replace_only_earlier_ticks() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let code = |flags: &str| {
        feed(
            command(&format!("{APART} {flags}")).current_dir(folder.path()),
            YARD,
        )
        .code
    };
    assert_eq!([code("--ticks plan"), code("--ticks plan")], [0, 0]);
    let written = std::fs::read_to_string(file("plan")).unwrap();
    assert_eq!(written, "0:(0,0),(1,1),\n1:(1,0),(0,1),\n2:(2,0),(0,1),\n");
    std::fs::write(file("notes"), "0:(mine)").unwrap();
    assert_eq!(
        [code("--ticks notes"), code("--ticks both --svg both")],
        [2, 2]
    );
}
