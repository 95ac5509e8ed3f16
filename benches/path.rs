//! `grid_core::path` beside pathfinding, on generated maps. Arguments that name Moving AI `.map` files add those, each
//! with the `.map.scen` beside it.

use benches::{maps, race, report};
use grid_core::path::{Diagonals, Terrain, scenarios};
use grid_core::{Grid, Mask, Pos, Regions, Size};
use pathfinding::prelude::{astar, dijkstra_all};

/// The peer's best plain form: a `u32` a cell, a solid border, and no allocation for each cell.
struct Peer {
    weights: Vec<u16>,
    stride: u32,
    /// Of a straight and a diagonal step. There are no diagonals if the second is 0.
    lengths: [u64; 2],
}

impl Peer {
    fn new(terrain: &Terrain, lengths: [u64; 2]) -> Self {
        let size = Size::new(terrain.size().height() + 2, terrain.size().width() + 2);
        let weights = size
            .cells()
            .map(|at| {
                terrain
                    .weight(Pos::new(at.row - 1, at.col - 1))
                    .unwrap_or(0)
            })
            .collect();
        Self {
            weights,
            stride: size.width() as u32,
            lengths,
        }
    }

    fn index(&self, cell: Pos) -> u32 {
        (cell.row + 1) as u32 * self.stride + (cell.col + 1) as u32
    }

    /// Each open neighbour, with the length of the step.
    #[inline]
    fn steps(&self, at: u32) -> impl Iterator<Item = (u32, u64)> + use<> {
        let (mut steps, mut count, open) =
            ([(0, 0); 8], 0, |at: u32| self.weights[at as usize] != 0);
        let sides = [at - self.stride, at + 1, at + self.stride, at - 1];
        for (side, next) in sides
            .into_iter()
            .zip([sides[1], sides[2], sides[3], sides[0]])
        {
            if open(side) {
                (steps[count], count) = ((side, self.lengths[0]), count + 1);
                if self.lengths[1] != 0 && open(next) && open(side + next - at) {
                    (steps[count], count) = ((side + next - at, self.lengths[1]), count + 1);
                }
            }
        }
        steps.into_iter().take(count)
    }

    fn cost(&self, from: Pos, to: Pos) -> Option<u64> {
        let (goal, diagonal) = (
            self.index(to),
            if self.lengths[1] == 0 {
                2
            } else {
                self.lengths[1]
            },
        );
        let moves = |&at: &u32| {
            self.steps(at)
                .map(|(to, length)| (to, length * u64::from(self.weights[to as usize])))
        };
        let estimate = |&at: &u32| {
            let (rows, cols) = (
                (at / self.stride).abs_diff(to.row as u32 + 1),
                (at % self.stride).abs_diff(to.col as u32 + 1),
            );
            diagonal * u64::from(rows.min(cols)) + self.lengths[0] * u64::from(rows.abs_diff(cols))
        };
        astar(&self.index(from), moves, estimate, |&at| at == goal).map(|found| found.1)
    }
}

fn units(cost: f64, terrain: &Terrain) -> u64 {
    (cost * f64::from(terrain.unit() as u32)).round() as u64
}

fn peer_of(terrain: &Terrain) -> Peer {
    Peer::new(
        terrain,
        if terrain.unit() == 1 {
            [1, 0]
        } else {
            [470_832, 665_857]
        },
    )
}

/// Both sides list the cells of each path.
fn queries(name: &str, terrain: &Terrain, trips: &[(Pos, Pos)]) {
    let (peer, mut finder) = (peer_of(terrain), terrain.finder());
    let mut ours = |&(from, to): &(Pos, Pos)| {
        let path = finder.path(from, to).ok()?;
        let mut cells = Vec::with_capacity(path.cost().min(4096.0) as usize + 1);
        path.cells().for_each(|cell| cells.push(cell));
        std::hint::black_box(cells);
        Some(units(path.cost(), terrain))
    };
    let [ours, peer] = race([
        &mut || trips.iter().map(&mut ours).collect::<Vec<_>>(),
        &mut || {
            trips
                .iter()
                .map(|&(from, to)| peer.cost(from, to))
                .collect()
        },
    ]);
    let count = f64::from(trips.len() as u32);
    report(
        &format!("{name}, 1000 queries"),
        1000.0 * ours / count,
        1000.0 * peer / count,
    );
}

/// Random ends in the largest region, at least `apart` steps apart.
fn trips(mask: &Mask, count: usize, apart: u64) -> Vec<(Pos, Pos)> {
    let (regions, mut rng) = (mask.open().components(), fastrand::Rng::with_seed(1));
    let cells: Vec<Pos> = regions
        .iter()
        .max_by_key(|region| region.area())
        .unwrap()
        .cells()
        .collect();
    let pairs = std::iter::repeat_with(|| {
        (
            cells[rng.usize(..cells.len())],
            cells[rng.usize(..cells.len())],
        )
    });
    pairs
        .filter(|&(from, to)| from.manhattan(to) >= apart)
        .take(count)
        .collect()
}

fn main() {
    let eight = |mask: &Mask| Terrain::new(mask).diagonals(Diagonals::NoCutting);
    for file in std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
    {
        let read = |name: &str| std::fs::read_to_string(name).unwrap();
        let mask: Mask = read(&file).parse().unwrap();
        let trips = scenarios(&read(&format!("{file}.scen")), mask.size()).unwrap();
        let every = trips.len().div_ceil(if mask.size().area() > 1 << 17 {
            200
        } else {
            1000
        });
        let sample: Vec<_> = trips.into_iter().step_by(every).collect();
        queries(file.rsplit('/').next().unwrap(), &eight(&mask), &sample);
    }
    for (name, mask, count) in [
        ("city, 256x256", maps::city(256), 500),
        ("dungeon, 80x80", maps::dungeon(80), 1000),
        ("rooms of 8, 512x512", maps::cells(512), 100),
    ] {
        queries(name, &eight(&mask), &trips(&mask, count, 0));
    }

    let (mut rng, solid) = (
        fastrand::Rng::with_seed(1),
        maps::noise(Size::new(512, 512), 0.1, 4, 1),
    );
    let weights = Grid::from_fn(
        solid.size(),
        |cell| if solid[cell] { 0 } else { rng.u16(1..=9) },
    );
    let weighted =
        |diagonals| Terrain::weighted(&weights, |&weight| Some(weight)).diagonals(diagonals);
    for (name, diagonals) in [("four", Diagonals::Never), ("eight", Diagonals::NoCutting)] {
        let (terrain, trips) = (weighted(diagonals), trips(&solid, 8, 500));
        queries(&format!("weighted 512x512, {name}"), &terrain, &trips);
        let (peer, goal) = (peer_of(&terrain), trips[0].1);
        let backwards = |&at: &u32| {
            let weight = u64::from(peer.weights[at as usize]);
            peer.steps(at)
                .map(move |(to, length)| (to, length * weight))
        };
        let [ours, peer] = race([
            &mut || {
                terrain
                    .field([goal])
                    .within(f64::MAX)
                    .map(|(_, cost)| units(cost, &terrain))
                    .sum::<u64>()
            },
            &mut || {
                dijkstra_all(&peer.index(goal), backwards)
                    .values()
                    .map(|found| found.1)
                    .sum()
            },
        ]);
        report(&format!("weighted field, {name}"), ours, peer);
    }

    let rooms = maps::cells(512);
    let [plain, heavy] = race([&mut || eight(&rooms).size(), &mut || {
        weighted(Diagonals::NoCutting).size()
    }]);
    println!("preparation of 512x512: {plain:.2} ms for jump points, {heavy:.2} ms for weights");
}
