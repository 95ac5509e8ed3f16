//! Each method alone, held to the plain twin. Together they hide each other's faults, since the
//! first decides every small puzzle.

use fastrand::Rng;
use grid_core::{
    Board, Cubes, Hexagons, Limits, Meter, NoSolution, Search, Size3, Squares, Tessellation,
};
use itertools::Itertools;

use super::attempt::Attempt;
use super::blocks::Blocks;
use super::exact_cover::ExactCover;
use super::islands;
use super::matching::Dominoes;
use crate::tile::encoding::Laid;
use crate::tile::refute;
use crate::{Freedom, NoTiling, Pieces, Polyform, Puzzle, Tiling, polyforms};

/// How often each case came up.
#[derive(Debug, Default)]
struct Seen {
    solvable: usize,
    colourings: usize,
    regions: usize,
    matchings: usize,
    blocks: usize,
}

/// Whether the plain twin can make just these moves, and ends at a goal.
fn is_tiling<G: Tessellation>(puzzle: &Puzzle<G>, pieces: &[Laid]) -> bool {
    let tiling = Tiling::<G>::decode(&puzzle.encoding, pieces);
    Search::new(puzzle).replay(tiling.placements()).is_ok()
}

fn random_puzzle<G: Tessellation>(rng: &mut Rng, shapes: &[Polyform<G>]) -> Puzzle<G> {
    let size = if G::DIMENSIONS == 3 {
        Size3::new(rng.usize(1..3), rng.usize(1..4), rng.usize(1..4))
    } else {
        Size3::new(1, rng.usize(1..7), rng.usize(1..6))
    };
    let solid = [0.0, 0.05, 0.2][rng.usize(..3)];
    let board = Board::from_fn(G::default(), size, |_| rng.f32() < solid);
    let kinds = [1, 1, 2, 5][rng.usize(..4)];
    let mut pieces = Pieces::new();
    for _ in 0..kinds {
        let among = [1, 3, 10, shapes.len()][rng.usize(..4)];
        let shape = shapes[rng.usize(..among)].clone();
        if kinds < 5 && rng.u8(..4) > 0 {
            pieces = pieces.with_unlimited(shape);
        } else {
            pieces = pieces.with(shape, rng.usize(1..3));
        }
    }
    let freedom = [Freedom::Fixed, Freedom::OneSided, Freedom::Free][rng.usize(..3)];
    Puzzle::on(board, &pieces, freedom).unwrap()
}

fn check_each_method<G: Tessellation>(puzzle: &Puzzle<G>, tries_blocks: bool, seen: &mut Seen) {
    let encoding = &puzzle.encoding;
    let meter = &mut Meter::new(Limits::new());
    let exists = Search::new(puzzle).shortest().into_plan().is_ok();
    seen.solvable += usize::from(exists);

    let proof =
        refute::by_counting(encoding, meter).and_then(|()| islands::refute(encoding, meter));
    assert!(proof.is_ok() || !exists, "{proof:?} {puzzle:?}");
    match proof {
        Err(NoSolution::Unsolvable(NoTiling::Colouring(_))) => seen.colourings += 1,
        Err(NoSolution::Unsolvable(NoTiling::Region(_))) => seen.regions += 1,
        _ => {}
    }

    let mut cover = ExactCover::new(encoding, meter).unwrap().unwrap();
    loop {
        match cover.turn(3, meter).unwrap() {
            Attempt::Found(pieces) => break assert!(is_tiling(puzzle, &pieces), "{puzzle:?}"),
            Attempt::Exhausted => break assert!(!exists, "{puzzle:?}"),
            Attempt::Undecided => {}
        }
    }

    if let Some(dominoes) = Dominoes::of(encoding) {
        let most = dominoes.most(meter).unwrap();
        assert_eq!(is_tiling(puzzle, &most), exists, "{puzzle:?}");
        seen.matchings += 1;
    }

    if tries_blocks
        && let Some(blocks) = Blocks::new(encoding, meter).unwrap()
        && let Attempt::Found(pieces) = blocks.turn(999, meter).unwrap()
    {
        assert!(is_tiling(puzzle, &pieces), "{puzzle:?}");
        seen.blocks += 1;
    }
}

fn check_on<G: Tessellation>(rounds: usize, largest: usize) -> Seen {
    let shapes = (2..=largest).flat_map(|cells| polyforms::<G>(cells, Freedom::OneSided));
    let shapes = shapes.collect_vec();
    let mut rng = Rng::with_seed(1);
    let mut seen = Seen::default();
    for round in 0..rounds {
        check_each_method(&random_puzzle(&mut rng, &shapes), round % 8 == 0, &mut seen);
    }
    seen
}

#[test]
fn each_method_alone_agrees_with_the_plain_twin() {
    let all = [
        check_on::<Squares>(3000, 5),
        check_on::<Hexagons>(1000, 4),
        check_on::<Cubes>(1000, 4),
    ];
    for seen in all {
        let counts = [
            seen.solvable,
            seen.colourings,
            seen.regions,
            seen.matchings,
            seen.blocks,
        ];
        assert!(counts.iter().all(|&count| count > 5), "{seen:?}");
    }
}
