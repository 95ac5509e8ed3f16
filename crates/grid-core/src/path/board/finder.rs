//! Queries of a board's terrain.

use super::answers::{BoardField, BoardPath, ancestors};
use super::search::BoardSearch;
use super::terrain::BoardTerrain;
use crate::path::finder::Finder;
use crate::path::nearest::NearestCells;
use crate::path::no_path::NoPath;
use crate::path::scratch::Scratch;
use crate::path::trips;
use crate::{Limit, NoSolution, Tessellation};

type Answer<Cell> = Result<BoardPath<Cell>, NoSolution<NoPath>>;

impl<G: Tessellation> BoardTerrain<G> {
    /// For queries with several goals, with limits, or for the nearest cell.
    pub fn finder<'budget>(&self) -> Finder<'_, 'budget, Self> {
        Finder::new(self)
    }

    /// The cheapest path, by A*. Time is at worst about linear in the cells.
    ///
    /// # Errors
    /// Why there is no path.
    pub fn path(
        &self,
        from: G::Cell,
        to: G::Cell,
    ) -> Result<BoardPath<G::Cell>, NoSolution<NoPath>> {
        self.finder().path(from, to)
    }

    /// The cost and the next step from every cell to the best of the open ones of these goals.
    ///
    /// # Panics
    /// If there is no memory for it; the finder's `field` returns that as an error.
    pub fn field(&self, goals: impl IntoIterator<Item = G::Cell>) -> BoardField<G> {
        let field = self.finder().field(goals);
        field.expect("a field must fit in memory")
    }
}

impl<G: Tessellation> Finder<'_, '_, BoardTerrain<G>> {
    /// The cheapest path.
    ///
    /// # Errors
    /// Why there is no path, or the limit that stopped it.
    pub fn path(&mut self, from: G::Cell, to: G::Cell) -> Answer<G::Cell> {
        self.path_to_any(from, [to])
    }

    /// The cheapest path to any of the goals.
    ///
    /// # Errors
    /// Why there is no path, or the limit that stopped it.
    pub fn path_to_any(
        &mut self,
        from: G::Cell,
        goals: impl IntoIterator<Item = G::Cell>,
    ) -> Answer<G::Cell> {
        let start = self.terrain.open_index(from).ok_or(NoPath::StartBlocked)?;
        let mut scratch = self.terrain.pool.lease();
        self.aim(&mut scratch, goals);
        if scratch.targets.is_empty() {
            return Err(NoPath::GoalBlocked.into());
        }
        let goal = self.search(start, &mut scratch)?.ok_or(NoPath::WalledOff)?;
        Ok(self.path_to(goal, &scratch))
    }

    /// The cheapest path to a goal or, if none can be reached, to the reachable cell whose centre is
    /// nearest to that of any goal; among equals, the cheapest.
    ///
    /// # Errors
    /// If the start is not open, there is no goal, or a limit is reached.
    pub fn nearest(
        &mut self,
        from: G::Cell,
        goals: impl IntoIterator<Item = G::Cell>,
    ) -> Answer<G::Cell> {
        let start = self.terrain.open_index(from).ok_or(NoPath::StartBlocked)?;
        let goals: Vec<G::Cell> = goals.into_iter().collect();
        if goals.is_empty() {
            return Err(NoPath::GoalBlocked.into());
        }
        let mut scratch = self.terrain.pool.lease();
        self.aim(&mut scratch, goals.iter().copied());
        let end = match self.search(start, &mut scratch)? {
            Some(goal) => goal,
            None => self.nearest_reached(&goals, &scratch)?.unwrap_or(start),
        };
        Ok(self.path_to(end, &scratch))
    }

    /// [`BoardTerrain::field`] under its limits.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn field(
        &mut self,
        goals: impl IntoIterator<Item = G::Cell>,
    ) -> Result<BoardField<G>, Limit> {
        let terrain = self.terrain;
        let numbering = terrain.numbering();
        let sources: Vec<usize> = goals
            .into_iter()
            .filter_map(|goal| terrain.open_index(goal))
            .collect();
        let meter = self.budget.meter();
        let mut scratch = Scratch::default();
        scratch.prepare(numbering.len(), meter)?;
        BoardSearch::<G, true>::new(terrain, &mut scratch).run(&sources, meter)?;
        Ok(BoardField {
            numbering,
            tree: scratch.tree,
            parents: scratch.parents,
        })
    }

    /// The cost of each trip from a start to a goal; `None` where there is no path.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn costs(&mut self, trips: &[(G::Cell, G::Cell)]) -> Result<Vec<Option<f64>>, Limit> {
        trips::costs(trips, |from, to| Ok(self.path(from, to)?.cost()))
    }

    /// `costs` on all cores, each of which takes a query's memory.
    ///
    /// # Errors
    /// The limit that stopped it.
    #[cfg(feature = "rayon")]
    pub fn par_costs(&mut self, trips: &[(G::Cell, G::Cell)]) -> Result<Vec<Option<f64>>, Limit> {
        let terrain = self.terrain;
        let cells = terrain.numbering().len();
        trips::par_costs(trips, cells, self.budget.meter(), |share, meter| {
            terrain.finder().within(meter).costs(share)
        })
    }

    /// Makes the open ones of these goals the scratch's targets.
    fn aim(&self, scratch: &mut Scratch, goals: impl IntoIterator<Item = G::Cell>) {
        let open = goals
            .into_iter()
            .filter_map(|goal| self.terrain.open_index(goal));
        scratch.targets.clear();
        scratch.targets.extend(open.map(|index| index as u32));
        scratch.targets.sort_unstable();
    }

    fn search(&mut self, start: usize, scratch: &mut Scratch) -> Result<Option<usize>, Limit> {
        let meter = self.budget.meter();
        scratch.prepare(self.terrain.numbering().len(), meter)?;
        let goal = BoardSearch::<G, false>::new(self.terrain, scratch).run(&[start], meter);
        if goal == Err(Limit::Memory) {
            scratch.discard_tables();
        }
        goal
    }

    /// The cheapest of the reached cells that are nearest to a goal.
    fn nearest_reached(
        &mut self,
        goals: &[G::Cell],
        scratch: &Scratch,
    ) -> Result<Option<usize>, Limit> {
        let numbering = self.terrain.numbering();
        let mut nearest = NearestCells::new(numbering.tessellation(), goals);
        // The search reached the cells near the goals last, and those rule out most of the others.
        for batch in scratch.reached.rchunks(4096) {
            self.budget.meter().tick(0)?;
            for &index in batch.iter().rev() {
                nearest.offer(numbering.cell(index as usize));
            }
        }
        let indices = nearest
            .into_cells()
            .into_iter()
            .filter_map(|cell| numbering.index(cell));
        Ok(indices.max_by_key(|&index| scratch.tree.scores[index]))
    }

    fn path_to(&self, end: usize, scratch: &Scratch) -> BoardPath<G::Cell> {
        let mut cells = ancestors(self.terrain.numbering(), &scratch.parents, end);
        cells.reverse();
        BoardPath {
            cells,
            cost: scratch.tree.cost(end),
        }
    }
}
