//! Chains of vertices that have two neighbours, so that a walk can cross one in a single jump.

use super::floor::{Floor, NONE, Vertex};

/// A step from a vertex to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) from: Vertex,
    pub(super) to: Vertex,
}

impl Step {
    pub(super) fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Place {
    /// In `Corridors::vertices`: the vertex itself, and the ends of its chain.
    index: u32,
    first: u32,
    last: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Corridors {
    /// One chain after another.
    vertices: Vec<Vertex>,
    /// By vertex. Its index is `NONE` outside of the chains.
    places: Vec<Place>,
}

impl Corridors {
    pub(super) const BYTES_PER_VERTEX: usize = size_of::<Vertex>() + size_of::<Place>();

    pub(super) fn new(floor: &Floor) -> Self {
        let nowhere = Place {
            index: NONE,
            first: NONE,
            last: NONE,
        };
        let mut corridors = Self {
            vertices: Vec::new(),
            places: vec![nowhere; floor.len()],
        };
        for vertex in floor.vertices() {
            if corridors.places[vertex as usize].index == NONE
                && let &[behind, ahead] = floor.neighbours(vertex)
            {
                corridors.add_chain(floor, [behind, vertex, ahead]);
            }
        }
        corridors
    }

    fn add_chain(&mut self, floor: &Floor, [behind, middle, ahead]: [Vertex; 3]) {
        let half = |mut to: Vertex| {
            let mut from = middle;
            let mut vertices = Vec::new();
            while let Some(next) = floor.onward(from, to).filter(|_| to != middle) {
                vertices.push(to);
                from = to;
                to = next;
            }
            vertices
        };
        let first = self.vertices.len();
        let half_behind = half(behind);
        let is_ring = half_behind.last() == Some(&ahead);
        self.vertices.extend(half_behind.into_iter().rev());
        self.vertices.push(middle);
        if !is_ring {
            self.vertices.extend(half(ahead));
        }
        for index in first..self.vertices.len() {
            self.places[self.vertices[index] as usize] = Place {
                index: index as u32,
                first: first as u32,
                last: self.vertices.len() as u32 - 1,
            };
        }
    }

    /// The step that comes up to `most` steps after this one, within its chain.
    #[inline]
    pub(super) fn advance(&self, step: Step, most: u32) -> Step {
        let from = self.places[step.from as usize];
        let to = self.places[step.to as usize];
        if to.index == NONE || from.first != to.first {
            return step;
        }
        let vertex = |index: u32| self.vertices[index as usize];
        if to.index == from.index + 1 {
            let index = to.index.saturating_add(most).min(to.last);
            Step {
                from: vertex(index - 1),
                to: vertex(index),
            }
        } else if to.index + 1 == from.index {
            let index = to.index.saturating_sub(most).max(to.first);
            Step {
                from: vertex(index + 1),
                to: vertex(index),
            }
        } else {
            // It closes a ring.
            step
        }
    }
}
