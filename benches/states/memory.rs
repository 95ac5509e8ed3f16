//! The peak heap of plain rules on the small types. Counting it slows allocation, so nothing is timed.

mod boxes;
mod knights;
mod tiles;

use benches::is_picked;
use grid_core::{Search, StateSpace};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};

use crate::tiles::Tiles;

#[global_allocator]
static HEAP: &PeakMemAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

fn fewest_moves(puzzle: &impl StateSpace) -> Option<usize> {
    Some(Search::new(puzzle).shortest().into_plan().ok()?.len())
}

fn against_packed(name: &str, plain: &impl StateSpace, packed: &impl StateSpace) {
    compare(name, || fewest_moves(plain), || fewest_moves(packed));
}

/// The answer, and the most megabytes that were in use beyond those before.
fn peak(search: impl FnOnce() -> Option<usize>) -> (Option<usize>, f64) {
    HEAP.reset_peak_memory();
    let answer = search();
    let kilobytes = (HEAP.get_peak_memory() / 1000) as u32;
    (answer, f64::from(kilobytes) / 1000.0)
}

fn compare(
    name: &str,
    plain: impl FnOnce() -> Option<usize>,
    other: impl FnOnce() -> Option<usize>,
) {
    if is_picked(name) {
        let (our_answer, ours) = peak(plain);
        let (peer_answer, peer) = peak(other);
        assert_eq!(our_answer, peer_answer, "the answers differ");
        let ratio = ours / peer;
        println!(
            "{name:<46} ours {ours:>7.1} MB   peer {peer:>7.1} MB   {ratio:>5.2} times as much"
        );
    }
}

fn main() {
    let tiles = Tiles::new();
    compare(
        "3x4 tiles, against pathfinding on a Vec",
        || fewest_moves(&tiles.plain),
        || tiles.bfs_on_a_vec(),
    );
    against_packed(
        "SmallGrid, against packed: 3x4 tiles",
        &tiles.plain,
        &tiles.packed,
    );
    against_packed(
        "Cells, against packed: Sokoban",
        &boxes::Plain::new(),
        &boxes::Packed::new(),
    );
    against_packed(
        "Places, against packed: knights",
        &knights::Plain::new(),
        &knights::Packed::new(),
    );
}
