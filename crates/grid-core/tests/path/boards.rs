//! Other grids against the Bellman-Ford algorithm, and squares against their own tuned searches.

use std::collections::BTreeMap;

use fastrand::Rng;
use grid_core::path::{BoardPath, BoardTerrain, NoPath, Terrain};
use grid_core::{
    Board, Cubes, Direction, Hexagons, Limit, Limits, Numbering, Pos, Size, Size3, Squares,
    Tessellation, ThinWalls,
};
use itertools::Itertools;

use crate::world::{Palette, assert_close};

/// The steps that a terrain should allow, each with its cost.
struct Steps<Cell>(BTreeMap<(Cell, Cell), f64>);

impl<Cell: Copy + Ord> Steps<Cell> {
    fn new<G: Tessellation<Cell = Cell>>(
        weights: &Board<G, Option<f64>>,
        allows: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut steps = BTreeMap::new();
        for from in weights.find_all(Option::is_some) {
            for (to, &weight) in weights.neighbours(from) {
                if let Some(weight) = weight.filter(|_| allows(from, to)) {
                    steps.insert((from, to), weight);
                }
            }
        }
        Self(steps)
    }

    fn costs_from(&self, start: Cell) -> BTreeMap<Cell, f64> {
        let mut costs = BTreeMap::from([(start, 0.0)]);
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for (&(from, to), weight) in &self.0 {
                if let Some(offer) = costs.get(&from).map(|cost| cost + weight)
                    && costs.get(&to).is_none_or(|&known| offer < known)
                {
                    costs.insert(to, offer);
                    has_changed = true;
                }
            }
        }
        costs
    }

    fn checked_cost(&self, path: &BoardPath<Cell>) -> f64 {
        let steps = path.cells().iter().copied().tuple_windows();
        assert_close(Some(path.cost()), steps.map(|step| self.0.get(&step)).sum());
        path.cost()
    }
}

fn random_weights<G: Tessellation>(rng: &mut Rng, grid: G, size: Size3) -> Board<G, Option<f64>> {
    let palette = Palette::random(rng);
    let solid_share = [0.1, 0.4, 0.6][rng.usize(..3)];
    Board::from_fn(grid, size, |_| {
        (rng.f64() > solid_share).then(|| palette.weight(rng))
    })
}

fn random_size(rng: &mut Rng) -> Size {
    Size::new(rng.usize(1..14), rng.usize(1..14))
}

/// Returns whether a goal could be reached.
fn check_queries<G: Tessellation>(
    rng: &mut Rng,
    terrain: &BoardTerrain<G>,
    steps: &Steps<G::Cell>,
) -> bool {
    let numbering = terrain.numbering();
    let goal_count = [1, 1, 3, 20][rng.usize(..4)];
    let mut random_cell = || numbering.cell(rng.usize(..numbering.len()));
    let start = random_cell();
    let goals: Vec<G::Cell> = (0..goal_count).map(|_| random_cell()).collect();
    let answer = terrain.finder().path_to_any(start, goals.clone());
    if terrain.weight(start).is_none() {
        assert_eq!(answer, Err(NoPath::StartBlocked.into()));
        return false;
    }

    let costs = steps.costs_from(start);
    let least = goals
        .iter()
        .filter_map(|goal| costs.get(goal))
        .copied()
        .min_by(f64::total_cmp);
    let field = terrain.field(goals.clone());
    assert_close(field.cost(start), least);
    for path in [answer.clone().ok(), field.path(start)] {
        assert_close(path.as_ref().map(|path| steps.checked_cost(path)), least);
        assert!(path.is_none_or(|path| path.start() == start && goals.contains(&path.end())));
    }
    let next = field
        .path(start)
        .and_then(|path| path.cells().get(1).copied());
    assert_eq!(field.step(start), next);
    if let Err(failure) = answer {
        let has_open_goal = goals.iter().any(|&goal| terrain.weight(goal).is_some());
        let reason = if has_open_goal {
            NoPath::WalledOff
        } else {
            NoPath::GoalBlocked
        };
        assert_eq!(failure, reason.into());
    }

    let gap = |cell| {
        let gaps = goals
            .iter()
            .map(|&goal| numbering.tessellation().squared_separation(cell, goal));
        gaps.map(|gap| gap.round() as u64).min()
    };
    let nearest = costs.iter().min_set_by_key(|&(&cell, _)| gap(cell));
    let path = terrain.finder().nearest(start, goals.clone()).unwrap();
    assert_eq!(gap(path.end()), gap(*nearest[0].0));
    let cheapest = nearest
        .iter()
        .map(|&(_, &cost)| cost)
        .min_by(f64::total_cmp);
    assert_close(Some(steps.checked_cost(&path)), cheapest);
    least.is_some()
}

