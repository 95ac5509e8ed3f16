//! All the cheapest tracks of one robot under constraints: its multi-valued decision diagram (MDD).

use std::ops::RangeInclusive;

use grid_core::search::from_fn;
use grid_core::{Limit, Limits, Meter, Outcome};
use itertools::iproduct;

use super::constraint::{Binding, Constraint};
use crate::fleet::floor::{Floor, NONE, Vertex};
use crate::fleet::instance::Instance;
use crate::fleet::track::{Track, at};

/// The search for two tracks that do not collide gives up after this many states.
const MOST_JOINT_STATES: u64 = 400_000;

/// By tick: the vertices that some cheapest track is on. A track ends by a step, never by a wait.
pub(super) type Mdd = Vec<Vec<Vertex>>;

/// A value for some vertices, which are all forgotten at once.
struct Marks {
    stamp: u64,
    by_vertex: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    stamp: u64,
    value: u32,
}

impl Marks {
    fn new(vertices: usize) -> Self {
        Self {
            stamp: 1,
            by_vertex: vec![Mark::default(); vertices],
        }
    }

    fn clear(&mut self) {
        self.stamp += 1;
    }

    #[inline]
    fn get(&self, vertex: Vertex) -> Option<u32> {
        let mark = self.by_vertex[vertex as usize];
        (mark.stamp == self.stamp).then_some(mark.value)
    }

    #[inline]
    fn set(&mut self, vertex: Vertex, value: u32) {
        let stamp = self.stamp;
        self.by_vertex[vertex as usize] = Mark { stamp, value };
    }
}

/// The best way to a vertex of a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    collisions: u32,
    /// Its parent's place in the layer before.
    parent: u32,
}

pub(super) struct MddBuilder<'a> {
    instance: &'a Instance,
    /// The vertices of one layer.
    layer: Marks,
    /// Where the other robot that is on a vertex came from.
    others: Marks,
    /// What its caller holds on the same meter.
    pub(super) other_bytes: usize,
}

impl<'a> MddBuilder<'a> {
    pub(super) const BYTES_PER_VERTEX: usize = 2 * size_of::<Mark>();

    pub(super) fn new(instance: &'a Instance) -> Self {
        Self {
            instance,
            layer: Marks::new(instance.floor.len()),
            others: Marks::new(instance.floor.len()),
            other_bytes: 0,
        }
    }

