//! Exact cover, by Knuth's algorithm X: the cell with the fewest options first, with restarts.
//!
//! Awkward pieces are tried first, so that the easy ones are left for the end. At a restart the
//! latest pieces are lifted and tried in another order. The choices below them stay as they were,
//! so a search that runs out of choices is still a proof.

use std::ops::Range;

use grid_core::{Limit, Meter, Pos3, Site};
use itertools::Itertools;

use super::attempt::Attempt;
use super::dancing_cells::Matrix;
use super::restarts::Restarts;
use crate::tile::encoding::{Encoding, Kind};

/// A step may hide a million options, so the clock is read this often whatever the meter expects.
const STEPS_BETWEEN_POLLS: u64 = 8;

/// The choice of what covers one item.
struct Level {
    /// Where its options begin in `choices`.
    first: usize,
    untried: Range<usize>,
    chosen: Option<Chosen>,
}

#[derive(Clone, Copy)]
struct Chosen {
    option: u32,
    /// From [`Matrix::lay`].
    mark: usize,
}

pub(super) struct ExactCover {
    matrix: Matrix,
    /// By form; the lowest is tried first.
    ranks: Vec<u32>,
    /// The options of all levels.
    choices: Vec<u32>,
    levels: Vec<Level>,
    restarts: Restarts,
    rng: fastrand::Rng,
}

impl ExactCover {
    /// `None` if the options are too many, or too many for the memory. Else the meter holds them.
    pub(super) fn new(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Option<Self>, Limit> {
        let Some(bytes) = Matrix::bytes(encoding) else {
            return Ok(None);
        };
        if meter.hold(bytes + encoding.working_bytes()).is_err() {
            return Ok(None);
        }
        meter.hold(bytes)?;
        let eases = encoding.kinds.iter().map(ease).collect_vec();
        Ok(Some(Self {
            matrix: Matrix::new(encoding, meter)?,
            ranks: encoding.forms.iter().map(|form| eases[form.kind]).collect(),
            choices: Vec::new(),
            levels: Vec::new(),
            restarts: Restarts::new(0),
            rng: fastrand::Rng::with_seed(1),
        }))
    }

    /// Goes on for this many steps.
    pub(super) fn turn(&mut self, steps: u64, meter: &mut Meter<'_>) -> Result<Attempt, Limit> {
        for step in 0..steps {
            meter.tick(1)?;
            if step % STEPS_BETWEEN_POLLS == 0 {
                meter.tick(0)?;
            }
            let Some(item) = self.matrix.scarcest() else {
                let chosen = self.levels.iter().filter_map(|level| level.chosen);
                let pieces = chosen.map(|chosen| self.matrix.laid(chosen.option));
                return Ok(Attempt::Found(pieces.collect()));
            };
            let is_dead_end = self.matrix.options(item).len() == 0 && !self.levels.is_empty();
            if is_dead_end && let Some(pieces) = self.restarts.after_dead_end(self.levels.len()) {
                for _ in 0..pieces {
                    self.lift();
                    self.drop_level();
                }
                continue;
            }
            self.branch_on(item);
            while !self.lay_next() {
                self.drop_level();
                if self.levels.is_empty() {
                    return Ok(Attempt::Exhausted);
                }
                self.lift();
            }
        }
        Ok(Attempt::Undecided)
    }

    fn branch_on(&mut self, item: usize) {
        let first = self.choices.len();
        self.choices.extend(self.matrix.options(item));
        let options = &mut self.choices[first..];
        self.rng.shuffle(options);
        options.sort_by_key(|&option| self.ranks[self.matrix.laid(option).form]);
        self.levels.push(Level {
            first,
            untried: first..self.choices.len(),
            chosen: None,
        });
    }

    fn drop_level(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.choices.truncate(level.first);
        }
    }

    /// Lays the next choice of the last level, and tells whether there was one.
    fn lay_next(&mut self) -> bool {
        let Some(level) = self.levels.last_mut() else {
            return false;
        };
        let Some(choice) = level.untried.next() else {
            return false;
        };
        let option = self.choices[choice];
        let mark = self.matrix.lay(option);
        level.chosen = Some(Chosen { option, mark });
        true
    }

    /// Takes up the piece of the last level.
    fn lift(&mut self) {
        if let Some(level) = self.levels.last_mut()
            && let Some(chosen) = level.chosen.take()
        {
            self.matrix.lift(chosen.option, chosen.mark);
        }
    }
}

/// Low for a piece that is hard to place: few orientations, no 2×2 block, uneven on a chessboard,
/// wide and large.
fn ease(kind: &Kind) -> u32 {
    let sites = &kind.orientations[0];
    let begins_block = |site: &Site| {
        let others = [Pos3::new(0, 0, 1), Pos3::new(0, 1, 0), Pos3::new(0, 1, 1)];
        others.into_iter().all(|step| {
            let shift = site.shift + step;
            sites.binary_search(&Site { shift, ..*site }).is_ok()
        })
    };
    let is_black = |site: &&Site| (site.shift.layer + site.shift.row + site.shift.col) % 2 == 0;
    let black = sites.iter().filter(is_black).count();

    let turns_freely = kind.orientations.len() > 4;
    let has_block = sites.iter().any(begins_block);
    let is_even = black.abs_diff(sites.len() - black) < 2;
    let is_slim = kind.bounds().middle_side() <= 2;
    let smallness = 16_usize.saturating_sub(kind.area()) as u32;
    2 * u32::from(turns_freely)
        + 3 * u32::from(has_block)
        + 2 * u32::from(is_even)
        + u32::from(is_slim)
        + 2 * smallness
}
