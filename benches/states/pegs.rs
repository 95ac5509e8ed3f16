//! English peg solitaire: the rules of the example, and a solver written for this board alone.

use grid_core::search::Census;
use grid_core::{Cells, Direction, Grid, Pos, StateSpace, Successors, Symmetries, Symmetry};
use hashbrown::HashMap;

const ENGLISH: &str = "##ooo##\n##ooo##\nooooooo\nooo.ooo\nooooooo\n##ooo##\n##ooo##";
const CENTRE: Pos = Pos::new(3, 3);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    positions: usize,
    solutions: String,
}

impl From<Census> for Counts {
    fn from(census: Census) -> Self {
        Self {
            positions: census.counts().iter().sum(),
            solutions: census.shortest_plan_count().to_string(),
        }
    }
}

pub(crate) struct Plain {
    holes: Cells,
    symmetries: Symmetries<Cells>,
}

impl Plain {
    pub(crate) fn new() -> Self {
        let board: Grid<char> = ENGLISH.parse().expect("the board is a grid");
        Self {
            holes: board.find_all(|&mark| mark != '#').collect(),
            symmetries: Symmetries::of(&board),
        }
    }
}

impl StateSpace for Plain {
    type State = Cells;
    type Move = (Pos, Direction);

    fn start(&self) -> Cells {
        self.holes.without(CENTRE)
    }

    fn is_goal(&self, &pegs: &Cells) -> bool {
        pegs == Cells::from(CENTRE)
    }

    fn successors(&self, &pegs: &Cells, next: &mut Successors<Self::Move, Cells>) {
        let empty = self.holes - pegs;
        for way in Direction::ALL {
            let jumped = empty.shifted(way.opposite()) & pegs;
            let jumpers = jumped.shifted(way.opposite()) & pegs;
            for from in jumpers.iter() {
                let after = pegs.moved(from, from + way * 2).without(from + way);
                next.push((from, way), after);
            }
        }
    }

    fn canonical(&self, pegs: Cells) -> Cells {
        self.symmetries.canonical(pegs)
    }
}

/// For each of the seven rows and each of its 128 fillings, its eight images. A row has 8 bits.
fn image_tables(board: &Grid<char>) -> Vec<[[u64; 8]; 128]> {
    let mut tables = vec![[[0; 8]; 128]; 7];
    for cell in board.size().cells() {
        for (filling, images) in tables[cell.row as usize].iter_mut().enumerate() {
            for (image, symmetry) in images.iter_mut().zip(Symmetry::ALL) {
                let to = symmetry.map_cell(cell, board.size());
                *image |= (filling as u64 >> cell.col & 1) << (8 * to.row + to.col);
            }
        }
    }
    tables
}

fn least_image(tables: &[[[u64; 8]; 128]], pegs: u64) -> u64 {
    let mut images = [0; 8];
    for (row, table) in tables[..7].iter().enumerate() {
        let of_row = &table[(pegs >> (8 * row)) as usize & 127];
        for (image, more) in images.iter_mut().zip(of_row) {
            *image |= more;
        }
    }
    images.into_iter().fold(u64::MAX, u64::min)
}

/// A `u64`, jumps found by shifts, symmetry by table, and a hash map for each layer.
pub(crate) fn count_by_hand() -> Counts {
    let board: Grid<char> = ENGLISH.parse().expect("the board is a grid");
    let tables = image_tables(&board);
    let bit = |cell: Pos| 1_u64 << (8 * cell.row + cell.col);
    let holes: u64 = board.find_all(|&mark| mark != '#').map(bit).sum();

    let mut layer = HashMap::from([(holes ^ bit(CENTRE), 1_u64)]);
    let mut positions = 0;
    let mut solutions = 0;
    while !layer.is_empty() {
        positions += layer.len();
        solutions += layer.get(&bit(CENTRE)).unwrap_or(&0);
        let mut next_layer = HashMap::with_capacity(layer.len());
        for (&pegs, &ways) in &layer {
            let empty = holes & !pegs;
            for step in [1, 8] {
                // The middle cells of the lines of three that have a peg at one end only.
                let mut middles =
                    pegs & (pegs << step & empty >> step | pegs >> step & empty << step);
                while middles != 0 {
                    let middle = middles & middles.wrapping_neg();
                    middles ^= middle;
                    let after = pegs ^ middle ^ middle << step ^ middle >> step;
                    *next_layer.entry(least_image(&tables, after)).or_default() += ways;
                }
            }
        }
        layer = next_layer;
    }
    Counts {
        positions,
        solutions: solutions.to_string(),
    }
}
