//! One query for a path, from its start to its answer, in as many slices as it takes.

use std::fmt;

use super::astar::AStar;
use super::changes::Version;
use super::hadlock::Hadlock;
use super::jump_points::JumpSearch;
use super::no_path::NoPath;
use super::polyline::Path;
use super::scratch::Lease;
use super::terrain::Terrain;
use crate::{Limit, Limits, Meter, NoSolution, Pos};

impl Terrain {
    /// Begins a search for the cheapest path to any of the goals that runs in slices, such as one in
    /// each frame of a game. It is as fast as [`path`](Terrain::path), and borrows nothing.
    ///
    /// ```
    /// use grid_core::{Limits, Mask, Pos, Size, path::Terrain};
    ///
    /// let mut terrain = Terrain::new(&Mask::new(Size::new(2, 300)));
    /// let mut search = terrain.path_in_steps(Pos::ORIGIN, [Pos::new(0, 299)]);
    /// assert!(search.advance(&terrain, Limits::new().max_states(100)).is_err());
    /// terrain.set(Pos::new(0, 50), None);
    /// assert_eq!(search.advance(&terrain, Limits::new())?.len(), 301);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "incremental", alias = "resumable", alias = "time slicing")]
    pub fn path_in_steps(&self, from: Pos, goals: impl IntoIterator<Item = Pos>) -> PathSearch {
        let mut scratch = self.pool.lease();
        scratch.goals.clear();
        scratch.goals.extend(goals);
        PathSearch {
            from,
            suboptimality: 1.0,
            unit_side: self.unit_side,
            may_specialise: true,
            engine: None,
            obstacle: None,
            version: self.changes.version(),
            scratch,
        }
    }
}

#[expect(
    clippy::large_enum_variant,
    reason = "a box would be an allocation a query"
)]
enum Engine {
    JumpPoints(JumpSearch),
    Hadlock(Hadlock),
    AStar(AStar),
}

/// A search between two slices, from [`Terrain::path_in_steps`].
///
/// The map may change between slices, and **the answer is always the one for the map as it is at
/// the last slice**. The search takes each change in where it falls. It starts again only if the
/// path that it finds has been closed or made dearer, if a goal is gained, if a cell becomes
/// cheaper than its heuristic allowed for, or at the first change of ground that had one weight.
#[must_use = "it does nothing until it is advanced"]
pub struct PathSearch {
    from: Pos,
    suboptimality: f64,
    unit_side: usize,
    /// The searches for ground of one weight cannot follow a change, so are not tried after one.
    may_specialise: bool,
    /// `None` until it begins, or begins again.
    engine: Option<Engine>,
    /// Why there is no path for now. The engine waits, since a door that has shut may open again.
    obstacle: Option<NoPath>,
    /// The terrain as the engine last saw it.
    version: Version,
    scratch: Lease,
}

/// Checks the argument of a method `suboptimality`.
#[track_caller]
pub(super) fn checked_suboptimality(factor: f64) -> f64 {
    assert!(
        factor >= 1.0,
        "the suboptimality is 1 or more, not {factor}"
    );
    // So that no priority is infinite.
    factor.min(1e6)
}

impl PathSearch {
    /// As [`Finder::suboptimality`](super::Finder::suboptimality). The search starts again.
    ///
    /// # Panics
    /// Unless the factor is 1 or more.
    #[track_caller]
    pub fn suboptimality(mut self, factor: f64) -> Self {
        self.suboptimality = checked_suboptimality(factor);
        self.engine = None;
        self
    }

    /// Searches on, for the time or the states of `slice`. After a path it starts again, and
    /// after a proof that there is none it goes on if the way reopens.
    ///
    /// For a larger unit, pass either the terrain or [that unit's](Terrain::for_unit).
    ///
    /// # Errors
    /// Why there is no path, or [`NoSolution::Stopped`] if it needs another slice.
    ///
    /// # Panics
    /// If the terrain is that of a unit of another size.
    pub fn advance(
        &mut self,
        terrain: &Terrain,
        slice: Limits,
    ) -> Result<Path, NoSolution<NoPath>> {
        self.run(terrain.for_unit(self.unit_side), &mut Meter::new(slice))
    }

    /// The way to the cell that seems nearest to a goal so far, for a unit that will not wait.
    ///
    /// It is `None` before the first slice and after the last, and may be so after a change.
    #[must_use]
    pub fn closest(&self, terrain: &Terrain) -> Option<Path> {
        let terrain = terrain.for_unit(self.unit_side);
        if terrain.changes.version() != self.version || self.obstacle.is_some() {
            return None;
        }
        match self.engine.as_ref()? {
            Engine::AStar(search)
                if !search.can_follow(&terrain.graph, terrain.landmarks.as_ref()) =>
            {
                None
            }
            Engine::AStar(search) => {
                search.closest(&terrain.graph, terrain.landmarks.as_ref(), &self.scratch)
            }
            Engine::JumpPoints(search) => search.closest(&terrain.graph, &self.scratch),
            Engine::Hadlock(search) => search.closest(&terrain.graph, &self.scratch),
        }
    }

    pub(super) fn run(
        &mut self,
        terrain: &Terrain,
        meter: &mut Meter<'_>,
    ) -> Result<Path, NoSolution<NoPath>> {
        let answer = self.search(terrain, meter);
        match answer.as_ref().err().and_then(NoSolution::limit) {
            Some(Limit::Memory) => {
                self.engine = None;
                self.scratch.discard_tables();
                answer
            }
            Some(limit) => Err(NoSolution::Stopped {
                limit,
                best: None,
                lower_bound: self.lower_bound(terrain) as u64,
            }),
            None if self.obstacle.is_some() => answer,
            None => {
                self.engine = None;
                // What does not fit into this slice is left to the scratch's next user.
                self.scratch.clear(meter).ok();
                answer
            }
        }
    }

