use std::fmt;
use std::sync::OnceLock;

use super::finder::Pool;
use super::jump_points::JumpMap;
use super::{Field, Finder, NoPath, Path};
use crate::grid::off_grid;
use crate::regions::Components;
use crate::{Grid, Mask, NoSolution, Offset, Pos, Regions, Size};

/// Whether a path may step to a corner neighbour, at √2 times the cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// Only to edge neighbours.
    #[default]
    Never,
    /// If both cells beside the step are open.
    NoCutting,
    /// If at least one of them is.
    Cutting,
}

/// The steps, clockwise from up. The odd ones are diagonal.
pub(super) const STEPS: [Offset; 8] = [
    Offset::new(-1, 0),
    Offset::new(-1, 1),
    Offset::new(0, 1),
    Offset::new(1, 1),
    Offset::new(1, 0),
    Offset::new(1, -1),
    Offset::new(0, -1),
    Offset::new(-1, -1),
];

/// A straight and a diagonal step in whole units. Their ratio is √2 to twelve digits, and no path's cost overflows.
pub(super) const LENGTHS: [u64; 2] = [470_832, 665_857];

/// Numbers the cells of a map with a solid border around it, so that no step needs a test for the edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) stride: usize,
}

impl Layout {
    pub(super) fn len(self) -> usize {
        (self.size.height() + 2) * self.stride
    }

    #[inline]
    pub(super) fn index(self, cell: Pos) -> Option<usize> {
        self.size
            .contains(cell)
            .then(|| (cell.row as usize + 1) * self.stride + cell.col as usize + 1)
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> Pos {
        let (index, stride) = (index as u32, self.stride as u32);
        Pos::new((index / stride) as i32 - 1, (index % stride) as i32 - 1)
    }

    /// What each step adds to an index.
    #[inline]
    pub(super) fn jumps(self) -> [isize; 8] {
        STEPS.map(|step| step.rows as isize * self.stride as isize + step.cols as isize)
    }
}

/// A map with the cost of stepping onto each cell. Any number of threads may query it at once.
///
/// It takes time linear in the cells to make, and about 4 bytes a cell. Queries reuse their memory, which is up to
/// 13 bytes a cell for each thread. It is also a plain [`StateSpace`](crate::StateSpace).
#[derive(Clone)]
pub struct Terrain {
    pub(super) layout: Layout,
    /// By index; 0 is solid.
    pub(super) weights: Vec<u16>,
    /// By index, a bit for each of the steps that can be made.
    pub(super) moves: Vec<u8>,
    pub(super) diagonals: Diagonals,
    /// No open cell weighs less, or more.
    pub(super) lightest: u16,
    pub(super) heaviest: u16,
    pub(super) jump_map: Option<JumpMap>,
    solid: Mask,
    /// Dropped when a cell opens or closes, and made again when a search has failed because it was missing.
    pub(super) regions: OnceLock<Components>,
    pub(super) pool: Pool,
}

impl Terrain {
    /// The open cells of a mask, at a cost of 1 each.
    #[must_use]
    pub fn new(mask: &Mask) -> Self {
        Self::of(
            mask.clone(),
            (0..mask.size().area()).map(|index| u16::from(!mask.bits().get(index))),
        )
    }

    /// The cells of any grid. `weight` gives the cost of stepping onto one; `None` or 0 makes it solid.
    ///
    /// ```
    /// use grid_core::{Grid, Pos, path::Terrain};
    ///
    /// let map: Grid<char> = ".~.\n...".parse()?;
    /// let terrain = Terrain::weighted(&map, |&mark| Some(if mark == '~' { 9 } else { 1 }));
    /// assert_eq!(terrain.path(Pos::ORIGIN, Pos::new(0, 2))?.cost(), 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weighted<T>(grid: &Grid<T>, mut weight: impl FnMut(&T) -> Option<u16>) -> Self {
        let weights = grid.map(|value| weight(value).unwrap_or(0));
        Self::of(
            weights.mask(|&weight| weight == 0),
            weights.values().iter().copied(),
        )
    }

    fn of(solid: Mask, mut values: impl Iterator<Item = u16>) -> Self {
        let size = solid.size();
        let layout = Layout {
            size,
            stride: size.width() + 2,
        };
        let mut weights = vec![0; layout.len()];
        for row in weights
            .chunks_exact_mut(layout.stride)
            .skip(1)
            .take(size.height())
        {
            for (weight, value) in row[1..=size.width()].iter_mut().zip(&mut values) {
                *weight = value;
            }
        }
        let lightest = weights
            .iter()
            .map(|weight| weight.wrapping_sub(1))
            .min()
            .unwrap_or(0)
            .saturating_add(1);
        let heaviest = weights.iter().copied().max().unwrap_or(0);
        let (regions, pool, diagonals) = (
            solid.open().components().into(),
            Pool::default(),
            Diagonals::Never,
        );
        let moves = vec![0; layout.len()];
        Self {
            layout,
            weights,
            moves,
            diagonals,
            lightest,
            heaviest,
            jump_map: None,
            solid,
            regions,
            pool,
        }
        .diagonals(diagonals)
    }

