//! Counting and finding tilings, beside dancing links and petgraph's matching.

use benches::{race, report};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use grid_core::petgraph::algo::maximum_matching;
use grid_core::petgraph::graph::UnGraph;
use grid_core::{BigUint, Direction, Mask, Metric, Offset, Pos, Size};
use itertools::iproduct;
use polyomino::{Freedom, Pieces, Polyomino, Puzzle, Tiler, enumerate};

const BOARD: Size = Size::new(6, 10);

/// Keeping X in one quadrant leaves one tiling of each four that the board's symmetries relate.
fn dancing_links(pieces: &[Polyomino], x_in_one_quadrant: bool) -> BigUint {
    let mut options: Vec<Vec<dlx::Uint>> = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let restricted = x_in_one_quadrant && piece.letter() == Some('X');
        for (form, corner) in iproduct!(piece.orientations(Freedom::Free), BOARD.cells()) {
            let cells = form
                .cells()
                .map(|cell| BOARD.index(corner + (cell - Pos::ORIGIN)));
            let items: Option<Vec<usize>> = cells.chain([Some(BOARD.area() + number)]).collect();
            let allowed = !restricted || corner.row < 2 && corner.col < 4;
            options.extend(
                items
                    .filter(|_| allowed)
                    .map(|items| items.into_iter().map(|item| item as dlx::Uint).collect()),
            );
        }
    }
    let mut problem = dlx::x::make_problem(72, 0, &options, dlx::OptOrder::Seq);
    let (mut solver, mut chooser) = (
        dlx::Solver::new(&mut problem),
        mrv_chooser(prefer_any(), no_tiebreak()),
    );
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(()))
        .count()
        .into()
}

/// The most dominoes, by petgraph's maximum matching.
fn most_dominoes(board: &Mask) -> usize {
    let index = |cell| board.size().index(cell).map(|index| index as u32);
    let pairs = iproduct!(board.open_cells(), [Direction::Right, Direction::Down])
        .filter(|&(cell, way)| board.is_open(cell + way));
    let graph = UnGraph::<(), ()>::from_edges(
        pairs.filter_map(|(cell, way)| index(cell).zip(index(cell + way))),
    );
    maximum_matching(&graph).len()
}

fn finding() {
    let square = |side| Mask::new(Size::new(side, side));
    let holed = |count, shape: &[Offset]| {
        let (mut board, mut rng) = (square(100), fastrand::Rng::with_seed(1));
        while board.count_solid() < count {
            let at = Pos::new(rng.i32(2..97), rng.i32(2..97));
            if at
                .within(2, Metric::Chebyshev)
                .all(|cell| board.is_open(cell))
            {
                board.set_all(shape.iter().map(|&offset| at + offset), true);
            }
        }
        board
    };
    let repeated = |shape: &str| Pieces::new().with_unlimited(shape.parse().unwrap());
    let board = holed(600, &[Offset::ZERO, Offset::new(0, 1)]);
    let dominoes = Puzzle::new(board.clone(), &repeated("##"), Freedom::Free).unwrap();
    let [ours, peer] = race([
        &mut || {
            Tiler::new(&dominoes)
                .pack()
                .unwrap()
                .tiling()
                .placements()
                .len()
        },
        &mut || most_dominoes(&board),
    ]);
    report("dominoes on 100x100 with holes", ours, peer);

    let hexominoes = Pieces::set("hexominoes", Freedom::Free).unwrap();
    let frame = Mask::from_fn(Size::new(15, 15), |cell| {
        (6..9).contains(&cell.row) && (5..10).contains(&cell.col)
    });
    for (name, board, pieces) in [
        (
            "hexominoes on a triangle",
            Mask::from_fn(Size::new(20, 20), |cell| cell.col > cell.row),
            hexominoes.clone(),
        ),
        ("hexominoes on 15x15 less 3x5", frame, hexominoes.clone()),
        (
            "hexominoes on 14x15",
            Mask::new(Size::new(14, 15)),
            hexominoes,
        ),
        (
            "L trominoes on 100x100 with holes",
            holed(100, &[Offset::ZERO]),
            repeated("##/#."),
        ),
        (
            "L trominoes on 128x128 less a cell",
            Mask::from_fn(Size::new(128, 128), |cell| cell == Pos::new(85, 40)),
            repeated("##/#."),
        ),
        ("T tetrominoes on 40x40", square(40), repeated("###/.#.")),
        ("bars of four on 30x30", square(30), repeated("####")),
    ] {
        let puzzle = Puzzle::new(board, &pieces, Freedom::Free).unwrap();
        let [time] = race([&mut || Tiler::new(&puzzle).find().is_ok()]);
        println!(
            "{name}: {time:.1} ms, {}",
            Tiler::new(&puzzle)
                .find()
                .map_or_else(|proof| proof.to_string(), |_| "tiled".into())
        );
    }
}

fn main() {
    finding();
    let shapes: Vec<Polyomino> = enumerate(5, Freedom::Free).collect();
    let pieces: Pieces = shapes.iter().cloned().collect();
    let puzzle = || Puzzle::new(Mask::new(BOARD), &pieces, Freedom::Free).unwrap();
    for (name, distinct) in [("2,339 distinct tilings", true), ("all 9,356", false)] {
        let count = |threads| {
            let puzzle = puzzle();
            let tiler = Tiler::new(&puzzle).threads(threads);
            if distinct {
                tiler.count_distinct()
            } else {
                tiler.count()
            }
            .unwrap()
        };
        let [peer, one, all] = race([
            &mut || dancing_links(&shapes, distinct),
            &mut || count(1),
            &mut || count(0),
        ]);
        report(&format!("{name}, one thread"), one, peer);
        report(&format!("{name}, every core"), all, peer);
    }
    for (shape, height, width) in [
        ("##", 12, 12),
        ("##", 2, 200),
        ("####/.#..", 10, 20),
        ("####/.#..", 15, 15),
        ("###/##.", 10, 20),
        ("####/#...", 10, 20),
    ] {
        let pieces = Pieces::new().with_unlimited(shape.parse().unwrap());
        let puzzle =
            Puzzle::new(Mask::new(Size::new(height, width)), &pieces, Freedom::Free).unwrap();
        let [time] = race([&mut || Tiler::new(&puzzle).count()]);
        println!("{shape} repeated on {height}x{width}: {time:.1} ms");
    }
}
