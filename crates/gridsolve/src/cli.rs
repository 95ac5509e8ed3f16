//! The subcommands, and the help that names them.

use clap::{Parser, Subcommand};

use crate::commands::{drive, fill, fleet, path, regions, route, tile};

/// Exact answers to grid problems.
///
/// A grid is rows of 0 and 1 or of . and #, a drawing, a maze with thin walls, nested lists from any
/// common language, a Moving AI map, a ROS .yaml, a Tiled .tmx, a .npy array, or a PNG, PBM, PGM,
/// BMP, JPEG or TIFF picture. 0 and . are open; 1 and # are solid. Cells are ROW,COL from 0, with
/// row 0 at the top. A file name of - is standard input.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 answered, 1 proven to have no solution, 2 bad input, 3 stopped by a limit or Ctrl-C."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find which pieces fit which holes
    #[command(after_help = "Example:\n  gridsolve fill board.txt table.txt --flip")]
    Fill(fill::Flags),
    /// Find the fewest moves for a body that slides and turns
    #[command(
        after_help = "Example:\n  gridsolve route map.txt --body '##/#.' --start 0,0 --goal 4,4"
    )]
    Route(route::Flags),
    /// Find the cheapest way for one cell
    #[command(after_help = "Example:\n  gridsolve path map.txt --diagonal --start 0,0 --goal 4,4")]
    Path(path::Flags),
    /// Find the cheapest route for a wheeled robot, in metres
    #[command(
        after_help = "Example:\n  gridsolve drive map.yaml --body 0.6x0.4 --start -2,-0.5,0 --goal 1.8,0.5,90"
    )]
    Drive(drive::Flags),
    /// Find paths for many robots that must not collide
    #[command(
        after_help = "Example:\n  gridsolve fleet map.txt --robot 0,0:0,4 --robot 0,4:0,0 --optimal"
    )]
    Fleet(fleet::Flags),
    /// List the connected regions of a grid
    #[command(after_help = "Example:\n  gridsolve regions scan.png --open --count")]
    Regions(regions::Flags),
    /// Cover a board with many pieces, list or count the ways, or pack it
    #[command(
        after_help = "Example:\n  gridsolve tile 6x10 --pieces pentominoes --count --distinct"
    )]
    Tile(tile::Flags),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridsolve completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
