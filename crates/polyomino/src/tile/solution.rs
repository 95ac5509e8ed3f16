use grid_core::draw::{Ink, Picture};
use grid_core::{Connectivity, Grid, Mask, Offset, Pos, Rect, Size};
use hashbrown::HashMap;
use itertools::Itertools;

use super::{Puzzle, Tiling};

/// A tiling or a packing in the puzzle's own terms: each piece by its name, those that were on the board included.
///
/// ```
/// use polyomino::{Freedom, Pieces, Puzzle, Tiler};
///
/// let pieces = Pieces::from_letters(&["AA.B.C\nAA.B..".parse()?]);
/// let puzzle = Puzzle::from_letters(&"AA.\nAA.".parse()?, &pieces, Freedom::Free)?;
/// let solution = puzzle.solution(&Tiler::new(&puzzle).find()?);
/// assert_eq!(solution.picture().to_string(), "A A B\nA A B");
/// assert_eq!(solution.unused(), ["C"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    puzzle: &'a Puzzle,
    /// In reading order, each with the index of the very piece, and its name.
    placed: Vec<(Vec<Pos>, usize, &'a str)>,
}

impl Puzzle {
    /// Gives each placement of one of this puzzle's tilings a piece of its own: of several with one shape, the first left.
    ///
    /// # Panics
    /// If the tiling is another puzzle's, and uses a piece that this one lacks.
    #[must_use]
    pub fn solution(&self, tiling: &Tiling) -> Solution<'_> {
        let mut stock = (0..self.pieces.len())
            .rev()
            .map(|piece| (self.shapes[piece], (piece, self.left[piece])))
            .into_group_map();
        let mut placed = self
            .placed
            .iter()
            .map(|(cells, piece, name)| (cells.clone(), *piece, &name[..]))
            .collect_vec();
        for placement in tiling.placements() {
            let alike = stock.entry(self.shapes[placement.piece]).or_default();
            while alike.pop_if(|(_, left)| *left == 0).is_some() {}
            let (piece, left) = alike.last_mut().expect("the tiling must be this puzzle's");
            *left -= 1;
            placed.push((placement.cells.clone(), *piece, self.pieces.name(*piece)));
        }
        placed.sort_unstable();
        Solution {
            puzzle: self,
            placed,
        }
    }
}

impl Solution<'_> {
    /// Each piece's name and cells, in reading order.
    #[must_use]
    pub fn placements(&self) -> impl ExactSizeIterator<Item = (&str, &[Pos])> + Clone {
        self.placed
            .iter()
            .map(|(cells, _, name)| (*name, &cells[..]))
    }

    /// The number of cells that are covered.
    #[must_use]
    pub fn covered(&self) -> usize {
        self.placed.iter().map(|(cells, ..)| cells.len()).sum()
    }

    /// The name of each piece that is left over, once however many copies it has. Where there is any number of a
    /// shape, it is left over only if it is never placed.
    #[must_use]
    pub fn unused(&self) -> Vec<&str> {
        let Puzzle { pieces, shapes, .. } = self.puzzle;
        let (uses, of_shape) = (
            self.placed.iter().counts_by(|it| it.1),
            self.placed.iter().counts_by(|it| shapes[it.1]),
        );
        let is_left = |&(piece, (_, copies)): &(usize, (_, Option<usize>))| {
            copies.map_or(!of_shape.contains_key(&shapes[piece]), |copies| {
                uses.get(&piece).unwrap_or(&0) < &copies
            })
        };
        pieces
            .iter()
            .enumerate()
            .filter(is_left)
            .map(|(piece, _)| pieces.name(piece))
            .collect()
    }

    /// The board with each piece in its own colour, under the first four characters of its name.
    ///
    /// A name that is used more than once gets a small letter and a colour that its neighbours do not have.
    pub fn picture(&self) -> Picture<'static> {
        Self::sheet(std::slice::from_ref(self))
    }

    /// A contact sheet: the pictures of solutions of one puzzle in rows, as many as fit in 2^22 cells.
    pub fn sheet(solutions: &[Self]) -> Picture<'static> {
        let Some(board) = solutions.first().map(|first| &first.puzzle.board) else {
            return Picture::new(Size::default());
        };
        let pitch = Size::new(board.size().height() + 1, board.size().width() + 1);
        let shown = &solutions[..solutions.len().min((1 << 22) / pitch.area()).max(1)];
        let across = (shown.len() * pitch.height())
            .div_ceil(pitch.width())
            .isqrt()
            .clamp(1, shown.len());
        let size = Size::new(
            shown.len().div_ceil(across) * pitch.height() - 1,
            across * pitch.width() - 1,
        );
        let corner = |index: usize| {
            Offset::new(
                (index / across * pitch.height()) as i32,
                (index % across * pitch.width()) as i32,
            )
        };
        let (mut solid, mut gaps) = (Mask::new(size), !&Mask::new(size));
        for shift in (0..shown.len()).map(corner) {
            solid.set_all(board.solid_cells().map(|cell| cell + shift), true);
            gaps.set_all(Rect::new(Pos::ORIGIN + shift, board.size()).cells(), false);
        }
        let mut picture = Picture::from(solid).with(gaps.solid_cells(), Ink::Gap, "");
        for (index, solution) in shown.iter().enumerate() {
            solution.paint(&mut picture, corner(index));
        }
        picture
    }

    fn paint(&self, picture: &mut Picture<'_>, shift: Offset) {
        let mut uses = HashMap::<&str, usize>::new();
        for (name, _) in self.placements() {
            *uses.entry(name).or_default() += 1;
        }
        let mut colours = Grid::new(self.puzzle.board.size(), None);
        for &(ref cells, piece, name) in &self.placed {
            let (mut colour, mut label) = (piece, name.to_owned());
            if uses[name] > 1 {
                let near = cells
                    .iter()
                    .flat_map(|&cell| colours.neighbours(cell, Connectivity::Four));
                let taken = near.filter_map(|(_, &colour)| colour).collect_vec();
                colour = (0..26).find(|colour| !taken.contains(colour)).unwrap_or(0);
                label = name
                    .chars()
                    .take(3)
                    .chain([char::from(b'a' + colour as u8)])
                    .collect();
            }
            colours.set_all(cells.iter().copied(), Some(colour));
            picture.add(
                cells.iter().map(|&cell| cell + shift),
                Ink::Piece(colour),
                label,
            );
        }
    }
}
