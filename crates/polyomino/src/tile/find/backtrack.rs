//! Depth-first search on an explicit stack, which can be resumed after each tiling.

use grid_core::Limit;

use crate::tile::encoding::{Board, Encoding, Form, Sieve};
use crate::tile::table::Table;

/// An encoding's forms in groups of 64, so that a set of them is a word.
pub(crate) struct Catalogue {
    pub(crate) sieves: Vec<Sieve>,
    /// For each kind, its forms in the group of its first form and in the next. A kind has at most eight.
    of_kind: Vec<(usize, [u64; 2])>,
}

impl Catalogue {
    pub(crate) fn new(encoding: &Encoding<'_>) -> Self {
        let mut of_kind = vec![(0, [0; 2]); encoding.puzzle.kinds.len()];
        for (index, form) in encoding.forms.iter().enumerate() {
            let (group, bits) = &mut of_kind[form.kind];
            if *bits == [0; 2] {
                *group = index / 64;
            }
            bits[index / 64 - *group] |= 1 << (index % 64);
        }
        Self {
            sieves: encoding.forms.chunks(64).map(Sieve::new).collect(),
            of_kind,
        }
    }

    /// The forms of this kind in the group of its first.
    pub(crate) fn first_forms_of(&self, kind: usize) -> u64 {
        self.of_kind[kind].1[0]
    }
}

/// A board with some pieces on it.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) board: Board,
    copies: Vec<u32>,
    /// The forms that there are copies of, by group.
    pub(crate) at_hand: Vec<u64>,
}

impl Position {
    pub(crate) fn new(encoding: &Encoding<'_>, catalogue: &Catalogue) -> Self {
        let copies = encoding
            .puzzle
            .kinds
            .iter()
            .map(|kind| kind.copies)
            .collect();
        Self {
            board: encoding.board.clone(),
            copies,
            at_hand: vec![u64::MAX; catalogue.sieves.len() + 2],
        }
    }

    #[inline]
    fn toggle_kind(&mut self, catalogue: &Catalogue, kind: usize) {
        let (group, bits) = catalogue.of_kind[kind];
        self.at_hand[group] ^= bits[0];
        self.at_hand[group + 1] ^= bits[1];
    }

    /// Takes one copy out of the stock.
    #[inline]
    pub(crate) fn spend(&mut self, catalogue: &Catalogue, kind: usize) {
        self.copies[kind] -= 1;
        if self.copies[kind] == 0 {
            self.toggle_kind(catalogue, kind);
        }
    }

    #[inline]
    pub(crate) fn lay(&mut self, catalogue: &Catalogue, place: usize, form: &Form) {
        self.board.toggle_form(place, form);
        self.spend(catalogue, form.kind);
    }

    #[inline]
    fn lift(&mut self, catalogue: &Catalogue, place: usize, form: &Form) {
        self.board.toggle_form(place, form);
        if self.copies[form.kind] == 0 {
            self.toggle_kind(catalogue, form.kind);
        }
        self.copies[form.kind] += 1;
    }

    #[inline]
    pub(crate) fn candidates(&self, catalogue: &Catalogue, window: u64, group: usize) -> u64 {
        catalogue
            .sieves
            .get(group)
            .map_or(0, |sieve| sieve.passes(window) & self.at_hand[group])
    }
}

/// The choice of what covers one place.
#[derive(Clone, Copy)]
struct Level {
    place: usize,
    window: u64,
    group: usize,
    untried: u64,
    /// The form that lies there, while a deeper level is at work.
    form: usize,
    /// The tilings that had been found when this level began.
    found_before: u64,
}

pub(crate) struct Backtrack {
    position: Position,
    levels: Vec<Level>,
    found: u64,
    is_fresh: bool,
    failures: Option<Failures>,
}

impl Backtrack {
    /// `remember` memoises the frontiers that led to no tiling, which pays where pieces repeat.
    pub(crate) fn new(encoding: &Encoding<'_>, position: Position, remember: bool) -> Self {
        Self {
            position,
            levels: Vec::new(),
            found: 0,
            is_fresh: true,
            failures: remember.then(|| Failures::new(encoding)),
        }
    }

    /// The place and form of each piece of the tiling that was just found.
    pub(crate) fn laid(&self) -> impl Iterator<Item = (usize, usize)> {
        self.levels.iter().map(|level| (level.place, level.form))
    }

