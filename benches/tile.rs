//! Counting and finding tilings, beside dancing links and petgraph's matching.
//!
//! An argument picks one part: `finding`, `flat`, `repeated` or `box`.

use std::time::Instant;

use benches::{is_picked, race, report};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use grid_core::petgraph::algo::maximum_matching;
use grid_core::petgraph::graph::UnGraph;
use grid_core::{
    BigUint, Board, Cubes, Direction, Mask, Metric, Offset, Pos, Pos3, Size, Size3, Squares,
    Tessellation,
};
use itertools::{Itertools, iproduct};
use polyomino::{Freedom, Pieces, Polyform, Puzzle, Tiler};

/// The places of two pentominoes in their set.
const I: usize = 1;
const X: usize = 9;

/// The cells of each way to lay a piece on an empty board.
fn placements<G: Tessellation>(board: &Board<G, bool>, piece: &Polyform<G>) -> Vec<Vec<G::Cell>> {
    let mut placements = Vec::new();
    for shape in piece.orientations(Freedom::Free) {
        let shape = shape.cells().collect_vec();
        for first in board.open_cells() {
            let cells = shape
                .iter()
                .filter_map(|&cell| G::shifted(cell, shape[0], first));
            if cells.clone().all(|cell| board.is_open(cell)) {
                placements.push(cells.collect());
            }
        }
    }
    placements
}

/// A piece in one spot.
#[derive(Clone)]
struct Fixed<G: Tessellation> {
    piece: usize,
    cells: Vec<G::Cell>,
}

/// The exact covers of the board by all pieces, of which some are fixed.
fn dancing_links<G: Tessellation>(
    board: &Board<G, bool>,
    pieces: &Pieces<G>,
    fixed: &[Fixed<G>],
) -> usize {
    let numbering = board.numbering();
    let mut options: Vec<Vec<dlx::Uint>> = Vec::new();
    for piece in 0..pieces.len() {
        let spots = match fixed.iter().find(|fixed| fixed.piece == piece) {
            Some(fixed) => vec![fixed.cells.clone()],
            None => placements(board, &pieces[piece]),
        };
        for cells in spots {
            let cells = cells.into_iter().filter_map(|cell| numbering.index(cell));
            let items = cells.chain([numbering.len() + piece]);
            options.push(items.map(|item| item as dlx::Uint).collect());
        }
    }
    let items = (numbering.len() + pieces.len()) as dlx::Uint;
    let mut problem = dlx::x::make_problem(items, 0, &options, dlx::OptOrder::Seq);
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), no_tiebreak());
    let mut covers = 0;
    while solver.next_solution(&mut chooser) {
        covers += 1;
    }
    covers
}

/// The cells when the board is reversed along some axes.
fn reflected<G: Tessellation>(
    board: &Board<G, bool>,
    cells: &[G::Cell],
    axes: &[usize],
) -> Vec<G::Cell> {
    let size = board.size();
    let sides = [size.layers(), size.flat().height(), size.flat().width()];
    let reflect = |&cell: &G::Cell| {
        let mut address = <[i32; 3]>::from(board.address(cell));
        for &axis in axes {
            address[axis] = sides[axis] as i32 - 1 - address[axis];
        }
        board.tessellation().cell_at(Pos3::from(address))
    };
    cells.iter().map(reflect).sorted().collect()
}

/// The same count by the tiler's own symmetry breaking: while some symmetries keep the fixed pieces,
/// the next of `breakers` is fixed in one spot of each orbit, weighted by the orbit's size.
fn with_symmetry_broken<G: Tessellation>(
    board: &Board<G, bool>,
    pieces: &Pieces<G>,
    fixed: &[Fixed<G>],
    breakers: &[usize],
) -> usize {
    let keeps_fixed = |axes: &Vec<usize>| {
        fixed
            .iter()
            .all(|it| reflected(board, &it.cells, axes) == it.cells)
    };
    let symmetries = (3 - G::DIMENSIONS..3)
        .powerset()
        .filter(keeps_fixed)
        .collect_vec();
    let Some((&piece, later)) = breakers.split_first().filter(|_| symmetries.len() > 1) else {
        return dancing_links(board, pieces, fixed);
    };
    let mut covers = 0;
    for cells in placements(board, &pieces[piece]) {
        let images = symmetries.iter().map(|axes| reflected(board, &cells, axes));
        let orbit = images.sorted().dedup().collect_vec();
        if orbit[0] == cells {
            let fixed = [fixed, &[Fixed { piece, cells }]].concat();
            covers += orbit.len() * with_symmetry_broken(board, pieces, &fixed, later);
        }
    }
    covers
}

fn flat() {
    let board = Board::new(Squares, Size::new(6, 10), false);
    let pieces = Pieces::set("pentominoes", Freedom::Free).unwrap();
    let puzzle = || Puzzle::on(board.clone(), &pieces, Freedom::Free).unwrap();
    let [peer, one, all] = race([
        &mut || (with_symmetry_broken(&board, &pieces, &[], &[X]) / 4).into(),
        &mut || Tiler::new(&puzzle()).threads(1).count_distinct().unwrap(),
        &mut || Tiler::new(&puzzle()).count_distinct().unwrap(),
    ]);
    report("2,339 distinct tilings, one thread", one, peer);
    report("2,339 distinct tilings, every core", all, peer);
    let [peer, one, all] = race([
        &mut || dancing_links(&board, &pieces, &[]).into(),
        &mut || Tiler::new(&puzzle()).threads(1).count().unwrap(),
        &mut || Tiler::new(&puzzle()).count().unwrap(),
    ]);
    report("all 9,356, one thread", one, peer);
    report("all 9,356, every core", all, peer);
}

