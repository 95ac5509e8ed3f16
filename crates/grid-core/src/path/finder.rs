//! Queries of a terrain, under limits.

use super::field::Field;
use super::nearest::NearestCells;
use super::no_path::NoPath;
use super::path_search::checked_suboptimality;
use super::polyline::Path;
use super::shared_budget::SharedBudget;
use super::terrain::Terrain;
use super::trips;
use crate::{Limit, NoSolution, Offset, Pos, Rect, Squares, Stats};

impl Terrain {
    /// For queries with several goals, with limits, or for the nearest cell.
    pub fn finder<'budget>(&self) -> Finder<'_, 'budget> {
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
}

/// Queries of one [`Terrain`] or [`BoardTerrain`](super::BoardTerrain), under limits.
///
/// It is cheap to make, and a query allocates only its result. The limits hold for all its queries
/// together, from the first after they were set.
///
/// ```
/// use grid_core::{Pos, path::Terrain};
///
/// let terrain = Terrain::new(&"...#.\n...#.".parse()?);
/// let island = Pos::new(1, 4);
/// let mut finder = terrain.finder();
/// assert_eq!(finder.path_to_any(Pos::ORIGIN, [island, Pos::new(1, 0)])?.cost(), 1.0);
/// assert_eq!(finder.nearest(Pos::ORIGIN, [island])?.end(), Pos::new(1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Finder<'a, 'budget, T = Terrain> {
    pub(super) terrain: &'a T,
    suboptimality: f64,
    /// It has a lifetime of its own, or the terrain could not change until the finder is dropped.
    pub(super) budget: SharedBudget<'budget>,
}

impl<'a, 'budget, T> Finder<'a, 'budget, T> {
    pub(super) fn new(terrain: &'a T) -> Self {
        Self {
            terrain,
            suboptimality: 1.0,
            budget: SharedBudget::default(),
        }
    }

    crate::budget_methods!('budget);

    /// The work that its limits have counted so far. A state is a cell or a jump point.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.budget.stats()
    }
}

impl Finder<'_, '_> {
    /// Trades cost for time: each path costs at most `factor` times the least. The default is 1.
    ///
    /// With [landmarks](Terrain::prepare_landmarks), 1.05 already saves most of the search.
    ///
    /// # Panics
    /// Unless the factor is 1 or more.
    #[track_caller]
    #[doc(alias = "weighted a*", alias = "epsilon", alias = "tolerance")]
    pub fn suboptimality(mut self, factor: f64) -> Self {
        self.suboptimality = checked_suboptimality(factor);
        self
    }

    /// The cheapest path. Among equally cheap ones it prefers one with few bends.
    ///
    /// # Errors
    /// Why there is no path, or the limit that stopped it.
    pub fn path(&mut self, from: Pos, to: Pos) -> Result<Path, NoSolution<NoPath>> {
        self.path_to_any(from, [to])
    }

    /// The cheapest path to any of the goals.
    ///
    /// # Errors
    /// Why there is no path, or the limit that stopped it.
    pub fn path_to_any(
        &mut self,
        from: Pos,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Result<Path, NoSolution<NoPath>> {
        self.terrain
            .path_in_steps(from, goals)
            .suboptimality(self.suboptimality)
            .run(self.terrain, self.budget.meter())
    }

    /// The cheapest path to a goal or, if none can be reached, to the reachable cell that is nearest
    /// to any goal as the crow flies; among equals, the cheapest. [`Path::end`] tells which it is.
    ///
    /// # Errors
    /// If the start is not open, there is no goal, or a limit is reached.
    pub fn nearest(
        &mut self,
        from: Pos,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Result<Path, NoSolution<NoPath>> {
        let goals: Vec<Pos> = goals.into_iter().collect();
        let found = self.path_to_any(from, goals.iter().copied());
        match (&found, self.terrain.region(from)) {
            (Err(NoSolution::Unsolvable(_)), Some(home)) if !goals.is_empty() => {
                let nearest = self.nearest_cells(home, &goals)?;
                self.path_to_any(from, nearest)
            }
            _ => found,
        }
    }

    /// The cells of a region that are nearest to a goal.
    fn nearest_cells(&mut self, region: u32, goals: &[Pos]) -> Result<Vec<Pos>, Limit> {
        let terrain = self.terrain;
        let mut nearest = NearestCells::new(Squares, goals);
        let mut tiles = Vec::new();
        for tile in terrain.connectivity.tiles_of(terrain.map(), region) {
            tiles.push((least_separation(&nearest, tile), tile));
        }
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (separation, tile) in tiles {
            if separation > nearest.least_separation() {
                break;
            }
            self.budget.meter().tick(0)?;
            for cell in tile.cells() {
                if terrain.region(cell) == Some(region) {
                    nearest.offer(cell);
                }
            }
        }
        Ok(nearest.into_cells())
    }

    /// [`Terrain::field`] under its limits.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn field(&mut self, goals: impl IntoIterator<Item = Pos>) -> Result<Field, Limit> {
        Field::build(self.terrain, goals, self.budget.meter())
    }

    /// The cost of each trip from a start to a goal; `None` where there is no path.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn costs(&mut self, trips: &[(Pos, Pos)]) -> Result<Vec<Option<f64>>, Limit> {
        trips::costs(trips, |from, to| Ok(self.path(from, to)?.cost()))
    }

    /// [`costs`](Self::costs) on all cores, each of which takes a query's memory.
    ///
    /// # Errors
    /// The limit that stopped it.
    #[cfg(feature = "rayon")]
    pub fn par_costs(&mut self, trips: &[(Pos, Pos)]) -> Result<Vec<Option<f64>>, Limit> {
        let terrain = self.terrain;
        let suboptimality = self.suboptimality;
        let cells = terrain.graph.layout.len();
        trips::par_costs(trips, cells, self.budget.meter(), |share, meter| {
            let finder = terrain.finder().suboptimality(suboptimality);
            finder.within(meter).costs(share)
        })
    }
}

/// No cell of the tile is nearer than this to a goal.
fn least_separation(nearest: &NearestCells<Squares>, tile: Rect) -> f64 {
    let half = Offset::new(tile.size.height() as i32 / 2, tile.size.width() as i32 / 2);
    let radius = f64::from(half.rows).hypot(half.cols.into()) + 1.0;
    nearest.separation(tile.corner + half) - radius
}
