//! The macros that count words.

use grid_core::{Cells, Places, Size, SmallGrid, cells, least_size, places, small_grid};

#[test]
fn a_named_type_has_the_fewest_words_that_hold_it() {
    assert_eq!(size_of::<cells!(rows: 7, cols: 9)>(), 8);
    assert_eq!(size_of::<cells!(rows: 9, cols: 9)>(), 16);
    assert_eq!(size_of::<places!(rows: 16, cols: 16, pieces: 7)>(), 8);
    assert_eq!(size_of::<places!(rows: 16, cols: 16, pieces: 8)>(), 16);
    assert_eq!(size_of::<small_grid!(rows: 4, cols: 4, values: 16)>(), 8);
    assert_eq!(size_of::<small_grid!(rows: 4, cols: 4, values: 17)>(), 16);
    assert_eq!(<small_grid!(rows: 5, cols: 5, values: 256)>::MAX, 255);
}

fn cells_bytes<const WORDS: usize, const COLS: usize>() -> usize {
    size_of::<Cells<WORDS, COLS>>()
}

fn places_bytes<const ROWS: usize, const COLS: usize, const WORDS: usize>() -> usize {
    size_of::<Places<ROWS, COLS, WORDS>>()
}

fn grid_bytes<const ROWS: usize, const COLS: usize, const WORDS: usize>() -> usize {
    size_of::<SmallGrid<ROWS, COLS, WORDS>>()
}

#[test]
fn the_least_size_grows_with_the_board_up_to_the_stated_limits() {
    let square = |side| Size::new(side, side);
    let cells = |side| least_size!(Cells::fits(square(side)) => cells_bytes()).ok();
    assert_eq!(cells(8), Some(8));
    assert_eq!(cells(9), Some(16));
    assert_eq!(cells(64), Some(512));
    assert_eq!(cells(65), None);

    let places = |side, pieces| least_size!(Places::fits(square(side), pieces) => places_bytes());
    assert_eq!(places(16, 5), Ok(8));
    assert_eq!(places(6, 14), Ok(16));
    assert_eq!(places(64, 32), Ok(64));
    assert!(places(64, 33).is_err());

    let grid = |side, values| least_size!(SmallGrid::fits(square(side), values) => grid_bytes());
    assert_eq!(grid(4, 16), Ok(8));
    assert_eq!(grid(15, 255), Ok(256));
    let refusal = grid(17, 2).unwrap_err().to_string();
    assert!(refusal.starts_with("the 17x17 board is too large"));
}
