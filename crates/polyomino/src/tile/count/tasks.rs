//! Splits a count into independent searches, and breaks the board's symmetry in doing so.
//!
//! A symmetry of the board maps the tilings with a piece in one spot one to one onto those with it
//! in the image of that spot. So one piece is laid first, in one spot of each orbit, and the count
//! there is weighted by the orbit's size. The piece with the fewest orbits is taken, and the spot
//! that the search meets soonest. Where a spot is itself symmetric, a second piece follows.

use grid_core::{Limit, Meter};
use itertools::Itertools;

use crate::tile::encoding::{BoardSymmetry, Encoding, Form, FormIndex, Laid};
use crate::tile::find::{Catalogue, Position};

/// So many keep every core busy to the end.
const ENOUGH_TASKS: usize = 256;
/// The kinds that are tried for breaking a symmetry.
const MOST_CANDIDATES: usize = 8;
/// The pieces that are laid to break it.
const MOST_PIECES: usize = 2;
const BYTES_PER_TASK: usize = 256;

/// One of the searches.
#[derive(Clone)]
pub(super) struct Task {
    /// The pieces that it starts from.
    pieces: Vec<Laid>,
    /// A kind that stays off the board.
    without: Option<usize>,
    /// How many searches it stands for.
    pub(super) weight: u64,
}

impl Task {
    fn with(&self, laid: Laid, orbit: usize) -> Self {
        let mut task = self.clone();
        task.pieces.push(laid);
        task.weight *= orbit as u64;
        task
    }

    pub(super) fn position(&self, encoding: &Encoding, catalogue: &Catalogue) -> Position {
        let mut position = Position::new(encoding, catalogue);
        if let Some(kind) = self.without {
            position.spend(catalogue, kind);
        }
        for laid in &self.pieces {
            position.lay(catalogue, laid.place, &encoding.forms[laid.form]);
        }
        position
    }
}

/// Searches whose weighted counts add up to the number of tilings. No piece may repeat.
pub(super) fn split(
    encoding: &Encoding,
    catalogue: &Catalogue,
    symmetries: &[BoardSymmetry],
    meter: &mut Meter<'_>,
) -> Result<Vec<Task>, Limit> {
    let splitter = Splitter {
        encoding,
        catalogue,
        symmetries,
        index: FormIndex::new(encoding),
    };
    let mut pending = vec![Task {
        pieces: Vec::new(),
        without: None,
        weight: 1,
    }];
    let mut tasks = Vec::new();
    while let Some(task) = pending.pop() {
        match splitter.by_symmetry(&task, meter)? {
            Some(parts) => pending.extend(parts),
            None => tasks.push(task),
        }
        meter.hold((tasks.len() + pending.len()) * BYTES_PER_TASK)?;
    }
    for _ in 0..2 {
        if tasks.len() < ENOUGH_TASKS && tasks.len() * encoding.forms.len() < 1 << 20 {
            tasks = tasks
                .iter()
                .flat_map(|task| splitter.by_first_cell(task))
                .collect();
        }
    }
    Ok(tasks)
}

struct Splitter<'a> {
    encoding: &'a Encoding,
    catalogue: &'a Catalogue,
    symmetries: &'a [BoardSymmetry],
    index: FormIndex<'a>,
}

impl Splitter<'_> {
    /// Each way to lay a piece that is left with its first cell at `place`.
    fn placements(&self, position: &Position, place: usize) -> impl Iterator<Item = Laid> {
        let can_lay = move |form: &Form| {
            position.copies_left[form.kind] > 0 && self.encoding.fits(&position.board, place, form)
        };
        let forms = self.encoding.forms.iter().positions(can_lay);
        forms.map(move |form| Laid { place, form })
    }

    /// The task with each way to cover its first free place.
    fn by_first_cell(&self, task: &Task) -> Vec<Task> {
        let position = task.position(self.encoding, self.catalogue);
        match position.board.next_free(0) {
            Some(place) => self
                .placements(&position, place)
                .map(|laid| task.with(laid, 1))
                .collect(),
            None => vec![task.clone()],
        }
    }

    /// The task with one more piece in one spot of each orbit; `None` if that gains nothing.
    fn by_symmetry(&self, task: &Task, meter: &mut Meter<'_>) -> Result<Option<Vec<Task>>, Limit> {
        let keeps_pieces = |symmetry: &&BoardSymmetry| {
            task.pieces
                .iter()
                .all(|&laid| self.index.image(laid, symmetry) == laid)
        };
        let symmetries = self.symmetries.iter().filter(keeps_pieces).collect_vec();
        if symmetries.is_empty() || task.without.is_some() || task.pieces.len() == MOST_PIECES {
            return Ok(None);
        }
        let kinds = &self.encoding.kinds;
        let position = task.position(self.encoding, self.catalogue);
        let left = position.copies_left.iter().positions(|&copies| copies > 0);
        let most_symmetric = left.min_set_by_key(|&kind| kinds[kind].orientations.len());
        let mut choices = Vec::new();
        for kind in most_symmetric.into_iter().take(MOST_CANDIDATES) {
            choices.push(self.orbits(task, &position, kind, &symmetries, meter)?);
        }
        let best = choices.into_iter().min_by_key(Vec::len);
        // Each further task repeats the start of the search, so a later piece must be no wider a
        // choice than the search would make anyway.
        Ok(best.filter(|parts| {
            task.pieces.is_empty() || parts.len() <= self.by_first_cell(task).len()
        }))
    }

    /// One task for each orbit of the spots where this kind fits, and one without it if it is spare.
    fn orbits(
        &self,
        task: &Task,
        position: &Position,
        kind: usize,
        symmetries: &[&BoardSymmetry],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Task>, Limit> {
        let encoding = self.encoding;
        // A reflection that turns the piece into another says nothing about this one.
        let is_of_kind = |laid: &Laid| encoding.forms[laid.form].kind == kind;
        let mut tasks = Vec::new();
        for place in position.board.free_places() {
            meter.tick(0)?;
            meter.hold(MOST_CANDIDATES * BYTES_PER_TASK * tasks.len())?;
            for laid in self.placements(position, place).filter(is_of_kind) {
                let images = symmetries
                    .iter()
                    .map(|symmetry| self.index.image(laid, symmetry));
                let orbit = images
                    .filter(is_of_kind)
                    .chain([laid])
                    .sorted()
                    .dedup()
                    .collect_vec();
                if orbit[0] == laid {
                    tasks.push(task.with(laid, orbit.len()));
                }
            }
        }
        if encoding.usable_area() - encoding.kinds[kind].area() >= encoding.open_cells {
            tasks.push(Task {
                without: Some(kind),
                ..task.clone()
            });
        }
        Ok(tasks)
    }
}
