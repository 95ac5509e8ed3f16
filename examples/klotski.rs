//! Klotski: slide blocks in a tray until block `A` is at the bottom centre. A move takes one block
//! along any path.
//!
//! ```text
//! B A A C
//! B A A C      Blocks of one shape can change places without changing the puzzle. Counting such
//! D E E F      positions as one shrinks this classic from ten million positions to 25,955, and
//! D G H F      the plan still names the real blocks.
//! I @ @ J
//! ```

use std::ops::Range;
use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::search::Moves;
use grid_core::{Cells, Draw, Grid, Pos, Regions, Size, StateSpace, Successors, places};
use grid_io::program::{self, Failure, Job, PageFlags};
use itertools::Itertools;

// The rules.

const TRAY: Size = Size::new(5, 4);

/// Where each block's corner is: the top left of the rectangle around it.
type Corners = places!(rows: 5, cols: 4, pieces: 19);

/// The number of block `A`.
const MAIN: usize = 0;

struct Block {
    name: char,
    /// Its cells, were its corner in the top left of the tray.
    shape: Cells,
}

impl Block {
    fn cells(&self, corner: Pos) -> Cells {
        self.shape.shifted(corner - Pos::ORIGIN)
    }
}

struct Klotski {
    floor: Cells,
    /// `A`, and then the others, with those of one shape side by side.
    blocks: Vec<Block>,
    /// The numbers of the blocks of each shape. `A` is a kind of its own.
    kinds: Vec<Range<usize>>,
    start: Corners,
    /// Where the corner of `A` must go.
    exit: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slide {
    block: usize,
    to: Pos,
}

impl StateSpace for Klotski {
    type State = Corners;
    type Move = Slide;

    fn start(&self) -> Corners {
        self.start
    }

    fn is_goal(&self, corners: &Corners) -> bool {
        corners.get(MAIN) == self.exit
    }

    fn successors(&self, corners: &Corners, next: &mut Successors<Slide, Corners>) {
        let mut empty = self.floor;
        for (block, corner) in corners.iter() {
            empty -= self.blocks[block].cells(corner);
        }

        for (block, corner) in corners.iter() {
            let free = empty | self.blocks[block].cells(corner);
            // The corner may be wherever that puts each of the block's cells on a free one.
            let mut room = self.floor;
            for cell in self.blocks[block].shape.iter() {
                room &= free.shifted(Pos::ORIGIN - cell);
            }
            let reached = Cells::from(corner).flood(room);
            for to in reached.without(corner).iter() {
                next.push(Slide { block, to }, corners.moved(block, to));
            }
        }
    }

    /// Numbering the blocks of each kind in reading order makes trays that look alike equal.
    fn canonical(&self, mut corners: Corners) -> Corners {
        for kind in &self.kinds {
            corners = corners.sorted(kind.clone());
        }
        corners
    }
}

// Reading a tray.

const EMPTY: char = '@';

/// The characters of the tray, in one run or with its rows parted by spaces, line ends or `/`.
fn read_marks(text: &str) -> Result<Grid<char>, Failure> {
    let rows = text
        .split(|mark: char| mark.is_whitespace() || mark == '/')
        .filter(|row| !row.is_empty())
        .collect_vec();
    let marks = rows.concat();
    let is_known = |mark: char| mark.is_ascii_alphanumeric() || mark == EMPTY;
    if let Some(mark) = marks.chars().find(|&mark| !is_known(mark)) {
        return Err(format!("{mark:?} is not a letter, a digit, or `@` for an empty cell").into());
    }
    let has_uneven_rows = rows.len() > 1 && rows.iter().any(|row| row.len() != TRAY.width());
    if marks.len() != TRAY.area() || has_uneven_rows {
        return Err("a tray has 20 cells: five rows of four".into());
    }
    if !marks.contains(EMPTY) {
        return Err("the tray has no empty cell, which is written `@`".into());
    }
    Ok(Grid::from_values(TRAY, marks.chars())?)
}

/// Each block with its corner: `A` first, and then by shape.
fn read_blocks(grid: &Grid<char>) -> Result<Vec<(Block, Pos)>, Failure> {
    let mut blocks: Vec<(Block, Pos)> = Vec::new();
    for region in grid.equal_values().components().iter() {
        let name = grid[region.first()];
        if name == EMPTY {
            continue;
        }
        if blocks.iter().any(|(block, _)| block.name == name) {
            return Err(format!("the cells of block {name} are not joined").into());
        }
        let corner = region.bounds().corner;
        let cells: Cells = region.cells().collect();
        let shape = cells.shifted(Pos::ORIGIN - corner);
        blocks.push((Block { name, shape }, corner));
    }
    blocks.sort_by_key(|(block, _)| (block.name != 'A', block.shape));
    Ok(blocks)
}

/// Where the corner of a block is when the block is at the bottom centre.
fn exit_of(block: &Block) -> Result<Pos, Failure> {
    let mut height = 0;
    let mut width = 0;
    for cell in block.shape.iter() {
        height = height.max(cell.row + 1);
        width = width.max(cell.col + 1);
    }
    let spare_columns = TRAY.width() as i32 - width;
    if spare_columns % 2 != 0 {
        return Err("block A must be two or four cells wide to stand in the centre".into());
    }
    Ok(Pos::new(TRAY.height() as i32 - height, spare_columns / 2))
}

fn read(text: &str) -> Result<Klotski, Failure> {
    if !text.contains('A') {
        return Err("there is no block A".into());
    }
    let (blocks, corners): (Vec<Block>, Vec<Pos>) =
        read_blocks(&read_marks(text)?)?.into_iter().unzip();

    let mut kinds = Vec::new();
    let mut first = 0;
    for alike in blocks.chunk_by(|one, other| one.name != 'A' && one.shape == other.shape) {
        kinds.push(first..first + alike.len());
        first += alike.len();
    }
    Ok(Klotski {
        floor: TRAY.cells().collect(),
        exit: exit_of(&blocks[MAIN])?,
        blocks,
        kinds,
        start: corners.into_iter().collect(),
    })
}

// The program.

/// Colours that cannot be taken for red.
const OTHER_INKS: [Ink; 4] = [Ink::Piece(1), Ink::Piece(2), Ink::Piece(3), Ink::Piece(4)];

impl Draw for Klotski {
    fn draw(&self, corners: &Corners) -> Picture<'_> {
        let exit = self.blocks[MAIN].cells(self.exit);
        let mut picture = Picture::new(TRAY).with(exit.iter(), Ink::Target, "");
        for (kind, numbers) in self.kinds.iter().enumerate() {
            for number in numbers.clone() {
                let ink = match number {
                    MAIN => Ink::RED,
                    _ => OTHER_INKS[kind % OTHER_INKS.len()],
                };
                let block = &self.blocks[number];
                let cells = block.cells(corners.get(number));
                picture.add(cells.iter(), ink, block.name.to_string());
            }
        }
        picture
    }
}