    fn lower_bound(&self, terrain: &Terrain) -> f64 {
        match &self.engine {
            Some(Engine::AStar(search)) => search.lower_bound(&terrain.graph, &self.scratch),
            Some(Engine::JumpPoints(search)) => search.lower_bound(&terrain.graph),
            Some(Engine::Hadlock(search)) => search.lower_bound(&terrain.graph),
            None => 0.0,
        }
    }

    fn search(
        &mut self,
        terrain: &Terrain,
        meter: &mut Meter<'_>,
    ) -> Result<Path, NoSolution<NoPath>> {
        self.catch_up(terrain);
        if self.engine.is_none() {
            self.obstacle = None;
        }
        if let Some(obstacle) = self.obstacle {
            return Err(obstacle.into());
        }
        loop {
            let is_fresh = self.engine.is_none();
            if is_fresh {
                self.engine = Some(self.begin(terrain, meter)?);
            }
            let graph = &terrain.graph;
            let path = match (&mut self.engine, terrain.jump_map()) {
                (Some(Engine::JumpPoints(search)), Some(map)) => {
                    search.run(graph, map, &mut self.scratch, meter)?
                }
                (Some(Engine::Hadlock(search)), _) => {
                    search.run(graph, &mut self.scratch, meter)?
                }
                (Some(Engine::AStar(search)), _) => {
                    search.run(graph, terrain.landmarks.as_ref(), &mut self.scratch, meter)?;
                    search.path(graph, &self.scratch)
                }
                _ => None,
            };
            if let Some(path) = path {
                return Ok(path);
            }
            assert!(!is_fresh, "a search must reach a goal of its own region");
            self.engine = None;
        }
    }

    /// Tells the engine of the changes since the last slice, or drops it if it cannot follow them.
    fn catch_up(&mut self, terrain: &Terrain) {
        let seen = std::mem::replace(&mut self.version, terrain.changes.version());
        let has_changed = seen != self.version;
        if self.engine.is_none() {
            return;
        }
        match self.engine.take() {
            Some(Engine::JumpPoints(_) | Engine::Hadlock(_)) if has_changed => {
                self.may_specialise = false;
            }
            Some(Engine::AStar(mut search)) => {
                if !search.can_follow(&terrain.graph, terrain.landmarks.as_ref())
                    || has_changed && !self.review_targets(terrain)
                {
                    return;
                }
                let Some(changes) = terrain.changes.since(seen) else {
                    return;
                };
                for changed in changes {
                    search.follow(&terrain.graph, &self.scratch, changed as usize);
                }
                self.engine = Some(Engine::AStar(search));
            }
            engine => self.engine = engine,
        }
    }

    /// Notes whether any goal can be reached, and tells whether all that can are among the targets.
    ///
    /// A target that is cut off stays one. It only weakens the heuristic.
    fn review_targets(&mut self, terrain: &Terrain) -> bool {
        let targets = self.scratch.targets.clone();
        self.obstacle = self.find_targets(terrain).err();
        let reachable = std::mem::replace(&mut self.scratch.targets, targets);
        let is_target = |goal| self.scratch.targets.binary_search(goal).is_ok();
        reachable.iter().all(is_target)
    }

    /// Lists the goals that can be reached, and returns the start's index.
    fn find_targets(&mut self, terrain: &Terrain) -> Result<usize, NoPath> {
        let start = terrain
            .graph
            .open_index(self.from)
            .ok_or(NoPath::StartBlocked)?;
        let home = terrain.region(self.from);
        let scratch = &mut *self.scratch;
        let mut reason = NoPath::GoalBlocked;
        scratch.targets.clear();
        for &goal in &scratch.goals {
            if let Some(index) = terrain.graph.open_index(goal) {
                reason = NoPath::WalledOff;
                if terrain.region(goal) == home {
                    scratch.targets.push(index as u32);
                }
            }
        }
        scratch.targets.sort_unstable();
        scratch.targets.dedup();
        if scratch.targets.is_empty() {
            return Err(reason);
        }
        Ok(start)
    }

    fn begin(
        &mut self,
        terrain: &Terrain,
        meter: &mut Meter<'_>,
    ) -> Result<Engine, NoSolution<NoPath>> {
        let start = self.find_targets(terrain)?;
        let graph = &terrain.graph;
        let scratch = &mut *self.scratch;
        scratch.prepare(graph.layout.len(), meter)?;
        if let [goal] = scratch.targets[..]
            && self.may_specialise
        {
            let goal = graph.layout.cell(goal as usize);
            if terrain.jump_map().is_some() {
                return Ok(Engine::JumpPoints(JumpSearch::new(
                    graph, self.from, goal, scratch,
                )));
            }
            // On such ground landmarks help among walls, and only A* can use them.
            if graph.has_equal_steps() && terrain.landmarks.is_none() {
                return Ok(Engine::Hadlock(Hadlock::new(
                    graph, self.from, goal, scratch,
                )));
            }
        }
        let search = AStar::new(
            graph,
            terrain.landmarks.as_ref(),
            start,
            self.suboptimality,
            scratch,
            &mut meter.memory,
        )?;
        Ok(Engine::AStar(search))
    }
}

impl fmt::Debug for PathSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathSearch")
            .field("from", &self.from)
            .field("goals", &self.scratch.goals)
            .finish_non_exhaustive()
    }
}
