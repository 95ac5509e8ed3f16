//! `Cells` against a plain set.

use std::collections::BTreeSet;

use fastrand::Rng;
use grid_core::{Cells, Offset, Pos, Regions, regions};

fn agrees<const WORDS: usize, const COLS: usize>() {
    let (size, mut rng) = (Cells::<WORDS, COLS>::SIZE, Rng::with_seed(1));
    let plain = |cells: Cells<WORDS, COLS>| cells.iter().collect::<BTreeSet<Pos>>();
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| {
            size.cells()
                .filter(|_| rng.u8(..5) < 3)
                .collect::<BTreeSet<Pos>>()
        });
        let [x, y] = [&a, &b].map(|set| set.iter().copied().collect::<Cells<WORDS, COLS>>());
        assert_eq!(
            [x & y, x | y, x ^ y, x - y].map(plain),
            [&a & &b, &a | &b, &a ^ &b, &a - &b]
        );
        assert_eq!((x.len(), x.first()), (a.len(), a.first().copied()));

        let reach = [1, 3, 70][rng.usize(..3)];
        let step = Offset::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
        let shifted = a
            .iter()
            .map(|&cell| cell + step)
            .filter(|&cell| size.contains(cell));
        assert_eq!(plain(x.shifted(step)), shifted.collect());
        assert_eq!(
            x.contains(Pos::ORIGIN + step),
            a.contains(&(Pos::ORIGIN + step))
        );

        let seed = size.cell(rng.usize(..size.area()));
        let region = regions::from_fn(size, |cell| a.contains(&cell)).reachable_from(seed);
        assert_eq!(
            plain(Cells::from(seed).flood(x)),
            region.into_iter().collect()
        );
    }
}

#[test]
fn every_operation_agrees_with_a_set_of_positions() {
    agrees::<1, 8>();
    agrees::<1, 1>();
    agrees::<2, 11>();
    agrees::<3, 64>();
    agrees::<10, 33>();
}
