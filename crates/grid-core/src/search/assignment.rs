//! The Hungarian method, by shortest augmenting paths (Jonker and Volgenant, 1987).
//!
//! The pieces are served one at a time. A new piece takes a goal, whose holder takes another, and so
//! on until a free goal is taken. Dijkstra's algorithm finds the chain that adds least to the total.
//! Each goal has a price, which keeps every step of a chain from being negative.

/// The cost of a goal that a piece cannot reach.
const UNREACHABLE: u32 = u32::MAX;

/// The least total cost of giving each piece a goal of its own, where `costs[piece][goal]` is that
/// piece's cost alone.
///
/// It is the usual heuristic for pieces that are all alike. `u32::MAX` marks a goal that the piece
/// cannot reach, and the result is `u64::MAX`, a dead end, if the pieces cannot all be served. Time
/// is cubic at worst.
///
/// ```
/// assert_eq!(grid_core::search::least_assignment(&[[1, 2], [1, 5]]), 3);
/// ```
///
/// # Panics
/// If the rows differ in length.
#[doc(alias = "hungarian", alias = "matching", alias = "kuhn_munkres")]
pub fn least_assignment(costs: &[impl AsRef<[u32]>]) -> u64 {
    let goal_count = costs.first().map_or(0, |row| row.as_ref().len());
    let is_full = |row: &_| AsRef::<[u32]>::as_ref(row).len() == goal_count;
    assert!(costs.iter().all(is_full), "the rows differ in length");

    let mut goals = vec![Goal::default(); goal_count];
    if goal_count == costs.len() {
        set_opening_prices(costs, &mut goals);
    }
    for piece in 0..costs.len() {
        let Some(end) = cheapest_chain(costs, piece, &mut goals) else {
            return u64::MAX;
        };
        follow_chain(piece, end, &mut goals);
    }

    let mut total = 0;
    for (index, goal) in goals.iter().enumerate() {
        if let Some(holder) = goal.holder {
            total += u64::from(costs[holder as usize].as_ref()[index]);
        }
    }
    total
}

/// Where every goal is taken, any prices will do to begin with. These make all goals equally good
/// for a piece that is far away. Where goals lie together, that shortens the chains of most pieces.
fn set_opening_prices(costs: &[impl AsRef<[u32]>], goals: &mut [Goal]) {
    let rows = costs.iter().map(AsRef::as_ref);
    let rows = rows.filter(|row| row[0] != UNREACHABLE);
    let Some(far_piece) = rows.max_by_key(|row| row[0]) else {
        return;
    };
    for (goal, &cost) in goals.iter_mut().zip(far_piece) {
        goal.price = u64::from(UNREACHABLE - cost);
    }
}

#[derive(Clone, Copy, Default)]
struct Goal {
    holder: Option<u32>,
    /// What is added to every cost of reaching it, so that no piece would rather have another's goal.
    price: u64,
    /// Of the cheapest chain known that ends by taking this goal.
    chain_cost: u64,
    /// In that chain, the goal that the taker leaves. The new piece leaves none.
    taker_leaves: Option<u32>,
    /// Whether no chain to it can be cheaper.
    is_settled: bool,
}

/// The free goal at the end of the cheapest chain that serves `piece`.
fn cheapest_chain(costs: &[impl AsRef<[u32]>], piece: usize, goals: &mut [Goal]) -> Option<usize> {
    for goal in &mut *goals {
        goal.chain_cost = u64::MAX;
        goal.is_settled = false;
    }
    let mut nearest = relax(goals, costs[piece].as_ref(), None, 0)?;
    while let Some(holder) = goals[nearest].holder {
        let row = costs[holder as usize].as_ref();
        let goal = &mut goals[nearest];
        goal.is_settled = true;
        // This may be negative, but its sum with the holder's cost and price elsewhere never is.
        let paid_here = u64::from(row[nearest]) + goal.price;
        let before_taking = goal.chain_cost.wrapping_sub(paid_here);
        nearest = relax(goals, row, Some(nearest as u32), before_taking)?;
    }
    Some(nearest)
}

/// Tries each goal for the piece with this row of costs, and gives the cheapest that is not settled.
#[inline]
fn relax(
    goals: &mut [Goal],
    row: &[u32],
    leaves: Option<u32>,
    before_taking: u64,
) -> Option<usize> {
    let mut nearest = None;
    let mut nearest_order = u64::MAX;
    for (index, (goal, &cost)) in goals.iter_mut().zip(row).enumerate() {
        if goal.is_settled {
            continue;
        }
        let chain_cost = before_taking.wrapping_add(u64::from(cost) + goal.price);
        if cost != UNREACHABLE && chain_cost < goal.chain_cost {
            goal.chain_cost = chain_cost;
            goal.taker_leaves = leaves;
        }
        // Among equals a free goal comes first, since it ends the search.
        let order = goal.chain_cost.saturating_mul(2) | u64::from(goal.holder.is_some());
        if order < nearest_order {
            nearest_order = order;
            nearest = Some(index);
        }
    }
    nearest
}

/// Raises the prices, and hands on each goal of the chain that ends at `end`.
fn follow_chain(piece: usize, mut end: usize, goals: &mut [Goal]) {
    let chain_cost = goals[end].chain_cost;
    for goal in &mut *goals {
        if goal.is_settled {
            goal.price += chain_cost - goal.chain_cost;
        }
    }
    while let Some(left) = goals[end].taker_leaves {
        goals[end].holder = goals[left as usize].holder;
        end = left as usize;
    }
    goals[end].holder = Some(piece as u32);
}
