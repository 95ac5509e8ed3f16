//! Tiles the board with small boxes that the pieces are known to tile.
//!
//! Some pieces fit together in so few ways that a wrong start shows only much later, and no search
//! of a wide board ends. A failure here proves nothing.

use grid_core::{Limit, Meter, NoSolution, Pos3, Site};
use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use super::attempt::Attempt;
use super::backtrack::first_fit;
use crate::shape::Bounds;
use crate::tile::encoding::{Encoding, Form, Kind, Laid};
use crate::tile::refute;

const LONGEST_SIDE: usize = 12;
const LONGEST_SIDE_IN_SPACE: usize = 6;
const STEPS_EACH: u64 = 4096;

/// Layers, rows and columns.
type Sides = [usize; 3];

pub(super) struct Blocks {
    /// The board, with the boxes for pieces.
    encoding: Encoding,
    /// By box: its pieces in the forms of the real board, with places counted from its first.
    tilings: Vec<Vec<Laid>>,
}

impl Blocks {
    /// `None` if the pieces that cannot run out tile no small boxes that may serve.
    pub(super) fn new(board: &Encoding, meter: &mut Meter<'_>) -> Result<Option<Self>, Limit> {
        let plentiful = board.kinds.iter().filter(|kind| !kind.is_scarce).cloned();
        let stock = plentiful
            .map(|kind| Kind {
                copies: Kind::UNLIMITED,
                ..kind
            })
            .collect_vec();
        if stock.is_empty() {
            return Ok(None);
        }
        let mut boxes = Vec::new();
        let mut tilings = Vec::new();
        let mut solved = HashSet::new();
        for sides in sizes(board) {
            meter.tick(0)?;
            if is_made_of(&solved, sides) {
                solved.insert(sides);
                continue;
            }
            let sites = sites(board, sides);
            let block = Encoding::new(board.unit.clone(), sites.iter().copied(), &stock);
            if let Some(tiling) = tile(&block, meter)?
                && let Some(tiling) = carry_over(&tiling, &block, board)
            {
                solved.insert(sides);
                boxes.push(Kind::new(tilings.len(), vec![sites], Kind::UNLIMITED));
                tilings.push(tiling);
            }
        }
        let encoding = board.with_stock(&boxes);
        let may_serve = !is_refuted(&encoding, meter)?;
        Ok(may_serve.then_some(Self { encoding, tilings }))
    }

    pub(super) fn turn(&self, steps: u64, meter: &mut Meter<'_>) -> Result<Attempt, Limit> {
        let Attempt::Found(blocks) = first_fit(&self.encoding, steps, meter)? else {
            return Ok(Attempt::Undecided);
        };
        let mut pieces = Vec::new();
        for block in blocks {
            let kind = &self.encoding.kinds[self.encoding.forms[block.form].kind];
            for laid in &self.tilings[kind.piece] {
                pieces.push(Laid {
                    place: block.place + laid.place,
                    form: laid.form,
                });
            }
        }
        Ok(Attempt::Found(pieces))
    }
}

/// The boxes to try, the smallest first.
fn sizes(board: &Encoding) -> impl Iterator<Item = Sides> + use<> {
    let [layers, rows, cols] = Bounds::around(board.open_sites().map(|site| site.shift)).sides;
    let longest = if layers > 1 {
        LONGEST_SIDE_IN_SPACE
    } else {
        LONGEST_SIDE
    };
    let lengths = |side: usize| 1..=side.min(longest);
    iproduct!(lengths(layers), lengths(rows), lengths(cols))
        .map(Sides::from)
        .sorted_by_key(|sides| sides.iter().product::<usize>())
}

/// Whether one cut parts the box into two that are solved.
fn is_made_of(solved: &HashSet<Sides>, sides: Sides) -> bool {
    let is_solved = |axis: usize, length: usize| {
        let mut part = sides;
        part[axis] = length;
        solved.contains(&part)
    };
    (0..3).any(|axis| {
        (1..sides[axis]).any(|cut| is_solved(axis, cut) && is_solved(axis, sides[axis] - cut))
    })
}

fn sites(board: &Encoding, sides: Sides) -> Vec<Site> {
    let [layers, rows, cols] = sides.map(|side| 0..side as i32);
    iproduct!(layers, rows, cols)
        .flat_map(|(layer, row, col)| board.unit.sites_at(Pos3::new(layer, row, col)))
        .collect()
}

fn is_refuted(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<bool, Limit> {
    match refute::by_counting(encoding, meter) {
        Ok(()) => Ok(false),
        Err(NoSolution::Unsolvable(_)) => Ok(true),
        Err(NoSolution::Stopped { limit, .. }) => Err(limit),
    }
}

fn tile(block: &Encoding, meter: &mut Meter<'_>) -> Result<Option<Vec<Laid>>, Limit> {
    if is_refuted(block, meter)? {
        return Ok(None);
    }
    match first_fit(block, STEPS_EACH, meter)? {
        Attempt::Found(tiling) => Ok(Some(tiling)),
        Attempt::Exhausted | Attempt::Undecided => Ok(None),
    }
}

/// A tiling of a box in the places and forms of the board; `None` if a piece has no room there.
fn carry_over(tiling: &[Laid], block: &Encoding, board: &Encoding) -> Option<Vec<Laid>> {
    let first = block
        .open_sites()
        .map(|site| board.frame.offset(site))
        .min()?;
    let mut carried = Vec::new();
    for &laid in tiling {
        let piece = block.kinds[block.forms[laid.form].kind].piece;
        let places = block
            .sites(laid)
            .map(|site| (board.frame.offset(site) - first) as usize)
            .sorted_unstable()
            .collect_vec();
        let place = places[0];
        let is_same = |form: &Form| {
            board.kinds[form.kind].piece == piece
                && form.origin == board.frame.origin(place)
                && form.places(place).eq(places.iter().copied())
        };
        let form = board.forms.iter().position(is_same)?;
        carried.push(Laid { place, form });
    }
    Some(carried)
}
