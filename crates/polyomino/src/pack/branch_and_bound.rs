//! Packing by branch and bound.
//!
//! The first free cell is covered in each way, and then left bare. The bound is the number of bare
//! cells that the next better packing could afford. A frontier that was met before with no more
//! bare cells is not searched again.

use std::cmp::Reverse;

use grid_core::{Limit, Meter};
use itertools::Itertools;

use crate::tile::encoding::{Bitboard, Encoding, Form, Laid};
use crate::tile::memo::{Frontier, Memo};

/// What is done with one place.
#[derive(Clone, Copy)]
struct Choice {
    place: u32,
    /// An index into `order`; one past its end leaves the cell bare.
    rank: u32,
}

pub(super) struct BranchAndBound<'a> {
    encoding: &'a Encoding,
    /// The forms, the largest first.
    order: Vec<usize>,
    board: Bitboard,
    copies_left: Vec<usize>,
    choices: Vec<Choice>,
    covered: usize,
    bare: usize,
    /// The areas that a better packing could have, in descending order.
    areas: Vec<usize>,
    best: Vec<Laid>,
    seen: Memo,
    /// By frontier of `seen`.
    fewest_bare: Vec<u32>,
}

impl<'a> BranchAndBound<'a> {
    /// The search for a packing with one of these areas, which ascend.
    pub(super) fn new(encoding: &'a Encoding, mut areas: Vec<usize>) -> Self {
        areas.reverse();
        let largest_first = |&form: &usize| Reverse(encoding.forms[form].area());
        Self {
            encoding,
            order: (0..encoding.forms.len())
                .sorted_by_key(largest_first)
                .collect(),
            board: encoding.board.clone(),
            copies_left: encoding.kinds.iter().map(|kind| kind.copies).collect(),
            choices: Vec::new(),
            covered: 0,
            bare: 0,
            areas,
            best: Vec::new(),
            seen: Memo::new(encoding, encoding.working_bytes()),
            fewest_bare: Vec::new(),
        }
    }

    /// The areas that a better packing could still have, in descending order. There are none once
    /// the best is proven.
    pub(super) fn areas(&self) -> &[usize] {
        &self.areas
    }

    pub(super) fn bytes(&self) -> usize {
        self.encoding.working_bytes() + self.seen.bytes()
    }

    /// Takes note that no packing covers this many cells, or more.
    pub(super) fn rule_out(&mut self, least: usize) {
        self.areas.retain(|&area| area < least);
    }

    /// Keeps a packing if it is better than the best so far.
    pub(super) fn offer(&mut self, packing: Vec<Laid>) {
        let covered = self.encoding.area_of(&packing);
        if self.is_better(covered) {
            self.areas
                .truncate(self.areas.partition_point(|&area| area > covered));
            self.best = packing;
        }
    }

    pub(super) fn into_best(self) -> Vec<Laid> {
        self.best
    }

    /// Goes on for this many steps, or until the best packing is proven.
    pub(super) fn run(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let outcome = self.take_steps(steps, meter);
        self.keep_if_better();
        outcome
    }

    fn take_steps(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        for _ in 0..steps {
            let last_place = self
                .choices
                .last()
                .map_or(0, |choice| choice.place as usize);
            let free = self.board.next_free(last_place);
            if self.areas.first() == Some(&self.covered) {
                self.keep_if_better();
            }
            let Some(&wanted) = self.areas.last() else {
                return Ok(());
            };
            meter.tick(1)?;
            let is_hopeful = self.bare + wanted <= self.encoding.open_cells;
            match free {
                Some(place) if is_hopeful && self.visit(place, meter) => self.choose(place, 0),
                _ => {
                    let has_improved = self.keep_if_better();
                    self.backtrack();
                    if has_improved {
                        // Copying a packing takes as long as many steps.
                        meter.tick(0)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn is_better(&self, covered: usize) -> bool {
        self.areas.last().is_some_and(|&wanted| wanted <= covered)
    }

    fn keep_if_better(&mut self) -> bool {
        if !self.is_better(self.covered) {
            return false;
        }
        let laid = |choice: &Choice| {
            Some(Laid {
                place: choice.place as usize,
                form: *self.order.get(choice.rank as usize)?,
            })
        };
        self.offer(self.choices.iter().filter_map(laid).collect());
        true
    }

    /// `None` leaves the cell bare.
    fn form(&self, rank: usize) -> Option<&'a Form> {
        self.order.get(rank).map(|&form| &self.encoding.forms[form])
    }

    /// Makes the first possible choice from this rank on.
    fn choose(&mut self, place: usize, mut rank: usize) {
        while let Some(form) = self.form(rank)
            && (self.copies_left[form.kind] == 0 || !self.encoding.fits(&self.board, place, form))
        {
            rank += 1;
        }
        self.choices.push(Choice {
            place: place as u32,
            rank: rank as u32,
        });
        if let Some(form) = self.form(rank) {
            self.board.toggle_form(place, form);
            self.copies_left[form.kind] -= 1;
            self.covered += form.area();
        } else {
            self.board.toggle(place, 1);
            self.bare += 1;
        }
    }

    /// Changes the last choice that has an alternative. If none has, the best packing is proven.
    fn backtrack(&mut self) {
        while let Some(Choice { place, rank }) = self.choices.pop() {
            let place = place as usize;
            if let Some(form) = self.form(rank as usize) {
                self.board.toggle_form(place, form);
                self.copies_left[form.kind] += 1;
                self.covered -= form.area();
                return self.choose(place, rank as usize + 1);
            }
            self.board.toggle(place, 1);
            self.bare -= 1;
        }
        self.areas.clear();
    }

    /// Notes the frontier, and tells whether it was never met with so few bare cells.
    fn visit(&mut self, first_free: usize, meter: &mut Meter<'_>) -> bool {
        let frontier = Frontier {
            board: &self.board,
            first_free,
            copies_left: &self.copies_left,
        };
        let number = self.seen.insert(frontier, meter);
        if self.seen.len() == 1 {
            // The memo may have started again.
            self.fewest_bare.clear();
        }
        self.fewest_bare.resize(self.seen.len(), u32::MAX);
        let fewest = &mut self.fewest_bare[number];
        let is_new = (self.bare as u32) < *fewest;
        *fewest = (*fewest).min(self.bare as u32);
        is_new
    }
}
