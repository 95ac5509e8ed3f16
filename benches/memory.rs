//! Peak heap memory, apart from the timed benchmarks because counting it slows allocation.

use benches::domino::{Domino, Flat};
use benches::maps;
use benches::puzzles::{Fifteen, Hills};
use grid_core::Search;
use grid_core::search::{Moves, Report};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};
use robot::{Engine, Robot, Router};

#[global_allocator]
static HEAP: &PeakMemAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

struct Measured<T> {
    answer: T,
    /// The most that were in use beyond those before.
    megabytes: f64,
}

fn peak<T>(job: impl FnOnce() -> T) -> Measured<T> {
    HEAP.reset_peak_memory();
    let answer = job();
    let megabytes = f64::from((HEAP.get_peak_memory() / 1000) as u32) / 1000.0;
    Measured { answer, megabytes }
}

fn compare(name: &str, ours: impl FnOnce() -> Option<u64>, peer: impl FnOnce() -> Option<u64>) {
    let ours = peak(ours);
    let peer = peak(peer);
    assert_eq!(ours.answer, peer.answer, "the answers differ");
    println!(
        "{name:<46} ours {:>7.2} MB   peer {:>7.2} MB   {:>5.1}% of the peer's",
        ours.megabytes,
        peer.megabytes,
        100.0 * ours.megabytes / peer.megabytes
    );
}

fn cost<S, M>(report: Report<S, M>) -> Option<u64> {
    Some(report.into_plan().ok()?.cost())
}

/// Prints the bytes for each state that a search expands, the state's own included. `search` returns their number.
fn per_state(name: &str, search: impl FnOnce() -> u64) {
    let Measured {
        answer: states,
        megabytes,
    } = peak(search);
    println!(
        "{name:<46} {megabytes:>7.2} MB   {:>5.1} bytes a state",
        megabytes * 1e6 / f64::from(states as u32)
    );
}

fn main() {
    let deep = Fifteen::at_distance(22);
    compare(
        "shortest / bfs, u64",
        || cost(Search::new(&deep).shortest()),
        || deep.bfs(),
    );
    // The peak is that of the hardest of them.
    let hard = || (0..8).map(|seed| Fifteen::scrambled(70, seed));
    compare(
        "astar / astar, u64",
        || hard().map(|it| cost(Search::new(&it).astar())).sum(),
        || hard().map(|it| it.astar()).sum(),
    );
    let hills = Hills::of(1414, 9);
    compare(
        "dijkstra / dijkstra, tuple",
        || cost(Search::new(&hills).dijkstra()),
        || hills.dijkstra(),
    );

    // One puzzle for all engines, with a state of 4 bytes and about 4.6 moves from each.
    let domino = Domino::new(&maps::scattered(1024, 0.2));
    let search = || Search::new(&domino);
    per_state("bfs", || search().bfs().stats.states);
    per_state("shortest", || search().shortest().stats.states);
    per_state("par_shortest", || search().par_shortest().stats.states);
    per_state("bidirectional", || {
        Search::new(&Flat(&domino)).bidirectional().stats.states
    });
    per_state("dense", || search().dense().stats.states);
    per_state("dijkstra", || search().dijkstra().stats.states);
    per_state("dense_astar", || {
        search().estimate(|_| 0).dense_astar().stats.states
    });
    per_state("costs", || search().costs().unwrap().stats().states);
    per_state("explore", || {
        search().explore().unwrap().layers().stats().states
    });
    per_state("explore_states", || {
        search().explore_states().unwrap().stats().states
    });
    per_state("census", || {
        search().census(Moves::Reversible).unwrap().stats().states
    });

    for (name, map) in maps::all(4096) {
        let robot = Robot::builder(map).build().unwrap();
        let Measured {
            answer: route,
            megabytes,
        } = peak(|| Router::new(&robot).engine(Engine::Wavefront).route());
        let steps = route.into_plan().ok().map(|plan| plan.len());
        println!(
            "wavefront, 4096x4096, {name:<24} {megabytes:>7.2} MB, the plan included   steps {steps:?}"
        );
    }
}
