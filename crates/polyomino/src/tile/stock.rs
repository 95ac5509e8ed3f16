//! The pieces of a puzzle, sorted by shape.

use grid_core::Tessellation;
use hashbrown::HashMap;

use super::encoding::Kind;
use super::pieces::Pieces;
use crate::shape::{Freedom, Polyform};

#[derive(Clone, Debug)]
pub(super) struct Stock<G: Tessellation> {
    pub(super) pieces: Pieces<G>,
    pub(super) freedom: Freedom,
    /// By shape: the pieces that have it, in the order in which they were given.
    pub(super) alike: Vec<Vec<usize>>,
    /// By piece.
    pub(super) shape_of: Vec<usize>,
    /// By piece: its copies that are not on the board from the start.
    pub(super) left: Vec<usize>,
    by_canonical_form: HashMap<Polyform<G>, usize>,
}

impl<G: Tessellation> Stock<G> {
    pub(super) fn new(pieces: &Pieces<G>, freedom: Freedom) -> Self {
        let mut by_canonical_form = HashMap::new();
        let mut alike = Vec::<Vec<usize>>::new();
        let mut shape_of = Vec::new();
        for (index, piece) in pieces.entries.iter().enumerate() {
            let canonical = piece.shape.canonical(freedom);
            let shape = *by_canonical_form.entry(canonical).or_insert(alike.len());
            if shape == alike.len() {
                alike.push(Vec::new());
            }
            alike[shape].push(index);
            shape_of.push(shape);
        }
        Self {
            pieces: pieces.clone(),
            freedom,
            alike,
            shape_of,
            left: pieces.entries.iter().map(|piece| piece.copies).collect(),
            by_canonical_form,
        }
    }

    fn find(&self, shape: &Polyform<G>) -> Option<usize> {
        self.by_canonical_form
            .get(&shape.canonical(self.freedom))
            .copied()
    }

    /// Uses up the first piece that is left of this shape, and of this name if one is given.
    pub(super) fn take(&mut self, shape: &Polyform<G>, name: Option<&str>) -> Option<usize> {
        let suits = |&piece: &usize| {
            self.left[piece] > 0 && name.is_none_or(|name| self.pieces.name(piece) == name)
        };
        let piece = self.alike[self.find(shape)?].iter().copied().find(suits)?;
        if self.left[piece] != Kind::UNLIMITED {
            self.left[piece] -= 1;
        }
        Some(piece)
    }

    fn copies(&self, shape: usize) -> usize {
        let left = self.alike[shape].iter().map(|&piece| self.left[piece]);
        left.fold(0, usize::saturating_add)
    }

    /// Each shape of which copies are left.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for (shape, pieces) in self.alike.iter().enumerate() {
            if let Some(&piece) = pieces.iter().find(|&&piece| self.left[piece] > 0) {
                let orientations = self.pieces[piece].orientations(self.freedom);
                let sites = orientations.iter().map(Polyform::sites).collect();
                kinds.push(Kind::new(piece, sites, self.copies(shape)));
            }
        }
        kinds
    }

    /// Whether each shape has as many copies left as its mirror image.
    pub(super) fn is_own_mirror_image(&self) -> bool {
        self.alike.iter().enumerate().all(|(shape, pieces)| {
            let mirrored = self.find(&self.pieces[pieces[0]].mirrored());
            self.copies(shape) == mirrored.map_or(0, |other| self.copies(other))
        })
    }
}