    /// The diagram of the least of these costs that some track has.
    pub(super) fn build(
        &mut self,
        robot: usize,
        constraints: &[Constraint],
        costs: RangeInclusive<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Mdd>, Limit> {
        let (mut least, mut most) = costs.into_inner();
        for &constraint in constraints {
            match constraint {
                Constraint::Avoid { vertex, last, .. } if vertex == self.instance.goals[robot] => {
                    least = least.max(last.saturating_add(1));
                }
                Constraint::CostsAtLeast(cost) => least = least.max(cost),
                Constraint::CostsAtMost(cost) => most = most.min(cost),
                _ => {}
            }
        }
        // Each try allows about twice the delay of the one before.
        let mut slack = 0;
        while least <= most {
            let bound = least.saturating_add(slack).min(most);
            if let Some(mut layers) = self.forwards(robot, constraints, least..=bound, meter)? {
                self.prune_backwards(constraints, &mut layers);
                return Ok(Some(layers));
            }
            least = bound + 1;
            slack = 2 * slack + 1;
        }
        Ok(None)
    }

    /// The vertices that it can be on at each tick and still have one of these costs, up to its
    /// first possible end.
    fn forwards(
        &mut self,
        robot: usize,
        constraints: &[Constraint],
        costs: RangeInclusive<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Mdd>, Limit> {
        let instance = self.instance;
        let (least, most) = costs.into_inner();
        let goal = instance.goals[robot];
        let mut layers = vec![vec![instance.starts[robot]]];
        if least == 0 && instance.starts[robot] == goal {
            return Ok(Some(layers));
        }
        let mut size = 0;
        for tick in 1..=most {
            let before = &layers[tick as usize - 1];
            size += before.len();
            meter.tick(before.len() as u64 / 4 + 1)?;
            meter.hold(self.other_bytes + 8 * size)?;
            let binding = Binding::at(constraints, tick);
            let mut layer = Vec::new();
            self.layer.clear();
            for &from in before {
                for &to in instance.floor.moves(from) {
                    let is_end = to == goal && from != goal && tick >= least;
                    let is_wanted = is_end
                        || self.layer.get(to).is_none()
                            && tick + instance.distance(robot, to) <= most;
                    if !is_wanted || !binding.allows(from, to) {
                        continue;
                    }
                    if is_end {
                        layers.push(vec![goal]);
                        return Ok(Some(layers));
                    }
                    self.layer.set(to, 0);
                    layer.push(to);
                }
            }
            layers.push(layer);
        }
        Ok(None)
    }

    /// Drops the vertices from which the end cannot be reached in time.
    fn prune_backwards(&mut self, constraints: &[Constraint], layers: &mut Mdd) {
        let floor = &self.instance.floor;
        for tick in (1..layers.len()).rev() {
            let binding = Binding::at(constraints, tick as u32);
            let is_last = tick + 1 == layers.len();
            self.layer.clear();
            for &to in &layers[tick] {
                let sources = if is_last {
                    floor.neighbours(to)
                } else {
                    floor.moves(to)
                };
                for &from in sources.iter().filter(|&&from| binding.allows(from, to)) {
                    self.layer.set(from, 0);
                }
            }
            layers[tick - 1].retain(|&from| self.layer.get(from).is_some());
        }
    }

    /// The track of the diagram that collides with the others least often.
    pub(super) fn least_colliding(
        &mut self,
        mdd: &Mdd,
        constraints: &[Constraint],
        others: &[&[Vertex]],
    ) -> Track {
        let start = Link {
            collisions: 0,
            parent: 0,
        };
        let mut links = vec![vec![start]];
        for tick in 1..mdd.len() {
            self.layer.clear();
            for (place, &vertex) in (0..).zip(&mdd[tick - 1]) {
                self.layer.set(vertex, place);
            }
            self.others.clear();
            for other in others {
                self.others.set(at(other, tick), at(other, tick - 1));
            }
            let binding = Binding::at(constraints, tick as u32);
            let layer = mdd[tick]
                .iter()
                .map(|&to| self.best_link(to, &links[tick - 1], &binding));
            links.push(layer.collect());
        }
        let mut track = vec![0; mdd.len()];
        let mut place = 0;
        for tick in (0..mdd.len()).rev() {
            track[tick] = mdd[tick][place];
            place = links[tick][place].parent as usize;
        }
        track.into()
    }

    /// Given that the layer before is marked with its places, and the others with their steps.
    fn best_link(&self, to: Vertex, links_before: &[Link], binding: &Binding) -> Link {
        let mut best = Link {
            collisions: NONE,
            parent: NONE,
        };
        for &from in self.instance.floor.moves(to) {
            if let Some(parent) = self.layer.get(from)
                && binding.allows(from, to)
            {
                let collides = self.others.get(to).is_some() || self.others.get(from) == Some(to);
                let collisions = links_before[parent as usize].collisions + u32::from(collides);
                best = best.min(Link { collisions, parent });
            }
        }
        best
    }
}

/// Where two robots are at one tick.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Both {
    tick: usize,
    first: Vertex,
    second: Vertex,
}

/// Whether it is proven that every track of the one diagram collides with every track of the other.
pub(super) fn are_dependent(
    floor: &Floor,
    mut mdds: [Mdd; 2],
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    for layer in mdds.iter_mut().flatten() {
        layer.sort_unstable();
    }
    let mdds = &mdds;
    let end = mdds[0].len().max(mdds[1].len()) - 1;
    let steps = move |side: usize, from: Vertex, tick: usize| {
        let layer = &mdds[side][tick.min(mdds[side].len() - 1)];
        let moves = floor.moves(from).iter().copied();
        moves.filter(|to| layer.binary_search(to).is_ok())
    };
    let successors = |&now: &Both| {
        let tick = now.tick + 1;
        iproduct!(steps(0, now.first, tick), steps(1, now.second, tick))
            .filter(move |&(first, second)| {
                first != second && (first != now.second || second != now.first)
            })
            .map(move |(first, second)| {
                (
                    Both {
                        tick,
                        first,
                        second,
                    },
                    1,
                )
            })
    };
    let start = Both {
        tick: 0,
        first: mdds[0][0][0],
        second: mdds[1][0][0],
    };
    let outcome = from_fn(start, successors)
        .goal(|both| both.tick == end)
        .estimate(|both| (end - both.tick) as u64)
        .limits(Limits::new().max_states(MOST_JOINT_STATES))
        .within(meter)
        .astar()
        .outcome;
    // A search that is stopped proves nothing. If the limit was the caller's, this meets it again.
    meter.tick(0)?;
    Ok(matches!(outcome, Outcome::Unsolvable))
}
