//! One pass of beam search, a layer at a time.

use std::hash::Hash;

use super::task::{Candidate, Node, Task, for_each_task};
use crate::limits::memory::{Memory, prefetch};
use crate::search::engine::guides::beats;
use crate::search::store::Store;
use crate::search::{Problem, StateSpace};
use crate::{Limit, Meter};

/// The parent of a start.
const ROOT: u32 = u32::MAX;
/// The states that one task expands.
const TASK_SIZE: usize = 256;
/// The tasks between two looks at the limits. A limit on states stops any number of threads alike.
const ROUND_TASKS: usize = 32;

/// A goal that was reached.
pub(crate) struct Finish<S> {
    pub(crate) route: Vec<S>,
    pub(crate) cost: u64,
}

/// The least is the best. The hash breaks ties at random, which keeps the beam varied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    rank: u64,
    hash: u32,
    task: u32,
    place: u32,
}

/// A pass of beam search, a layer at a time. Its memory serves for the next pass.
pub(crate) struct Beam<S> {
    store: Store<S, Node<S>>,
    /// The numbers of the states to expand.
    layer: Vec<u32>,
    tasks: Vec<Task<S>>,
    tickets: Vec<Ticket>,
    width: usize,
    /// The least cost plus estimate of a state that was dropped for its rank.
    pub(crate) least_dropped: Option<u64>,
}

impl<S: Clone + Eq + Hash + Send + Sync> Beam<S> {
    pub(crate) fn new() -> Self {
        Self {
            store: Store::new(),
            layer: Vec::new(),
            tasks: Vec::new(),
            tickets: Vec::new(),
            width: 0,
            least_dropped: None,
        }
    }

