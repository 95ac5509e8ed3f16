//! The least sum of costs. Three methods take turns, by counts of steps, so the result is the same on every run.
//!
//! Large neighbourhood search lowers the cost of the best plan, and conflict-based search raises the lower bound
//! until they meet. Where a tiny map is crowded that is slow, so A* over the joint states takes turns too.

mod branching;
mod cbs;
mod mdd;
mod vertex_cover;

use grid_core::{Limit, Limits, Meter, Outcome, Search};

use super::improve::Lns;
use super::instance::{Instance, Track};
use super::{Fleet, joint};
use cbs::{Cbs, Verdict};

/// The joint states are tried if the robots can stand in no more ways than this.
const MOST_JOINT_STATES: u64 = 1 << 32;

pub(super) fn least(
    fleet: &Fleet,
    instance: &Instance,
    first: &[Track],
    limits: &Limits,
    meter: &mut Meter<'_>,
) -> Result<Vec<Track>, Limit> {
    let mut lns = Lns::new(instance, first, 1, meter)?;
    let ways = (0..instance.robots()).fold(1_u64, |ways, placed| {
        ways.saturating_mul((instance.cells.len() - placed) as u64)
    });
    let mut joint = (ways <= MOST_JOINT_STATES).then(|| Search::new(fleet).astar_in_steps());
    let (mut cbs, mut steps) = (Cbs::new(instance), 1 << 12);
    loop {
        let began = meter.stats().states;
        while lns.cost() > instance.lower_bound() && meter.stats().states < began + steps {
            lns.round(meter)?;
        }
        if lns.cost() == instance.lower_bound() {
            return Ok(lns.best().to_vec());
        }
        match cbs.turn(lns.cost(), 8 * steps, meter)? {
            Verdict::Cheaper(tracks) => return Ok(tracks),
            Verdict::NoneCheaper => return Ok(lns.best().to_vec()),
            Verdict::Undecided => {}
        }
        if let Some(running) = &mut joint {
            match running
                .advance(limits.clone().after(meter.stats()).max_states(steps / 2))
                .map(|it| it.outcome)
            {
                Some(Outcome::Solved(plan)) => return Ok(joint::tracks(plan.states())),
                Some(_) => joint = None,
                None => meter.tick(steps / 2)?,
            }
        }
        steps = (2 * steps).min(1 << 19);
    }
}

#[cfg(test)]
mod tests {
    use grid_core::{Mask, Size};
    use itertools::Itertools;

    use super::*;
    use crate::fleet::instance::total_cost;

    #[test]
    fn conflict_based_search_alone_finds_the_least_cost_of_the_joint_states() {
        let (mut rng, mut delayed) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..1500 {
            let (size, solid) = (
                Size::new(rng.usize(2..7), rng.usize(3..8)),
                [0.0, 0.2, 0.35][round % 3],
            );
            let map = Mask::from_fn(size, |cell| cell.row % 2 == 1 && rng.f32() < 2.0 * solid);
            let [mut starts, mut goals] = [(); 2].map(|()| map.open_cells().collect_vec());
            rng.shuffle(&mut starts);
            rng.shuffle(&mut goals);
            let fleet =
                Fleet::new(map, starts.into_iter().zip(goals).take(rng.usize(2..6))).unwrap();
            let Ok(plan) = Search::new(&fleet)
                .limits(Limits::new().max_states(8000))
                .astar()
                .into_plan()
            else {
                continue;
            };
            let (instance, meter) = (
                fleet.instance.get().unwrap(),
                &mut Meter::new(Limits::new()),
            );
            match Cbs::new(instance)
                .turn(plan.cost() + 4, 50_000, meter)
                .unwrap()
            {
                Verdict::Cheaper(tracks) => {
                    let path = |track: &Track| {
                        track
                            .iter()
                            .map(|&it| instance.cells[it as usize])
                            .collect_vec()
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
