//! `Symmetries`, by table, against `transformed`, cell by cell.

use fastrand::Rng;
use grid_core::{
    Board, Cells, Cubes, Grid, Hex, Hexagons, Orientation, Places, Pos, Size, Size3, SmallGrid,
    Symmetries, Symmetry,
};
use itertools::Itertools;

use crate::random_cell;

/// Boards that have eight symmetries, four, and four of which two change nothing.
const BOARDS: [Size; 3] = [Size::new(5, 5), Size::new(3, 4), Size::new(1, 5)];

#[test]
fn the_symmetries_of_a_board_are_those_that_keep_every_value() {
    let count = |text: &str| {
        let board: Grid<char> = text.parse().unwrap();
        Symmetries::<Cells>::of(&board).count()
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
            let images = symmetries_of(board).iter().map(image).collect_vec();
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
            let images = symmetries_of(board).iter().map(image).collect_vec();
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
            let images = symmetries_of(board).iter().map(image).collect_vec();
            assert_eq!(symmetries.images(places).collect_vec(), images);
            for image in images {
                assert_eq!(symmetries.canonical(image), symmetries.canonical(places));
            }
        }
    }
}

fn symmetries_of(board: Size) -> Vec<Symmetry> {
    let keeps_size = |symmetry: &Symmetry| symmetry.map_size(board) == board;
    Symmetry::ALL.into_iter().filter(keeps_size).collect()
}

#[test]
fn a_hexagon_has_twelve_symmetries_in_every_layout() {
    let mut rng = Rng::with_seed(4);
    for layout in Hexagons::ALL {
        let centre = layout.to_axial(Pos::new(3, 3));
        let is_outside = |hex: Hex| hex.distance(centre) > 3;
        let board = Board::from_fn(layout, Size::new(7, 7), is_outside);
        let of_cells = Symmetries::<Cells>::of_board(&board, &true);
        let of_places = Symmetries::<Places<7, 7>>::of_board(&board, &true).interchangeable(0..4);
        assert_eq!(of_cells.count(), 12);

        let mut hexagons = centre.within(3).collect_vec();
        for _ in 0..20 {
            rng.shuffle(&mut hexagons);
            let image = |orientation: Orientation| {
                let turned = |&hex: &Hex| centre + orientation.map_cell::<Hexagons>(hex - centre);
                let marbles = hexagons[..4].iter().map(turned);
                marbles.map(|hex| layout.to_offset(hex)).collect_vec()
            };
            let images = Orientation::all::<Hexagons>().map(image).collect_vec();
            let as_cells = |image: &Vec<Pos>| image.iter().copied().collect::<Cells>();
            let as_places = |image: &Vec<Pos>| image.iter().copied().collect::<Places<7, 7>>();

            let plain = images.iter().map(as_cells).collect_vec();
            assert_eq!(of_cells.images(plain[0]).collect_vec(), plain);
            assert_eq!(Some(&of_cells.canonical(plain[0])), plain.iter().min());
            let least = images
                .iter()
                .map(|image| as_places(image).sorted(0..4))
                .min();
            assert_eq!(Some(of_places.canonical(as_places(&images[0]))), least);
        }
    }
}

#[test]
fn a_board_keeps_only_the_symmetries_of_its_values() {
    let count = |text: &str| {
        let board = Board::from_grid(Hexagons::OddRows, text.parse::<Grid<char>>().unwrap());
        Symmetries::<Cells>::of_board(&board, &'#').count()
    };
    assert_eq!(count("#..\no..\n#.."), 2);
    assert_eq!(count("#x.\no..\n#.."), 1);
    let cube = Board::new(Cubes, Size3::new(2, 2, 2), false);
    assert_eq!(Symmetries::<Cells>::of_board(&cube, &true).count(), 48);
}
