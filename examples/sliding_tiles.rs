//! The 8-puzzle and the 15-puzzle, by IDA* with additive pattern databases: for each five tiles, the fewest moves
//! *of those tiles* that bring them home. The tray's mirror image is as far from the goal, so the higher sum counts.

use grid_core::NoSolution;
use grid_core::draw::{Ink, Picture};
use grid_core::search::PatternDatabase;
use grid_core::{Direction, Draw, Indexed, Pos, Size, StateSpace, Successors};
use grid_io::program::{self, Args, Failure};
use itertools::Itertools;
use rayon::prelude::*;

const SCRAMBLED: &str = "2 3 6 7 4 9 10 11 1 8 15 14 5 13 12 0";
const USAGE: &str = "[TILES] [--blank-last] [--batch=FILE]\n
Slides the tiles to 0 1 2 ..., or with --blank-last to 1 2 ... 0, in the fewest moves. TILES is 9 or 16 numbers in one
argument, 0 the blank; a move is the way it goes. --batch solves each line of a file, and prints only the numbers.";
/// The homes of the blank and then of the tiles, five to a pattern, as `4 * row + col`.
const HOMES_3: [u8; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
const HOMES_4: [u8; 16] = [0, 1, 4, 5, 8, 12, 2, 3, 6, 7, 11, 9, 10, 13, 14, 15];

/// The blank with all tiles, or with those of one pattern. A state is their places, four bits each, the blank's lowest.
struct Tiles {
    size: Size,
    /// For each piece, its number, and the piece whose home is the mirror image of its own.
    pieces: Vec<(u8, u8)>,
    goal: u64,
    patterns: Vec<PatternDatabase>,
}

fn cell(places: u64, piece: usize) -> Pos {
    Size::new(4, 4).cell((places >> (4 * piece)) as usize % 16)
}

fn pack(places: impl DoubleEndedIterator<Item = u64>) -> u64 {
    places.rfold(0, |packed, place| packed << 4 | place & 15)
}

impl StateSpace for Tiles {
    type State = u64;
    type Move = Direction;

    fn start(&self) -> u64 {
        self.goal
    }
    fn is_goal(&self, &places: &u64) -> bool {
        places == self.goal
    }
    fn successors(&self, &places: &u64, next: &mut Successors<Direction, u64>) {
        let (blank, ones) = (
            cell(places, 0),
            0x1111_1111_1111_1111 >> (64 - 4 * self.pieces.len()),
        );
        for way in Direction::ALL
            .into_iter()
            .filter(|&way| self.size.contains(blank + way))
        {
            let to = (4 * (blank + way).row + (blank + way).col) as u64;
            let differs = places ^ (to * ones);
            let tile_there = !(differs | differs >> 1 | differs >> 2 | differs >> 3) & ones;
            next.push(way, places ^ ((tile_there | 1) * ((places % 16) ^ to)));
        }
    }
    /// Moving a tile that is left out costs nothing, so patterns can be added.
    fn cost(&self, from: &u64, _: &Direction, to: &u64) -> u64 {
        u64::from(from >> 4 != to >> 4)
    }
    fn estimate(&self, &places: &u64) -> u64 {
        let flipped = places >> 2 & 0x3333_3333_3333_3333 | (places & 0x3333_3333_3333_3333) << 2;
        let mirrored = pack(self.pieces.iter().map(|&(_, twin)| flipped >> (4 * twin)));
        let cost = |at: u64, group: usize| {
            self.patterns[group].cost(at >> (20 * group) & 0xFF_FFF0 | at & 15)
        };
        let sum = |places| {
            (0..self.patterns.len())
                .map(|group| cost(places, group))
                .fold(0, u64::saturating_add)
        };
        sum(places).max(sum(mirrored))
    }
}

impl Indexed for Tiles {
    fn state_count(&self) -> u64 {
        16_u64.saturating_pow(self.pieces.len() as u32)
    }
    fn index(&self, &places: &u64) -> u64 {
        places
    }
    fn state_at(&self, index: u64) -> u64 {
        index
    }
}

impl Draw for Tiles {
    fn draw(&self, &places: &u64) -> Picture<'_> {
        let mut picture = Picture::new(self.size);
        for (piece, (number, _)) in self.pieces.iter().enumerate().skip(1) {
            picture.add(
                [cell(places, piece)],
                Ink::Piece(piece.div_ceil(5)),
                number.to_string(),
            );
        }
        picture
    }
}

