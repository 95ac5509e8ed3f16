//! `gridsolve fill`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use grid_core::text::Sheet;
use grid_core::{Mask, Pos, Size};
use polyomino::{Filling, Fit, Freedom};
use serde::Serialize;

use crate::args::Io;
use crate::failure::Failure;
use crate::input::Input;
use crate::memory;
use crate::output::{self, Exit, List, Screen, counted};

/// What `fill` holds for each run of cells in a row, and for each cell; a picture adds to the first.
const BYTES_PER_RUN: usize = 70;
const BYTES_PER_DRAWN_RUN: usize = 90;
const BYTES_PER_CELL: usize = 24;

#[derive(Args)]
pub(crate) struct Flags {
    /// The board, whose open regions are the holes; or one file with both grids
    #[arg(value_hint = ValueHint::FilePath)]
    board: PathBuf,
    /// The table, whose solid regions are the pieces
    #[arg(value_hint = ValueHint::FilePath)]
    table: Option<PathBuf>,
    /// Let pieces flip as well as turn
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    io: Io,
}

#[derive(Serialize)]
struct Answer<P> {
    filled: usize,
    placements: P,
}

#[derive(Serialize)]
struct Placement<'a> {
    piece: &'a [Pos],
    hole: &'a [Pos],
    quarter_turns: u8,
    flipped: bool,
}

fn placement(fit: &Fit) -> Placement<'_> {
    Placement {
        piece: fit.piece(),
        hole: fit.hole(),
        quarter_turns: fit.symmetry().quarter_turns(),
        flipped: fit.symmetry().flipped(),
    }
}

pub(crate) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let [board, table] = read(flags)?;
    let per_run = if flags.io.svg.is_some() {
        BYTES_PER_DRAWN_RUN
    } else {
        BYTES_PER_RUN
    };
    memory::room_for(&[(&board, false), (&table, true)], per_run, BYTES_PER_CELL)?;
    let freedom = if flags.flip {
        Freedom::Free
    } else {
        Freedom::OneSided
    };
    let filling = polyomino::fill(&board, &table, freedom);

    let headline = format!("{} filled", counted(filling.filled(), "cell"));
    let picture = || filling.picture(&board, &table);
    output::save_svg(&flags.io, || picture().svg(&headline))?;
    if flags.io.json {
        output::json(&Answer {
            filled: filling.filled(),
            placements: List(filling.fits().iter().map(placement)),
        })?;
    } else {
        let size = side_by_side(board.size(), table.size());
        Screen::detect(&flags.io).show(&headline, size, picture, &details(&filling))?;
    }
    Ok(Exit::Answered)
}

/// The board and the table.
fn read(flags: &Flags) -> Result<[Mask; 2], Failure> {
    let board = flags.board.as_path();
    let mut input = Input::new(&flags.io, &[board, flags.table.as_deref().unwrap_or(board)])?;
    let sheets = match &flags.table {
        Some(table) => [input.one(board)?, input.one(table)?],
        None => read_both(&mut input, board)?,
    };
    input.accept();
    Ok(sheets.map(|sheet| sheet.mask))
}

fn read_both(input: &mut Input<'_>, path: &Path) -> Result<[Sheet; 2], Failure> {
    let sheets = input.all(path)?;
    let first_label = sheets[0].label.clone();
    let [board, table] =
        polyomino::board_and_table(sheets).map_err(|error| Failure::in_file(path, error))?;
    input.use_titles(path, polyomino::is_role);
    if board.label != first_label {
        input.note(
            path,
            "by their names, the first grid is the table and the second the board",
        );
    }
    Ok([board, table])
}

fn details(filling: &Filling) -> String {
    format!(
        "{} placed; {} and {} left over",
        counted(filling.fits().len(), "piece"),
        counted(filling.empty_holes().len(), "hole"),
        counted(filling.spare_pieces().len(), "piece"),
    )
}

/// About the size of the picture, as far as a terminal cares.
fn side_by_side(left: Size, right: Size) -> Size {
    const BEYOND_ANY_TERMINAL: usize = 1 << 15;
    let height = left.height().max(right.height());
    let width = left.width() + right.width();
    Size::new(
        height.min(BEYOND_ANY_TERMINAL),
        width.min(BEYOND_ANY_TERMINAL),
    )
}