fn check_grid<G: Tessellation>(grid: G, random_size: impl Fn(&mut Rng) -> Size3) {
    let mut rng = Rng::with_seed(1);
    let mut found = 0;
    for _ in 0..60 {
        let size = random_size(&mut rng);
        let mut weights = random_weights(&mut rng, grid, size);
        let mut terrain = BoardTerrain::weighted(&weights, |&weight| weight);
        for _ in 0..3 {
            let steps = Steps::new(&weights, |_, _| true);
            found += usize::from(check_queries(&mut rng, &terrain, &steps));
            let cell = weights.numbering().cell(rng.usize(..size.volume()));
            weights[cell] = rng.bool().then(|| 0.05 + rng.f64());
            terrain.set(cell, weights[cell]);
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn paths_on_hexagons_are_cheapest_in_every_layout() {
    for layout in Hexagons::ALL {
        check_grid(layout, |rng| random_size(rng).into());
    }
}

#[test]
fn paths_through_cubes_are_cheapest() {
    check_grid(Cubes, |rng| {
        Size3::new(rng.usize(1..6), rng.usize(1..7), rng.usize(1..7))
    });
}

#[test]
fn paths_keep_between_thin_walls() {
    let mut rng = Rng::with_seed(1);
    let mut found = 0;
    for _ in 0..150 {
        let size = random_size(&mut rng);
        let mut walls = ThinWalls::new(size);
        for (cell, side) in size
            .cells()
            .cartesian_product([Direction::Right, Direction::Down])
        {
            walls.set(cell, side, rng.f64() < 0.4);
        }
        let weights = Board::new(Squares, size, Some(1.0));
        let steps = Steps::new(&weights, |from, to| walls.neighbours(from).contains(&to));
        found += usize::from(check_queries(
            &mut rng,
            &BoardTerrain::between(walls),
            &steps,
        ));
    }
    assert!(found > 50, "{found}");
}

#[test]
fn squares_through_the_trait_agree_with_their_tuned_searches() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let size = Size::new(rng.usize(1..60), rng.usize(1..60));
        let weights = random_weights(&mut rng, Squares, size.into());
        let general = BoardTerrain::weighted(&weights, |&weight| weight);
        let tuned = Terrain::from_fn(size, |cell| weights[cell]);
        let [start, goal] = [(); 2].map(|()| size.cell(rng.usize(..size.area())));
        let general_costs = general.field([goal]).costs().into_values();
        for (general, tuned) in general_costs
            .into_iter()
            .zip_eq(tuned.field([goal]).costs().into_values())
        {
            assert_close(
                general.is_finite().then_some(general),
                tuned.is_finite().then_some(tuned),
            );
        }
        assert_close(
            general
                .finder()
                .nearest(start, [goal])
                .ok()
                .map(|path| path.cost()),
            tuned
                .finder()
                .nearest(start, [goal])
                .ok()
                .map(|path| path.cost()),
        );
    }
}

#[test]
fn many_trips_on_a_board_have_the_costs_of_their_paths() {
    let mut rng = Rng::with_seed(1);
    let weights = random_weights(&mut rng, Cubes, Size3::new(2, 2, 4));
    let terrain = BoardTerrain::weighted(&weights, |&weight| weight);
    let cells = weights.numbering().cells();
    let trips = cells.clone().cartesian_product(cells).collect_vec();
    let cost = |&(from, to)| terrain.path(from, to).ok().map(|path| path.cost());
    let expected = Ok(trips.iter().map(cost).collect_vec());
    assert_eq!(terrain.finder().costs(&trips), expected);
    #[cfg(feature = "rayon")]
    assert_eq!(terrain.finder().par_costs(&trips), expected);
}

#[test]
fn a_limit_stops_a_search_on_a_board() {
    let terrain = BoardTerrain::from_fn(Numbering::new(Squares, Size::new(9, 9)), |_| Some(1));
    let mut finder = terrain.finder().limits(Limits::new().max_states(3));
    let failure = finder.path(Pos::ORIGIN, Pos::new(8, 8)).unwrap_err();
    assert_eq!(failure.limit(), Some(Limit::States));
    assert_eq!(terrain.path(Pos::new(8, 8), Pos::ORIGIN).unwrap().len(), 16);
}
