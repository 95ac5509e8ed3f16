//! Open cells as a graph of numbered vertices.

use grid_core::Pos;

/// The number of a cell of a [`Floor`].
pub(super) type Vertex = u32;

/// No vertex, robot, distance or tick.
pub(super) const NONE: u32 = u32::MAX;

/// A vertex itself, and then its neighbours.
#[derive(Clone, Copy, Debug)]
struct Moves {
    targets: [Vertex; 5],
    count: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    /// By vertex, in reading order.
    cells: Vec<Pos>,
    moves: Vec<Moves>,
}

impl Floor {
    pub(super) const BYTES_PER_VERTEX: usize = size_of::<Pos>() + size_of::<Moves>();

    /// The cells must be in reading order.
    pub(super) fn new(cells: Vec<Pos>) -> Self {
        let alone = |vertex| Moves {
            targets: [vertex; 5],
            count: 1,
        };
        let mut moves: Vec<Moves> = (0..cells.len() as Vertex).map(alone).collect();
        let mut join = |a: usize, b: usize| {
            for (from, to) in [(a, b), (b, a)] {
                let Moves { targets, count } = &mut moves[from];
                targets[usize::from(*count)] = to as Vertex;
                *count += 1;
            }
        };
        // The first vertex that does not come before the cell above the present one.
        let mut above = 0;
        for (vertex, &Pos { row, col }) in cells.iter().enumerate() {
            while cells[above] < Pos::new(row - 1, col) {
                above += 1;
            }
            if cells[above] == Pos::new(row - 1, col) {
                join(above, vertex);
            }
            if vertex > 0 && cells[vertex - 1] == Pos::new(row, col - 1) {
                join(vertex - 1, vertex);
            }
        }
        Self { cells, moves }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    #[inline]
    pub(super) fn cell(&self, vertex: Vertex) -> Pos {
        self.cells[vertex as usize]
    }

    /// # Panics
    /// If the cell is not of this floor.
    pub(super) fn vertex(&self, cell: Pos) -> Vertex {
        let found = self.cells.binary_search(&cell);
        found.expect("the cell is on the floor") as Vertex
    }

    /// The vertex itself, and then its neighbours.
    #[inline]
    pub(super) fn moves(&self, vertex: Vertex) -> &[Vertex] {
        let Moves { targets, count } = &self.moves[vertex as usize];
        &targets[..usize::from(*count)]
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.moves(vertex)[1..]
    }

    /// Where one goes on to, who has come from `from` to a vertex with two neighbours.
    pub(super) fn onward(&self, from: Vertex, vertex: Vertex) -> Option<Vertex> {
        match *self.neighbours(vertex) {
            [first, second] => Some(if first == from { second } else { first }),
            _ => None,
        }
    }
}
