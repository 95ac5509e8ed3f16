//! The time for ten times the cells, as a multiple of the time for 1024×1024.

use std::hint::black_box;

use benches::{maps, race};
use grid_core::{Mask, Regions, Size};
use polyomino::{Freedom, fill};

/// A board and a table of one size.
struct Masks {
    board: Mask,
    table: Mask,
}

impl Masks {
    fn noise(side: usize) -> Self {
        let noise = |solid| maps::noise(Size::new(side, side), solid, 1, side as u64);
        Self {
            board: noise(0.6),
            table: noise(0.4),
        }
    }
}

fn main() {
    let small = Masks::noise(1024);
    let large = Masks::noise(3238);
    let compare = |name: &str, job: fn(&Masks) -> usize| {
        let mut on_small = || _ = black_box(job(&small));
        let mut on_large = || _ = black_box(job(&large));
        let [once, tenfold] = race([&mut on_small, &mut on_large]);
        let ratio = tenfold / once;
        println!("{name:<8} {once:>8.2} ms, then {tenfold:>8.2} ms: {ratio:.1} times as long");
    };
    compare("regions", |masks| masks.table.solid().components().len());
    compare("fill", |masks| {
        fill(&masks.board, &masks.table, Freedom::OneSided).filled()
    });
}
