//! `gridsolve fill`.

use clap::{Args, ValueHint};
use std::path::Path;
use std::path::PathBuf;

use grid_core::{Mask, Pos, Size};
use polyomino::{Fit, Freedom};
use serde::Serialize;

use crate::args::Io;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, Exit, List, Screen, counted};
use crate::{job, memory};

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

fn board_and_table(input: &mut Input<'_>, path: &Path) -> Result<(Mask, Mask), Failure> {
    let sheets = input.all(path)?;
    let first = sheets[0].label.clone();
    let [board, table] =
        polyomino::board_and_table(sheets).map_err(|error| Failure::in_file(path, error))?;
    if board.label != first {
        input.note(
            path,
            "by their names, the first grid is the table and the second the board",
        );
    }
    Ok((board.mask, table.mask))
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let mut input = Input::new(
        &args.io,
        &[&args.board, args.table.as_ref().unwrap_or(&args.board)],
    )?;
    let (board, table) = match &args.table {
        Some(table) => (input.one(&args.board)?.mask, input.one(table)?.mask),
        None => board_and_table(&mut input, &args.board)?,
    };
    input.accept();
    let per_run = if args.io.svg.is_some() { 90 } else { 70 };
    if let Err(limit) = memory::room_for(&[(&board, false), (&table, true)], per_run, 24) {
        return job::stopped(limit, args.io.json);
    }
    let filling = polyomino::fill(
        &board,
        &table,
        if args.flip {
            Freedom::Free
        } else {
            Freedom::OneSided
        },
    );
    let headline = format!("{} filled", counted(filling.filled(), "cell"));
    output::save_svg(&args.io, || filling.picture(&board, &table).svg(&headline))?;
    if args.io.json {
        output::json(&Answer {
            filled: filling.filled(),
            placements: List(filling.fits().iter().map(placement)),
        })?;
    } else {
        let details = format!(
            "{} placed; {} and {} left over",
            counted(filling.fits().len(), "piece"),
            counted(filling.empty_holes().len(), "hole"),
            counted(filling.spare_pieces().len(), "piece"),
        );
        let (left, right) = (board.size(), table.size());
        let size = Size::new(
            left.height().max(right.height()).min(1 << 15),
            (left.width() + right.width()).min(1 << 15),
        );
        Screen::detect(&args.io).show(
            &headline,
            size,
            || filling.picture(&board, &table),
            &details,
        )?;
    }
    Ok(Exit::Answered)
}
