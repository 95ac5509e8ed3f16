//! A square map with weights, and how it changes.

use std::fmt;
use std::sync::OnceLock;

use super::changes::ChangeLog;
use super::connectivity::Connectivity;
use super::graph::Graph;
use super::jump_map::JumpMap;
use super::landmarks::Landmarks;
use super::layout::Layout;
use super::scratch::Pool;
use super::steps::Diagonals;
use super::weights::stored;
use crate::grid::off_grid;
use crate::{Budget, Grid, Limit, Limits, Mask, Meter, Offset, Pos, Rect, Size};

/// The side of the largest unit.
const LARGEST_UNIT: usize = 8;

/// The cells of the landmarks' tables that one change may repair: about a tenth of a millisecond.
const REPAIRS_PER_CHANGE: u64 = 4096;

/// A map with the cost of stepping onto each cell. Any number of threads may query it at once.
///
/// A weight is any positive number, and is kept to seven digits, between 10^-30 and 10^30. `None`,
/// 0, a negative number, infinity and NaN make a cell solid.
///
/// A terrain takes time linear in the cells to make, and about 5 bytes a cell. Queries reuse their
/// memory, which is up to 13 bytes a cell for each that runs at the same time. A terrain is also a
/// plain [`StateSpace`](crate::StateSpace).
#[derive(Clone)]
pub struct Terrain {
    pub(super) graph: Graph,
    solid: Mask,
    pub(super) connectivity: Connectivity,
    /// Made when a query first needs it.
    jump_map: OnceLock<JumpMap>,
    pub(super) landmarks: Option<Landmarks>,
    pub(super) changes: ChangeLog,
    /// The number of cells whose weight is not a whole number.
    fractional_cells: usize,
    /// The side of the unit that sees the map so.
    pub(super) unit_side: usize,
    /// The map as larger units see it, by their side less 2.
    for_larger_units: [OnceLock<Box<Self>>; LARGEST_UNIT - 1],
    pub(super) pool: Pool,
}

impl Terrain {
    /// The open cells of a mask, at a cost of 1 each.
    #[must_use]
    pub fn new(mask: &Mask) -> Self {
        let weight = |cell| f32::from(u8::from(mask.is_open(cell)));
        Self::of(
            Graph::new(mask.size(), Diagonals::Never, weight),
            mask.clone(),
        )
    }

    /// The cells of any grid. `weight` gives the cost of stepping onto one, whole or not.
    ///
    /// ```
    /// use grid_core::{Grid, Pos, path::Terrain};
    ///
    /// let map: Grid<char> = ".~.\n...".parse()?;
    /// let terrain = Terrain::weighted(&map, |&mark| Some(if mark == '~' { 2.5 } else { 1.0 }));
    /// assert_eq!(terrain.path(Pos::ORIGIN, Pos::new(0, 2))?.cost(), 3.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "raster", alias = "cost surface")]
    pub fn weighted<T, W: Into<f64>>(
        grid: &Grid<T>,
        mut weight: impl FnMut(&T) -> Option<W>,
    ) -> Self {
        Self::from_fn(grid.size(), |cell| weight(&grid[cell]))
    }

    /// The weights that a function gives, called in reading order, as for an array held elsewhere.
    pub fn from_fn<W: Into<f64>>(size: Size, mut weight: impl FnMut(Pos) -> Option<W>) -> Self {
        Self::of_graph(Graph::new(size, Diagonals::Never, |cell| {
            stored(weight(cell))
        }))
    }

    fn of_graph(graph: Graph) -> Self {
        let solid = Mask::from_fn(graph.layout.size, |cell| graph.open_index(cell).is_none());
        Self::of(graph, solid)
    }

    fn of(graph: Graph, solid: Mask) -> Self {
        let weights = graph.weights.values().iter();
        let terrain = Self {
            fractional_cells: weights.filter(|&&weight| is_fractional(weight)).count(),
            connectivity: Connectivity::new(&solid),
            jump_map: OnceLock::new(),
            landmarks: None,
            changes: ChangeLog::new(graph.layout.len()),
            unit_side: 1,
            for_larger_units: Default::default(),
            pool: Pool::default(),
            graph,
            solid,
        };
        terrain.jump_map();
        terrain
    }

    /// About how many bytes a terrain of this size takes, to ask for before making one.
    #[must_use]
    pub fn bytes_needed(size: Size) -> usize {
        Layout::new(size).len().saturating_mul(6)
    }

