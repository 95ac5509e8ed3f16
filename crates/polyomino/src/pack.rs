//! Packing with gaps, by branch and bound.
//!
//! The first free cell is covered in each way, and then left bare. The bound is the number of bare cells that the
//! next better packing could afford. A frontier that was met before with no more bare cells is not searched again.

use std::cmp::Reverse;

use grid_core::{Limit, Meter};
use itertools::Itertools;

use crate::tile::encoding::{Board, Encoding, Form};
use crate::tile::find::{find, matching};
use crate::tile::refute::area::possible_areas;
use crate::tile::table::Table;
use crate::{NoTiling, Puzzle, Tiling};

/// Pieces on a board that may have gaps, from [`Tiler::pack`](crate::Tiler::pack).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    tiling: Tiling,
    stopped: Option<Limit>,
}

impl Packing {
    /// The pieces.
    #[must_use]
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// Whether it is proven that no packing covers more.
    #[must_use]
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none()
    }

    /// The limit that ended the search before that was proven.
    #[must_use]
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }
}

pub(crate) fn pack(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Packing, NoTiling> {
    let encoding = Encoding::new(puzzle);
    let mut fitting = puzzle.clone();
    let fits = |kind| {
        encoding.forms.iter().any(|form| {
            form.kind == kind
                && encoding
                    .open_places()
                    .any(|at| encoding.board.fits(at, form))
        })
    };
    fitting.kinds = puzzle
        .kinds
        .iter()
        .enumerate()
        .filter(|&(kind, _)| fits(kind))
        .map(|(_, kind)| kind.clone())
        .collect();
    let mut areas = possible_areas(&fitting)
        .into_iter()
        .positions(|is_possible| is_possible)
        .skip(1)
        .collect_vec();
    if let Some(all) = puzzle.required_area() {
        if all > puzzle.open_cells as u128 {
            return Err(puzzle.wrong_area());
        }
        areas.retain(|&area| area as u128 == all);
    }
    let mut search = BranchAndBound::new(&encoding, areas);
    // A short try comes first, so that there is something to show whenever a limit is reached.
    let searched = search.run(4096 + 2 * puzzle.open_cells as u64, meter);
    let mut found = Tiling::from_iter([]);
    let searched = searched.and_then(|is_done| {
        if is_done {
            Ok(())
        } else if matching::suits(puzzle) && puzzle.required_area().is_none() {
            found = matching::most_dominoes(puzzle, meter)?;
            Ok(())
        } else {
            take_turns(puzzle, &mut search, &mut found, meter)
        }
    });
    search.keep_if_better();
    let own = encoding.tiling(search.best.iter().copied());
    let tiling = if area(&found) > area(&own) {
        found
    } else {
        own
    };
    let stopped = searched.err().filter(|_| !search.areas.is_empty());
    match puzzle.required_area() {
        Some(1..) if tiling.placements().is_empty() => {
            Err(stopped.map_or(NoTiling::Search, NoTiling::Stopped))
        }
        _ => Ok(Packing { tiling, stopped }),
    }
}

fn area(tiling: &Tiling) -> usize {
    tiling
        .placements()
        .iter()
        .map(|placed| placed.cells.len())
        .sum()
}

/// Until the best packing is proven, alternates the search with tries to tile the board with single cells for gaps.
/// Those are much the quicker where a packing is tight. What they find goes into `found`.
fn take_turns(
    puzzle: &Puzzle,
    search: &mut BranchAndBound<'_>,
    found: &mut Tiling,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let gap = puzzle.shapes.len();
    for rounds in 3.. {
        // The largest area first, and then by bisection.
        let (mut areas, mut index) = (search.areas.clone(), 0);
        while let Some(&target) = areas.get(index) {
            match find(&puzzle.with_gaps(puzzle.open_cells - target), rounds, meter) {
                Err(NoTiling::Stopped(limit)) => return Err(limit),
                Ok(Some(tiling)) => {
                    *found = tiling
                        .placements()
                        .iter()
                        .filter(|placed| placed.piece != gap)
                        .cloned()
                        .collect();
                    let covered = area(found);
                    search.areas.retain(|&area| area > covered);
                    areas.retain(|&area| area > covered);
                }
                Ok(None) => areas.retain(|&area| area < target),
                Err(_) => {
                    search.areas.retain(|&area| area < target);
                    areas.retain(|&area| area < target);
                }
            }
            index = areas.len() / 2;
        }
        if search.run(1 << (14 + rounds.min(40)), meter)? {
            break;
        }
    }
    Ok(())
}

struct BranchAndBound<'a> {
    encoding: &'a Encoding<'a>,
    /// The forms, the largest first.
    order: Vec<usize>,
    board: Board,
    copies: Vec<u32>,
    /// For each choice so far, its place and its index in `order`; one past the end leaves the cell bare.
    levels: Vec<(usize, usize)>,
    covered: usize,
    bare: usize,
    /// The areas above the best so far that the pieces could have, descending.
    areas: Vec<usize>,
    best: Vec<(usize, usize)>,
    /// The frontiers that were met, and by their number the fewest bare cells behind each.
    seen: (Table, Vec<u32>),
    windows: usize,
    key: Vec<u64>,
    is_done: bool,
}