    /// Goes on to the next tiling, and tells whether there is one. It must not be called after an error.
    pub(crate) fn advance(
        &mut self,
        encoding: &Encoding<'_>,
        catalogue: &Catalogue,
        tick: &mut impl FnMut() -> Result<(), Limit>,
    ) -> Result<bool, Limit> {
        let Self {
            position,
            levels,
            found,
            failures,
            ..
        } = self;
        let enter = |position: &Position, place: usize, window: u64, found_before: u64| Level {
            place,
            window,
            group: 0,
            untried: position.candidates(catalogue, window, 0),
            form: 0,
            found_before,
        };
        let resume = |position: &mut Position, levels: &mut Vec<Level>| {
            let level = levels.pop()?;
            position.lift(catalogue, level.place, &encoding.forms[level.form]);
            Some(level)
        };
        let level = if std::mem::take(&mut self.is_fresh) {
            let Some(place) = position.board.next_free(0, encoding.end) else {
                return Ok(true);
            };
            tick()?;
            Some(enter(position, place, position.board.window(place), 0))
        } else {
            resume(position, levels)
        };
        let Some(mut level) = level else {
            return Ok(false);
        };
        loop {
            if level.untried == 0 {
                level.group += 1;
                if level.group < catalogue.sieves.len() {
                    level.untried = position.candidates(catalogue, level.window, level.group);
                    continue;
                }
                if let Some(failures) = failures.as_mut().filter(|_| level.found_before == *found) {
                    failures.insert(position, level.place);
                }
                let Some(parent) = resume(position, levels) else {
                    return Ok(false);
                };
                level = parent;
                continue;
            }
            level.form = 64 * level.group + level.untried.trailing_zeros() as usize;
            level.untried &= level.untried - 1;
            let form = &encoding.forms[level.form];
            if encoding.has_pocket(level.window | form.near)
                || !position.board.fits_far(level.place, form)
            {
                continue;
            }
            position.lay(catalogue, level.place, form);
            let Some(place) = position.board.next_free(level.place, encoding.end) else {
                levels.push(level);
                *found += 1;
                return Ok(true);
            };
            tick()?;
            if failures
                .as_mut()
                .is_some_and(|failures| failures.contains(position, place))
            {
                position.lift(catalogue, level.place, form);
            } else {
                levels.push(level);
                level = enter(position, place, position.board.window(place), *found);
            }
        }
    }
}

/// Positions that cannot be completed. When the table is full it starts again.
struct Failures {
    table: Table,
    scarce: Vec<usize>,
    windows: usize,
    key: Vec<u64>,
}

impl Failures {
    const MOST_BYTES: usize = 256 << 20;

    fn new(encoding: &Encoding<'_>) -> Self {
        let scarce: Vec<usize> = (0..encoding.puzzle.kinds.len())
            .filter(|&kind| encoding.puzzle.kinds[kind].is_scarce)
            .collect();
        let windows = encoding
            .forms
            .iter()
            .map(Form::span)
            .max()
            .unwrap_or(0)
            .div_ceil(64);
        Self {
            table: Table::new(1 + windows + scarce.len().div_ceil(2)),
            scarce,
            windows,
            key: Vec::new(),
        }
    }

    /// No piece reaches further past the first free place than the longest form, so the rest of the board is untouched.
    fn describe(&mut self, position: &Position, place: usize) {
        self.key.clear();
        self.key.push(place as u64);
        self.key
            .extend((0..self.windows).map(|word| position.board.window(place + 64 * word)));
        let pack = |pair: &[usize]| {
            pair.iter().fold(0, |word, &kind| {
                word << 32 | u64::from(position.copies[kind])
            })
        };
        self.key.extend(self.scarce.chunks(2).map(pack));
    }

    fn contains(&mut self, position: &Position, place: usize) -> bool {
        self.table.len() > 0 && {
            self.describe(position, place);
            self.table.contains(&self.key)
        }
    }

    fn insert(&mut self, position: &Position, place: usize) {
        self.describe(position, place);
        if self.table.len() * Table::bytes_per_key(self.key.len()) > Self::MOST_BYTES {
            self.table = Table::new(self.key.len());
        }
        self.table.insert(&self.key);
    }
}
