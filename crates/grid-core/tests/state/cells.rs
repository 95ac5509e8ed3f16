//! `Cells` against a plain set.

use std::collections::BTreeSet;

use fastrand::Rng;
use grid_core::{Cells, Offset, Pos, Regions, Size, regions};

use crate::random_cell;

fn random_set(size: Size, rng: &mut Rng) -> BTreeSet<Pos> {
    size.cells().filter(|_| rng.u8(..5) < 3).collect()
}

fn agrees<const WORDS: usize, const COLS: usize>() {
    let size = Cells::<WORDS, COLS>::SIZE;
    let mut rng = Rng::with_seed(1);
    let plain = |cells: Cells<WORDS, COLS>| cells.iter().collect::<BTreeSet<Pos>>();
    for _ in 0..200 {
        let set = random_set(size, &mut rng);
        let other_set = random_set(size, &mut rng);
        let cells: Cells<WORDS, COLS> = set.iter().copied().collect();
        let others: Cells<WORDS, COLS> = other_set.iter().copied().collect();
        assert_eq!(plain(cells & others), &set & &other_set);
        assert_eq!(plain(cells | others), &set | &other_set);
        assert_eq!(plain(cells ^ others), &set ^ &other_set);
        assert_eq!(plain(cells - others), &set - &other_set);
        assert_eq!(cells.len(), set.len());
        assert_eq!(cells.first(), set.first().copied());

        let reach = [1, 3, 70][rng.usize(..3)];
        let step = Offset::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
        let shifted = set.iter().map(|&cell| cell + step);
        let shifted = shifted.filter(|&cell| size.contains(cell));
        assert_eq!(plain(cells.shifted(step)), shifted.collect());
        let probe = Pos::ORIGIN + step;
        assert_eq!(cells.contains(probe), set.contains(&probe));

        let seed = random_cell(size, &mut rng);
        let region = regions::from_fn(size, |cell| set.contains(&cell)).reachable_from(seed);
        let flooded = Cells::from(seed).flood(cells);
        assert_eq!(plain(flooded), region.into_iter().collect());

        let target = random_cell(size, &mut rng);
        let mut moved = set;
        moved.remove(&seed);
        moved.insert(target);
        assert_eq!(plain(cells.moved(seed, target)), moved);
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
