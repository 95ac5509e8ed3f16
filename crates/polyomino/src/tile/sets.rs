//! The usual sets of pieces, with their usual names.

use grid_core::{Cubes, Hexagons, Pos3, Squares, Tessellation};

use super::pieces::Pieces;
use crate::enumerate::polyforms;
use crate::shape::{Freedom, PENTOMINOES, Polyform, Polyomino};

/// By their number of cells, from one.
const POLYOMINOES: [&str; 10] = [
    "monominoes",
    "dominoes",
    "trominoes",
    "tetrominoes",
    "pentominoes",
    "hexominoes",
    "heptominoes",
    "octominoes",
    "nonominoes",
    "decominoes",
];
const POLYHEXES: [&str; 8] = [
    "monohexes",
    "dihexes",
    "trihexes",
    "tetrahexes",
    "pentahexes",
    "hexahexes",
    "heptahexes",
    "octahexes",
];
const POLYCUBES: [&str; 7] = [
    "monocubes",
    "dicubes",
    "tricubes",
    "tetracubes",
    "pentacubes",
    "hexacubes",
    "heptacubes",
];

const TETROMINOES: [(char, &str); 5] = [
    ('I', "####"),
    ('L', "#./#./##"),
    ('O', "##/##"),
    ('S', ".##/##."),
    ('T', "###/.#."),
];

/// The shapes of three or four cubes that are not boxes, as layer, row and column.
const SOMA: [&[[i32; 3]]; 7] = [
    &[[0, 0, 0], [0, 0, 1], [0, 1, 0]],
    &[[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 1, 0]],
    &[[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 1, 1]],
    &[[0, 0, 0], [0, 0, 1], [0, 1, 1], [0, 1, 2]],
    &[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 1]],
    &[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 0]],
    &[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]],
];

/// Why a name is not that of a set of pieces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetError {
    /// There is no such set on any grid.
    #[error(
        "not one of the sets from monominoes to decominoes (such as pentominoes), from monohexes \
         to octahexes, from monocubes to heptacubes, or soma"
    )]
    UnknownSet,
    /// The set is made of other cells than the board, which are named here.
    #[error("these pieces are made of {0}, and the board is not")]
    OtherGrid(&'static str),
    /// The letters pick nothing from the set, whose own letters these are.
    #[error("the letters after the colon must be among {0}")]
    UnknownLetter(String),
    /// Letters were given for a set that has none.
    #[error("only tetrominoes and pentominoes have letters to pick by")]
    NoLetters,
}

/// A grid with named sets of pieces, for [`Pieces::set`].
pub trait PieceSets: Tessellation {
    /// The set with this name, which is in lower case, or those of its pieces that `letters` pick.
    ///
    /// # Errors
    /// If there is no such set on this grid, or it has no such letter.
    fn pieces(
        name: &str,
        letters: Option<&str>,
        freedom: Freedom,
    ) -> Result<Pieces<Self>, SetError>;
}

impl<G: PieceSets> Pieces<G> {
    /// One of each piece of a named set, in any letter case.
    ///
    /// | grid | sets |
    /// |---|---|
    /// | squares | `monominoes`, `dominoes`, `trominoes`, … `decominoes` |
    /// | hexagons | `monohexes`, `dihexes`, `trihexes`, … `octahexes` |
    /// | cubes | `monocubes`, `dicubes`, `tricubes`, … `heptacubes`; `soma`; those of squares |
    ///
    /// Letters pick from the tetrominoes (`ILOST`) and the pentominoes, as in `pentominoes:LYT`, and
    /// a repeated letter picks a copy. Pieces that may not flip come with their mirror images: `F'`
    /// for `F`, but among tetrominoes `J` for `L` and `Z` for `S`.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces};
    ///
    /// let pieces: Pieces = Pieces::set("pentominoes:FX", Freedom::OneSided)?;
    /// assert_eq!([0, 1, 2].map(|piece| pieces.name(piece)), ["F", "F'", "X"]);
    /// # Ok::<(), polyomino::SetError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such set on this grid, or it has no such letter.
    pub fn set(name: &str, freedom: Freedom) -> Result<Self, SetError> {
        let name = name.to_ascii_lowercase();
        match name.split_once(':') {
            Some((name, letters)) => G::pieces(name, Some(letters), freedom),
            None => G::pieces(&name, None, freedom),
        }
    }
}

