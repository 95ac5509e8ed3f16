//! Plain rules on the small types, beside the same rules packed by hand and beside pathfinding.

mod boxes;
mod knights;
mod pegs;
mod tiles;

use benches::{is_picked, race, report};
use grid_core::search::Moves;
use grid_core::{Search, StateSpace};

use crate::pegs::Counts;
use crate::tiles::Tiles;

fn fewest_moves(puzzle: &impl StateSpace) -> Option<usize> {
    Some(Search::new(puzzle).shortest().into_plan().ok()?.len())
}

fn against_packed(name: &str, plain: &impl StateSpace, packed: &impl StateSpace) {
    if is_picked(name) {
        let [ours, peer] = race([&mut || fewest_moves(plain), &mut || fewest_moves(packed)]);
        report(name, ours, peer);
    }
}

fn against_a_vec(tiles: &Tiles) {
    let name = "3x4 tiles, against pathfinding on a Vec";
    if is_picked(name) {
        let plain = &mut || fewest_moves(&tiles.plain);
        let [ours, peer] = race([plain, &mut || tiles.bfs_on_a_vec()]);
        report(name, ours, peer);
    }
}

fn against_a_peg_solver() {
    let name = "peg solitaire, against its own solver";
    if is_picked(name) {
        let board = pegs::Plain::new();
        let search = || Search::new(&board);
        let [one_thread, all_threads, peer] = race([
            &mut || search().census(Moves::Onward).map(Counts::from),
            &mut || search().par_census(Moves::Onward).map(Counts::from),
            &mut || Ok(pegs::count_by_hand()),
        ]);
        report(name, one_thread, peer);
        report("the same on all threads", all_threads, peer);
    }
}

fn main() {
    let tiles = Tiles::new();
    against_a_vec(&tiles);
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
    against_a_peg_solver();
}