impl<'a> BranchAndBound<'a> {
    const MOST_BYTES: usize = 256 << 20;

    fn new(encoding: &'a Encoding<'a>, mut areas: Vec<usize>) -> Self {
        areas.reverse();
        Self {
            encoding,
            order: (0..encoding.forms.len())
                .sorted_by_key(|&form| Reverse(encoding.forms[form].places.len()))
                .collect(),
            board: encoding.board.clone(),
            copies: encoding
                .puzzle
                .kinds
                .iter()
                .map(|kind| kind.copies)
                .collect(),
            levels: Vec::new(),
            covered: 0,
            bare: 0,
            areas,
            best: Vec::new(),
            seen: (Table::new(0), Vec::new()),
            windows: encoding
                .forms
                .iter()
                .map(Form::span)
                .max()
                .unwrap_or(0)
                .div_ceil(64),
            key: Vec::new(),
            is_done: false,
        }
    }

    fn keep_if_better(&mut self) {
        if self.areas.last().is_some_and(|&next| next <= self.covered) {
            self.areas.retain(|&area| area > self.covered);
            let laid = self
                .levels
                .iter()
                .filter_map(|&(place, choice)| Some((place, *self.order.get(choice)?)));
            self.best = laid.collect();
        }
    }

    /// Goes on for this many steps, and tells whether the best packing is proven.
    fn run(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        for _ in 0..steps {
            let free = self.board.next_free(
                self.levels.last().map_or(0, |level| level.0),
                self.encoding.end,
            );
            if free.is_none() || self.areas.first() == Some(&self.covered) {
                self.keep_if_better();
            }
            let Some(&next) = self.areas.last().filter(|_| !self.is_done) else {
                return Ok(true);
            };
            meter.tick(1)?;
            let is_hopeful = self.bare + next <= self.encoding.puzzle.open_cells;
            let mut choice = match free {
                Some(place) if is_hopeful && self.is_news(place, meter) => Some((place, 0)),
                _ => self.undo(),
            };
            while choice.is_some_and(|(place, from)| !self.choose(place, from)) {
                choice = self.undo();
            }
            self.is_done = choice.is_none();
        }
        Ok(false)
    }

    /// Makes the first possible choice from this one on, and tells whether there was one.
    fn choose(&mut self, place: usize, from: usize) -> bool {
        let can_lay = |form: &Form| self.copies[form.kind] > 0 && self.board.fits(place, form);
        let mut choices = from..=self.order.len();
        let found = choices.find(|&choice| {
            self.order
                .get(choice)
                .is_none_or(|&form| can_lay(&self.encoding.forms[form]))
        });
        let Some(choice) = found else { return false };
        self.levels.push((place, choice));
        if let Some(form) = self
            .order
            .get(choice)
            .map(|&form| &self.encoding.forms[form])
        {
            self.board.toggle_form(place, form);
            self.copies[form.kind] -= 1;
            self.covered += form.places.len();
        } else {
            self.board.toggle(place, 1);
            self.bare += 1;
        }
        true
    }

