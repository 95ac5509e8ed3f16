//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use grid_core::{Pos, Values};
use robot::Body;

/// Exact answers to grid problems.
///
/// A grid is rows of 0 and 1 or of . and #, a drawing, nested lists from any common language, a Moving AI map,
/// or a PNG, PBM, PGM, BMP, JPEG or TIFF picture. 0 and . are open; 1 and # are solid. Cells are ROW,COL from 0, with row 0 at the
/// top. A file name of - is standard input.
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
    Fill(Fill),
    /// Find the fewest moves for a body that slides and turns
    #[command(after_help = "Example:\n  gridsolve route map.txt --body '##/#.' --start 0,0 --goal 4,4")]
    Route(Route),
    /// Find the cheapest way for one cell
    #[command(after_help = "Example:\n  gridsolve path map.txt --diagonal --start 0,0 --goal 4,4")]
    Path(Path),
    /// List the connected regions of a grid
    #[command(after_help = "Example:\n  gridsolve regions scan.png --open --count")]
    Regions(Regions),
    /// Cover a board with many pieces, list or count the ways, or pack it
    #[command(after_help = "Example:\n  gridsolve tile 6x10 --pieces pentominoes --count --distinct")]
    Tile(Tile),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridsolve completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Fill {
    /// The board, whose open regions are the holes; or one file with both grids
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) board: PathBuf,
    /// The table, whose solid regions are the pieces
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) table: Option<PathBuf>,
    /// Let pieces flip as well as turn
    #[arg(long)]
    pub(crate) flip: bool,
    #[command(flatten)]
    pub(crate) io: Io,
}

#[derive(Args)]
pub(crate) struct Route {
    /// The map; S may mark the body at its start, and G or E the goal
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) map: PathBuf,
    /// The body as it starts, rows joined by /, within 16x16 [default: ##]
    #[arg(long, value_name = "SHAPE")]
    pub(crate) body: Option<Body>,
    /// The top left corner of the body's bounding box [default: 0,0]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) start: Option<Pos>,
    /// The cell to reach with any cell of the body [default: the bottom right cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) goal: Option<Pos>,
    /// Slides only
    #[arg(long)]
    pub(crate) no_turns: bool,
    /// How to search; all find the same number of steps
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub(crate) engine: Engine,
    /// Leave the poses out of the JSON
    #[arg(long)]
    pub(crate) no_poses: bool,
    /// Animate the route in the terminal
    #[arg(long, conflicts_with = "json")]
    pub(crate) play: bool,
    #[command(flatten)]
    pub(crate) bounds: Bounds,
    #[command(flatten)]
    pub(crate) io: Io,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Engine {
    Auto,
    Bfs,
    Astar,
    Wavefront,
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Path {
    /// The map; S may mark the start, and G or E the goals
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) map: PathBuf,
    /// Where to start [default: 0,0]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) start: Option<Pos>,
    /// Where to go; repeat it to take the cheapest of several [default: the bottom right cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    pub(crate) goal: Vec<Pos>,
    /// Also step to corner neighbours, at 1.414 times the cost, if both cells beside the step are open
    #[arg(long)]
    pub(crate) diagonal: bool,
    /// The same, but one of those two is enough
    #[arg(long)]
    pub(crate) cut_corners: bool,
    /// Read a cell as the cost of stepping onto it, up to 65535; 0, a negative number and # are solid
    #[arg(long)]
    pub(crate) weights: bool,
    /// If no goal can be reached, go to the reachable cell that is nearest to one
    #[arg(long)]
    pub(crate) nearest: bool,
    /// Give the cost from every cell to the goals
    #[arg(long, conflicts_with = "nearest")]
    pub(crate) field: bool,
    /// Answer each scenario of a Moving AI file, with diagonals
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["start", "goal", "nearest", "field"])]
    pub(crate) scen: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) bounds: Bounds,
    #[command(flatten)]
    pub(crate) io: Io,
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Regions {
    /// The grid
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) file: PathBuf,
    /// List the open regions instead of the solid ones
    #[arg(long)]
    pub(crate) open: bool,
    /// Join cells that share only a corner too
    #[arg(long)]
    pub(crate) diagonal: bool,
    /// Make opposite edges neighbours
    #[arg(long)]
    pub(crate) wrap: bool,
    /// Leave out regions of fewer cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) min_area: usize,
    /// Give only their number
    #[arg(long)]
    pub(crate) count: bool,
    /// Add each one's centroid, perimeter, sides and holes
    #[arg(long)]
    pub(crate) measure: bool,
    /// Print one line a region, as CSV
    #[arg(long, conflicts_with_all = ["json", "count"])]
    pub(crate) csv: bool,
    #[command(flatten)]
    pub(crate) io: Io,
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Tile {
    /// A file whose open cells are to be covered, or a size such as 6x10 (rows x columns)
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) board: PathBuf,
    /// A file whose solid regions are the pieces, or dominoes, trominoes, tetrominoes, pentominoes or hexominoes;
    /// pentominoes:LYT picks from a set
    #[arg(long, value_hint = ValueHint::FilePath)]
    pub(crate) pieces: PathBuf,
    /// Turn pieces but do not flip them; a named set is then the one-sided shapes
    #[arg(long)]
    pub(crate) no_flip: bool,
    /// Allow any number of each shape
    #[arg(long)]
    pub(crate) repeat: bool,
    /// Place every piece
    #[arg(long, conflicts_with = "repeat")]
    pub(crate) use_all: bool,
    /// The board and the pieces are drawn in letters; on the board, those pieces are already placed
    #[arg(long)]
    pub(crate) letters: bool,
    /// Count the tilings instead of showing one
    #[arg(long, group = "many")]
    pub(crate) count: bool,
    /// List the tilings
    #[arg(long, group = "many")]
    pub(crate) all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    pub(crate) limit: std::num::NonZeroUsize,
    /// Take as one the tilings that a symmetry of the board maps onto each other
    #[arg(long, requires = "many")]
    pub(crate) distinct: bool,
    /// Let cells stay uncovered, and cover as many as can be
    #[arg(long, conflicts_with = "many")]
    pub(crate) pack: bool,
    #[command(flatten)]
    pub(crate) bounds: Bounds,
    #[command(flatten)]
    pub(crate) io: Io,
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
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, conflicts_with = "solid")]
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
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Form {
    Chars,
    Fields,
}

fn cell(text: &str) -> Result<Pos, &'static str> {
    let parts = text
        .split_once(',')
        .and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    parts.map(|(row, col)| Pos::new(row, col)).ok_or("expected a row and a column from 0, such as 2,5")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
