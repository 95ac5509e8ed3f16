//! The terrains of all grids behind one trait, in the rows and columns of the sheet.

use grid_core::path::{BoardTerrain, NoPath, Terrain};
use grid_core::{Limit, Meter, NoSolution, Pos, Tessellation};

use crate::shape::{stacked, unstacked};

pub(super) struct Way {
    pub(super) cost: f64,
    /// From the start to the end.
    pub(super) cells: Vec<Pos>,
    /// The cells that are listed for a person.
    pub(super) waypoints: Vec<Pos>,
}

/// The cost from a cell to the goals.
pub(super) type Costs = Box<dyn Fn(Pos) -> Option<f64>>;

pub(super) type CellTest<'a> = Box<dyn Fn(Pos) -> bool + 'a>;

pub(super) trait Map {
    fn weight(&self, cell: Pos) -> Option<f64>;

    /// The cheapest way to a goal or, `or_nearest`, as near to one as can be.
    fn way(
        &self,
        start: Pos,
        goals: &[Pos],
        or_nearest: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Way, NoSolution<NoPath>>;

    fn field(&self, goals: &[Pos], meter: &mut Meter<'_>) -> Result<Costs, Limit>;

    /// Whether a cell can be reached from this one.
    fn region(&self, start: Pos, meter: &mut Meter<'_>) -> Result<CellTest<'_>, Limit>;
}

impl Map for Terrain {
    fn weight(&self, cell: Pos) -> Option<f64> {
        self.weight(cell)
    }

    fn way(
        &self,
        start: Pos,
        goals: &[Pos],
        or_nearest: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Way, NoSolution<NoPath>> {
        let goals = goals.iter().copied();
        let mut finder = self.finder().within(meter);
        let path = if or_nearest {
            finder.nearest(start, goals)?
        } else {
            finder.path_to_any(start, goals)?
        };
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(path.len() + 1)
            .map_err(|_| Limit::Memory)?;
        cells.extend(path.cells());
        Ok(Way {
            cost: path.cost(),
            cells,
            waypoints: first_few(path.waypoints()),
        })
    }

    fn field(&self, goals: &[Pos], meter: &mut Meter<'_>) -> Result<Costs, Limit> {
        let field = self.finder().within(meter).field(goals.iter().copied())?;
        Ok(Box::new(move |cell| field.cost(cell)))
    }

    fn region(&self, start: Pos, _: &mut Meter<'_>) -> Result<CellTest<'_>, Limit> {
        Ok(Box::new(move |cell| self.connects(start, cell)))
    }
}

impl<G: Tessellation> Map for BoardTerrain<G> {
    fn weight(&self, cell: Pos) -> Option<f64> {
        self.weight(unstacked(self.numbering(), cell))
    }

    fn way(
        &self,
        start: Pos,
        goals: &[Pos],
        or_nearest: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Way, NoSolution<NoPath>> {
        let numbering = self.numbering();
        let start = unstacked(numbering, start);
        let goals = goals.iter().map(|&goal| unstacked(numbering, goal));
        let mut finder = self.finder().within(meter);
        let path = if or_nearest {
            finder.nearest(start, goals)?
        } else {
            finder.path_to_any(start, goals)?
        };
        let cells: Vec<Pos> = path
            .cells()
            .iter()
            .map(|&cell| stacked(numbering, cell))
            .collect();
        Ok(Way {
            cost: path.cost(),
            waypoints: first_few(&cells),
            cells,
        })
    }

    fn field(&self, goals: &[Pos], meter: &mut Meter<'_>) -> Result<Costs, Limit> {
        let numbering = self.numbering();
        let goals = goals.iter().map(|&goal| unstacked(numbering, goal));
        let field = self.finder().within(meter).field(goals)?;
        Ok(Box::new(move |cell| field.cost(unstacked(numbering, cell))))
    }

    fn region(&self, start: Pos, meter: &mut Meter<'_>) -> Result<CellTest<'_>, Limit> {
        let cost = Map::field(self, &[start], meter)?;
        Ok(Box::new(move |cell| cost(cell).is_some()))
    }
}

/// A person is shown at most this many waypoints.
const MOST_WAYPOINTS: usize = 40;

fn first_few(cells: &[Pos]) -> Vec<Pos> {
    cells.iter().copied().take(MOST_WAYPOINTS).collect()
}
