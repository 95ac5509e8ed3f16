//! A first plan: fast, and complete.

mod lacam;
mod pibt;

use grid_core::{Limit, Meter};

use super::instance::{Instance, NONE, Track};
use pibt::Pibt;

/// A track for each robot, or `None` if there is no plan. Each region is planned on its own, the least busy first.
pub(super) fn tracks(
    instance: &Instance,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Track>>, Limit> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for robot in 0..instance.robots() {
        match groups
            .iter_mut()
            .find(|group| instance.distance(robot, instance.starts[group[0]]) != NONE)
        {
            Some(group) => group.push(robot),
            None => groups.push(vec![robot]),
        }
    }
    groups.sort_by_key(Vec::len);
    let (mut tracks, mut pibt) = (
        vec![Track::default(); instance.robots()],
        Pibt::new(instance),
    );
    for group in groups {
        pibt.robots.clone_from(&group);
        let Some(found) = lacam::search(instance, &mut pibt, meter)? else {
            return Ok(None);
        };
        for (robot, track) in group.into_iter().zip(found) {
            tracks[robot] = track;
        }
    }
    Ok(Some(tracks))
}
