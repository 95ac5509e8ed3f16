//! Prints the answers of `tile`.

use std::fmt;
use std::path::Path;

use grid_core::draw::{Picture, contact_sheet};
use grid_core::{Limit, Limits, Meter, NoSolution, Pos3, Size, Tessellation};
use itertools::Itertools;
use polyomino::{NoTiling, Puzzle, Solution};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::args::Io;
use crate::failure::{Failure, quote};
use crate::job::Unsolved;
use crate::output::{self, Exit, List, Screen};

/// About what it takes to draw and colour one piece.
const BYTES_PER_DRAWN_PIECE: usize = 300;

#[derive(Serialize)]
pub(super) struct Counted {
    pub(super) outcome: &'static str,
    pub(super) count: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<&'static str>,
}

#[derive(Serialize)]
struct One<'a, Placements> {
    outcome: &'static str,
    #[serde(flatten)]
    coverage: Option<Coverage>,
    placements: Placements,
    unused: &'a [&'a str],
}

/// What a packing adds to the answer.
#[derive(Serialize)]
pub(super) struct Coverage {
    pub(super) covered: usize,
    pub(super) optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) limit: Option<Limit>,
}

#[derive(Serialize)]
struct Placement<'a, Cells> {
    cells: Cells,
    name: &'a str,
}

/// A cell as flags and files have it.
#[derive(Clone, Copy)]
pub(super) struct Address {
    at: Pos3,
    has_layer: bool,
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.has_layer {
            self.at.serialize(serializer)
        } else {
            self.at.flat().serialize(serializer)
        }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_layer {
            self.at.fmt(f)
        } else {
            self.at.flat().fmt(f)
        }
    }
}

/// The `reason` of the JSON.
pub(super) fn code(proof: &NoTiling<Address>) -> &'static str {
    match proof {
        NoTiling::Area(_) => "area",
        NoTiling::Region(_) => "region",
        NoTiling::Colouring(_) => "colouring",
        _ => "search",
    }
}

pub(super) struct Printer<'a, G: Tessellation> {
    io: &'a Io,
    puzzle: &'a Puzzle<G>,
    pub(super) screen: Screen,
    /// For the memory that the output takes.
    limits: Limits,
}

impl<'a, G: Tessellation> Printer<'a, G> {
    pub(super) fn new(io: &'a Io, puzzle: &'a Puzzle<G>, meter: &Meter<'_>) -> Self {
        Self {
            io,
            puzzle,
            screen: Screen::detect(io),
            limits: meter.remaining(),
        }
    }

    /// A meter to ask whether the output has room.
    pub(super) fn memory(&self) -> Meter<'static> {
        Meter::new(self.limits.clone())
    }

    /// The size of one layer, which is the least that a picture takes.
    pub(super) fn size(&self) -> Size {
        self.puzzle.board().size().flat()
    }

    fn address(&self, cell: G::Cell) -> Address {
        Address {
            at: self.puzzle.board().address(cell),
            has_layer: G::DIMENSIONS == 3,
        }
    }

    pub(super) fn located(&self, proof: NoTiling<G::Cell>) -> NoTiling<Address> {
        proof.map_cell(|cell| self.address(cell))
    }

    /// The JSON of a solution's pieces.
    pub(super) fn placements(&self, solution: &Solution<'_, G>) -> impl Serialize {
        List(solution.placements().map(|(name, cells)| Placement {
            cells: List(cells.iter().map(|&cell| self.address(cell))),
            name,
        }))
    }

    /// Draws the solutions for `--svg`, or the bare board if there are none.
    pub(super) fn save_svg(
        &self,
        headline: &str,
        solutions: &[Solution<'_, G>],
    ) -> Result<(), Failure> {
        if self.io.svg.is_none() {
            return Ok(());
        }
        let pieces = solutions
            .first()
            .map_or(0, |first| first.placements().len());
        self.memory().hold(pieces * BYTES_PER_DRAWN_PIECE)?;
        let caption = match key(solutions) {
            Some(key) => format!("{headline}. {key}"),
            None => headline.into(),
        };
        output::save_svg(self.io, || match solutions {
            [] => Picture::of_board(self.puzzle.board()).svg(&caption),
            [solution] => solution.picture().svg(&caption),
            _ => contact_sheet(solutions.iter().map(Solution::picture), &caption),
        })
    }

    /// A tiling, or with its `coverage` a packing.
    pub(super) fn one(
        &self,
        headline: &str,
        solution: &Solution<'_, G>,
        coverage: Option<Coverage>,
    ) -> Result<Exit, Failure> {
        let solutions = std::slice::from_ref(solution);
        self.save_svg(headline, solutions)?;
        let unused = solution.unused();
        if self.io.json {
            output::json(&One {
                outcome: Exit::Answered.outcome(),
                coverage,
                placements: self.placements(solution),
                unused: &unused,
            })?;
        } else {
            let left_over =
                (!unused.is_empty()).then(|| format!("Left over: {}", unused.join(", ")));
            let lines = key(solutions).into_iter().chain(left_over);
            let details = lines.map(|line| printable(&line)).join("\n");
            self.screen
                .show(headline, self.size(), || solution.picture(), &details)?;
        }
        Ok(Exit::Answered)
    }

    pub(super) fn unsolved<Best>(
        &self,
        sought: &str,
        failure: NoSolution<NoTiling<G::Cell>, Best>,
    ) -> Result<Exit, Failure> {
        let failure = failure.map_reason(|proof| self.located(proof));
        let unsolved = Unsolved::new(self.io, sought, &failure, code);
        unsolved.print(self.size(), || Picture::of_board(self.puzzle.board()))
    }

    pub(super) fn stopped(&self, limit: Limit) -> Result<Exit, Failure> {
        self.unsolved::<()>("tiling", limit.into())
    }
}

/// What the shortened names stand for, if there are any.
pub(super) fn key<G: Tessellation>(solutions: &[Solution<'_, G>]) -> Option<String> {
    let pairs = solutions.iter().flat_map(Solution::key).unique().sorted();
    let key = pairs
        .map(|(label, name)| format!("{label}: {name}"))
        .join(", ");
    (!key.is_empty()).then_some(key)
}

/// Names come from a file, and must not act on a terminal.
pub(super) fn printable(line: &str) -> String {
    quote(Path::new(line))
}
