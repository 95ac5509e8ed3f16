//! pathfinding in its best plain form: a `u32` a cell, a solid border, whole-numbered costs, and no
//! allocation for each cell.

use grid_core::path::{Diagonals, Terrain};
use grid_core::{Mask, Pos, Regions, Size};
use pathfinding::prelude::{astar, dijkstra_all};

/// A cost that is equal to any within a millionth of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost(pub(crate) f64);

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        (self.0 - other.0).abs() <= 1e-6 * self.0
    }
}

/// Random ends in the largest region, at least `apart` steps apart.
pub(crate) fn trips(mask: &Mask, count: usize, apart: u64) -> Vec<(Pos, Pos)> {
    let regions = mask.open().components();
    let largest = regions.iter().max_by_key(|region| region.area());
    let cells: Vec<Pos> = largest.unwrap().cells().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_cell = || cells[rng.usize(..cells.len())];
    std::iter::repeat_with(|| (random_cell(), random_cell()))
        .filter(|&(from, to)| from.manhattan(to) >= apart)
        .take(count)
        .collect()
}

pub(crate) struct Peer {
    /// In multiples of `1 / weight_scale`; 0 is solid.
    weights: Vec<u32>,
    weight_scale: f64,
    stride: u32,
    has_diagonals: bool,
    straight: u64,
    diagonal: u64,
}

impl Peer {
    /// No weight may be below 1. Multiplied by `weight_scale`, each is rounded to a whole number.
    pub(crate) fn new(terrain: &Terrain, diagonals: Diagonals, weight_scale: f64) -> Self {
        let size = Size::new(terrain.size().height() + 2, terrain.size().width() + 2);
        let weight = |cell: Pos| {
            let weight = terrain.weight(Pos::new(cell.row - 1, cell.col - 1));
            (weight.unwrap_or(0.0) * weight_scale).round() as u32
        };
        let has_diagonals = diagonals != Diagonals::Never;
        Self {
            weights: size.cells().map(weight).collect(),
            weight_scale,
            stride: size.width() as u32,
            has_diagonals,
            straight: if has_diagonals { 470_832 } else { 1 },
            diagonal: if has_diagonals { 665_857 } else { 2 },
        }
    }

    fn index(&self, cell: Pos) -> u32 {
        (cell.row + 1) as u32 * self.stride + (cell.col + 1) as u32
    }

    fn weight(&self, index: u32) -> u64 {
        self.weights[index as usize].into()
    }

    #[expect(
        clippy::cast_precision_loss,
        reason = "costs are compared to six digits"
    )]
    fn unscaled(&self, cost: u64) -> f64 {
        cost as f64 / self.straight as f64 / self.weight_scale
    }

    /// Each open neighbour, with the length of the step.
    #[inline]
    fn steps(&self, at: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let is_open = |index| self.weight(index) != 0;
        let sides = [at - self.stride, at + 1, at + self.stride, at - 1];
        let mut steps = [(0, 0); 8];
        let mut count = 0;
        for (number, side) in sides.into_iter().enumerate() {
            if !is_open(side) {
                continue;
            }
            steps[count] = (side, self.straight);
            count += 1;
            let next_side = sides[(number + 1) % 4];
            let corner = side + next_side - at;
            if self.has_diagonals && is_open(next_side) && is_open(corner) {
                steps[count] = (corner, self.diagonal);
                count += 1;
            }
        }
        steps.into_iter().take(count)
    }

    /// The least cost, by `astar`. The weights must be whole.
    pub(crate) fn cost(&self, from: Pos, to: Pos) -> Option<Cost> {
        let goal = self.index(to);
        let moves = |&at: &u32| {
            self.steps(at)
                .map(|(next, length)| (next, length * self.weight(next)))
        };
        let estimate = |&at: &u32| {
            let cell = Pos::new((at / self.stride) as i32 - 1, (at % self.stride) as i32 - 1);
            cell.octile(to, self.straight, self.diagonal)
        };
        let (_, cost) = astar(&self.index(from), moves, estimate, |&at| at == goal)?;
        Some(Cost(self.unscaled(cost)))
    }

    /// The sum of all cells' costs to the goal, by `dijkstra_all`.
    pub(crate) fn field_sum(&self, goal: Pos) -> Cost {
        let backwards = |&at: &u32| {
            let weight = self.weight(at);
            self.steps(at)
                .map(move |(previous, length)| (previous, length * weight))
        };
        let field = dijkstra_all(&self.index(goal), backwards);
        Cost(field.values().map(|&(_, cost)| self.unscaled(cost)).sum())
    }
}
