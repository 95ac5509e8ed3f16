//! A lattice one state at a time: the plain twin of the wavefront.

use super::{Lattice, Mode, Place};
use crate::{Bidirectional, Indexed, Pos, StateSpace, Successors};

impl<N: Clone> StateSpace for Lattice<N> {
    type State = Place;
    type Move = N;

    fn start(&self) -> Place {
        self.start
    }

    fn is_goal(&self, place: &Place) -> bool {
        self.goals.binary_search(place).is_ok()
    }

    fn successors(&self, place: &Place, next: &mut Successors<N, Place>) {
        for rule in &self.rules {
            if rule.motion.from == place.mode && self.allows(rule, place.cell) {
                next.push(rule.name.clone(), rule.motion.after(place.cell));
            }
        }
    }
}

/// Places off the map or in an unknown mode, which can only be starts and have no moves, share the
/// last index.
impl<N: Clone> Indexed for Lattice<N> {
    fn state_count(&self) -> u64 {
        self.map.size().area() as u64 * self.footprints.len() as u64 + 1
    }

    fn index(&self, place: &Place) -> u64 {
        match self.map.size().index(place.cell) {
            Some(cell) if place.mode.index() < self.footprints.len() => {
                cell as u64 * self.footprints.len() as u64 + u64::from(place.mode.0)
            }
            _ => self.state_count() - 1,
        }
    }

    fn state_at(&self, index: u64) -> Place {
        if index == self.state_count() - 1 {
            return Place::new(Pos::new(-1, -1), Mode(0));
        }
        let modes = self.footprints.len() as u64;
        Place::new(
            self.map.size().cell((index / modes) as usize),
            Mode((index % modes) as u32),
        )
    }
}

impl<N: Clone> Bidirectional for Lattice<N> {
    fn goals(&self) -> Vec<Place> {
        self.goals.clone()
    }

    fn predecessors(&self, place: &Place, previous: &mut Successors<N, Place>) {
        for rule in &self.rules {
            let before = rule.motion.before(place.cell);
            if rule.motion.to == place.mode && self.allows(rule, before.cell) {
                previous.push(rule.name.clone(), before);
            }
        }
    }
}
