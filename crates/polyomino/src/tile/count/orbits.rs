//! Counting with pieces that do not repeat, as many independent searches.
//!
//! A symmetry of the board maps the tilings with a piece in one spot one to one onto those with it in the image
//! of that spot. So one piece is laid first, in one spot of each orbit, and the count there is weighted by the
//! orbit's size. The piece with the fewest orbits is taken, and the spot that the search meets soonest.

use std::sync::{Mutex, PoisonError};

use grid_core::{Limit, Meter, Symmetry};
use itertools::Itertools;

use super::batched;
use crate::tile::encoding::Encoding;
use crate::tile::find::backtrack::{Backtrack, Catalogue, Position};

/// Pieces to lay before searching, as places and forms.
#[derive(Clone)]
struct Task {
    laid: Vec<(usize, usize)>,
    /// A kind that stays off the board.
    without: Option<usize>,
    weight: u64,
}

struct Counter<'a, 'm> {
    encoding: &'a Encoding<'a>,
    catalogue: Catalogue,
    meter: Mutex<&'a mut Meter<'m>>,
}

/// `threads` of 0 is one for each core.
pub(crate) fn count(
    encoding: &Encoding<'_>,
    meter: &mut Meter<'_>,
    threads: usize,
) -> Result<u128, Limit> {
    const ENOUGH_TASKS: usize = 256;
    let mut tasks = by_symmetry(encoding, meter)?;
    let counter = Counter {
        encoding,
        catalogue: Catalogue::new(encoding),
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
    match (threads != 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => pool.install(|| tasks.par_iter().with_max_len(1).map(&count).sum()),
        _ => tasks.iter().map(count).sum(),
    }
}

#[cfg(not(feature = "rayon"))]
fn sum(
    tasks: &[Task],
    _threads: usize,
    count: impl Fn(&Task) -> Result<u128, Limit>,
) -> Result<u128, Limit> {
    tasks.iter().map(count).sum()
}

fn by_symmetry(encoding: &Encoding<'_>, meter: &mut Meter<'_>) -> Result<Vec<Task>, Limit> {
    let (symmetries, kinds) = (encoding.symmetries(), &encoding.puzzle.kinds);
    let fewest_forms = kinds
        .iter()
        .map(|kind| kind.forms.len())
        .min()
        .filter(|_| symmetries.len() > 1);
    let mut best: Option<(usize, Vec<Task>)> = None;
    for kind in kinds
        .iter()
        .positions(|kind| Some(kind.forms.len()) == fewest_forms)
        .take(8)
    {
        let tasks = orbits(encoding, kind, &symmetries, meter)?;
        if best
            .as_ref()
            .is_none_or(|(_, best)| tasks.len() < best.len())
        {
            best = Some((kind, tasks));
        }
    }
    let Some((kind, mut tasks)) = best else {
        return Ok(vec![Task {
            laid: Vec::new(),
            without: None,
            weight: 1,
        }]);
    };
    if kinds
        .iter()
        .map(crate::tile::puzzle::Kind::area)
        .sum::<usize>()
        - kinds[kind].area()
        >= encoding.puzzle.open_cells
    {
        tasks.push(Task {
            laid: Vec::new(),
            without: Some(kind),
            weight: 1,
        });
    }
    Ok(tasks)
}

/// One task for each orbit of the spots where this kind fits.
fn orbits(
    encoding: &Encoding<'_>,
    kind: usize,
    symmetries: &[Symmetry],
    meter: &mut Meter<'_>,
) -> Result<Vec<Task>, Limit> {
    let mut tasks = Vec::new();
    let forms = encoding
        .forms
        .iter()
        .enumerate()
        .filter(|(_, form)| form.kind == kind)
        .collect_vec();
    for place in encoding.open_places() {
        for &(index, form) in forms
            .iter()
            .filter(|(_, form)| encoding.board.fits(place, form))
        {
            meter.tick(1)?;
            meter.hold(tasks.len() * 2 * size_of::<Task>())?;
            let image = |&symmetry: &Symmetry| {
                form.places
                    .iter()
                    .map(|offset| encoding.image(place + offset, symmetry))
                    .sorted()
                    .collect_vec()
            };
            let images = symmetries.iter().map(image).collect_vec();
            if images.iter().all(|image| *image >= images[0]) {
                tasks.push(Task {
                    laid: vec![(place, index)],
                    without: None,
                    weight: images.iter().unique().count() as u64,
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
        task.laid.iter().for_each(|&(place, form)| {
            position.lay(&self.catalogue, place, &self.encoding.forms[form])
        });
        position
    }

    /// The task with each way to cover its first free place.
    fn subtasks(&self, task: &Task) -> Vec<Task> {
        let position = self.position(task);
        let Some(place) = position.board.next_free(0, self.encoding.end) else {
            return vec![task.clone()];
        };
        let forms = self.encoding.forms.iter().enumerate();
        let fitting = forms.filter(|&(index, form)| {
            position.at_hand[index / 64] >> (index % 64) & 1 == 1
                && position.board.fits(place, form)
        });
        fitting
            .map(|(index, _)| Task {
                laid: [&task.laid[..], &[(place, index)]].concat(),
                ..*task
            })
            .collect()
    }

    fn count(&self, task: &Task) -> Result<u64, Limit> {
        const BATCH: u64 = 4096;
        let report = |states| {
            self.meter
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .tick(states)
        };
        report(1)?;
        if batched::suits(self.encoding) {
            return batched::count(self.encoding, &self.catalogue, &self.position(task), report);
        }
        let mut pending = 0;
        let mut tick = || {
            pending += 1;
            if pending == BATCH {
                report(std::mem::take(&mut pending))
            } else {
                Ok(())
            }
        };
        let mut search = Backtrack::new(self.encoding, self.position(task), false);
        let mut count = 0;
        while search.advance(self.encoding, &self.catalogue, &mut tick)? {
            count += 1;
        }
        report(pending).map(|()| count)
    }
}
