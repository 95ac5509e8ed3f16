//! Covering as much as can be covered.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::{
    Board, Cubes, Hexagons, Limit, Limits, NoSolution, Size3, Squares, Tessellation,
};
use polyomino::{Freedom, Pieces, Placement, Polyform, Puzzle, Tiler, enumerate, polyforms};

use crate::{FREEDOMS, open, puzzle, repeated, set};

/// The most cells that the pieces cover, by trying each piece everywhere and nowhere.
fn most_covered<G: Tessellation>(
    board: &Board<G, bool>,
    pieces: &[Polyform<G>],
    freedom: Freedom,
) -> usize {
    let Some((piece, rest)) = pieces.split_first() else {
        return 0;
    };
    let mut most = most_covered(board, rest, freedom);
    for (shape, target) in iproduct!(
        piece.orientations(freedom),
        board.open_cells().collect_vec()
    ) {
        let first = shape.cells().next().unwrap();
        let cells = shape
            .cells()
            .filter_map(|cell| G::shifted(cell, first, target))
            .collect_vec();
        if cells.iter().all(|&cell| board.is_open(cell)) {
            let mut after = board.clone();
            for cell in cells {
                after[cell] = true;
            }
            most = most.max(piece.area() + most_covered(&after, rest, freedom));
        }
    }
    most
}

fn check_random<G: Tessellation>(longest: [usize; 3], rounds: usize) {
    let shapes = (2..=5)
        .flat_map(|cells| polyforms::<G>(cells, Freedom::OneSided))
        .collect_vec();
    let mut rng = Rng::with_seed(1);
    for round in 0..rounds {
        let [layers, height, width] = longest.map(|side| rng.usize(1..=side));
        let size = Size3::new(layers, height, width);
        let board = Board::from_fn(G::default(), size, |_| rng.u8(..8) == 0);
        let among = [3, shapes.len()][round % 2];
        let chosen = (0..rng.usize(..5))
            .map(|_| shapes[rng.usize(..among)].clone())
            .collect_vec();
        let freedom = FREEDOMS[round % 3];
        let most = most_covered(&board, &chosen, freedom);
        let all: usize = chosen.iter().map(Polyform::area).sum();

        let puzzle = Puzzle::on(board, &chosen.into_iter().collect(), freedom).unwrap();
        let packing = Tiler::new(&puzzle).pack().unwrap();
        let cells = packing
            .placements()
            .iter()
            .flat_map(Placement::cells)
            .unique();
        let open_cells = cells.filter(|&&cell| puzzle.board().is_open(cell));
        assert_eq!(open_cells.count(), most, "{puzzle:?}");
        assert_eq!(puzzle.solution(&packing).covered(), most, "{puzzle:?}");
        assert_eq!(Tiler::new(&puzzle.using_all()).pack().is_ok(), most == all);
    }
}

#[test]
fn a_packing_covers_as_much_as_any() {
    check_random::<Squares>([1, 4, 4], 600);
    check_random::<Hexagons>([1, 4, 3], 200);
    check_random::<Cubes>([2, 2, 3], 200);
}

#[test]
fn a_roomy_box_is_packed_at_once() {
    let mut pieces = Pieces::new();
    for shape in enumerate(5, Freedom::Free) {
        pieces = pieces.with(shape, 5);
    }
    let roomy = puzzle(open(40, 40), &pieces).using_all();
    let packing = Tiler::new(&roomy)
        .limits(Limits::new().max_states(2000))
        .pack();
    assert_eq!(packing.unwrap().placements().len(), 60);
}

#[test]
fn a_limit_gives_the_best_so_far_and_a_bound() {
    let crosses = puzzle(open(10, 10), &repeated(".#./###/.#."));
    assert_eq!(Tiler::new(&crosses).pack().unwrap().placements().len(), 13);
    match Tiler::new(&crosses)
        .limits(Limits::new().max_states(2000))
        .pack()
    {
        Err(NoSolution::Stopped {
            limit: Limit::States,
            best: Some(best),
            lower_bound,
        }) => {
            assert!(best.placements().len() >= 9);
            assert!(lower_bound <= 100 - 13 * 5);
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_tight_box_is_packed_as_a_tiling_with_gaps() {
    let puzzle = puzzle(open(14, 15), &set("hexominoes"));
    let packing = Tiler::new(&puzzle)
        .limits(Limits::new().max_states(20_000_000))
        .pack()
        .unwrap();
    let cells = packing.placements().iter().flat_map(Placement::cells);
    assert_eq!(cells.unique().count(), 204);
}
