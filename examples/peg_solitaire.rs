//! Peg solitaire: a peg jumps over its neighbour into the hole beyond, and the neighbour is taken
//! off. The goal is one peg, in the hole that was empty.
//!
//! ```text
//!     o o o
//!     o o o          The board looks the same when it is turned or mirrored, so a position and
//! o o o o o o o      its seven images are equally far from the goal. Storing one of the eight
//! o o o . o o o      leaves 23 million positions, few enough to count every solution.
//! o o o o o o o
//!     o o o
//!     o o o
//! ```

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::search::Moves;
use grid_core::text::Alphabet;
use grid_core::{
    BigUint, Cells, Direction, Draw, Grid, Mask, NoSolution, Pos, Rect, StateSpace, Successors,
    Symmetries, least_size,
};
use grid_io::program::{self, Failure, Job, PageFlags};

// The rules.

/// `WORDS` and `COLS` are the size of a set of cells, which `least_size!` picks to suit the board.
struct Board<const WORDS: usize, const COLS: usize> {
    /// Solid where there is no hole.
    outline: Mask,
    holes: Cells<WORDS, COLS>,
    /// The hole that is empty at the start, and takes the last peg.
    target: Pos,
    symmetries: Symmetries<Cells<WORDS, COLS>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Jump {
    from: Pos,
    way: Direction,
}

impl<const WORDS: usize, const COLS: usize> StateSpace for Board<WORDS, COLS> {
    /// The holes that have a peg.
    type State = Cells<WORDS, COLS>;
    type Move = Jump;

    fn start(&self) -> Self::State {
        self.holes.without(self.target)
    }

    fn is_goal(&self, &pegs: &Self::State) -> bool {
        pegs == Cells::from(self.target)
    }

    fn successors(&self, &pegs: &Self::State, next: &mut Successors<Jump, Self::State>) {
        let empty = self.holes - pegs;
        for way in Direction::ALL {
            // All jumps of one direction are found at once, by stepping back from the empty holes.
            let jumped = empty.shifted(way.opposite()) & pegs;
            let jumpers = jumped.shifted(way.opposite()) & pegs;
            for from in jumpers.iter() {
                let after = pegs.moved(from, from + way * 2).without(from + way);
                next.push(Jump { from, way }, after);
            }
        }
    }

    /// Each jump takes one peg off.
    fn estimate(&self, pegs: &Self::State) -> u64 {
        pegs.len().saturating_sub(1) as u64
    }

    fn canonical(&self, pegs: Self::State) -> Self::State {
        self.symmetries.canonical(pegs)
    }
}

impl<const WORDS: usize, const COLS: usize> Board<WORDS, COLS> {
    /// A guess at how bad a position is: pegs far from the target tend to be left behind.
    fn scatter(&self, pegs: Cells<WORDS, COLS>) -> u64 {
        let distances = pegs.iter().map(|peg| peg.manhattan(self.target));
        distances.map(|distance| distance * distance).sum()
    }
}

// Reading a board.

const NO_HOLE: char = '#';
const EMPTY_HOLE: char = '.';

/// The board without any margin, which would hide its symmetries.
fn without_margin(marks: &Grid<char>) -> Result<Grid<char>, Failure> {
    let holes = marks.find_all(|&mark| mark != NO_HOLE);
    let bounds = Rect::around(holes).ok_or("the board has no holes")?;
    let inner_marks = bounds.cells().map(|cell| marks[cell]);
    Ok(Grid::from_values(bounds.size, inner_marks)?)
}

impl<const WORDS: usize, const COLS: usize> Board<WORDS, COLS> {
    fn new(marks: &Grid<char>) -> Result<Self, Failure> {
        let empty_holes: Vec<Pos> = marks.find_all(|&mark| mark == EMPTY_HOLE).collect();
        let [target] = empty_holes[..] else {
            let count = empty_holes.len();
            let rule = "the last peg goes into the one empty hole, `.`";
            return Err(format!("{rule}, but this board has {count}; `#` is no hole").into());
        };
        let outline = marks.mask(|&mark| mark == NO_HOLE);
        Ok(Self {
            holes: outline.open_cells().collect(),
            outline,
            target,
            symmetries: Symmetries::of(marks),
        })
    }
}

// The program.

const ENGLISH: &str = "##ooo##\n##ooo##\nooooooo\nooo.ooo\nooooooo\n##ooo##\n##ooo##";

fn peg_ink() -> Ink {
    Ink::Piece(4).round()
}

impl<const WORDS: usize, const COLS: usize> Draw for Board<WORDS, COLS> {
    fn draw(&self, pegs: &Self::State) -> Picture<'_> {
        let mut picture = Picture::of(&self.outline).with([self.target], Ink::Target, "");
        for peg in pegs.iter() {
            picture.add([peg], peg_ink(), "o");
        }
        picture
    }
}

