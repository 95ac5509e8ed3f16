//! Every question on every grid, held to the plain state space.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::{
    Board, Cubes, Hexagons, Mask, Orientation, Pos, Pos3, Size, Size3, Squares, StateSpace,
    Successors, Tessellation,
};
use polyomino::{Freedom, Pieces, Polyform, Puzzle, Tiler, Tiling, polyforms};

use crate::{FREEDOMS, one_of_each, open, repeated, set};

/// Every plan of the plain twin.
fn plain_tilings<G: Tessellation>(puzzle: &Puzzle<G>) -> Vec<Tiling<G>> {
    let mut found = Vec::new();
    let mut pending = vec![(puzzle.start(), Vec::new())];
    while let Some((state, laid)) = pending.pop() {
        let mut next = Successors::new();
        puzzle.successors(&state, &mut next);
        for (placement, after) in next {
            pending.push((after, [&laid[..], &[placement]].concat()));
        }
        if puzzle.is_goal(&state) {
            found.push(laid.into_iter().collect());
        }
    }
    found.sort();
    found
}

/// The motions under which tilings count as one.
fn motions<G: Tessellation>(pieces: &Pieces<G>, freedom: Freedom) -> Vec<Orientation> {
    let stock = |orientation: Orientation| {
        let copies = pieces.iter().filter(|&(_, copies)| copies != Some(0));
        let by_shape = copies.map(|(shape, copies)| {
            (
                shape.oriented(orientation).canonical(freedom),
                copies.unwrap_or(usize::MAX),
            )
        });
        by_shape
            .into_grouping_map()
            .reduce(|sum, _, more| sum.saturating_add(more))
    };
    let own = stock(Orientation::default());
    match freedom {
        Freedom::Fixed => vec![Orientation::default()],
        _ => Orientation::all::<G>()
            .filter(|&orientation| stock(orientation) == own)
            .collect(),
    }
}

/// The tiling after a motion, slid back onto the board; `None` if the board is not the same then.
fn image<G: Tessellation>(
    tiling: &Tiling<G>,
    open: &BTreeSet<G::Cell>,
    orientation: Orientation,
) -> Option<BTreeSet<BTreeSet<G::Cell>>> {
    let turn = |&cell: &G::Cell| orientation.map_cell::<G>(cell);
    let Some(least) = open.iter().map(turn).min() else {
        return Some(BTreeSet::new());
    };
    let target = *open.first()?;
    let moved = |cell| G::shifted(turn(cell), least, target).filter(|cell| open.contains(cell));
    let pieces = tiling.placements().iter();
    pieces
        .map(|placement| placement.cells().iter().map(moved).collect())
        .collect()
}

fn orbits<G: Tessellation>(
    tilings: &[Tiling<G>],
    board: &Board<G, bool>,
    motions: &[Orientation],
) -> usize {
    let open = board.open_cells().collect();
    let least = |tiling| {
        motions
            .iter()
            .filter_map(|&motion| image(tiling, &open, motion))
            .min()
    };
    tilings.iter().map(least).unique().count()
}

/// Returns the number of tilings.
fn check<G: Tessellation>(board: &Board<G, bool>, pieces: &Pieces<G>, freedom: Freedom) -> usize {
    let puzzle = Puzzle::on(board.clone(), pieces, freedom).unwrap();
    let tiler = || Tiler::new(&puzzle).threads(1);
    let context = format!("{board:?} {pieces:?} {freedom:?}");
    let wanted = plain_tilings(&puzzle);
    let listed = tiler().tilings().map(Result::unwrap).sorted().collect_vec();
    assert!(listed == wanted, "{context}");
    assert_eq!(tiler().count(), Ok(wanted.len().into()), "{context}");
    match tiler().find() {
        Ok(found) => assert!(wanted.contains(&found), "{context}"),
        Err(_) => assert!(wanted.is_empty(), "{context}"),
    }

    let motions = motions(pieces, freedom);
    let classes = orbits(&wanted, board, &motions);
    assert_eq!(tiler().count_distinct(), Ok(classes.into()), "{context}");
    let distinct = tiler().distinct_tilings().map(Result::unwrap).collect_vec();
    assert_eq!(distinct.len(), classes, "{context}");
    assert_eq!(orbits(&distinct, board, &motions), classes, "{context}");
    wanted.len()
}

