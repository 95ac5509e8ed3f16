use hashbrown::HashMap;

use super::{Plan, Problem, Search, StateSpace, Successors};
use crate::{Limit, Meter};

/// Why a list of moves is not a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The move at this index of the list cannot be made.
    #[error("the move at index {0} is not legal")]
    Illegal(usize),
    /// Every move is legal, but the last state is not a goal.
    #[error("the moves do not end at a goal")]
    NotAtGoal,
    /// Moves share names, and a limit was reached while their meanings were tried.
    #[error("stopped: {0}")]
    Stopped(Limit),
}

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

/// A state that the moves so far can lead to, with its cost and its place among those of one move before.
type Reached<S> = (S, u64, usize);

fn every_meaning<P>(
    problem: &Problem<'_, P>,
    moves: &[P::Move],
    meter: &mut Meter<'_>,
) -> Result<Plan<P::State, P::Move>, ReplayError>
where
    P: StateSpace<Move: PartialEq> + ?Sized,
{
    let mut layers: Vec<Vec<Reached<P::State>>> = vec![
        problem
            .starts
            .iter()
            .map(|start| (start.clone(), 0, 0))
            .collect(),
    ];
    let mut next = Successors::new();
    meter.watch_memory(2 * size_of::<Reached<P::State>>() + 32);
    for (index, wanted) in moves.iter().enumerate() {
        let (mut layer, mut places) = (Vec::<Reached<P::State>>::new(), HashMap::new());
        for (parent, (from, cost, _)) in layers[index].iter().enumerate() {
            if layers[index].len() > problem.starts.len() {
                meter.tick(1).map_err(ReplayError::Stopped)?;
            }
            for (step, to) in next
                .of(problem.puzzle, from)
                .filter(|(step, _)| step == wanted)
            {
                let cost = cost.saturating_add(problem.puzzle.cost(from, &step, &to));
                let place = *places.entry(to.clone()).or_insert(layer.len());
                match layer.get_mut(place) {
                    None => layer.push((to, cost, parent)),
                    Some(known) if cost < known.1 => *known = (to, cost, parent),
                    Some(_) => {}
                }
            }
        }
        if layer.is_empty() {
            return Err(ReplayError::Illegal(index));
        }
        layers.push(layer);
    }
    let ends = layers[moves.len()]
        .iter()
        .enumerate()
        .filter(|(_, end)| problem.is_goal(&end.0));
    let (mut place, &(_, cost, _)) = ends
        .min_by_key(|(_, end)| end.1)
        .ok_or(ReplayError::NotAtGoal)?;
    let mut states = Vec::new();
    for layer in layers.iter().rev() {
        states.push(layer[place].0.clone());
        place = layer[place].2;
    }
    states.reverse();
    Ok(Plan::of_parts(states, moves.to_vec(), cost))
}