/// Counts the positions of peg solitaire, symmetric ones once, and all its solutions; then shows one.
///
/// The move (1,3)-down jumps the peg in row 1 and column 3, counted from 0.
#[derive(clap::Parser)]
struct Flags {
    /// The board: # no hole, o a peg, . the empty hole; by default the English board
    file: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

fn solve_board<const WORDS: usize, const COLS: usize>(
    marks: &Grid<char>,
    page: &PageFlags,
    job: &mut Job,
) -> Result<String, Failure> {
    let board = Board::<WORDS, COLS>::new(marks)?;

    // Every solution has as many jumps as any other, so the shortest plans are all the plans.
    let census = job.search(&board).par_census(Moves::Onward)?;
    let positions: usize = census.counts().iter().sum();
    let solutions = census.shortest_plan_count();
    let headline = format!("{positions} positions, {solutions} solutions");
    if solutions == BigUint::ZERO {
        return Err(NoSolution::<_>::Unsolvable(headline).into());
    }

    let search = job.search(&board).score(|&pegs| board.scatter(pegs));
    let plan = search.anytime().into_plan()?;
    let name = |jump: &Jump| format!("{} {}", jump.from, jump.way);
    let game = Game::new("Peg solitaire", &board, &plan, name)
        .goal("Leave one peg, on the ring.")
        .rules(
            "A peg jumps over its neighbour into the hole beyond, and the neighbour is taken off.",
        )
        .key(peg_ink(), "", "a peg")
        .key(Ink::Target, "", "where the last peg must be")
        .unlabelled()
        .gestures(|_, jump, _| Gesture::drag(jump.from, jump.from + jump.way * 2));
    job.present(page, &headline, &game)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let alphabet = Alphabet::of("#o.");
    let marks = job.read(flags.file.as_deref(), ENGLISH, |text| alphabet.one(text))?;
    let marks = without_margin(&marks)?;
    least_size!(Cells::fits(marks.size()) => solve_board(&marks, &flags.page, job))?
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use grid_core::{Search, search};

    use super::*;

    type SmallBoard = Board<1, 8>;

    /// The output, or the refusal.
    fn run(text: &str) -> String {
        let marks = without_margin(&text.parse().unwrap()).unwrap();
        let answer = solve_board::<1, 8>(&marks, &PageFlags::default(), &mut Job::default());
        answer.unwrap_or_else(|error| error.to_string())
    }

    /// Plays every game to its end, without symmetry.
    fn count_solutions(board: &SmallBoard, pegs: Cells, seen: &mut HashSet<Cells>) -> u64 {
        seen.insert(pegs);
        let mut next = Successors::new();
        board.successors(&pegs, &mut next);
        let mut solutions = u64::from(board.is_goal(&pegs));
        for (_, after) in next {
            solutions += count_solutions(board, after, seen);
        }
        solutions
    }

    #[test]
    fn three_holes_in_a_row_have_one_solution() {
        assert!(run("oo.").starts_with("2 positions, 1 solutions\nmoves: (0,0)-right\n"));
        assert_eq!(run("o.o"), "1 positions, 0 solutions");
    }

    #[test]
    fn symmetry_merges_positions_and_loses_no_solution() {
        for text in [
            "ooooo\n#ooo#\n#o.o#\n##o##",
            "#ooo#\noo.oo\n#ooo#\n##o##",
            "##o##\nooooo\noo.oo",
        ] {
            let marks: Grid<char> = text.parse().unwrap();
            let board = SmallBoard::new(&marks).unwrap();
            assert!(search::check(&board, 100_000).unwrap().complete);

            let mut seen = HashSet::new();
            let solutions = count_solutions(&board, board.start(), &mut seen);
            let merged: HashSet<Cells> = seen.iter().map(|&pegs| board.canonical(pegs)).collect();
            assert!(merged.len() < seen.len());
            let headline = format!("{} positions, {solutions} solutions", merged.len());
            assert_eq!(run(text).lines().next(), Some(&*headline));
        }
    }

    #[test]
    fn a_margin_changes_nothing() {
        assert_eq!(run("#####\n#oooo\n#.ooo\n#oooo"), run("oooo\n.ooo\noooo"));
    }

    #[test]
    fn the_english_board_takes_31_jumps() {
        let board = SmallBoard::new(&ENGLISH.parse().unwrap()).unwrap();
        let search = Search::new(&board).score(|&pegs| board.scatter(pegs));
        let plan = search.anytime().into_plan().unwrap();
        assert_eq!(Search::new(&board).replay(plan.moves()).unwrap().len(), 31);
    }

    #[test]
    fn a_board_needs_exactly_one_empty_hole() {
        assert!(run("oo..").contains("this board has 2"));
    }
}
