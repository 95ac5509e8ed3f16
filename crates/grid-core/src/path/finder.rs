use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use super::astar::{self, NO_STEP};
use super::jump_points::{self, Waiting};
use super::shared_budget::SharedBudget;
use super::terrain::STEPS;
use super::{Field, Path, Terrain};
use crate::limits::memory::zeros;
use crate::regions::Region;
use crate::search::store::Queue;
use crate::{Limit, NoSolution, Offset, Pos, Stats};

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is solid or off the map.
    #[error("the start is not an open cell")]
    StartBlocked,
    /// Every goal is solid or off the map.
    #[error("the goal is solid")]
    GoalBlocked,
    /// No chain of open cells joins the start to a goal.
    #[error("the goal is walled off from the start")]
    WalledOff,
}

/// The memory of one query, which the next one takes over without clearing it.
pub(super) struct Scratch {
    /// It rises with each query by more than any path can cost.
    pub(super) top: u64,
    /// By index, `top` less the cost. So whatever an earlier query left looks more expensive than any path.
    pub(super) savings: Vec<u64>,
    pub(super) steps: Vec<u8>,
    pub(super) parents: Vec<u32>,
    pub(super) queue: Queue,
    pub(super) heap: BinaryHeap<Waiting>,
    pub(super) stack: Vec<Waiting>,
    goals: Vec<usize>,
}

impl Scratch {
    fn new(length: usize) -> Result<Box<Self>, Limit> {
        let (savings, steps, parents) = (zeros(length)?, zeros(length)?, zeros(length)?);
        let (queue, heap) = (Queue::new(), BinaryHeap::new());
        Ok(Box::new(Self {
            top: 0,
            savings,
            steps,
            parents,
            queue,
            heap,
            stack: Vec::new(),
            goals: Vec::new(),
        }))
    }

    fn begin(&mut self, terrain: &Terrain) {
        let costliest = terrain.lengths()[1] * u64::from(terrain.heaviest.max(1));
        let rise = costliest
            .saturating_mul(terrain.size().area() as u64 + 2)
            .min(u64::MAX - 1);
        if self.top.checked_add(rise + 1).is_none() {
            self.savings.fill(0);
            self.top = 0;
        }
        self.top += rise;
    }
}

/// The memory that no query is using.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "each is moved twice a query")]
pub(super) struct Pool(Mutex<Vec<Box<Scratch>>>);

impl Clone for Pool {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Queries of one [`Terrain`], under limits. It is cheap to make, and a query allocates only its result.
///
/// ```
/// use grid_core::{Pos, path::Terrain};
///
/// let terrain = Terrain::new(&"...#.\n...#.".parse()?);
/// let (from, island) = (Pos::ORIGIN, Pos::new(1, 4));
/// let mut finder = terrain.finder();
/// assert_eq!(finder.path_to_any(from, [island, Pos::new(0, 2), Pos::new(1, 0)])?.cost(), 1.0);
/// assert_eq!(finder.nearest(from, [island])?.end(), Pos::new(1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Finder<'a, 'listener> {
    terrain: &'a Terrain,
    /// It has a lifetime of its own, or the terrain could not change until the finder is dropped.
    budget: SharedBudget<'listener>,
}

