//! Cells, grids and masks.

use grid_core::{
    Connectivity, Direction, Grid, GridError, Mask, Offset, Pos, Rect, Size, Stencil, Symmetry,
};
use itertools::iproduct;

fn letters() -> Grid<char> {
    "abc\ndef".parse().unwrap()
}

#[test]
fn a_column_past_the_edge_is_not_the_next_row() {
    assert_eq!(letters().get(Pos::new(0, 3)), None);
    assert_eq!(letters().get(Pos::new(1, -1)), None);
    assert_eq!(
        Mask::from_slashed("../##").unwrap().get(Pos::new(0, 2)),
        None
    );
}

#[test]
#[should_panic(expected = "the cell (0,3) is off the 2x3 grid")]
fn indexing_off_the_grid_names_the_cell() {
    let _ = letters()[Pos::new(0, 3)];
}

#[test]
fn a_symmetry_flips_first_and_then_turns_clockwise() {
    assert_eq!(
        letters().transformed(Symmetry::CLOCKWISE).to_string(),
        "da\neb\nfc"
    );
    assert_eq!(
        letters().transformed(Symmetry::FLIP).to_string(),
        "cba\nfed"
    );
    assert_eq!(
        letters().transformed(Symmetry::new(1, true)).to_string(),
        "fc\neb\nda"
    );
    assert_eq!(
        Symmetry::CLOCKWISE.map_offset(Direction::Up.offset()),
        Direction::Up.clockwise().offset()
    );
}

#[test]
fn symmetries_compose_and_invert_as_their_motions_do() {
    let grid = letters();
    let vowels = |letter: &char| "ae".contains(*letter);
    for (a, b) in iproduct!(Symmetry::ALL, Symmetry::ALL) {
        assert_eq!(
            grid.transformed(a).transformed(b),
            grid.transformed(a.then(b))
        );
        assert_eq!(a.then(a.inverse()), Symmetry::IDENTITY);
        assert_eq!(
            grid.mask(vowels).transformed(a),
            grid.transformed(a).mask(vowels)
        );
    }
}

#[test]
fn neighbours_stay_on_the_grid() {
    let near = |connectivity| {
        letters()
            .neighbours(Pos::ORIGIN, connectivity)
            .map(|(_, &letter)| letter)
            .collect::<String>()
    };
    assert_eq!(
        [near(Connectivity::Four), near(Connectivity::Eight)],
        ["bd", "bde"]
    );
}

#[test]
fn rows_must_be_equally_long_and_binary() {
    assert!(matches!(
        Grid::from_rows([vec![1, 2], vec![3]]),
        Err(GridError::Ragged {
            row: 1,
            found: 1,
            ..
        })
    ));
    assert!(matches!(
        Grid::from_values(Size::new(2, 2), [1]),
        Err(GridError::WrongLength { found: 1, .. })
    ));
    assert_eq!(
        Mask::from_rows(&[[0, 256]]),
        Err(GridError::NotBinary(Pos::new(0, 1)))
    );
    assert_eq!(
        Mask::from_rows(&[[-1]]),
        Err(GridError::NotBinary(Pos::ORIGIN))
    );
    assert_eq!(Mask::from_rows(&[[true, false]]).unwrap().to_string(), "#.");
}

#[test]
fn sizes_are_bounded_and_may_be_empty() {
    assert_eq!(Size::try_new(1 << 16, 1 << 15), None);
    assert_eq!(
        Rect::around([Pos::new(i32::MIN, 0), Pos::new(i32::MAX, 0)]),
        None
    );
    assert_eq!(Size::new(1 << 30, 0).cells().next(), None);
    assert_eq!(Grid::new(Size::new(3, 0), 0).rows().len(), 3);
}

#[test]
fn wide_values_are_set_in_columns() {
    assert_eq!(
        Grid::from_rows([[1, 20], [3, 4]]).unwrap().to_string(),
        " 1 20\n 3  4"
    );
}

#[test]
fn a_stencil_fits_where_each_of_its_cells_is_open() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut fits = 0;
    for _ in 0..300 {
        let mask = Mask::from_fn(Size::new(rng.usize(..5), rng.usize(..200)), |_| {
            rng.f32() < 0.1
        });
        let offsets: Vec<Offset> = (0..rng.usize(1..5))
            .map(|_| Offset::new(rng.i32(-1..2), rng.i32(-70..70)))
            .collect();
        let stencil: Stencil = offsets.iter().copied().collect();
        for cell in Rect::new(Pos::new(-2, -9), Size::new(8, 220)).cells() {
            assert_eq!(
                stencil.fits(&mask, cell),
                offsets.iter().all(|&offset| mask.is_open(cell + offset))
            );
            fits += usize::from(stencil.fits(&mask, cell));
        }
    }
    assert!(fits > 1000);
}

