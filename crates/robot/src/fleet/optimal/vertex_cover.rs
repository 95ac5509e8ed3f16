//! The least that robots must pay together, if each of some pairs must pay its weight between the
//! two.

use std::cmp::Reverse;

use itertools::Itertools;

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// Two robots.
    pub(super) ends: [usize; 2],
    pub(super) weight: u32,
}

/// Larger components of the graph get the bound of a greedy matching.
const MOST_ROBOTS: usize = 9;
const MOST_STEPS: u32 = 20_000;

/// A lower bound on the edge-weighted minimum vertex cover, which is exact for small components.
pub(super) fn lower_bound(edges: &[Edge]) -> u64 {
    let mut edges = edges
        .iter()
        .copied()
        .filter(|edge| edge.weight > 0)
        .collect_vec();
    let mut total = 0;
    while let Some(first) = edges.pop() {
        let component = Component::take(first, &mut edges);
        total += u64::from(
            component
                .least_cover()
                .unwrap_or_else(|| component.matching()),
        );
    }
    total
}

/// Edges that are connected, the heaviest first, with their robots numbered afresh.
struct Component {
    edges: Vec<Edge>,
    robots: usize,
}

impl Component {
    /// Takes all that are connected to `first` out of `others`.
    fn take(first: Edge, others: &mut Vec<Edge>) -> Self {
        let mut robots = first.ends.to_vec();
        let mut edges = vec![first];
        let touches =
            |edge: &Edge, robots: &[usize]| edge.ends.iter().any(|it| robots.contains(it));
        while let Some(index) = others.iter().position(|edge| touches(edge, &robots)) {
            robots.extend(others[index].ends);
            edges.push(others.swap_remove(index));
        }
        let robots = robots.into_iter().unique().collect_vec();
        for end in edges.iter_mut().flat_map(|edge| &mut edge.ends) {
            *end = robots.iter().take_while(|&robot| robot != end).count();
        }
        edges.sort_by_key(|edge| Reverse(edge.weight));
        Self {
            edges,
            robots: robots.len(),
        }
    }

    /// `None` if that takes too long.
    fn least_cover(&self) -> Option<u32> {
        if self.robots > MOST_ROBOTS {
            return None;
        }
        let mut steps_left = MOST_STEPS;
        least_cover(&self.edges, &mut vec![0; self.robots], &mut steps_left)
    }

    fn matching(&self) -> u32 {
        let mut is_matched = vec![false; self.robots];
        let mut total = 0;
        for &Edge {
            ends: [a, b],
            weight,
        } in &self.edges
        {
            if !is_matched[a] && !is_matched[b] {
                is_matched[a] = true;
                is_matched[b] = true;
                total += weight;
            }
        }
        total
    }
}

/// Shares out what the first edge still lacks in every way, given what each robot has paid.
fn least_cover(edges: &[Edge], paid: &mut [u32], steps_left: &mut u32) -> Option<u32> {
    let Some((
        &Edge {
            ends: [a, b],
            weight,
        },
        rest,
    )) = edges.split_first()
    else {
        return Some(paid.iter().sum());
    };
    *steps_left = steps_left.checked_sub(1)?;
    let lacking = weight.saturating_sub(paid[a] + paid[b]);
    let mut best = u32::MAX;
    for share in 0..=lacking {
        paid[a] += share;
        paid[b] += lacking - share;
        best = best.min(least_cover(rest, paid, steps_left)?);
        paid[a] -= share;
        paid[b] -= lacking - share;
    }
    Some(best)
}
