//! The calendar puzzle by `DragonFjord`: eight pieces cover every cell but today's month and day.

use std::process::ExitCode;

use grid_core::NoSolution;
use grid_core::draw::Ink;
use grid_core::{Mask, Pos};
use grid_io::program::{self, Args, Failure};
use polyomino::{Freedom, Pieces, Polyomino, Puzzle, Tiler};

/// Two rows of months, then the days.
const FRAME: &str = "......#/......#/......./......./......./......./...####";
const USAGE: &str = "[MONTH DAY] [--timeout=SECONDS] [--max-states=N]\n
Counts the ways to leave just this date uncovered, such as oct 6 or 10 6, and shows one.";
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

/// The cells of a month and a day, both from 1.
fn windows(month: i32, day: i32) -> [Pos; 2] {
    [
        Pos::new((month - 1) / 6, (month - 1) % 6),
        Pos::new(2 + (day - 1) / 7, (day - 1) % 7),
    ]
}

fn puzzle(month: i32, day: i32) -> Result<Puzzle, Failure> {
    let mut board = Mask::from_slashed(FRAME)?;
    board.set_all(windows(month, day), true);
    let pieces: Pieces = "LNPUVYZ".chars().filter_map(Polyomino::pentomino).collect();
    Ok(Puzzle::new(
        board,
        &pieces.with("###/###".parse()?, 1),
        Freedom::Free,
    )?)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let (month, day) = match (args.get(0), args.get(1)) {
        (Some(month), Some(day)) => (month.to_lowercase(), day),
        (None, _) => ("may".into(), "1"),
        (Some(_), None) => return Err("a month needs a day".into()),
    };
    let is_named = |&(number, name): &(i32, &str)| {
        month.parse() == Ok(number) || month.len() >= 3 && name.starts_with(&month)
    };
    let (month, name) = (1..)
        .zip(MONTHS)
        .find(is_named)
        .ok_or("MONTH is a name or a number from 1 to 12")?;
    let day = day
        .parse()
        .ok()
        .filter(|day| (1..=31).contains(day))
        .ok_or("DAY is a number from 1 to 31")?;

    let puzzle = puzzle(month, day)?;
    let tiler = || {
        Tiler::new(&puzzle)
            .limits(args.limits())
            .on_progress(args.progress())
    };
    let headline = format!("{} tilings", tiler().count()?);
    let tiling = tiler()
        .first()?
        .ok_or(<NoSolution>::Unsolvable(grid_core::Exhausted))?;
    let [month_cell, day_cell] = windows(month, day);
    let mut picture = tiling
        .picture(puzzle.board())
        .with([month_cell], Ink::Muted, &name[..3]);
    picture.add([day_cell], Ink::Muted, day.to_string());
    args.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::run(USAGE, solve)
}

#[test]
fn the_counts_are_the_published_ones() {
    for (month, day, tilings) in [(5, 1, 57_u32), (10, 6, 7), (1, 25, 216)] {
        assert_eq!(
            Tiler::new(&puzzle(month, day).unwrap()).count(),
            Ok(tilings.into())
        );
    }
}

#[test]
fn the_puzzle_passes_the_check() {
    assert_eq!(
        grid_core::search::check(&puzzle(5, 1).unwrap(), 300)
            .unwrap()
            .states,
        300
    );
}
