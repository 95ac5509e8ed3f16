//! A random terrain beside a plain copy of its weights, which knows the right answers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use grid_core::path::{Diagonals, Field, NoPath, Path, Terrain};
use grid_core::{Connectivity, Grid, NoSolution, Pos, Rect, Size};
use itertools::Itertools;

pub(crate) const RULES: [Diagonals; 3] =
    [Diagonals::Never, Diagonals::NoCutting, Diagonals::Cutting];

/// How the weights of a map are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Palette {
    Uniform(f64),
    /// Mostly 1, so that the map is uniform now and then.
    Puddles,
    Whole(u16),
    Fractions,
    /// So nearly equal that a bucket of the queue holds many different costs.
    Close,
    /// So far apart that a light step vanishes in a heavy sum.
    Extreme,
}

impl Palette {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let all = [
            Self::Uniform(1.0),
            Self::Uniform(1.0),
            Self::Uniform(0.3),
            Self::Puddles,
            Self::Whole(4),
            Self::Whole(8),
            Self::Whole(65535),
            Self::Fractions,
            Self::Close,
            Self::Extreme,
        ];
        all[rng.usize(..all.len())]
    }

    pub(crate) fn weight(self, rng: &mut Rng) -> f64 {
        match self {
            Self::Uniform(weight) => weight,
            Self::Puddles if rng.u16(..300) == 0 => 4.0,
            Self::Puddles => 1.0,
            Self::Whole(heaviest) => rng.u16(1..=heaviest).into(),
            Self::Fractions => 0.1 + 40.0 * rng.f64(),
            Self::Close => 1.0 + rng.f64() / 1000.0,
            Self::Extreme => [1e-6, 1e-6, 1e9, 1e18][rng.usize(..4)],
        }
    }
}

#[track_caller]
pub(crate) fn assert_close(found: Option<f64>, expected: Option<f64>) {
    let is_close = match (found, expected) {
        (Some(found), Some(expected)) => (found - expected).abs() <= 1e-6 * expected,
        (found, expected) => found.is_none() && expected.is_none(),
    };
    assert!(is_close, "found {found:?}, expected {expected:?}");
}

pub(crate) struct World {
    pub(crate) rng: Rng,
    pub(crate) terrain: Terrain,
    weights: Grid<Option<f64>>,
    diagonals: Diagonals,
    palette: Palette,
    /// The side of the unit that the answers are for.
    pub(crate) side: usize,
}

