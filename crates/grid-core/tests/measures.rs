//! Measures from row runs, against counting cell by cell.

use fastrand::Rng;
use grid_core::regions::{self, Components};
use grid_core::{Connectivity, Direction, Mask, Offset, Regions, Size};
use itertools::iproduct;

const BOTH: [(Connectivity, Connectivity); 2] = [
    (Connectivity::Four, Connectivity::Eight),
    (Connectivity::Eight, Connectivity::Four),
];

#[test]
fn sides_and_holes_agree_with_a_count_of_edges_and_a_flood_fill() {
    let mut rng = Rng::with_seed(1);
    for (round, (joined, holes_joined)) in iproduct!(0..300, BOTH) {
        let (size, solid) = (
            Size::new(rng.usize(1..10), rng.usize(1..10)),
            0.4 + rng.f64() / 2.0,
        );
        let mask = Mask::from_fn(size, |_| rng.f64() < solid);
        let all = mask
            .solid()
            .connectivity(joined)
            .wrapping(round % 3 == 0)
            .components();
        for region in all.iter() {
            let holds = |cell| {
                all.at(cell)
                    .is_some_and(|other| other.index() == region.index())
            };
            let is_edge = |cell, way: Direction| holds(cell) && !holds(cell + way);
            let starts = iproduct!(region.cells(), Direction::ALL)
                .filter(|&(cell, way)| is_edge(cell, way) && !is_edge(cell + way.clockwise(), way));
            let around = Mask::from_fn(Size::new(size.height() + 2, size.width() + 2), |cell| {
                holds(cell - Offset::new(1, 1))
            });
            let enclosed = around.open().connectivity(holes_joined).components().len() - 1;
            assert_eq!(
                (region.sides(), region.holes(joined)),
                (starts.count(), enclosed),
                "{mask:?}"
            );
        }
    }
}

#[test]
fn the_run_scan_wraps_and_filters_as_the_flood_fill_does() {
    let mut rng = Rng::with_seed(2);
    for (size, (joined, _)) in iproduct!(
        [
            Size::new(130, 131),
            Size::new(1, 17_000),
            Size::new(9000, 2)
        ],
        BOTH
    ) {
        let mask = Mask::from_fn(size, |_| rng.u8(..5) < 2);
        let torus = mask.solid().connectivity(joined).wrapping(true);
        let all = torus.components();
        assert_eq!(all, regions::flood_fill(&torus));
        let large = Components::from_labels(size, |cell| {
            all.at(cell)
                .filter(|it| it.area() > 2)
                .map(regions::Region::index)
        });
        assert_eq!(all.filtered(|region| region.area() > 2), large);
    }
}
