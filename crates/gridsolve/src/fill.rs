use std::path::Path;

use grid_core::text::Sheet;
use grid_core::{Mask, Pos, Size};
use polyomino::{Fit, Freedom};
use serde::Serialize;

use crate::args::Fill;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, Exit, List, Screen, counted};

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

pub(crate) fn run(args: &Fill) -> Result<Exit, Failure> {
    let mut input = Input::new(&args.io);
    let (board, table) = match &args.table {
        Some(table) => (input.one(&args.board)?.mask, input.one(table)?.mask),
        None => board_and_table(input.all(&args.board)?, &args.board)?,
    };
    input.accept();
    let filling = polyomino::fill(&board, &table, if args.flip { Freedom::Free } else { Freedom::OneSided });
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
        Screen::detect(&args.io).show(&headline, size, || filling.picture(&board, &table), &details)?;
    }
    Ok(Exit::Answered)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Board,
    Table,
}

/// The names in a label, such as `game_board` or `gameBoard`, in order.
fn roles(label: &str) -> Vec<Role> {
    let label = label.to_lowercase();
    let role = |word| match word {
        "board" | "gameboard" => Some(Role::Board),
        "table" => Some(Role::Table),
        _ => None,
    };
    label.split(|mark: char| !mark.is_alphabetic()).filter_map(role).collect()
}

fn board_and_table(sheets: Vec<Sheet>, path: &Path) -> Result<(Mask, Mask), Failure> {
    let [first, second] = <[Sheet; 2]>::try_from(sheets).map_err(|sheets| {
        Failure::in_file(
            path,
            format_args!("found {}, but a board and a table are needed", counted(sheets.len(), "grid")),
        )
    })?;
    let table_first = match (roles(&first.label).as_slice(), roles(&second.label).last()) {
        // The head of a table, or of a function, names both before either.
        ([.., a, b], None) if a != b => *a == Role::Table,
        ([.., a], Some(b)) if a == b => {
            return Err(Failure::in_file(
                path,
                "both grids have the same name; one must be the board, and one the table",
            ));
        }
        ([.., a], _) => *a == Role::Table,
        ([], b) => b == Some(&Role::Board),
    };
    Ok(if table_first { (second.mask, first.mask) } else { (first.mask, second.mask) })
}
