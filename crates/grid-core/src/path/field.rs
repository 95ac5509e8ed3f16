//! The cost from every cell to the goals.

use std::fmt;

use super::breadth_first;
use super::changes::Version;
use super::dijkstra::{Dijkstra, NewTree};
use super::layout::Layout;
use super::polyline::Path;
use super::steps::STEPS;
use super::terrain::Terrain;
use super::tree::{Tree, cost_of};
use crate::{Grid, Limit, Limits, Mask, Meter, Pos, Size};

impl Terrain {
    /// The cost and the next step from every cell to the best of these goals. A goal counts while
    /// it is open.
    ///
    /// Time is linear in the cells.
    ///
    /// ```
    /// use grid_core::{Pos, path::Terrain};
    ///
    /// let mut terrain = Terrain::new(&".#.\n...".parse()?);
    /// let mut field = terrain.field([Pos::ORIGIN]);
    /// assert_eq!(field.cost(Pos::new(0, 2)), Some(4.0));
    /// terrain.set(Pos::new(0, 1), Some(1.0));
    /// field.repair(&terrain);
    /// assert_eq!(field.step(Pos::new(0, 2)), Some(Pos::new(0, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If there is no memory for it; [`Finder::field`](super::Finder::field) returns that as an error.
    pub fn field(&self, goals: impl IntoIterator<Item = Pos>) -> Field {
        let field = Field::build(self, goals, &mut Meter::new(Limits::new()));
        field.expect("a field must fit in memory")
    }

    /// An empty field, which [`Field::advance`] fills in slices.
    #[must_use = "it is empty until it is advanced"]
    pub fn field_in_steps(&self, goals: impl IntoIterator<Item = Pos>) -> Field {
        Field {
            layout: self.graph.layout,
            scale: self.graph.lengths().scale(),
            unit_side: self.unit_side,
            goals: goals.into_iter().collect(),
            search: Dijkstra::default(),
            version: None,
        }
    }
}

/// The least cost and the next step from every cell to the goals, from [`Terrain::field`].
///
/// It keeps 9 bytes a cell, answers in constant time, and borrows nothing. It describes the map as
/// it last saw it, until it is [repaired](Self::repair).
#[derive(Clone)]
#[doc(alias = "flow field", alias = "distance map", alias = "dijkstra map")]
pub struct Field {
    layout: Layout,
    /// What the search's costs are divided by.
    scale: f64,
    unit_side: usize,
    goals: Vec<Pos>,
    search: Dijkstra,
    /// The terrain as the search last saw it; `None` if it has to begin.
    version: Option<Version>,
}

impl Field {
    /// A whole field in one go, which allows for a breadth-first search.
    pub(super) fn build(
        terrain: &Terrain,
        goals: impl IntoIterator<Item = Pos>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut field = terrain.field_in_steps(goals);
        field.begin(terrain, Tree::new, meter)?;
        if breadth_first::suits(&terrain.graph, meter) {
            let goals = field.search.take_first_gaps();
            breadth_first::fill(&terrain.graph, &goals, &mut field.search.tree, meter)?;
        } else {
            field.search.run(&terrain.graph, meter)?;
        }
        Ok(field)
    }

    fn begin(
        &mut self,
        terrain: &Terrain,
        new_tree: NewTree,
        meter: &Meter<'_>,
    ) -> Result<(), Limit> {
        self.search = Dijkstra::default();
        self.layout = terrain.graph.layout;
        self.scale = terrain.graph.lengths().scale();
        let on_the_map = self
            .goals
            .iter()
            .filter_map(|&goal| self.layout.index(goal));
        let goals = on_the_map.map(|index| index as u32).collect();
        self.search = Dijkstra::new(&terrain.graph, goals, new_tree, &meter.memory)?;
        self.version = Some(terrain.changes.version());
        Ok(())
    }

