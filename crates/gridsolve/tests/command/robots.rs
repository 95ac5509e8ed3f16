//! `drive`, `fleet` and ROS maps.

use serde_json::json;

use crate::{answer, command, feed, run};

#[test]
fn a_drive_is_json_csv_or_a_table() {
    let (line, map) = (
        "drive - --body 0.4x0.2 --resolution 0.5 --start 0.25,0.25,10 --goal 1.25,0.75",
        "...\n...",
    );
    let waypoints = json!([
        [0.25, 0.25, 0],
        [0.75, 0.25, 0],
        [0.75, 0.25, 45],
        [1.25, 0.75, 45]
    ]);
    let solved = json!({"outcome": "solved", "cost": 1.407_107, "length": 1.207_107, "waypoints": waypoints});
    assert_eq!(answer(line, map), (0, solved));
    assert!(
        run(&format!("{line} --csv"), map)
            .out
            .starts_with("x,y,heading\n0.25,0.25,0\n")
    );
    let shown = run(line, map);
    assert!(
        shown
            .out
            .starts_with("Cost 1.407, length 1.207, 4 waypoints\n")
            && shown.err.contains("taken as 0")
    );
    assert_eq!(
        answer(line, "..#\n...").1,
        json!({"outcome": "unsolvable", "reason": "goal_blocked"})
    );
    assert_eq!(answer(&format!("{line} --max-states 1"), map).0, 3);
    assert_eq!(run(&format!("{line} --clearance -1"), map).code, 2);
}

#[test]
fn a_ros_map_is_read_by_every_subcommand_and_its_picture_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let yaml = "image: scan\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    write("scan", "P2 4 1 255 254 254 205 254");
    write("a.yaml", yaml);
    write("grey.yaml", &yaml.replace("0.196", "0.25"));
    write("short.yaml", "image: scan\norigin: [0, 0, 0]\n");
    write("grid.yaml", "origin: [[0, 1], [0, 0]]\n");
    let run = |line: &str| feed(command(line).current_dir(folder.path()), "");
    let drive = "drive a.yaml --radius 0.2 --start -0.75,0.25,0 --goal 0.75,0.25";
    assert!(
        run(drive)
            .out
            .starts_with("No route: the goal is walled off")
    );
    assert!(
        run(&format!("{drive} --unknown open"))
            .out
            .starts_with("Cost 1.500")
    );
    assert_eq!(run("regions a.yaml --open --count").out, "2 open regions\n");
    assert_eq!(run("regions grid.yaml --count").out, "1 region\n");
    assert!(run("path grey.yaml").err.contains("shade 205"));
    for (line, words) in [
        (format!("{drive} --resolution 1"), "--resolution"),
        (format!("{drive} --svg scan"), "--svg scan"),
        (drive.replace("-0.75", "0.25"), "--unknown open"),
        ("regions short.yaml".into(), "`resolution` is missing"),
    ] {
        let run = run(&line);
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_fleet_has_its_json_and_its_reasons() {
    let paths = json!([[[0, 0], [0, 1], [0, 2]], [[1, 1], [1, 0]]]);
    let solved = json!({"outcome": "solved", "sum_of_costs": 3, "makespan": 2, "lower_bound": 3, "optimal": true, "paths": paths});
    assert_eq!(
        answer("fleet - --robot 0,0:0,2 --robot 1,1:1,0", "...\n..."),
        (0, solved)
    );
    let passing = "fleet - --robot 0,0:0,2 --robot 0,2:0,0";
    assert!(
        run(&format!("{passing} --optimal"), "...\n#.#")
            .out
            .starts_with("Sum of costs 7 (the least possible)")
    );
    assert_eq!(
        [
            answer(passing, "...").1["reason"].clone(),
            answer(passing, ".#.").1["reason"].clone()
        ],
        ["search", "walled_off"]
    );
    assert!(
        run(passing, "..#")
            .err
            .contains("the goal (0,2) of robot 0 is solid")
    );
}