impl PieceSets for Squares {
    fn pieces(name: &str, letters: Option<&str>, freedom: Freedom) -> Result<Pieces, SetError> {
        match name {
            "tetrominoes" => lettered(&TETROMINOES, letters, freedom),
            "pentominoes" => lettered(&PENTOMINOES, letters, freedom),
            _ => numbered(&POLYOMINOES, name, letters, freedom),
        }
    }
}

impl PieceSets for Hexagons {
    fn pieces(
        name: &str,
        letters: Option<&str>,
        freedom: Freedom,
    ) -> Result<Pieces<Self>, SetError> {
        numbered(&POLYHEXES, name, letters, freedom)
    }
}

impl PieceSets for Cubes {
    fn pieces(
        name: &str,
        letters: Option<&str>,
        freedom: Freedom,
    ) -> Result<Pieces<Self>, SetError> {
        if POLYOMINOES.contains(&name) {
            // Turning a flat piece over in space gives its mirror image.
            let on_squares = match freedom {
                Freedom::Fixed => Freedom::Fixed,
                Freedom::OneSided | Freedom::Free => Freedom::Free,
            };
            let flat = Squares::pieces(name, letters, on_squares)?;
            Ok(flat.map_shapes(|shape| Polyform::from_joined(shape.cells().map(Pos3::from))))
        } else if name != "soma" {
            numbered(&POLYCUBES, name, letters, freedom)
        } else if letters.is_some() {
            Err(SetError::NoLetters)
        } else {
            let shapes = SOMA
                .iter()
                .map(|cells| cells.iter().copied().map(Pos3::from));
            Ok(shapes.map(Polyform::from_joined).collect())
        }
    }
}

/// All shapes of the size that `name` has in its `family`.
fn numbered<G: Tessellation>(
    family: &[&str],
    name: &str,
    letters: Option<&str>,
    freedom: Freedom,
) -> Result<Pieces<G>, SetError> {
    match family.iter().position(|&known| known == name) {
        Some(_) if letters.is_some() => Err(SetError::NoLetters),
        Some(index) => Ok(polyforms(index + 1, freedom).collect()),
        None if POLYOMINOES.contains(&name) => Err(SetError::OtherGrid("squares")),
        None if POLYHEXES.contains(&name) => Err(SetError::OtherGrid("hexagons")),
        None if POLYCUBES.contains(&name) || name == "soma" => Err(SetError::OtherGrid("cubes")),
        None => Err(SetError::UnknownSet),
    }
}

fn lettered(
    set: &[(char, &str)],
    picked: Option<&str>,
    freedom: Freedom,
) -> Result<Pieces, SetError> {
    let letters: String = set.iter().map(|&(letter, _)| letter).collect();
    let unknown = || SetError::UnknownLetter(letters.clone());
    let mut pieces = Pieces::new();
    for letter in picked
        .unwrap_or(&letters)
        .chars()
        .filter(|&mark| mark != ',')
    {
        let &(letter, rows) = set
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&letter))
            .ok_or_else(unknown)?;
        let shape = rows.parse().expect("the tables hold shapes");
        pieces = pieces.and(sides(letter, &shape, freedom));
    }
    if pieces.is_empty() {
        Err(unknown())
    } else {
        Ok(pieces)
    }
}

/// The pieces into which a free shape falls when it has only this freedom.
fn sides(letter: char, shape: &Polyomino, freedom: Freedom) -> Pieces {
    let turns = shape.orientations(Freedom::OneSided);
    let mut pieces = Pieces::new();
    let mut covered = Vec::new();
    for side in shape.orientations(Freedom::Free) {
        if covered.contains(&side) {
            continue;
        }
        covered.extend(side.orientations(freedom));
        let name = match letter {
            _ if turns.contains(&side) => letter.to_string(),
            'L' if shape.area() == 4 => "J".into(),
            'S' => "Z".into(),
            _ => format!("{letter}'"),
        };
        pieces = pieces.with_named(name, side, 1);
    }
    pieces
}
