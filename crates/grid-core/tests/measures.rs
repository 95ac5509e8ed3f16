//! Measures from row runs, against counting cell by cell.

use fastrand::Rng;
use grid_core::regions::{self, Components, Region};
use grid_core::{Connectivity, Direction, Mask, Offset, Regions, Size};
use itertools::{Itertools, iproduct};

const CONNECTIVITIES: [Connectivity; 2] = [Connectivity::Four, Connectivity::Eight];

/// A side begins at each edge of the outline that does not continue the one beside it.
fn count_sides(region: Region<'_>) -> usize {
    let holds = |cell| region.cells().contains(&cell);
    let is_edge = |cell, side: Direction| holds(cell) && !holds(cell + side);
    iproduct!(region.cells(), Direction::ALL)
        .filter(|&(cell, side)| is_edge(cell, side) && !is_edge(cell + side.clockwise(), side))
        .count()
}

/// The areas around the region, on a grid with a margin, but for the outermost.
fn count_holes(region: Region<'_>, size: Size, connectivity: Connectivity) -> usize {
    let mut framed = Mask::new(Size::new(size.height() + 2, size.width() + 2));
    framed.set_all(region.cells().map(|cell| cell + Offset::new(1, 1)), true);
    let of_holes = match connectivity {
        Connectivity::Four => Connectivity::Eight,
        Connectivity::Eight => Connectivity::Four,
    };
    framed.open().connectivity(of_holes).components().len() - 1
}

#[test]
fn sides_and_holes_agree_with_a_count_of_edges_and_a_flood_fill() {
    let mut rng = Rng::with_seed(1);
    for (round, connectivity) in iproduct!(0..300, CONNECTIVITIES) {
        let size = Size::new(rng.usize(1..10), rng.usize(1..10));
        let solid = 0.4 + rng.f64() / 2.0;
        let mask = Mask::from_fn(size, |_| rng.f64() < solid);
        let view = mask.solid().connectivity(connectivity);
        for region in view.wrapping(round % 3 == 0).components().iter() {
            assert_eq!(region.sides(), count_sides(region), "{mask:?}");
            let holes = count_holes(region, size, connectivity);
            assert_eq!(region.holes(connectivity), holes, "{mask:?}");
        }
    }
}

#[test]
fn the_run_scan_wraps_and_filters_as_the_flood_fill_does() {
    let mut rng = Rng::with_seed(2);
    let sizes = [
        Size::new(130, 131),
        Size::new(1, 17_000),
        Size::new(9000, 2),
    ];
    for (size, connectivity) in iproduct!(sizes, CONNECTIVITIES) {
        let mask = Mask::from_fn(size, |_| rng.u8(..5) < 2);
        let torus = mask.solid().connectivity(connectivity).wrapping(true);
        let all = torus.components();
        assert_eq!(all, regions::flood_fill(&torus));

        let is_large = |region: &Region<'_>| region.area() > 2;
        let large = Components::from_labels(size, |cell| {
            all.at(cell).filter(is_large).map(Region::index)
        });
        assert_eq!(all.filtered(|region| is_large(&region)), large);
    }
}
