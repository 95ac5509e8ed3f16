//! `Places` against a plain list of cells.

use fastrand::Rng;
use grid_core::{Places, Pos};

use crate::random_cell;

/// Makes one random change to both.
fn change<const ROWS: usize, const COLS: usize, const WORDS: usize>(
    places: Places<ROWS, COLS, WORDS>,
    plain: &mut [Option<Pos>],
    rng: &mut Rng,
) -> Places<ROWS, COLS, WORDS> {
    let size = Places::<ROWS, COLS, WORDS>::SIZE;
    let piece = rng.usize(..plain.len());
    let cell = random_cell(size, rng);
    match rng.u8(..10) {
        0 => {
            plain[piece] = None;
            places.without(piece)
        }
        1 => {
            let pieces = piece..rng.usize(piece..=plain.len());
            plain[pieces.clone()].sort();
            places.sorted(pieces)
        }
        2 => {
            let mut kept = Vec::new();
            for (piece, place) in plain.iter_mut().enumerate() {
                if rng.u8(..8) == 0 {
                    *place = None;
                } else {
                    kept.push(piece);
                }
            }
            places.keep(kept)
        }
        3 | 4 => {
            let other = plain[piece].unwrap_or(cell);
            for place in plain.iter_mut().flatten() {
                if *place == cell {
                    *place = other;
                } else if *place == other {
                    *place = cell;
                }
            }
            places.swapped(cell, other)
        }
        _ => {
            plain[piece] = Some(cell);
            places.moved(piece, cell)
        }
    }
}

fn agrees<const ROWS: usize, const COLS: usize, const WORDS: usize>() {
    let mut rng = Rng::with_seed(1);
    let mut places = Places::<ROWS, COLS, WORDS>::EMPTY;
    let mut plain = vec![None; Places::<ROWS, COLS, WORDS>::CAPACITY];
    for _ in 0..1000 {
        places = change(places, &mut plain, &mut rng);

        let mut on_board = Vec::new();
        for (piece, &place) in plain.iter().enumerate() {
            assert_eq!(places.try_get(piece), place);
            on_board.extend(place.map(|cell| (piece, cell)));
        }
        assert_eq!(places.iter().collect::<Vec<_>>(), on_board);
        assert_eq!(places.try_get(plain.len()), None);

        let anywhere = Pos::new(rng.i32(-1..=ROWS as i32), rng.i32(-1..=COLS as i32));
        for cell in plain.iter().flatten().copied().chain([anywhere]) {
            let first = plain.iter().position(|&place| place == Some(cell));
            assert_eq!(places.piece_at(cell), first);
        }
    }
}

#[test]
fn every_operation_agrees_with_a_list_of_cells() {
    agrees::<1, 1, 1>();
    agrees::<3, 5, 1>();
    agrees::<4, 4, 2>();
    agrees::<5, 5, 3>();
    agrees::<15, 17, 2>();
    agrees::<16, 16, 1>();
    agrees::<64, 64, 8>();
}

#[test]
#[should_panic(expected = "no room for the piece")]
fn a_piece_beyond_the_capacity_is_not_dropped_silently() {
    let _ = Places::<16, 16>::EMPTY.moved(7, Pos::ORIGIN);
}