impl<'a, 'listener> Finder<'a, 'listener> {
    pub(super) fn new(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            budget: SharedBudget::default(),
        }
    }

    crate::budget_methods!('listener);

    /// The work of its queries so far. A state is a cell or a jump point.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.budget.stats()
    }

    /// The cheapest path. Among equally cheap ones it prefers one with few bends.
    ///
    /// # Errors
    /// Why there is no path.
    pub fn path(&mut self, from: Pos, to: Pos) -> Result<Path, NoSolution<NoPath>> {
        self.path_to_any(from, [to])
    }

    /// The cheapest path to any of the goals.
    ///
    /// # Errors
    /// Why there is no path.
    pub fn path_to_any(
        &mut self,
        from: Pos,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Result<Path, NoSolution<NoPath>> {
        let terrain = self.terrain;
        terrain
            .weight(from)
            .ok_or(NoSolution::Unsolvable(NoPath::StartBlocked))?;
        if 13 * terrain.layout.len() > self.budget.meter().memory.cap {
            return Err(Limit::Memory.into());
        }
        let spare = || {
            terrain
                .pool
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let pooled = spare().pop();
        let mut scratch = pooled.map_or_else(|| Scratch::new(terrain.layout.len()), Ok)?;
        let found = self.search(from, goals, &mut scratch);
        spare().push(scratch);
        found
    }

    fn search(
        &mut self,
        from: Pos,
        goals: impl IntoIterator<Item = Pos>,
        scratch: &mut Scratch,
    ) -> Result<Path, NoSolution<NoPath>> {
        let (terrain, layout) = (self.terrain, self.terrain.layout);
        let mut goals = goals
            .into_iter()
            .filter(|&goal| terrain.weight(goal).is_some())
            .peekable();
        goals
            .peek()
            .ok_or(NoSolution::Unsolvable(NoPath::GoalBlocked))?;
        let regions = terrain.regions.get().filter(|regions| regions.len() > 1);
        let region = |cell| {
            regions
                .and_then(|regions| regions.at(cell))
                .map(Region::index)
        };
        let (home, mut indices) = (region(from), std::mem::take(&mut scratch.goals));
        indices.clear();
        indices.extend(
            goals
                .filter(|&goal| region(goal) == home)
                .filter_map(|goal| layout.index(goal)),
        );
        indices.sort_unstable();
        scratch.begin(terrain);
        let found = match (&terrain.jump_map, &indices[..]) {
            (_, []) => Ok(None),
            (Some(map), &[goal]) => jump_points::search(
                terrain,
                map,
                [from, layout.cell(goal)],
                scratch,
                self.budget.meter(),
            )
            .map(|length| Some(self.through_jump_points(from, goal, length?, scratch))),
            _ => astar::search::<false>(
                terrain,
                layout.index(from).as_slice(),
                &indices,
                scratch,
                self.budget.meter(),
            )
            .map(|found| found.map(|(goal, cost)| self.along_steps(goal, cost, scratch))),
        };
        scratch.goals = indices;
        found?.ok_or_else(|| {
            // The next such query is answered at once.
            terrain.regions();
            NoSolution::Unsolvable(NoPath::WalledOff)
        })
    }

    fn along_steps(&self, goal: usize, cost: u64, scratch: &Scratch) -> Path {
        let layout = self.terrain.layout;
        let before = |&cell: &Pos| {
            let step = Some(scratch.steps[layout.index(cell)?]).filter(|&step| step != NO_STEP)?;
            Some(cell - STEPS[usize::from(step)])
        };
        Path::through(
            std::iter::successors(Some(layout.cell(goal)), before),
            cost,
            self.terrain.lengths()[0],
        )
        .reversed()
    }

    /// From one jump point to the next the way is diagonal first, and then straight.
    fn through_jump_points(&self, from: Pos, goal: usize, length: u64, scratch: &Scratch) -> Path {
        let (terrain, layout) = (self.terrain, self.terrain.layout);
        let (mut index, mut point) = (goal, layout.cell(goal));
        let mut path = Path::through(
            [point],
            length * u64::from(terrain.lightest),
            terrain.lengths()[0],
        );
        while point != from {
            index = scratch.parents[index] as usize;
            let before = layout.cell(index);
            let Offset { rows, cols } = point - before;
            path.extend(
                before + Offset::new(rows.signum(), cols.signum()) * rows.abs().min(cols.abs()),
            );
            path.extend(before);
            point = before;
        }
        path.reversed()
    }

    /// The cheapest path to a goal or, if none can be reached, to the reachable cell that is nearest to any goal by
    /// Euclidean distance; among equals, the cheapest. [`Path::end`] tells which it is.
    ///
    /// # Errors
    /// If the start is not open, there is no goal, or a limit is reached.
    pub fn nearest(
        &mut self,
        from: Pos,
        goals: impl IntoIterator<Item = Pos>,
    ) -> Result<Path, NoSolution<NoPath>> {
        let goals: Vec<Pos> = goals.into_iter().collect();
        match self.path_to_any(from, goals.iter().copied()) {
            Err(NoSolution::Unsolvable(NoPath::GoalBlocked | NoPath::WalledOff)) => {}
            found => return found,
        }
        let (mut least, mut nearest) = (u128::MAX, Vec::new());
        for (first, length) in self
            .terrain
            .regions()
            .at(from)
            .into_iter()
            .flat_map(Region::strips)
        {
            self.budget.meter().tick(1)?;
            for goal in &goals {
                let cell = Pos::new(first.row, goal.col.clamp(first.col, first.col + length - 1));
                let gap = u128::from(cell.row.abs_diff(goal.row)).pow(2)
                    + u128::from(cell.col.abs_diff(goal.col)).pow(2);
                if gap < least {
                    least = gap;
                    nearest.clear();
                }
                nearest.extend((gap == least).then_some(cell));
            }
        }
        self.path_to_any(from, nearest)
    }

    /// [`Terrain::field`] under its limits.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn field(&mut self, goals: impl IntoIterator<Item = Pos>) -> Result<Field, Limit> {
        let (terrain, layout) = (self.terrain, self.terrain.layout);
        let open = goals
            .into_iter()
            .filter(|&goal| terrain.weight(goal).is_some());
        let sources: Vec<usize> = open.filter_map(|goal| layout.index(goal)).collect();
        if 13 * layout.len() > self.budget.meter().memory.cap {
            return Err(Limit::Memory);
        }
        let mut scratch = Scratch::new(0)?;
        (scratch.savings, scratch.steps) = (zeros(layout.len())?, zeros(layout.len())?);
        scratch.begin(terrain);
        if terrain.diagonals == super::Diagonals::Never && terrain.lightest == terrain.heaviest {
            super::breadth_first::field(terrain, &sources, &mut scratch, self.budget.meter())?;
        } else {
            astar::search::<true>(terrain, &sources, &[], &mut scratch, self.budget.meter())?;
        }
        let Scratch {
            top,
            savings,
            steps,
            ..
        } = *scratch;
        Ok(Field {
            layout,
            unit: terrain.lengths()[0],
            top,
            savings,
            steps,
        })
    }
}
