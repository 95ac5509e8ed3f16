//! `Symmetries`, by table, against `transformed`, cell by cell.

use fastrand::Rng;
use grid_core::{Cells, Grid, Places, Size, SmallGrid, Symmetries, Symmetry};
use itertools::Itertools;

use crate::random_cell;

/// Boards that have eight symmetries, four, and four of which two change nothing.
const BOARDS: [Size; 3] = [Size::new(5, 5), Size::new(3, 4), Size::new(1, 5)];

#[test]
fn the_symmetries_of_a_board_are_those_that_keep_every_value() {
    let count = |text: &str| {
        let board: Grid<char> = text.parse().unwrap();
        Symmetries::<Cells>::of(&board).list().len()
    };
    assert_eq!(count("#.#\n...\n#.#"), 8);
    assert_eq!(count("...\n..."), 4);
    assert_eq!(count("#..\n...\n..."), 2);
    assert_eq!(count("#.o\n...\n..."), 1);
}

fn cells_agree<const WORDS: usize, const COLS: usize>() {
    let mut rng = Rng::with_seed(1);
    for board in BOARDS {
        let symmetries = Symmetries::of(&Grid::new(board, ()));
        for _ in 0..100 {
            let cells: Cells<WORDS, COLS> = board.cells().filter(|_| rng.bool()).collect();
            let image = |&symmetry: &Symmetry| cells.transformed(symmetry, board);
            let images = symmetries.list().iter().map(image).collect_vec();
            assert_eq!(symmetries.images(cells).collect_vec(), images);
            assert_eq!(Some(symmetries.canonical(cells)), images.into_iter().min());
        }
    }
}

#[test]
fn cells_are_moved_as_cell_by_cell() {
    cells_agree::<1, 8>();
    cells_agree::<2, 23>();
    cells_agree::<5, 60>();
}

fn grids_agree<const ROWS: usize, const COLS: usize, const WORDS: usize>() {
    let mut rng = Rng::with_seed(2);
    for board in BOARDS {
        let symmetries = Symmetries::of(&Grid::new(board, ()));
        for _ in 0..100 {
            let max = SmallGrid::<ROWS, COLS, WORDS>::MAX;
            let grid = SmallGrid::<ROWS, COLS, WORDS>::from_fn(|_| rng.u8(..=max));
            let image = |&symmetry: &Symmetry| grid.transformed(symmetry, board);
            let images = symmetries.list().iter().map(image).collect_vec();
            assert_eq!(symmetries.images(grid).collect_vec(), images);
            assert_eq!(Some(symmetries.canonical(grid)), images.into_iter().min());
        }
    }
}

#[test]
fn small_grids_are_moved_as_cell_by_cell() {
    grids_agree::<5, 5, 1>();
    grids_agree::<5, 5, 3>();
    grids_agree::<6, 7, 6>();
}

#[test]
fn places_are_moved_as_piece_by_piece_and_then_sorted() {
    let mut rng = Rng::with_seed(3);
    for board in BOARDS {
        let symmetries = Symmetries::of(&Grid::new(board, ()))
            .interchangeable(1..4)
            .interchangeable(7..12);
        for _ in 0..100 {
            let places: Places<6, 7, 2> = (0..12).map(|_| random_cell(board, &mut rng)).collect();
            let places = places.without(rng.usize(..12));
            let image = |&symmetry: &Symmetry| {
                let moved = places.transformed(symmetry, board);
                moved.sorted(1..4).sorted(7..12)
            };
            let images = symmetries.list().iter().map(image).collect_vec();
            assert_eq!(symmetries.images(places).collect_vec(), images);
            for image in images {
                assert_eq!(symmetries.canonical(image), symmetries.canonical(places));
            }
        }
    }
}
