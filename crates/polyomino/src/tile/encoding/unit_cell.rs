//! What the solvers need to know of a grid.

use grid_core::{Pos3, Site, Tessellation};

/// The cells that repeat to make a grid, and how they touch those around them.
#[derive(Clone, Debug)]
pub(crate) struct UnitCell {
    /// The number of its cells: one square, or two triangles.
    pub(crate) origins: usize,
    pub(crate) edges: Vec<Edge>,
}

/// The step from one cell of the unit to a neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: Site,
}

impl UnitCell {
    pub(crate) fn of<G: Tessellation>() -> Self {
        let mut edges = Vec::new();
        for origin in 0..G::ORIGINS.len() {
            let shift = Pos3::ORIGIN;
            for neighbour in G::neighbours(G::cell_of(Site { shift, origin })) {
                edges.push(Edge {
                    from: origin,
                    to: G::site(neighbour),
                });
            }
        }
        Self {
            origins: G::ORIGINS.len(),
            edges,
        }
    }

    /// The cells of the unit at this shift.
    pub(crate) fn sites_at(&self, shift: Pos3) -> impl Iterator<Item = Site> + Clone + use<> {
        (0..self.origins).map(move |origin| Site { shift, origin })
    }

    /// Whether the cells are squares or cubes, whose shifts are the rows and columns that people see.
    pub(crate) fn is_rectangular(&self) -> bool {
        let is_along_axis = |edge: &Edge| edge.to.shift.manhattan(Pos3::ORIGIN) == 1;
        self.origins == 1 && self.edges.iter().all(is_along_axis)
    }
}
