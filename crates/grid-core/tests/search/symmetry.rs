//! States that are equal without being the same, and states with one canonical form.

use std::hash::{Hash, Hasher};

use fastrand::Rng;
use grid_core::search::Moves;
use grid_core::{Bidirectional, FlawKind, Indexed, Search, StateSpace, Successors};
use itertools::Itertools;

use crate::{Engine, Graph};

/// A node on one of two sides, which `Eq` ignores.
#[derive(Clone, Copy, Debug)]
struct Sided(u64, bool);

impl PartialEq for Sided {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Sided {}

impl Hash for Sided {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// Odd edges change sides, and a move's name holds the side that it is made on.
struct Mirrored(Graph);

impl StateSpace for Mirrored {
    type State = Sided;
    type Move = (usize, bool);

    fn start(&self) -> Sided {
        Sided(0, true)
    }
    fn is_goal(&self, state: &Sided) -> bool {
        self.0.is_goal(&state.0)
    }
    fn successors(&self, &Sided(node, side): &Sided, next: &mut Successors<(usize, bool), Sided>) {
        let mut plain = Successors::new();
        self.0.successors(&node, &mut plain);
        next.extend(
            plain
                .into_iter()
                .map(|(edge, to)| ((edge, side), Sided(to, side ^ (edge % 2 == 1)))),
        );
    }
    fn cost(&self, _: &Sided, &(edge, _): &(usize, bool), _: &Sided) -> u64 {
        self.0.edges[edge].cost
    }
}

impl Indexed for Mirrored {
    fn state_count(&self) -> u64 {
        8
    }
    fn index(&self, state: &Sided) -> u64 {
        state.0
    }
    fn state_at(&self, index: u64) -> Sided {
        Sided(index, false)
    }
}

impl Bidirectional for Mirrored {
    fn goals(&self) -> Vec<Sided> {
        self.0
            .goals
            .iter()
            .map(|&goal| Sided(goal, false))
            .collect()
    }
    fn predecessors(&self, state: &Sided, previous: &mut Successors<(usize, bool), Sided>) {
        let mut plain = Successors::new();
        self.0.predecessors(&state.0, &mut plain);
        previous.extend(
            plain
                .into_iter()
                .map(|(edge, from)| ((edge, false), Sided(from, false))),
        );
    }
}

#[test]
fn every_plan_is_legal_from_the_real_start_and_as_good_as_without_symmetry() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let edges: Vec<_> = (0..20)
            .map(|_| (rng.u64(..8), rng.u64(..8), rng.u64(..4)))
            .collect();
        let puzzle = Mirrored(Graph::new(&edges, 7));
        for engine in Engine::all() {
            let sided = engine.run(Search::new(&puzzle)).into_plan();
            let plain = engine.run(Search::new(&puzzle.0)).into_plan();
            assert_eq!(
                sided.as_ref().map(|plan| (plan.len(), plan.cost())),
                plain.as_ref().map(|plan| (plan.len(), plan.cost()))
            );
            assert!(
                sided
                    .iter()
                    .all(|plan| Search::new(&puzzle).replay(plan.moves()).is_ok()),
                "{engine:?}"
            );
        }
        let space = Search::new(&puzzle).explore().unwrap();
        assert!(
            space
                .shortest_plans(&puzzle)
                .all(|plan| Search::new(&puzzle).replay(plan.moves()).is_ok())
        );
    }
}

type Spoil = fn(i64) -> i64;

/// A walk on the numbers from -`reach` to `reach`, which is the same under negation.
struct Hops {
    start: i64,
    lengths: Vec<i64>,
    target: i64,
    reach: i64,
    /// Applied to the absolute value, to make a canonical form that is wrong.
    spoil: Spoil,
}

impl StateSpace for Hops {
    type State = i64;
    type Move = i64;

