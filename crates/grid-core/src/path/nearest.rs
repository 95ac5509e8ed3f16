//! The cells that lie nearest to any of many goals, as the crow flies, by a k-d tree of the goals.

use crate::Tessellation;

/// A node with no more goals than this is not split.
const LEAF: usize = 8;

/// What the squares of separations may be out by, as centres are rounded.
const SLACK: f64 = 1e-3;

type Point = [f64; 3];

fn centre<G: Tessellation>(tessellation: G, cell: G::Cell) -> Point {
    let centre = tessellation.centre(cell);
    [centre.x, centre.y, tessellation.address(cell).layer.into()]
}

struct Goal<Cell> {
    cell: Cell,
    centre: Point,
}

/// The box around some goals, which are a range of the list.
struct Node {
    low: Point,
    high: Point,
    goals: std::ops::Range<usize>,
    halves: Option<Box<[Node; 2]>>,
}

impl Node {
    /// Reorders the goals, which begin at `first` in the list.
    fn new<Cell>(goals: &mut [Goal<Cell>], first: usize) -> Self {
        let mut low = [f64::INFINITY; 3];
        let mut high = [f64::NEG_INFINITY; 3];
        for goal in goals.iter() {
            for axis in 0..3 {
                low[axis] = low[axis].min(goal.centre[axis]);
                high[axis] = high[axis].max(goal.centre[axis]);
            }
        }
        let mut halves = None;
        if goals.len() > LEAF {
            let extent = |axis: usize| high[axis] - low[axis];
            let widest = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b)));
            let axis = widest.unwrap_or(0);
            let middle = goals.len() / 2;
            goals.select_nth_unstable_by(middle, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
            let (lower, upper) = goals.split_at_mut(middle);
            halves = Some(Box::new([
                Self::new(lower, first),
                Self::new(upper, first + middle),
            ]));
        }
        Self {
            low,
            high,
            goals: first..first + goals.len(),
            halves,
        }
    }

    fn squared_separation(&self, point: Point) -> f64 {
        let outside = |axis: usize| {
            let beyond = (self.low[axis] - point[axis]).max(point[axis] - self.high[axis]);
            beyond.max(0.0).powi(2)
        };
        outside(0) + outside(1) + outside(2)
    }
}

/// Of the cells that it is offered, keeps those that are nearest to a goal.
pub(super) struct NearestCells<G: Tessellation> {
    tessellation: G,
    goals: Vec<Goal<G::Cell>>,
    root: Node,
    /// The square of the separation between each of `cells` and its nearest goal.
    least: f64,
    cells: Vec<G::Cell>,
}

impl<G: Tessellation> NearestCells<G> {
    pub(super) fn new(tessellation: G, goals: &[G::Cell]) -> Self {
        let goal_at = |&cell: &G::Cell| Goal {
            cell,
            centre: centre(tessellation, cell),
        };
        let mut goals: Vec<_> = goals.iter().map(goal_at).collect();
        Self {
            tessellation,
            root: Node::new(&mut goals, 0),
            goals,
            least: f64::MAX,
            cells: Vec::new(),
        }
    }

    /// How far the cell is from the nearest goal.
    pub(super) fn separation(&self, cell: G::Cell) -> f64 {
        let point = centre(self.tessellation, cell);
        self.search(&self.root, cell, point, f64::INFINITY).sqrt()
    }

    /// How far the cells that it keeps are from the nearest goal.
    pub(super) fn least_separation(&self) -> f64 {
        self.least.sqrt()
    }

    pub(super) fn offer(&mut self, cell: G::Cell) {
        let point = centre(self.tessellation, cell);
        let too_far = (self.least + SLACK).next_up();
        let squared = self.search(&self.root, cell, point, too_far);
        if squared >= too_far {
            return;
        }
        if squared < self.least - SLACK {
            self.least = squared;
            self.cells.clear();
        }
        self.cells.push(cell);
    }

    pub(super) fn into_cells(self) -> Vec<G::Cell> {
        self.cells
    }

    /// The least squared separation from a goal of the node, or `least` if none is less.
    fn search(&self, node: &Node, cell: G::Cell, point: Point, mut least: f64) -> f64 {
        if node.squared_separation(point) > least + SLACK {
            return least;
        }
        let Some([lower, upper]) = node.halves.as_deref() else {
            for goal in &self.goals[node.goals.clone()] {
                least = least.min(self.tessellation.squared_separation(cell, goal.cell));
            }
            return least;
        };
        let mut nearer_first = [lower, upper];
        if upper.squared_separation(point) < lower.squared_separation(point) {
            nearer_first.reverse();
        }
        for half in nearer_first {
            least = self.search(half, cell, point, least);
        }
        least
    }
}
