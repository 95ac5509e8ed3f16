//! `tile --all`. Each tiling is written out as it is found, so that the limits cover the writing and
//! only one tiling at a time is held whole.

use std::io::Write;

use grid_core::{Limit, Meter, NoSolution, Tessellation};
use itertools::Itertools;
use polyomino::{NoTiling, Puzzle, Solution, Tiler, Tilings};

use super::answer::{Printer, key, printable};
use super::flags::Flags;
use crate::failure::Failure;
use crate::output::{self, Exit, counted};

/// More than an SVG has room for.
const MOST_CELLS_DRAWN: usize = 1 << 18;

/// The solutions, up to `--limit` or until the search is stopped.
struct Listing<'a, G: Tessellation> {
    puzzle: &'a Puzzle<G>,
    tilings: Tilings<'a, G>,
    most: usize,
    listed: usize,
    stopped: Option<Limit>,
    has_ended: bool,
}

impl<'a, G: Tessellation> Iterator for Listing<'a, G> {
    type Item = Solution<'a, G>;

    fn next(&mut self) -> Option<Solution<'a, G>> {
        if self.listed < self.most && self.stopped.is_none() {
            match self.tilings.next() {
                Some(Ok(tiling)) => {
                    self.listed += 1;
                    return Some(self.puzzle.solution(&tiling));
                }
                Some(Err(limit)) => self.stopped = Some(limit),
                None => {}
            }
        }
        self.has_ended = true;
        None
    }
}

impl<G: Tessellation> Listing<'_, G> {
    fn is_complete(&mut self) -> bool {
        self.stopped.is_none() && self.tilings.is_complete()
    }

    fn headline(&mut self, noun: &str) -> String {
        let listed = counted(self.listed, noun);
        if !self.has_ended {
            format!("The first {listed}")
        } else if let Some(limit) = self.stopped {
            format!("{listed}, and there may be more: {limit}")
        } else if self.is_complete() {
            listed
        } else {
            format!("{listed}, and there may be more")
        }
    }
}

pub(super) fn run<G: Tessellation>(
    flags: &Flags,
    puzzle: &Puzzle<G>,
    printer: &Printer<'_, G>,
    meter: &mut Meter<'_>,
) -> Result<Exit, Failure> {
    let tiler = Tiler::new(puzzle).within(meter);
    let mut listing = Listing {
        puzzle,
        tilings: if flags.distinct {
            tiler.distinct_tilings()
        } else {
            tiler.tilings()
        },
        most: flags.limit.get(),
        listed: 0,
        stopped: None,
        has_ended: false,
    };
    // The SVG is saved before anything is printed, so its tilings are taken first.
    let drawn = if flags.io.svg.is_some() {
        MOST_CELLS_DRAWN.div_ceil(puzzle.board().values().len().max(1))
    } else {
        1
    };
    let first = listing.by_ref().take(drawn).collect_vec();
    if first.is_empty() {
        if let Some(limit) = listing.stopped {
            return printer.stopped(limit);
        }
        let proof = listing.tilings.proof().cloned().unwrap_or(NoTiling::Search);
        return printer.unsolved::<()>("tiling", NoSolution::Unsolvable(proof));
    }
    if flags.io.svg.is_some() {
        printer.save_svg(&listing.headline(flags.noun()), &first)?;
    }
    if flags.io.json {
        output::print(|out| write_json(out, printer, first, &mut listing))?;
    } else {
        print_text(flags.noun(), printer, first, &mut listing)?;
    }
    Ok(Exit::Answered)
}

fn write_json<'a, G: Tessellation>(
    out: &mut dyn Write,
    printer: &Printer<'_, G>,
    first: Vec<Solution<'a, G>>,
    listing: &mut Listing<'a, G>,
) -> std::io::Result<()> {
    write!(
        out,
        r#"{{"outcome":"{}","tilings":["#,
        Exit::Answered.outcome()
    )?;
    for (index, solution) in first.into_iter().chain(listing.by_ref()).enumerate() {
        if index > 0 {
            write!(out, ",")?;
        }
        serde_json::to_writer(&mut *out, &printer.placements(&solution))?;
    }
    write!(out, r#"],"complete":{}"#, listing.is_complete())?;
    if let Some(limit) = listing.stopped {
        write!(out, r#","limit":{}"#, serde_json::json!(limit))?;
    }
    writeln!(out, "}}")
}

/// The number comes first, so the pictures wait as text until it is known.
fn print_text<'a, G: Tessellation>(
    noun: &str,
    printer: &Printer<'_, G>,
    first: Vec<Solution<'a, G>>,
    listing: &mut Listing<'a, G>,
) -> Result<(), Failure> {
    let mut first = first.into_iter();
    let Some(shown) = first.next() else {
        return Ok(());
    };
    let mut memory = printer.memory();
    let mut others = String::new();
    while let Some(solution) = first.next().or_else(|| listing.next()) {
        if let Some(picture) = printer
            .screen
            .fitting(printer.size(), || solution.picture())
        {
            others.extend(["\n", &picture, "\n"]);
            if let Some(key) = key_line(&solution) {
                others.extend(["\n", &key, "\n"]);
            }
        }
        if let Err(limit) = memory.hold(2 * others.len()) {
            listing.stopped = Some(limit);
        }
    }
    let key = key_line(&shown).unwrap_or_default();
    printer.screen.show(
        &listing.headline(noun),
        printer.size(),
        || shown.picture(),
        &key,
    )?;
    output::print(|out| out.write_all(others.as_bytes()))
}

fn key_line<G: Tessellation>(solution: &Solution<'_, G>) -> Option<String> {
    key(std::slice::from_ref(solution)).map(|key| printable(&key))
}
