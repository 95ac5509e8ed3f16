//! How far a tray is from the goal, by pattern databases.
//!
//! Take all tiles off the tray but a few, a *pattern*. That puzzle is small enough to solve from
//! every position beforehand. Only the moves of the pattern's own tiles are counted, so if the
//! tiles are split into patterns, the patterns' moves add up to a lower bound on the real moves.
//!
//! Every split gives such a bound. So does its mirror image in the diagonal, from the same tables.

use grid_core::search::{AdditivePatterns, Pattern};
use grid_core::{Direction, Limit, Meter, Pos, Size, StateSpace, Successors, Symmetry};
use itertools::Itertools;

use crate::tray::{BLANK, Tray};

/// A picture of the goal `0 1 2 …`, with one letter on the homes of each pattern's tiles.
type Split = &'static [&'static str];

const EIGHT: &[Split] = &[&[".aa", "baa", "bbb"]];

/// Three tables of 16 MB, which take a second to build and repay that in a proof.
#[rustfmt::skip]
const FIFTEEN: &[Split] = &[&[
    ".abb",
    "aabb",
    "accb",
    "accc",
]];

/// Four tables of up to 1 MB.
#[rustfmt::skip]
const FIFTEEN_QUICKLY: &[Split] = &[&[
    ".abb",
    "aabb",
    "ccdd",
    "ccdd",
]];

/// Sixteen tables of 400 KB. What one split overlooks, the other may see.
#[rustfmt::skip]
const TWENTY_FOUR: &[Split] = &[
    &[
        ".aabb",
        "cadbe",
        "ccdde",
        "ffghe",
        "fgghh",
    ],
    &[
        ".aaab",
        "cccdb",
        "eeedb",
        "fffdg",
        "hhhgg",
    ],
];

/// Swaps rows and columns. It leaves the blank's home in place, for either goal.
const DIAGONAL: Symmetry = Symmetry::new(3, true);
const HALF_TURN: Symmetry = Symmetry::new(2, false);

/// The puzzle with some tiles taken off. The blank passes through their places at no cost.
struct SomeTiles {
    size: Size,
    goal: Tray,
}

impl StateSpace for SomeTiles {
    type State = Tray;
    /// Whether a tile moves.
    type Move = bool;

    fn start(&self) -> Tray {
        self.goal
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        *tray == self.goal
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<bool, Tray>) {
        let blank = tray.get(BLANK);
        for way in Direction::ALL {
            let to = blank + way;
            if !self.size.contains(to) {
                continue;
            }
            match tray.piece_at(to) {
                Some(tile) => next.push(true, tray.moved(BLANK, to).moved(tile, blank)),
                None => next.push(false, tray.moved(BLANK, to)),
            }
        }
    }

    fn cost(&self, _: &Tray, &tile_moves: &bool, _: &Tray) -> u64 {
        u64::from(tile_moves)
    }
}

/// The pieces of each pattern: the blank, and the tiles whose homes have one letter.
fn pieces_of(split: Split, goal: Tray, size: Size) -> Vec<Vec<usize>> {
    // Turned by half, the picture shows the goal whose blank is last.
    let is_blank_last = Some(goal.get(BLANK)) == size.last();
    let homes = if is_blank_last {
        goal.transformed(HALF_TURN, size)
    } else {
        goal
    };
    let letter_of = |tile: usize| {
        let home = homes.get(tile);
        split[home.row as usize].as_bytes()[home.col as usize]
    };

    let tiles = 1..size.area();
    let mut patterns = Vec::new();
    for letter in tiles.clone().map(letter_of).unique() {
        let mut pieces = vec![BLANK];
        pieces.extend(tiles.clone().filter(|&tile| letter_of(tile) == letter));
        patterns.push(pieces);
    }
    patterns
}

/// How long the tables may take to build.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Quick,
    Thorough,
}

pub(crate) struct Heuristic {
    /// By tile.
    homes: Vec<Pos>,
    patterns: AdditivePatterns<5, 5, 3>,
    split_count: u64,
}

impl Heuristic {
    pub(crate) fn new(
        goal: Tray,
        size: Size,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let pictures = match (size.width(), effort) {
            (3, _) => EIGHT,
            (4, Effort::Thorough) => FIFTEEN,
            (4, Effort::Quick) => FIFTEEN_QUICKLY,
            _ => TWENTY_FOUR,
        };
        let smaller = SomeTiles { size, goal };
        let mut splits = Vec::new();
        let mut bytes = 0;
        for picture in pictures {
            let mut split = Vec::new();
            let mut mirror_image = Vec::new();
            for pieces in pieces_of(picture, goal, size) {
                let pattern =
                    Pattern::build_reversible(&smaller, goal, size, &pieces, meter.remaining())?;
                bytes += size.area().pow(pieces.len() as u32);
                meter.hold(bytes)?;
                mirror_image.extend(pattern.transformed(DIAGONAL));
                split.push(pattern);
            }
            splits.extend([split, mirror_image]);
        }
        Ok(Self {
            homes: goal.iter().map(|(_, home)| home).collect(),
            patterns: AdditivePatterns::new(&splits),
            split_count: splits.len() as u64,
        })
    }

    /// A lower bound: the best that any split gives.
    pub(crate) fn fewest_moves(&self, tray: &Tray) -> u64 {
        self.patterns.highest(tray)
    }

    /// A guess at how bad a tray is, where no proof is wanted. It has three parts:
    ///
    /// - the steps that take each tile straight home;
    /// - the detours, by which each split's bound exceeds those steps: tiles in each other's way;
    /// - the square of each tile's distance, since one that is left far behind must later be brought
    ///   past those that are sorted.
    pub(crate) fn score(&self, tray: &Tray) -> u64 {
        let mut steps = 0;
        let mut squares = 0;
        for (tile, &home) in self.homes.iter().enumerate().skip(1) {
            let cell = tray.get(tile);
            let rows = u64::from(cell.row.abs_diff(home.row));
            let cols = u64::from(cell.col.abs_diff(home.col));
            steps += rows + cols;
            squares += rows * rows + cols * cols;
        }
        let detours = self.patterns.total(tray) - self.split_count * steps;
        detours.saturating_add(steps + squares)
    }
}
