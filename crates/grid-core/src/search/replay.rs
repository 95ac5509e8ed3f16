//! Verifies moves that come from elsewhere.

use hashbrown::HashMap;

use super::{Plan, Problem, ReplayError, Search, StateSpace, Successors};
use crate::Meter;

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Verifies a list of moves from anywhere, and returns it as a plan with its states and cost.
    ///
    /// Where a state has two moves of the same name, the cheaper is made. With several starts, the first from
    /// which the moves work is taken. That takes time linear in the moves, and limits do not apply. If it fails,
    /// every meaning of the names is tried, within the limits, and the cheapest plan is returned.
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert!(Search::new(&puzzle).replay(&["down", "down", "right", "right", "right"]).is_ok());
    /// assert!(Search::new(&puzzle).replay(&["down", "down", "down"]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first illegal move, or that no goal is reached; from the start that gets furthest.
    #[doc(alias = "verify", alias = "validate")]
    pub fn replay(self, moves: &[P::Move]) -> Result<Plan<P::State, P::Move>, ReplayError>
    where
        P::Move: PartialEq,
    {
        let (problem, mut meter) = self.begin();
        let mut next = Successors::new();
        for start in &problem.starts {
            let mut plan = Plan::at(start.clone());
            let legal = moves
                .iter()
                .all(|wanted| plan.advance(problem.puzzle, &mut next, |step, _| step == wanted));
            if legal && problem.is_goal(plan.end()) {
                return Ok(plan);
            }
        }
        every_meaning(&problem, moves, &mut meter)
    }
}

/// A state that the moves so far can lead to.
struct Reached<S> {
    state: S,
    cost: u64,
    /// Its place in the layer of one move before.
    parent: usize,
}

/// Follows all the moves of each name at once, a layer of states for each move of the list.
fn every_meaning<P>(
    problem: &Problem<'_, P>,
    moves: &[P::Move],
    meter: &mut Meter<'_>,
) -> Result<Plan<P::State, P::Move>, ReplayError>
where
    P: StateSpace<Move: PartialEq> + ?Sized,
{
    meter.watch_memory(2 * size_of::<Reached<P::State>>() + 32);
    let starts = problem.starts.iter().map(|start| Reached {
        state: start.clone(),
        cost: 0,
        parent: 0,
    });
    let mut layers = vec![starts.collect::<Vec<_>>()];
    for (index, wanted) in moves.iter().enumerate() {
        let before = &layers[index];
        if before.len() > problem.starts.len() {
            meter
                .tick(before.len() as u64)
                .map_err(ReplayError::Stopped)?;
        }
        let layer = next_layer(problem.puzzle, before, wanted);
        if layer.is_empty() {
            return Err(ReplayError::Illegal(index));
        }
        layers.push(layer);
    }

    let ends = layers[moves.len()].iter().enumerate();
    let (mut place, end) = ends
        .filter(|(_, end)| problem.is_goal(&end.state))
        .min_by_key(|(_, end)| end.cost)
        .ok_or(ReplayError::NotAtGoal)?;
    let mut states = Vec::new();
    for layer in layers.iter().rev() {
        states.push(layer[place].state.clone());
        place = layer[place].parent;
    }
    states.reverse();
    Ok(Plan::of_parts(states, moves.to_vec(), end.cost))
}

/// Each state that a move of this name leads to, by its cheapest way.
fn next_layer<P>(
    puzzle: &P,
    before: &[Reached<P::State>],
    wanted: &P::Move,
) -> Vec<Reached<P::State>>
where
    P: StateSpace<Move: PartialEq> + ?Sized,
{
    let mut layer: Vec<Reached<P::State>> = Vec::new();
    let mut places = HashMap::new();
    let mut next = Successors::new();
    for (parent, from) in before.iter().enumerate() {
        for successor in next.with_costs(puzzle, &from.state) {
            if successor.step != *wanted {
                continue;
            }
            let place = *places.entry(successor.state.clone()).or_insert(layer.len());
            let reached = Reached {
                state: successor.state,
                cost: from.cost.saturating_add(successor.cost),
                parent,
            };
            if place == layer.len() {
                layer.push(reached);
            } else if reached.cost < layer[place].cost {
                layer[place] = reached;
            }
        }
    }
    layer
}
