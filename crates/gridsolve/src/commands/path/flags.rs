//! The flags of `path`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use grid_core::path::Diagonals;

use crate::args::{Bounds, Io};
use crate::input::flags::GridFlag;

/// A cell as it was typed. Only the map tells how many numbers it should have.
#[derive(Clone)]
pub(super) struct Address(pub(super) Vec<i32>);

fn address(text: &str) -> Result<Address, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers {
        Ok(numbers) if matches!(numbers.len(), 2 | 3) => Ok(Address(numbers)),
        _ => Err("expected a row and a column from 0, such as 2,5, or among cubes LAYER,ROW,COL"),
    }
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// The map; S may mark the start, and G or E the goals
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) map: PathBuf,
    /// Where to start; among cubes LAYER,ROW,COL [default: the first cell]
    #[arg(long, value_name = "ROW,COL", value_parser = address, allow_hyphen_values = true)]
    pub(super) start: Option<Address>,
    /// Where to go; repeat it to take the cheapest of several [default: the last cell]
    #[arg(long, value_name = "ROW,COL", value_parser = address, allow_hyphen_values = true)]
    pub(super) goal: Vec<Address>,
    /// Also step to corner neighbours, at 1.414 times the cost, if both cells beside the step are open
    #[arg(long)]
    pub(super) diagonal: bool,
    /// The same, but one of those two is enough
    #[arg(long)]
    pub(super) cut_corners: bool,
    /// Read a cell as the cost of stepping onto it, from 1e-6 to 1e9; 0, a negative number, inf, nan and # are solid
    #[arg(long)]
    pub(super) weights: bool,
    /// If no goal can be reached, go to the reachable cell that is nearest to one
    #[arg(long)]
    pub(super) nearest: bool,
    /// Give the cost from every cell to the goals
    #[arg(long, conflicts_with = "nearest")]
    pub(super) field: bool,
    /// Answer each scenario of a Moving AI file, with diagonals
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["start", "goal", "nearest", "field"])]
    pub(super) scen: Option<PathBuf>,
    #[command(flatten)]
    pub(super) bounds: Bounds,
    #[command(flatten)]
    pub(super) io: Io,
    #[command(flatten)]
    pub(super) grid: GridFlag,
}

impl Flags {
    pub(super) fn diagonals(&self) -> Diagonals {
        if self.cut_corners {
            Diagonals::Cutting
        } else if self.diagonal || self.scen.is_some() {
            Diagonals::NoCutting
        } else {
            Diagonals::Never
        }
    }

    /// Whether they leave nothing for a start or a goal in the map's file to say.
    pub(super) fn gives_the_ends(&self) -> bool {
        let gives_the_start = self.start.is_some() || self.field;
        self.scen.is_some() || gives_the_start && !self.goal.is_empty()
    }
}
