//! Lists the tilings.
//!
//! The first is found by every method there is. Depth-first search then goes on from that one, so
//! the next ones come soon even where it could not have found the first.

use std::fmt;
use std::iter::FusedIterator;

use grid_core::{Limit, Meter, NoSolution, Squares, Tessellation};
use itertools::Itertools;

use super::encoding::{BoardSymmetry, Encoding, FormIndex, Laid, Motions};
use super::find::{Backtrack, Catalogue, Progress, find};
use super::no_tiling::NoTiling;
use super::tiling::Tiling;

/// How far [`Tilings::is_complete`] looks.
const STEPS_AHEAD: u64 = 1 << 20;
/// The pieces whose images are found between two readings of the clock.
const PIECES_BETWEEN_POLLS: usize = 1024;

/// The iterator of [`Tiler::tilings`](crate::Tiler::tilings). If a limit is reached, that is its
/// last item.
#[must_use = "iterators are lazy"]
pub struct Tilings<'a, G: Tessellation = Squares> {
    encoding: &'a Encoding,
    /// Those under which tilings count as one.
    motions: Option<Motions>,
    meter: Meter<'a>,
    stage: Stage<'a>,
    /// A tiling that [`Tilings::is_complete`] has found, or the limit that it has met.
    ahead: Option<Result<Vec<Laid>, Limit>>,
    proof: Option<NoTiling<G::Cell>>,
}

enum Stage<'a> {
    Start,
    Searching(Box<Search<'a>>),
    Complete,
    Stopped,
}

impl<'a, G: Tessellation> Tilings<'a, G> {
    pub(super) fn new(encoding: &'a Encoding, motions: Option<Motions>, meter: Meter<'a>) -> Self {
        Self {
            encoding,
            motions,
            meter,
            stage: Stage::Start,
            ahead: None,
            proof: None,
        }
    }

    /// Whether it is proven that every tiling has been yielded.
    ///
    /// It looks for a further one for a moment, about a million states. So `false` means that there
    /// may be more.
    pub fn is_complete(&mut self) -> bool {
        if self.ahead.is_none() && matches!(self.stage, Stage::Searching(_)) {
            self.ahead = self.advance(STEPS_AHEAD);
        }
        matches!(self.stage, Stage::Complete)
    }

    /// Why there is no tiling, once the iterator has ended without one.
    pub fn proof(&self) -> Option<&NoTiling<G::Cell>> {
        self.proof.as_ref()
    }

    fn advance(&mut self, steps: u64) -> Option<Result<Vec<Laid>, Limit>> {
        let found = self.try_advance(steps);
        if found.is_err() {
            self.stage = Stage::Stopped;
        }
        found.transpose()
    }

    fn try_advance(&mut self, steps: u64) -> Result<Option<Vec<Laid>>, Limit> {
        match &mut self.stage {
            Stage::Start => self.find_first(),
            Stage::Searching(search) => match search.advance(steps, &mut self.meter)? {
                Progress::Found => Ok(Some(search.backtrack.laid().collect())),
                Progress::Paused => Ok(None),
                Progress::Exhausted => {
                    self.stage = Stage::Complete;
                    Ok(None)
                }
            },
            Stage::Complete | Stage::Stopped => Ok(None),
        }
    }

    fn find_first(&mut self) -> Result<Option<Vec<Laid>>, Limit> {
        let mut first = match find(self.encoding, &mut self.meter) {
            Ok(first) => first,
            Err(NoSolution::Stopped { limit, .. }) => return Err(limit),
            Err(NoSolution::Unsolvable(proof)) => {
                self.proof = Some(proof.map_cell(G::cell_of));
                self.stage = Stage::Complete;
                return Ok(None);
            }
        };
        first.sort_unstable();
        match Search::after(
            self.encoding,
            &first,
            self.motions.as_ref(),
            &mut self.meter,
        ) {
            Ok(search) => self.stage = Stage::Searching(Box::new(search)),
            Err(limit) => {
                self.stage = Stage::Stopped;
                self.ahead = Some(Err(limit));
            }
        }
        Ok(Some(first))
    }
}

impl<G: Tessellation> Iterator for Tilings<'_, G> {
    type Item = Result<Tiling<G>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.ahead.take().or_else(|| self.advance(u64::MAX))?;
        Some(found.map(|pieces| Tiling::decode(self.encoding, &pieces)))
    }
}

impl<G: Tessellation> FusedIterator for Tilings<'_, G> {}

impl<G: Tessellation> fmt::Debug for Tilings<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tilings")
            .field("meter", &self.meter)
            .finish_non_exhaustive()
    }
}

/// The search for the tilings after the first.
struct Search<'a> {
    first: Vec<Laid>,
    catalogue: Catalogue,
    backtrack: Backtrack<'a>,
    symmetries: Vec<BoardSymmetry>,
    index: FormIndex<'a>,
}

impl<'a> Search<'a> {
    fn after(
        encoding: &'a Encoding,
        first: &[Laid],
        motions: Option<&Motions>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        // The search keeps its stack while the caller works on a tiling.
        meter.hold(2 * encoding.working_bytes())?;
        let symmetries = match motions {
            Some(motions) => motions.symmetries(encoding, meter)?,
            None => Vec::new(),
        };
        let catalogue = Catalogue::new(encoding);
        Ok(Self {
            first: first.to_vec(),
            backtrack: Backtrack::after(encoding, &catalogue, first),
            catalogue,
            symmetries,
            index: FormIndex::new(encoding),
        })
    }

    fn advance(&mut self, mut steps: u64, meter: &mut Meter<'_>) -> Result<Progress, Limit> {
        loop {
            // The caller may have taken long over the last tiling.
            meter.tick(0)?;
            let progress = self.backtrack.advance(&self.catalogue, &mut steps, meter)?;
            if progress != Progress::Found || self.is_first_of_its_images(meter)? {
                return Ok(progress);
            }
        }
    }

    /// Whether the search meets the tiling just found before any that a symmetry maps it onto.
    fn is_first_of_its_images(&self, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        for symmetry in &self.symmetries {
            let mut image = Vec::new();
            for laid in self.backtrack.laid() {
                image.push(self.index.image(laid, symmetry));
                if image.len() % PIECES_BETWEEN_POLLS == 0 {
                    meter.tick(0)?;
                }
            }
            image.sort_unstable();
            if self.comes_before(&image, &self.backtrack.laid().collect_vec()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The search tries forms in their order, except that it follows the first tiling first.
    fn comes_before(&self, one: &[Laid], other: &[Laid]) -> bool {
        let Some(fork) = one
            .iter()
            .zip(other)
            .position(|(ours, theirs)| ours != theirs)
        else {
            return false;
        };
        if self.first.starts_with(&one[..=fork]) {
            true
        } else if self.first.starts_with(&other[..=fork]) {
            false
        } else {
            one[fork] < other[fork]
        }
    }
}
