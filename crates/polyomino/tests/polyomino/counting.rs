//! Counts that are known from elsewhere.

use polyomino::grid_core::{
    BigUint, Board, Cubes, Hexagons, Mask, Pos, Rect, Size, Size3, Tessellation,
};
use polyomino::{Freedom, Pieces, Puzzle, Tiler};

use crate::{one_of_each, open, puzzle, repeated, set};

fn count<G: Tessellation>(puzzle: &Puzzle<G>) -> String {
    Tiler::new(puzzle).count().unwrap().to_string()
}

fn distinct<G: Tessellation>(puzzle: &Puzzle<G>) -> String {
    Tiler::new(puzzle).count_distinct().unwrap().to_string()
}

#[test]
fn the_pentominoes_have_their_published_counts() {
    let centre = Rect::new(Pos::new(3, 3), Size::new(2, 2));
    let chessboard = Mask::from_fn(Size::new(8, 8), |cell| centre.contains(cell));
    for (board, all, up_to_symmetry) in [
        (open(3, 20), "8", "2"),
        (open(15, 4), "1472", "368"),
        (open(6, 10), "9356", "2339"),
        (chessboard, "520", "65"),
    ] {
        let puzzle = puzzle(board, &set("pentominoes"));
        assert_eq!(count(&puzzle), all);
        assert_eq!(distinct(&puzzle), up_to_symmetry);
    }
}

#[test]
fn the_one_sided_pentominoes_have_their_published_count() {
    let pieces = Pieces::set("pentominoes", Freedom::OneSided).unwrap();
    let puzzle = Puzzle::new(open(3, 30), &pieces, Freedom::OneSided).unwrap();
    assert_eq!(distinct(&puzzle), "46");
}

#[test]
fn a_reflection_counts_only_if_the_set_is_its_own_mirror_image() {
    let one_sided = |shapes: &[&str]| {
        let puzzle = Puzzle::new(open(2, 4), &one_of_each(shapes), Freedom::OneSided).unwrap();
        [count(&puzzle), distinct(&puzzle)]
    };
    let l = "###/#..";
    let j = "###/..#";
    assert_eq!(one_sided(&[l, l, j, j]), ["2", "1"]);
    assert_eq!(one_sided(&[l, l, j, j, j]), ["2", "2"]);
}

#[test]
fn solid_puzzles_have_their_published_counts() {
    for (name, [layers, height, width], published) in [
        ("soma", [3, 3, 3], "240"),
        ("pentominoes", [2, 3, 10], "12"),
        ("pentominoes", [3, 1, 20], "2"),
        ("tetracubes", [2, 4, 4], "695"),
        ("tetracubes", [2, 2, 8], "112"),
    ] {
        let board = Board::new(Cubes, Size3::new(layers, height, width), false);
        let pieces = Pieces::set(name, Freedom::OneSided).unwrap();
        let puzzle = Puzzle::on(board, &pieces, Freedom::OneSided).unwrap();
        assert_eq!(distinct(&puzzle), published, "{name}");
    }
}

#[test]
fn the_tetrahexes_have_their_published_count() {
    let is_outside = |cell: polyomino::grid_core::Hex| !(0..7).contains(&cell.q);
    let parallelogram = Board::from_fn(Hexagons::OddRows, Size::new(4, 9), is_outside);
    let pieces = Pieces::set("tetrahexes", Freedom::Free).unwrap();
    assert_eq!(
        distinct(&Puzzle::on(parallelogram, &pieces, Freedom::Free).unwrap()),
        "9"
    );
}

#[test]
fn counts_are_exact_at_any_size() {
    // OEIS A004003.
    assert_eq!(
        count(&puzzle(open(12, 12), &repeated("##"))),
        "53060477521960000"
    );
    let mut shorter = BigUint::from(0_u8);
    let mut fibonacci = BigUint::from(1_u8);
    for _ in 0..200 {
        shorter += &fibonacci;
        std::mem::swap(&mut shorter, &mut fibonacci);
    }
    assert_eq!(
        count(&puzzle(open(2, 200), &repeated("##"))),
        fibonacci.to_string()
    );
}

#[test]
fn a_tall_board_of_hexagons_costs_its_cells_and_not_its_slant() {
    let column = Board::new(Hexagons::OddRows, Size::new(200_000, 1), false);
    let pairs = Pieces::set("dihexes", Freedom::Free).unwrap().repeated();
    assert_eq!(
        count(&Puzzle::on(column, &pairs, Freedom::Free).unwrap()),
        "1"
    );
}
