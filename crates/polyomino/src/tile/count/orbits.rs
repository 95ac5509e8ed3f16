//! Counting with pieces that do not repeat, as many independent searches.
//!
//! A symmetry of the board maps the tilings with a piece in one spot one to one onto those with it
//! in the image of that spot. So one piece is laid first, in one spot of each orbit, and the count
//! there is weighted by the orbit's size. The piece with the fewest orbits is taken, and the spot
//! that the search meets soonest.

use std::sync::{Mutex, PoisonError};

use grid_core::{Limit, Limits, Meter};
use itertools::Itertools;

use super::batched::{self, Batched};
use crate::tile::encoding::{BoardSymmetry, Encoding, FormIndex, Laid};
use crate::tile::find::{Backtrack, Catalogue, Position, Progress};

/// So many keep every core busy to the end.
const ENOUGH_TASKS: usize = 256;
/// The kinds that are tried for the first piece.
const MOST_CANDIDATES: usize = 8;
const STEPS_BETWEEN_REPORTS: u64 = 4096;

/// One of the searches.
#[derive(Clone)]
struct Task {
    /// The pieces that it starts from.
    pieces: Vec<Laid>,
    /// A kind that stays off the board.
    without: Option<usize>,
    weight: u64,
}

impl Task {
    const WHOLE: Self = Self {
        pieces: Vec::new(),
        without: None,
        weight: 1,
    };
}

struct Counter<'a, 'm> {
    encoding: &'a Encoding,
    catalogue: Catalogue,
    batched: Option<Box<dyn Batched>>,
    meter: Mutex<&'a mut Meter<'m>>,
}

/// `threads` of 0 is one for each core.
pub(super) fn count(
    encoding: &Encoding,
    symmetries: &[BoardSymmetry],
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<u128, Limit> {
    let mut tasks = break_symmetry(encoding, symmetries, meter)?;
    let catalogue = Catalogue::new(encoding);
    let counter = Counter {
        encoding,
        batched: batched::new(encoding, &catalogue),
        catalogue,
        meter: Mutex::new(meter),
    };
    for _ in 0..2 {
        if tasks.len() < ENOUGH_TASKS && tasks.len() * encoding.forms.len() < 1 << 20 {
            tasks = tasks
                .iter()
                .flat_map(|task| counter.subtasks(task))
                .collect();
        }
    }
    sum(&tasks, threads, |task| {
        Ok(u128::from(counter.count(task)?) * u128::from(task.weight))
    })
}

#[cfg(feature = "rayon")]
fn sum(
    tasks: &[Task],
    threads: usize,
    count: impl Fn(&Task) -> Result<u128, Limit> + Sync,
) -> Result<u128, Limit> {
    use rayon::prelude::*;
    // A pool of its own, because failing to start the global one is a panic.
    if threads != 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        return pool.install(|| tasks.par_iter().with_max_len(1).map(&count).sum());
    }
    tasks.iter().map(count).sum()
}

#[cfg(not(feature = "rayon"))]
fn sum(
    tasks: &[Task],
    _threads: usize,
    count: impl Fn(&Task) -> Result<u128, Limit>,
) -> Result<u128, Limit> {
    tasks.iter().map(count).sum()
}

fn break_symmetry(
    encoding: &Encoding,
    symmetries: &[BoardSymmetry],
    meter: &mut Meter<'_>,
) -> Result<Vec<Task>, Limit> {
    if symmetries.is_empty() {
        return Ok(vec![Task::WHOLE]);
    }
    let kinds = &encoding.kinds;
    let index = FormIndex::new(encoding);
    let most_symmetric = (0..kinds.len()).min_set_by_key(|&kind| kinds[kind].orientations.len());
    let mut choices = Vec::new();
    for kind in most_symmetric.into_iter().take(MOST_CANDIDATES) {
        choices.push((kind, orbits(encoding, &index, kind, symmetries, meter)?));
    }
    let Some((kind, mut tasks)) = choices.into_iter().min_by_key(|(_, tasks)| tasks.len()) else {
        return Ok(vec![Task::WHOLE]);
    };
    if encoding.usable_area() - kinds[kind].area() >= encoding.open_cells {
        tasks.push(Task {
            without: Some(kind),
            ..Task::WHOLE
        });
    }
    Ok(tasks)
}

/// One task for each orbit of the spots where this kind fits.
fn orbits(
    encoding: &Encoding,
    index: &FormIndex<'_>,
    kind: usize,
    symmetries: &[BoardSymmetry],
    meter: &mut Meter<'_>,
) -> Result<Vec<Task>, Limit> {
    // A reflection that turns the piece into another says nothing about this one.
    let is_of_kind = |laid: &Laid| encoding.forms[laid.form].kind == kind;
    let mut tasks = Vec::new();
    for place in encoding.board.free_places() {
        meter.tick(0)?;
        meter.hold(MOST_CANDIDATES * 2 * size_of::<Task>() * tasks.len())?;
        for laid in encoding.placements_at(place).filter(is_of_kind) {
            let images = symmetries
                .iter()
                .map(|symmetry| index.image(laid, symmetry));
            let orbit = images
                .filter(is_of_kind)
                .chain([laid])
                .sorted()
                .dedup()
                .collect_vec();
            if orbit[0] == laid {
                tasks.push(Task {
                    pieces: vec![laid],
                    without: None,
                    weight: orbit.len() as u64,
                });
            }
        }
    }
    Ok(tasks)
}

impl Counter<'_, '_> {
    fn position(&self, task: &Task) -> Position {
        let mut position = Position::new(self.encoding, &self.catalogue);
        if let Some(kind) = task.without {
            position.spend(&self.catalogue, kind);
        }
        for laid in &task.pieces {
            position.lay(&self.catalogue, laid.place, &self.encoding.forms[laid.form]);
        }
        position
    }

    /// The task with each way to cover its first free place.
    fn subtasks(&self, task: &Task) -> Vec<Task> {
        let position = self.position(task);
        let Some(place) = position.board.next_free(0) else {
            return vec![task.clone()];
        };
        let mut subtasks = Vec::new();
        for (number, form) in self.encoding.forms.iter().enumerate() {
            if position.copies_left[form.kind] > 0
                && self.encoding.fits(&position.board, place, form)
            {
                let mut subtask = task.clone();
                subtask.pieces.push(Laid {
                    place,
                    form: number,
                });
                subtasks.push(subtask);
            }
        }
        subtasks
    }

    fn report(&self, states: u64) -> Result<(), Limit> {
        let mut meter = self.meter.lock().unwrap_or_else(PoisonError::into_inner);
        meter.tick(states)
    }

    fn count(&self, task: &Task) -> Result<u64, Limit> {
        self.report(0)?;
        let position = self.position(task);
        if let Some(batched) = &self.batched {
            return batched.count(&position, &|states| self.report(states));
        }
        // The shared meter is behind a lock, so the search gets one without limits.
        let unlimited = &mut Meter::new(Limits::new());
        let mut search = Backtrack::new(self.encoding, position);
        let mut steps = STEPS_BETWEEN_REPORTS;
        let mut count = 0;
        loop {
            match search.advance(&self.catalogue, &mut steps, unlimited)? {
                Progress::Found => count += 1,
                Progress::Paused => {
                    self.report(STEPS_BETWEEN_REPORTS)?;
                    steps = STEPS_BETWEEN_REPORTS;
                }
                Progress::Exhausted => break,
            }
        }
        self.report(STEPS_BETWEEN_REPORTS - steps)?;
        Ok(count)
    }
}
