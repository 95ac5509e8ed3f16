//! All the cheapest tracks of one robot under constraints: its multi-valued decision diagram (MDD).

use grid_core::search::from_fn;
use grid_core::{Limit, Limits, Meter, Outcome};

use crate::fleet::instance::{Instance, NONE, Track, Vertex, at};

/// What one robot is held to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Constraint {
    /// It is not on the vertex from the first tick to the last.
    Avoid(Vertex, u32, u32),
    /// It does not step from the one vertex to the other, arriving at this tick.
    NoStep(Vertex, Vertex, u32),
    CostsAtLeast(u32),
    CostsAtMost(u32),
}

/// By tick: the vertices that some cheapest track is on. A track ends by a step, never by a wait.
pub(super) type Mdd = Vec<Vec<Vertex>>;

/// What is known of a vertex in the layer with this stamp.
#[derive(Clone, Copy, Default)]
struct Mark {
    stamp: u64,
    value: u32,
}

pub(super) struct MddBuilder<'a> {
    instance: &'a Instance,
    /// Numbers the layers of all searches, so that nothing is ever cleared.
    stamp: u64,
    /// By vertex.
    marks: Vec<Mark>,
    /// By vertex: where the other robot that is there came from.
    others: Vec<Mark>,
}

/// Whether the step that arrives at this tick is allowed.
fn allows(constraints: &[Constraint], from: Vertex, to: Vertex, tick: u32) -> bool {
    constraints.iter().all(|&constraint| match constraint {
        Constraint::Avoid(vertex, first, last) => vertex != to || tick < first || tick > last,
        Constraint::NoStep(a, b, when) => (a, b, when) != (from, to, tick),
        _ => true,
    })
}

