//! The libraries' two kinds of terrain behind one trait, with cells named by their addresses.

use grid_core::path::{BoardTerrain, NoPath, Terrain};
use grid_core::{Limit, Meter, NoSolution, Pos3, Tessellation};

pub(super) struct Query {
    pub(super) start: Pos3,
    pub(super) goals: Vec<Pos3>,
    pub(super) nearest: bool,
}

pub(super) struct Walk {
    pub(super) cells: Vec<Pos3>,
    pub(super) cost: f64,
}

pub(super) struct Trip {
    pub(super) start: Pos3,
    pub(super) goal: Pos3,
}

/// All cells that it is given are on the map.
pub(super) trait Ground: Send + Sync {
    fn weight(&self, cell: Pos3) -> Option<f64>;

    fn set(&mut self, cell: Pos3, weight: Option<f64>);

    fn path(&self, query: &Query, meter: &mut Meter<'_>) -> Result<Walk, NoSolution<NoPath>>;

    /// The cost from each cell, in reading order.
    fn field(&self, goals: &[Pos3], meter: &mut Meter<'_>) -> Result<Vec<f64>, Limit>;

    fn costs(&self, trips: &[Trip], meter: &mut Meter<'_>) -> Result<Vec<Option<f64>>, Limit>;
}

impl Ground for Terrain {
    fn weight(&self, cell: Pos3) -> Option<f64> {
        self.weight(cell.flat())
    }

    fn set(&mut self, cell: Pos3, weight: Option<f64>) {
        self.set(cell.flat(), weight);
    }

    fn path(&self, query: &Query, meter: &mut Meter<'_>) -> Result<Walk, NoSolution<NoPath>> {
        let mut finder = self.finder().within(meter);
        let goals = query.goals.iter().map(|goal| goal.flat());
        let path = if query.nearest {
            finder.nearest(query.start.flat(), goals)?
        } else {
            finder.path_to_any(query.start.flat(), goals)?
        };
        let mut cells = Vec::with_capacity(path.len() + 1);
        cells.extend(path.cells().map(Pos3::from));
        let cost = path.cost();
        Ok(Walk { cells, cost })
    }

    fn field(&self, goals: &[Pos3], meter: &mut Meter<'_>) -> Result<Vec<f64>, Limit> {
        let goals = goals.iter().map(|goal| goal.flat());
        let field = self.finder().within(meter).field(goals)?;
        Ok(field.costs().into_values())
    }

    fn costs(&self, trips: &[Trip], meter: &mut Meter<'_>) -> Result<Vec<Option<f64>>, Limit> {
        let ends = |trip: &Trip| (trip.start.flat(), trip.goal.flat());
        let trips: Vec<_> = trips.iter().map(ends).collect();
        self.finder().within(meter).par_costs(&trips)
    }
}

fn cell_at<G: Tessellation>(terrain: &BoardTerrain<G>, address: Pos3) -> G::Cell {
    terrain.numbering().tessellation().cell_at(address)
}

impl<G: Tessellation> Ground for BoardTerrain<G> {
    fn weight(&self, cell: Pos3) -> Option<f64> {
        self.weight(cell_at(self, cell))
    }

    fn set(&mut self, cell: Pos3, weight: Option<f64>) {
        self.set(cell_at(self, cell), weight);
    }

    fn path(&self, query: &Query, meter: &mut Meter<'_>) -> Result<Walk, NoSolution<NoPath>> {
        let mut finder = self.finder().within(meter);
        let start = cell_at(self, query.start);
        let goals = query.goals.iter().map(|&goal| cell_at(self, goal));
        let path = if query.nearest {
            finder.nearest(start, goals)?
        } else {
            finder.path_to_any(start, goals)?
        };
        let grid = self.numbering().tessellation();
        let cells = path.cells().iter().map(|&cell| grid.address(cell));
        Ok(Walk {
            cells: cells.collect(),
            cost: path.cost(),
        })
    }

    fn field(&self, goals: &[Pos3], meter: &mut Meter<'_>) -> Result<Vec<f64>, Limit> {
        let goals = goals.iter().map(|&goal| cell_at(self, goal));
        let field = self.finder().within(meter).field(goals)?;
        Ok(field.costs().into_values())
    }

    fn costs(&self, trips: &[Trip], meter: &mut Meter<'_>) -> Result<Vec<Option<f64>>, Limit> {
        let ends = |trip: &Trip| (cell_at(self, trip.start), cell_at(self, trip.goal));
        let trips: Vec<_> = trips.iter().map(ends).collect();
        self.finder().within(meter).par_costs(&trips)
    }
}