fn check_squares(board: &Mask, pieces: &Pieces, freedom: Freedom) -> usize {
    check(&Board::from_mask(Squares, board), pieces, freedom)
}

fn random_pieces<G: Tessellation>(
    rng: &mut Rng,
    shapes: &[Polyform<G>],
    freedom: Freedom,
) -> Pieces<G> {
    let mirror = Orientation {
        mirrored: true,
        turn: 0,
    };
    let mut pieces = Pieces::new();
    match rng.u8(..4) {
        0 => {
            let chosen = rng.choose_multiple(shapes, 8).into_iter();
            pieces = chosen
                .unique_by(|shape| shape.canonical(freedom))
                .cloned()
                .collect();
        }
        1 => {
            for shape in rng.choose_multiple(shapes, 4) {
                pieces = pieces.with(shape.clone(), rng.usize(..4));
            }
        }
        2 => {
            for shape in rng.choose_multiple(shapes, 4) {
                let copies = rng.usize(1..3);
                let pair = [shape.clone(), shape.oriented(mirror)].into_iter();
                for side in pair.unique_by(|side| side.canonical(freedom)) {
                    pieces = pieces.with(side, copies);
                }
            }
        }
        _ => {
            pieces = pieces.with_unlimited(shapes[rng.usize(1..8)].clone());
            pieces = pieces.with(shapes[rng.usize(..4)].clone(), rng.usize(1..4));
        }
    }
    pieces
}

/// Returns how many of the puzzles had several tilings.
fn check_random<G: Tessellation>(layouts: &[G], sizes: &[[usize; 3]], rounds: usize) -> usize {
    let shapes = (1..=4)
        .flat_map(|cells| polyforms(cells, Freedom::OneSided))
        .collect_vec();
    let mut rng = Rng::with_seed(1);
    let mut rich = 0;
    for (_, freedom) in iproduct!(0..rounds, FREEDOMS) {
        let [layers, height, width] = *rng.choice(sizes).unwrap();
        let layout = *rng.choice(layouts).unwrap();
        let holes = [0.0, 0.1, 0.2][rng.usize(..3)];
        let size = Size3::new(layers, height, width);
        let mut solid = (0..layers * height * width)
            .map(|_| rng.f32() < holes)
            .collect_vec();
        if rng.bool() {
            // A half turn then maps most boards onto themselves.
            solid = solid
                .iter()
                .zip(solid.iter().rev())
                .map(|(a, b)| a | b)
                .collect();
        }
        let board = Board::from_values(layout, size, solid).unwrap();
        let pieces = random_pieces(&mut rng, &shapes, freedom);
        rich += usize::from(check(&board, &pieces, freedom) > 1);
    }
    rich
}

#[test]
fn squares_agree_with_the_plain_twin() {
    let sizes = [
        [1, 0, 0],
        [1, 1, 6],
        [1, 2, 5],
        [1, 3, 3],
        [1, 4, 3],
        [1, 3, 4],
        [1, 4, 4],
        [1, 5, 3],
    ];
    assert!(check_random(&[Squares], &sizes, 400) > 300);
}

#[test]
fn hexagons_agree_with_the_plain_twin() {
    let sizes = [
        [1, 1, 6],
        [1, 7, 1],
        [1, 2, 5],
        [1, 3, 3],
        [1, 4, 3],
        [1, 6, 2],
    ];
    assert!(check_random(&Hexagons::ALL, &sizes, 250) > 150);
}

#[test]
fn cubes_agree_with_the_plain_twin() {
    let sizes = [
        [2, 2, 2],
        [1, 3, 3],
        [3, 1, 3],
        [5, 1, 1],
        [2, 2, 3],
        [3, 2, 2],
    ];
    assert!(check_random(&[Cubes], &sizes, 100) > 60);
}

