//! Walls between the cells of a square grid.

use std::fmt;

use super::{Bits, off_grid};
use crate::{Direction, Pos, Size};

/// A rectangle of open squares with a bit for each edge: whether a wall stands on it.
///
/// ```
/// use grid_core::{Direction, Pos, Size, ThinWalls};
///
/// let mut walls = ThinWalls::new(Size::new(1, 3));
/// walls.set(Pos::new(0, 1), Direction::Right, true);
/// assert_eq!(walls.to_string(), "+---+---+---+\n|       |   |\n+---+---+---+");
/// assert!(!walls.allows(Pos::new(0, 2), Direction::Left));
/// assert_eq!(walls.slide(Pos::ORIGIN, Direction::Right), Pos::new(0, 1));
/// ```
///
/// The outer wall may have gaps. They are drawn, but lead nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "maze", alias = "edges")]
pub struct ThinWalls {
    size: Size,
    /// The edge above each cell, with one more row for the bottom.
    horizontal: Bits,
    /// The edge left of each cell, with one more column for the right side.
    vertical: Bits,
}

/// One wall, between two posts. The post `(row, col)` is the top left corner of that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallSegment {
    /// The upper or left post.
    pub from: Pos,
    /// The post below it or to its right.
    pub to: Pos,
}

impl ThinWalls {
    /// A rectangle with a wall all around it, and none inside.
    #[must_use]
    pub fn new(size: Size) -> Self {
        let mut walls = Self {
            size,
            horizontal: Bits::zeros((size.height() + 1) * size.width()),
            vertical: Bits::zeros(size.height() * (size.width() + 1)),
        };
        let Some(last) = size.last() else {
            return walls;
        };
        for col in 0..=last.col {
            walls.set(Pos::new(0, col), Direction::Up, true);
            walls.set(Pos::new(last.row, col), Direction::Down, true);
        }
        for row in 0..=last.row {
            walls.set(Pos::new(row, 0), Direction::Left, true);
            walls.set(Pos::new(row, last.col), Direction::Right, true);
        }
        walls
    }

    /// Its height and width, in cells.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a wall stands on this side of the cell; `false` if the cell is off the grid.
    #[inline]
    #[must_use]
    pub fn has_wall(&self, cell: Pos, side: Direction) -> bool {
        if !self.size.contains(cell) {
            return false;
        }
        let edge = self.edge_index(cell, side);
        match side {
            Direction::Up | Direction::Down => self.horizontal.get(edge),
            Direction::Left | Direction::Right => self.vertical.get(edge),
        }
    }

    /// Builds or removes the wall on this side of the cell, which its neighbour there shares.
    ///
    /// # Panics
    /// If the cell is off the grid.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, cell: Pos, side: Direction, wall: bool) {
        if !self.size.contains(cell) {
            off_grid(cell, self.size);
        }
        let edge = self.edge_index(cell, side);
        match side {
            Direction::Up | Direction::Down => self.horizontal.set(edge, wall),
            Direction::Left | Direction::Right => self.vertical.set(edge, wall),
        }
    }

    /// Whether a step from the cell stays on the grid and crosses no wall.
    #[inline]
    #[must_use]
    pub fn allows(&self, cell: Pos, direction: Direction) -> bool {
        self.size.contains(cell)
            && self.size.contains(cell + direction)
            && !self.has_wall(cell, direction)
    }

    /// The cells one allowed step away, clockwise from the one above.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(&self, cell: Pos) -> impl Iterator<Item = Pos> {
        Direction::ALL
            .into_iter()
            .filter(move |&direction| self.allows(cell, direction))
            .map(move |direction| cell + direction)
    }

    /// Where a slide from the cell stops: at the first wall, or at the edge of the grid.
    #[inline]
    #[must_use]
    pub fn slide(&self, cell: Pos, direction: Direction) -> Pos {
        self.slide_until(cell, direction, |_| false)
    }

    /// The same, but it also stops before a cell that `is_taken`, such as by another piece.
    #[inline]
    pub fn slide_until(
        &self,
        mut cell: Pos,
        direction: Direction,
        mut is_taken: impl FnMut(Pos) -> bool,
    ) -> Pos {
        while self.allows(cell, direction) && !is_taken(cell + direction) {
            cell += direction;
        }
        cell
    }

    /// Every wall, one edge long: the horizontal ones in reading order, then the vertical ones.
    pub fn segments(&self) -> impl Iterator<Item = WallSegment> {
        let width = self.size.width();
        segments_in(&self.horizontal, width, Direction::Right).chain(segments_in(
            &self.vertical,
            width + 1,
            Direction::Down,
        ))
    }

    /// The edge's place among those that run the same way.
    #[inline]
    fn edge_index(&self, cell: Pos, side: Direction) -> usize {
        let row = cell.row as usize;
        let col = cell.col as usize;
        let width = self.size.width();
        match side {
            Direction::Up => row * width + col,
            Direction::Down => (row + 1) * width + col,
            Direction::Left => row * (width + 1) + col,
            Direction::Right => row * (width + 1) + col + 1,
        }
    }

    /// Writes the line of posts above or below a row.
    fn write_posts(&self, f: &mut fmt::Formatter<'_>, row: i32, side: Direction) -> fmt::Result {
        for col in 0..self.size.width() as i32 {
            let is_wall = self.has_wall(Pos::new(row, col), side);
            f.write_str(if is_wall { "+---" } else { "+   " })?;
        }
        f.write_str("+")
    }
}

/// The walls among edges that are stored in rows of `per_row`, and all run one way from their posts.
fn segments_in(edges: &Bits, per_row: usize, way: Direction) -> impl Iterator<Item = WallSegment> {
    let walls = (0..edges.len()).filter(|&edge| edges.get(edge));
    walls.map(move |edge| {
        let from = Pos::new((edge / per_row) as i32, (edge % per_row) as i32);
        WallSegment {
            from,
            to: from + way,
        }
    })
}

/// As a maze of `+`, `---` and `|`.
impl fmt::Display for ThinWalls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.size.last() else {
            return Ok(());
        };
        let bar = |cell, side| if self.has_wall(cell, side) { '|' } else { ' ' };
        for row in 0..=last.row {
            self.write_posts(f, row, Direction::Up)?;
            writeln!(f)?;
            for col in 0..=last.col {
                write!(f, "{}   ", bar(Pos::new(row, col), Direction::Left))?;
            }
            writeln!(f, "{}", bar(Pos::new(row, last.col), Direction::Right))?;
        }
        self.write_posts(f, last.row, Direction::Down)
    }
}