impl World {
    /// Some are wider or higher than a tile of the region labels.
    pub(crate) fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let size = match rng.u8(..10) {
            0 => Size::new(rng.usize(60..75), rng.usize(60..75)),
            1 => Size::new(rng.usize(60..140), rng.usize(1..12)),
            2 | 3 => Size::new(rng.usize(1..12), rng.usize(60..140)),
            _ => Size::new(rng.usize(1..25), rng.usize(1..25)),
        };
        let unit_side = [1, 1, 1, 2, 3][rng.usize(..5)];
        let solid_share =
            [0.02, 0.1, 0.25, 0.4][rng.usize(..4)] / f64::from((unit_side * unit_side) as u8);
        let palette = Palette::random(&mut rng);
        let weights = Grid::from_fn(size, |_| {
            (rng.f64() > solid_share).then(|| palette.weight(&mut rng))
        });
        let diagonals = RULES[[0, 1, 1, 2][rng.usize(..4)]];
        let mut terrain = Terrain::weighted(&weights, |&weight| weight).diagonals(diagonals);
        terrain.for_unit(unit_side);
        let landmarks = [0, 0, 1, 3, 12][rng.usize(..5)];
        terrain
            .prepare_landmarks(landmarks, grid_core::Limits::new())
            .unwrap();
        Self {
            rng,
            terrain,
            weights,
            diagonals,
            palette,
            side: unit_side,
        }
    }

    /// The terrain that the answers are for.
    pub(crate) fn view(&self) -> &Terrain {
        self.terrain.for_unit(self.side)
    }

    pub(crate) fn random_cell(&mut self) -> Pos {
        let size = self.weights.size();
        size.cell(self.rng.usize(..size.area()))
    }

    pub(crate) fn random_goals(&mut self) -> Vec<Pos> {
        let count = [1, 1, 1, 2, 9, 30][self.rng.usize(..6)];
        (0..count).map(|_| self.random_cell()).collect()
    }

    /// Opens, closes or reweighs the cell.
    pub(crate) fn change(&mut self, cell: Pos) {
        let weight = match self.rng.u8(..40) {
            0 => Some(self.palette.weight(&mut self.rng) / 3.0),
            1..14 => None,
            _ => Some(self.palette.weight(&mut self.rng)),
        };
        self.weights[cell] = weight;
        self.terrain.set(cell, weight);
    }

    pub(crate) fn change_some(&mut self, most: usize) {
        for _ in 0..self.rng.usize(..=most) {
            let cell = self.random_cell();
            self.change(cell);
        }
    }

    /// The heaviest cell under the unit, if it fits.
    pub(crate) fn weight(&self, corner: Pos) -> Option<f64> {
        let mut heaviest = 0.0_f64;
        for cell in Rect::new(corner, Size::new(self.side, self.side)).cells() {
            heaviest = heaviest.max((*self.weights.get(cell)?)?);
        }
        Some(heaviest)
    }

    /// The cost of a step between neighbours, if it is allowed.
    fn step_cost(&self, from: Pos, to: Pos) -> Option<f64> {
        self.weight(from)?;
        let weight = self.weight(to)?;
        if from.manhattan(to) == 1 {
            return Some(weight);
        }
        let beside = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
        let open_beside = beside.iter().filter_map(|&cell| self.weight(cell)).count();
        let is_allowed = match self.diagonals {
            Diagonals::Never => false,
            Diagonals::NoCutting => open_beside == 2,
            Diagonals::Cutting => open_beside >= 1,
        };
        is_allowed.then_some(weight * std::f64::consts::SQRT_2)
    }

    fn dijkstra(
        &self,
        sources: &[Pos],
        step_cost: impl Fn(Pos, Pos) -> Option<f64>,
    ) -> Grid<Option<f64>> {
        let mut costs = Grid::new(self.weights.size(), None);
        let open = sources.iter().filter(|&&cell| self.weight(cell).is_some());
        // Costs are not negative, so they sort as their bits do.
        let mut heap: BinaryHeap<_> = open.map(|&cell| Reverse((0, cell))).collect();
        while let Some(Reverse((bits, cell))) = heap.pop() {
            if costs[cell].is_some() {
                continue;
            }
            let cost = f64::from_bits(bits);
            costs[cell] = Some(cost);
            for next in cell.neighbours(Connectivity::Eight) {
                if costs.get(next) == Some(&None)
                    && let Some(step) = step_cost(cell, next)
                {
                    heap.push(Reverse(((cost + step).to_bits(), next)));
                }
            }
        }
        costs
    }

    pub(crate) fn costs_from(&self, start: Pos) -> Grid<Option<f64>> {
        self.dijkstra(&[start], |cell, next| self.step_cost(cell, next))
    }

    pub(crate) fn least_cost(&self, start: Pos, goals: &[Pos]) -> Result<f64, NoPath> {
        self.weight(start).ok_or(NoPath::StartBlocked)?;
        if goals.iter().all(|&goal| self.weight(goal).is_none()) {
            return Err(NoPath::GoalBlocked);
        }
        let costs = self.costs_from(start);
        let reached = goals.iter().filter_map(|&goal| costs[goal]);
        reached.min_by(f64::total_cmp).ok_or(NoPath::WalledOff)
    }

    /// Every step is allowed, and they add up to the path's cost.
    #[track_caller]
    pub(crate) fn check_steps(&self, path: &Path) {
        let steps = path.cells().tuple_windows();
        let cost = steps.map(|(from, to)| self.step_cost(from, to)).sum();
        assert_close(Some(path.cost()), cost);
        assert_eq!(path.len() + 1, path.cells().count());
    }

    /// The answer is a path within this factor of the least cost, or the right reason why not.
    #[track_caller]
    pub(crate) fn check_answer(
        &self,
        answer: &Result<Path, NoSolution<NoPath>>,
        start: Pos,
        goals: &[Pos],
        factor: f64,
    ) {
        let least = self.least_cost(start, goals);
        let Ok(path) = answer else {
            assert_eq!(
                answer.clone().err(),
                least.err().map(NoSolution::Unsolvable)
            );
            return;
        };
        self.check_steps(path);
        assert!(path.start() == start && goals.contains(&path.end()));
        let most = least.unwrap() * factor * (1.0 + 1e-6);
        assert!(path.cost() <= most, "{} is above {most}", path.cost());
    }

    /// Every cell has its least cost, and a step that is on a cheapest path.
    #[track_caller]
    pub(crate) fn check_field(&self, field: &Field, goals: &[Pos]) {
        let expected = self.dijkstra(goals, |cell, previous| self.step_cost(previous, cell));
        for (cell, &cost) in expected.iter() {
            assert_close(field.cost(cell), cost);
            match field.step(cell) {
                Some(next) => {
                    let by_the_step = self.step_cost(cell, next).unwrap() + expected[next].unwrap();
                    assert_close(Some(by_the_step), cost);
                }
                None => assert!(cost.is_none() || goals.contains(&cell)),
            }
        }
        for (cell, _) in field.within(f64::MAX).step_by(37) {
            assert!(goals.contains(&field.path(cell).unwrap().end()));
        }
    }
}