#[test]
fn a_grid_is_read_and_changed_by_rows_columns_and_cells() {
    let mut grid: Grid<char> = "abc\ndef".parse().unwrap();
    assert_eq!(grid.row(1), Some(&['d', 'e', 'f'][..]));
    assert_eq!(grid.row(2), None);
    assert_eq!(
        grid.columns().map(String::from_iter).collect::<Vec<_>>(),
        ["ad", "be", "cf"]
    );
    assert_eq!(
        [2, 3].map(|col| grid.column(col).map(String::from_iter)),
        [Some("cf".into()), None]
    );
    for (cell, letter) in grid.iter_mut().filter(|(cell, _)| cell.row == 0) {
        *letter = char::from(b'0' + cell.col as u8);
    }
    grid.set_all([Pos::new(1, 0), Pos::new(1, 2)], '#');
    assert_eq!(grid.to_string(), "012\n#e#");
    assert_eq!(grid.into_iter().nth(4), Some((Pos::new(1, 1), 'e')));
}

#[test]
fn masks_combine_as_sets_of_solid_cells() {
    let a = Mask::from_slashed("##../#...").unwrap();
    let b = Mask::from_slashed("#.#./....").unwrap();
    let wanted = [
        "#.../....",
        "###./#...",
        ".##./#...",
        ".#../#...",
        "..##/.###",
    ];
    assert_eq!(
        [&a & &b, &a | &b, &a ^ &b, &a - &b, !&a],
        wanted.map(|rows| Mask::from_slashed(rows).unwrap())
    );
    assert_eq!(
        a.columns()
            .map(|column| column.filter(|&solid| solid).count())
            .collect::<Vec<_>>(),
        [2, 1, 0, 0]
    );
    assert_eq!(a.rows().len(), 2);
    assert_eq!(a.count_open(), 5);
}

#[test]
fn arrows_and_letters_are_directions() {
    for marks in ["^>v<", "URDL", "urdl"] {
        assert!(
            marks
                .chars()
                .filter_map(Direction::from_char)
                .eq(Direction::ALL)
        );
    }
}

#[test]
fn an_eroded_mask_is_open_just_where_the_shape_fits() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let mask = Mask::from_fn(Size::new(rng.usize(..9), rng.usize(..150)), |_| {
            rng.f32() < 0.02
        });
        let mut shape = Vec::new();
        for _ in 0..rng.usize(..4) {
            let rows = rng.i32(-2..3);
            let first = rng.i32(-70..40);
            shape.extend((first..first + rng.i32(1..40)).map(|cols| Offset::new(rows, cols)));
        }
        let plain = Mask::from_fn(mask.size(), |cell| {
            !shape.iter().all(|&offset| mask.is_open(cell + offset))
        });
        assert_eq!(mask.eroded(shape), plain);
    }
}

#[test]
fn a_flood_along_a_line_opens_what_stepping_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let size = Size::new(rng.usize(..9), rng.usize(..150) >> rng.u32(..5));
        let seeds = Mask::from_fn(size, |_| rng.f32() < 0.97);
        let walls = Mask::from_fn(size, |_| rng.f32() < 0.03);
        let way = Offset::new(rng.i32(-2..3), rng.i32(-70..70) >> rng.u32(..7));
        let mut plain = seeds.clone();
        for seed in seeds.open_cells() {
            let ray = (1..150).map(|steps| seed + way * steps);
            plain.set_all(ray.take_while(|&cell| walls.is_open(cell)), false);
        }
        assert_eq!(seeds.flooded_along(way, &walls), plain, "{way:?}");
    }
}

#[test]
fn values_are_packed_into_the_mask_that_cells_give_one_by_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    for width in [0, 1, 7, 21, 64, 65] {
        let grid = Grid::from_fn(Size::new(3, width), |_| rng.u8(..3));
        let packed = Mask::from_values(grid.size(), grid.values(), |&value| value != 0);
        assert_eq!(
            packed,
            Ok(Mask::from_fn(grid.size(), |cell| grid[cell] != 0))
        );
    }
    assert!(Mask::from_values(Size::new(1, 2), &[true], |&solid| solid).is_err());
}

#[test]
fn the_octile_distance_takes_diagonals_first() {
    assert_eq!(
        Pos::new(1, 1).octile(Pos::new(-1, 6), 10, 14),
        2 * 14 + 3 * 10
    );
}

#[test]
fn a_grid_has_a_value_exactly_where_its_size_has_a_place() {
    let coordinates = [i32::MIN, -4, -1, 0, 1, 2, 3, 4, 1 << 30, i32::MAX];
    for size in [
        Size::new(3, 4),
        Size::new(1, 1),
        Size::new(0, 4),
        Size::new(4, 0),
    ] {
        let places = Grid::from_fn(size, |cell| size.index(cell).unwrap());
        for (row, col) in iproduct!(coordinates, coordinates) {
            let cell = Pos::new(row, col);
            assert_eq!(places.get(cell).copied(), size.index(cell), "{cell}");
        }
    }
}
