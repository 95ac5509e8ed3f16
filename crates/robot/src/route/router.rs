use std::fmt;

use grid_core::NoSolution;
use grid_core::lattice::{Lattice, Place};
use grid_core::search::Report;
use grid_core::{
    Bidirectional, Grid, Limit, Limits, Meter, Outcome, Plan, Search, StateSpace, Stats,
};
use itertools::Itertools;

use super::bounded_astar::bounded_astar;
use crate::{Move, Pose, Robot};

/// A way to find a route. All find the fewest moves, perhaps by different routes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Engine {
    /// `Bfs` for a 2×1 body on up to 128×128 cells. Otherwise an A* of its own for as long as it makes progress,
    /// then the wavefront.
    #[default]
    Auto,
    /// pathfinding's breadth-first search, linear in the poses nearer than the goal.
    Bfs,
    /// A*: fast where little is in the way.
    AStar,
    /// The word-parallel search of `grid_core::lattice`: the fastest on cluttered maps, and where there is no route.
    Wavefront,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["auto", "bfs", "astar", "wavefront"][*self as usize])
    }
}

/// What a [`Router`] returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Route {
    /// The outcome, and the work of all the engines that ran.
    pub report: Report<Pose, Move>,
    /// The engine that answered; never `Auto`, whose own A* is called `AStar` too.
    pub engine: Engine,
}

impl Route {
    /// The work of all the engines that ran.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.report.stats
    }

    /// The plan alone, without the statistics.
    ///
    /// # Errors
    /// If there is no route, or a limit stopped the search.
    pub fn into_plan(self) -> Result<Plan<Pose, Move>, NoSolution> {
        self.report.into_plan()
    }
}

/// One search for a robot: set its options, then call [`route`](Router::route) or [`distances`](Router::distances).
#[must_use = "a router does nothing until it is asked for a route"]
pub struct Router<'a> {
    robot: &'a Robot,
    engine: Engine,
    limits: Limits,
    listener: Box<dyn FnMut(Stats) + Send + 'a>,
    /// The work of the stages so far.
    spent: Stats,
}

impl<'a> Router<'a> {
    /// A search with [`Engine::Auto`] and no limits.
    pub fn new(robot: &'a Robot) -> Self {
        Self {
            robot,
            engine: Engine::Auto,
            limits: Limits::new(),
            listener: Box::new(|_| ()),
            spent: Stats::default(),
        }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Gives up at these limits, in place of any given before.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `listener` about twenty times a second.
    pub fn on_progress(self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        Self {
            listener: Box::new(listener),
            ..self
        }
    }

    /// Finds a route of the **fewest moves**, or proves that there is none.
    ///
    /// Time and memory are at worst linear in the cells.
    ///
    /// ```
    /// use robot::{Robot, Router};
    ///
    /// let robot = Robot::builder("...\n#..".parse()?).build()?;
    /// assert_eq!(Router::new(&robot).route().into_plan()?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(mut self) -> Route {
        let robot = self.robot;
        let is_small = robot.body().area() == 2 && robot.map().size().area() <= 128 * 128;
        let engine = match self.engine {
            Engine::Auto if is_small => Engine::Bfs,
            Engine::Auto => Engine::AStar,
            chosen => chosen,
        };
        let report = match engine {
            _ if robot.goals().is_empty() => Report::new(Outcome::Unsolvable, Stats::default()),
            Engine::Bfs => self.search(robot).bfs(),
            Engine::AStar if self.engine == Engine::Auto => match self.bounded_astar() {
                Some(report) => report,
                None => return self.engine(Engine::Wavefront).route(),
            },
            Engine::AStar => self.search(robot).astar(),
            Engine::Auto | Engine::Wavefront => self.wavefront(),
        };
        Route {
            report: Report::new(report.outcome, self.spent + report.stats),
            engine,
        }
    }

    /// For each cell, the fewest moves until the body covers it; `None` where it never does.
    ///
    /// It always uses the wavefront, over everything that the body can reach.
    ///
    /// ```
    /// use robot::{Robot, Router};
    ///
    /// let robot = Robot::builder("...\n#..".parse()?).build()?;
    /// assert_eq!(Router::new(&robot).distances()?.row(0).unwrap(), [Some(0), Some(0), Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn distances(mut self) -> Result<Grid<Option<u32>>, Limit> {
        let lattice = self.compile();
        self.search(&lattice).distances()
    }

    /// A search with what is left of the limits.
    fn search<'s, P: StateSpace>(&'s mut self, puzzle: &'s P) -> Search<'s, P> {
        let (spent, listener) = (self.spent, &mut self.listener);
        Search::new(puzzle)
            .limits(self.limits.clone().after(spent))
            .on_progress(move |stats| listener(spent + stats))
    }

    /// A* for as long as it makes progress. `None` if it gave up.
    fn bounded_astar(&mut self) -> Option<Report<Pose, Move>> {
        let mut meter = Meter::new(self.limits.clone()).on_progress(&mut self.listener);
        let Some(outcome) = bounded_astar(self.robot, &mut meter) else {
            self.spent = meter.stats();
            return None;
        };
        Some(Report::new(outcome, meter.stats()))
    }

    fn wavefront(&mut self) -> Report<Pose, Move> {
        let lattice = self.compile();
        let pose = |place: Place| Pose {
            corner: place.cell,
            quarter_turns: place.mode.index() as u8,
        };
        let report = self.search(&lattice).wavefront();
        let outcome = match report.outcome {
            Outcome::Solved(plan) => {
                Outcome::Solved(plan.map(pose, |from, step| step.at(from.cell)))
            }
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped(limit) => Outcome::Stopped(limit),
        };
        Report::new(outcome, report.stats)
    }

    /// The robot as a lattice with one mode for each orientation.
    fn compile(&mut self) -> Lattice<Move> {
        let (robot, clock) = (self.robot, Meter::new(Limits::new()));
        let mut lattice = Lattice::builder(robot.map().clone());
        let modes = robot
            .orientations
            .iter()
            .map(|orientation| lattice.mode(orientation.cells.iter().copied()))
            .collect_vec();
        for (orientation, &from) in robot.orientations.iter().zip(&modes) {
            for rule in &orientation.rules {
                lattice.rule(
                    rule.step,
                    from,
                    modes[usize::from(rule.to)],
                    rule.shift,
                    rule.needs.iter().copied(),
                );
            }
        }
        let place = |pose: Pose| Place::new(pose.corner, modes[usize::from(pose.quarter_turns)]);
        let lattice = lattice.build(place(robot.start), robot.goals().into_iter().map(place));
        self.spent.elapsed += clock.stats().elapsed;
        lattice.expect("a robot fits at its start")
    }
}

impl fmt::Debug for Router<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("engine", &self.engine)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
