//! The Hungarian method, by shortest augmenting paths (Jonker and Volgenant, 1987).

/// The least total cost of giving each piece a goal of its own, where `costs[piece][goal]` is that piece's cost alone.
///
/// It is the usual heuristic for pieces that are all alike. `u32::MAX` marks a goal that the piece cannot reach, and
/// the result is `u64::MAX`, a dead end, if the pieces cannot all be served. Time is cubic at worst.
///
/// ```
/// assert_eq!(grid_core::search::least_assignment(&[[1, 2], [1, 5]]), 3);
/// ```
///
/// # Panics
/// If the rows differ in length.
#[doc(alias = "hungarian", alias = "matching", alias = "kuhn_munkres")]
pub fn least_assignment(costs: &[impl AsRef<[u32]>]) -> u64 {
    let mut goals = vec![Goal::default(); costs.first().map_or(0, |row| row.as_ref().len())];
    let mut total = 0;
    for piece in 0..costs.len() {
        assert_eq!(
            costs[piece].as_ref().len(),
            goals.len(),
            "the rows differ in length"
        );
        let Some(more) = augment(costs, piece, &mut goals) else {
            return u64::MAX;
        };
        total += more;
    }
    total
}

#[derive(Clone, Copy, Default)]
struct Goal {
    piece: Option<usize>,
    /// What is added to every cost of reaching it, so that no piece would rather have another's goal.
    price: u64,
    /// In the search for an augmenting path: its distance, and the goal before it.
    distance: u64,
    before: Option<usize>,
    is_settled: bool,
}

/// Serves one more piece by Dijkstra's algorithm, and returns by how much the total grows.
fn augment(costs: &[impl AsRef<[u32]>], piece: usize, goals: &mut [Goal]) -> Option<u64> {
    for goal in &mut *goals {
        (goal.distance, goal.is_settled) = (u64::MAX, false);
    }
    // The piece that looks for a goal, the one that it would leave, and the distance less its cost there.
    let (mut mover, mut left, mut base) = (piece, None, 0_u64);
    let (mut end, length) = loop {
        let mut nearest = (u64::MAX, 0);
        for (index, (goal, &cost)) in goals.iter_mut().zip(costs[mover].as_ref()).enumerate() {
            let distance = if cost == u32::MAX {
                u64::MAX
            } else {
                base.wrapping_add(u64::from(cost) + goal.price)
            };
            if distance < goal.distance && !goal.is_settled {
                (goal.distance, goal.before) = (distance, left);
            }
            // Among equals a free goal comes first, since it ends the search.
            let order = if goal.is_settled {
                u64::MAX
            } else {
                goal.distance.saturating_mul(2) | u64::from(goal.piece.is_some())
            };
            if order < nearest.0 {
                nearest = (order, index);
            }
        }
        let goal = goals.get_mut(nearest.1).filter(|_| nearest.0 != u64::MAX)?;
        let Some(holder) = goal.piece else {
            break (nearest.1, goal.distance);
        };
        goal.is_settled = true;
        base = goal
            .distance
            .wrapping_sub(u64::from(costs[holder].as_ref()[nearest.1]) + goal.price);
        (mover, left) = (holder, Some(nearest.1));
    };
    for goal in goals.iter_mut().filter(|goal| goal.is_settled) {
        goal.price += length - goal.distance;
    }
    while let Some(before) = goals[end].before {
        goals[end].piece = goals[before].piece;
        end = before;
    }
    goals[end].piece = Some(piece);
    Some(length)
}