    /// Takes back the last choice, and returns its place with the choice after it.
    fn undo(&mut self) -> Option<(usize, usize)> {
        self.keep_if_better();
        let (place, choice) = self.levels.pop()?;
        if let Some(form) = self
            .order
            .get(choice)
            .map(|&form| &self.encoding.forms[form])
        {
            self.board.toggle_form(place, form);
            self.copies[form.kind] += 1;
            self.covered -= form.places.len();
        } else {
            self.board.toggle(place, 1);
            self.bare -= 1;
        }
        Some((place, choice + 1))
    }

    /// Notes the frontier, and tells whether it was never met with so few bare cells. A full table starts again.
    fn is_news(&mut self, place: usize, meter: &mut Meter<'_>) -> bool {
        self.key.clear();
        self.key.push(place as u64);
        self.key
            .extend((0..self.windows).map(|word| self.board.window(place + 64 * word)));
        let mut bit = 64;
        for (kind, &left) in self
            .encoding
            .puzzle
            .kinds
            .iter()
            .zip(&self.copies)
            .filter(|(kind, _)| kind.is_scarce)
        {
            let bits = kind.copies.ilog2() + 1;
            if bit + bits > 64 {
                self.key.push(0);
                bit = 0;
            }
            let last = self.key.len() - 1;
            self.key[last] |= u64::from(left) << bit;
            bit += bits;
        }
        let bytes = self.seen.1.len() * (Table::bytes_per_key(self.key.len()) + 6);
        if bytes == 0 || bytes > Self::MOST_BYTES || meter.hold(bytes).is_err() {
            self.seen = (Table::new(self.key.len()), Vec::new());
        }
        let (number, fewest) = (self.seen.0.insert(&self.key), &mut self.seen.1);
        fewest.resize(fewest.len().max(number + 1), u32::MAX);
        let is_news = (self.bare as u32) < fewest[number];
        fewest[number] = fewest[number].min(self.bare as u32);
        is_news
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grid_core::{Limits, Mask, Size};

    use super::*;
    use crate::{Freedom, Pieces, enumerate};

    /// On boards small enough for brute force, the first short search ends before any turn is taken.
    #[test]
    fn tilings_with_gaps_agree_with_branch_and_bound_alone() {
        let shapes = (1..=5)
            .flat_map(|cells| enumerate(cells, Freedom::OneSided))
            .collect_vec();
        let (mut rng, meter) = (Rng::with_seed(1), &mut Meter::new(Limits::new()));
        for round in 0..600 {
            let solid = [0.0, 0.1, 0.3][round % 3];
            let board = Mask::from_fn(Size::new(rng.usize(2..7), rng.usize(2..7)), |_| {
                rng.f32() < solid
            });
            let mut pieces = Pieces::new();
            for _ in 0..rng.usize(1..6) {
                pieces = pieces.with(
                    shapes[rng.usize(..shapes.len())].clone(),
                    [1, 1, 2, usize::MAX][rng.usize(..4)],
                );
            }
            let puzzle = Puzzle::new(
                board,
                &pieces,
                [Freedom::OneSided, Freedom::Free][round % 2],
            )
            .unwrap();
            let encoding = Encoding::new(&puzzle);
            let search = || BranchAndBound::new(&encoding, (1..=puzzle.open_cells).collect());
            let (mut alone, mut in_turns, mut found) = (search(), search(), Tiling::from_iter([]));
            assert!(alone.run(u64::MAX, meter).unwrap());
            take_turns(&puzzle, &mut in_turns, &mut found, meter).unwrap();
            let covered =
                |search: &BranchAndBound<'_>| area(&encoding.tiling(search.best.iter().copied()));
            assert_eq!(
                area(&found).max(covered(&in_turns)),
                covered(&alone),
                "{puzzle:?}"
            );
        }
    }
}
