//! A board and its pieces, ready for the solvers.

use grid_core::{Pos3, Site};
use itertools::Itertools;

use super::bits::{Bitboard, Form, Pockets};
use super::frame::Frame;
use super::kind::Kind;
use super::unit_cell::UnitCell;

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Laid {
    /// Of its first cell.
    pub(crate) place: usize,
    pub(crate) form: usize,
}

/// The way from a cell to one of its neighbours at a later place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The cell of the unit that it starts from.
    pub(crate) origin: usize,
    pub(crate) places: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    pub(crate) unit: UnitCell,
    pub(crate) frame: Frame,
    pub(crate) steps: Vec<Step>,
    pub(crate) board: Bitboard,
    pub(crate) open_cells: usize,
    /// Those with more cells than the board are left out.
    pub(crate) kinds: Vec<Kind>,
    /// In the order in which to try them, and those of one kind together. Forms that are longer
    /// than the board in some direction are left out.
    pub(crate) forms: Vec<Form>,
    pub(crate) pockets: Pockets,
    /// The cells of all pieces that were given; `None` if one is unlimited.
    pub(crate) stock_area: Option<u128>,
    /// Whether every piece must be placed.
    pub(crate) uses_all: bool,
}

impl Encoding {
    pub(crate) fn new(
        unit: UnitCell,
        open: impl Iterator<Item = Site> + Clone,
        stock: &[Kind],
    ) -> Self {
        let frame = Frame::around(&open, &unit);
        let mut board = Bitboard::full(frame.end);
        let mut open_cells = 0;
        for place in open.filter_map(|site| frame.place(site)) {
            board.toggle(place, 1);
            open_cells += 1;
        }
        let kinds = within_area(stock, open_cells);
        let steps = steps(&unit, &frame);
        let pockets = if kinds.iter().any(|kind| kind.area() == 1) {
            Pockets::default()
        } else {
            let distances = steps.iter().map(|step| step.places);
            Pockets::new(&distances.sorted().dedup().collect_vec())
        };
        Self {
            forms: forms(&kinds, &frame),
            stock_area: stock_area(stock),
            uses_all: false,
            unit,
            frame,
            steps,
            board,
            open_cells,
            kinds,
            pockets,
        }
    }

    /// The same board with other pieces. Its cells keep their places.
    pub(crate) fn with_stock(&self, stock: &[Kind]) -> Self {
        Self::new(self.unit.clone(), self.open_sites(), stock)
    }

    pub(crate) fn open_sites(&self) -> impl Iterator<Item = Site> + Clone {
        self.board.free_places().map(|place| self.frame.site(place))
    }

    pub(crate) fn sites(&self, laid: Laid) -> impl Iterator<Item = Site> {
        let places = self.forms[laid.form].places(laid.place);
        places.map(|place| self.frame.site(place))
    }

    /// Whether the form can lie on `board` with its first cell at `place`.
    #[inline]
    pub(crate) fn fits(&self, board: &Bitboard, place: usize, form: &Form) -> bool {
        self.frame.origin(place) == form.origin && board.has_room(place, form)
    }

    /// Each way to lay a piece on the empty board with its first cell at `place`.
    pub(crate) fn placements_at(&self, place: usize) -> impl Iterator<Item = Laid> {
        let fits = move |form: &Form| self.fits(&self.board, place, form);
        let forms = self.forms.iter().positions(fits);
        forms.map(move |form| Laid { place, form })
    }

    /// The cells that these pieces cover.
    pub(crate) fn area_of(&self, pieces: &[Laid]) -> usize {
        pieces.iter().map(|laid| self.forms[laid.form].area()).sum()
    }

    /// The windows that the longest form spans.
    pub(crate) fn windows(&self) -> usize {
        self.forms.iter().map(Form::windows).max().unwrap_or(1)
    }

    /// Whether some shape can be used more than once.
    pub(crate) fn repeats(&self) -> bool {
        self.kinds.iter().any(|kind| kind.copies > 1)
    }

    /// The cells of all pieces that the board has room for.
    pub(crate) fn usable_area(&self) -> usize {
        let areas = self.kinds.iter().map(|kind| kind.area() * kind.copies);
        areas.fold(0, usize::saturating_add)
    }

    /// The most pieces that can lie on the board at once.
    pub(crate) fn most_pieces(&self) -> usize {
        let mut room = self.open_cells;
        let mut pieces = 0;
        for kind in self.kinds.iter().sorted_by_key(|kind| kind.area()) {
            let copies = kind.copies.min(room / kind.area());
            pieces += copies;
            room -= copies * kind.area();
        }
        pieces
    }

    /// About the memory of a search's stack and of the tiling that it hands over.
    pub(crate) fn working_bytes(&self) -> usize {
        const BYTES_PER_PIECE: usize = 120;
        const BYTES_PER_CELL: usize = 24;
        self.most_pieces() * BYTES_PER_PIECE + self.open_cells * BYTES_PER_CELL
    }
}

fn stock_area(stock: &[Kind]) -> Option<u128> {
    let area = |kind: &Kind| {
        (kind.copies != Kind::UNLIMITED).then(|| kind.area() as u128 * kind.copies as u128)
    };
    stock.iter().map(area).sum()
}

/// The kinds, with no more copies than this many cells have room for.
fn within_area(stock: &[Kind], cells: usize) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for kind in stock {
        let room = cells / kind.area();
        if room > 0 && kind.copies > 0 {
            kinds.push(Kind {
                copies: kind.copies.min(room),
                is_scarce: kind.copies < room,
                ..kind.clone()
            });
        }
    }
    kinds
}

fn steps(unit: &UnitCell, frame: &Frame) -> Vec<Step> {
    let mut steps = Vec::new();
    for edge in &unit.edges {
        let places = frame.offset(edge.to) - edge.from as isize;
        if places > 0 && frame.has_room_for([Pos3::ORIGIN, edge.to.shift]) {
            steps.push(Step {
                origin: edge.from,
                places: places as usize,
            });
        }
    }
    steps
}

/// Compact, flat forms come first: they leave the smoothest frontier, and so find a tiling soonest.
fn forms(kinds: &[Kind], frame: &Frame) -> Vec<Form> {
    let slack = |&number: &usize| {
        let bounds = kinds[number].bounds();
        let bare = bounds.volume().saturating_mul(frame.origin_mask + 1) - kinds[number].area();
        (bare, bounds.middle_side())
    };
    let mut forms = Vec::new();
    for number in (0..kinds.len()).sorted_by_cached_key(slack) {
        let orientations = kinds[number].orientations.iter();
        let fitting = orientations
            .filter(|shape| frame.has_room_for(shifts(shape)))
            .sorted_by_key(|shape| frame.length_of(shifts(shape)));
        for shape in fitting {
            let offsets = frame.offsets(shape);
            let first = offsets[0];
            let from_first = offsets.iter().map(|offset| (offset - first) as usize);
            let origin = frame.origin(first as usize);
            forms.push(Form::new(number, origin, from_first.collect()));
        }
    }
    forms
}

fn shifts(shape: &[Site]) -> impl Iterator<Item = Pos3> {
    shape.iter().map(|site| site.shift)
}
