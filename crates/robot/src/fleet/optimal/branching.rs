//! Collisions, and how to split the plans that avoid one into two sets.
//!
//! Forbidding one cell at one tick often leaves many equally cheap ways to collide. Three rules
//! rule those out at once.
//!
//! | where | either | or |
//! |---|---|---|
//! | one is parked on its goal | it parks later | the other keeps off from then on |
//! | they meet head on in a corridor | the one comes out after the other could have | the reverse |
//! | all their cheapest tracks collide | the one costs more | the other does |
//!
//! A *side* is 0 or 1: one of the two robots.

use std::ops::ControlFlow;

use super::constraint::Constraint::{self, Avoid, CostsAtLeast, CostsAtMost, NoStep};
use crate::breadth_first::breadth_first;
use crate::fleet::floor::{Floor, NONE, Vertex};
use crate::fleet::track::{at, cost};

/// The ticks at which two tracks share a vertex or have just swapped.
pub(super) fn collisions([a, b]: [&[Vertex]; 2]) -> impl Iterator<Item = usize> {
    let swap = move |tick| at(a, tick) == at(b, tick - 1) && at(b, tick) == at(a, tick - 1);
    (1..a.len().max(b.len())).filter(move |&tick| at(a, tick) == at(b, tick) || swap(tick))
}

/// One of the two sets: one side must find another track, and the other may be held to the cost of
/// its own.
pub(super) struct Branch {
    pub(super) side: usize,
    pub(super) constraint: Constraint,
    pub(super) on_other: Option<Constraint>,
}

fn one_for_each(constraints: [Constraint; 2]) -> [Branch; 2] {
    [0, 1].map(|side| Branch {
        side,
        constraint: constraints[side],
        on_other: None,
    })
}

/// Either that side costs more than `most`, or it does not and the other is held to `otherwise`.
fn by_cost(side: usize, most: u32, otherwise: Constraint) -> [Branch; 2] {
    let costs_more = Branch {
        side,
        constraint: CostsAtLeast(most + 1),
        on_other: None,
    };
    let costs_no_more = Branch {
        side: 1 - side,
        constraint: otherwise,
        on_other: Some(CostsAtMost(most)),
    };
    [costs_more, costs_no_more]
}

pub(super) fn plain(tracks: [&[Vertex]; 2], tick: usize) -> [Branch; 2] {
    let is_swap = at(tracks[0], tick) != at(tracks[1], tick);
    let forbid = |track: &[Vertex]| {
        let from = at(track, tick - 1);
        let to = at(track, tick);
        let tick = tick as u32;
        if is_swap {
            NoStep { from, to, tick }
        } else {
            Avoid {
                vertex: to,
                first: tick,
                last: tick,
            }
        }
    };
    one_for_each(tracks.map(forbid))
}

pub(super) fn dependent(tracks: [&[Vertex]; 2]) -> [Branch; 2] {
    by_cost(0, cost(tracks[0]), CostsAtLeast(cost(tracks[1]) + 1))
}

pub(super) fn target(tracks: [&[Vertex]; 2], tick: usize) -> Option<[Branch; 2]> {
    let vertex = at(tracks[0], tick);
    if at(tracks[1], tick) != vertex {
        return None;
    }
    let parked = tracks.iter().position(|track| tick + 1 >= track.len())?;
    let first = tick as u32;
    Some(by_cost(
        parked,
        first,
        Avoid {
            vertex,
            first,
            last: NONE,
        },
    ))
}

/// A robot that is at its exit sooner than by any way round has come through the corridor, and so
/// wholly before or after the other.
pub(super) fn corridor(floor: &Floor, tracks: [&[Vertex]; 2], tick: usize) -> Option<[Branch; 2]> {
    let corridor = Corridor::at_collision(floor, tracks, tick)?;
    // By side: the end that it leaves by.
    let exits = [
        corridor.exit(tracks[0], tick)?,
        corridor.exit(tracks[1], tick)?,
    ];
    if exits[0] == exits[1] {
        return None;
    }
    let length = corridor.inner.len() as u32 + 1;
    let around = tracks.map(|track| corridor.distances_around(floor, track[0]));
    let constraint = |side: usize| {
        let other = 1 - side;
        let other_is_through = around[other][1 - exits[other]].saturating_add(length);
        let before_way_round = around[side][exits[side]].checked_sub(1)?;
        let last = before_way_round.min(other_is_through.saturating_add(length));
        let vertex = corridor.ends[exits[side]];
        let mut until_last = tracks[side].iter().take((last as usize).saturating_add(1));
        let is_broken_now = until_last.any(|&it| it == vertex);
        is_broken_now.then_some(Avoid {
            vertex,
            first: 0,
            last,
        })
    };
    Some(one_for_each([constraint(0)?, constraint(1)?]))
}

/// Vertices with two neighbours, on which neither robot starts, and the vertices at their ends.
struct Corridor {
    inner: Vec<Vertex>,
    ends: [Vertex; 2],
}

impl Corridor {
    fn at_collision(floor: &Floor, tracks: [&[Vertex]; 2], tick: usize) -> Option<Self> {
        // A robot's start ends even a ring.
        let is_inner = |vertex: Vertex| {
            floor.neighbours(vertex).len() == 2 && tracks.iter().all(|track| track[0] != vertex)
        };
        let mut places = tracks.into_iter().map(|track| at(track, tick));
        let middle = places.find(|&vertex| is_inner(vertex))?;
        let mut inner = vec![middle];
        let mut ends = [NONE; 2];
        for (end, &neighbour) in ends.iter_mut().zip(floor.neighbours(middle)) {
            let mut from = middle;
            *end = neighbour;
            while is_inner(*end) {
                inner.push(*end);
                let next = floor.onward(from, *end)?;
                from = *end;
                *end = next;
            }
        }
        Some(Self { inner, ends })
    }

    /// Which end the track comes to first, from this tick on.
    fn exit(&self, track: &[Vertex], tick: usize) -> Option<usize> {
        let mut later = track.iter().skip(tick);
        later.find_map(|vertex| self.ends.iter().position(|end| end == vertex))
    }

    /// The distance from the start to each end, without entering the corridor.
    fn distances_around(&self, floor: &Floor, start: Vertex) -> [u32; 2] {
        let mut distances = vec![NONE; floor.len()];
        for &vertex in self.inner.iter().chain([&start]) {
            distances[vertex as usize] = 0;
        }
        breadth_first(start, |from, distance, next| {
            if self.ends.iter().all(|&end| distances[end as usize] != NONE) {
                return ControlFlow::Break(());
            }
            for &to in floor.neighbours(from) {
                if distances[to as usize] == NONE {
                    distances[to as usize] = distance + 1;
                    next.push(to);
                }
            }
            ControlFlow::Continue(())
        });
        self.ends.map(|end| distances[end as usize])
    }
}
