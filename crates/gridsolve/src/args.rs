//! The flags that the subcommands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use grid_core::Pos;
pub(crate) use grid_io::program::{LimitFlags as Bounds, seconds};
use grid_io::write::{Kind, Output};

use crate::failure::{Failure, quote};
use crate::input::flags::Spelling;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Io {
    /// Print the answer as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write a picture of the answer
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) svg: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) spelling: Spelling,
}

impl Io {
    pub(crate) fn svg_output(&self) -> Option<Output<'_>> {
        Some(Output::new(self.svg.as_ref()?, Kind::SVG))
    }

    /// Refuses an `--svg` that is one of the `inputs` or another file of value, or cannot be written.
    pub(crate) fn check_outputs(&self, inputs: &[&Path]) -> Result<(), Failure> {
        let Some(output) = self.svg_output() else {
            return Ok(());
        };
        output
            .check(inputs)
            .map_err(|error| Failure::new(format_args!("--svg {}: {error}", quote(output.path()))))
    }
}

pub(crate) fn cell(text: &str) -> Result<Pos, &'static str> {
    const EXPECTED: &str = "expected a row and a column from 0, such as 2,5";
    let (row, col) = text.split_once(',').ok_or(EXPECTED)?;
    match (row.trim().parse(), col.trim().parse()) {
        (Ok(row), Ok(col)) => Ok(Pos::new(row, col)),
        _ => Err(EXPECTED),
    }
}
