//! Sets, letters, titles, and the labels of pictures.

use itertools::Itertools;
use polyomino::grid_core::{Board, Cubes, Hexagons, Squares};
use polyomino::{Freedom, NoTiling, PieceSets, Pieces, Puzzle, PuzzleError, SetError, Tiler};

use crate::{one_of_each, open, puzzle, set, shape};

fn letters(text: &str) -> Board<Squares, char> {
    Board::from_grid(Squares, text.parse().unwrap())
}

fn names(pieces: &Pieces) -> String {
    (0..pieces.len()).map(|piece| pieces.name(piece)).join(" ")
}

#[test]
fn a_placed_piece_uses_up_its_namesake_or_else_another_of_its_shape() {
    let pieces = Pieces::from_letters(&letters("AA.BB.CC"));
    let puzzle = |board| Puzzle::from_letters(&letters(board), &pieces, Freedom::Free);
    let lacks_area = |puzzle: &Puzzle| {
        matches!(
            Tiler::new(puzzle).find().unwrap_err().reason(),
            Some(NoTiling::Area(_))
        )
    };
    let roomy = puzzle("ZZ#AA").unwrap();
    let solution = roomy.solution(&Tiler::new(&roomy).find().unwrap());
    assert_eq!(solution.picture().to_string(), "Z Z # A A");
    assert_eq!(solution.unused(), ["C"]);
    assert!(lacks_area(&roomy.using_all()));
    assert!(lacks_area(&puzzle("BB\n..\n..\n..").unwrap()));
    let refusal = PuzzleError::NoSuchPiece {
        letter: 'A',
        at: vec![0, 1],
    };
    assert_eq!(puzzle(".AAA").err(), Some(refusal));
}

#[test]
fn sets_have_their_usual_names() {
    assert_eq!(
        names(&Pieces::set("Tetrominoes", Freedom::OneSided).unwrap()),
        "I L J O S Z T"
    );
    assert_eq!(names(&set("pentominoes:llx")), "L L X");
    assert_eq!(
        names(
            &set("trominoes")
                .and(set("tetrominoes:T"))
                .and(set("dominoes"))
        ),
        "1 2 T 4"
    );
}

#[test]
fn sets_have_their_usual_sizes() {
    fn size<G: PieceSets>(name: &str, freedom: Freedom) -> Result<usize, SetError> {
        Pieces::<G>::set(name, freedom).map(|pieces| pieces.len())
    }
    assert_eq!(size::<Squares>("pentominoes", Freedom::OneSided), Ok(18));
    assert_eq!(size::<Squares>("heptominoes", Freedom::Free), Ok(108));
    assert_eq!(size::<Hexagons>("pentahexes", Freedom::Free), Ok(22));
    assert_eq!(size::<Cubes>("pentominoes", Freedom::OneSided), Ok(12));
    assert_eq!(size::<Cubes>("pentacubes", Freedom::OneSided), Ok(29));
    assert_eq!(
        size::<Squares>("soma", Freedom::Free),
        Err(SetError::OtherGrid("cubes"))
    );
    assert_eq!(
        size::<Squares>("hexominoes:L", Freedom::Free),
        Err(SetError::NoLetters)
    );
    assert_eq!(
        size::<Squares>("dominos", Freedom::Free),
        Err(SetError::UnknownSet)
    );
    for name in ["tetrominoes:A", "tetrominoes:"] {
        let refusal = SetError::UnknownLetter("ILOST".into());
        assert_eq!(size::<Squares>(name, Freedom::Free), Err(refusal));
    }
}

/// The labels of single cells with these names, in a row.
fn labels(names: &[&str]) -> Vec<String> {
    let mut pieces = Pieces::new();
    for &name in names {
        pieces = pieces.with_named(name, shape("#"), 1);
    }
    let puzzle = puzzle(open(1, names.len()), &pieces);
    let solution = puzzle.solution(&Tiler::new(&puzzle).find().unwrap());
    let picture = solution.picture().to_string();
    let labels = picture.split_whitespace().map(String::from).collect_vec();
    for (label, name) in labels.iter().zip(names) {
        let is_in_key = solution
            .key()
            .any(|(short, long)| label.starts_with(short) && long == *name);
        assert!(is_in_key || label.starts_with(name), "{label} for {name}");
    }
    labels
}

#[test]
fn names_that_begin_alike_are_told_apart() {
    assert_eq!(labels(&["Red", "Orange"]), ["Red", "Oran"]);
    assert_eq!(
        labels(&["Piece 1", "Piece 12", "Piece 13"]),
        ["P1", "P12", "P13"]
    );
    assert_eq!(
        labels(&["Left arm", "Left leg", "Left"]),
        ["Larm", "Lleg", "Left"]
    );
    assert_eq!(labels(&["Piece 1", "Piece 2", "P1"]), ["A", "P2", "P1"]);
    assert_eq!(
        labels(&["Blue", "Blue", "Blur", "Blur"]),
        ["Bea", "Beb", "Bra", "Brb"]
    );
    assert!(
        labels(&["Corner left 1", "Corner left 2", "Corner right"])
            .iter()
            .all_unique()
    );
}

#[test]
fn copies_of_one_shape_keep_their_own_names() {
    let puzzle = puzzle(open(1, 4), &one_of_each(&["##", "#/#", "##"]));
    let solution = puzzle.solution(&Tiler::new(&puzzle).find().unwrap());
    assert_eq!(solution.picture().to_string(), "1 1 2 2");
    assert_eq!(solution.unused(), ["3"]);
}
