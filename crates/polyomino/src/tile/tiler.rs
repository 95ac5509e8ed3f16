use std::fmt;
use std::iter::FusedIterator;

use grid_core::{BigUint, Limit, Limits, Meter, Stats, Symmetry};

use itertools::Itertools;

use super::count::{frontier, orbits};
use super::encoding::Encoding;
use super::find::backtrack::{Backtrack, Catalogue, Position};
use super::{NoTiling, Puzzle, Tiling, find};
use crate::{Packing, pack};

/// One search of a [`Puzzle`]: set its options, then ask for a tiling, all of them, or their number.
///
/// Every answer is exact and the same on every run, and nothing recurses. Tiling is NP-hard, so any of them can
/// take exponential time: set [`limits`](Tiler::limits) on puzzles from outside.
///
/// ```
/// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
///
/// let pieces = Pieces::new().with("##/#.".parse()?, 1).with_unlimited("##".parse()?);
/// let puzzle = Puzzle::new("...\n..#".parse()?, &pieces, Freedom::OneSided)?;
/// for tiling in Tiler::new(&puzzle).tilings() {
///     for placed in tiling?.placements() {
///         println!("{} on {:?}", pieces[placed.piece()], placed.cells());
///     }
/// }
/// assert_eq!(Tiler::new(&puzzle).count()?, 2_u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a tiler does nothing until it is asked"]
pub struct Tiler<'a> {
    puzzle: &'a Puzzle,
    limits: Limits,
    listener: Box<dyn FnMut(Stats) + Send + 'a>,
    threads: usize,
}

impl<'a> Tiler<'a> {
    /// A search without limits.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            limits: Limits::new(),
            listener: Box::new(|_| ()),
            threads: 0,
        }
    }

    /// Gives up at these limits, in place of any given before. A state is a partly covered board.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `listener` about twenty times a second.
    pub fn on_progress(self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        Self {
            listener: Box::new(listener),
            ..self
        }
    }

    /// The threads that count where no piece repeats; 0, the default, is one for each core. Without the feature
    /// `rayon` there is always one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// One tiling, or `None` if it is proven that there is none.
    ///
    /// [`find`](Tiler::find) also tells which proof it was.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// assert_eq!(Tiler::new(&puzzle).first()?.unwrap().placements().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the search.
    pub fn first(self) -> Result<Option<Tiling>, Limit> {
        match self.find() {
            Err(NoTiling::Stopped(limit)) => Err(limit),
            found => Ok(found.ok()),
        }
    }

    /// One tiling. Several methods take turns: depth-first search, exact cover with restarts, matching for dominoes,
    /// and tiling by small rectangles.
    ///
    /// ```
    /// use polyomino::grid_core::{Mask, Size};
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let puzzle = Puzzle::new(Mask::new(Size::new(8, 8)), &Pieces::set("pentominoes", Freedom::Free)?, Freedom::Free)?;
    /// assert_eq!(Tiler::new(&puzzle).find().unwrap_err().to_string(), "the board has 64 cells and the pieces 60");
    /// assert_eq!(puzzle.solution(Tiler::new(&puzzle).pack()?.tiling()).covered(), 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The proof that there is none, or the limit that stopped the search.
    #[doc(alias = "exact cover", alias = "dancing links", alias = "dlx")]
    pub fn find(self) -> Result<Tiling, NoTiling> {
        let mut meter = Meter::new(self.limits).on_progress(self.listener);
        find::find(self.puzzle, u32::MAX, &mut meter)?.ok_or(Limit::States.into())
    }

    /// Covers as many cells as can be covered, and leaves the others bare. At a limit it gives the best packing so far.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// let packing = Tiler::new(&puzzle).pack()?;
    /// assert_eq!((packing.tiling().placements().len(), packing.is_optimal()), (4, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Only for a puzzle [using all](Puzzle::using_all) its pieces: the proof that they do not fit, or the limit.
    pub fn pack(self) -> Result<Packing, NoTiling> {
        pack::pack(
            self.puzzle,
            &mut Meter::new(self.limits).on_progress(self.listener),
        )
    }

    /// One of each set of tilings that a symmetry of the open cells maps onto each other, as [`tilings`](Tiler::tilings) does.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// let tilings = Tiler::new(&puzzle).distinct_tilings().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(tilings.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distinct_tilings(self) -> Tilings<'a> {
        let tilings = self.tilings();
        let symmetries = tilings
            .search
            .as_ref()
            .map(|(encoding, ..)| encoding.symmetries());
        Tilings {
            symmetries: symmetries.unwrap_or_default(),
            ..tilings
        }
    }

    /// Every tiling, lazily. If a limit is reached, that is the last item; the clock starts now.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// assert_eq!(Tiler::new(&puzzle).tilings().collect::<Result<Vec<_>, _>>()?.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tilings(self) -> Tilings<'a> {
        let (encoding, meter) = self.begin();
        let search = encoding.map(|encoding| {
            let catalogue = Catalogue::new(&encoding);
            let backtrack = Backtrack::new(
                &encoding,
                Position::new(&encoding, &catalogue),
                encoding.puzzle.repeats(),
            );
            (encoding, catalogue, backtrack)
        });
        Tilings {
            search,
            meter,
            symmetries: Vec::new(),
        }
    }

    /// The number of tilings.
    ///
    /// Where pieces repeat they are not listed: partial tilings with the same frontier are merged, in a table of
    /// at most about 800 MB, so the states are linear in the board's long side and exponential only in its short one.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// assert_eq!(Tiler::new(&puzzle).count()?, 3_u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the count.
    #[doc(alias = "transfer matrix")]
    pub fn count(self) -> Result<BigUint, Limit> {
        let threads = self.threads;
        let (encoding, mut meter) = self.begin();
        encoding.map_or(Ok(BigUint::ZERO), |encoding| {
            count_all(&encoding, &mut meter, threads)
        })
    }

    /// The number of tilings, where those that a symmetry of the open cells maps onto each other count once.
    ///
    /// Only motions that the pieces may make are symmetries, so one-sided pieces count up to rotation. By
    /// Burnside's lemma this is the mean number of tilings that a symmetry leaves unchanged.
    ///
    /// ```
    /// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
    ///
    /// let dominoes = Pieces::new().with_unlimited("##".parse()?);
    /// let puzzle = Puzzle::new("...\n...".parse()?, &dominoes, Freedom::Free)?;
    /// assert_eq!(Tiler::new(&puzzle).count_distinct()?, 2_u8.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the count.
    pub fn count_distinct(self) -> Result<BigUint, Limit> {
        let threads = self.threads;
        let (Some(encoding), mut meter) = self.begin() else {
            return Ok(BigUint::ZERO);
        };
        let mut unchanged = count_all(&encoding, &mut meter, threads)?;
        let symmetries = encoding.symmetries();
        if unchanged != BigUint::ZERO {
            for &symmetry in &symmetries[1..] {
                unchanged += frontier::count(&encoding, symmetry, frontier::BUDGET, &mut meter)?;
            }
        }
        Ok(unchanged / symmetries.len())
    }

    /// Starts the clock. There is no encoding for a board that counting cells refutes.
    fn begin(self) -> (Option<Encoding<'a>>, Meter<'a>) {
        let meter = Meter::new(self.limits).on_progress(self.listener);
        (
            self.puzzle
                .refutation()
                .is_none()
                .then(|| Encoding::new(self.puzzle)),
            meter,
        )
    }
}