impl<'a> MddBuilder<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        let marks = vec![Mark::default(); instance.cells.len()];
        Self {
            instance,
            stamp: 0,
            marks: marks.clone(),
            others: marks,
        }
    }

    /// The diagram of the least cost from `least` to `most`, if there is a track within them.
    pub(super) fn build(
        &mut self,
        robot: usize,
        constraints: &[Constraint],
        costs: [u32; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Mdd>, Limit> {
        let [mut least, mut most] = costs;
        for &constraint in constraints {
            match constraint {
                Constraint::Avoid(vertex, _, until) if vertex == self.instance.goals[robot] => {
                    least = least.max(until.saturating_add(1));
                }
                Constraint::CostsAtLeast(cost) => least = least.max(cost),
                Constraint::CostsAtMost(cost) => most = most.min(cost),
                _ => {}
            }
        }
        let mut slack = 0;
        while least <= most {
            let bound = least.saturating_add(slack).min(most);
            if let Some(layers) = self.forwards(robot, constraints, [least, bound], meter)? {
                return Ok(Some(self.backwards(constraints, layers)));
            }
            (least, slack) = (bound + 1, 2 * slack + 1);
        }
        Ok(None)
    }

    /// The vertices that it can be on at each tick and still cost at most `bound`, up to its first possible end.
    fn forwards(
        &mut self,
        robot: usize,
        constraints: &[Constraint],
        [least, bound]: [u32; 2],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Mdd>, Limit> {
        let (instance, goal) = (self.instance, self.instance.goals[robot]);
        let (mut layers, mut size) = (vec![vec![instance.starts[robot]]], 0);
        if least == 0 && layers[0] == [goal] {
            return Ok(Some(layers));
        }
        for tick in 1..=bound {
            let (before, mut layer) = (&layers[tick as usize - 1], Vec::new());
            size += before.len();
            meter.tick(before.len() as u64 / 4 + 1)?;
            meter.hold(8 * size)?;
            self.stamp += 1;
            let current = now_binding(constraints, tick);
            for &from in before {
                for &to in instance.moves(from) {
                    if tick + instance.distance(robot, to) > bound
                        || !allows(&current, from, to, tick)
                    {
                        continue;
                    }
                    if to == goal && from != goal && tick >= least {
                        layers.push(vec![goal]);
                        return Ok(Some(layers));
                    }
                    if std::mem::replace(&mut self.marks[to as usize].stamp, self.stamp)
                        != self.stamp
                    {
                        layer.push(to);
                    }
                }
            }
            layers.push(layer);
        }
        Ok(None)
    }

    /// Drops the vertices from which the end cannot be reached in time.
    fn backwards(&mut self, constraints: &[Constraint], mut layers: Mdd) -> Mdd {
        for tick in (1..layers.len()).rev() {
            self.stamp += 1;
            let current = now_binding(constraints, tick as u32);
            for &to in &layers[tick] {
                let sources = &self.instance.moves(to)[usize::from(tick + 1 == layers.len())..];
                for &from in sources
                    .iter()
                    .filter(|&&from| allows(&current, from, to, tick as u32))
                {
                    self.marks[from as usize].stamp = self.stamp;
                }
            }
            layers[tick - 1].retain(|&from| self.marks[from as usize].stamp == self.stamp);
        }
        layers
    }

    /// The track of the diagram that collides with the others least often.
    pub(super) fn calmest(
        &mut self,
        mdd: &Mdd,
        constraints: &[Constraint],
        others: &[&[Vertex]],
    ) -> Track {
        // For each vertex of each layer: its collisions so far, and the place of its parent.
        let mut links: Vec<Vec<(u32, u32)>> = vec![vec![(0, 0)]];
        for tick in 1..mdd.len() {
            self.stamp += 1;
            let (stamp, current) = (self.stamp, now_binding(constraints, tick as u32));
            for (place, &vertex) in (0..).zip(&mdd[tick - 1]) {
                self.marks[vertex as usize] = Mark {
                    stamp,
                    value: place,
                };
            }
            for other in others {
                self.others[at(other, tick) as usize] = Mark {
                    stamp,
                    value: at(other, tick - 1),
                };
            }
            let read = |marks: &[Mark], vertex: Vertex| {
                Some(marks[vertex as usize])
                    .filter(|it| it.stamp == stamp)
                    .map(|it| it.value)
            };
            let best = |&to: &Vertex| {
                let link = |&from: &Vertex| {
                    let place = read(&self.marks, from)
                        .filter(|_| allows(&current, from, to, tick as u32))?;
                    let collides =
                        read(&self.others, to).is_some() || read(&self.others, from) == Some(to);
                    Some((
                        links[tick - 1][place as usize].0 + u32::from(collides),
                        place,
                    ))
                };
                self.instance
                    .moves(to)
                    .iter()
                    .filter_map(link)
                    .min()
                    .unwrap_or((NONE, NONE))
            };
            links.push(mdd[tick].iter().map(best).collect());
        }
        let (mut track, mut place) = (vec![0; mdd.len()], 0);
        for tick in (0..mdd.len()).rev() {
            (track[tick], place) = (mdd[tick][place], links[tick][place].1 as usize);
        }
        track.into()
    }
}

/// Those constraints that bear on the steps that arrive at this tick.
fn now_binding(constraints: &[Constraint], tick: u32) -> Vec<Constraint> {
    let binds = |constraint: &Constraint| match *constraint {
        Constraint::Avoid(_, first, last) => (first..=last).contains(&tick),
        Constraint::NoStep(_, _, when) => when == tick,
        _ => false,
    };
    constraints.iter().copied().filter(binds).collect()
}

/// Whether it is proven that every track of the one diagram collides with every track of the other.
pub(super) fn are_dependent(
    instance: &Instance,
    mut mdds: [Mdd; 2],
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    mdds.iter_mut()
        .flatten()
        .for_each(|layer| layer.sort_unstable());
    let (mdds, end) = (&mdds, mdds[0].len().max(mdds[1].len()) - 1);
    let steps = move |robot: usize, tick: usize, from: Vertex| {
        let layer = &mdds[robot][tick.min(mdds[robot].len() - 1)];
        instance
            .moves(from)
            .iter()
            .copied()
            .filter(|to| layer.binary_search(to).is_ok())
    };
    let both = |&(tick, a, b): &(usize, Vertex, Vertex)| {
        let pairs = itertools::iproduct!(steps(0, tick + 1, a), steps(1, tick + 1, b));
        pairs
            .filter(move |&to| to.0 != to.1 && to != (b, a))
            .map(move |to| ((tick + 1, to.0, to.1), 1))
    };
    let pair = from_fn((0, mdds[0][0][0], mdds[1][0][0]), both);
    let search = pair.goal(|state| state.0 == end);
    let report = search
        .limits(Limits::new().max_states(400_000))
        .estimate(|state| (end - state.0) as u64)
        .astar();
    meter.tick(report.stats.states)?;
    Ok(matches!(report.outcome, Outcome::Unsolvable))
}
