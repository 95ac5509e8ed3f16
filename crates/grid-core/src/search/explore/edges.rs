//! The moves of an explored space, chained by the state that they enter.
//!
//! They are met in order of the state that they leave, which therefore takes a byte. The state that they enter is
//! not stored at all, and every question is answered backwards from the goals.

use crate::Limit;
use crate::limits::memory::{Memory, prefetch};
use crate::search::store::{Arrival, Ascending, Edge, Visitor};

const END: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Edges<M> {
    pub(super) steps: Vec<M>,
    sources: Ascending,
    /// By edge: the one before it that enters the same state.
    earlier: Vec<u32>,
    /// By state: the last edge that enters it.
    last: Vec<u32>,
}

impl<M, S> Visitor<M, S> for Edges<M> {
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn visit(
        &mut self,
        edge: Edge<M>,
        arrival: Arrival<'_, S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        if let Arrival::New(_) = arrival {
            memory.push(&mut self.last, END)?;
        }
        let number = self.earlier.len() as u32;
        if number == END {
            return Err(Limit::Memory);
        }
        memory.push(&mut self.earlier, self.last[edge.to])?;
        self.last[edge.to] = number;
        memory.push(&mut self.steps, edge.step)?;
        self.sources.push(edge.from, memory)?;
        Ok(false)
    }
}

impl<M> Edges<M> {
    pub(super) fn new(starts: usize) -> Self {
        Self {
            steps: Vec::new(),
            sources: Ascending::default(),
            earlier: Vec::new(),
            last: vec![END; starts],
        }
    }

    #[inline]
    pub(super) fn source(&self, edge: u32) -> usize {
        self.sources.get(edge as usize)
    }

    pub(super) fn entering(&self, state: usize) -> impl Iterator<Item = u32> {
        let some = |edge: u32| (edge != END).then_some(edge);
        std::iter::successors(some(self.last[state]), move |&edge| {
            some(self.earlier[edge as usize])
        })
    }

    /// By state, the fewest moves to a goal plus 1, or 0: a breadth-first search against the moves.
    pub(super) fn distances_to(
        &self,
        goals: &[u32],
        memory: &mut Memory,
    ) -> Result<Vec<u32>, Limit> {
        let mut distances: Vec<u32> = memory.zeros(self.last.len())?;
        // For each state of a layer, the next edge into it that is yet to be followed.
        let mut chains = Vec::new();
        let mut next_layer = Vec::new();
        let mut distance = 1;
        for &goal in goals {
            distances[goal as usize] = distance;
            memory.push(&mut next_layer, goal)?;
        }
        while !next_layer.is_empty() {
            distance += 1;
            memory.reserve(&mut chains, next_layer.len())?;
            chains.extend(next_layer.drain(..).map(|state| self.last[state as usize]));
            chains.retain(|&edge| edge != END);
            // All chains advance together, so that their cache misses overlap.
            while !chains.is_empty() {
                let mut kept = 0;
                for index in 0..chains.len() {
                    if let Some(&later) = chains.get(index + 16) {
                        prefetch(&self.earlier[later as usize]);
                        self.sources.prefetch(later as usize);
                    }
                    let edge = chains[index];
                    let from = self.source(edge);
                    if distances[from] == 0 {
                        distances[from] = distance;
                        memory.push(&mut next_layer, from as u32)?;
                    }
                    chains[kept] = self.earlier[edge as usize];
                    kept += usize::from(chains[kept] != END);
                }
                chains.truncate(kept);
            }
        }
        Ok(distances)
    }
}
