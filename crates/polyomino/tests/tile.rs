//! Tilings, held to the plain state space.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::{
    BigUint, Limit, Limits, Mask, Pos, Rect, Search, Size, StateSpace, Successors, Symmetry,
};
use polyomino::{
    Freedom, Pieces, Placement, Polyomino, Puzzle, PuzzleError, Tiler, Tiling, enumerate,
};

fn open(height: usize, width: usize) -> Mask {
    Mask::new(Size::new(height, width))
}

fn single(shapes: &[&str]) -> Pieces {
    shapes
        .iter()
        .map(|shape| shape.parse::<Polyomino>().unwrap())
        .collect()
}

fn repeated(shape: &str) -> Pieces {
    Pieces::new().with_unlimited(shape.parse().unwrap())
}

/// All the tilings, and the distinct ones.
fn counts(board: Mask, pieces: &Pieces, freedom: Freedom) -> [String; 2] {
    let puzzle = Puzzle::new(board, pieces, freedom).unwrap();
    [
        Tiler::new(&puzzle).count(),
        Tiler::new(&puzzle).count_distinct(),
    ]
    .map(|count| count.unwrap().to_string())
}

/// Every plan of the plain twin.
fn plain_tilings(puzzle: &Puzzle) -> Vec<Tiling> {
    let (mut found, mut pending) = (Vec::new(), vec![(puzzle.start(), Vec::<Placement>::new())]);
    while let Some((state, laid)) = pending.pop() {
        let mut next = Successors::new();
        puzzle.successors(&state, &mut next);
        pending.extend(
            next.drain()
                .map(|(placement, after)| (after, [&laid[..], &[placement]].concat())),
        );
        found.extend(
            puzzle
                .is_goal(&state)
                .then(|| laid.into_iter().collect::<Tiling>()),
        );
    }
    found.into_iter().sorted().collect()
}

fn orbits(tilings: &[Tiling], board: &Mask, freedom: Freedom) -> usize {
    let bounds = Rect::around(board.open_cells()).unwrap_or_default();
    let image = |cells: &mut dyn Iterator<Item = Pos>, symmetry: Symmetry| -> BTreeSet<Pos> {
        cells
            .map(|cell| symmetry.map_cell(Pos::ORIGIN + (cell - bounds.corner), bounds.size))
            .collect()
    };
    let keeps = |symmetry: &&Symmetry| {
        image(&mut board.open_cells(), **symmetry)
            == image(&mut board.open_cells(), Symmetry::IDENTITY)
    };
    let least = |tiling: &Tiling| {
        let moved = |&symmetry| {
            tiling
                .placements()
                .iter()
                .map(|placed| image(&mut placed.cells().iter().copied(), symmetry))
                .collect::<BTreeSet<_>>()
        };
        freedom.symmetries().iter().filter(keeps).map(moved).min()
    };
    tilings.iter().map(least).unique().count()
}

fn agrees_with_the_plain_twin(board: &Mask, pieces: &Pieces, freedom: Freedom) -> usize {
    let puzzle = Puzzle::new(board.clone(), pieces, freedom).unwrap();
    let wanted = plain_tilings(&puzzle);
    let context = format!("{board:?} {pieces:?} {freedom:?}");
    assert!(
        Tiler::new(&puzzle)
            .tilings()
            .map(Result::unwrap)
            .sorted()
            .eq(wanted.iter().cloned()),
        "{context}"
    );
    assert_eq!(
        Tiler::new(&puzzle).threads(1).count(),
        Ok(wanted.len().into()),
        "{context}"
    );
    assert_eq!(
        Tiler::new(&puzzle).count_distinct(),
        Ok(orbits(&wanted, board, freedom).into()),
        "{context}"
    );
    let found = Tiler::new(&puzzle).find();
    assert!(
        found.map_or(wanted.is_empty(), |found| wanted.contains(&found)),
        "{context}"
    );
    let distinct = Tiler::new(&puzzle)
        .distinct_tilings()
        .map(Result::unwrap)
        .collect_vec();
    assert_eq!(
        [distinct.len(), orbits(&distinct, board, freedom)],
        [orbits(&wanted, board, freedom); 2],
        "{context}"
    );
    wanted.len()
}

