//! The moves of a count by frontiers.
//!
//! To count the tilings that a symmetry leaves unchanged, only the first place of each orbit is kept
//! on the board, and a move lays a piece together with all its images.

use grid_core::{Limit, Meter};
use itertools::Itertools;

use crate::tile::encoding::{Bitboard, BoardSymmetry, Encoding, Form, FormIndex, Laid};

/// The moves that cover one place.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) forms: Vec<Form>,
    /// By form: the copies that it takes.
    pub(super) copies: Vec<usize>,
}

pub(super) struct Rules<'a> {
    encoding: &'a Encoding,
    folding: Option<Folding<'a>>,
    /// The places to cover.
    pub(super) board: Bitboard,
    /// The windows that the longest move spans.
    pub(super) windows: usize,
}

struct Folding<'a> {
    symmetry: &'a BoardSymmetry,
    index: FormIndex<'a>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        encoding: &'a Encoding,
        symmetry: Option<&'a BoardSymmetry>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut rules = Self {
            encoding,
            folding: None,
            board: encoding.board.clone(),
            windows: encoding.windows(),
        };
        let Some(symmetry) = symmetry else {
            return Ok(rules);
        };
        let index = FormIndex::new(encoding);
        rules.folding = Some(Folding { symmetry, index });
        rules.windows = 1;
        for place in encoding.board.free_places() {
            meter.tick(0)?;
            if symmetry.first_of_orbit(encoding, place) == place {
                let forms = rules.moves(place).forms;
                rules.windows = forms
                    .iter()
                    .map(Form::windows)
                    .fold(rules.windows, usize::max);
            } else {
                rules.board.toggle(place, 1);
            }
        }
        Ok(rules)
    }

    /// Whether cells that are neighbours on the real board may be far apart on this one.
    pub(super) fn is_folded(&self) -> bool {
        self.folding.is_some()
    }

    pub(super) fn moves(&self, place: usize) -> Moves {
        let mut moves = Moves::default();
        for laid in self.encoding.placements_at(place) {
            if let Some(folding) = &self.folding {
                self.add_with_images(laid, folding, &mut moves);
            } else {
                moves.forms.push(self.encoding.forms[laid.form].clone());
                moves.copies.push(1);
            }
        }
        moves
    }

    /// Adds nothing if the piece overlaps one of its images, or one of them has an earlier place.
    fn add_with_images(&self, laid: Laid, folding: &Folding<'_>, moves: &mut Moves) {
        let encoding = self.encoding;
        let places = |laid: &Laid| encoding.forms[laid.form].places(laid.place);
        let next = |&image: &Laid| {
            Some(folding.index.image(image, folding.symmetry)).filter(|&next| next != laid)
        };
        let images = std::iter::successors(Some(laid), next).collect_vec();
        if images.iter().any(|image| image.place < laid.place)
            || !images.iter().flat_map(places).all_unique()
        {
            return;
        }
        let offsets = places(&laid)
            .map(|place| folding.symmetry.first_of_orbit(encoding, place) - laid.place)
            .sorted_unstable()
            .dedup()
            .collect();
        // Under a reflection the images may alternate between two kinds that mirror each other.
        // Those have equally many copies and are used up alike, so the first counts for both.
        let kinds = images.iter().map(|image| encoding.forms[image.form].kind);
        let of_first_kind = kinds.min_set();
        let origin = encoding.frame.origin(laid.place);
        moves
            .forms
            .push(Form::new(of_first_kind[0], origin, offsets));
        moves.copies.push(of_first_kind.len());
    }
}
