//! The subcommands, and the flags that they share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use grid_core::Pos;
use grid_core::text::Values;

/// Exact answers to grid problems.
///
/// A grid is rows of 0 and 1 or of . and #, a drawing, nested lists from any common language, a Moving AI map,
/// a ROS .yaml, or a PNG, PBM, PGM, BMP, JPEG or TIFF picture. 0 and . are open; 1 and # are solid. Cells are
/// ROW,COL from 0, with row 0 at the top. A file name of - is standard input.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 answered, 1 proven to have no solution, 2 bad input, 3 stopped by a limit."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find which pieces fit which holes
    #[command(after_help = "Example:\n  gridsolve fill board.txt table.txt --flip")]
    Fill(crate::commands::fill::Flags),
    /// Find the fewest moves for a body that slides and turns
    #[command(
        after_help = "Example:\n  gridsolve route map.txt --body '##/#.' --start 0,0 --goal 4,4"
    )]
    Route(crate::commands::route::Flags),
    /// Find the cheapest way for one cell
    #[command(after_help = "Example:\n  gridsolve path map.txt --diagonal --start 0,0 --goal 4,4")]
    Path(crate::commands::path::Flags),
    /// Find the cheapest route for a wheeled robot, in metres
    #[command(
        after_help = "Example:\n  gridsolve drive map.yaml --body 0.6x0.4 --start -2,-0.5,0 --goal 1.8,0.5,90"
    )]
    Drive(crate::commands::drive::Flags),
    /// Find paths for many robots that must not collide
    #[command(
        after_help = "Example:\n  gridsolve fleet map.txt --robot 0,0:0,4 --robot 0,4:0,0 --optimal"
    )]
    Fleet(crate::commands::fleet::Flags),
    /// List the connected regions of a grid
    #[command(after_help = "Example:\n  gridsolve regions scan.png --open --count")]
    Regions(crate::commands::regions::Flags),
    /// Cover a board with many pieces, list or count the ways, or pack it
    #[command(
        after_help = "Example:\n  gridsolve tile 6x10 --pieces pentominoes --count --distinct"
    )]
    Tile(crate::commands::tile::Flags),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridsolve completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Bounds {
    /// Stop after this long, preparation included; fractions are allowed
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    pub(crate) timeout: Option<Duration>,
    /// Stop after expanding this many states
    #[arg(long, value_name = "N")]
    pub(crate) max_states: Option<u64>,
}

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

#[derive(Args)]
#[command(next_help_heading = "How to read a grid")]
pub(crate) struct Spelling {
    /// The cells or pixel values that are solid, such as '#,W' or 1,3-17; any other is open, and no line is a title
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub(crate) solid: Option<Values>,
    /// The opposite of --solid: only these are open
    #[arg(
        long,
        value_name = "VALUES",
        allow_hyphen_values = true,
        conflicts_with = "solid"
    )]
    pub(crate) floor: Option<Values>,
    /// Drop the first N lines, and then take no line for a title or a header
    #[arg(long, value_name = "N")]
    pub(crate) skip: Option<usize>,
    /// Whether a cell is a character or a field
    #[arg(long)]
    pub(crate) form: Option<Form>,
    /// In a picture, a pixel darker than this is solid
    #[arg(long, value_name = "0-255", default_value_t = 128)]
    pub(crate) threshold: u8,
    /// What the unknown space of a ROS map is
    #[arg(long, value_name = "STATE", default_value = "solid")]
    pub(crate) unknown: Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Unknown {
    Solid,
    Open,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Form {
    Chars,
    Fields,
}

pub(crate) fn cell(text: &str) -> Result<Pos, &'static str> {
    let parts = text
        .split_once(',')
        .and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    parts
        .map(|(row, col)| Pos::new(row, col))
        .ok_or("expected a row and a column from 0, such as 2,5")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
