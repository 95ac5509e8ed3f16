use pathfinding::directed::bfs::bfs;

use super::job::Adapter;
use super::{Job, Report, Search, StateSpace, Successors};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, with pathfinding's breadth-first search.
    ///
    /// Time and memory are linear in the states and moves nearer than the goal.
    pub fn bfs(self) -> Report<P::State, P::Move> {
        self.run(Job::bfs)
    }
}

impl<P: StateSpace + ?Sized> Job<'_, P> {
    pub(crate) fn bfs(&self, meter: &mut Meter<'_>) -> Result<Option<Vec<P::State>>, Limit> {
        meter.watch_memory(size_of::<P::State>() + 32);
        let adapter = Adapter::new();
        let successors = |state: &P::State| {
            let moves = adapter.lender.lend(|items| {
                if adapter.admits(meter) {
                    let mut next = Successors { items: std::mem::take(items) };
                    self.puzzle.successors(state, &mut next);
                    *items = next.items;
                }
            });
            self.other_starts(state).iter().cloned().chain(moves.map(|(_, to)| to))
        };
        let found = bfs(&self.starts[0], successors, |state| self.is_goal(state));
        adapter.finish()?;
        Ok(found.map(|route| self.visible(route)))
    }
}
