//! The usual sets of pieces, with their usual names.

use super::Pieces;
use crate::{Freedom, Polyomino, enumerate};

/// By their number of cells, from two.
const SETS: [&str; 5] = [
    "dominoes",
    "trominoes",
    "tetrominoes",
    "pentominoes",
    "hexominoes",
];
const TETROMINOES: [(char, &str); 5] = [
    ('I', "####"),
    ('L', "#./#./##"),
    ('O', "##/##"),
    ('S', ".##/##."),
    ('T', "###/.#."),
];

/// Why a name is not that of a set of pieces.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetError {
    /// There is no such set.
    #[error("not one of the sets {}", SETS.join(", "))]
    UnknownSet,
    /// The letters pick nothing from the set, whose own letters these are.
    #[error(
        "the letters after the colon must be among {0:?}; only tetrominoes and pentominoes have letters"
    )]
    UnknownLetter(String),
}

impl Pieces {
    /// One of each of the `dominoes`, `trominoes`, `tetrominoes`, `pentominoes` or `hexominoes`, or those of them that
    /// letters pick, as in `pentominoes:LYT`. A repeated letter picks a copy.
    ///
    /// Pieces that may not flip come with their mirror images: `F'` for `F`, but `J` for `L` and `Z` for `S`. So
    /// the tetrominoes are picked by `ILOST` alone.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces};
    ///
    /// let pieces = Pieces::set("pentominoes:FX", Freedom::OneSided)?;
    /// assert_eq!([0, 1, 2].map(|piece| pieces.name(piece)), ["F", "F'", "X"]);
    /// # Ok::<(), polyomino::SetError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such set, or it has no such letter.
    pub fn set(name: &str, freedom: Freedom) -> Result<Self, SetError> {
        let (set, picked) = name
            .split_once(':')
            .map_or((name, None), |(set, picked)| (set, Some(picked)));
        let cells = 2 + SETS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(set))
            .ok_or(SetError::UnknownSet)?;
        let letters = match cells {
            4 => "ILOST",
            5 => "FILNPTUVWXYZ",
            _ if picked.is_none() => return Ok(enumerate(cells, freedom).collect()),
            _ => "",
        };
        let shape = |letter| match cells {
            4 => TETROMINOES
                .iter()
                .find(|known| known.0 == letter)?
                .1
                .parse()
                .ok(),
            _ => Polyomino::pentomino(letter).filter(|_| cells == 5),
        };
        let (mut pieces, unknown) = (Self::new(), || SetError::UnknownLetter(letters.into()));
        for letter in picked
            .unwrap_or(letters)
            .chars()
            .filter(|&mark| mark != ',')
            .map(|letter| letter.to_ascii_uppercase())
        {
            let shape: Polyomino = shape(letter).ok_or_else(unknown)?;
            let mut forms = shape.orientations(Freedom::Free);
            while let Some(form) = forms.first().cloned() {
                let name = match letter {
                    _ if shape.orientations(Freedom::OneSided).contains(&form) => {
                        letter.to_string()
                    }
                    'L' if cells == 4 => "J".into(),
                    'S' => "Z".into(),
                    _ => format!("{letter}'"),
                };
                forms.retain(|other| !form.orientations(freedom).contains(other));
                pieces = pieces.with_named(name, form, 1);
            }
        }
        if pieces.is_empty() {
            Err(unknown())
        } else {
            Ok(pieces)
        }
    }
}
