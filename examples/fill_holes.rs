//! Programmers problem 84021: which pieces on the table fill which holes in the board?

use std::process::ExitCode;

use grid_core::text::Reader;
use grid_io::program::{self, Args, Failure};
use polyomino::{Freedom, board_and_table, fill};

const USAGE: &str = "[FILE]\n
Fits the pieces of a table into the holes of a board. FILE has the board first, unless their names say otherwise.";

fn main() -> ExitCode {
    program::run(USAGE, solve)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let sheets = args.read(0, include_str!("boards/pieces.txt"), |text| {
        Reader::new().all(text)
    })?;
    let [board, table] = board_and_table(sheets)?;
    let filling = fill(&board.mask, &table.mask, Freedom::OneSided);
    let (headline, picture) = (
        format!("{} cells filled", filling.filled()),
        filling.picture(&board.mask, &table.mask),
    );
    args.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

#[test]
fn the_problems_example_fills_fourteen_cells() {
    assert!(solve(&Args::default()).unwrap().starts_with("14 cells"));
}
