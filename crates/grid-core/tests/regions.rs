//! Connected components.

use grid_core::regions::{Components, Region, check, flood_fill};
use grid_core::{Connectivity, Direction, FlawKind, Grid, Mask, Pos, Rect, Regions, Size};
use itertools::{Itertools, iproduct};

fn count(picture: &str) -> usize {
    Mask::from_slashed(picture)
        .unwrap()
        .solid()
        .components()
        .len()
}

#[test]
fn single_cells_are_regions() {
    assert_eq!(
        ["#", "#.#.#.#", ".../.#./...", "..#/#.."].map(count),
        [1, 4, 1, 2]
    );
}

#[test]
fn an_empty_grid_has_no_regions() {
    for size in [Size::new(0, 3), Size::new(3, 0)] {
        let regions = Mask::new(size).open().components();
        assert_eq!(regions.len(), 0);
        assert_eq!(regions.labels().size(), size);
        assert_eq!(regions.adjacency().node_count(), 0);
    }
}

#[test]
fn there_can_be_more_regions_than_sixteen_bits_hold() {
    let board = Mask::from_fn(Size::new(363, 363), |cell| (cell.row + cell.col) % 2 == 0);
    assert_eq!(
        [
            board.solid().components().len(),
            flood_fill(&board.solid()).len()
        ],
        [65_885; 2]
    );
}

#[test]
fn a_column_of_a_million_cells_needs_no_stack() {
    let column = Mask::new(Size::new(1_000_000, 1));
    let count = move || {
        [
            column.open().components().len(),
            flood_fill(&column.open()).len(),
        ]
    };
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(small_stack.spawn(count).unwrap().join().unwrap(), [1, 1]);
}

#[test]
fn the_run_scan_agrees_with_the_flood_fill() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, solid) in iproduct!(
        [1, 2, 63, 64, 65, 127, 128, 129, 200, 17_000],
        [0.03, 0.45, 0.6, 0.97]
    ) {
        let mask = Mask::from_fn(Size::new(128 * 128 / width + 2, width), |_| {
            rng.f32() < solid
        });
        // Rows that nearly repeat the one above take a path of their own.
        let tall = Mask::from_fn(mask.size(), |cell| {
            mask[Pos::new(cell.row / 3, cell.col / 2)] != (rng.u8(..100) == 0)
        });
        for (view, connectivity) in iproduct!(
            [mask.solid(), mask.open(), tall.solid(), tall.open()],
            [Connectivity::Four, Connectivity::Eight]
        ) {
            let view = view.connectivity(connectivity);
            assert!(
                view.components() == flood_fill(&view),
                "width {width}, {solid} solid, {connectivity:?}"
            );
        }
    }
}

/// Cells of a mask with some of their edges closed, and with portals between far places.
struct Portals {
    mask: Mask,
    links: Grid<Vec<Pos>>,
}

impl Regions for Portals {
    fn size(&self) -> Size {
        self.mask.size()
    }

    fn includes(&self, cell: Pos) -> bool {
        self.mask[cell]
    }

    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(&self.links[cell]);
    }
}

#[test]
fn a_large_grid_of_ones_own_agrees_with_the_flood_fill() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (width, solid) in iproduct!([1, 2, 127, 128, 129, 17_000], [0.5, 0.95]) {
        let size = Size::new(128 * 128 / width + 2, width);
        let mut links = Grid::new(size, Vec::new());
        for cell in size.cells() {
            let portal = size.cell(rng.usize(..size.area()));
            let neighbours = cell.neighbours(Connectivity::Eight);
            for other in neighbours.chain(rng.bool().then_some(portal)) {
                if rng.u8(..7) == 0 && size.contains(other) {
                    links[cell].push(other);
                    links[other].push(cell);
                }
            }
        }
        let mask = Mask::from_fn(size, |_| rng.f32() < solid);
        let portals = Portals { mask, links };
        assert!(
            portals.components() == flood_fill(&portals),
            "width {width}, {solid} solid"
        );
    }
}

#[test]
fn long_runs_with_a_few_closed_edges_agree_with_the_flood_fill() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (width, connectivity) in iproduct!(
        [3, 63, 64, 65, 200],
        [Connectivity::Four, Connectivity::Eight]
    ) {
        let size = Size::new(128 * 128 / width + 2, width);
        let crops = Grid::from_fn(size, |_| rng.u8(..3));
        let crop_at = |cell: Pos| crops[Pos::new(cell.row / 2, cell.col / 7)];
        let mut links = Grid::new(size, Vec::new());
        for cell in size.cells() {
            for other in cell.neighbours(connectivity) {
                if !size.contains(other) {
                    links[cell].push(other);
                } else if other < cell && crop_at(other) == crop_at(cell) && rng.u8(..4) > 0 {
                    links[cell].push(other);
                    links[other].push(cell);
                }
            }
        }
        let mask = Mask::from_fn(size, |_| rng.f32() < 0.95);
        let plots = Portals { mask, links };
        assert!(
            plots.components() == flood_fill(&plots),
            "width {width}, {connectivity:?}"
        );
    }
}

