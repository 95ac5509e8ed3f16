//! Klotski: slide blocks in a 5×4 tray until block `A` is at the bottom centre. A move takes one block along any path.
//!
//! Blocks of one shape can swap without changing the puzzle, so two trays are *equal* when they look the same with
//! the names rubbed out. That alone shrinks the classic from millions of positions to 25,955, and the plan still
//! names the real blocks.
//!
//! The argument is 20 characters in reading order: `@` empty, and any other character for each block.

use std::hash::{Hash, Hasher};
use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::program::{self, Args, Failure};
use grid_core::{Draw, Grid, Mask, Offset, Pos, Rect, Regions, Search, Size, StateSpace, Successors};

const CLASSIC: &str = "BAACBAACDEEFDGHFI@@J";
const TRAY: Size = Size::new(5, 4);

struct Block {
    name: char,
    /// From the top left corner of its bounding box.
    shape: Vec<Offset>,
    /// The same number for blocks that can swap.
    kind: u8,
}

#[derive(Clone, Debug)]
struct Tray {
    /// The corner of each block.
    corners: Vec<Pos>,
    /// At each block's first cell, its kind: the tray with the names rubbed out.
    look: [u8; TRAY.area()],
}

impl PartialEq for Tray {
    fn eq(&self, other: &Self) -> bool {
        self.look == other.look
    }
}

impl Eq for Tray {}

impl Hash for Tray {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.look.hash(hasher);
    }
}

struct Klotski {
    /// `A` comes first.
    blocks: Vec<Block>,
    start: Vec<Pos>,
    exit: Pos,
}

impl Klotski {
    fn read(text: &str) -> Result<Self, Failure> {
        let grid = Grid::from_values(TRAY, text.chars())?;
        let regions = grid.equal_values().components();
        let mut regions: Vec<_> = regions.iter().filter(|region| grid[region.first()] != '@').collect();
        regions.sort_by_key(|region| grid[region.first()] != 'A');
        let a = regions
            .first()
            .filter(|region| grid[region.first()] == 'A')
            .ok_or("there is no block A")?
            .bounds()
            .size;
        let exit = Pos::new((TRAY.height() - a.height()) as i32, (TRAY.width() - a.width()) as i32 / 2);
        let mut puzzle = Self { blocks: Vec::new(), start: Vec::new(), exit };
        for (number, region) in (1..).zip(regions) {
            let (name, Rect { corner, .. }) = (grid[region.first()], region.bounds());
            if puzzle.blocks.iter().any(|block| block.name == name) {
                return Err(format!("the cells of block {name:?} are not joined").into());
            }
            let shape: Vec<Offset> = region.cells().map(|cell| cell - corner).collect();
            let kind = puzzle
                .blocks
                .iter()
                .skip(1)
                .find(|twin| twin.shape == shape)
                .map_or(number, |twin| twin.kind);
            puzzle.blocks.push(Block { name, shape, kind });
            puzzle.start.push(corner);
        }
        Ok(puzzle)
    }

    fn tray(&self, corners: Vec<Pos>) -> Tray {
        let mut look = [0; TRAY.area()];
        for (block, &corner) in self.blocks.iter().zip(&corners) {
            TRAY.index(corner + block.shape[0]).inspect(|&index| look[index] = block.kind);
        }
        Tray { corners, look }
    }

    fn cells(&self, block: usize, corner: Pos) -> impl Iterator<Item = Pos> {
        self.blocks[block].shape.iter().map(move |&offset| corner + offset)
    }
}

impl StateSpace for Klotski {
    type State = Tray;
    /// A block, and where its corner goes.
    type Move = (char, Pos);

    fn start(&self) -> Tray {
        self.tray(self.start.clone())
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        tray.corners[0] == self.exit
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<Self::Move, Tray>) {
        let mut taken = Mask::new(TRAY);
        (0..self.blocks.len())
            .flat_map(|block| self.cells(block, tray.corners[block]))
            .for_each(|cell| taken.set(cell, true));
        for (block, &from) in tray.corners.iter().enumerate() {
            self.cells(block, from).for_each(|cell| taken.set(cell, false));
            let no_room =
                Mask::from_fn(TRAY, |corner| !self.cells(block, corner).all(|cell| taken.is_open(cell)));
            for to in no_room.open().reachable_from(from).into_iter().skip(1) {
                let mut corners = tray.corners.clone();
                corners[block] = to;
                next.push((self.blocks[block].name, to), self.tray(corners));
            }
            self.cells(block, from).for_each(|cell| taken.set(cell, true));
        }
    }
}

impl Draw for Klotski {
    fn draw(&self, tray: &Tray) -> Picture<'_> {
        let mut picture = Picture::new(TRAY);
        for (index, block) in self.blocks.iter().enumerate() {
            picture.add(
                self.cells(index, tray.corners[index]),
                Ink::Piece(usize::from(block.kind) + 4),
                block.name.to_string(),
            );
        }
        picture
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let puzzle = Klotski::read(args.get(0).unwrap_or(CLASSIC))?;
    let plan = Search::new(&puzzle).bfs().into_plan()?;
    let positions = Search::new(&puzzle).explore_states()?.len();
    let moves: Vec<String> =
        plan.moves().iter().map(|(name, to)| format!("{}{to}", name.escape_debug())).collect();
    let lines: Vec<String> = moves.chunks(11).map(|line| line.join(" ")).collect();
    args.show(&format!("{} moves, {positions} positions\n\n{}", plan.len(), lines.join("\n")), &puzzle, &plan)
}

fn main() -> ExitCode {
    program::run("[TRAY]", solve)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_takes_81_moves_among_25955_positions() {
        assert!(solve(&Args::default()).unwrap().starts_with("81 moves, 25955 positions"));
    }

    #[test]
    fn a_plan_names_the_real_blocks() {
        let puzzle = Klotski::read(CLASSIC).unwrap();
        let plan = Search::new(&puzzle).astar().into_plan().unwrap();
        assert_eq!(Search::new(&puzzle).replay(plan.moves()).unwrap().len(), 81);
    }

    #[test]
    fn equal_trays_are_interchangeable() {
        assert_eq!(grid_core::search::check(&Klotski::read(CLASSIC).unwrap(), 2000).unwrap().states, 2000);
    }
}
