//! The solver.

use grid_core::{BigUint, Budget, Limit, NoSolution, Squares, Tessellation};

use super::listing::Tilings;
use super::no_tiling::NoTiling;
use super::puzzle::Puzzle;
use super::tiling::Tiling;
use super::{count, find};
use crate::pack;

/// A packing that is stopped has the best one so far.
type NoPacking<G> = NoSolution<NoTiling<<G as Tessellation>::Cell>, Tiling<G>>;

/// One search of a [`Puzzle`]: set its options, then ask for a tiling, all of them, or their number.
///
/// Every answer is exact and the same on every run, and nothing recurses. Tiling is NP-hard, so any
/// of them can take exponential time: set [`limits`](Tiler::limits) on puzzles from outside. A state
/// is a partly covered board.
///
/// ```
/// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
///
/// let pieces = Pieces::new().with("##/#.".parse()?, 1).with_unlimited("##".parse()?);
/// let puzzle = Puzzle::new("...\n..#".parse()?, &pieces, Freedom::OneSided)?;
/// for tiling in Tiler::new(&puzzle).tilings() {
///     println!("{}\n", puzzle.solution(&tiling?).picture());
/// }
/// assert_eq!(Tiler::new(&puzzle).count()?, 2_u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "a tiler does nothing until it is asked"]
pub struct Tiler<'a, G: Tessellation = Squares> {
    puzzle: &'a Puzzle<G>,
    budget: Budget<'a>,
    threads: usize,
}

impl<'a, G: Tessellation> Tiler<'a, G> {
    /// A search without limits.
    pub fn new(puzzle: &'a Puzzle<G>) -> Self {
        Self {
            puzzle,
            budget: Budget::new(),
            threads: 0,
        }
    }

    grid_core::budget_methods!('a);

    /// The threads that count where no piece repeats; 0, the default, is one for each core. Without
    /// the feature `rayon` there is always one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// One tiling. Several methods take turns: depth-first search, exact cover with restarts,
    /// matching for dominoes, and tiling by small boxes.
    ///
    /// # Errors
    /// The proof that there is none, or the limit that stopped the search.
    #[doc(
        alias = "exact cover",
        alias = "dancing links",
        alias = "dlx",
        alias = "first"
    )]
    pub fn find(self) -> Result<Tiling<G>, NoSolution<NoTiling<G::Cell>>> {
        let encoding = &self.puzzle.encoding;
        match find::find(encoding, &mut self.budget.start()) {
            Ok(pieces) => Ok(Tiling::decode(encoding, &pieces)),
            Err(failure) => Err(failure.map_reason(|proof| proof.map_cell(G::cell_of))),
        }
    }

    /// Covers as many cells as can be covered, and leaves the others bare.
    ///
    /// # Errors
    /// The limit that stopped the search before that was proven. It comes with the `best` packing so
    /// far, and its `lower_bound` counts the cells that must stay bare.
    ///
    /// A puzzle [using all](Puzzle::using_all) its pieces may also be unsolvable, and has no best
    /// packing until they all fit.
    pub fn pack(self) -> Result<Tiling<G>, NoPacking<G>> {
        let encoding = &self.puzzle.encoding;
        match pack::pack(encoding, &mut self.budget.start()) {
            Ok(pieces) => Ok(Tiling::decode(encoding, &pieces)),
            Err(NoSolution::Unsolvable(proof)) => {
                Err(NoSolution::Unsolvable(proof.map_cell(G::cell_of)))
            }
            Err(NoSolution::Stopped {
                limit,
                best,
                lower_bound,
            }) => Err(NoSolution::Stopped {
                limit,
                best: best.map(|pieces| Tiling::decode(encoding, &pieces)),
                lower_bound,
            }),
        }
    }

    /// Every tiling, lazily, beginning with that of [`find`](Tiler::find). The clock starts now.
    pub fn tilings(self) -> Tilings<'a, G> {
        Tilings::new(&self.puzzle.encoding, None, self.budget.start())
    }

    /// One of each set of tilings that [`count_distinct`](Tiler::count_distinct) counts once.
    pub fn distinct_tilings(self) -> Tilings<'a, G> {
        let meter = self.budget.start();
        Tilings::new(&self.puzzle.encoding, Some(self.puzzle.motions()), meter)
    }

    /// The number of tilings, which may be 0.
    ///
    /// Where pieces repeat they are not listed: partial tilings with the same frontier are merged, in
    /// tables of at most about 800 MB. The states are then linear in the board's longest side, and
    /// exponential only in the cells across it.
    ///
    /// # Errors
    /// The limit that stopped the count.
    #[doc(alias = "transfer matrix")]
    pub fn count(self) -> Result<BigUint, Limit> {
        let meter = &mut self.budget.start();
        count::all(
            &self.puzzle.encoding,
            &self.puzzle.motions(),
            self.threads,
            meter,
        )
    }

    /// The number of tilings, where those that a symmetry of the open cells maps onto each other
    /// count once.
    ///
    /// For [one-sided](crate::Freedom::OneSided) pieces a reflection counts only if their set is its
    /// own mirror image, since it would otherwise lead to a tiling by other pieces. For
    /// [fixed](crate::Freedom::Fixed) pieces no symmetry counts.
    ///
    /// # Errors
    /// The limit that stopped the count.
    pub fn count_distinct(self) -> Result<BigUint, Limit> {
        let meter = &mut self.budget.start();
        count::distinct(
            &self.puzzle.encoding,
            &self.puzzle.motions(),
            self.threads,
            meter,
        )
    }
}