#[test]
fn a_regular_hexagon_has_twelve_symmetries() {
    let middle = Hexagons::OddRows.to_axial(Pos::new(1, 1));
    let board = Board::from_fn(Hexagons::OddRows, Size::new(3, 3), |cell| {
        cell.distance(middle) > 1
    });
    for freedom in FREEDOMS {
        let shapes = [1, 2, 3, 4]
            .into_iter()
            .flat_map(|cells| polyforms(cells, freedom));
        let pieces: Pieces<Hexagons> = shapes.collect();
        assert!(check(&board, &pieces, freedom) > 12);
        assert!(check(&board, &pieces.repeated(), freedom) > 12);
    }
}

#[test]
fn slanting_boards_agree_too() {
    let trihexes = Pieces::set("trihexes", Freedom::Free).unwrap().repeated();
    for layout in Hexagons::ALL {
        for size in [Size::new(30, 1), Size::new(1, 30)] {
            assert_eq!(
                check(&Board::new(layout, size, false), &trihexes, Freedom::Free),
                1
            );
        }
    }
    let stairs = Mask::from_fn(Size::new(13, 14), |cell| {
        !(0..2).contains(&(cell.col - cell.row))
    });
    let pieces = one_of_each(&["##", "#"]).with_unlimited(crate::shape("##/#."));
    assert_eq!(check_squares(&stairs, &pieces, Freedom::Free), 9);
}

#[test]
fn boards_wider_than_a_word_agree_too() {
    for side in [22, 31, 32, 62, 63, 64, 70] {
        let inside = 1..side as i32 - 1;
        let ring = Mask::from_fn(Size::new(side, side), |cell| {
            inside.contains(&cell.row) && inside.contains(&cell.col)
        });
        assert_eq!(check_squares(&ring, &repeated("##"), Freedom::Free), 2);
        assert_eq!(
            check_squares(&ring, &repeated(&"#".repeat(side - 1)), Freedom::Free),
            2
        );
    }
}

#[test]
fn more_forms_than_a_word_agree_too() {
    let hexominoes = set("hexominoes");
    assert!(check_squares(&open(3, 6), &hexominoes, Freedom::Free) > 0);
    assert!(check_squares(&open(6, 3), &hexominoes.repeated(), Freedom::Free) > 0);
}

/// Two rooms in a wide box, so that a form spans up to three windows. The count is held to the list.
#[test]
fn single_pieces_of_every_reach_and_number_of_forms_agree_too() {
    let shapes = (1..=4)
        .flat_map(|cells| polyforms::<Cubes>(cells, Freedom::OneSided))
        .collect_vec();
    let pentacubes = polyforms::<Cubes>(5, Freedom::OneSided).collect_vec();
    let mut rng = Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..48 {
        let side = 3 + round % 6;
        let far = side as i32 - 1;
        let is_open = |cell: Pos3| {
            let is_in_room = cell.layer < 3 && cell.row < 2 && cell.col < 2;
            is_in_room || (cell.layer == far + 4 && cell.row == far && cell.col >= far - 1)
        };
        let board = Board::from_fn(Cubes, Size3::new(side + 4, side, side), |cell| {
            !is_open(cell)
        });
        let small = shapes.iter().take(4 + round % 9);
        let large = rng.choose_multiple(&pentacubes, round / 6);
        let pieces = small.chain(large).cloned().collect();
        let puzzle = Puzzle::on(board, &pieces, Freedom::OneSided).unwrap();
        let listed = Tiler::new(&puzzle).tilings().count();
        assert_eq!(
            Tiler::new(&puzzle).threads(1).count(),
            Ok(listed.into()),
            "{puzzle:?}"
        );
        solvable += usize::from(listed > 0);
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn rooms_more_than_a_word_apart_agree_too() {
    let pieces = one_of_each(&["#", "##", "#.#/###", "###/##.", "###/#..", "##/##"]);
    for gap in 8..40 {
        let wall = 2..2 + gap as i32;
        let board = Mask::from_fn(Size::new(gap + 4, 3), |cell| wall.contains(&cell.row));
        assert!(check_squares(&board, &pieces, Freedom::OneSided) > 10);
    }
}
