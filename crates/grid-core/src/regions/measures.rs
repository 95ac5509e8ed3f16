//! The measures of a region of squares, from its row runs.

use petgraph::unionfind::UnionFind;

use super::Region;
use super::run::contacts;
use crate::{Connectivity, Pos, Rect};

/// A run by its row and columns.
#[derive(Clone, Copy)]
struct Span {
    row: i32,
    first_col: i32,
    last_col: i32,
}

impl<'a> Region<'a> {
    fn spans(self) -> impl Iterator<Item = Span> + 'a {
        self.runs().iter().map(move |run| {
            let first = self.grid_size().cell(run.start as usize);
            Span {
                row: first.row,
                first_col: first.col,
                last_col: first.col + run.len() as i32 - 1,
            }
        })
    }

    /// The smallest rectangle that holds it.
    #[must_use]
    pub fn bounds(self) -> Rect {
        let ends = |span: Span| [span.first_col, span.last_col].map(|col| Pos::new(span.row, col));
        Rect::around(self.spans().flat_map(ends)).unwrap_or_default()
    }

    /// The mean of its cells, as `[row, col]`.
    #[must_use]
    pub fn centroid(self) -> [f64; 2] {
        let mut row_sum = 0.0;
        let mut col_sum = 0.0;
        let mut area = 0.0;
        for span in self.spans() {
            let length = f64::from(span.last_col - span.first_col + 1);
            row_sum += length * f64::from(span.row);
            col_sum += length * f64::from(span.first_col).midpoint(f64::from(span.last_col));
            area += length;
        }
        [row_sum / area, col_sum / area]
    }

    /// The number of its cells' edges that it does not share with itself, those around its holes
    /// included.
    #[must_use]
    pub fn perimeter(self) -> usize {
        let runs = self.runs();
        let stacked = contacts(runs, self.grid_size().width());
        let shared_edges: usize = stacked.map(|contact| contact.edges as usize).sum();
        2 * (runs.len() + self.area() - shared_edges)
    }

    /// The number of straight stretches of its outline, those around its holes included.
    #[must_use]
    pub fn sides(self) -> usize {
        // Either end of a run begins an upright side, unless it lies under the same end of another.
        let runs = self.runs();
        let width = self.grid_size().width();
        let mut upright_sides = 2 * runs.len();
        for contact in contacts(runs, width) {
            let above = runs[contact.earlier];
            let below = runs[contact.later];
            upright_sides -= usize::from(above.start + width as u32 == below.start);
            upright_sides -= usize::from(above.end + width as u32 == below.end);
        }
        // Upright and level sides alternate.
        2 * upright_sides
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
        let spans: Vec<Span> = self.spans().collect();
        let slack = i32::from(connectivity == Connectivity::Eight);
        let mut joined = UnionFind::<u32>::new(spans.len());
        let mut rings = 0;
        // Every span before this one ends too early to touch the lower one, or any after it.
        let mut first_candidate = 0;
        for (lower, below) in spans.iter().enumerate() {
            let first_touched = Pos::new(below.row - 1, below.first_col - slack);
            let last_touched = Pos::new(below.row - 1, below.last_col + slack);
            let end_of = |span: Span| Pos::new(span.row, span.last_col);
            while end_of(spans[first_candidate]) < first_touched {
                first_candidate += 1;
            }
            for (upper, above) in spans.iter().enumerate().skip(first_candidate) {
                if Pos::new(above.row, above.first_col) > last_touched {
                    break;
                }
                if !joined.union(upper as u32, lower as u32) {
                    rings += 1;
                }
            }
        }
        rings
    }
}