#[test]
fn the_fast_solvers_agree_with_the_plain_twin() {
    let shapes = (1..=4)
        .flat_map(|cells| enumerate(cells, Freedom::OneSided))
        .chain("XPU".chars().filter_map(Polyomino::pentomino))
        .collect_vec();
    let (mut rng, mut solvable) = (Rng::with_seed(1), 0);
    for (round, freedom) in iproduct!(0..400, [Freedom::Fixed, Freedom::OneSided, Freedom::Free]) {
        let size = [
            (0, 0),
            (1, 6),
            (2, 5),
            (3, 3),
            (4, 3),
            (3, 4),
            (4, 4),
            (4, 4),
            (5, 3),
        ][rng.usize(..9)];
        let (solid, symmetry) = (
            [0.0, 0.1, 0.2][rng.usize(..3)],
            Symmetry::ALL[rng.usize(..8)],
        );
        let noise = Mask::from_fn(Size::new(size.0, size.1), |_| rng.f32() < solid);
        let board = Mask::from_fn(noise.size(), |cell| {
            noise[cell] || noise.transformed(symmetry).is_solid(cell)
        });
        let pieces = match round % 3 {
            0 => rng
                .choose_multiple(&shapes, 8)
                .into_iter()
                .unique_by(|shape| shape.canonical(freedom))
                .cloned()
                .collect(),
            1 => rng
                .choose_multiple(&shapes, 4)
                .into_iter()
                .fold(Pieces::new(), |pieces, shape| {
                    pieces.with(shape.clone(), rng.usize(..4))
                }),
            _ => Pieces::new()
                .with_unlimited(shapes[rng.usize(1..8)].clone())
                .with(shapes[rng.usize(..4)].clone(), rng.usize(1..4)),
        };
        solvable += usize::from(agrees_with_the_plain_twin(&board, &pieces, freedom) > 1);
    }
    assert!(solvable > 300, "{solvable}");
}

#[test]
fn boards_wider_than_a_word_and_more_forms_than_a_word_agree_too() {
    for side in [22, 31, 32, 62, 63, 64, 70] {
        let ring = Mask::from_fn(Size::new(side, side), |cell| {
            [cell.row, cell.col]
                .iter()
                .all(|&at| at > 0 && at + 1 < side as i32)
        });
        let bar = "#".repeat(side - 1);
        assert_eq!(
            agrees_with_the_plain_twin(&ring, &repeated("##"), Freedom::Free),
            2
        );
        assert_eq!(
            agrees_with_the_plain_twin(&ring, &repeated(&bar), Freedom::Free),
            2
        );
    }
    assert!(
        agrees_with_the_plain_twin(
            &open(3, 6),
            &enumerate(6, Freedom::Free).collect(),
            Freedom::Free
        ) > 0
    );
    assert!(
        agrees_with_the_plain_twin(
            &open(6, 3),
            &enumerate(6, Freedom::Free).fold(Pieces::new(), Pieces::with_unlimited),
            Freedom::Free
        ) > 0
    );
}

#[test]
fn rooms_more_than_a_word_apart_agree_too() {
    let pieces = single(&["#", "##", "#.#/###", "###/##.", "###/#..", "##/##"]);
    for gap in 8..40 {
        let board = Mask::from_fn(Size::new(gap + 4, 3), |cell| {
            (2..2 + gap as i32).contains(&cell.row)
        });
        assert!(agrees_with_the_plain_twin(&board, &pieces, Freedom::OneSided) > 10);
    }
}

#[test]
fn symmetry_loses_no_tiling() {
    let three = single(&["##/#.", "##", "#"]);
    assert_eq!(counts(open(2, 3), &three, Freedom::OneSided), ["12", "6"]);
    assert_eq!(counts(open(2, 3), &three, Freedom::Free), ["12", "3"]);
    let tees = single(&["###/.#."; 4]);
    assert_eq!(counts(open(4, 4), &tees, Freedom::OneSided), ["2", "2"]);
    assert_eq!(counts(open(4, 4), &tees, Freedom::Free), ["2", "1"]);
}

#[test]
fn cells_are_reported_where_they_were_drawn() {
    let puzzle = Puzzle::new(
        Mask::from_slashed("####/##..").unwrap(),
        &single(&["###", "#/#"]),
        Freedom::Free,
    )
    .unwrap();
    let tiling = Tiler::new(&puzzle).first().unwrap().unwrap();
    assert_eq!(
        (
            tiling.placements()[0].cells(),
            tiling.placements()[0].piece()
        ),
        (&[Pos::new(1, 2), Pos::new(1, 3)][..], 1)
    );
    assert_eq!(
        Search::new(&puzzle).bfs().into_plan().unwrap().moves(),
        tiling.placements()
    );
}

