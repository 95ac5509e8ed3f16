//! The flags of `gridsolve regions`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use grid_core::Connectivity;
use grid_core::text::Geometry;

use crate::args::Io;
use crate::failure::Failure;
use crate::input::flags::GridFlag;

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// The grid
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: PathBuf,
    /// List the open regions instead of the solid ones
    #[arg(long)]
    pub(super) open: bool,
    /// Read whole numbers, and join only neighbours of one value; 0 is no region
    #[arg(long, conflicts_with = "open")]
    pub(super) labels: bool,
    /// Join cells that share only a corner too
    #[arg(long)]
    pub(super) diagonal: bool,
    /// Make opposite edges neighbours
    #[arg(long)]
    pub(super) wrap: bool,
    /// Leave out regions of fewer cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) min_area: usize,
    /// Give only their number
    #[arg(long)]
    pub(super) count: bool,
    /// Add each one's centroid and perimeter, and on squares its sides and holes
    #[arg(long)]
    pub(super) measure: bool,
    /// Print one line a region, as CSV
    #[arg(long, conflicts_with_all = ["json", "count"])]
    pub(super) csv: bool,
    #[command(flatten)]
    pub(super) io: Io,
    #[command(flatten)]
    pub(super) grid: GridFlag,
}

impl Flags {
    pub(super) fn connectivity(&self) -> Connectivity {
        if self.diagonal {
            Connectivity::Eight
        } else {
            Connectivity::Four
        }
    }

    /// Refuses a flag that has no meaning on this grid.
    pub(super) fn check_against(&self, geometry: &Geometry) -> Result<(), Failure> {
        let refuse = |cause: &str| Err(Failure::in_file(&self.file, cause));
        match geometry {
            Geometry::ThinWalls(_) if !self.open => {
                refuse("a maze with thin walls has no solid cell; --open lists its rooms")
            }
            Geometry::ThinWalls(_) if self.wrap => refuse("--wrap has no meaning on thin walls"),
            Geometry::ThinWalls(_) if self.diagonal => {
                refuse("--diagonal has no meaning on thin walls")
            }
            Geometry::Hexagons(_) if self.wrap => refuse("--wrap has no meaning on hexagons"),
            Geometry::Hexagons(_) if self.diagonal => {
                refuse("--diagonal has no meaning on hexagons")
            }
            Geometry::Cubes { .. } if self.wrap => refuse("--wrap has no meaning on cubes"),
            _ => Ok(()),
        }
    }
}
