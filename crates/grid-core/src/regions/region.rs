use std::fmt;

use petgraph::unionfind::UnionFind;

use super::Components;
use super::adjacency::stacked;
use super::components::Run;
use crate::{Connectivity, Pos, Rect};

/// One region of a [`Components`]. It has at least one cell, and each measure takes time linear in its row runs.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    all: &'a Components,
    index: usize,
}

impl<'a> Region<'a> {
    pub(super) fn new(all: &'a Components, index: usize) -> Self {
        Self { all, index }
    }

    fn runs(self) -> &'a [Run] {
        self.all.runs_of(self.index)
    }

    /// Each run's first cell and length.
    pub(crate) fn strips(self) -> impl Iterator<Item = (Pos, i32)> + Clone + 'a {
        self.runs()
            .iter()
            .map(move |&[start, end]| (self.all.size.cell(start as usize), (end - start) as i32))
    }

    /// Its number, from 0.
    #[must_use]
    pub fn index(self) -> usize {
        self.index
    }

    /// Its first cell in reading order.
    #[must_use]
    pub fn first(self) -> Pos {
        self.all.size.cell(self.runs()[0][0] as usize)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone + 'a {
        self.strips().flat_map(|(first, length)| {
            (0..length).map(move |step| Pos::new(first.row, first.col + step))
        })
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(self) -> usize {
        self.runs()
            .iter()
            .map(|&[start, end]| (end - start) as usize)
            .sum()
    }

    /// The smallest rectangle that holds it.
    #[must_use]
    pub fn bounds(self) -> Rect {
        let ends = self
            .strips()
            .flat_map(|(first, length)| [first, Pos::new(first.row, first.col + length - 1)]);
        Rect::around(ends).unwrap_or_default()
    }

    /// The mean of its cells, as `[row, col]`.
    #[must_use]
    pub fn centroid(self) -> [f64; 2] {
        let [rows, cols, area] =
            self.strips()
                .fold([0.0; 3], |[rows, cols, area], (first, length)| {
                    let length = f64::from(length);
                    let middle = f64::from(first.col) + (length - 1.0) / 2.0;
                    [
                        rows + f64::from(first.row) * length,
                        cols + middle * length,
                        area + length,
                    ]
                });
        [rows / area, cols / area]
    }

    /// The number of its cells' edges that it does not share with itself, those around its holes included.
    #[must_use]
    pub fn perimeter(self) -> usize {
        let shared: usize = stacked(self.runs(), self.all.size)
            .map(|contact| contact.edges as usize)
            .sum();
        2 * (self.runs().len() + self.area() - shared)
    }

    /// The number of straight stretches of its outline, those around its holes included.
    #[must_use]
    pub fn sides(self) -> usize {
        // Upright and level sides alternate, and a run's end begins an upright one unless it lies under another's.
        let (runs, width) = (self.runs(), self.all.size.width() as u32);
        let aligned = |[above, below]: [usize; 2]| {
            (0..2)
                .filter(|&end| runs[above][end] + width == runs[below][end])
                .count()
        };
        2 * (2 * runs.len()
            - stacked(runs, self.all.size)
                .map(|contact| aligned(contact.runs))
                .sum::<usize>())
    }

    /// The number of areas that it encloses, whatever is in them, given how its own cells are joined.
    ///
    /// Holes join at corners, unless its cells do.
    ///
    /// ```
    /// use grid_core::{Connectivity, Mask, Regions};
    ///
    /// let ring: Mask = "###\n#.#\n###".parse()?;
    /// let regions = ring.solid().components();
    /// let region = regions.get(0).unwrap();
    /// assert_eq!((region.holes(Connectivity::Four), region.sides()), (1, 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[doc(alias = "euler number")]
    pub fn holes(self, connectivity: Connectivity) -> usize {
        // Each contact between two runs that are already joined closes a ring.
        let strips: Vec<(Pos, i32)> = self.strips().collect();
        let (mut joined, mut rings, mut first) = (UnionFind::<u32>::new(strips.len()), 0, 0);
        let reach = i32::from(connectivity == Connectivity::Eight);
        for (lower, &(start, length)) in strips.iter().enumerate() {
            let is_before = |&(above, length): &(Pos, i32)| {
                (above.row + 1, above.col + length + reach) <= (start.row, start.col)
            };
            first += strips[first..]
                .iter()
                .take_while(|strip| is_before(strip))
                .count();
            let touches = |&upper: &usize| {
                strips[upper].0.row + 1 == start.row
                    && strips[upper].0.col < start.col + length + reach
            };
            for upper in (first..lower).take_while(touches) {
                rings += usize::from(!joined.union(upper as u32, lower as u32));
            }
        }
        rings
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region")
            .field("index", &self.index)
            .field("bounds", &self.bounds())
            .finish()
    }
}