    /// Chooses which steps there are; by default none is diagonal. It drops any landmarks.
    #[must_use]
    pub fn diagonals(mut self, diagonals: Diagonals) -> Self {
        if diagonals != self.graph.diagonals {
            self.graph.set_diagonals(diagonals);
            self.changes = ChangeLog::new(self.graph.layout.len());
            self.for_larger_units = Default::default();
            self.jump_map();
        }
        self.landmarks = None;
        self
    }

    /// The jump points, if jump point search suits the map as it is now.
    #[inline]
    pub(super) fn jump_map(&self) -> Option<&JumpMap> {
        let suits = self.graph.diagonals == Diagonals::NoCutting && self.graph.weights.is_uniform();
        suits.then(|| self.jump_map.get_or_init(|| JumpMap::new(&self.solid)))
    }

    /// Changes the cost of stepping onto a cell, for units of every size; `None` makes it solid.
    ///
    /// Nothing is rebuilt. Paths that were found earlier stay as they are; a
    /// [`Field`](super::Field) and a [`PathSearch`](super::PathSearch) catch up when they next see
    /// the terrain.
    ///
    /// # Panics
    /// If the cell is off the map.
    #[track_caller]
    pub fn set(&mut self, cell: Pos, weight: Option<f64>) {
        if !self.size().contains(cell) {
            off_grid(cell, self.size());
        }
        self.set_stored(cell, stored(weight));
        for larger in self
            .for_larger_units
            .iter_mut()
            .filter_map(OnceLock::get_mut)
        {
            let side = larger.unit_side;
            let first = cell - Offset::new(side as i32 - 1, side as i32 - 1);
            for corner in Rect::new(first, Size::new(side, side)).cells() {
                larger.set_stored(corner, weight_under(&self.graph, corner, side));
            }
        }
    }

    /// Does nothing off the map.
    fn set_stored(&mut self, cell: Pos, weight: f32) {
        let Some(index) = self.graph.layout.index(cell) else {
            return;
        };
        let old = self.graph.weights.values()[index];
        if old.to_bits() == weight.to_bits() {
            return;
        }
        self.graph.set(index, weight);
        self.changes.record(index);
        self.fractional_cells += usize::from(is_fractional(weight));
        self.fractional_cells -= usize::from(is_fractional(old));

        let was_solid = old == 0.0;
        let is_solid = weight == 0.0;
        if was_solid != is_solid {
            self.solid.set(cell, is_solid);
            self.connectivity.forget(cell);
            if let Some(jump_map) = self.jump_map.get_mut() {
                jump_map.set(cell, is_solid);
            }
        }

        let is_cheaper = !is_solid && (was_solid || weight < old);
        if is_cheaper && let Some(landmarks) = &mut self.landmarks {
            let mut meter = Meter::new(Limits::new().max_states(REPAIRS_PER_CHANGE));
            let repair = landmarks
                .cheapen(&self.graph, index, &mut meter)
                .and_then(|()| landmarks.settle(&self.graph, &mut meter));
            self.drop_landmarks_if_damaged(repair);
        }
    }

    /// A repair that ran out of memory has lost track of what is left to do.
    fn drop_landmarks_if_damaged(&mut self, repair: Result<(), Limit>) {
        if repair == Err(Limit::Memory) {
            self.landmarks = None;
        }
    }

    /// The map as a square unit of this side sees it, for any query. It follows every change.
    ///
    /// The unit's place is its top left cell. It fits where all cells under it are open, and a step
    /// costs the heaviest of those. The first call for a side makes a terrain, so make it early.
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let mut terrain = Terrain::new(&"..#..\n.....".parse()?);
    /// let goal = Pos::new(0, 3);
    /// assert!(terrain.for_unit(2).path(Pos::ORIGIN, goal).is_err());
    /// terrain.set(Pos::new(0, 2), Some(1.0));
    /// assert_eq!(terrain.for_unit(2).path(Pos::ORIGIN, goal)?.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// Unless the side is from 1 to 8, or if this is already the map of a larger unit of another side.
    #[track_caller]
    #[doc(alias = "clearance", alias = "agent size")]
    pub fn for_unit(&self, side: usize) -> &Self {
        if side == self.unit_side {
            return self;
        }
        assert!(
            (1..=LARGEST_UNIT).contains(&side),
            "a unit's side is from 1 to {LARGEST_UNIT}, not {side}"
        );
        assert!(
            self.unit_side == 1,
            "this is the map of a unit of side {}, not {side}",
            self.unit_side
        );
        self.for_larger_units[side - 2].get_or_init(|| Box::new(self.eroded(side)))
    }

