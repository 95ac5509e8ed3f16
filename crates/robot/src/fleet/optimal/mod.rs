//! The least sum of costs.
//!
//! Large neighbourhood search lowers the cost of the best plan, and conflict-based search raises
//! the lower bound until they meet. Where a tiny floor is crowded that is slow, so A* over the joint
//! states runs too. The three take turns by counts of steps, so the result is the same on every run.

mod branching;
mod cbs;
mod constraint;
mod mdd;
mod node;
mod vertex_cover;

use grid_core::{Budget, Limit, Meter, Outcome, Search};

use super::improve::Lns;
use super::instance::Instance;
use super::joint;
use super::track::{Track, total_cost};
use cbs::{Cbs, Verdict};

/// The joint states are tried if the robots can stand in no more ways than this.
const MOST_JOINT_STATES: u64 = 1 << 32;
/// The steps of a turn double from the least to the most.
const LEAST_STEPS: u64 = 1 << 12;
const MOST_STEPS: u64 = 1 << 19;

/// Lowers the cost of the tracks and raises the bound, until they are equal. At a limit, both are
/// the best so far.
pub(super) fn prove(
    instance: &Instance,
    tracks: &mut Vec<Track>,
    lower_bound: &mut u64,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    if total_cost(tracks) == *lower_bound {
        return Ok(());
    }
    meter.hold(Lns::bytes(instance, tracks, 1) + Cbs::bytes(instance))?;
    let mut lns = Lns::new(instance, tracks, 1);
    let mut cbs = Cbs::new(instance);
    let result = take_turns(
        instance,
        &mut lns,
        &mut cbs,
        &mut Budget::new().within(meter).start(),
    );
    *lower_bound = cbs.lower_bound().clamp(*lower_bound, lns.cost());
    if let Some(cheaper) = result? {
        *tracks = cheaper;
    }
    *lower_bound = total_cost(tracks);
    Ok(())
}

/// The cheapest tracks, or `None` if those of the neighbourhood search are.
fn take_turns(
    instance: &Instance,
    lns: &mut Lns<'_>,
    cbs: &mut Cbs<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Track>>, Limit> {
    let ways_to_stand = (0..instance.robots())
        .map(|placed| (instance.floor.len() - placed) as u64)
        .fold(1, u64::saturating_mul);
    let mut joint =
        (ways_to_stand <= MOST_JOINT_STATES).then(|| Search::new(instance).astar_in_steps());
    let mut steps = LEAST_STEPS;
    loop {
        let end = meter.stats().states + steps;
        while lns.can_gain() && meter.stats().states < end {
            lns.round(meter)?;
        }
        if !lns.can_gain() {
            return Ok(None);
        }
        match cbs.turn(lns.cost(), 8 * steps, meter)? {
            Verdict::Cheaper(tracks) => return Ok(Some(tracks)),
            Verdict::NoneCheaper => return Ok(None),
            Verdict::Undecided => {}
        }
        if let Some(running) = &mut joint
            && let Some(report) = running.advance_within(steps / 2, meter)
        {
            match report.outcome {
                Outcome::Solved(plan) => return Ok(Some(joint::tracks(plan.states()))),
                // It is out of memory, and the others go on without it.
                _ => joint = None,
            }
        }
        steps = (2 * steps).min(MOST_STEPS);
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grid_core::{Limits, Mask, Pos, Size};
    use itertools::Itertools;

    use super::*;
    use crate::fleet::problem::Fleet;

    /// Every other row has this share of solid cells, which makes corridors.
    fn random_fleet(rng: &mut Rng, share_solid: f32) -> Fleet {
        let size = Size::new(rng.usize(2..7), rng.usize(3..8));
        let map = Mask::from_fn(size, |cell| cell.row % 2 == 1 && rng.f32() < share_solid);
        let mut starts = map.open_cells().collect_vec();
        let mut goals = starts.clone();
        rng.shuffle(&mut starts);
        rng.shuffle(&mut goals);
        Fleet::new(map, starts.into_iter().zip(goals).take(rng.usize(2..6))).unwrap()
    }

    #[test]
    fn conflict_based_search_alone_finds_the_least_cost_of_the_joint_states() {
        let mut rng = Rng::with_seed(1);
        let mut delayed = 0;
        for round in 0..1500 {
            let fleet = random_fleet(&mut rng, [0.0, 0.4, 0.7][round % 3]);
            let search = Search::new(&fleet).limits(Limits::new().max_states(8000));
            let Ok(plan) = search.astar().into_plan() else {
                continue;
            };
            let instance = fleet.instance();
            let mut cbs = Cbs::new(instance);
            let verdict = cbs.turn(plan.cost() + 4, 50_000, &mut Meter::new(Limits::new()));
            assert!(cbs.lower_bound() <= plan.cost(), "{fleet:?}");
            match verdict.unwrap() {
                Verdict::Cheaper(tracks) => {
                    let path = |track: &Track| -> Vec<Pos> {
                        track.iter().map(|&it| instance.floor.cell(it)).collect()
                    };
                    fleet
                        .validate(&tracks.iter().map(path).collect_vec())
                        .unwrap();
                    assert_eq!(total_cost(&tracks), plan.cost(), "{fleet:?}");
                    delayed += usize::from(plan.cost() > instance.lower_bound());
                }
                Verdict::NoneCheaper => panic!("a plan is lost: {fleet:?}"),
                Verdict::Undecided => {}
            }
        }
        assert!(delayed > 400, "{delayed}");
    }
}
