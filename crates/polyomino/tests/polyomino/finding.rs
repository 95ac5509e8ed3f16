//! One tiling or a few, on boards too wide to search whole.

use itertools::Itertools;
use polyomino::grid_core::{
    BigUint, Board, Cubes, Hexagons, Limits, Mask, NoSolution, Pos, Search, Size, Size3,
    Tessellation,
};
use polyomino::{Freedom, NoTiling, Pieces, Placement, Puzzle, PuzzleError, Tiler, Tiling};

use crate::{one_of_each, open, puzzle, repeated, set};

fn tiler<G: Tessellation>(puzzle: &Puzzle<G>, states: u64) -> Tiler<'_, G> {
    Tiler::new(puzzle).limits(Limits::new().max_states(states))
}

fn covers<G: Tessellation>(tiling: &Tiling<G>, puzzle: &Puzzle<G>) -> bool {
    let cells = tiling
        .placements()
        .iter()
        .flat_map(Placement::cells)
        .copied();
    cells.sorted().eq(puzzle.board().open_cells().sorted())
}

/// The number of pieces in the tiling that is found.
fn find<G: Tessellation>(puzzle: &Puzzle<G>) -> Result<usize, NoTiling<G::Cell>> {
    match tiler(puzzle, 20_000_000).find() {
        Ok(tiling) => {
            assert!(covers(&tiling, puzzle));
            Ok(tiling.placements().len())
        }
        Err(NoSolution::Unsolvable(proof)) => Err(proof),
        Err(stopped) => panic!("{stopped}"),
    }
}

fn square_without(side: usize, holes: &[Pos]) -> Mask {
    Mask::from_fn(Size::new(side, side), |cell| holes.contains(&cell))
}

/// A room of 40×40 above a small drawing, whose first row is row 40.
fn room_above(drawing: &str) -> Mask {
    let drawing = Mask::from_slashed(drawing).unwrap();
    Mask::from_fn(Size::new(44, 40), |cell| {
        cell.row >= 40 && !drawing.is_open(Pos::new(cell.row - 40, cell.col))
    })
}

#[test]
fn wide_boards_are_tiled() {
    let triangle = Mask::from_fn(Size::new(20, 20), |cell| cell.col > cell.row);
    assert_eq!(find(&puzzle(triangle, &set("hexominoes"))), Ok(35));
    assert_eq!(find(&puzzle(open(40, 44), &repeated("###/.#."))), Ok(440));
    let one_hole = square_without(64, &[Pos::new(17, 40)]);
    assert_eq!(find(&puzzle(one_hole, &repeated("##/#."))), Ok(1365));
    let two_holes = square_without(60, &[Pos::new(3, 3), Pos::new(50, 57)]);
    assert_eq!(find(&puzzle(two_holes, &repeated("##"))), Ok(1799));
}

#[test]
fn wide_boards_of_other_grids_are_tiled() {
    let field = Board::new(Hexagons::OddRows, Size::new(40, 40), false);
    let tetrahexes = Pieces::set("tetrahexes", Freedom::Free).unwrap().repeated();
    assert_eq!(
        find(&Puzzle::on(field, &tetrahexes, Freedom::Free).unwrap()),
        Ok(400)
    );
    let block = Board::new(Cubes, Size3::new(12, 12, 12), false);
    let tees = Pieces::set("tetrominoes:T", Freedom::OneSided)
        .unwrap()
        .repeated();
    assert_eq!(
        find(&Puzzle::on(block, &tees, Freedom::OneSided).unwrap()),
        Ok(432)
    );
}

#[test]
fn a_proof_is_named() {
    let why = find(&puzzle(open(14, 15), &set("hexominoes")))
        .unwrap_err()
        .to_string();
    assert!(
        why.starts_with("105 of the board's 210 cells are on one colour of a chessboard"),
        "{why}"
    );
    let bars = find(&puzzle(open(30, 30), &repeated("####")));
    assert!(matches!(bars, Err(NoTiling::Colouring(_))), "{bars:?}");
    let island = puzzle(room_above("####/#.##/..../##.#"), &repeated("##"));
    assert_eq!(find(&island), Err(NoTiling::Region(Pos::new(41, 1))));
}

