//! The least that robots must pay together, if each of some pairs must pay its weight between the two.

use itertools::Itertools;

/// Two robots, and their weight.
pub(super) type Edge = ([usize; 2], u32);

/// Larger parts of the graph get the bound of a greedy matching.
const MOST_ROBOTS: usize = 9;
const MOST_STEPS: u32 = 20_000;

/// A lower bound on the edge-weighted minimum vertex cover, which is exact for small components.
pub(super) fn lower_bound(mut edges: Vec<Edge>) -> u64 {
    let mut total = 0;
    while let Some(first) = edges.pop() {
        let (mut robots, mut part) = (first.0.to_vec(), vec![first]);
        while let Some(index) = edges
            .iter()
            .position(|(ends, _)| ends.iter().any(|it| robots.contains(it)))
        {
            robots.extend(edges[index].0);
            part.push(edges.swap_remove(index));
        }
        let robots = robots.into_iter().unique().collect_vec();
        for (ends, _) in &mut part {
            *ends = ends.map(|end| robots.iter().take_while(|&&robot| robot != end).count());
        }
        part.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        let (mut paid, mut steps) = (vec![0; robots.len()], MOST_STEPS);
        let exact = (robots.len() <= MOST_ROBOTS)
            .then(|| least(&part, &mut paid, &mut steps))
            .flatten();
        total += u64::from(exact.unwrap_or_else(|| matching(&part, robots.len())));
    }
    total
}

/// Shares out what the first edge still lacks in every way. `None` if that takes too long.
fn least(edges: &[Edge], paid: &mut [u32], steps: &mut u32) -> Option<u32> {
    let Some((&([a, b], weight), rest)) = edges.split_first() else {
        return Some(paid.iter().sum());
    };
    *steps = steps.checked_sub(1)?;
    let (before, lacking, mut best) = (
        [paid[a], paid[b]],
        weight.saturating_sub(paid[a] + paid[b]),
        u32::MAX,
    );
    for share in 0..=lacking {
        [paid[a], paid[b]] = [before[0] + share, before[1] + lacking - share];
        best = best.min(least(rest, paid, steps)?);
    }
    [paid[a], paid[b]] = before;
    Some(best)
}

fn matching(edges: &[Edge], robots: usize) -> u32 {
    let (mut is_matched, mut total) = (vec![false; robots], 0);
    for &([a, b], weight) in edges {
        if !is_matched[a] && !is_matched[b] {
            (is_matched[a], is_matched[b]) = (true, true);
            total += weight;
        }
    }
    total
}
