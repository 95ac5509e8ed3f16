//! Klotski: slide blocks in a 5×4 tray until block `A` is at the bottom centre. A move takes one block along any path.
//!
//! Blocks of one shape can swap without changing the puzzle, so two trays are *equal* when they look the same with
//! the names rubbed out. That alone shrinks the classic from millions of positions to 25,955, and the plan still
//! names the real blocks.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::search::Keyed;
use grid_core::{Cells, Draw, Grid, Offset, Pos, Rect, Regions, Size, StateSpace, Successors};
use grid_io::program::{self, Args, Failure};

const CLASSIC: &str = "BAACBAACDEEFDGHFI@@J";
const TRAY: Size = Size::new(5, 4);
const USAGE: &str = "[TRAY]\n
Brings block A to the bottom centre in the fewest moves. TRAY is 20 characters, five rows of four: @ empty, and any
other character for each block. B(3,1) takes the top left corner of B to row 3 and column 1, from 0.";

struct Block {
    name: char,
    /// With the top left corner of its bounding box at the origin.
    shape: Cells,
    /// The same number for blocks that can swap.
    kind: u8,
}

impl Block {
    fn at(&self, corner: u8) -> Cells {
        self.shape.shifted(TRAY.cell(corner.into()) - Pos::ORIGIN)
    }
}

/// The value is each block's corner, as an index. The key has each block's kind at its first cell.
type Tray = Keyed<[u8; TRAY.area()], [u8; TRAY.area()]>;

struct Klotski {
    /// `A` comes first.
    blocks: Vec<Block>,
    start: [u8; TRAY.area()],
    exit: u8,
    floor: Cells,
}

fn index(cell: Pos) -> u8 {
    cell.row as u8 * TRAY.width() as u8 + cell.col as u8
}

impl Klotski {
    fn tray(&self, corners: [u8; TRAY.area()]) -> Tray {
        let mut key = [0; TRAY.area()];
        for (block, corner) in self.blocks.iter().zip(corners) {
            key[usize::from(corner + block.shape.first().map_or(0, index))] = block.kind;
        }
        Keyed {
            key,
            value: corners,
        }
    }
}

impl StateSpace for Klotski {
    type State = Tray;
    /// A block, and where its corner goes.
    type Move = (char, Pos);

    fn start(&self) -> Tray {
        self.tray(self.start)
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        tray.value[0] == self.exit
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<Self::Move, Tray>) {
        let blocks = self.blocks.iter().zip(tray.value);
        let empty = blocks.clone().fold(self.floor, |empty, (block, corner)| {
            empty - block.at(corner)
        });
        for (number, (block, corner)) in blocks.enumerate() {
            let (free, from) = (empty | block.at(corner), TRAY.cell(corner.into()));
            let room = block.shape.iter().fold(self.floor, |room, cell| {
                room & free.shifted(Pos::ORIGIN - cell)
            });
            for to in Cells::from(from).flood(room).without(from).iter() {
                let mut corners = tray.value;
                corners[number] = index(to);
                next.push((block.name, to), self.tray(corners));
            }
        }
    }
}

impl Draw for Klotski {
    fn draw(&self, tray: &Tray) -> Picture<'_> {
        let mut picture =
            Picture::new(TRAY).with(self.blocks[0].at(self.exit).iter(), Ink::Target, ".");
        for (block, corner) in self.blocks.iter().zip(tray.value) {
            picture.add(
                block.at(corner).iter(),
                Ink::Piece(usize::from(block.kind) + 4),
                block.name.to_string(),
            );
        }
        picture
    }
}

fn read(text: &str) -> Result<Klotski, Failure> {
    let grid = Grid::from_values(TRAY, text.chars())?;
    let regions = grid.equal_values().components();
    let mut regions: Vec<_> = regions
        .iter()
        .filter(|region| grid[region.first()] != '@')
        .collect();
    regions.sort_by_key(|region| grid[region.first()] != 'A');
    let a = regions
        .first()
        .filter(|a| grid[a.first()] == 'A')
        .ok_or("there is no block A")?
        .bounds()
        .size;
    let exit = index(Pos::new(
        (TRAY.height() - a.height()) as i32,
        (TRAY.width() - a.width()) as i32 / 2,
    ));
    let mut puzzle = Klotski {
        blocks: Vec::new(),
        start: [0; TRAY.area()],
        exit,
        floor: TRAY.cells().collect(),
    };
    for (number, region) in regions.into_iter().enumerate() {
        let (name, Rect { corner, .. }) = (grid[region.first()], region.bounds());
        if puzzle.blocks.iter().any(|block| block.name == name) {
            return Err(format!("the cells of block {name:?} are not joined").into());
        }
        let shape = region
            .cells()
            .collect::<Cells>()
            .shifted(Offset::new(-corner.row, -corner.col));
        let twin = puzzle
            .blocks
            .iter()
            .skip(1)
            .find(|twin| twin.shape == shape);
        puzzle.blocks.push(Block {
            name,
            shape,
            kind: twin.map_or(number as u8 + 1, |twin| twin.kind),
        });
        puzzle.start[number] = index(corner);
    }
    Ok(puzzle)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let puzzle = read(args.get(0).unwrap_or(CLASSIC))?;
    let plan = args.search(&puzzle).shortest().into_plan()?;
    let headline = format!(
        "{} moves, {} positions",
        plan.len(),
        args.search(&puzzle).explore_states()?.len()
    );
    args.present(&headline, &puzzle, &plan, |(name, to)| {
        format!("{}{to}", name.escape_debug())
    })
}

fn main() -> ExitCode {
    program::usage_solver(USAGE, solve)
}

#[test]
fn the_classic_takes_81_moves_among_25955_positions() {
    assert!(
        solve(&Args::default())
            .unwrap()
            .starts_with("81 moves, 25955 positions")
    );
}

#[test]
fn equal_trays_are_interchangeable_and_a_plan_names_the_real_blocks() {
    let puzzle = read(CLASSIC).unwrap();
    assert_eq!(
        grid_core::search::check(&puzzle, 2000).unwrap().states,
        2000
    );
    let plan = grid_core::Search::new(&puzzle).astar().into_plan().unwrap();
    assert_eq!(
        grid_core::Search::new(&puzzle)
            .replay(plan.moves())
            .unwrap()
            .len(),
        81
    );
}
