//! The general engines beside plain use of pathfinding, on the same rules. An argument picks the rows that hold it.

use std::array::from_fn;

use benches::domino::{Domino, Flat};
use benches::puzzles::{Eleven, Fifteen, Hanoi, Hills, Puzzle, Rules};
use benches::{is_picked, maps, race, report};
use grid_core::search::{Report, least_assignment};
use grid_core::{Pos, Search};
use pathfinding::prelude::{Matrix, kuhn_munkres_min};
use robot::Robot;

fn moves<S, M>(report: Report<S, M>) -> Option<u64> {
    report.into_plan().ok().map(|plan| plan.len() as u64)
}

fn cost<S, M>(report: Report<S, M>) -> Option<u64> {
    report.into_plan().ok().map(|plan| plan.cost())
}

fn compare(
    name: &str,
    mut ours: impl FnMut() -> Option<u64>,
    mut peer: impl FnMut() -> Option<u64>,
) {
    if is_picked(name) {
        let [ours, peer] = race([&mut ours, &mut peer]);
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
    fewest_moves();
    least_cost();
    guided();
    whole_spaces();
    robots();
    assignments();
}

fn fewest_moves() {
    breadth_first("3x4 tiles in a u64, 10^7", 1, &Eleven::at_distance(27));
    breadth_first("tuple, 10^7", 1, &Hills::of(3162, 1));
    breadth_first("Vec, 4*10^6", 1, &Puzzle(Hanoi(11)));
    breadth_first("u64, 10^5", 1, &Fifteen::at_distance(15));
    breadth_first("tuple, 10^5", 1, &Hills::of(316, 1));
    breadth_first("Vec, 10^5", 1, &Puzzle(Hanoi(8)));
    breadth_first("u64, small", 1000, &Fifteen::at_distance(7));
    breadth_first("tuple, small", 1000, &Hills::of(17, 1));
    breadth_first("Vec, small", 1000, &Puzzle(Hanoi(4)));
}

fn least_cost() {
    for (name, maps, side, most) in [
        ("10^7", 1, 3162, 9),
        ("2*10^6", 1, 1414, 9),
        ("2*10^6, costs to 10^6", 1, 1414, 1_000_000),
        ("10^5", 1, 316, 9),
        ("small", 1000, 17, 9),
    ] {
        let maps: Vec<_> = (0..maps)
            .map(|seed| Hills::seeded(side, most, seed))
            .collect();
        let all = |solve: fn(&Puzzle<Hills>) -> Option<u64>| maps.iter().map(solve).sum();
        compare(
            &format!("dijkstra, {name}"),
            || all(|it| cost(Search::new(it).dijkstra())),
            || all(Puzzle::dijkstra),
        );
        compare(
            &format!("dense_astar, {name}"),
            || all(|it| cost(Search::new(it).dense_astar())),
            || all(Puzzle::dijkstra),
        );
    }
}

fn guided() {
    // Ties make one position a matter of luck, so each row sums several.
    for (name, count, scramble) in [("10^6", 8, 70), ("10^5", 8, 56), ("small", 1000, 20)] {
        let puzzles: Vec<_> = (0..count)
            .map(|seed| Fifteen::scrambled(scramble, seed))
            .collect();
        let all = |solve: fn(&Puzzle<Fifteen>) -> Option<u64>| puzzles.iter().map(solve).sum();
        compare(
            &format!("astar, {name}"),
            || all(|it| cost(Search::new(it).astar())),
            || all(Puzzle::astar),
        );
        compare(
            &format!("idastar, {name}"),
            || all(|it| cost(Search::new(it).idastar())),
            || all(Puzzle::idastar),
        );
        compare(
            &format!("par_idastar, {name}"),
            || all(|it| cost(Search::new(it).par_idastar())),
            || all(Puzzle::idastar),
        );
    }
}

fn whole_spaces() {
    let hills = Hills::of(1414, 1);
    let states = || Some(Search::new(&hills).explore_states().ok()?.len() as u64);
    compare("explore_states, 2*10^6", states, || hills.bfs_reach());
}

/// Of the size that a Sokoban heuristic solves for every state.
fn assignments() {
    let mut rng = fastrand::Rng::with_seed(1);
    let tables: Vec<[[u32; 6]; 6]> = (0..20_000)
        .map(|_| from_fn(|_| from_fn(|_| rng.u32(..20))))
        .collect();
    let matrix =
        |table: &[[u32; 6]; 6]| Matrix::from_fn(6, 6, |(row, col)| i64::from(table[row][col]));
    let matrices: Vec<_> = tables.iter().map(matrix).collect();
    compare(
        "least_assignment, 6x6",
        || Some(tables.iter().map(|table| least_assignment(table)).sum()),
        || {
            Some(
                matrices
                    .iter()
                    .map(|matrix| kuhn_munkres_min(matrix).0 as u64)
                    .sum(),
            )
        },
    );
}

fn robots() {
    let mut map = maps::scattered(1024, 0.2);
    let domino = Domino::new(&map);
    let robot = Robot::builder(map.clone()).build().unwrap();
    let peer = || domino.bfs().map(|moves| moves as u64);
    compare("robot: bfs", || moves(Search::new(&domino).bfs()), peer);
    compare("robot: dense", || moves(Search::new(&domino).dense()), peer);
    compare(
        "robot: dense on robot::Robot",
        || moves(Search::new(&robot).dense()),
        peer,
    );
    compare(
        "robot: astar",
        || moves(Search::new(&domino).astar()),
        || domino.astar().map(|moves| moves as u64),
    );
    for name in [
        "robot: bidirectional",
        "robot: bidirectional, start walled in",
    ] {
        let domino = Domino::new(&map);
        let peer = || domino.bidirectional().map(|moves| moves as u64);
        compare(
            name,
            || moves(Search::new(&Flat(&domino)).bidirectional()),
            peer,
        );
        for along in 0..4 {
            map.set(Pos::new(3, along), true);
            map.set(Pos::new(along, 3), true);
        }
    }
}
