//! Lists the shapes of one size, by Redelmeier's method.

use grid_core::Tessellation;
use hashbrown::HashSet;

use crate::shape::{Freedom, Polyform, Polyomino};

/// Yields each polyomino of `cells` cells once: the [`polyforms`] on squares.
///
/// ```
/// use polyomino::{Freedom, enumerate};
///
/// assert_eq!(enumerate(4, Freedom::OneSided).count(), 7);
/// ```
pub fn enumerate(cells: usize, freedom: Freedom) -> impl Iterator<Item = Polyomino> {
    polyforms(cells, freedom)
}

/// Yields each shape of `cells` cells of a grid once, in its canonical form and in a fixed order.
///
/// It is lazy, and its memory is linear in `cells`. It visits every [fixed](Freedom::Fixed) shape,
/// of which each further cell makes about 4 times as many on squares, 5 on hexagons and 8 on cubes.
#[doc(alias = "polyhexes", alias = "polycubes", alias = "polyiamonds")]
pub fn polyforms<G: Tessellation>(
    cells: usize,
    freedom: Freedom,
) -> impl Iterator<Item = Polyform<G>> {
    G::ORIGINS
        .iter()
        .flat_map(move |&root| Growth::<G>::new(root, cells))
        .filter(move |shape| shape.is_canonical(freedom))
}

/// Grows every shape whose least cell is `root`, by choosing border cells in the order they were met.
struct Growth<G: Tessellation> {
    root: G::Cell,
    area: usize,
    /// Every cell that is in the shape or next to it.
    border: Vec<G::Cell>,
    met: HashSet<G::Cell>,
    choices: Vec<Choice>,
    /// The index in `border` of the cell to choose next.
    next: usize,
}

struct Choice {
    index: usize,
    border_before: usize,
}

impl<G: Tessellation> Growth<G> {
    fn new(root: G::Cell, area: usize) -> Self {
        Self {
            root,
            area,
            border: vec![root],
            met: [root].into(),
            choices: Vec::new(),
            next: 0,
        }
    }

    fn choose(&mut self) {
        self.choices.push(Choice {
            index: self.next,
            border_before: self.border.len(),
        });
        if self.choices.len() < self.area {
            for neighbour in G::neighbours(self.border[self.next]) {
                if neighbour > self.root && self.met.insert(neighbour) {
                    self.border.push(neighbour);
                }
            }
        }
        self.next += 1;
    }

    /// Takes back the last choice, if there is one.
    fn undo(&mut self) -> Option<()> {
        let choice = self.choices.pop()?;
        for cell in self.border.drain(choice.border_before..) {
            self.met.remove(&cell);
        }
        self.next = choice.index + 1;
        Some(())
    }
}

impl<G: Tessellation> Iterator for Growth<G> {
    type Item = Polyform<G>;

    fn next(&mut self) -> Option<Polyform<G>> {
        loop {
            if self.choices.len() == self.area || self.next == self.border.len() {
                self.undo()?;
                continue;
            }
            self.choose();
            if self.choices.len() == self.area {
                let cells = self.choices.iter().map(|choice| self.border[choice.index]);
                return Some(Polyform::from_joined(cells));
            }
        }
    }
}