/// The peer takes minutes, so each contestant runs once.
fn in_a_box() {
    let board = Board::new(Cubes, Size3::new(3, 4, 5), false);
    let pieces = Pieces::set("pentominoes", Freedom::OneSided).unwrap();
    let puzzle = || Puzzle::on(board.clone(), &pieces, Freedom::OneSided).unwrap();
    let time = |count: &dyn Fn() -> BigUint| {
        let start = Instant::now();
        assert_eq!(count(), 3940_u32.into());
        start.elapsed().as_secs_f64() * 1e3
    };
    let one = time(&|| Tiler::new(&puzzle()).threads(1).count_distinct().unwrap());
    let all = time(&|| Tiler::new(&puzzle()).count_distinct().unwrap());
    let peer = time(&|| (with_symmetry_broken(&board, &pieces, &[], &[I, X]) / 8).into());
    report("3,940 packings of 3x4x5, one thread", one, peer);
    report("3,940 packings of 3x4x5, every core", all, peer);
}

fn repeated(shape: &str) -> Pieces {
    Pieces::new().with_unlimited(shape.parse().unwrap())
}

fn square(side: usize) -> Mask {
    Mask::new(Size::new(side, side))
}

/// A square of 100×100 with holes of this shape, well apart.
fn with_holes(cells: usize, shape: &[Offset]) -> Mask {
    let mut board = square(100);
    let mut rng = fastrand::Rng::with_seed(1);
    while board.count_solid() < cells {
        let at = Pos::new(rng.i32(2..97), rng.i32(2..97));
        if at
            .within(2, Metric::Chebyshev)
            .all(|cell| board.is_open(cell))
        {
            board.set_all(shape.iter().map(|&offset| at + offset), true);
        }
    }
    board
}

/// The most dominoes, by petgraph's maximum matching.
fn most_dominoes(board: &Mask) -> usize {
    let index = |cell| board.size().index(cell).map(|index| index as u32);
    let edges = iproduct!(board.open_cells(), [Direction::Right, Direction::Down])
        .filter(|&(cell, way)| board.is_open(cell + way))
        .filter_map(|(cell, way)| index(cell).zip(index(cell + way)));
    maximum_matching(&UnGraph::<(), ()>::from_edges(edges)).len()
}

/// Prints the time to set a puzzle up and to decide it.
fn find(name: &str, board: &Mask, pieces: &Pieces) {
    let solve = || {
        let puzzle = Puzzle::new(board.clone(), pieces, Freedom::Free).unwrap();
        Tiler::new(&puzzle).find()
    };
    let [time] = race([&mut || solve().is_ok()]);
    match solve() {
        Ok(_) => println!("{name}: {time:.1} ms, tiled"),
        Err(proof) => println!("{name}: {time:.1} ms, {proof}"),
    }
}

fn finding() {
    let board = with_holes(600, &[Offset::ZERO, Offset::new(0, 1)]);
    let mut pack = || {
        let puzzle = Puzzle::new(board.clone(), &repeated("##"), Freedom::Free).unwrap();
        Tiler::new(&puzzle).pack().unwrap().placements().len()
    };
    let [ours, peer] = race([&mut pack, &mut || most_dominoes(&board)]);
    report("dominoes on 100x100 with holes", ours, peer);

    let hexominoes = Pieces::set("hexominoes", Freedom::Free).unwrap();
    let triangle = Mask::from_fn(Size::new(20, 20), |cell| cell.col > cell.row);
    let is_in_window = |cell: Pos| (6..9).contains(&cell.row) && (5..10).contains(&cell.col);
    let frame = Mask::from_fn(Size::new(15, 15), is_in_window);
    find("hexominoes on a triangle", &triangle, &hexominoes);
    find("hexominoes on 15x15 less 3x5", &frame, &hexominoes);
    find(
        "hexominoes on 14x15",
        &Mask::new(Size::new(14, 15)),
        &hexominoes,
    );

    let corners = repeated("##/#.");
    let less_a_cell = Mask::from_fn(Size::new(128, 128), |cell| cell == Pos::new(85, 40));
    find(
        "L trominoes on 100x100 with holes",
        &with_holes(100, &[Offset::ZERO]),
        &corners,
    );
    find("L trominoes on 128x128 less a cell", &less_a_cell, &corners);
    find("T tetrominoes on 40x40", &square(40), &repeated("###/.#."));
    find("bars of four on 30x30", &square(30), &repeated("####"));
}

fn counting_repeated() {
    for (shape, height, width) in [
        ("##", 12, 12),
        ("##", 2, 200),
        ("####/.#..", 10, 20),
        ("####/.#..", 15, 15),
        ("###/##.", 10, 20),
        ("####/#...", 10, 20),
    ] {
        let board = Mask::new(Size::new(height, width));
        let puzzle = Puzzle::new(board, &repeated(shape), Freedom::Free).unwrap();
        let [time] = race([&mut || Tiler::new(&puzzle).count()]);
        println!("{shape} repeated on {height}x{width}: {time:.1} ms");
    }
}

fn main() {
    if is_picked("finding") {
        finding();
    }
    if is_picked("flat") {
        flat();
    }
    if is_picked("repeated") {
        counting_repeated();
    }
    if is_picked("box") {
        in_a_box();
    }
}
