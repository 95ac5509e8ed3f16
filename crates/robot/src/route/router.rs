//! The way to ask for a route, and the choice of an engine.

use std::fmt;

use grid_core::lattice::{Lattice, Place};
use grid_core::search::Report;
use grid_core::{
    Bidirectional, Budget, Grid, Limit, Meter, NoSolution, Outcome, Plan, Search, Stats,
};
use itertools::Itertools;

use super::bounded_astar::bounded_astar;
use super::moves::{Move, Pose};
use super::problem::Robot;
use crate::reason::Reason;

/// Up to this many cells, `auto` leaves the 2×1 body to pathfinding's breadth-first search.
const SMALL_MAP: usize = 128 * 128;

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
        f.pad(match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::AStar => "astar",
            Self::Wavefront => "wavefront",
        })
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
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "Option::is_none")
    )]
    reason: Option<Reason>,
}

impl Route {
    /// The plan, on loan, so that the engine and the statistics can be read beside it.
    ///
    /// # Errors
    /// Why there is no route, or the limit that stopped the search.
    pub fn plan(&self) -> Result<&Plan<Pose, Move>, NoSolution<Reason>> {
        let plan = self.report.plan();
        plan.map_err(|failure| with_reason(failure, self.reason))
    }

    /// The plan alone.
    ///
    /// # Errors
    /// Why there is no route, or the limit that stopped the search.
    pub fn into_plan(self) -> Result<Plan<Pose, Move>, NoSolution<Reason>> {
        let plan = self.report.into_plan();
        plan.map_err(|failure| with_reason(failure, self.reason))
    }
}

fn with_reason(failure: NoSolution, reason: Option<Reason>) -> NoSolution<Reason> {
    failure.map_reason(|_| reason.unwrap_or(Reason::Unrecorded))
}

/// One search for a robot: set its options, then call [`route`](Router::route) or
/// [`distances`](Router::distances).
#[derive(Debug)]
#[must_use = "a router does nothing until it is asked for a route"]
pub struct Router<'a> {
    robot: &'a Robot,
    engine: Engine,
    budget: Budget<'a>,
}

impl<'a> Router<'a> {
    /// A search with [`Engine::Auto`] and no limits.
    pub fn new(robot: &'a Robot) -> Self {
        Self {
            robot,
            engine: Engine::Auto,
            budget: Budget::new(),
        }
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    grid_core::budget_methods!('a);

    /// Finds a route of the **fewest moves**, or proves that there is none, and tells why.
    ///
    /// Time and memory are at worst linear in the cells.
    pub fn route(self) -> Route {
        let robot = self.robot;
        let mut meter = self.budget.start();
        let mut route = search(robot, self.engine, &mut meter);
        if route.report.outcome == Outcome::Unsolvable {
            let start = robot.cells(robot.start).next().unwrap_or(robot.goal());
            let reason = Reason::for_one_cell(robot.map(), start, robot.goal());
            route.reason = Some(reason.unwrap_or(Reason::NoRoom));
        }
        route.report.stats = meter.stats();
        route
    }

    /// For each cell, the fewest moves until the body covers it; `None` where it never does.
    ///
    /// It always uses the wavefront, over everything that the body can reach.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn distances(self) -> Result<Grid<Option<u32>>, Limit> {
        let mut meter = self.budget.start();
        Search::new(&compile(self.robot))
            .within(&mut meter)
            .distances()
    }
}

fn search(robot: &Robot, wanted: Engine, meter: &mut Meter<'_>) -> Route {
    let is_small = robot.body().area() == 2 && robot.map().size().area() <= SMALL_MAP;
    let engine = match wanted {
        Engine::Auto if is_small => Engine::Bfs,
        Engine::Auto => Engine::AStar,
        chosen => chosen,
    };
    let report = match engine {
        _ if robot.goals().is_empty() => Report::new(Outcome::Unsolvable, Stats::default()),
        Engine::Bfs => Search::new(robot).within(meter).bfs(),
        Engine::AStar if wanted == Engine::Auto => {
            let report = bounded_astar(robot, &mut Budget::new().within(meter).start());
            match report {
                Some(report) => report,
                None => return search(robot, Engine::Wavefront, meter),
            }
        }
        Engine::AStar => Search::new(robot).within(meter).astar(),
        Engine::Auto | Engine::Wavefront => wavefront(robot, meter),
    };
    Route {
        report,
        engine,
        reason: None,
    }
}

fn wavefront(robot: &Robot, meter: &mut Meter<'_>) -> Report<Pose, Move> {
    let pose = |place: Place| Pose {
        corner: place.cell,
        quarter_turns: place.mode.index() as u8,
    };
    let report = Search::new(&compile(robot)).within(meter).wavefront();
    let lower_bound = report.lower_bound();
    let outcome = report
        .outcome
        .map(|plan| plan.map(pose, |from, step| step.at(from.cell)));
    Report::new(outcome, report.stats).with_lower_bound(lower_bound)
}

/// The robot as a lattice with one mode for each orientation.
fn compile(robot: &Robot) -> Lattice<Move> {
    let mut lattice = Lattice::builder(robot.map().clone());
    let modes = robot
        .orientations
        .iter()
        .map(|orientation| lattice.mode(orientation.cells.iter().copied()))
        .collect_vec();
    for (orientation, &from) in robot.orientations.iter().zip(&modes) {
        for rule in &orientation.rules {
            let to = modes[usize::from(rule.to)];
            lattice.rule(rule.step, from, to, rule.shift, rule.needs.iter().copied());
        }
    }
    let place = |pose: Pose| Place::new(pose.corner, modes[usize::from(pose.quarter_turns)]);
    let lattice = lattice.build(place(robot.start), robot.goals().into_iter().map(place));
    lattice.expect("a robot fits at its start")
}
