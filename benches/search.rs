//! The general engines beside plain use of pathfinding, on the same rules. An argument picks the rows that hold it.

use benches::domino::{Domino, Flat};
use benches::puzzles::{Fifteen, Hanoi, Hills, Puzzle, Rules};
use benches::{is_picked, maps, race, report};
use grid_core::search::Report;
use grid_core::{Pos, Search};
use robot::Robot;

fn moves<S, M>(report: Report<S, M>) -> Option<u64> {
    report.into_plan().ok().map(|plan| plan.len() as u64)
}

fn cost<S, M>(report: Report<S, M>) -> Option<u64> {
    report.into_plan().ok().map(|plan| plan.cost())
}

/// Races two searches, each run `times` over.
fn compare(name: &str, times: usize, ours: impl Fn() -> Option<u64>, peer: impl Fn() -> Option<u64>) {
    if is_picked(name) {
        let [ours, peer] =
            race([&mut || (0..times).map(|_| ours()).max(), &mut || (0..times).map(|_| peer()).max()]);
        report(name, ours, peer);
    }
}

fn breadth_first<R: Rules>(name: &str, times: usize, puzzle: &Puzzle<R>) {
    let search = || Search::new(puzzle);
    if is_picked(&format!("shortest, {name}")) {
        let repeated = |solve: &dyn Fn() -> Option<u64>| (0..times).map(|_| solve()).max();
        let [peer, one, two] = race([
            &mut || repeated(&|| puzzle.bfs()),
            &mut || repeated(&|| moves(search().shortest())),
            &mut || repeated(&|| moves(search().par_shortest())),
        ]);
        report(&format!("shortest, {name}"), one, peer);
        report(&format!("par_shortest, {name}"), two, peer);
    }
}

fn main() {
    breadth_first("u64, 10^7", 1, &Fifteen::at_depth(22));
    breadth_first("tuple, 10^7", 1, &Hills::of(3162, 1));
    breadth_first("Vec, 4*10^6", 1, &Puzzle(Hanoi(11)));
    breadth_first("u64, 10^5", 1, &Fifteen::at_depth(15));
    breadth_first("tuple, 10^5", 1, &Hills::of(316, 1));
    breadth_first("Vec, 10^5", 1, &Puzzle(Hanoi(8)));
    breadth_first("u64, small", 1000, &Fifteen::at_depth(7));
    breadth_first("tuple, small", 1000, &Hills::of(17, 1));
    breadth_first("Vec, small", 1000, &Puzzle(Hanoi(4)));

    for (name, times, side, most) in [
        ("10^7", 1, 3162, 9),
        ("2*10^6", 1, 1414, 9),
        ("2*10^6, costs to 10^6", 1, 1414, 1_000_000),
        ("10^5", 1, 316, 9),
        ("small", 1000, 17, 9),
    ] {
        let hills = Hills::of(side, most);
        compare(
            &format!("dijkstra, {name}"),
            times,
            || cost(Search::new(&hills).dijkstra()),
            || hills.dijkstra(),
        );
        compare(
            &format!("dense_astar, {name}"),
            times,
            || cost(Search::new(&hills).dense_astar()),
            || hills.dijkstra(),
        );
    }

    // Ties make one position a matter of luck, so each row sums several.
    for (name, times, scramble) in [("10^6", 1, 70), ("10^5", 1, 44), ("small", 100, 20)] {
        let puzzles: Vec<_> = (0..8).map(|seed| Fifteen::scrambled(scramble, seed)).collect();
        let all = |solve: fn(&Puzzle<Fifteen>) -> Option<u64>| puzzles.iter().map(solve).sum();
        compare(
            &format!("astar, {name}"),
            times,
            || all(|it| cost(Search::new(it).astar())),
            || all(Puzzle::astar),
        );
        compare(
            &format!("idastar, {name}"),
            times,
            || all(|it| cost(Search::new(it).idastar())),
            || all(Puzzle::idastar),
        );
    }

    let hills = Hills::of(1414, 1);
    let states = || Some(Search::new(&hills).explore_states().ok()?.len() as u64);
    compare("explore_states, 2*10^6", 1, states, || hills.bfs_reach());
    robots();
}

fn robots() {
    let mut map = maps::scattered(1024, 0.2);
    let (domino, robot) = (Domino::new(&map), Robot::builder(map.clone()).build().unwrap());
    let peer = || domino.bfs().map(|moves| moves as u64);
    compare("robot: bfs", 1, || moves(Search::new(&domino).bfs()), peer);
    compare("robot: dense", 1, || moves(Search::new(&domino).dense()), peer);
    compare("robot: dense on robot::Robot", 1, || moves(Search::new(&robot).dense()), peer);
    compare(
        "robot: astar",
        1,
        || moves(Search::new(&domino).astar()),
        || domino.astar().map(|moves| moves as u64),
    );
    for name in ["robot: bidirectional", "robot: bidirectional, start walled in"] {
        let domino = Domino::new(&map);
        let peer = || domino.bidirectional().map(|moves| moves as u64);
        compare(name, 1, || moves(Search::new(&Flat(&domino)).bidirectional()), peer);
        for along in 0..4 {
            map.set(Pos::new(3, along), true);
            map.set(Pos::new(along, 3), true);
        }
    }
}
