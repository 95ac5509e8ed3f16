//! The 8-puzzle and the 15-puzzle: slide tiles into the blank until they read `0 1 2 …`, where 0 is the blank.
//!
//! The estimate is the sum of each tile's distance from home, which lets IDA* solve the 15-puzzle in almost no
//! memory. The 8-puzzle is small enough to number all its positions, and gets the dense engine.
//!
//! The argument is 9 or 16 numbers.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::program::{self, Args, Failure};
use grid_core::search::NoPlan;
use grid_core::{Direction, Draw, Indexed, Pos, Search, Size, StateSpace, Successors};

const SCRAMBLED: &str = "2 3 6 7 4 9 10 11 1 8 15 14 5 13 12 0";

/// A tray of `N` cells.
struct Tiles<const N: usize>([u8; N]);

impl<const N: usize> Tiles<N> {
    const SIZE: Size = Size::new(N.isqrt(), N.isqrt());

    fn blank(tiles: &[u8; N]) -> Pos {
        Self::SIZE.cell(tiles.iter().position(|&tile| tile == 0).unwrap_or(0))
    }

    /// How many later tiles are smaller than the one at `index`.
    fn inversions(tiles: &[u8; N], index: usize) -> u64 {
        tiles[index..].iter().filter(|&&later| later < tiles[index]).count() as u64
    }

    /// A move is one swap and one step of the blank, so the parities of the two stay as they are to each other.
    fn is_solvable(&self) -> bool {
        let inversions: u64 = (0..N).map(|index| Self::inversions(&self.0, index)).sum();
        inversions % 2 == Self::blank(&self.0).manhattan(Pos::ORIGIN) % 2
    }
}

impl<const N: usize> StateSpace for Tiles<N> {
    type State = [u8; N];
    /// The way the blank goes.
    type Move = Direction;

    fn start(&self) -> [u8; N] {
        self.0
    }

    fn is_goal(&self, tiles: &[u8; N]) -> bool {
        tiles.is_sorted()
    }

    fn successors(&self, tiles: &[u8; N], next: &mut Successors<Direction, [u8; N]>) {
        let blank = Self::blank(tiles);
        for way in Direction::ALL {
            if let (Some(from), Some(to)) = (Self::SIZE.index(blank), Self::SIZE.index(blank + way)) {
                let mut moved = *tiles;
                moved.swap(from, to);
                next.push(way, moved);
            }
        }
    }

    fn estimate(&self, tiles: &[u8; N]) -> u64 {
        let placed = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        placed.map(|(index, &tile)| Self::SIZE.cell(index).manhattan(Self::SIZE.cell(tile.into()))).sum()
    }
}

/// A position's index is its rank among all orders of the tiles: its inversions are digits in the factorial base.
impl<const N: usize> Indexed for Tiles<N> {
    fn state_count(&self) -> u64 {
        (1..=N as u64).product()
    }

    fn index(&self, tiles: &[u8; N]) -> u64 {
        (0..N).fold(0, |rank, index| rank * (N - index) as u64 + Self::inversions(tiles, index))
    }

    fn state_at(&self, mut rank: u64) -> [u8; N] {
        let mut tiles = [0; N];
        for index in (0..N).rev() {
            let base = (N - index) as u64;
            let tile = (rank % base) as u8;
            tiles[index + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= tile));
            (tiles[index], rank) = (tile, rank / base);
        }
        tiles
    }
}

impl<const N: usize> Draw for Tiles<N> {
    fn draw(&self, tiles: &[u8; N]) -> Picture<'_> {
        let mut picture = Picture::new(Self::SIZE);
        for (cell, &tile) in Self::SIZE.cells().zip(tiles).filter(|&(_, &tile)| tile != 0) {
            picture.add([cell], Ink::Piece(usize::from(tile) / Self::SIZE.width()), tile.to_string());
        }
        picture
    }
}

fn show<const N: usize>(puzzle: &Tiles<N>, args: &Args) -> Result<String, Failure> {
    if let Some(missing) = (0..N as u8).find(|tile| !puzzle.0.contains(tile)) {
        return Err(format!("the number {missing} is missing").into());
    }
    if !puzzle.is_solvable() {
        return Err(NoPlan::Unsolvable.into());
    }
    let search = Search::new(puzzle);
    let plan = if N <= 9 { search.dense() } else { search.idastar() }.into_plan()?;
    args.show(&format!("{} moves", plan.len()), puzzle, &plan)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let words =
        args.get(0).unwrap_or(SCRAMBLED).split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty());
    let tiles: Vec<u8> = words
        .map(|word| word.parse().map_err(|_| format!("{word:?} is not a tile")))
        .collect::<Result<_, _>>()?;
    match tiles.len() {
        9 => show(&Tiles::<9>(tiles[..].try_into()?), args),
        16 => show(&Tiles::<16>(tiles[..].try_into()?), args),
        count => Err(format!("9 or 16 numbers are needed, not {count}").into()),
    }
}

fn main() -> ExitCode {
    program::run("[TILES]", solve)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVED: Tiles<9> = Tiles([0, 1, 2, 3, 4, 5, 6, 7, 8]);

    #[test]
    fn the_depths_of_the_8_puzzle_are_oeis_a089473() {
        let published = [
            1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
            16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
        ];
        let layers = Search::new(&SOLVED).explore_states().unwrap();
        assert_eq!(layers.counts(), published);
        assert!(layers.states().iter().all(|&tiles| Tiles(tiles).is_solvable()));
        assert!(!Tiles([0, 2, 1, 3, 4, 5, 6, 7, 8]).is_solvable());
    }

    #[test]
    fn the_hardest_8_puzzle_takes_31_moves() {
        let hardest = Tiles([8, 0, 6, 5, 4, 7, 2, 3, 1]);
        assert_eq!(Search::new(&hardest).idastar().into_plan().unwrap().len(), 31);
        assert_eq!(Search::new(&hardest).dense().into_plan().unwrap().len(), 31);
    }

    #[test]
    fn the_built_in_15_puzzle_is_solvable() {
        assert!(solve(&Args::default()).unwrap().contains(" moves\n"));
    }

    #[test]
    fn the_estimate_and_the_index_pass_the_check() {
        assert_eq!(grid_core::search::check_indexed(&SOLVED, 5000).unwrap().states, 5000);
    }
}
