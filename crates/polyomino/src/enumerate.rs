use grid_core::{Connectivity, Pos, Rect};
use hashbrown::HashSet;
use itertools::Itertools;

use crate::{Freedom, Polyomino};

/// Yields each polyomino of `cells` cells once, in its canonical form, always in the same order.
///
/// This is Redelmeier's method: lazy, with memory quadratic in `cells`, and time about `cells` for each fixed
/// polyomino, of which there are some four times more with every further cell.
///
/// ```
/// use polyomino::{Freedom, enumerate};
///
/// let counts = [Freedom::Fixed, Freedom::OneSided, Freedom::Free].map(|freedom| enumerate(4, freedom).count());
/// assert_eq!(counts, [19, 7, 5]);
/// ```
pub fn enumerate(cells: usize, freedom: Freedom) -> impl Iterator<Item = Polyomino> {
    let mut growth = Growth {
        area: cells,
        border: vec![Pos::ORIGIN],
        met: [Pos::ORIGIN].into(),
        chosen: Vec::new(),
        next: 0,
    };
    std::iter::from_fn(move || growth.next_shape())
        .filter(move |shape| *shape == shape.canonical(freedom))
}

/// Grows every shape whose first cell is the origin, by choosing border cells in the order they were met.
struct Growth {
    area: usize,
    /// Every cell that is in the shape or next to it.
    border: Vec<Pos>,
    met: HashSet<Pos>,
    /// Each chosen cell's place in `border`, and how long `border` was before.
    chosen: Vec<(usize, usize)>,
    next: usize,
}

impl Growth {
    fn next_shape(&mut self) -> Option<Polyomino> {
        loop {
            if self.chosen.len() == self.area || self.next == self.border.len() {
                let (place, length) = self.chosen.pop()?;
                for cell in self.border.drain(length..) {
                    self.met.remove(&cell);
                }
                self.next = place + 1;
                continue;
            }
            let cell = self.border[self.next];
            self.chosen.push((self.next, self.border.len()));
            self.next += 1;
            if self.chosen.len() == self.area {
                let cells = self
                    .chosen
                    .iter()
                    .map(|&(place, _)| self.border[place])
                    .sorted_unstable();
                return Some(Polyomino::within(Rect::around(cells.clone())?, cells));
            }
            self.border.extend(
                cell.neighbours(Connectivity::Four)
                    .filter(|&near| near > Pos::ORIGIN && self.met.insert(near)),
            );
        }
    }
}