    /// Brings it up to date with the terrain, in time that is linear in the cells whose way changes.
    ///
    /// For a larger unit, pass either the terrain or [that unit's](Terrain::for_unit). It is built
    /// anew for another terrain, a clone among them, and after changes to a large part of the map.
    ///
    /// # Panics
    /// If there is no memory for it; [`advance`](Self::advance) returns that as an error.
    #[doc(alias = "update", alias = "incremental")]
    pub fn repair(&mut self, terrain: &Terrain) {
        let repair = self.advance(terrain, Limits::new());
        repair.expect("a field must fit in memory");
    }

    /// Builds or [repairs](Self::repair) it, for the time or the states of `slice`.
    ///
    /// The map may change between slices. After `Ok`, the field is right for the map as it is. Until
    /// then, a cell may have no cost, or the cost and the step of an earlier map.
    ///
    /// # Errors
    /// The limit that stopped it; a later call goes on from there.
    pub fn advance(&mut self, terrain: &Terrain, slice: Limits) -> Result<(), Limit> {
        let terrain = terrain.for_unit(self.unit_side);
        let mut meter = Meter::new(slice);
        let seen = self.version.take();
        if let Some(changes) = seen.and_then(|seen| terrain.changes.since(seen)) {
            for changed in changes {
                self.search.follow(&terrain.graph, changed);
            }
        } else {
            self.begin(terrain, Tree::with_room, &meter)?;
        }
        let progress = self.search.run(&terrain.graph, &mut meter);
        // A search that ran out of memory has lost track of what is left to do.
        self.version = (progress != Err(Limit::Memory)).then(|| terrain.changes.version());
        progress
    }

    /// Its height and width.
    #[must_use]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    #[inline]
    fn reached(&self, cell: Pos) -> Option<usize> {
        let index = self.layout.index(cell)?;
        self.search.tree.is_reached(index).then_some(index)
    }

    /// The least cost from the cell to a goal; `None` if there is no path.
    #[inline]
    #[must_use]
    pub fn cost(&self, cell: Pos) -> Option<f64> {
        Some(self.search.tree.cost(self.reached(cell)?) / self.scale)
    }

    /// The cost from every cell, which is infinite where there is no path.
    ///
    /// [`Grid::into_values`] makes it a flat array, in reading order.
    #[must_use]
    pub fn costs(&self) -> Grid<f64> {
        let size = self.size();
        let tree = &self.search.tree;
        if tree.scores.len() < self.layout.len() {
            return Grid::new(size, f64::INFINITY);
        }
        // An unreached cell's cost is NaN, which `min` passes over.
        let cost = |&score: &u64| (cost_of(score) / self.scale).min(f64::INFINITY);
        let mut costs = Vec::with_capacity(size.area());
        let mut padded_row = Vec::new();
        for row in 1..=size.height() {
            padded_row.clear();
            for range in self.layout.padded_row(row) {
                padded_row.extend(tree.scores[range].iter().map(cost));
            }
            costs.extend_from_slice(&padded_row[1..=size.width()]);
        }
        Grid::from_vec(size, costs)
    }

    /// The next cell on a cheapest path; `None` at a goal, and where there is no path.
    #[inline]
    #[must_use]
    pub fn step(&self, cell: Pos) -> Option<Pos> {
        Some(cell - STEPS[self.search.tree.step(self.reached(cell)?)?])
    }

    /// The cheapest path from the cell to a goal.
    #[must_use]
    pub fn path(&self, cell: Pos) -> Option<Path> {
        let mut path = Path::at(cell).costing(self.cost(cell)?);
        while let Some(next) = self.step(path.end()) {
            path.extend(next);
        }
        // In the middle of a repair, the steps may lead into a gap.
        self.reached(path.end()).map(|_| path)
    }

    /// Each cell that costs at most `most`, with its cost, in reading order.
    pub fn within(&self, most: f64) -> impl Iterator<Item = (Pos, f64)> {
        let costs = self
            .size()
            .cells()
            .filter_map(|cell| Some((cell, self.cost(cell)?)));
        costs.filter(move |&(_, cost)| cost <= most)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("size", &self.size())
            .finish_non_exhaustive()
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
