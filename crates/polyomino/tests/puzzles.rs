//! Wide boards, named pieces and packings.

use fastrand::Rng;
use itertools::Itertools;
use polyomino::grid_core::{Limit, Limits, Mask, Pos, Size};
use polyomino::{Freedom, LettersError, NoTiling, Pieces, Polyomino, Puzzle, Tiler, enumerate};

fn find(board: Mask, pieces: &Pieces) -> Result<usize, NoTiling> {
    let puzzle = Puzzle::new(board, pieces, Freedom::Free).unwrap();
    let tiling = Tiler::new(&puzzle)
        .limits(Limits::new().max_states(20_000_000))
        .find()?;
    assert!(
        tiling
            .placements()
            .iter()
            .flat_map(polyomino::Placement::cells)
            .copied()
            .sorted()
            .eq(puzzle.board().open_cells())
    );
    Ok(tiling.placements().len())
}

fn repeated(shape: &str) -> Pieces {
    Pieces::new().with_unlimited(shape.parse().unwrap())
}

#[test]
fn wide_boards_are_tiled() {
    let hexominoes = Pieces::set("hexominoes", Freedom::Free).unwrap();
    assert_eq!(
        find(
            Mask::from_fn(Size::new(20, 20), |cell| cell.col > cell.row),
            &hexominoes
        ),
        Ok(35)
    );
    assert_eq!(
        find(Mask::new(Size::new(40, 44)), &repeated("###/.#.")),
        Ok(440)
    );
    assert_eq!(
        find(
            Mask::from_fn(Size::new(64, 64), |cell| cell == Pos::new(17, 40)),
            &repeated("##/#.")
        ),
        Ok(1365)
    );
    let apart = |cell| [Pos::new(3, 3), Pos::new(50, 57)].contains(&cell);
    assert_eq!(
        find(Mask::from_fn(Size::new(60, 60), apart), &repeated("##")),
        Ok(1799)
    );
}

#[test]
fn a_proof_is_named() {
    let hexominoes = Pieces::set("hexominoes", Freedom::Free).unwrap();
    let why = find(Mask::new(Size::new(14, 15)), &hexominoes)
        .unwrap_err()
        .to_string();
    assert!(
        why.starts_with("105 of the board's 210 cells are on one colour of a chessboard"),
        "{why}"
    );
    assert!(matches!(
        find(Mask::new(Size::new(30, 30)), &repeated("####")),
        Err(NoTiling::Colouring(_))
    ));
    let island = Mask::from_slashed("#.##/..../##.#").unwrap();
    let board = Mask::from_fn(Size::new(44, 40), |cell| {
        cell.row >= 40 && !island.is_open(Pos::new(cell.row - 41, cell.col))
    });
    assert_eq!(
        find(board, &repeated("##")),
        Err(NoTiling::Region(Pos::new(41, 1)))
    );
}

#[test]
fn a_placed_piece_uses_up_its_namesake_or_else_another_of_its_shape() {
    let pieces = Pieces::from_letters(&["AA.BB.CC".parse().unwrap()]);
    let puzzle =
        |board: &str| Puzzle::from_letters(&board.parse().unwrap(), &pieces, Freedom::Free);
    let (roomy, crowded) = (puzzle("ZZ#AA").unwrap(), puzzle("BB\n..\n..\n..").unwrap());
    let solution = roomy.solution(&Tiler::new(&roomy).find().unwrap());
    assert_eq!(
        (solution.picture().to_string().as_str(), solution.unused()),
        ("Z Z # A A", vec!["C"])
    );
    assert!(matches!(
        Tiler::new(&crowded).find(),
        Err(NoTiling::Area(_))
    ));
    assert!(matches!(
        Tiler::new(&roomy.using_all()).find(),
        Err(NoTiling::Area(_))
    ));
    assert_eq!(
        puzzle(".AAA").err(),
        Some(LettersError::NoSuchPiece('A', Pos::new(0, 1)))
    );
}

#[test]
fn an_unlimited_piece_cannot_be_used_up() {
    let dominoes = Pieces::new().with_unlimited("##".parse().unwrap());
    let puzzle = Puzzle::new(Mask::new(Size::new(2, 2)), &dominoes, Freedom::Free)
        .unwrap()
        .using_all();
    let why = Some(NoTiling::Area(
        "every piece must be placed, but one is unlimited".into(),
    ));
    assert_eq!(Tiler::new(&puzzle).find().err(), why);
    assert_eq!(Tiler::new(&puzzle).pack().err(), why);
}