#[test]
fn equal_values_may_wrap_and_leave_a_background_out() {
    let labels = Grid::from_rows([[7, 0, 7], [7, 3, 0]]).unwrap();
    let flat = labels.equal_values().except(&0);
    assert_eq!(flat.components().labels().values(), [1, 0, 2, 1, 3, 0]);
    let torus = flat.wrapping(true);
    assert_eq!(torus.components().labels().values(), [1, 0, 1, 1, 2, 0]);
}

fn mean(numbers: impl ExactSizeIterator<Item = i32>) -> f64 {
    let count = numbers.len() as u32;
    f64::from(numbers.sum::<i32>()) / f64::from(count)
}

fn assert_measures_count_cells(regions: &Components, region: Region<'_>) {
    let labels = regions.labels();
    let own_label = region.index() as u32 + 1;
    let cells = labels.find_all(|&label| label == own_label).collect_vec();
    assert_eq!(region.cells().collect_vec(), cells);
    assert_eq!(region.area(), cells.len());
    assert_eq!(Some(region.bounds()), Rect::around(cells.iter().copied()));
    for &cell in &cells {
        assert_eq!(regions.at(cell).unwrap().index(), region.index());
    }

    let [row, col] = region.centroid();
    assert!((row - mean(cells.iter().map(|cell| cell.row))).abs() < 1e-9);
    assert!((col - mean(cells.iter().map(|cell| cell.col))).abs() < 1e-9);

    let outside = cells
        .iter()
        .flat_map(|cell| cell.neighbours(Connectivity::Four))
        .filter(|neighbour| !cells.contains(neighbour));
    assert_eq!(region.perimeter(), outside.clone().count());

    let borders = outside
        .filter_map(|neighbour| regions.at(neighbour).map(Region::index))
        .counts();
    let graph = regions.adjacency();
    let node = (region.index() as u32).into();
    assert_eq!(graph.neighbors(node).count(), borders.len());
    for (other, length) in borders {
        let edge = graph.find_edge(node, (other as u32).into()).unwrap();
        assert_eq!(graph[edge], length);
    }
}

#[test]
fn every_measure_agrees_with_counting_cells() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (_, connectivity) in iproduct!(0..100, [Connectivity::Four, Connectivity::Eight]) {
        let size = Size::new(rng.usize(1..8), rng.usize(1..20));
        let grid = Grid::from_fn(size, |_| rng.u8(..5).min(2));
        let regions = grid.equal_values().connectivity(connectivity).components();
        assert!(regions.iter().map(Region::first).is_sorted());
        for region in regions.iter() {
            assert!(region.cells().map(|cell| grid[cell]).all_equal());
            assert_measures_count_cells(&regions, region);
        }
    }
}

/// One row of four cells, linked as the function says.
struct Row(fn(Pos) -> Vec<Pos>);

impl Regions for Row {
    fn size(&self) -> Size {
        Size::new(1, 4)
    }
    fn includes(&self, cell: Pos) -> bool {
        [true, false, true, true][cell.col as usize]
    }
    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        out.extend(self.0(cell));
    }
}

#[test]
fn links_can_wrap_around_and_those_off_the_grid_are_ignored() {
    let ring: Box<dyn Regions> = Box::new(Row(|cell| {
        [1, 3, 9]
            .map(|step| Pos::new(step / 9, (cell.col + step) % 4))
            .into()
    }));
    assert_eq!(check(&ring), Ok(()));
    assert_eq!(ring.components().labels().values(), [1, 0, 1, 1]);
    assert_eq!(
        ring.reachable_from(Pos::ORIGIN)
            .iter()
            .map(|cell| cell.col)
            .collect_vec(),
        [0, 3, 2]
    );
    assert_eq!(ring.reachable_from(Pos::new(0, 1)), []);
}

#[test]
fn one_way_links_never_overlap_and_the_check_names_them() {
    let leftward = Row(|cell| vec![cell + Direction::Left]);
    assert_eq!(
        leftward
            .components()
            .iter()
            .map(Region::area)
            .sum::<usize>(),
        3
    );
    assert_eq!(
        check(&leftward).unwrap_err().to_string(),
        "(0,3) links to (0,2), but (0,2) does not link back"
    );
}

#[test]
fn the_check_holds_an_override_to_the_links() {
    struct Striped;
    impl Regions for Striped {
        fn size(&self) -> Size {
            Size::new(2, 2)
        }
        fn includes(&self, _: Pos) -> bool {
            true
        }
        fn components(&self) -> Components {
            Components::from_labels(self.size(), |cell| Some(-cell.row))
        }
    }
    assert_eq!(Striped.components().labels().values(), [1, 1, 2, 2]);
    assert_eq!(check(&Striped).unwrap_err().kind(), FlawKind::Components);
}
