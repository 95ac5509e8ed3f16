//! A body on its map.

use grid_core::{Direction, GridError, Limit, Mask, Pos, Size};

use super::body::Body;
use super::estimate::Estimate;
use super::moves::Pose;
use super::rules::{Orientation, orientations};

/// Why a routing problem cannot be posed, or [`fewest_moves`](crate::fewest_moves) has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RobotError {
    /// The rows are not a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The body, with its corner at this start, reaches past the edge of a map of this size.
    #[error("at the start {0} the body does not lie within the {1} map")]
    StartOffMap(Pos, Size),
    /// The body at its start covers this solid cell.
    #[error("at its start the body covers the solid cell {0}")]
    StartBlocked(Pos),
    /// This goal is not on a map of this size.
    #[error("the goal {0} is off the {1} map")]
    GoalOffMap(Pos, Size),
    /// The search gave up.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// A body on a map, with its start and its goal.
#[derive(Clone, Debug)]
pub struct Robot {
    map: Mask,
    body: Body,
    pub(crate) start: Pose,
    goal: Pos,
    pub(crate) orientations: Vec<Orientation>,
    pub(crate) estimate: Estimate,
}

impl Robot {
    /// Starts describing a problem: by default `##` goes from the top left to the bottom right, and may turn.
    pub fn builder(map: Mask) -> RobotBuilder {
        RobotBuilder {
            map,
            body: Body::default(),
            start: Pos::ORIGIN,
            goal: None,
            turns: true,
        }
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// The body as it starts.
    #[must_use]
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The cell to reach.
    #[must_use]
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// The cells that the body covers in this pose, in reading order.
    #[must_use]
    pub fn cells(&self, pose: Pose) -> impl ExactSizeIterator<Item = Pos> + Clone {
        self.orientation(pose)
            .cells
            .iter()
            .map(move |&offset| pose.corner + offset)
    }

    /// The pose of the body turned clockwise `quarter_turns` times with its corner at this cell, if it fits there.
    /// A robot that may not turn has no turned poses.
    #[must_use]
    pub fn pose(&self, corner: Pos, quarter_turns: u8) -> Option<Pose> {
        let has_turns = self.orientations[0].rules.len() > Direction::ALL.len();
        let can_be_turned = has_turns || self.body.area() == 1 || quarter_turns.is_multiple_of(4);
        if !can_be_turned || !self.map.size().contains(corner) {
            return None;
        }
        let pose = Pose {
            corner,
            quarter_turns: quarter_turns % self.orientations.len() as u8,
        };
        let fits = self.cells(pose).all(|cell| self.map.is_open(cell));
        fits.then_some(pose)
    }

    #[inline]
    pub(crate) fn orientation(&self, pose: Pose) -> &Orientation {
        // There are one, two or four.
        &self.orientations[usize::from(pose.quarter_turns) & (self.orientations.len() - 1)]
    }
}

/// The options of a [`Robot`].
#[derive(Clone, Debug)]
#[must_use]
pub struct RobotBuilder {
    map: Mask,
    body: Body,
    start: Pos,
    goal: Option<Pos>,
    turns: bool,
}

impl RobotBuilder {
    /// The body as it starts.
    pub fn body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    /// Where the top left corner of the body's bounding box starts.
    pub fn start(self, start: Pos) -> Self {
        Self { start, ..self }
    }

    /// The cell to reach with any cell of the body. A solid goal is allowed, and unsolvable.
    pub fn goal(self, goal: Pos) -> Self {
        Self {
            goal: Some(goal),
            ..self
        }
    }

    /// Whether the body may turn as well as slide.
    pub fn turns(self, turns: bool) -> Self {
        Self { turns, ..self }
    }

    /// Checks the problem, and works out the body's moves.
    ///
    /// # Errors
    /// If the body at its start overlaps a solid cell or the edge, or the goal is off the map.
    pub fn build(self) -> Result<Robot, RobotError> {
        let Self {
            map,
            body,
            start,
            goal,
            turns,
        } = self;
        let size = map.size();
        let cells = body.offsets().iter().map(|&offset| start + offset);
        if !size.contains(start) || !cells.clone().all(|cell| size.contains(cell)) {
            return Err(RobotError::StartOffMap(start, size));
        }
        if let Some(cell) = cells.clone().find(|&cell| map[cell]) {
            return Err(RobotError::StartBlocked(cell));
        }
        let goal = goal.or(size.last()).unwrap_or(start);
        if !size.contains(goal) {
            return Err(RobotError::GoalOffMap(goal, size));
        }
        let orientations = orientations(&body, turns);
        let estimate = Estimate::new(&orientations);
        Ok(Robot {
            map,
            body,
            start: Pose {
                corner: start,
                quarter_turns: 0,
            },
            goal,
            orientations,
            estimate,
        })
    }
}
