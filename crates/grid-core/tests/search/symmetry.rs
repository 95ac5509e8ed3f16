//! States that are equal without being the same.

use std::hash::{Hash, Hasher};

use fastrand::Rng;
use grid_core::{Bidirectional, Indexed, Search, StateSpace, Successors};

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
        self.0.edges[edge].2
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
            let (sided, plain) = (
                engine.run(Search::new(&puzzle)).into_plan(),
                engine.run(Search::new(&puzzle.0)).into_plan(),
            );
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
