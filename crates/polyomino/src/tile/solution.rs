//! A tiling with the names of its pieces, and its picture.

use std::ops::Range;

use grid_core::draw::Picture;
use grid_core::{Board, Squares, Tessellation};
use itertools::Itertools;

use super::encoding::Kind;
use super::labels::{Labels, Name};
use super::puzzle::Puzzle;
use super::tiling::Tiling;

/// A tiling or a packing in the puzzle's own terms: each piece by its name, with those that were on
/// the board from the start.
#[derive(Clone, Debug)]
pub struct Solution<'a, G: Tessellation = Squares> {
    puzzle: &'a Puzzle<G>,
    /// Those of all pieces, back to back.
    cells: Vec<G::Cell>,
    /// In reading order.
    entries: Vec<Entry<'a>>,
}

#[derive(Clone, Debug)]
struct Entry<'a> {
    cells: Range<u32>,
    piece: usize,
    name: &'a str,
}

impl<G: Tessellation> Puzzle<G> {
    /// Gives each placement of a tiling a piece of its own: of several alike, the first that is left.
    ///
    /// # Panics
    /// If the tiling is another puzzle's, and uses a piece that this one lacks.
    #[must_use]
    pub fn solution(&self, tiling: &Tiling<G>) -> Solution<'_, G> {
        let stock = &self.stock;
        let mut solution = Solution {
            puzzle: self,
            cells: Vec::with_capacity(self.encoding.open_cells),
            entries: Vec::with_capacity(self.placed.len() + tiling.placements().len()),
        };
        for placed in &self.placed {
            solution.push(&placed.cells, placed.piece, &placed.letter);
        }
        let mut left = stock.left.clone();
        let mut unspent = stock.alike.iter().map(Vec::as_slice).collect_vec();
        for placement in tiling.placements() {
            let alike = &mut unspent[stock.shape_of[placement.piece()]];
            let spent = alike.iter().position(|&piece| left[piece] > 0);
            *alike = &alike[spent.expect("the tiling must be this puzzle's")..];
            let piece = alike[0];
            left[piece] -= 1;
            solution.push(placement.cells(), piece, stock.pieces.name(piece));
        }
        let first_cell = |entry: &Entry<'_>| solution.cells[entry.cells.start as usize];
        solution
            .entries
            .sort_unstable_by_key(|entry| self.address(first_cell(entry)));
        solution
    }

    fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| {
            let pieces = &self.stock.pieces.entries;
            let given = pieces
                .iter()
                .map(|piece| (piece.name.as_str(), piece.copies));
            let renamed = self
                .placed
                .iter()
                .filter(|it| it.letter != pieces[it.piece].name);
            let bearers = given.chain(renamed.map(|placed| (placed.letter.as_str(), 1)));
            let copies = bearers
                .clone()
                .into_grouping_map()
                .reduce(|a, _, b| a.saturating_add(b));
            let names = bearers.map(|(text, _)| text).unique().map(|text| Name {
                text,
                is_shared: copies[text] > 1,
            });
            Labels::new(&names.collect_vec())
        })
    }
}

impl<'a, G: Tessellation> Solution<'a, G> {
    fn push(&mut self, cells: &[G::Cell], piece: usize, name: &'a str) {
        let start = self.cells.len();
        self.cells.extend(cells);
        self.cells[start..].sort_unstable_by_key(|&cell| self.puzzle.address(cell));
        self.entries.push(Entry {
            cells: start as u32..self.cells.len() as u32,
            piece,
            name,
        });
    }

    /// Each piece's name and cells, in reading order.
    #[must_use]
    pub fn placements(&self) -> impl ExactSizeIterator<Item = (&'a str, &[G::Cell])> + Clone {
        self.entries.iter().map(|entry| {
            let cells = &self.cells[entry.cells.start as usize..entry.cells.end as usize];
            (entry.name, cells)
        })
    }

    /// The number of cells that are covered.
    #[must_use]
    pub fn covered(&self) -> usize {
        self.cells.len()
    }

    /// The name of each piece that is left over, once however many copies it has. A shape of which
    /// there is any number is left over only if it is never placed.
    #[must_use]
    pub fn unused(&self) -> Vec<&'a str> {
        let stock = &self.puzzle.stock;
        let mut uses = vec![0; stock.pieces.len()];
        let mut is_shape_used = vec![false; stock.alike.len()];
        for entry in &self.entries {
            uses[entry.piece] += 1;
            is_shape_used[stock.shape_of[entry.piece]] = true;
        }
        let mut unused = Vec::new();
        for (index, piece) in stock.pieces.entries.iter().enumerate() {
            let is_left = match piece.copies {
                Kind::UNLIMITED => !is_shape_used[stock.shape_of[index]],
                copies => uses[index] < copies,
            };
            if is_left {
                unused.push(piece.name.as_str());
            }
        }
        unused
    }

    /// The board with each piece labelled, and in another colour than those that it touches.
    ///
    /// A name of more than four characters is shortened, as [`key`](Solution::key) tells. One that is
    /// used more than once gets a small letter which its neighbours do not have.
    pub fn picture(&self) -> Picture<'static> {
        let board = &self.puzzle.board;
        let uses = self.placements().counts_by(|(name, _)| name);
        let mut suffixes = board.map(|_| None);
        let mut pieces = Vec::new();
        for (name, cells) in self.placements() {
            let mut label = self.puzzle.labels().of(name).to_owned();
            if uses[name] > 1 {
                label.push(claim_suffix(&mut suffixes, cells));
            }
            pieces.push((cells.iter().copied(), label));
        }
        let mut picture = Picture::of_board(board);
        picture.add_pieces_on(board.tessellation(), pieces);
        picture
    }

    /// The label and the name of each piece in the [`picture`](Solution::picture) whose name is
    /// shortened there.
    pub fn key(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let labels = self.puzzle.labels();
        let names = self.placements().map(|(name, _)| name).unique();
        names
            .map(|name| (labels.of(name), name))
            .filter(|(label, name)| label != name)
    }
}

/// Marks the cells with the first small letter that none of their neighbours has.
fn claim_suffix<G: Tessellation>(suffixes: &mut Board<G, Option<char>>, cells: &[G::Cell]) -> char {
    let neighbours = cells.iter().flat_map(|&cell| suffixes.neighbours(cell));
    let taken = neighbours.filter_map(|(_, &suffix)| suffix).collect_vec();
    let suffix = ('a'..='z')
        .find(|suffix| !taken.contains(suffix))
        .unwrap_or('z');
    for &cell in cells {
        suffixes[cell] = Some(suffix);
    }
    suffix
}