#[test]
fn hopeless_areas_fail_without_a_search() {
    let cut_corners = square_without(40, &[Pos::ORIGIN, Pos::new(39, 39)]);
    let two_odd_rooms = Mask::from_fn(Size::new(41, 83), |cell| cell.col == 41);
    for puzzle in [
        puzzle(open(99, 99), &repeated("##")),
        puzzle(cut_corners, &repeated("##")),
        puzzle(two_odd_rooms, &repeated("##/#.")),
        puzzle(open(9, 9), &one_of_each(&["##", "#"])),
    ] {
        assert!(tiler(&puzzle, 0).find().unwrap_err().reason().is_some());
        assert_eq!(tiler(&puzzle, 0).count(), Ok(BigUint::ZERO));
    }
}

#[test]
fn a_count_or_a_list_that_a_quick_proof_settles_is_not_searched() {
    for puzzle in [
        puzzle(room_above("##.####.#/#...##..."), &repeated("##")),
        puzzle(room_above("####/#.##/..../##.#"), &repeated("##")),
        puzzle(
            room_above(".###/.###/.###/####"),
            &one_of_each(&["##/##", "##/#."]).repeated(),
        ),
    ] {
        assert_eq!(tiler(&puzzle, 100_000).count_distinct(), Ok(BigUint::ZERO));
        let mut tilings = tiler(&puzzle, 100_000).tilings();
        assert_eq!(tilings.next(), None);
        assert!(tilings.proof().is_some());
    }
}

#[test]
fn a_list_goes_on_from_a_tiling_that_backtracking_could_not_find() {
    let puzzle = puzzle(open(30, 30), &set("pentominoes:Y").repeated());
    for tilings in [
        tiler(&puzzle, 2_000_000).tilings(),
        tiler(&puzzle, 2_000_000).distinct_tilings(),
    ] {
        let listed = tilings.take(10).map(Result::unwrap).collect_vec();
        assert_eq!(listed.iter().unique().count(), 10);
        assert!(listed.iter().all(|tiling| covers(tiling, &puzzle)));
    }
}

#[test]
fn looking_ahead_loses_no_tiling() {
    let puzzle = puzzle(open(2, 3), &repeated("##"));
    let mut tilings = Tiler::new(&puzzle).tilings();
    for _ in 0..3 {
        assert!(!tilings.is_complete());
        assert!(tilings.next().is_some());
    }
    assert!(tilings.is_complete());
    assert_eq!(tilings.next(), None);
}

#[test]
fn an_easy_wide_board_is_tiled_without_wandering() {
    for board in [open(30, 30), open(35, 31)] {
        assert!(
            tiler(&puzzle(board, &set("pentominoes").repeated()), 1000)
                .find()
                .is_ok()
        );
    }
}

#[test]
fn cells_are_reported_where_they_were_drawn() {
    let puzzle = puzzle(
        Mask::from_slashed("####/##..").unwrap(),
        &one_of_each(&["###", "#/#"]),
    );
    let tiling = Tiler::new(&puzzle).find().unwrap();
    assert_eq!(
        tiling.placements()[0].cells(),
        [Pos::new(1, 2), Pos::new(1, 3)]
    );
    assert_eq!(tiling.placements()[0].piece(), 1);
    assert_eq!(
        Search::new(&puzzle).bfs().into_plan().unwrap().moves(),
        tiling.placements()
    );
}

#[test]
fn many_pieces_need_no_stack() {
    let puzzle = puzzle(open(300, 300), &repeated("##"));
    let thread = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(move || find(&puzzle));
    assert_eq!(thread.unwrap().join().unwrap(), Ok(45_000));
}

#[test]
fn too_large_a_board_is_refused() {
    let refusal = Puzzle::new(open(1025, 1024), &Pieces::new(), Freedom::Free).err();
    assert_eq!(refusal, Some(PuzzleError::TooLarge));
}

#[test]
fn an_unlimited_piece_cannot_be_used_up() {
    let puzzle = puzzle(open(2, 2), &repeated("##")).using_all();
    let why = NoTiling::Area("every piece must be placed, but one is unlimited".into());
    assert_eq!(Tiler::new(&puzzle).pack().unwrap_err().reason(), Some(&why));
    assert_eq!(find(&puzzle), Err(why));
}