/// Brings block A to the bottom centre in the fewest moves, and counts the positions that can be
/// reached.
///
/// The move B(3,1) takes the top left corner of B to row 3 and column 1, counted from 0.
#[derive(clap::Parser)]
struct Flags {
    /// Five rows of four characters: @ empty, and a letter or a digit for each block
    #[arg(default_value = "BAACBAACDEEFDGHFI@@J")]
    tray: String,
    #[command(flatten)]
    page: PageFlags,
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let puzzle = read(&flags.tray)?;
    let plan = job.search(&puzzle).shortest().into_plan()?;
    let census = job.search(&puzzle).census(Moves::Reversible)?;
    let positions: usize = census.counts().iter().sum();

    let name = |slide: &Slide| format!("{}{}", puzzle.blocks[slide.block].name, slide.to);
    let gesture = |before: &Corners, slide: &Slide, _: &Corners| {
        let from = before.get(slide.block);
        let cells = puzzle.blocks[slide.block].cells(from);
        Gesture::slide(cells.iter(), slide.to - from)
    };
    let game = Game::new("Klotski", &puzzle, &plan, name)
        .goal("Bring the red block onto the rings at the bottom.")
        .rules("A block slides over empty cells; any path, also round a corner, is one move.")
        .key(Ink::RED, "", "the block to bring down")
        .key(Ink::Target, "", "where it must go")
        .unlabelled()
        .gestures(gesture);
    let headline = format!("{} moves, {positions} positions", plan.len());
    job.present(&flags.page, &headline, &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use grid_core::{Search, search};

    use super::*;

    const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I@@J";

    /// The output, or the refusal.
    fn run(tray: &str) -> String {
        let flags = Flags::parse_from(["klotski", tray]);
        solve(&flags, &mut Job::default()).unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn the_classic_takes_81_moves_among_25955_positions() {
        assert!(run(CLASSIC).starts_with("81 moves, 25955 positions\n"));
    }

    #[test]
    fn a_path_round_a_corner_is_one_move() {
        let answer = run("AA@@/AA@@/@@@@/@@@@/@@@@");
        assert!(answer.starts_with("1 moves, 12 positions\nmoves: A(3,1)\n"));
    }

    #[test]
    fn a_block_of_the_same_shape_does_not_count_as_a() {
        assert!(run("@AA@/@AA@/@@@@/@BB@/@BB@").starts_with("3 moves, 74 positions"));
    }

    #[test]
    fn like_blocks_are_interchangeable_and_a_plan_names_the_real_ones() {
        let puzzle = read(CLASSIC).unwrap();
        assert_eq!(search::check(&puzzle, 2000).unwrap().states, 2000);
        let plan = Search::new(&puzzle).astar().into_plan().unwrap();
        let replayed = Search::new(&puzzle).replay(plan.moves()).unwrap();
        assert_eq!(replayed.len(), 81);
    }

    #[test]
    fn a_faulty_tray_is_refused_with_the_cause() {
        assert!(run("BAAC/BAAC/DEEF/DGHF/I..J").contains("'.' is not a letter"));
        assert!(run("BAAB/BAAB/DEEF/DGHF/I@@J").contains("block B are not joined"));
        assert!(run("BAAC/BAAC/DEEF/DGHF/I@@").contains("five rows of four"));
        assert!(run("A@@@/@@@@/@@@@/@@@@/@@@@").contains("two or four cells wide"));
    }
}