/// The tray of `n` by `n`, with its tables.
fn tray(n: u8, blank_last: bool, args: &Args) -> Result<Tiles, Failure> {
    let turned = |&home: &u8| if blank_last { 5 * (n - 1) - home } else { home };
    let homes = if n == 3 { &HOMES_3[..] } else { &HOMES_4 }
        .iter()
        .map(turned)
        .collect_vec();
    let twin = |home: u8| {
        homes
            .iter()
            .take_while(|&&other| other != home % 4 * 4 + home / 4)
            .count() as u8
    };
    let piece = |&at: &u8| {
        (
            (at / 4 * n + at % 4 + u8::from(blank_last)) % (n * n),
            twin(at),
        )
    };
    let size = Size::new(n.into(), n.into());
    let goal = |at: &[u8]| pack(at.iter().map(|&it| it.into()));
    let of = |at: &[u8], patterns| Tiles {
        size,
        pieces: at.iter().map(piece).collect(),
        goal: goal(at),
        patterns,
    };
    let smaller = homes[1..]
        .par_chunks(5)
        .map(|five| of(&[&homes[..1], five].concat(), Vec::new()));
    let patterns = smaller.map(|tiles| PatternDatabase::build_reversible(&tiles, args.limits()));
    Ok(of(&homes, patterns.collect::<Result<_, _>>()?))
}

fn read(line: &str) -> Result<Vec<u8>, Failure> {
    let words = line
        .split([' ', ',', ';', '\t', '\n'])
        .filter(|word| !word.is_empty());
    let board = words
        .map(|word| word.parse().unwrap_or(u8::MAX))
        .collect_vec();
    let is_tray = [9, 16]
        .into_iter()
        .any(|count| board.iter().copied().sorted().eq(0..count));
    if is_tray {
        Ok(board)
    } else {
        Err("a tray has each number from 0 to 8, or to 15, once".into())
    }
}

/// A move along a row keeps the tiles' order. One along a column passes three tiles in a 4×4 tray, and two in a 3×3.
fn is_solvable(board: &[u8], blank_last: bool) -> bool {
    let inversions = board
        .iter()
        .array_combinations()
        .filter(|&[a, b]| *b != 0 && a > b)
        .count();
    let rows =
        board.iter().take_while(|&&number| number != 0).count() / 4 + usize::from(blank_last);
    (inversions + if board.len() == 16 { rows } else { 0 }).is_multiple_of(2)
}

fn solve(args: &Args) -> Result<String, Failure> {
    let (blank_last, given) = (args.flag("--blank-last"), args.get(0).unwrap_or(SCRAMBLED));
    let boards = args.batch("--batch", read)?.unwrap_or(vec![read(given)?]);
    let count = boards
        .iter()
        .map(Vec::len)
        .all_equal_value()
        .map_err(|_| "the trays differ in size")?;
    if count == 16 && boards.iter().any(|board| !is_solvable(board, blank_last)) {
        eprintln!(
            "note: what cannot reach one goal can reach the other, which --blank-last switches"
        );
    }
    let tiles = tray(count.isqrt() as u8, blank_last, args)?;
    let plan = |board: &Vec<u8>| {
        let at = |piece: &(u8, u8)| {
            tiles
                .size
                .cell(board.iter().take_while(|&&it| it != piece.0).count())
        };
        let start = pack(
            tiles
                .pieces
                .iter()
                .map(at)
                .map(|cell| (4 * cell.row + cell.col) as u64),
        );
        is_solvable(board, blank_last).then(|| args.search(&tiles).starts([start]).idastar())
    };
    let reports: Vec<_> = boards.par_iter().with_max_len(1).map(plan).collect();
    let states: u64 = reports
        .iter()
        .flatten()
        .map(|report| report.stats.states)
        .sum();
    let mut plans = reports
        .into_iter()
        .map(|it| {
            it.ok_or(<NoSolution>::Unsolvable(grid_core::Exhausted))?
                .into_plan()
        })
        .collect_vec();
    if args.flag("--batch") {
        eprintln!("{states} states expanded");
        return Ok(program::lines(plans.into_iter().map_ok(|plan| plan.len()))?);
    }
    let plan = plans.remove(0)?;
    args.present(
        &format!("{} moves", plan.len()),
        &tiles,
        &plan,
        Direction::to_string,
    )
}

fn main() -> std::process::ExitCode {
    program::usage_solver(USAGE, solve)
}

#[test]
fn the_8_puzzle_has_its_published_depths_and_an_admissible_estimate() {
    let tiles = tray(3, false, &Args::default()).unwrap();
    let counts = grid_core::Search::new(&tiles)
        .explore_states()
        .unwrap()
        .counts();
    assert_eq!(
        counts[24..],
        [24047, 15578, 14560, 6274, 3910, 760, 221, 2],
        "OEIS A089473"
    );
    assert_eq!(
        grid_core::Search::new(&tiles)
            .check_indexed(5000)
            .unwrap()
            .states,
        5000
    );
    assert!(solve(&Args::default()).unwrap().contains(" moves\n"));
}
