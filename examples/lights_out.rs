//! Lights Out: a press switches a lamp and its neighbours, and all must end up dark.
//!
//! The rules are written for any tessellation, so the same puzzle is played on hexagons.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::text::Reader;
use grid_core::{
    Bidirectional, Draw, Hexagons, Mask, Numbering, Pos, Squares, StateSpace, Successors,
    Tessellation,
};
use grid_io::program::{self, Failure, Job, PageFlags};

const SQUARE_LAMPS: &str = "##.#.\n##.##\n#....\n.###.\n..###";
const HEXAGONAL_LAMPS: &str = "##.#\n..##\n##..\n####";
const LIT: Ink = Ink::rgb(0xff_d4_00).round();
const DARK: Ink = Ink::SOLID.round();

/// Switches all lamps off, in the fewest presses.
#[derive(clap::Parser)]
struct Flags {
    /// Up to 64 lamps, where # is lit and . is dark; by default built-in ones
    file: Option<PathBuf>,
    /// The lamps are hexagons, with the odd rows shifted to the right
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    page: PageFlags,
}

/// A bit for each lamp, in reading order.
type Lamps = u64;

struct LightsOut<G> {
    cells: Numbering<G>,
    start: Lamps,
    /// The lamps that a press on each one switches.
    switches: Vec<Lamps>,
    most_switched: u32,
}

fn lamps(indices: impl IntoIterator<Item = usize>) -> Lamps {
    indices.into_iter().map(|index| 1 << index).sum()
}

impl<G: Tessellation> LightsOut<G> {
    fn new(grid: G, lit: &Mask) -> Result<Self, Failure> {
        let cells = Numbering::new(grid, lit.size());
        if cells.len() > Lamps::BITS as usize {
            return Err("there may be at most 64 lamps".into());
        }
        let lamps_around = |index| lamps(cells.neighbours(index).chain([index]));
        let switches: Vec<Lamps> = (0..cells.len()).map(lamps_around).collect();
        Ok(Self {
            cells,
            start: lamps(lit.solid_cells().filter_map(|cell| lit.size().index(cell))),
            most_switched: switches
                .iter()
                .map(|lamps| lamps.count_ones())
                .max()
                .unwrap_or(1),
            switches,
        })
    }

    fn address(&self, index: usize) -> Pos {
        self.cells.size().flat().cell(index)
    }
}

impl<G: Tessellation> StateSpace for LightsOut<G> {
    type State = Lamps;
    type Move = Pos;

    fn start(&self) -> Lamps {
        self.start
    }

    fn is_goal(&self, &lit: &Lamps) -> bool {
        lit == 0
    }

    fn successors(&self, &lit: &Lamps, next: &mut Successors<Pos, Lamps>) {
        for (index, switched) in self.switches.iter().enumerate() {
            next.push(self.address(index), lit ^ switched);
        }
    }

    fn estimate(&self, &lit: &Lamps) -> u64 {
        lit.count_ones().div_ceil(self.most_switched).into()
    }
}

/// A press undoes itself.
impl<G: Tessellation> Bidirectional for LightsOut<G> {
    fn goals(&self) -> Vec<Lamps> {
        vec![0]
    }

    fn predecessors(&self, lit: &Lamps, previous: &mut Successors<Pos, Lamps>) {
        self.successors(lit, previous);
    }
}

impl<G: Tessellation> Draw for LightsOut<G> {
    fn draw(&self, &lit: &Lamps) -> Picture<'_> {
        let size = self.cells.size();
        let mut picture = Picture::on(self.cells.tessellation(), size, Mask::new(size.flat()));
        for index in 0..self.cells.len() {
            if lit >> index & 1 == 1 {
                picture.add([self.address(index)], LIT, "#");
            } else {
                picture.add([self.address(index)], DARK, ".");
            }
        }
        picture
    }
}

fn solve<G: Tessellation>(
    grid: G,
    built_in: &str,
    flags: &Flags,
    job: &mut Job,
) -> Result<String, Failure> {
    let sheet = job.read(flags.file.as_deref(), built_in, |text| {
        Reader::new().one(text)
    })?;
    let puzzle = LightsOut::new(grid, &sheet.mask)?;
    let plan = job.search(&puzzle).bidirectional().into_plan()?;
    let name = |cell: &Pos| format!("{},{}", cell.row, cell.col);
    let game = Game::new("Lights Out", &puzzle, &plan, name)
        .goal("Switch every lamp off.")
        .rules("Pressing a lamp switches it and each lamp next to it, from lit to dark or from dark to lit.")
        .key(LIT, "", "lit")
        .key(DARK, "", "dark")
        .counts("press", "presses")
        .unlabelled()
        .gestures(|_, &cell, _| Gesture::press(cell));
    job.present(&flags.page, &format!("{} presses", plan.len()), &game)
}

fn main() -> ExitCode {
    program::solver(|flags: &Flags, job| {
        if flags.hex {
            solve(Hexagons::OddRows, HEXAGONAL_LAMPS, flags, job)
        } else {
            solve(Squares, SQUARE_LAMPS, flags, job)
        }
    })
}

#[cfg(test)]
mod tests {
    use grid_core::{Outcome, Search};

    use super::*;

    fn fewest(grid: impl Tessellation, lit: &str) -> Outcome<Lamps, Pos> {
        let puzzle = LightsOut::new(grid, &lit.parse().unwrap()).unwrap();
        Search::new(&puzzle).bidirectional().outcome
    }

    #[test]
    fn a_full_board_of_three_by_three_takes_five_presses() {
        assert!(
            matches!(fewest(Squares, "###\n###\n###"), Outcome::Solved(plan) if plan.len() == 5)
        );
    }

    #[test]
    fn one_of_two_lamps_cannot_be_switched_alone() {
        assert_eq!(fewest(Squares, "#."), Outcome::Unsolvable);
    }

    #[test]
    fn a_hexagon_switches_six_neighbours() {
        let outcome = fewest(Hexagons::OddRows, ".##\n###\n.##");
        assert!(matches!(outcome, Outcome::Solved(plan) if plan.moves() == [Pos::new(1, 1)]));
    }
}
