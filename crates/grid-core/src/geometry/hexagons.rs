//! The hexagonal grid, in its four offset layouts.

use super::{Hex, Point, Pos, Pos3, Site, Tessellation};

/// Hexagons, and which of their rows or columns are shifted by half a cell.
///
/// ```text
/// OddRows    EvenRows    OddColumns    EvenColumns
/// a b c       a b c      a   c           b
///  d e f     d e f         b           a   c
///                        d   f           e
///                          e           d   f
/// ```
///
/// Rows have pointed tops and columns flat ones. The layout decides only a cell's row and column and
/// how it is drawn: a [`Hex`] has the same neighbours in all four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[doc(alias = "offset coordinates", alias = "staggered")]
pub enum Hexagons {
    /// Odd rows stand further right.
    #[default]
    #[doc(alias = "odd-r")]
    OddRows,
    /// Even rows stand further right.
    #[doc(alias = "even-r")]
    EvenRows,
    /// Odd columns stand further down.
    #[doc(alias = "odd-q")]
    OddColumns,
    /// Even columns stand further down.
    #[doc(alias = "even-q")]
    EvenColumns,
}

/// A quarter of the way from a hexagon's corner to the opposite one, if opposite sides are 1 apart.
const QUARTER_DIAGONAL: f64 = 0.288_675_134_594_812_9;

/// The corners of a hexagon with a pointed top, in half widths and quarter diagonals from its centre.
const CORNERS: [[i32; 2]; 6] = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];

impl Hexagons {
    /// All four layouts.
    pub const ALL: [Self; 4] = [
        Self::OddRows,
        Self::EvenRows,
        Self::OddColumns,
        Self::EvenColumns,
    ];

    /// The hexagon in this row and column.
    #[inline]
    #[must_use]
    pub const fn to_axial(self, cell: Pos) -> Hex {
        if self.is_in_rows() {
            Hex::new(cell.col - self.drift(cell.row), cell.row)
        } else {
            Hex::new(cell.col, cell.row - self.drift(cell.col))
        }
    }

    /// The row and column of a hexagon.
    #[inline]
    #[must_use]
    pub const fn to_offset(self, cell: Hex) -> Pos {
        if self.is_in_rows() {
            Pos::new(cell.r, cell.q + self.drift(cell.r))
        } else {
            Pos::new(cell.r + self.drift(cell.q), cell.q)
        }
    }

    /// Whether the hexagons lie side by side in rows, with pointed tops.
    #[inline]
    #[must_use]
    pub const fn is_in_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// 1 if the first row or column is a shifted one, and otherwise 0.
    #[inline]
    const fn first_shift(self) -> i32 {
        matches!(self, Self::EvenRows | Self::EvenColumns) as i32
    }

    /// By how many cells the slanting axis has left the straight one, after this many rows or columns.
    #[inline]
    const fn drift(self, lines: i32) -> i32 {
        (lines + self.first_shift()).div_euclid(2)
    }

    /// The row that the cell lies in, or the column, and how many half cells along it.
    fn line_and_halves(self, cell: Hex) -> (i32, i32) {
        if self.is_in_rows() {
            (cell.r, 2 * cell.q + cell.r + self.first_shift())
        } else {
            (cell.q, 2 * cell.r + cell.q + self.first_shift())
        }
    }
}

impl Tessellation for Hexagons {
    type Cell = Hex;

    const ORIGINS: &'static [Hex] = &[Hex::ORIGIN];
    const TURNS: usize = 6;

    #[inline]
    fn neighbours(cell: Hex) -> impl Iterator<Item = Hex> {
        cell.neighbours()
    }

    #[inline]
    fn distance(from: Hex, to: Hex) -> u64 {
        from.distance(to)
    }

    #[inline]
    fn turned(cell: Hex, turn: usize) -> Hex {
        cell.turned(turn)
    }

    #[inline]
    fn mirrored(cell: Hex) -> Hex {
        cell.mirrored()
    }

    #[inline]
    fn site(cell: Hex) -> Site {
        Site {
            shift: Pos3::new(0, cell.r, cell.q),
            origin: 0,
        }
    }

    #[inline]
    fn cell_of(site: Site) -> Hex {
        Hex::new(site.shift.col, site.shift.row)
    }

    #[inline]
    fn address(self, cell: Hex) -> Pos3 {
        self.to_offset(cell).into()
    }

    #[inline]
    fn cell_at(self, address: Pos3) -> Hex {
        self.to_axial(address.flat())
    }

    fn outline(self, cell: Hex) -> impl Iterator<Item = Point> {
        let (line, halves) = self.line_and_halves(cell);
        CORNERS.into_iter().map(move |[sideways, forwards]| {
            let across = (3.0 * f64::from(line) + f64::from(2 + forwards)) * QUARTER_DIAGONAL;
            if self.is_in_rows() {
                Point::new(f64::from(halves + 1 + sideways) / 2.0, across)
            } else {
                // Swapping the axes is a reflection, which the minus sign undoes.
                Point::new(across, f64::from(halves + 1 - sideways) / 2.0)
            }
        })
    }

    fn text_position(self, cell: Hex) -> Pos {
        let (line, halves) = self.line_and_halves(cell);
        if self.is_in_rows() {
            Pos::new(line, halves)
        } else {
            Pos::new(halves, 2 * line)
        }
    }

    fn squared_separation(self, from: Hex, to: Hex) -> f64 {
        let q = f64::from(to.q) - f64::from(from.q);
        let r = f64::from(to.r) - f64::from(from.r);
        q * q + q * r + r * r
    }
}
