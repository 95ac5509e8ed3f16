//! Shapes and their enumeration.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::{Cubes, Hexagons, Mask, Pos, Size, Symmetry, Tessellation};
use polyomino::{Freedom, Polyomino, ShapeError, enumerate, polyforms};

use crate::{FREEDOMS, shape};

/// The cells after a motion, slid to the origin.
pub(crate) fn moved(cells: impl IntoIterator<Item = Pos>, symmetry: Symmetry) -> BTreeSet<Pos> {
    let mut cells = cells.into_iter().collect_vec();
    for cell in &mut cells {
        if symmetry.flipped() {
            cell.col = -cell.col;
        }
        for _ in 0..symmetry.quarter_turns() {
            *cell = Pos::new(cell.col, -cell.row);
        }
    }
    let top = cells.iter().map(|cell| cell.row).min().unwrap();
    let left = cells.iter().map(|cell| cell.col).min().unwrap();
    cells
        .iter()
        .map(|cell| Pos::new(cell.row - top, cell.col - left))
        .collect()
}

#[test]
fn turning_a_piece_never_changes_its_class() {
    let mut rng = Rng::with_seed(2);
    let mut shapes = Vec::new();
    for _ in 0..20 {
        let table = Mask::from_fn(Size::new(14, 17), |_| rng.f32() < 0.6);
        shapes.extend(Polyomino::all_in(&table));
    }
    assert!(
        shapes.iter().any(|shape| shape.area() > 64),
        "large shapes are sorted another way"
    );
    for (shape, freedom) in iproduct!(&shapes, FREEDOMS) {
        for &motion in freedom.symmetries() {
            let other = shape.transformed(motion);
            assert!(other.cells().eq(moved(shape.cells(), motion)));
            assert!(shape.orientations(freedom).contains(&other));
            assert_eq!(other.canonical(freedom), shape.canonical(freedom));
        }
    }
}

#[test]
fn a_shape_costs_its_cells_and_not_its_bounding_box() {
    let steps = (0..60_000).map(|step| Pos::new(step / 2, (step + 1) / 2));
    let stairs = Polyomino::new(steps).unwrap();
    assert_eq!(stairs.size().area(), 900_030_000);
    assert_eq!(stairs.canonical(Freedom::Free).area(), 60_000);
}

/// The numbers of shapes of 1, 2, … cells.
fn counts<G: Tessellation, const N: usize>(freedom: Freedom) -> [usize; N] {
    std::array::from_fn(|index| polyforms::<G>(index + 1, freedom).count())
}

#[test]
fn the_polyominoes_are_as_many_as_published() {
    // OEIS A001168, A000988 and A000105.
    let published = [
        [0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446],
        [0, 1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189],
        [0, 1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655],
    ];
    let counts = |freedom| std::array::from_fn(|cells| enumerate(cells, freedom).count());
    assert_eq!(FREEDOMS.map(counts), published);
    assert_eq!(enumerate(500, Freedom::Fixed).next().unwrap().area(), 500);
}

#[test]
fn the_polyhexes_and_polycubes_are_as_many_as_published() {
    // OEIS A001207, A000228, A001931, A000162 and A038119.
    assert_eq!(
        counts::<Hexagons, 6>(Freedom::Fixed),
        [1, 3, 11, 44, 186, 814]
    );
    assert_eq!(
        counts::<Hexagons, 7>(Freedom::Free),
        [1, 1, 3, 7, 22, 82, 333]
    );
    assert_eq!(counts::<Cubes, 5>(Freedom::Fixed), [1, 3, 15, 86, 534]);
    assert_eq!(counts::<Cubes, 6>(Freedom::OneSided), [1, 1, 2, 8, 29, 166]);
    assert_eq!(counts::<Cubes, 6>(Freedom::Free), [1, 1, 2, 7, 23, 112]);
}

#[test]
fn the_pentominoes_have_their_letters() {
    let letters = enumerate(5, Freedom::Free).filter_map(|shape| shape.letter());
    assert_eq!(letters.sorted().collect::<String>(), "FILNPTUVWXYZ");
    assert_eq!(shape("##/#./##").letter(), Some('U'));
    assert_eq!(shape("#./##/.#/.#").letter(), Some('N'));
    assert_eq!(shape("##").letter(), None);
}

#[test]
fn cells_that_are_not_joined_are_no_shape() {
    assert_eq!("#./.#".parse::<Polyomino>(), Err(ShapeError::Disconnected));
    assert_eq!("..".parse::<Polyomino>(), Err(ShapeError::Empty));
    let far_apart = [Pos::new(i32::MIN, i32::MIN), Pos::new(i32::MAX, i32::MAX)];
    assert_eq!(Polyomino::new(far_apart), Err(ShapeError::TooLarge));
}
