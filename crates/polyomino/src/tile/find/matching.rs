//! Dominoes are a matching between the two colours of a chessboard, and the most of them are a
//! maximum matching.
//!
//! Each phase grows breadth-first trees from all unmatched black cells at once, and flips one
//! augmenting path of each.

use grid_core::{Limit, Meter, Site};

use crate::tile::encoding::{Encoding, Laid};

const NONE: u32 = u32::MAX;

/// Whether a cell is black.
type Colouring = fn(Site) -> bool;

/// The first suits squares and cubes, the second triangles.
const COLOURINGS: [Colouring; 2] = [
    |site| (site.shift.layer + site.shift.row + site.shift.col) % 2 == 0,
    |site| site.origin == 0,
];

pub(crate) struct Dominoes<'a> {
    encoding: &'a Encoding,
    is_black: Colouring,
}

impl<'a> Dominoes<'a> {
    /// `None` unless every piece is a domino that cannot run out, and has a cell of each colour.
    pub(crate) fn of(encoding: &'a Encoding) -> Option<Self> {
        let kinds = &encoding.kinds;
        if kinds.is_empty() || kinds.iter().any(|kind| kind.area() != 2 || kind.is_scarce) {
            return None;
        }
        let is_bipartite = |is_black: &Colouring| {
            let mut dominoes = kinds.iter().flat_map(|kind| kind.orientations.iter());
            dominoes.all(|cells| is_black(cells[0]) != is_black(cells[1]))
        };
        let is_black = COLOURINGS.into_iter().find(is_bipartite)?;
        Some(Self { encoding, is_black })
    }

    /// As many as fit.
    pub(crate) fn most(&self, meter: &mut Meter<'_>) -> Result<Vec<Laid>, Limit> {
        let encoding = self.encoding;
        let places = encoding.board.free_places();
        let black = places.filter(|&place| (self.is_black)(encoding.frame.site(place)));
        let mut unmatched: Vec<u32> = black.map(|place| place as u32).collect();
        let mut matching = Matching {
            encoding,
            mates: vec![NONE; encoding.board.end()],
            reached_from: vec![NONE; encoding.board.end()],
        };
        loop {
            meter.tick(0)?;
            matching.augment_from(&unmatched, meter)?;
            let before = unmatched.len();
            unmatched.retain(|&black| matching.mates[black as usize] == NONE);
            if unmatched.len() == before {
                return Ok(matching.dominoes());
            }
        }
    }
}

struct Matching<'a> {
    encoding: &'a Encoding,
    /// By place.
    mates: Vec<u32>,
    /// By place, in this phase: for a white cell the black one that reached it, and for a black
    /// cell the root of its tree.
    reached_from: Vec<u32>,
}

impl Matching<'_> {
    /// One phase.
    fn augment_from(&mut self, roots: &[u32], meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.reached_from.fill(NONE);
        for &root in roots {
            self.reached_from[root as usize] = root;
        }
        let mut queue = roots.to_vec();
        let mut next = 0;
        while let Some(&black) = queue.get(next) {
            next += 1;
            meter.tick(1)?;
            let root = self.reached_from[black as usize];
            for white in partners(self.encoding, black as usize) {
                if self.mates[root as usize] != NONE {
                    break;
                }
                if self.reached_from[white] != NONE {
                    continue;
                }
                self.reached_from[white] = black;
                match self.mates[white] {
                    NONE => self.flip_path(white as u32),
                    mate => {
                        self.reached_from[mate as usize] = root;
                        queue.push(mate);
                    }
                }
            }
        }
        Ok(())
    }

    /// Matches each white cell on the way back to the root with the black cell that reached it.
    fn flip_path(&mut self, mut white: u32) {
        while white != NONE {
            let black = self.reached_from[white as usize];
            self.mates[white as usize] = black;
            white = std::mem::replace(&mut self.mates[black as usize], white);
        }
    }

    fn dominoes(&self) -> Vec<Laid> {
        let encoding = self.encoding;
        let mut dominoes = Vec::new();
        for (place, &mate) in self.mates.iter().enumerate() {
            let form = encoding.forms.iter().position(|form| {
                form.origin == encoding.frame.origin(place)
                    && place + form.offsets[1] == mate as usize
            });
            dominoes.extend(form.map(|form| Laid { place, form }));
        }
        dominoes
    }
}

/// The open cells that one domino can cover together with this one.
fn partners(encoding: &Encoding, place: usize) -> impl Iterator<Item = usize> {
    encoding.forms.iter().flat_map(move |form| {
        let begins = |first: &usize| encoding.frame.origin(*first) == form.origin;
        let before = place.checked_sub(form.offsets[1]).filter(begins);
        let after = begins(&place).then_some(place + form.offsets[1]);
        let ends = [before, after].into_iter().flatten();
        ends.filter(|&end| encoding.board.is_free(end))
    })
}