    fn eroded(&self, side: usize) -> Self {
        let weight = |corner| weight_under(&self.graph, corner, side);
        Self {
            unit_side: side,
            pool: self.pool.clone(),
            ..Self::of_graph(Graph::new(self.size(), self.graph.diagonals, weight))
        }
    }

    /// Makes long queries on weighted ground several times as fast. They stay exact.
    ///
    /// Each landmark takes 4 bytes a cell and about the time of a field; 16 is a good number,
    /// and 0 drops them. Each size of unit that [`for_unit`](Self::for_unit) has seen gets its own.
    ///
    /// Prepare with the doors open: closing cells, making them heavier, and undoing either costs the
    /// landmarks nothing. When a cell becomes cheaper than it was at first, [`set`](Self::set) does a
    /// bounded share of their repair, and queries do without those that still need
    /// [more](Self::repair_landmarks).
    ///
    /// # Errors
    /// The limit that stopped it. Queries are right all the same, and use the landmarks that are done.
    #[doc(
        alias = "alt",
        alias = "preprocessing",
        alias = "differential heuristic"
    )]
    pub fn prepare_landmarks(&mut self, count: usize, limits: Limits) -> Result<(), Limit> {
        self.for_each_unit(limits, |terrain, meter| {
            terrain.landmarks = None;
            if count > 0 {
                let landmarks = Landmarks::new(&terrain.graph, &terrain.solid, count, meter)?;
                terrain.landmarks = Some(landmarks);
            }
            terrain.settle_landmarks(meter)
        })
    }

    /// Does what is left to do on the landmarks, within a slice of time. If nothing is, it is free.
    ///
    /// # Errors
    /// The limit that stopped it; a later call goes on from there.
    pub fn repair_landmarks(&mut self, slice: Limits) -> Result<(), Limit> {
        self.for_each_unit(slice, Self::settle_landmarks)
    }

    fn settle_landmarks(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let Some(landmarks) = &mut self.landmarks else {
            return Ok(());
        };
        let repair = landmarks.settle(&self.graph, meter);
        self.drop_landmarks_if_damaged(repair);
        repair
    }

    /// Does a job on this terrain and on those of its larger units, under limits for them all.
    fn for_each_unit(
        &mut self,
        limits: Limits,
        job: impl Fn(&mut Self, &mut Meter<'_>) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut meter = Budget::new().limits(limits).start();
        job(self, &mut meter)?;
        for larger in self
            .for_larger_units
            .iter_mut()
            .filter_map(OnceLock::get_mut)
        {
            job(larger, &mut meter)?;
        }
        Ok(())
    }

    /// Its height and width.
    #[must_use]
    pub fn size(&self) -> Size {
        self.graph.layout.size
    }

    /// The map: which cells are solid.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.solid
    }

    /// The cost of stepping onto the cell; `None` if it is solid or off the map.
    #[inline]
    #[must_use]
    pub fn weight(&self, cell: Pos) -> Option<f64> {
        self.graph.weights.get(self.graph.layout.index(cell)?)
    }

    pub(super) fn has_whole_weights(&self) -> bool {
        self.fractional_cells == 0
    }

    /// Whether there is a path between two cells. It needs no search, also after a change.
    #[must_use]
    #[doc(alias = "reachable")]
    pub fn connects(&self, from: Pos, to: Pos) -> bool {
        self.region(from)
            .is_some_and(|region| self.region(to) == Some(region))
    }

    #[inline]
    pub(super) fn region(&self, cell: Pos) -> Option<u32> {
        self.connectivity.region(&self.solid, cell)
    }
}

#[inline]
fn is_fractional(weight: f32) -> bool {
    // From here on every `f32` is whole, so the sum rounds. Unlike `fract`, it needs no call.
    const WHOLE_FLOATS: f32 = 1.0 / f32::EPSILON;
    let small = weight.min(WHOLE_FLOATS);
    ((small + WHOLE_FLOATS) - WHOLE_FLOATS).to_bits() != small.to_bits()
}

/// The stored weight of the heaviest cell of a square, or that of a solid cell unless all are open.
fn weight_under(graph: &Graph, corner: Pos, side: usize) -> f32 {
    let mut heaviest = 0.0;
    for rows in 0..side as i32 {
        for cols in 0..side as i32 {
            let Some(index) = graph.open_index(corner + Offset::new(rows, cols)) else {
                return 0.0;
            };
            heaviest = graph.weights.values()[index].max(heaviest);
        }
    }
    heaviest
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("size", &self.size())
            .field("diagonals", &self.graph.diagonals)
            .finish_non_exhaustive()
    }
}
