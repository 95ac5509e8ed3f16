//! Shapes, their enumeration, and `fill`.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::{Mask, Pos, Regions, Size, Symmetry};
use polyomino::{Freedom, Polyomino, ShapeError, enumerate, fill, filled_cells};

const FREEDOMS: [Freedom; 3] = [Freedom::Fixed, Freedom::OneSided, Freedom::Free];

fn filled(board: &str, table: &str, freedom: Freedom) -> usize {
    fill(
        &Mask::from_slashed(board).unwrap(),
        &Mask::from_slashed(table).unwrap(),
        freedom,
    )
    .filled()
}

/// The cells after a motion, slid to the origin.
fn moved(cells: impl Iterator<Item = Pos>, symmetry: Symmetry) -> BTreeSet<(i32, i32)> {
    let turn = |cell: (i32, i32), _| (cell.1, -cell.0);
    let cells = cells
        .map(|cell| {
            (0..symmetry.quarter_turns()).fold(
                (
                    cell.row,
                    if symmetry.flipped() {
                        -cell.col
                    } else {
                        cell.col
                    },
                ),
                turn,
            )
        })
        .collect_vec();
    let (top, left) = cells.iter().fold((i32::MAX, i32::MAX), |least, cell| {
        (least.0.min(cell.0), least.1.min(cell.1))
    });
    cells
        .iter()
        .map(|cell| (cell.0 - top, cell.1 - left))
        .collect()
}

#[test]
fn the_problems_examples_fill_fourteen_cells_and_none() {
    assert_eq!(
        filled(
            "110010/001010/011001/110111/100010/011100",
            "100110/101010/011011/001000/110110/010000",
            Freedom::OneSided
        ),
        14
    );
    assert_eq!(
        filled_cells(
            &[[0, 0, 0], [1, 1, 0], [1, 1, 1]],
            &[[1, 1, 1], [1, 0, 0], [0, 0, 0]]
        ),
        Ok(0)
    );
}

#[test]
fn a_mirror_image_fits_only_if_it_may_flip() {
    assert_eq!(
        [Freedom::OneSided, Freedom::Free].map(|freedom| filled("#../..#", "##./.##", freedom)),
        [0, 4]
    );
}

#[test]
fn fill_agrees_with_comparing_all_pairs() {
    let mut rng = Rng::with_seed(1);
    for (_, freedom) in iproduct!(0..150, FREEDOMS) {
        let [board, table] = [0.6, 0.4].map(|solid| {
            Mask::from_fn(Size::new(rng.usize(..14), rng.usize(..14)), |_| {
                rng.f32() < solid
            })
        });
        let (holes, pieces) = (board.open().components(), table.solid().components());
        let mut spare = pieces.iter().collect_vec();
        let mut wanted = 0;
        for hole in holes.iter() {
            let shape = moved(hole.cells(), Symmetry::IDENTITY);
            if let Some(index) = spare.iter().position(|piece| {
                freedom
                    .symmetries()
                    .iter()
                    .any(|&motion| moved(piece.cells(), motion) == shape)
            }) {
                wanted += spare.remove(index).area();
            }
        }
        let filling = fill(&board, &table, freedom);
        assert_eq!(filling.filled(), wanted);
        for fit in filling.fits() {
            assert!(freedom.symmetries().contains(&fit.symmetry()));
            assert_eq!(
                moved(fit.piece().iter().copied(), fit.symmetry()),
                moved(fit.hole().iter().copied(), Symmetry::IDENTITY)
            );
        }
        let all_holes = filling
            .fits()
            .iter()
            .map(polyomino::Fit::hole)
            .chain(filling.empty_holes());
        let all_pieces = filling
            .fits()
            .iter()
            .map(polyomino::Fit::piece)
            .chain(filling.spare_pieces());
        assert!(
            all_holes.flatten().copied().sorted().eq(board.open_cells())
                && all_pieces
                    .flatten()
                    .copied()
                    .sorted()
                    .eq(table.solid_cells())
        );
    }
}

#[test]
fn turning_a_piece_never_changes_its_class() {
    let mut rng = Rng::with_seed(2);
    let shapes = (0..20)
        .flat_map(|_| Polyomino::all_in(&Mask::from_fn(Size::new(14, 17), |_| rng.f32() < 0.6)))
        .collect_vec();
    assert!(
        shapes.iter().any(|shape| shape.area() > 64),
        "large shapes are sorted another way"
    );
    for (shape, freedom) in iproduct!(&shapes, FREEDOMS) {
        for &motion in freedom.symmetries() {
            let other = shape.transformed(motion);
            assert!(
                other
                    .cells()
                    .map(|cell| (cell.row, cell.col))
                    .eq(moved(shape.cells(), motion))
            );
            assert_eq!(other.canonical(freedom), shape.canonical(freedom));
        }
    }
}

#[test]
fn a_shape_costs_its_cells_and_not_its_bounding_box() {
    let stairs =
        Polyomino::new((0..60_000).map(|step| Pos::new(step / 2, (step + 1) / 2))).unwrap();
    assert_eq!(
        (stairs.size().area(), stairs.canonical(Freedom::Free).area()),
        (900_030_000, 60_000)
    );
}

#[test]
fn the_counts_are_those_of_the_oeis() {
    // A001168, A000988 and A000105.
    let published = [
        [0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446],
        [0, 1, 1, 2, 7, 18, 60, 196, 704, 2500, 9189],
        [0, 1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655],
    ];
    assert_eq!(
        FREEDOMS.map(|freedom| std::array::from_fn(|cells| enumerate(cells, freedom).count())),
        published
    );
    assert_eq!(enumerate(500, Freedom::Fixed).next().unwrap().area(), 500);
}

#[test]
fn the_pentominoes_have_their_letters() {
    assert_eq!(
        enumerate(5, Freedom::Free)
            .filter_map(|shape| shape.letter())
            .sorted()
            .collect::<String>(),
        "FILNPTUVWXYZ"
    );
    assert_eq!(
        ["##/#./##", "#./##/.#/.#", "##"].map(|shape| shape.parse::<Polyomino>().unwrap().letter()),
        [Some('U'), Some('N'), None]
    );
}

#[test]
fn cells_that_are_not_joined_are_no_shape() {
    assert_eq!(
        ["#./.#", ".."].map(|shape| shape.parse::<Polyomino>().unwrap_err()),
        [ShapeError::Disconnected, ShapeError::Empty]
    );
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms_are_fixed_and_checked() {
    use polyomino::{Filling, Tiling};
    let fit = r#"{"piece":[[0,0],[1,0]],"hole":[[0,0],[0,1]],"symmetry":{"flipped":false,"quarter_turns":1}}"#;
    let json = format!(
        r#"[[[0,0],[0,1]],{{"fits":[{fit}],"empty_holes":[[[5,5]]],"spare_pieces":[]}},[{{"cells":[[2,2]],"piece":0}},{{"cells":[[3,3]],"piece":0}}],"one_sided"]"#
    );
    let read = |json: &str| {
        serde_json::from_str::<(Polyomino, Filling, Tiling, Freedom)>(json)
            .map_err(|error| error.to_string())
    };
    assert_eq!(serde_json::to_string(&read(&json).unwrap()).unwrap(), json);
    for (from, to, why) in [
        ("[[[0,0],[0,1]]", "[[[0,0],[0,2]]", "joined"),
        (":1}", ":2}", "does not fit"),
        ("[5,5]", "[0,1]", "twice"),
        ("[3,3]", "[2,2]", "twice"),
    ] {
        assert!(
            read(&json.replace(from, to)).unwrap_err().contains(why),
            "{why}"
        );
    }
}
