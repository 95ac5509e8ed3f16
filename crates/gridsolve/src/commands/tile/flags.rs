//! The arguments of `tile`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::args::{Bounds, Io};
use crate::input::flags::GridFlag;

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// A file whose open cells are to be covered, or a size: 6x10 (rows x columns) or 3x4x5 (layers
    /// first)
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) board: PathBuf,
    /// A file whose solid regions are the pieces; a set such as pentominoes, tetrahexes, pentacubes or
    /// soma; some of a set, as in pentominoes:LYT; or one shape, as in '##/#.'. May be repeated
    #[arg(long, required = true, value_hint = ValueHint::FilePath)]
    pub(super) pieces: Vec<PathBuf>,
    /// Turn pieces but do not flip them; a named set is then the one-sided shapes
    #[arg(long)]
    pub(super) no_flip: bool,
    /// Allow any number of each shape
    #[arg(long)]
    pub(super) repeat: bool,
    /// Place every piece
    #[arg(long, conflicts_with = "repeat")]
    pub(super) use_all: bool,
    /// The board and the pieces are drawn in letters; on the board, those pieces are already placed
    #[arg(long)]
    pub(super) letters: bool,
    /// Count the tilings instead of showing one
    #[arg(long, group = "many")]
    pub(super) count: bool,
    /// List the tilings
    #[arg(long, group = "many")]
    pub(super) all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    pub(super) limit: NonZeroUsize,
    /// Take as one the tilings that a symmetry of the board maps onto each other
    #[arg(long, requires = "many")]
    pub(super) distinct: bool,
    /// Let cells stay uncovered, and cover as many as can be
    #[arg(long, conflicts_with = "many")]
    pub(super) pack: bool,
    #[command(flatten)]
    pub(super) grid: GridFlag,
    #[command(flatten)]
    pub(super) bounds: Bounds,
    #[command(flatten)]
    pub(super) io: Io,
}

impl Flags {
    /// What is counted or listed.
    pub(super) fn noun(&self) -> &'static str {
        if self.distinct {
            "distinct tiling"
        } else {
            "tiling"
        }
    }
}
