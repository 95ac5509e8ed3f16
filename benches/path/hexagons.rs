//! Weighted hexagons, beside hexx's `a_star`.

use benches::{maps, race, report};
use grid_core::path::BoardTerrain;
use grid_core::{Board, Grid, Hex, Hexagons, Mask, Pos, Size};

use super::peer::trips;

const LAYOUT: Hexagons = Hexagons::OddRows;

/// The peer looks its weights up in an array, as we do.
fn peer_cost(weights: &Board<Hexagons, Option<u32>>, from: Pos, to: Pos) -> Option<u32> {
    let weight = |cell: hexx::Hex| *weights.get(Hex::new(cell.x, cell.y))?;
    let [from, to] = [from, to]
        .map(|end| LAYOUT.to_axial(end))
        .map(|end| hexx::Hex::new(end.q, end.r));
    let cells = hexx::algorithms::a_star(from, to, |_, next| weight(next))?;
    cells.into_iter().skip(1).map(weight).sum()
}

fn our_cost(terrain: &BoardTerrain<Hexagons>, from: Pos, to: Pos) -> Option<u32> {
    let path = terrain.path(LAYOUT.to_axial(from), LAYOUT.to_axial(to));
    Some(path.ok()?.cost() as u32)
}

fn race_on(name: &str, solid: &Mask, weights: &Grid<u8>) {
    let open = Grid::from_fn(solid.size(), |cell| {
        solid.is_open(cell).then_some(u32::from(weights[cell]))
    });
    let weights = Board::from_grid(LAYOUT, open);
    let terrain = BoardTerrain::weighted(&weights, |&weight| weight);
    let trips = trips(solid, 8, 500);
    let [ours, peer] = race([
        &mut || {
            trips
                .iter()
                .map(|&(from, to)| our_cost(&terrain, from, to))
                .collect::<Vec<_>>()
        },
        &mut || {
            trips
                .iter()
                .map(|&(from, to)| peer_cost(&weights, from, to))
                .collect()
        },
    ]);
    report(&format!("hexagons 512x512, {name}, 8 queries"), ours, peer);
}

pub(crate) fn long_paths() {
    let solid = maps::noise(Size::new(512, 512), 0.1, 4, 1);
    race_on("noise", &solid, &maps::patches(512, 1));
    race_on("patches", &solid, &maps::patches(512, 16));
}
