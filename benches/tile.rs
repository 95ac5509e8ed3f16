//! Counting the tilings of 6×10 by the twelve pentominoes, beside dancing links.

use benches::{race, report};
use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use grid_core::{BigUint, Mask, Pos, Size};
use itertools::iproduct;
use polyomino::{Freedom, Pieces, Polyomino, Puzzle, Tiler, enumerate};

const BOARD: Size = Size::new(6, 10);

/// Keeping X in one quadrant leaves one tiling of each four that the board's symmetries relate.
fn dancing_links(pieces: &[Polyomino], x_in_one_quadrant: bool) -> BigUint {
    let mut options: Vec<Vec<dlx::Uint>> = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let restricted = x_in_one_quadrant && piece.letter() == Some('X');
        for (form, corner) in iproduct!(piece.orientations(Freedom::Free), BOARD.cells()) {
            let cells = form.cells().map(|cell| BOARD.index(corner + (cell - Pos::ORIGIN)));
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
    let (mut solver, mut chooser) =
        (dlx::Solver::new(&mut problem), mrv_chooser(prefer_any(), no_tiebreak()));
    std::iter::from_fn(|| solver.next_solution(&mut chooser).then_some(())).count().into()
}

fn main() {
    let shapes: Vec<Polyomino> = enumerate(5, Freedom::Free).collect();
    let pieces: Pieces = shapes.iter().cloned().collect();
    let puzzle = || Puzzle::new(Mask::new(BOARD), &pieces, Freedom::Free).unwrap();
    for (name, distinct) in [("2,339 distinct tilings", true), ("all 9,356", false)] {
        let count = |threads| {
            let puzzle = puzzle();
            let tiler = Tiler::new(&puzzle).threads(threads);
            if distinct { tiler.count_distinct() } else { tiler.count() }.unwrap()
        };
        let [peer, one, all] =
            race([&mut || dancing_links(&shapes, distinct), &mut || count(1), &mut || count(0)]);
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
        let puzzle = Puzzle::new(Mask::new(Size::new(height, width)), &pieces, Freedom::Free).unwrap();
        let [time] = race([&mut || Tiler::new(&puzzle).count()]);
        println!("{shape} repeated on {height}x{width}: {time:.1} ms");
    }
}
