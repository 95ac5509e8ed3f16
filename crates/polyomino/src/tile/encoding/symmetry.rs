//! The motions that map a board onto itself.

use grid_core::{Limit, Meter, Orientation, Pos3, Site, Tessellation};
use hashbrown::HashMap;
use itertools::Itertools;

use super::problem::{Encoding, Laid};
use crate::shape::Bounds;

type Turn = fn(Orientation, Site) -> Site;

/// The turns and reflections that map the set of pieces onto itself, and so tilings onto tilings.
#[derive(Clone, Debug)]
pub(crate) struct Motions {
    /// The identity first, and the reflections last.
    orientations: Vec<Orientation>,
    turn: Turn,
}

impl Motions {
    pub(crate) fn new<G: Tessellation>(orientations: impl Iterator<Item = Orientation>) -> Self {
        Self {
            orientations: orientations.collect(),
            turn: |orientation, site| G::site(orientation.map_cell::<G>(G::cell_of(site))),
        }
    }

    /// Those that map the open cells onto themselves, without the identity.
    ///
    /// Of motions that move all open cells alike, as on a board of one row, only the first counts.
    pub(crate) fn symmetries(
        &self,
        encoding: &Encoding,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<BoardSymmetry>, Limit> {
        let corner = Bounds::around(encoding.open_sites().map(|site| site.shift)).corner;
        let mut symmetries = Vec::<BoardSymmetry>::new();
        for &orientation in &self.orientations {
            meter.tick(0)?;
            let turned = encoding
                .open_sites()
                .map(|site| (self.turn)(orientation, site));
            let symmetry = BoardSymmetry {
                orientation,
                turn: self.turn,
                shift: corner - Bounds::around(turned.map(|site| site.shift)).corner,
            };
            let is_new = |known: &BoardSymmetry| !known.acts_like(&symmetry, encoding);
            if symmetry.keeps_open(encoding) && symmetries.iter().all(is_new) {
                symmetries.push(symmetry);
            }
        }
        Ok(symmetries.split_off(1))
    }
}

/// A turn or a reflection, and the shift that brings the board back to where it was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardSymmetry {
    orientation: Orientation,
    turn: Turn,
    shift: Pos3,
}

impl BoardSymmetry {
    fn try_image(&self, encoding: &Encoding, place: usize) -> Option<usize> {
        let mut site = (self.turn)(self.orientation, encoding.frame.site(place));
        site.shift = site.shift + self.shift;
        encoding.frame.place(site)
    }

    fn keeps_open(&self, encoding: &Encoding) -> bool {
        let board = &encoding.board;
        let mut images = board
            .free_places()
            .map(|place| self.try_image(encoding, place));
        images.all(|image| image.is_some_and(|image| board.is_free(image)))
    }

    fn acts_like(&self, other: &Self, encoding: &Encoding) -> bool {
        let mut places = encoding.board.free_places();
        places.all(|place| self.image(encoding, place) == other.image(encoding, place))
    }

    /// Where it takes an open place.
    pub(crate) fn image(&self, encoding: &Encoding, place: usize) -> usize {
        self.try_image(encoding, place)
            .expect("a symmetry keeps the open cells on the board")
    }

    /// The first of the places to which it takes this one, when it is applied again and again.
    pub(crate) fn first_of_orbit(&self, encoding: &Encoding, place: usize) -> usize {
        let mut first = place;
        let mut image = self.image(encoding, place);
        while image != place {
            first = first.min(image);
            image = self.image(encoding, image);
        }
        first
    }
}

/// Finds a form by its cells.
pub(crate) struct FormIndex<'a> {
    encoding: &'a Encoding,
    /// By the cell of the unit, and by the offsets.
    numbers: Vec<HashMap<&'a [usize], usize>>,
}

impl<'a> FormIndex<'a> {
    pub(crate) fn new(encoding: &'a Encoding) -> Self {
        let mut numbers = vec![HashMap::new(); encoding.unit.origins];
        for (number, form) in encoding.forms.iter().enumerate() {
            numbers[form.origin].insert(form.offsets.as_slice(), number);
        }
        Self { encoding, numbers }
    }

    /// Where a symmetry takes a piece. A reflection may turn it into a piece of another kind.
    pub(crate) fn image(&self, laid: Laid, symmetry: &BoardSymmetry) -> Laid {
        let encoding = self.encoding;
        let places = encoding.forms[laid.form].places(laid.place);
        let mut images = places
            .map(|place| symmetry.image(encoding, place))
            .collect_vec();
        images.sort_unstable();
        let place = images[0];
        for image in &mut images {
            *image -= place;
        }
        let form = self.numbers[encoding.frame.origin(place)][images.as_slice()];
        Laid { place, form }
    }
}
