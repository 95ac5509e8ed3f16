//! A game's world of 1024×1024, with weights from 1 to 8 in patches: landmarks, slices and doors.

use std::hint::black_box;
use std::time::{Duration, Instant};

use benches::{maps, report};
use grid_core::path::{Diagonals, Terrain};
use grid_core::{Connectivity, Limits, Mask, Pos, Size};
use hierarchical_pathfinding::prelude::{ManhattanNeighborhood, PathCache, PathCacheConfig};

use super::peer::{Cost, trips};

const SIDE: usize = 1024;
/// As many as can be prepared within a second, with eight neighbours and with four.
const LANDMARKS_WITH_DIAGONALS: usize = 16;
const LANDMARKS_WITHOUT: usize = 24;
const SLICE: Duration = Duration::from_millis(1);

/// The times of many runs of a job, in milliseconds.
#[derive(Default)]
struct Times(Vec<f64>);

impl Times {
    fn measure<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let answer = black_box(job());
        self.0.push(start.elapsed().as_secs_f64() * 1e3);
        answer
    }

    fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    fn percentile(&self, percent: usize) -> f64 {
        let mut times = self.0.clone();
        times.sort_by(f64::total_cmp);
        times[(times.len() - 1) * percent / 100]
    }

    fn print(&self, name: &str) {
        let [median, high, worst] = [50, 99, 100].map(|percent| self.percentile(percent));
        println!("{name:<46} median {median:>8.4} ms   99% {high:>8.4} ms   worst {worst:>8.4} ms");
    }
}

