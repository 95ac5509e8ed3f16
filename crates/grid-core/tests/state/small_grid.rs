//! `SmallGrid` against a plain `Grid`.

use fastrand::Rng;
use grid_core::{Grid, Pos, Size, SmallGrid};

use crate::random_cell;

fn agrees<const ROWS: usize, const COLS: usize, const WORDS: usize>() {
    let size = SmallGrid::<ROWS, COLS, WORDS>::SIZE;
    let max = SmallGrid::<ROWS, COLS, WORDS>::MAX;
    let mut rng = Rng::with_seed(1);
    let mut small = SmallGrid::<ROWS, COLS, WORDS>::ZEROS;
    let mut plain = Grid::new(size, 0);
    for _ in 0..1000 {
        let cell = random_cell(size, &mut rng);
        let value = rng.u8(..=max);
        small.set(cell, value);
        plain[cell] = value;

        let other = random_cell(size, &mut rng);
        small = small.swapped(cell, other);
        plain[cell] = plain[other];
        plain[other] = value;

        let values = plain.iter().map(|(cell, &value)| (cell, value));
        assert!(small.iter().eq(values));
        assert_eq!(SmallGrid::from_grid(&plain), Some(small));
        for wanted in [0, value, rng.u8(..)] {
            assert_eq!(small.find(wanted), plain.find(|&value| value == wanted));
        }
        let anywhere = Pos::new(rng.i32(-1..=ROWS as i32), rng.i32(-1..=COLS as i32));
        assert_eq!(small.try_get(anywhere), plain.get(anywhere).copied());
    }
}

#[test]
fn every_operation_agrees_with_a_grid() {
    agrees::<1, 1, 1>();
    agrees::<3, 4, 1>();
    agrees::<4, 4, 1>();
    agrees::<8, 8, 1>();
    agrees::<5, 5, 3>();
    agrees::<6, 7, 2>();
    agrees::<10, 10, 13>();
}

#[test]
fn the_cells_beyond_a_smaller_board_are_never_taken_for_its_own() {
    let board = Grid::from_values(Size::new(2, 2), [1, 2, 3, 0]).unwrap();
    let small = SmallGrid::<4, 4>::from_grid(&board).unwrap();
    assert_eq!(small.find(0), Some(Pos::new(1, 1)));

    let with_max = Grid::new(Size::new(2, 2), SmallGrid::<4, 4>::MAX);
    assert_eq!(SmallGrid::<4, 4>::from_grid(&with_max), None);
}
