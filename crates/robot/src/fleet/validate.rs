//! The rules, for anyone's plan.

use grid_core::Pos;
use hashbrown::HashMap;

use super::Fleet;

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
    /// ```
    /// use robot::fleet::{Fleet, Violation};
    /// use robot::grid_core::Pos;
    ///
    /// let (a, b) = (Pos::new(0, 0), Pos::new(0, 1));
    /// let fleet = Fleet::new("..".parse()?, [(a, b), (b, a)])?;
    /// assert_eq!(fleet.validate(&[[a, b], [b, a]]), Err(Violation::Swap { tick: 1, robots: [0, 1] }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first collision or illegal step.
    pub fn validate(&self, paths: &[impl AsRef<[Pos]>]) -> Result<(), Violation> {
        let (paths, trips): (Vec<&[Pos]>, _) =
            (paths.iter().map(AsRef::as_ref).collect(), self.trips());
        if paths.len() != trips.len() {
            return Err(Violation::Count {
                paths: paths.len(),
                robots: trips.len(),
            });
        }
        if let Some(robot) =
            (0..trips.len()).find(|&robot| paths[robot].first() != Some(&trips[robot].0))
        {
            return Err(Violation::Start { robot });
        }
        let at = |robot: usize, tick: usize| paths[robot][tick.min(paths[robot].len() - 1)];
        let mut taken = HashMap::new();
        for tick in 1..paths.iter().map(|path| path.len()).max().unwrap_or(0) {
            taken.clear();
            for robot in 0..paths.len() {
                let (from, to) = (at(robot, tick - 1), at(robot, tick));
                if !self.map().is_open(to) || from.manhattan(to) > 1 {
                    return Err(Violation::Step {
                        tick,
                        robot,
                        from,
                        to,
                    });
                }
                if let Some(&other) = taken.get(&from).filter(|&&other| at(other, tick - 1) == to) {
                    return Err(Violation::Swap {
                        tick,
                        robots: [other, robot],
                    });
                }
                if let Some(other) = taken.insert(to, robot) {
                    return Err(Violation::Collision {
                        tick,
                        robots: [other, robot],
                        cell: to,
                    });
                }
            }
        }
        let astray = (0..trips.len()).find(|&robot| at(robot, usize::MAX) != trips[robot].1);
        astray.map_or(Ok(()), |robot| Err(Violation::Goal { robot }))
    }
}