    fn start(&self) -> i64 {
        self.start
    }
    fn is_goal(&self, number: &i64) -> bool {
        number.abs() == self.target
    }
    fn successors(&self, number: &i64, next: &mut Successors<i64, i64>) {
        for hop in self.lengths.iter().flat_map(|&hop| [hop, -hop]) {
            if (number + hop).abs() <= self.reach {
                next.push(hop, number + hop);
            }
        }
    }
    fn cost(&self, _: &i64, hop: &i64, _: &i64) -> u64 {
        hop.unsigned_abs() % 4
    }
    fn canonical(&self, number: i64) -> i64 {
        (self.spoil)(number.abs())
    }
}

impl Indexed for Hops {
    fn state_count(&self) -> u64 {
        2 * self.reach as u64 + 1
    }
    fn index(&self, number: &i64) -> u64 {
        (number + self.reach) as u64
    }
    fn state_at(&self, index: u64) -> i64 {
        index as i64 - self.reach
    }
}

impl Bidirectional for Hops {
    fn goals(&self) -> Vec<i64> {
        vec![self.target, -self.target]
    }
    fn predecessors(&self, number: &i64, previous: &mut Successors<i64, i64>) {
        let mut forward = Successors::new();
        self.successors(number, &mut forward);
        previous.extend(forward.into_iter().map(|(hop, to)| (-hop, to)));
    }
}

fn random_hops(rng: &mut Rng) -> Hops {
    Hops {
        start: rng.i64(-12..=12),
        lengths: vec![rng.i64(1..9), rng.i64(1..9)],
        target: rng.i64(0..=12),
        reach: 12,
        spoil: |number| number,
    }
}

#[test]
fn canonical_states_give_real_plans_and_real_counts() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let hops = random_hops(&mut rng);
        Search::new(&hops).check_bidirectional(100).unwrap();
        let plain = || Search::new(&hops).goal(|number| hops.is_goal(number));
        for engine in Engine::all() {
            let report = engine.run(Search::new(&hops));
            assert_eq!(report.lower_bound(), engine.run(plain()).lower_bound());
            if let Ok(plan) = report.plan() {
                assert_eq!(Search::new(&hops).replay(plan.moves()).as_ref(), Ok(plan));
            }
        }
        assert_eq!(
            Search::new(&hops).anytime().lower_bound(),
            plain().dijkstra().lower_bound()
        );

        let space = Search::new(&hops).explore().unwrap();
        let census = Search::new(&hops).census(Moves::Reversible).unwrap();
        let classes = space
            .layers()
            .states()
            .iter()
            .map(|number| number.abs())
            .unique();
        assert_eq!(census.counts().iter().sum::<usize>(), classes.count());
        assert_eq!(census.shortest_plan_count(), space.shortest_plan_count());
    }
}

#[test]
fn a_goal_that_is_not_symmetric_is_not_searched_as_if_it_were() {
    let hops = Hops {
        start: 3,
        lengths: vec![1],
        ..random_hops(&mut Rng::with_seed(3))
    };
    for engine in Engine::all() {
        let report = engine.run(Search::new(&hops).goal(|&number| number == -2));
        assert_eq!(report.plan().unwrap().states(), [3, 2, 1, 0, -1, -2]);
    }
}

#[test]
fn check_faults_a_canonical_form_that_is_no_symmetry() {
    let faults: [(Spoil, &str); 3] = [
        (|number| number / 2, "the canonical form of that is"),
        (
            |number| if number == 9 { 12 } else { number },
            "only one is a goal",
        ),
        (
            |number| if number == 5 { 6 } else { number },
            "only one can reach",
        ),
    ];
    for (spoil, words) in faults {
        let hops = Hops {
            start: 9,
            lengths: vec![3, 4],
            target: 12,
            reach: 12,
            spoil,
        };
        let flaw = Search::new(&hops).check(100).unwrap_err();
        assert_eq!(flaw.kind(), FlawKind::Symmetry);
        assert!(flaw.to_string().contains(words), "{flaw}");
    }
}