fn worlds() -> [(&'static str, Mask); 2] {
    [
        ("open", Mask::new(Size::new(SIDE, SIDE))),
        ("rooms", maps::rooms(SIDE)),
    ]
}

fn terrain_of(solid: &Mask, diagonals: Diagonals) -> Terrain {
    let weights = maps::patches(SIDE, 16);
    Terrain::from_fn(solid.size(), |cell| {
        solid.is_open(cell).then_some(weights[cell])
    })
    .diagonals(diagonals)
}

fn prepared(terrain: &Terrain, landmarks: usize) -> Terrain {
    let mut prepared = terrain.clone();
    let mut time = Times::default();
    time.measure(|| prepared.prepare_landmarks(landmarks, Limits::new()))
        .unwrap();
    println!("{landmarks} landmarks: {:.0} ms", time.total());
    prepared
}

pub(crate) fn game_worlds() {
    for (name, solid) in worlds() {
        println!("{name}:");
        let plain = terrain_of(&solid, Diagonals::NoCutting);
        let guided = prepared(&plain, LANDMARKS_WITH_DIAGONALS);
        let trips = trips(&solid, 100, 500);
        landmarks(&plain, &guided, &trips);
        slices(&plain, &trips[..30]);
        doors(plain, &trips);
    }
}

fn landmarks(plain: &Terrain, guided: &Terrain, trips: &[(Pos, Pos)]) {
    let [mut without, mut exact, mut bounded] = [(); 3].map(|()| Times::default());
    for &(from, to) in trips {
        let least = without.measure(|| plain.path(from, to)).unwrap().cost();
        let cost = exact.measure(|| guided.path(from, to)).unwrap().cost();
        assert_eq!(Cost(cost), Cost(least), "the answers differ");
    }
    for &(from, to) in trips {
        let mut finder = guided.finder().suboptimality(1.05);
        bounded.measure(|| finder.path(from, to)).unwrap();
    }
    without.print("a long query");
    exact.print("with landmarks");
    bounded.print("and within 5%");
    report(
        "exact, with and without landmarks",
        exact.total(),
        without.total(),
    );
}

fn slices(terrain: &Terrain, trips: &[(Pos, Pos)]) {
    let slice = || Limits::new().timeout(SLICE);
    let mut times = Times::default();
    for &(from, to) in trips {
        let mut search = terrain.path_in_steps(from, [to]);
        while times.measure(|| search.advance(terrain, slice())).is_err() {}
    }
    times.print("a search's slice of 1 ms");

    let mut times = Times::default();
    for &(_, goal) in &trips[..5] {
        let mut field = terrain.field_in_steps([goal]);
        while times.measure(|| field.advance(terrain, slice())).is_err() {}
    }
    times.print("a field's slice of 1 ms");
}

/// Open cells in the lines that hold the rooms' walls, with their open neighbours in those lines.
fn doorways(map: &Mask) -> Vec<Vec<Pos>> {
    let is_doorway = |cell: Pos| map.is_open(cell) && (cell.row % 32 == 31 || cell.col % 32 == 31);
    let sides = |cell: Pos| {
        cell.neighbours(Connectivity::Four)
            .filter(|&near| is_doorway(near))
    };
    let mut middles: Vec<Pos> = map
        .open_cells()
        .filter(|&cell| is_doorway(cell) && sides(cell).count() == 2)
        .collect();
    fastrand::Rng::with_seed(1).shuffle(&mut middles);
    let doorway = |middle: Pos| sides(middle).chain([middle]).collect();
    middles.into_iter().take(100).map(doorway).collect()
}

/// Shuts and reopens doors three cells wide.
fn doors(mut terrain: Terrain, trips: &[(Pos, Pos)]) {
    let (from, goal) = trips[0];
    let mut field = terrain.field([goal]);
    let [mut changes, mut repairs, mut builds] = [(); 3].map(|()| Times::default());
    for (number, doorway) in doorways(terrain.map()).into_iter().enumerate() {
        let open: Vec<Option<f64>> = doorway.iter().map(|&cell| terrain.weight(cell)).collect();
        for weights in [vec![None; open.len()], open] {
            let change = || {
                for (&cell, weight) in doorway.iter().zip(weights) {
                    terrain.set(cell, weight);
                }
                terrain.connects(from, goal)
            };
            changes.measure(change);
            repairs.measure(|| field.repair(&terrain));
            if number % 20 == 0 {
                let anew = builds.measure(|| terrain.field([goal]));
                assert!(anew.costs() == field.costs(), "the answers differ");
            }
        }
    }
    changes.print("a door, and then whether there is a path");
    repairs.print("a field's repair");
    report(
        "a repair and a new field, at the median",
        repairs.percentile(50),
        builds.percentile(50),
    );
}

/// The peer has no bound on its cost, and is faster and dearer with larger chunks. Both sides list the cells.
pub(crate) fn against_a_hierarchy() {
    for (name, solid) in worlds() {
        println!("{name}:");
        let terrain = prepared(&terrain_of(&solid, Diagonals::Never), LANDMARKS_WITHOUT);
        let trips = trips(&solid, 100, 500);
        let least: Vec<f64> = terrain
            .finder()
            .costs(&trips)
            .unwrap()
            .into_iter()
            .flatten()
            .collect();

        let mut ours = Times::default();
        let mut finder = terrain.finder().suboptimality(1.05);
        let mut costs = Vec::new();
        for &(from, to) in &trips {
            let query = || {
                finder
                    .path(from, to)
                    .map(|path| (path.cost(), path.cells().collect::<Vec<_>>()))
            };
            costs.push(ours.measure(query).unwrap().0);
        }
        assert!(print_excess("ours", &costs, &least) <= 5.0);

        for chunk_size in [16, 32, 64] {
            let peer = hierarchy_times(&terrain, chunk_size, &trips, &least);
            report(
                &format!("within 5%, and chunks of {chunk_size}"),
                ours.total(),
                peer.total(),
            );
        }
    }
}

fn hierarchy_times(
    terrain: &Terrain,
    chunk_size: usize,
    trips: &[(Pos, Pos)],
    least: &[f64],
) -> Times {
    let weights: Vec<i8> = terrain
        .size()
        .cells()
        .map(|cell| terrain.weight(cell).map_or(-1, |weight| weight as i8))
        .collect();
    let weight = |(x, y): (usize, usize)| isize::from(weights[y * SIDE + x]);
    let point = |cell: Pos| (cell.col as usize, cell.row as usize);
    let config = PathCacheConfig {
        chunk_size,
        ..PathCacheConfig::HIGH_PERFORMANCE
    };
    let neighbourhood = ManhattanNeighborhood::new(SIDE, SIDE);
    let mut preparation = Times::default();
    let cache = preparation.measure(|| PathCache::new((SIDE, SIDE), weight, neighbourhood, config));
    println!("the peer's preparation: {:.0} ms", preparation.total());

    let mut times = Times::default();
    let mut costs = Vec::new();
    for &(from, to) in trips {
        let query = || {
            cache
                .find_path(point(from), point(to), weight)
                .map(|path| path.resolve(weight))
        };
        let cells = times.measure(query).unwrap();
        costs.push(
            cells
                .into_iter()
                .map(|cell| f64::from(weight(cell) as i32))
                .sum(),
        );
    }
    print_excess("the peer's", &costs, least);
    times
}

/// Returns the worst percentage by which a cost is above the least.
fn print_excess(whose: &str, costs: &[f64], least: &[f64]) -> f64 {
    let percent_above = |cost: f64, least: f64| 100.0 * (cost / least - 1.0);
    let overall = percent_above(costs.iter().sum(), least.iter().sum());
    let each = costs
        .iter()
        .zip(least)
        .map(|(&cost, &least)| percent_above(cost, least));
    let worst = each.fold(0.0, f64::max);
    println!("{whose}: {overall:.1}% above the least cost, and {worst:.1}% at worst");
    worst
}
