//! Peak heap memory, apart from the timed benchmarks because counting it slows allocation.

use benches::domino::Domino;
use benches::eight::Eight;
use benches::maps;
use grid_core::Search;
use peak_alloc::PeakAlloc;
use robot::{Engine, Robot, Router};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The answer, and the most megabytes that were in use beyond those before.
fn peak<T>(job: impl FnOnce() -> T) -> (T, f64) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let answer = job();
    (answer, f64::from(((HEAP.peak_usage() - before) / 1000) as u32) / 1000.0)
}

fn compare(name: &str, ours: impl FnOnce() -> Option<usize>, peer: impl FnOnce() -> Option<usize>) {
    let (ours, peer) = (peak(ours), peak(peer));
    assert_eq!(ours.0, peer.0, "the answers differ");
    println!(
        "{name:<46} ours {:>7.2} MB   peer {:>7.2} MB   {:>5.1}% of the peer's",
        ours.1,
        peer.1,
        100.0 * ours.1 / peer.1
    );
}

fn main() {
    let map = maps::scattered(1024, 0.2);
    let (domino, robot) = (Domino::new(&map), Robot::builder(map).build().unwrap());
    compare(
        "Search::dense / bfs",
        || Some(Search::new(&robot).dense().into_plan().ok()?.len()),
        || domino.bfs(),
    );
    compare(
        "Search::explore_states / bfs_reach",
        || Some(Search::new(&Eight).explore_states().ok()?.len()),
        || Some(Eight.bfs_reach()),
    );
    for (name, map) in maps::all(4096) {
        let robot = Robot::builder(map).build().unwrap();
        let (route, megabytes) = peak(|| Router::new(&robot).engine(Engine::Wavefront).route());
        let steps = route.into_plan().ok().map(|plan| plan.len());
        println!("wavefront, 4096x4096, {name:<24} {megabytes:>7.2} MB, the plan included   steps {steps:?}");
    }
}
