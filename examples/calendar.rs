//! The calendar puzzle by `DragonFjord`: eight pieces cover every cell but today's month and day.

use std::process::ExitCode;

use grid_core::draw::Ink;
use grid_core::{Mask, Pos};
use grid_io::program::{self, Failure, Job};
use polyomino::{Freedom, Pieces, Puzzle, Tiler};

/// Two rows of months, then the days.
const FRAME: &str = "......#/......#/......./......./......./......./...####";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Counts the ways to leave just one date uncovered, such as oct 6 or 10 6, and shows one.
#[derive(clap::Parser)]
struct Flags {
    /// A name, or a number from 1 to 12
    #[arg(default_value = "may", requires = "day", value_parser = month)]
    month: u8,
    /// A number from 1 to 31
    #[arg(default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=31))]
    day: u8,
}

/// A month's number, from that number or from three or more letters of its name.
fn month(word: &str) -> Result<u8, &'static str> {
    let word = word.to_lowercase();
    for (number, name) in (1..).zip(MONTHS) {
        if word.parse() == Ok(number) || (word.len() >= 3 && name.starts_with(&word)) {
            return Ok(number);
        }
    }
    Err("a month is a name or a number from 1 to 12")
}

fn month_cell(month: u8) -> Pos {
    let index = i32::from(month) - 1;
    Pos::new(index / 6, index % 6)
}

fn day_cell(day: u8) -> Pos {
    let index = i32::from(day) - 1;
    Pos::new(2 + index / 7, index % 7)
}

fn puzzle(month: u8, day: u8) -> Result<Puzzle, Failure> {
    let mut board = Mask::from_slashed(FRAME)?;
    board.set_all([month_cell(month), day_cell(day)], true);
    let pentominoes = Pieces::set("pentominoes:LNPUVYZ", Freedom::Free)?;
    let pieces = pentominoes.with_named("O", "###/###".parse()?, 1);
    Ok(Puzzle::new(board, &pieces, Freedom::Free)?)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let puzzle = puzzle(flags.month, flags.day)?;
    let tiling = Tiler::new(&puzzle).within(job.meter()).find()?;
    let count = Tiler::new(&puzzle).within(job.meter()).count()?;
    let headline = format!("{count} tilings");
    let month_name = MONTHS[usize::from(flags.month) - 1];
    let mut picture = puzzle.solution(&tiling).picture();
    picture.add([month_cell(flags.month)], Ink::Muted, &month_name[..3]);
    picture.add([day_cell(flags.day)], Ink::Muted, flags.day.to_string());
    job.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_counts_are_the_published_ones() {
    for (month, day, tilings) in [(5, 1, 57_u32), (10, 6, 7), (1, 25, 216)] {
        let puzzle = puzzle(month, day).unwrap();
        assert_eq!(Tiler::new(&puzzle).count(), Ok(tilings.into()));
    }
}

#[test]
fn the_puzzle_passes_the_check() {
    let puzzle = puzzle(5, 1).unwrap();
    assert_eq!(grid_core::search::check(&puzzle, 300).unwrap().states, 300);
}
