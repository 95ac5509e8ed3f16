//! Connected components.

use grid_core::regions::{Components, check, flood_fill};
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
        assert_eq!(
            (
                regions.len(),
                regions.labels().size(),
                regions.adjacency().node_count()
            ),
            (0, size, 0)
        );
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
    assert_eq!(
        std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn(count)
            .unwrap()
            .join()
            .unwrap(),
        [1, 1]
    );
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

#[test]
fn every_measure_agrees_with_counting_cells() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let grid = Grid::from_fn(Size::new(rng.usize(1..8), rng.usize(1..20)), |_| {
            rng.u8(..5).min(2)
        });
        let regions = grid
            .equal_values()
            .connectivity(if rng.bool() {
                Connectivity::Four
            } else {
                Connectivity::Eight
            })
            .components();
        let (labels, graph) = (regions.labels(), regions.adjacency());
        assert!(
            regions
                .iter()
                .map(grid_core::regions::Region::first)
                .is_sorted()
        );
        for region in regions.iter() {
            let cells = labels
                .find_all(|&label| label as usize == region.index() + 1)
                .collect_vec();
            assert_eq!(
                (region.cells().collect_vec(), region.area()),
                (cells.clone(), cells.len())
            );
            assert_eq!(Some(region.bounds()), Rect::around(cells.iter().copied()));
            assert!(
                cells
                    .iter()
                    .all(|&cell| regions.at(cell).unwrap().index() == region.index()
                        && grid[cell] == grid[cells[0]])
            );
            let mean = |part: fn(&Pos) -> i32| {
                f64::from(cells.iter().map(part).sum::<i32>()) / f64::from(cells.len() as u32)
            };
            let [row, col] = region.centroid();
            assert!(
                (row - mean(|cell| cell.row)).abs() + (col - mean(|cell| cell.col)).abs() < 1e-9
            );
            let outside = cells
                .iter()
                .flat_map(|cell| cell.neighbours(Connectivity::Four))
                .filter(|near| !cells.contains(near));
            assert_eq!(region.perimeter(), outside.clone().count());
            let borders = outside
                .filter_map(|near| Some(regions.at(near)?.index()))
                .counts();
            let node = (region.index() as u32).into();
            let edges = graph
                .neighbors(node)
                .map(|other| (other.index(), graph[graph.find_edge(node, other).unwrap()]));
            assert_eq!(
                edges.sorted().collect_vec(),
                borders.into_iter().sorted().collect_vec()
            );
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
            .map(grid_core::regions::Region::area)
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
