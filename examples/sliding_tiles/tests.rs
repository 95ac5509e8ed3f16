use clap::Parser;
use grid_core::StateSpace;

use super::*;

/// The output, or the refusal.
fn run(arguments: &[&str]) -> String {
    let flags = Flags::parse_from([&["sliding_tiles"], arguments].concat());
    solve(&flags, &mut Job::default()).unwrap_or_else(|error| error.to_string())
}

const EIGHT: Size = Size::new(3, 3);

#[test]
fn the_8_puzzle_has_its_published_distances_and_no_estimate_is_above_them() {
    for arguments in [&["sliding_tiles"][..], &["sliding_tiles", "--blank-last"]] {
        let flags = Flags::parse_from(arguments);
        let tiles = prepare(EIGHT, &flags, Job::default().meter()).unwrap();
        let layers = Search::new(&tiles).explore_states().unwrap();
        let furthest = [24047, 15578, 14560, 6274, 3910, 760, 221, 2];
        assert_eq!(layers.counts()[24..], furthest, "OEIS A089473");

        for (distance, layer) in (0..).zip(layers.iter()) {
            assert!(layer.iter().all(|tray| tiles.estimate(tray) <= distance));
        }
        for &tray in layers.states().iter().step_by(101) {
            assert!(flags.goal().is_reachable(tray, EIGHT));
            let two_swapped = tray.swapped(tray.get(1), tray.get(2));
            assert!(!flags.goal().is_reachable(two_swapped, EIGHT));
        }
    }
}

#[test]
fn the_first_line_names_the_goal_and_a_move_is_the_way_of_the_blank() {
    let answer = run(&["1 2 0 3 4 5 6 7 8"]);
    assert!(answer.starts_with("2 moves to the goal 0 1 2 …\nmoves: left left\n"));
    let answer = run(&["1,2,3; 4,5,0; 7,8,6", "--blank-last"]);
    assert!(answer.starts_with("1 moves to the goal 1 2 … 0\nmoves: down\n"));
}

#[test]
fn the_hardest_8_puzzle_is_proven_either_way() {
    let hardest = "8 0 6 5 4 7 2 3 1";
    assert!(run(&[hardest]).starts_with("31 moves to"));
    assert!(run(&[hardest, "--improve", "1000"]).starts_with("31 moves (the fewest) to"));
}

#[test]
fn the_other_goal_is_suggested_only_where_it_can_be_reached() {
    let nearly = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
    assert!(run(&[nearly]).ends_with("but there is for 1 2 … 0: add --blank-last"));
    let sorted = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
    assert!(run(&[sorted, "--blank-last"]).ends_with("drop --blank-last"));
    assert_eq!(
        run(&["0 2 1 3 4 5 6 7 8"]),
        "there is no solution for the goal 0 1 2 …"
    );
}

#[test]
fn a_faulty_tray_is_refused_with_the_cause() {
    assert!(run(&["1 2 3 4 5 6 7 8 9"]).ends_with("0 is missing"));
    assert!(run(&["1 2 3 4 5 6 7 8"]).ends_with("this has 8"));
    assert!(run(&["1 2 3 4 5 6 7 8 _"]).starts_with("\"_\" is not a number"));
}

#[test]
fn a_batch_keeps_the_order_of_its_trays() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let trays = "8 0 6 5 4 7 2 3 1\n0 2 1 3 4 5 6 7 8\n1 2 0 3 4 5 6 7 8\n";
    std::fs::write(&file, trays).unwrap();
    let name = file.path().to_str().unwrap();
    assert_eq!(run(&["--batch", name]), "31\nnone\n2");
    assert_eq!(run(&["--batch", name, "--improve", "1000"]), "31\nnone\n2");
}
