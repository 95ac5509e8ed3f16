//! Collisions, and how to split the plans that avoid one into two sets.
//!
//! Forbidding one cell at one tick often leaves many equally cheap ways to collide. Three rules rule those out at once.
//!
//! | where | either | or |
//! |---|---|---|
//! | one is parked on its goal | it parks later | the other keeps off from then on |
//! | they meet head on in a corridor | the one comes out after the other could have | the reverse |
//! | all their cheapest tracks collide | the one costs more | the other does |

use std::collections::VecDeque;

use super::mdd::Constraint::{self, Avoid, CostsAtLeast, CostsAtMost, NoStep};
use crate::fleet::instance::{Instance, NONE, Vertex, at, cost};

/// The ticks at which two tracks share a vertex or have just swapped.
pub(super) fn collisions<'a>(a: &'a [Vertex], b: &'a [Vertex]) -> impl Iterator<Item = usize> + 'a {
    let swap = move |tick| at(a, tick) == at(b, tick - 1) && at(b, tick) == at(a, tick - 1);
    (1..a.len().max(b.len())).filter(move |&tick| at(a, tick) == at(b, tick) || swap(tick))
}

/// One of the two sets: a robot of the pair must find another track, and the other may be held to the cost of its own.
pub(super) struct Branch {
    pub(super) side: usize,
    pub(super) constraint: Constraint,
    pub(super) on_other: Option<Constraint>,
}

fn each(constraints: [Constraint; 2]) -> [Branch; 2] {
    [0, 1].map(|side| Branch {
        side,
        constraint: constraints[side],
        on_other: None,
    })
}

pub(super) fn plain(tracks: [&[Vertex]; 2], tick: usize) -> [Branch; 2] {
    let is_swap = at(tracks[0], tick) != at(tracks[1], tick);
    each(tracks.map(|track| {
        let (from, to, tick) = (at(track, tick - 1), at(track, tick), tick as u32);
        if is_swap {
            NoStep(from, to, tick)
        } else {
            Avoid(to, tick, tick)
        }
    }))
}

/// Either that side costs more than `most`, or it does not and the other is held to `otherwise`.
fn by_cost(side: usize, most: u32, otherwise: Constraint) -> [Branch; 2] {
    [
        Branch {
            side,
            constraint: CostsAtLeast(most + 1),
            on_other: None,
        },
        Branch {
            side: 1 - side,
            constraint: otherwise,
            on_other: Some(CostsAtMost(most)),
        },
    ]
}

pub(super) fn dependent(tracks: [&[Vertex]; 2]) -> [Branch; 2] {
    by_cost(0, cost(tracks[0]), CostsAtLeast(cost(tracks[1]) + 1))
}

pub(super) fn target(tracks: [&[Vertex]; 2], tick: usize) -> Option<[Branch; 2]> {
    let vertex = at(tracks[0], tick);
    let parked =
        (0..2).find(|&side| tick + 1 >= tracks[side].len() && at(tracks[1], tick) == vertex)?;
    Some(by_cost(
        parked,
        tick as u32,
        Avoid(vertex, tick as u32, NONE),
    ))
}

pub(super) fn corridor(
    instance: &Instance,
    tracks: [&[Vertex]; 2],
    tick: usize,
) -> Option<[Branch; 2]> {
    let is_inner = |vertex: Vertex| {
        instance.neighbours(vertex).len() == 2 && tracks.iter().all(|it| it[0] != vertex)
    };
    let middle = tracks
        .into_iter()
        .map(|track| at(track, tick))
        .find(|&vertex| is_inner(vertex))?;
    let (mut inner, mut ends) = (vec![middle], [NONE; 2]);
    for (end, &first) in ends.iter_mut().zip(instance.neighbours(middle)) {
        let (mut from, mut to) = (middle, first);
        // A robot's start ends even a ring.
        while is_inner(to) {
            inner.push(to);
            (from, to) = (
                to,
                *instance.neighbours(to).iter().find(|&&next| next != from)?,
            );
        }
        *end = to;
    }
    let exit = |track: &[Vertex]| {
        track
            .iter()
            .skip(tick)
            .find_map(|it| ends.iter().position(|end| end == it))
    };
    let exits = [exit(tracks[0])?, exit(tracks[1])?];
    if exits[0] == exits[1] {
        return None;
    }
    // A robot that is at its exit sooner than by any way round has come through, and so before or after the other.
    let length = inner.len() as u32 + 1;
    let around = tracks.map(|track| distances_around(instance, track[0], &inner, ends));
    let through = [0, 1].map(|side| around[side][1 - exits[side]].saturating_add(length));
    let last = [0, 1].map(|side| {
        around[side][exits[side]]
            .checked_sub(1)
            .map(|it| it.min(through[1 - side].saturating_add(length)))
    });
    let constraint = |side: usize| {
        let (exit, last) = (ends[exits[side]], last[side]?);
        tracks[side]
            .iter()
            .take((last as usize).saturating_add(1))
            .any(|&it| it == exit)
            .then_some(Avoid(exit, 0, last))
    };
    Some(each([constraint(0)?, constraint(1)?]))
}

/// The fewest steps from the start to each end, without entering the corridor.
fn distances_around(
    instance: &Instance,
    start: Vertex,
    inner: &[Vertex],
    ends: [Vertex; 2],
) -> [u32; 2] {
    let mut steps = vec![NONE; instance.cells.len()];
    for &vertex in inner.iter().chain([&start]) {
        steps[vertex as usize] = 0;
    }
    let mut waiting = VecDeque::from([start]);
    while let Some(from) = waiting
        .pop_front()
        .filter(|_| ends.iter().any(|&end| steps[end as usize] == NONE))
    {
        for &to in instance.neighbours(from) {
            if steps[to as usize] == NONE {
                steps[to as usize] = steps[from as usize] + 1;
                waiting.push_back(to);
            }
        }
    }
    ends.map(|end| steps[end as usize])
}
