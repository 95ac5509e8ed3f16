//! The time for ten times the cells, as a multiple of the time for 1024×1024.

use std::hint::black_box;

use benches::{maps, race};
use grid_core::{Mask, Regions, Size};
use polyomino::{Freedom, fill};

fn main() {
    let [small, large] = [1024, 3238].map(|side| {
        [0.6, 0.4].map(|solid| maps::noise(Size::new(side, side), solid, 1, side as u64))
    });
    let compare = |name: &str, job: &dyn Fn(&[Mask; 2]) -> usize| {
        let [once, tenfold] = race([&mut || _ = black_box(job(&small)), &mut || {
            _ = black_box(job(&large))
        }]);
        println!(
            "{name:<8} {once:>8.2} ms, then {tenfold:>8.2} ms: {:.1} times as long",
            tenfold / once
        );
    };
    compare("regions", &|[_, mask]| mask.solid().components().len());
    compare("fill", &|[board, table]| {
        fill(board, table, Freedom::OneSided).filled()
    });
}