    /// Chooses which steps there are; by default none is diagonal.
    #[must_use]
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.diagonals = diagonals;
        if self.size().area() > 0 {
            self.find_moves(
                self.layout.stride + 1,
                self.layout.len() - 2 * self.layout.stride - 2,
            );
        }
        let jumps = diagonals == Diagonals::NoCutting && self.lightest == self.heaviest;
        self.jump_map = jumps.then(|| JumpMap::new(self.layout, &self.weights));
        self
    }

    /// Works out the moves from `count` consecutive cells, none of them in the first or last row of the border.
    fn find_moves(&mut self, first: usize, count: usize) {
        // One pass for each step, which the compiler can do many cells at a time.
        let moves = &mut self.moves[first..][..count];
        moves.fill(0);
        for (step, jump) in self.layout.jumps().into_iter().enumerate() {
            for (open, &weight) in moves
                .iter_mut()
                .zip(&self.weights[first.wrapping_add_signed(jump)..])
            {
                *open |= u8::from(weight != 0) << step;
            }
        }
        let [both, either] = match self.diagonals {
            Diagonals::Never => [0, 0],
            Diagonals::NoCutting => [0xAA, 0],
            Diagonals::Cutting => [0, 0xAA],
        };
        for (open, &weight) in moves.iter_mut().zip(&self.weights[first..]) {
            let (before, after) = (open.rotate_left(1), open.rotate_right(1));
            *open &= if weight == 0 {
                0
            } else {
                0x55 | before & after & both | (before | after) & either
            };
        }
    }

    /// Changes the cost of stepping onto a cell, in constant time; `None` or 0 makes it solid.
    ///
    /// # Panics
    /// If the cell is off the map.
    #[track_caller]
    pub fn set(&mut self, cell: Pos, weight: Option<u16>) {
        let Some(index) = self.layout.index(cell) else {
            off_grid(cell, self.size())
        };
        let weight = weight.unwrap_or(0);
        if weight > 0 {
            (self.lightest, self.heaviest) = (self.lightest.min(weight), self.heaviest.max(weight));
            self.jump_map.take_if(|_| self.lightest != self.heaviest);
        }
        if (std::mem::replace(&mut self.weights[index], weight) == 0) == (weight == 0) {
            return;
        }
        self.solid.set(cell, weight == 0);
        self.regions.take();
        for near in STEPS.into_iter().chain([Offset::ZERO]) {
            if let Some(index) = self.layout.index(cell + near) {
                self.find_moves(index, 1);
            }
        }
        if let Some(jump_map) = &mut self.jump_map {
            jump_map.set(cell, weight == 0);
        }
    }

    /// Its height and width.
    #[must_use]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// The map: which cells are solid.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.solid
    }

    /// The cost of stepping onto the cell; `None` if it is solid or off the map.
    #[must_use]
    pub fn weight(&self, cell: Pos) -> Option<u16> {
        Some(self.weights[self.layout.index(cell)?]).filter(|&weight| weight > 0)
    }

    /// The regions of open cells. A path joins two cells just if they are in the same one.
    pub fn regions(&self) -> &Components {
        self.regions.get_or_init(|| self.solid.open().components())
    }

    /// For queries with several goals, with limits, or for the nearest cell.
    pub fn finder<'listener>(&self) -> Finder<'_, 'listener> {
        Finder::new(self)
    }

    /// The cheapest path. Among equally cheap ones it prefers one with few bends.
    ///
    /// Time is at worst about linear in the cells.
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let terrain = Terrain::new(&".#.\n...".parse()?);
    /// assert_eq!(terrain.path(Pos::ORIGIN, Pos::new(0, 2))?.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Why there is no path.
    #[doc(
        alias = "a*",
        alias = "jps",
        alias = "jump point search",
        alias = "pathfinding"
    )]
    pub fn path(&self, from: Pos, to: Pos) -> Result<Path, NoSolution<NoPath>> {
        self.finder().path(from, to)
    }

    /// The cost and the next step from every cell to the best of these goals. Those that are not open are left out.
    ///
    /// Time is linear in the cells.
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let terrain = Terrain::new(&".#.\n...".parse()?);
    /// let field = terrain.field([Pos::ORIGIN]);
    /// assert_eq!((field.cost(Pos::new(0, 2)), field.step(Pos::new(0, 2))), (Some(4.0), Some(Pos::new(1, 2))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If there is no memory for 13 bytes a cell; [`Finder::field`] returns that as an error.
    pub fn field(&self, goals: impl IntoIterator<Item = Pos>) -> Field {
        self.finder()
            .field(goals)
            .expect("a field must fit in memory")
    }

    /// The lengths of a straight and a diagonal step, in whole units.
    #[inline]
    pub(super) fn lengths(&self) -> [u64; 2] {
        if self.diagonals == Diagonals::Never {
            [1, 2]
        } else {
            LENGTHS
        }
    }
}

impl Mask {
    /// The fewest steps between open edge neighbours from this cell to each; `None` where there is no way.
    ///
    /// ```
    /// let mask: grid_core::Mask = ".#.\n...".parse()?;
    /// assert_eq!(mask.distances(grid_core::Pos::ORIGIN).values()[..3], [Some(0), None, Some(4)]);
    /// # Ok::<(), grid_core::text::ParseError>(())
    /// ```
    #[must_use]
    pub fn distances(&self, from: Pos) -> Grid<Option<u32>> {
        let field = Terrain::new(self).field([from]);
        Grid::from_fn(self.size(), |cell| {
            field.cost(cell).map(|steps| steps as u32)
        })
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("size", &self.size())
            .field("diagonals", &self.diagonals)
            .finish_non_exhaustive()
    }
}
