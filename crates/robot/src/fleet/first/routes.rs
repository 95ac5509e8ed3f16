//! A route for each robot, for PIBT to follow.

use crate::fleet::floor::{Floor, Vertex};
use crate::fleet::instance::Instance;
use crate::fleet::swap::Guide;

/// One step of a route.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    from: Vertex,
    to: Vertex,
}

/// A robot that has no route, or is off it, heads straight for its goal.
pub(super) struct Routes<'a> {
    instance: &'a Instance,
    /// By robot, sorted.
    links: Vec<Vec<Link>>,
}

impl<'a> Routes<'a> {
    pub(super) fn none(instance: &'a Instance) -> Self {
        Self {
            instance,
            links: vec![Vec::new(); instance.robots()],
        }
    }

    /// The route visits no vertex twice.
    pub(super) fn set(&mut self, robot: usize, route: &[Vertex]) {
        let links = &mut self.links[robot];
        links.clear();
        for step in route.windows(2) {
            links.push(Link {
                from: step[0],
                to: step[1],
            });
        }
        links.sort_unstable();
    }
}

impl Guide for Routes<'_> {
    fn floor(&self) -> &Floor {
        &self.instance.floor
    }

    #[inline]
    fn distance(&self, robot: usize, vertex: Vertex) -> u32 {
        self.instance.distance(robot, vertex)
    }

    #[inline]
    fn next_on_route(&self, robot: usize, vertex: Vertex) -> Option<Vertex> {
        let links = &self.links[robot];
        let index = links.binary_search_by_key(&vertex, |link| link.from).ok()?;
        Some(links[index].to)
    }

    fn has_goal(&self, _: usize) -> bool {
        true
    }
}
