//! A partly covered board, and the forms that can come next.

use crate::tile::encoding::{Bitboard, Encoding, Form, Sieve};
use crate::tile::memo::Frontier;

/// An encoding's forms in groups of 64, so that a set of them is a word.
pub(crate) struct Catalogue {
    /// By group.
    pub(crate) sieves: Vec<Sieve>,
    /// By cell of the unit, and then by group: the forms that begin with such a cell.
    by_origin: Vec<u64>,
    by_kind: Vec<FormsOfKind>,
}

/// A kind has at most 48 forms, so they lie in two groups at most.
#[derive(Clone, Copy, Default)]
struct FormsOfKind {
    first_group: usize,
    forms: [u64; 2],
}

impl Catalogue {
    pub(crate) fn new(encoding: &Encoding) -> Self {
        let groups = encoding.forms.len().div_ceil(64);
        let mut by_origin = vec![0; encoding.unit.origins * groups];
        let mut by_kind = vec![FormsOfKind::default(); encoding.kinds.len()];
        for (number, form) in encoding.forms.iter().enumerate() {
            let group = number / 64;
            let bit = 1 << (number % 64);
            by_origin[form.origin * groups + group] |= bit;
            let of_kind = &mut by_kind[form.kind];
            if of_kind.forms == [0; 2] {
                of_kind.first_group = group;
            }
            of_kind.forms[group - of_kind.first_group] |= bit;
        }
        Self {
            sieves: encoding.forms.chunks(64).map(Sieve::new).collect(),
            by_origin,
            by_kind,
        }
    }

    pub(crate) fn groups(&self) -> usize {
        self.sieves.len()
    }
}

#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) board: Bitboard,
    /// By kind.
    pub(crate) copies_left: Vec<usize>,
    /// By group: the forms that there are copies of. Two spare words spare the tests for the end.
    pub(crate) at_hand: Vec<u64>,
}

impl Position {
    /// The empty board.
    pub(crate) fn new(encoding: &Encoding, catalogue: &Catalogue) -> Self {
        Self {
            board: encoding.board.clone(),
            copies_left: encoding.kinds.iter().map(|kind| kind.copies).collect(),
            at_hand: vec![u64::MAX; catalogue.groups() + 2],
        }
    }

    #[inline]
    fn toggle_kind(&mut self, catalogue: &Catalogue, kind: usize) {
        let FormsOfKind { first_group, forms } = catalogue.by_kind[kind];
        self.at_hand[first_group] ^= forms[0];
        self.at_hand[first_group + 1] ^= forms[1];
    }

    /// Takes one copy out of the stock.
    #[inline]
    pub(crate) fn spend(&mut self, catalogue: &Catalogue, kind: usize) {
        self.copies_left[kind] -= 1;
        if self.copies_left[kind] == 0 {
            self.toggle_kind(catalogue, kind);
        }
    }

    #[inline]
    pub(crate) fn lay(&mut self, catalogue: &Catalogue, place: usize, form: &Form) {
        self.board.toggle_form(place, form);
        self.spend(catalogue, form.kind);
    }

    #[inline]
    pub(super) fn lift(&mut self, catalogue: &Catalogue, place: usize, form: &Form) {
        self.board.toggle_form(place, form);
        if self.copies_left[form.kind] == 0 {
            self.toggle_kind(catalogue, form.kind);
        }
        self.copies_left[form.kind] += 1;
    }

    /// The forms of a group that are at hand, begin with this cell of the unit, and have room in
    /// the window.
    #[inline]
    pub(super) fn candidates(
        &self,
        catalogue: &Catalogue,
        origin: usize,
        window: u64,
        group: usize,
    ) -> u64 {
        let Some(sieve) = catalogue.sieves.get(group) else {
            return 0;
        };
        let can_begin = catalogue.by_origin[origin * catalogue.groups() + group];
        sieve.passes(window) & can_begin & self.at_hand[group]
    }

    pub(super) fn frontier(&self, first_free: usize) -> Frontier<'_> {
        Frontier {
            board: &self.board,
            first_free,
            copies_left: &self.copies_left,
        }
    }
}