#[test]
fn sets_have_their_usual_names() {
    let names = |set, freedom| {
        Pieces::set(set, freedom).map(|it| (0..it.len()).map(|piece| it.name(piece)).join(" "))
    };
    assert_eq!(
        names("Tetrominoes", Freedom::OneSided).unwrap(),
        "I L J O S Z T"
    );
    assert_eq!(names("pentominoes:llx", Freedom::Free).unwrap(), "L L X");
    assert_eq!(
        Pieces::set("pentominoes", Freedom::OneSided).unwrap().len(),
        18
    );
    assert!(
        ["pentominoes:A", "pentominoes:", "hexominoes:L", "dominos"]
            .iter()
            .all(|set| names(set, Freedom::Free).is_err())
    );
}

/// The most cells that the pieces cover, by trying each piece everywhere and nowhere.
fn most_covered(board: &Mask, pieces: &[Polyomino], freedom: Freedom) -> usize {
    let Some((first, rest)) = pieces.split_first() else {
        return 0;
    };
    let mut most = most_covered(board, rest, freedom);
    for (form, corner) in first
        .orientations(freedom)
        .iter()
        .cartesian_product(board.size().cells())
    {
        let cells = form.cells().map(|cell| corner + (cell - Pos::ORIGIN));
        if cells.clone().all(|cell| board.is_open(cell)) {
            let mut after = board.clone();
            after.set_all(cells, true);
            most = most.max(first.area() + most_covered(&after, rest, freedom));
        }
    }
    most
}

#[test]
fn a_packing_covers_as_much_as_any() {
    let (shapes, mut rng) = (
        (2..=5)
            .flat_map(|cells| enumerate(cells, Freedom::OneSided))
            .collect_vec(),
        Rng::with_seed(1),
    );
    for round in 0..600 {
        let board = Mask::from_fn(Size::new(rng.usize(1..5), rng.usize(1..5)), |_| {
            rng.u8(..8) == 0
        });
        let chosen = (0..rng.usize(..5))
            .map(|_| shapes[rng.usize(..[3, shapes.len()][round % 2])].clone())
            .collect_vec();
        let freedom = [Freedom::Fixed, Freedom::OneSided, Freedom::Free][round % 3];
        let (most, all) = (
            most_covered(&board, &chosen, freedom),
            chosen.iter().map(Polyomino::area).sum::<usize>(),
        );
        let puzzle = Puzzle::new(board.clone(), &chosen.into_iter().collect(), freedom).unwrap();
        let packing = Tiler::new(&puzzle).pack().unwrap();
        let cells = packing
            .tiling()
            .placements()
            .iter()
            .flat_map(polyomino::Placement::cells)
            .unique();
        let covered = puzzle.solution(packing.tiling()).covered();
        assert_eq!(
            (
                cells.filter(|&&cell| board.is_open(cell)).count(),
                covered,
                packing.stopped()
            ),
            (most, most, None),
            "{puzzle:?}"
        );
        assert_eq!(Tiler::new(&puzzle.using_all()).pack().is_ok(), most == all);
    }
}

#[test]
fn a_roomy_box_is_packed_at_once_and_a_limit_gives_the_best_so_far() {
    let pieces =
        enumerate(5, Freedom::Free).fold(Pieces::new(), |pieces, shape| pieces.with(shape, 5));
    let limits = Limits::new().max_states(2000);
    let roomy = Puzzle::new(Mask::new(Size::new(40, 40)), &pieces, Freedom::Free)
        .unwrap()
        .using_all();
    assert_eq!(
        Tiler::new(&roomy)
            .limits(limits.clone())
            .pack()
            .unwrap()
            .tiling()
            .placements()
            .len(),
        60
    );
    let crosses = Puzzle::new(
        Mask::new(Size::new(10, 10)),
        &repeated(".#./###/.#."),
        Freedom::Free,
    )
    .unwrap();
    let [early, best] =
        [limits, Limits::new()].map(|limits| Tiler::new(&crosses).limits(limits).pack().unwrap());
    assert_eq!(
        (
            early.stopped(),
            best.stopped(),
            best.tiling().placements().len()
        ),
        (Some(Limit::States), None, 13)
    );
    assert!(early.tiling().placements().len() >= 9);
}

#[test]
fn a_tight_box_is_packed_as_a_tiling_with_gaps() {
    let hexominoes = Pieces::set("hexominoes", Freedom::Free).unwrap();
    let puzzle = Puzzle::new(Mask::new(Size::new(14, 15)), &hexominoes, Freedom::Free).unwrap();
    let packing = Tiler::new(&puzzle)
        .limits(Limits::new().max_states(20_000_000))
        .pack()
        .unwrap();
    let cells = packing
        .tiling()
        .placements()
        .iter()
        .flat_map(polyomino::Placement::cells)
        .unique();
    assert_eq!((cells.count(), packing.is_optimal()), (204, true));
}
