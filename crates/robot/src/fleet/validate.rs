//! The rules, for anyone's plan.

use grid_core::Pos;
use hashbrown::HashMap;

use super::problem::Fleet;

/// The first rule that a plan breaks. Robots are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named by the messages")]
pub enum Violation {
    /// There is not one path for each robot.
    #[error("there are {paths} paths for {robots} robots")]
    Count { paths: usize, robots: usize },
    /// A path does not begin at its robot's start.
    #[error("robot {robot} does not begin at its start")]
    Start { robot: usize },
    /// A robot goes to a cell that is not open, or is no edge neighbour.
    #[error("at tick {tick}, robot {robot} cannot step from {from} to {to}")]
    Step {
        tick: usize,
        robot: usize,
        from: Pos,
        to: Pos,
    },
    /// Two robots share a cell.
    #[error("at tick {tick}, robots {} and {} are both on {cell}", robots[0], robots[1])]
    Collision {
        tick: usize,
        robots: [usize; 2],
        cell: Pos,
    },
    /// Two robots swap cells.
    #[error("at tick {tick}, robots {} and {} swap cells", robots[0], robots[1])]
    Swap { tick: usize, robots: [usize; 2] },
    /// A path does not end at its robot's goal.
    #[error("robot {robot} does not end at its goal")]
    Goal { robot: usize },
}

impl Fleet {
    /// Checks a plan: for each robot, its cell at each tick. A robot stays where its path ends.
    ///
    /// Time is linear in robots × ticks.
    ///
    /// # Errors
    /// The first collision or illegal step.
    pub fn validate(&self, paths: &[impl AsRef<[Pos]>]) -> Result<(), Violation> {
        let paths: Vec<&[Pos]> = paths.iter().map(AsRef::as_ref).collect();
        if paths.len() != self.trips().len() {
            return Err(Violation::Count {
                paths: paths.len(),
                robots: self.trips().len(),
            });
        }
        let trips_and_paths = || self.trips().iter().zip(&paths);
        if let Some(robot) =
            trips_and_paths().position(|((start, _), path)| path.first() != Some(start))
        {
            return Err(Violation::Start { robot });
        }
        let ticks = paths.iter().map(|path| path.len()).max().unwrap_or(0);
        for tick in 1..ticks {
            self.validate_tick(&paths, tick)?;
        }
        match trips_and_paths().position(|((_, goal), path)| path.last() != Some(goal)) {
            Some(robot) => Err(Violation::Goal { robot }),
            None => Ok(()),
        }
    }

    /// Checks the steps that arrive at this tick.
    fn validate_tick(&self, paths: &[&[Pos]], tick: usize) -> Result<(), Violation> {
        let at = |robot: usize, tick: usize| paths[robot][tick.min(paths[robot].len() - 1)];
        let mut taken = HashMap::with_capacity(paths.len());
        for robot in 0..paths.len() {
            let from = at(robot, tick - 1);
            let to = at(robot, tick);
            if !self.map().is_open(to) || from.manhattan(to) > 1 {
                return Err(Violation::Step {
                    tick,
                    robot,
                    from,
                    to,
                });
            }
            if let Some(&other) = taken.get(&from)
                && at(other, tick - 1) == to
            {
                let robots = [other, robot];
                return Err(Violation::Swap { tick, robots });
            }
            if let Some(other) = taken.insert(to, robot) {
                let robots = [other, robot];
                return Err(Violation::Collision {
                    tick,
                    robots,
                    cell: to,
                });
            }
        }
        Ok(())
    }
}
