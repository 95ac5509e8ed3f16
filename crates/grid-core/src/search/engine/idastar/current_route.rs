//! The states from a start to the current one, chained by their hashes so that a cycle is seen at once.

use crate::Limit;
use crate::limits::memory::Memory;

pub(super) struct CurrentRoute<S> {
    stops: Vec<Stop<S>>,
    /// For each hash, its last stop plus 1, or 0. There is a power of two of them.
    chains: Vec<u32>,
}

struct Stop<S> {
    state: S,
    hash: u32,
    /// What its chain held before.
    earlier: u32,
}

impl<S: Clone + Eq> CurrentRoute<S> {
    pub(super) fn new() -> Self {
        Self {
            stops: Vec::new(),
            chains: vec![0; 512],
        }
    }

    /// The state before one at this distance from the start.
    #[inline]
    pub(super) fn before(&self, distance: usize) -> Option<&S> {
        let stop = self.stops.get(distance.wrapping_sub(1))?;
        Some(&stop.state)
    }

    /// The route to a state at this distance from the start.
    pub(super) fn ending_in(&self, end: S, distance: usize) -> Vec<S> {
        let states = self.stops[..distance].iter().map(|stop| stop.state.clone());
        states.chain([end]).collect()
    }

    #[inline]
    fn chain(&self, hash: u32) -> usize {
        hash as usize & (self.chains.len() - 1)
    }

    /// Goes back to this distance, and on to the state unless it is on the route. Tells whether it did.
    #[inline]
    pub(super) fn enter(
        &mut self,
        state: S,
        hash: u32,
        distance: usize,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        while self.stops.len() > distance
            && let Some(stop) = self.stops.pop()
        {
            let chain = self.chain(stop.hash);
            self.chains[chain] = stop.earlier;
        }
        if 4 * distance > self.chains.len() {
            self.grow(memory)?;
        }
        let chain = self.chain(hash);
        let earlier = self.chains[chain];
        let mut link = earlier;
        while let Some(stop) = self.stops.get((link as usize).wrapping_sub(1)) {
            if stop.state == state {
                return Ok(false);
            }
            link = stop.earlier;
        }
        let stop = Stop {
            state,
            hash,
            earlier,
        };
        memory.push(&mut self.stops, stop)?;
        self.chains[chain] = self.stops.len() as u32;
        Ok(true)
    }

    #[cold]
    fn grow(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        let longer = memory.zeros(4 * self.chains.len())?;
        memory.release(std::mem::replace(&mut self.chains, longer));
        for index in 0..self.stops.len() {
            let chain = self.chain(self.stops[index].hash);
            self.stops[index].earlier = self.chains[chain];
            self.chains[chain] = index as u32 + 1;
        }
        Ok(())
    }
}
