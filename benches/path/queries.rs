//! Paths and fields without preparation, beside pathfinding.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use benches::{maps, race, report};
use grid_core::path::{Diagonals, Terrain, scenarios};
use grid_core::{Grid, Mask, Pos, Size};

use super::peer::{Cost, Peer, trips};

const RULES: [(&str, Diagonals); 2] = [("four", Diagonals::Never), ("eight", Diagonals::NoCutting)];

/// Both sides list the cells of each path.
fn race_queries(name: &str, terrain: &Terrain, diagonals: Diagonals, trips: &[(Pos, Pos)]) {
    let peer = Peer::new(terrain, diagonals, 1.0);
    let mut finder = terrain.finder();
    let mut our_cost = |&(from, to): &(Pos, Pos)| {
        let path = finder.path(from, to).ok()?;
        let mut cells = Vec::with_capacity(path.cost().min(4096.0) as usize + 1);
        cells.extend(path.cells());
        black_box(cells);
        Some(Cost(path.cost()))
    };
    let [ours, peer] = race([
        &mut || trips.iter().map(&mut our_cost).collect::<Vec<_>>(),
        &mut || {
            trips
                .iter()
                .map(|&(from, to)| peer.cost(from, to))
                .collect()
        },
    ]);
    let thousands = f64::from(trips.len() as u32) / 1000.0;
    report(
        &format!("{name}, 1000 queries"),
        ours / thousands,
        peer / thousands,
    );
}

fn race_uniform(name: &str, mask: &Mask, trips: &[(Pos, Pos)]) {
    let terrain = Terrain::new(mask).diagonals(Diagonals::NoCutting);
    race_queries(name, &terrain, Diagonals::NoCutting, trips);
}

fn field_sum(terrain: &Terrain, goal: Pos) -> Cost {
    Cost(
        terrain
            .field([goal])
            .within(f64::MAX)
            .map(|(_, cost)| cost)
            .sum(),
    )
}

pub(crate) fn moving_ai(file: &Path) {
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    let mask: Mask = read(file).parse().unwrap();
    let trips = scenarios(&read(&file.with_extension("map.scen")), mask.size()).unwrap();
    let wanted = if mask.size().area() > 1 << 17 {
        200
    } else {
        1000
    };
    let every = trips.len().div_ceil(wanted);
    let sample: Vec<_> = trips.into_iter().step_by(every).collect();
    race_uniform(&file.file_name().unwrap().to_string_lossy(), &mask, &sample);
}

pub(crate) fn generated() {
    for (name, mask, count) in [
        ("city, 256x256", maps::city(256), 500),
        ("dungeon, 80x80", maps::dungeon(80), 1000),
        ("rooms of 8, 512x512", maps::cells(512), 100),
    ] {
        race_uniform(name, &mask, &trips(&mask, count, 0));
    }

    let mut rng = fastrand::Rng::with_seed(1);
    let solid = maps::noise(Size::new(512, 512), 0.1, 4, 1);
    let weights = Grid::from_fn(solid.size(), |cell| {
        solid.is_open(cell).then(|| rng.u16(1..=9))
    });
    let weighted = |diagonals| Terrain::weighted(&weights, |&weight| weight).diagonals(diagonals);
    let trips = trips(&solid, 8, 500);
    for (name, diagonals) in RULES {
        let terrain = weighted(diagonals);
        race_queries(
            &format!("weighted 512x512, {name}"),
            &terrain,
            diagonals,
            &trips,
        );
        let peer = Peer::new(&terrain, diagonals, 1.0);
        let (_, goal) = trips[0];
        let [ours, peer] = race([&mut || field_sum(&terrain, goal), &mut || {
            peer.field_sum(goal)
        }]);
        report(&format!("weighted field, {name}"), ours, peer);
    }

    let rooms = maps::cells(512);
    let [plain, heavy] = race([
        &mut || Terrain::new(&rooms).diagonals(Diagonals::NoCutting).size(),
        &mut || weighted(Diagonals::NoCutting).size(),
    ]);
    println!("preparation of 512x512: {plain:.2} ms for jump points, {heavy:.2} ms for weights");
}

/// Hills with noise on them, from 1 to 41. Each side runs once, since the peer takes seconds.
pub(crate) fn raster() {
    let mut rng = fastrand::Rng::with_seed(1);
    let weight = |cell: Pos| {
        let hill = (f64::from(cell.row) / 150.0).sin() * (f64::from(cell.col) / 90.0).cos();
        Some(16.0 + 15.0 * hill + 10.0 * rng.f64())
    };
    let terrain = Terrain::from_fn(Size::new(4096, 4096), weight).diagonals(Diagonals::NoCutting);
    let peer = Peer::new(&terrain, Diagonals::NoCutting, 1e6);
    let goal = Pos::new(1000, 2000);

    let start = Instant::now();
    let our_sum = field_sum(&terrain, goal);
    let our_time = start.elapsed().as_secs_f64() * 1e3;
    let start = Instant::now();
    let peer_sum = peer.field_sum(goal);
    let peer_time = start.elapsed().as_secs_f64() * 1e3;
    assert_eq!(our_sum, peer_sum, "the answers differ");
    report("field of 4096x4096 floats, eight", our_time, peer_time);
}
