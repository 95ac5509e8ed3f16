use super::{Plan, Search, StateSpace, Successors};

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
}

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Verifies a list of moves from anywhere, and returns it as a plan with its states and cost.
    ///
    /// Where a state has two moves of the same name, the cheaper is made. With several starts, the first from
    /// which the moves work is taken. Time is linear in the moves, and limits do not apply.
    ///
    /// # Errors
    /// The first illegal move, or that no goal is reached; from the start that gets furthest.
    pub fn replay(self, moves: &[P::Move]) -> Result<Plan<P::State, P::Move>, ReplayError>
    where
        P::Move: PartialEq,
    {
        let (job, _) = self.begin();
        let mut next = Successors::new();
        let mut furthest = 0;
        for start in &job.starts {
            let mut plan = Plan::at(start.clone());
            let legal =
                moves.iter().all(|wanted| plan.advance(job.puzzle, &mut next, |step, _| step == wanted));
            if legal && job.is_goal(plan.end()) {
                return Ok(plan);
            }
            furthest = furthest.max(plan.len());
        }
        Err(if furthest < moves.len() { ReplayError::Illegal(furthest) } else { ReplayError::NotAtGoal })
    }
}
