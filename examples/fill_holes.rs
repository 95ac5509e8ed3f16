//! Programmers problem 84021: which pieces on the table fill which holes in the board?

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::text::{NoteKind, ParseError, Reader, Reading, Sheet};
use grid_io::program::{self, Failure, Job};
use polyomino::{Freedom, board_and_table, fill, is_role};

const BUILT_IN: &str = include_str!("boards/pieces.txt");

/// Fits the pieces of a table into the holes of a board.
#[derive(clap::Parser, Default)]
struct Flags {
    /// Both grids, the board first unless their names say otherwise; by default a built-in pair
    file: Option<PathBuf>,
}

/// The titles that name the grids are not skipped, so they get no note.
fn read(text: &str) -> Result<Reading<Vec<Sheet>>, ParseError> {
    let mut reading = Reader::new().all(text)?;
    reading
        .notes
        .retain(|note| !matches!(&note.kind, NoteKind::Title(title) if is_role(title)));
    Ok(reading)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let [board, table] = board_and_table(job.read(flags.file.as_deref(), BUILT_IN, read)?)?;
    let filling = fill(&board.mask, &table.mask, Freedom::OneSided);
    let headline = format!("{} cells filled", filling.filled());
    let picture = filling.picture(&board.mask, &table.mask);
    job.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_problems_example_fills_fourteen_cells() {
    let answer = solve(&Flags::default(), &mut Job::default()).unwrap();
    assert!(answer.starts_with("14 cells"));
}