fn count_all(
    encoding: &Encoding<'_>,
    meter: &mut Meter<'_>,
    threads: usize,
) -> Result<BigUint, Limit> {
    if encoding.puzzle.repeats() || encoding.puzzle.open_cells == 0 {
        frontier::count(encoding, Symmetry::IDENTITY, frontier::BUDGET, meter)
    } else {
        orbits::count(encoding, meter, threads).map(BigUint::from)
    }
}

/// The iterator of [`Tiler::tilings`].
#[must_use = "iterators are lazy"]
pub struct Tilings<'a> {
    search: Option<(Encoding<'a>, Catalogue, Backtrack)>,
    meter: Meter<'a>,
    /// A tiling is listed only if none of these maps it to one that sorts before it.
    symmetries: Vec<Symmetry>,
}

impl Iterator for Tilings<'_> {
    type Item = Result<Tiling, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let (encoding, catalogue, backtrack) = self.search.as_mut()?;
        loop {
            let found = backtrack.advance(encoding, catalogue, &mut || self.meter.tick(1));
            if found != Ok(true) {
                self.search = None;
                return found.err().map(Err);
            }
            let image = |&symmetry: &Symmetry| {
                let piece = |(place, form): (usize, usize)| {
                    encoding.forms[form]
                        .places
                        .iter()
                        .map(|offset| encoding.image(place + offset, symmetry))
                        .sorted()
                        .collect_vec()
                };
                backtrack.laid().map(piece).sorted().collect_vec()
            };
            if self
                .symmetries
                .iter()
                .map(image)
                .position_min()
                .is_none_or(|least| least == 0)
            {
                return Some(Ok(encoding.tiling(backtrack.laid())));
            }
        }
    }
}

impl FusedIterator for Tilings<'_> {}

impl fmt::Debug for Tiler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiler")
            .field("limits", &self.limits)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Tilings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tilings")
            .field("meter", &self.meter)
            .finish_non_exhaustive()
    }
}