#[test]
fn the_pentominoes_have_their_published_counts() {
    let pieces: Pieces = enumerate(5, Freedom::Free).collect();
    let holed = Mask::from_fn(Size::new(8, 8), |cell| {
        Rect::new(Pos::new(3, 3), Size::new(2, 2)).contains(cell)
    });
    let found = [open(3, 20), open(15, 4), open(6, 10), holed]
        .map(|board| counts(board, &pieces, Freedom::Free));
    assert_eq!(
        found,
        [["8", "2"], ["1472", "368"], ["9356", "2339"], ["520", "65"]]
    );
}

#[test]
fn counts_are_exact_at_any_size() {
    // OEIS A004003; and a strip two wide has Fibonacci many tilings.
    assert_eq!(
        counts(open(12, 12), &repeated("##"), Freedom::Free)[0],
        "53060477521960000"
    );
    let fibonacci = (0..200)
        .fold((BigUint::from(1_u8), BigUint::from(1_u8)), |(a, b), _| {
            (b.clone(), a + b)
        })
        .0;
    assert_eq!(
        counts(open(2, 200), &repeated("##"), Freedom::Free)[0],
        fibonacci.to_string()
    );
}

#[test]
fn hopeless_areas_fail_without_a_search() {
    let cut_corners = Mask::from_fn(Size::new(40, 40), |cell| {
        cell.row == cell.col && cell.row % 39 == 0
    });
    let two_odd_rooms = Mask::from_fn(Size::new(41, 83), |cell| cell.col == 41);
    for (board, pieces) in [
        (open(99, 99), repeated("##")),
        (cut_corners, repeated("##")),
        (two_odd_rooms, repeated("##/#.")),
        (open(9, 9), single(&["##", "#"])),
    ] {
        let puzzle = Puzzle::new(board, &pieces, Freedom::Free).unwrap();
        let tiler = || Tiler::new(&puzzle).limits(Limits::new().max_states(0));
        assert_eq!(
            (tiler().first(), tiler().count()),
            (Ok(None), Ok(BigUint::ZERO))
        );
    }
}

#[test]
fn an_easy_wide_board_is_tiled_without_wandering() {
    let pieces = enumerate(5, Freedom::Free).fold(Pieces::new(), Pieces::with_unlimited);
    for board in [open(30, 30), open(35, 31)] {
        let puzzle = Puzzle::new(board, &pieces, Freedom::Free).unwrap();
        assert!(
            Tiler::new(&puzzle)
                .limits(Limits::new().max_states(1000))
                .first()
                .unwrap()
                .is_some()
        );
    }
}

#[test]
fn many_pieces_need_no_stack_and_too_large_a_board_is_refused() {
    let puzzle = Puzzle::new(open(300, 300), &repeated("##"), Freedom::Free).unwrap();
    let pieces = move || {
        Tiler::new(&puzzle)
            .first()
            .unwrap()
            .unwrap()
            .placements()
            .len()
    };
    assert_eq!(
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(pieces)
            .unwrap()
            .join()
            .unwrap(),
        45_000
    );
    assert_eq!(
        Puzzle::new(open(1025, 1024), &Pieces::new(), Freedom::Free).err(),
        Some(PuzzleError::TooLarge)
    );
}

#[test]
fn every_question_obeys_every_limit_and_reports_progress() {
    for pieces in [
        enumerate(6, Freedom::Free).collect(),
        enumerate(6, Freedom::Free).fold(Pieces::new(), Pieces::with_unlimited),
    ] {
        let puzzle = Puzzle::new(open(12, 15), &pieces, Freedom::Free).unwrap();
        let flag = Arc::new(AtomicBool::new(false));
        let limits = [
            (Limits::new().max_states(9), Limit::States),
            (Limits::new().timeout(Duration::ZERO), Limit::Time),
            (Limits::new().cancel_on(flag.clone()), Limit::Cancelled),
        ];
        for (limits, limit) in limits {
            let tiler = || {
                flag.store(false, Ordering::Relaxed);
                Tiler::new(&puzzle)
                    .limits(limits.clone())
                    .on_progress(|_| flag.store(true, Ordering::Relaxed))
            };
            assert_eq!(
                [tiler().count(), tiler().count_distinct()],
                [Err(limit), Err(limit)]
            );
            assert_eq!(tiler().tilings().collect_vec(), [Err(limit)]);
        }
    }
}