    /// Begins a pass, with all the starts for its first layer.
    pub(crate) fn restart<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        width: usize,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        self.width = width;
        self.least_dropped = None;
        self.layer.clear();
        self.store.clear(memory)?;
        for state in problem.roots() {
            let root = Node {
                state,
                cost: 0,
                parent: ROOT,
            };
            let number = self.store.insert(root, memory)?;
            memory.push(&mut self.layer, number as u32)?;
        }
        Ok(())
    }

    pub(crate) fn layer_len(&self) -> usize {
        self.layer.len()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.layer.is_empty()
    }

    /// Expands one layer, and returns its cheapest goal that beats the plan in hand.
    pub(crate) fn advance<P: StateSpace<State = S> + Sync + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        to_beat: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finish<S>>, Limit> {
        if let Some(finish) = self.goal_at_start(problem) {
            self.layer.clear();
            return Ok(Some(finish));
        }
        let task_count = self.layer.len().div_ceil(TASK_SIZE);
        self.expand(problem, task_count, to_beat, meter)?;

        let tasks = &mut self.tasks[..task_count];
        if tasks.iter().any(|task| task.has_overflowed) {
            self.least_dropped = Some(self.least_dropped.unwrap_or(u64::MAX));
        }
        let goals = tasks.iter_mut().filter_map(|task| task.goal.take());
        let goal = goals.min_by_key(|goal| goal.cost);
        let finish = goal.map(|goal| self.finish_at(goal));
        let to_beat = finish.as_ref().map(|finish| finish.cost).or(to_beat);

        self.rank(task_count, to_beat, &mut meter.memory)?;
        self.select(&mut meter.memory)?;
        Ok(finish)
    }

    /// Other goals are seen as they are generated.
    fn goal_at_start<P: StateSpace<State = S> + ?Sized>(
        &self,
        problem: &Problem<'_, P>,
    ) -> Option<Finish<S>> {
        let nodes = self
            .layer
            .iter()
            .map(|&it| &self.store.items()[it as usize]);
        let mut roots = nodes.take_while(|node| node.parent == ROOT);
        let goal = roots.find(|root| problem.is_goal(&root.state))?;
        Some(Finish {
            route: vec![goal.state.clone()],
            cost: 0,
        })
    }

    fn finish_at(&self, goal: Node<S>) -> Finish<S> {
        let mut route = vec![goal.state];
        let mut parent = goal.parent;
        while let Some(node) = self.store.items().get(parent as usize) {
            route.push(node.state.clone());
            parent = node.parent;
        }
        route.reverse();
        Finish {
            route,
            cost: goal.cost,
        }
    }

    /// Fills the tasks with the candidates for the next layer.
    fn expand<P: StateSpace<State = S> + Sync + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        task_count: usize,
        to_beat: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        if self.tasks.len() < task_count {
            self.tasks.resize_with(task_count, Task::new);
        }
        let rounds = self.layer.chunks(ROUND_TASKS * TASK_SIZE);
        for (numbers, tasks) in rounds.zip(self.tasks[..task_count].chunks_mut(ROUND_TASKS)) {
            meter.tick(numbers.len() as u64)?;
            let bytes_before: usize = tasks.iter().map(Task::bytes).sum();
            for_each_task(tasks, |index, task| {
                let end = numbers.len().min((index + 1) * TASK_SIZE);
                task.expand(
                    problem,
                    &self.store,
                    &numbers[index * TASK_SIZE..end],
                    to_beat,
                );
            });
            let grown = tasks.iter().map(Task::bytes).sum::<usize>() - bytes_before;
            meter.memory.claim(grown)?;
        }
        Ok(())
    }

    /// Gives a ticket to each candidate that may still beat the plan in hand.
    fn rank(
        &mut self,
        task_count: usize,
        to_beat: Option<u64>,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        self.tickets.clear();
        for (task, Task { candidates, .. }) in (0..).zip(&self.tasks[..task_count]) {
            memory.reserve(&mut self.tickets, candidates.len())?;
            for (place, candidate) in (0..).zip(candidates) {
                if beats(candidate.total, to_beat) {
                    self.tickets.push(Ticket {
                        rank: candidate.rank,
                        hash: candidate.hash,
                        task,
                        place,
                    });
                }
            }
        }
        Ok(())
    }

    /// Makes the next layer of the best candidates, and drops the others.
    fn select(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        /// How many tickets ahead the table is loaded.
        const AHEAD: usize = 16;

        self.layer.clear();
        let mut tickets = std::mem::take(&mut self.tickets);
        let mut rest = &mut tickets[..];
        // Candidates may repeat each other, so the best may not fill the layer at once. A last few
        // places are not worth another look at all the tickets.
        while !rest.is_empty() && self.width - self.layer.len() > self.width / 16 {
            let wanted = (self.width - self.layer.len()).min(rest.len());
            if wanted < rest.len() {
                rest.select_nth_unstable(wanted);
            }
            let (best, others) = rest.split_at_mut(wanted);
            self.store.reserve(wanted, memory)?;
            memory.reserve(&mut self.layer, wanted)?;
            for (index, &ticket) in best.iter().enumerate() {
                if let Some(later) = best.get(index + AHEAD) {
                    self.store.prefetch(later.hash);
                    prefetch(self.candidate(*later));
                }
                self.admit(ticket);
            }
            rest = others;
        }
        let dropped = rest.iter().map(|&ticket| self.candidate(ticket).total);
        self.least_dropped = dropped.chain(self.least_dropped).min();
        self.tickets = tickets;
        Ok(())
    }

    #[inline]
    fn candidate(&self, ticket: Ticket) -> &Candidate<S> {
        &self.tasks[ticket.task as usize].candidates[ticket.place as usize]
    }

    /// Adds the candidate to the layer, unless its state is stored at no higher cost.
    #[inline]
    fn admit(&mut self, ticket: Ticket) {
        let candidate = &mut self.tasks[ticket.task as usize].candidates[ticket.place as usize];
        let Some(node) = candidate.node.take() else {
            return;
        };
        match self.store.probe(ticket.hash, &node.state) {
            Ok(number) if self.store.items()[number].cost <= node.cost => {}
            Ok(number) => {
                *self.store.item_mut(number) = node;
                self.layer.push(number as u32);
            }
            Err(vacancy) => {
                let number = self.store.fill(vacancy, node);
                self.layer.push(number as u32);
            }
        }
    }
}
