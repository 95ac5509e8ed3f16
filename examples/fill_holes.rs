//! Programmers problem 84021: which pieces on the table fill which holes in the board?
//!
//! The argument is a file with two grids: the board, then the table.

use std::process::ExitCode;

use grid_core::program::{self, Args, Failure};
use grid_core::text::Reader;
use polyomino::{Freedom, fill};

fn main() -> ExitCode {
    program::run("[FILE]", solve)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let text = args.file(0)?.unwrap_or_else(|| include_str!("boards/pieces.txt").into());
    let [board, table] = &Reader::new().all(&text)?.value[..] else {
        return Err("two grids are needed: a board and a table".into());
    };
    let filling = fill(&board.mask, &table.mask, Freedom::OneSided);
    let (headline, picture) =
        (format!("{} cells filled", filling.filled()), filling.picture(&board.mask, &table.mask));
    args.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

#[test]
fn the_problems_example_fills_fourteen_cells() {
    assert!(solve(&Args::default()).unwrap().starts_with("14 cells"));
}
