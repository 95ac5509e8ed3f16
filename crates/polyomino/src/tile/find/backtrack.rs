//! Depth-first search at the first free cell, on an explicit stack, so that it can be resumed.

use grid_core::{Budget, Limit, Meter};

use super::attempt::Attempt;
use super::position::{Catalogue, Position};
use crate::tile::encoding::{Encoding, Laid};
use crate::tile::memo::Memo;

const NO_FORM: u32 = u32::MAX;

/// Searches from the beginning for one tiling, for at most this many steps.
pub(crate) fn first_fit(
    encoding: &Encoding,
    mut steps: u64,
    caller: &mut Meter<'_>,
) -> Result<Attempt, Limit> {
    let mut meter = Budget::new().within(caller).start();
    meter.hold(encoding.working_bytes())?;
    let catalogue = Catalogue::new(encoding);
    let mut search = Backtrack::new(encoding, Position::new(encoding, &catalogue));
    let attempt = match search.advance(&catalogue, &mut steps, &mut meter)? {
        Progress::Found => Attempt::Found(search.laid().collect()),
        Progress::Exhausted => Attempt::Exhausted,
        Progress::Paused => Attempt::Undecided,
    };
    Ok(attempt)
}

/// Why [`Backtrack::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found,
    Exhausted,
    /// Its steps are used up.
    Paused,
}

/// The choice of what covers one place.
#[derive(Clone, Copy)]
struct Level {
    place: usize,
    window: u64,
    group: u32,
    /// The forms of that group that are still to be tried.
    untried: u64,
    /// The form that lies there, while a deeper level is at work.
    form: u32,
    /// A form that was tried out of turn, or `NO_FORM`.
    tried_first: u32,
    /// The tilings that had been found when this level began.
    found_before: u64,
}

/// What the search does when it goes on.
#[derive(Clone, Copy)]
enum Next {
    Start,
    Try(Level),
    /// Takes up the last piece.
    Retreat,
}

pub(crate) struct Backtrack<'a> {
    encoding: &'a Encoding,
    position: Position,
    levels: Vec<Level>,
    next: Next,
    found: u64,
    /// The frontiers that led to no tiling. Keeping them pays only where pieces repeat.
    dead_ends: Option<Memo>,
}

impl<'a> Backtrack<'a> {
    /// The search for the tilings that complete `position`.
    pub(crate) fn new(encoding: &'a Encoding, position: Position) -> Self {
        let memo = || Memo::new(encoding, encoding.working_bytes());
        Self {
            encoding,
            position,
            levels: Vec::with_capacity(encoding.most_pieces()),
            next: Next::Start,
            found: 0,
            dead_ends: encoding.repeats().then(memo),
        }
    }

    /// The search for all tilings but this one, whose pieces are in order of place.
    ///
    /// It goes on as if it had tried each of those pieces first. So it soon finds the tilings that
    /// differ only near the end, even on a board where a search from the start would get lost.
    pub(crate) fn after(encoding: &'a Encoding, catalogue: &Catalogue, tiling: &[Laid]) -> Self {
        let mut search = Self::new(encoding, Position::new(encoding, catalogue));
        for laid in tiling {
            let mut level = search.enter(catalogue, laid.place);
            level.form = laid.form as u32;
            level.tried_first = level.form;
            search.load(catalogue, &mut level);
            search.levels.push(level);
            search
                .position
                .lay(catalogue, laid.place, &encoding.forms[laid.form]);
        }
        search.found = 1;
        search.next = Next::Retreat;
        search
    }

    /// The pieces of the tiling that was just found, in order of place.
    pub(crate) fn laid(&self) -> impl Iterator<Item = Laid> {
        self.levels.iter().map(|level| Laid {
            place: level.place,
            form: level.form as usize,
        })
    }

    /// Goes on to the next tiling, and takes one from `steps` for each piece that it lays.
    pub(crate) fn advance(
        &mut self,
        catalogue: &Catalogue,
        steps: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let level = match std::mem::replace(&mut self.next, Next::Retreat) {
            Next::Start => {
                let Some(place) = self.position.board.next_free(0) else {
                    return Ok(Progress::Found);
                };
                meter.tick(1)?;
                Some(self.enter(catalogue, place))
            }
            Next::Try(level) => Some(level),
            Next::Retreat => self.retreat(catalogue),
        };
        let Some(mut level) = level else {
            return Ok(Progress::Exhausted);
        };
        let encoding = self.encoding;
        while *steps > 0 {
            if !self.choose(catalogue, &mut level) {
                self.note_if_dead_end(&level, meter);
                match self.retreat(catalogue) {
                    Some(parent) => level = parent,
                    None => return Ok(Progress::Exhausted),
                }
                continue;
            }
            let form = &encoding.forms[level.form as usize];
            self.position.lay(catalogue, level.place, form);
            let Some(place) = self.position.board.next_free(level.place) else {
                self.levels.push(level);
                self.found += 1;
                return Ok(Progress::Found);
            };
            *steps -= 1;
            meter.tick(1)?;
            if self.is_dead_end(place) {
                self.position.lift(catalogue, level.place, form);
            } else {
                self.levels.push(level);
                level = self.enter(catalogue, place);
            }
        }
        self.next = Next::Try(level);
        Ok(Progress::Paused)
    }

    #[inline]
    fn enter(&self, catalogue: &Catalogue, place: usize) -> Level {
        let window = self.position.board.window(place);
        let origin = self.encoding.frame.origin(place);
        Level {
            place,
            window,
            group: 0,
            untried: self.position.candidates(catalogue, origin, window, 0),
            form: NO_FORM,
            tried_first: NO_FORM,
            found_before: self.found,
        }
    }

    /// Finds the forms of the level's group that are to be tried.
    #[inline]
    fn load(&self, catalogue: &Catalogue, level: &mut Level) {
        let origin = self.encoding.frame.origin(level.place);
        let group = level.group as usize;
        level.untried = self
            .position
            .candidates(catalogue, origin, level.window, group);
        if level.tried_first / 64 == level.group {
            level.untried &= !(1 << (level.tried_first % 64));
        }
    }

    /// Moves the level on to its next form that fits and leaves no pocket, if there is one.
    #[inline]
    fn choose(&self, catalogue: &Catalogue, level: &mut Level) -> bool {
        loop {
            while level.untried == 0 {
                level.group += 1;
                if level.group as usize >= catalogue.groups() {
                    return false;
                }
                self.load(catalogue, level);
            }
            level.form = 64 * level.group + level.untried.trailing_zeros();
            level.untried &= level.untried - 1;
            let form = &self.encoding.forms[level.form as usize];
            if !self.encoding.pockets.any_in(level.window | form.near)
                && self.position.board.has_room_far(level.place, form)
            {
                return true;
            }
        }
    }

    /// Takes up the last piece, and returns its level.
    #[inline]
    fn retreat(&mut self, catalogue: &Catalogue) -> Option<Level> {
        let level = self.levels.pop()?;
        let form = &self.encoding.forms[level.form as usize];
        self.position.lift(catalogue, level.place, form);
        Some(level)
    }

    #[inline]
    fn is_dead_end(&mut self, first_free: usize) -> bool {
        let frontier = self.position.frontier(first_free);
        self.dead_ends
            .as_mut()
            .is_some_and(|memo| memo.contains(frontier))
    }

    #[inline]
    fn note_if_dead_end(&mut self, level: &Level, meter: &mut Meter<'_>) {
        if let Some(memo) = &mut self.dead_ends
            && level.found_before == self.found
        {
            memo.insert(self.position.frontier(level.place), meter);
        }
    }
}
