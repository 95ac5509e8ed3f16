//! One sound puzzle, broken in each way.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use grid_core::search::check;
use grid_core::{Bidirectional, Flaw, FlawKind, Indexed, Search, StateSpace, Successors};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Nothing,
    EstimateTooHigh,
    EstimateAtGoal,
    FalseDeadEnd,
    MovesChange,
    HashSeesMore,
    MovesSeeMore,
    IndexOutOfRange,
    IndexCollides,
    IndexDoesNotInvert,
    PredecessorMissing,
    PredecessorMisnamed,
    GoalUnlisted,
}

/// `Eq` ignores `last`.
#[derive(Clone, Copy, Debug)]
struct Stair {
    height: u64,
    last: u64,
    hashes_last: bool,
}

impl PartialEq for Stair {
    fn eq(&self, other: &Self) -> bool {
        self.height == other.height
    }
}

impl Eq for Stair {}

impl Hash for Stair {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.height, self.hashes_last.then_some(self.last)).hash(hasher);
    }
}

/// Climb to stair 9, one or two at a time.
struct Stairs(Fault, Cell<u64>);

impl Stairs {
    fn stair(&self, height: u64, last: u64) -> Stair {
        Stair {
            height,
            last,
            hashes_last: self.0 == Fault::HashSeesMore,
        }
    }
}

impl StateSpace for Stairs {
    type State = Stair;
    type Move = u64;

    fn start(&self) -> Stair {
        self.stair(0, 0)
    }
    fn is_goal(&self, stair: &Stair) -> bool {
        stair.height == 9
    }
    fn successors(&self, stair: &Stair, next: &mut Successors<u64, Stair>) {
        self.1.set(self.1.get() + 1);
        let steps = if self.0 == Fault::MovesChange && self.1.get().is_multiple_of(2) {
            [2, 1]
        } else {
            [1, 2]
        };
        let allowed = |step: &u64| {
            stair.height + step <= 9 && !(self.0 == Fault::MovesSeeMore && stair.last + step == 4)
        };
        next.extend(
            steps
                .into_iter()
                .filter(allowed)
                .map(|step| (step, self.stair(stair.height + step, step))),
        );
    }
    fn estimate(&self, stair: &Stair) -> u64 {
        match (self.0, stair.height) {
            (Fault::EstimateTooHigh, height) => 9 - height,
            (Fault::EstimateAtGoal, 9) => 1,
            (Fault::FalseDeadEnd, 4) => u64::MAX,
            (_, height) => (9 - height).div_ceil(2),
        }
    }
}

impl Indexed for Stairs {
    fn state_count(&self) -> u64 {
        10 - u64::from(self.0 == Fault::IndexOutOfRange)
    }
    fn index(&self, stair: &Stair) -> u64 {
        if self.0 == Fault::IndexCollides {
            stair.height % 7
        } else {
            stair.height
        }
    }
    fn state_at(&self, index: u64) -> Stair {
        self.stair(index + u64::from(self.0 == Fault::IndexDoesNotInvert), 0)
    }
}

impl Bidirectional for Stairs {
    fn goals(&self) -> Vec<Stair> {
        if self.0 == Fault::GoalUnlisted {
            vec![]
        } else {
            vec![self.stair(9, 0)]
        }
    }
    fn predecessors(&self, stair: &Stair, previous: &mut Successors<u64, Stair>) {
        for step in 1..=stair.height.min(if self.0 == Fault::PredecessorMissing {
            1
        } else {
            2
        }) {
            previous.push(
                if self.0 == Fault::PredecessorMisnamed {
                    1
                } else {
                    step
                },
                self.stair(stair.height - step, 0),
            );
        }
    }
}

fn flaw(fault: Fault) -> Option<Flaw> {
    let stairs = Stairs(fault, Cell::new(0));
    Search::new(&stairs)
        .check_indexed(100)
        .and(Search::new(&stairs).check_bidirectional(100))
        .err()
}

#[test]
fn a_sound_puzzle_passes_and_the_budget_is_kept() {
    assert_eq!(flaw(Fault::Nothing), None);
    let coverage = |budget| {
        check(&Stairs(Fault::Nothing, Cell::new(0)), budget)
            .map(|seen| (seen.states, seen.complete))
    };
    assert_eq!(
        [coverage(4), coverage(100)],
        [Ok((4, false)), Ok((10, true))]
    );
}

#[test]
fn each_fault_is_named_with_a_counterexample() {
    for (fault, kind, words) in [
        (
            Fault::EstimateTooHigh,
            FlawKind::Estimate,
            "is 2, but the moves [2] reach a goal for a cost of 1",
        ),
        (
            Fault::EstimateAtGoal,
            FlawKind::Estimate,
            "is 1, but that is a goal",
        ),
        (
            Fault::FalseDeadEnd,
            FlawKind::Estimate,
            "marks a dead end, but the moves",
        ),
        (
            Fault::MovesChange,
            FlawKind::Unstable,
            "the successors of Stair { height: 0",
        ),
        (
            Fault::HashSeesMore,
            FlawKind::Hash,
            "but their hashes differ",
        ),
        (
            Fault::MovesSeeMore,
            FlawKind::Equality,
            "only one can reach Stair { height: 4",
        ),
        (
            Fault::IndexOutOfRange,
            FlawKind::Index,
            "has the index 9, but `state_count` is 9",
        ),
        (
            Fault::IndexCollides,
            FlawKind::Index,
            "both have the index 0",
        ),
        (
            Fault::IndexDoesNotInvert,
            FlawKind::Index,
            "`state_at(0)` is Stair { height: 1",
        ),
        (
            Fault::PredecessorMissing,
            FlawKind::Predecessors,
            "2 leads from Stair { height: 0",
        ),
        (
            Fault::PredecessorMisnamed,
            FlawKind::Predecessors,
            "by 1, but that move does not lead there",
        ),
        (
            Fault::GoalUnlisted,
            FlawKind::Goals,
            "`goals` does not list it",
        ),
    ] {
        let flaw = flaw(fault).unwrap_or_else(|| panic!("{fault:?} was missed"));
        assert!(
            flaw.kind() == kind && flaw.to_string().contains(words),
            "{fault:?}: {flaw:?}"
        );
    }
}

#[test]
fn an_estimate_that_no_plan_in_reach_can_test_is_called_untested() {
    let stairs = Stairs(Fault::EstimateTooHigh, Cell::new(0));
    let coverage = Search::new(&stairs).check(3).unwrap();
    assert_eq!(coverage.estimates_tested, 0);
    assert!(coverage.to_string().contains("admissibility went untested"));

    let flaw = Search::new(&stairs).check_consistent(3).unwrap_err();
    assert_eq!(flaw.kind(), FlawKind::Inconsistent);
    assert!(flaw.to_string().contains("falls from 9"), "{flaw}");

    let sound = Stairs(Fault::Nothing, Cell::new(0));
    let coverage = Search::new(&sound).check_consistent(100).unwrap();
    assert_eq!(coverage.estimates_tested, 10);
}
