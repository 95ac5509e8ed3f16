//! Hexagons, cubes and thin walls: the laws of a tessellation, boards, and their regions.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grid_core::regions::{self, BoardComponents, Numbers};
use grid_core::{
    Board, Cubes, Direction, Grid, GridError, Hex, HexDirection, Hexagons, Mask, Numbering,
    Orientation, Point, Pos, Pos3, Regions, Size, Size3, Squares, Tessellation, ThinWalls,
};
use itertools::{Itertools, iproduct};
use pathfinding::directed::bfs::{bfs, bfs_reach};

/// The cells within two rows, columns and layers of the origin.
fn patch<G: Tessellation>(grid: G) -> Vec<G::Cell> {
    let layers = if G::DIMENSIONS == 3 { -1..2 } else { 0..1 };
    iproduct!(layers, -2..3, -2..3)
        .map(|(layer, row, col)| grid.cell_at(Pos3::new(layer, row, col)))
        .collect()
}

fn neighbour_set<G: Tessellation>(cell: G::Cell) -> BTreeSet<G::Cell> {
    G::neighbours(cell).collect()
}

fn assert_distances_count_steps<G: Tessellation>(grid: G) {
    let cells = patch(grid);
    for (&from, &to) in iproduct!(&cells[..10], &cells) {
        let path = bfs(&from, |&cell| G::neighbours(cell), |&cell| cell == to).unwrap();
        assert_eq!(G::distance(from, to), path.len() as u64 - 1);
    }
}

fn assert_motions_keep_neighbours<G: Tessellation>(grid: G) {
    let cells = patch(grid);
    let mut images = BTreeSet::new();
    for orientation in Orientation::all::<G>() {
        let moved = |cell| orientation.map_cell::<G>(cell);
        for &cell in &cells {
            let moved_neighbours: BTreeSet<_> = G::neighbours(cell).map(moved).collect();
            assert_eq!(moved_neighbours, neighbour_set::<G>(moved(cell)));
        }
        images.insert(cells.iter().copied().map(moved).collect_vec());
    }
    assert_eq!(images.len(), 2 * G::TURNS, "two motions are the same");

    let turned = |turn| cells.iter().map(move |&cell| G::turned(cell, turn));
    assert!(turned(0).eq(cells.iter().copied()));
    for (first, second) in iproduct!(0..G::TURNS, 0..G::TURNS) {
        let both = turned(first).map(|cell| G::turned(cell, second));
        assert!((0..G::TURNS).any(|turn| turned(turn).eq(both.clone())));
    }
}

fn assert_shifts_keep_order_and_neighbours<G: Tessellation>(grid: G) {
    let cells = patch(grid).into_iter().sorted().collect_vec();
    let shifted = |cell| G::shifted(cell, cells[0], cells[7]).unwrap();
    assert_eq!(shifted(cells[0]), cells[7]);
    assert!(cells.iter().copied().map(shifted).is_sorted());
    for &cell in &cells {
        assert_eq!(G::cell_of(G::site(cell)), cell);
        let shifted_neighbours: BTreeSet<_> = G::neighbours(cell).map(shifted).collect();
        assert_eq!(shifted_neighbours, neighbour_set::<G>(shifted(cell)));
    }
}

fn assert_neighbours_are_drawn_side_by_side<G: Tessellation>(grid: G) {
    let cells = patch(grid);
    for (&from, &to) in iproduct!(&cells, &cells) {
        if from == to || grid.address(from).layer != grid.address(to).layer {
            continue;
        }
        let is_shared = |corner: &Point| grid.outline(to).contains(corner);
        let share_an_edge = grid.outline(from).filter(is_shared).count() == 2;
        assert_eq!(share_an_edge, G::neighbours(from).contains(&to));
        assert_ne!(grid.text_position(from), grid.text_position(to));

        let start = grid.centre(from);
        let end = grid.centre(to);
        let squared = (end.x - start.x).powi(2) + (end.y - start.y).powi(2);
        assert!((grid.squared_separation(from, to) - squared).abs() < 1e-9);
    }
    let corners = grid.outline(cells[0]).collect_vec();
    let sides = corners.iter().circular_tuple_windows();
    let twice_the_area: f64 = sides.map(|(from, to)| from.x * to.y - to.x * from.y).sum();
    assert!(twice_the_area > 0.0, "the outline runs counterclockwise");
}

fn assert_laws<G: Tessellation>(grid: G) {
    for cell in patch(grid) {
        assert_eq!(grid.cell_at(grid.address(cell)), cell);
    }
    assert_distances_count_steps(grid);
    assert_motions_keep_neighbours(grid);
    assert_shifts_keep_order_and_neighbours(grid);
    assert_neighbours_are_drawn_side_by_side(grid);
}

#[test]
fn every_grid_keeps_the_laws_of_a_tessellation() {
    assert_laws(Squares);
    assert_laws(Cubes);
    for layout in Hexagons::ALL {
        assert_laws(layout);
    }
}

#[test]
fn each_layout_shifts_the_rows_or_columns_that_it_names() {
    let letters: Grid<char> = "abc\ndef".parse().unwrap();
    let cases = [
        (Hexagons::OddRows, "a b c\n d e f", "acde"),
        (Hexagons::EvenRows, " a b c\nd e f", "acef"),
        (Hexagons::OddColumns, "a   c\n  b\nd   f\n  e", "acdef"),
        (Hexagons::EvenColumns, "  b\na   c\n  e\nd   f", "ace"),
    ];
    for (layout, drawing, around_b) in cases {
        let board = Board::from_grid(layout, letters.clone());
        assert_eq!(board.to_string(), drawing);
        let b = board.find(|&letter| letter == 'b').unwrap();
        let neighbours = board.neighbours(b).map(|(_, &letter)| letter);
        assert_eq!(neighbours.sorted().collect::<String>(), around_b);
    }
}

#[test]
fn rings_and_discs_hold_the_hexagons_at_their_distance() {
    let centre = Hex::new(3, -7);
    for radius in 0..5 {
        let nearby = iproduct!(-15..5, -5..15).map(|(r, q)| Hex::new(q, r));
        let distance = u64::from(radius);
        let disc = nearby.filter(|&cell| centre.distance(cell) <= distance);
        assert!(centre.within(radius).eq(disc.clone()));
        let rim = disc.filter(|&cell| centre.distance(cell) == distance);
        assert!(centre.ring(radius).sorted().eq(rim));
        for (cell, next) in centre.ring(radius).tuple_windows() {
            assert_eq!(cell.distance(next), 1);
        }
    }
}

#[test]
fn a_line_of_hexagons_is_joined_straight_and_the_same_both_ways() {
    let from = Hex::new(-2, 5);
    for to in from.within(9) {
        let line = from.line_to(to).collect_vec();
        assert_eq!([line[0], line[line.len() - 1]], [from, to]);
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
        assert!(to.line_to(from).eq(line.iter().rev().copied()));

        let start = Hexagons::OddRows.centre(from);
        let end = Hexagons::OddRows.centre(to);
        let steps = from.distance(to).max(1) as u32;
        for (step, &cell) in (0_u32..).zip(&line) {
            let share = f64::from(step) / f64::from(steps);
            let centre = Hexagons::OddRows.centre(cell);
            let right = start.x + share * (end.x - start.x) - centre.x;
            let down = start.y + share * (end.y - start.y) - centre.y;
            assert!(right.hypot(down) < 0.578, "{cell:?} is off the line");
        }
    }
}

#[test]
fn hexagonal_directions_turn_as_hexagons_do() {
    for direction in HexDirection::ALL {
        assert_eq!(direction.clockwise().offset(), direction.offset().turned(1));
        assert_eq!(direction.opposite().offset(), -direction.offset());
        assert_eq!(direction.clockwise().counterclockwise(), direction);
        assert_eq!(Hex::ORIGIN.ray(direction).nth(2), Some(direction * 3));
    }
    let below = Hexagons::OddRows.to_offset(Hex::ORIGIN + HexDirection::DownRight);
    assert_eq!(below, Pos::new(1, 0));
}

#[test]
fn cells_are_numbered_in_reading_order() {
    let numbering = Numbering::new(Cubes, Size3::new(2, 3, 4));
    for (index, cell) in numbering.cells().enumerate() {
        assert_eq!(numbering.index(cell), Some(index));
        assert_eq!(numbering.cell(index), cell);
    }
    assert_eq!(numbering.index(Pos3::new(0, 3, 0)), None);
    assert_eq!(numbering.neighbours(8).collect_vec(), [4, 9, 20]);
    assert_eq!(numbering.coordinates(Pos3::new(1, 2, 3)), [1, 2, 3]);
    assert_eq!(Size3::try_new(1 << 11, 1 << 10, 1 << 10), None);
    assert_eq!(Size3::new(1 << 30, 0, 5).cells().next(), None);
}

#[test]
fn layers_must_be_of_one_size() {
    let layer = |text: &str| text.parse::<Grid<char>>().unwrap();
    let board = Board::from_layers(Cubes, [layer("ab"), layer("cd")]).unwrap();
    assert_eq!(board.to_string(), "a b\n\nc d");
    assert!(matches!(
        Board::from_layers(Cubes, [layer("ab"), layer("c")]),
        Err(GridError::UnequalLayers { layer: 1, .. })
    ));
}

/// The regions by a flood fill over sets of cells, each sorted by address.
fn brute_force<G: Tessellation>(
    board: &Board<G, u8>,
    neighbours: impl Fn(G::Cell) -> Vec<G::Cell>,
) -> Vec<Vec<G::Cell>> {
    let mut is_found = board.map(|_| false);
    let mut found = Vec::new();
    for (first, &value) in board.iter() {
        if value == 0 || is_found[first] {
            continue;
        }
        let equal_neighbours = |&cell: &G::Cell| {
            let around = neighbours(cell).into_iter();
            around.filter(|&other| board.get(other) == Some(&value))
        };
        let cells = bfs_reach(first, equal_neighbours);
        let cells = cells
            .sorted_by_key(|&cell| board.address(cell))
            .collect_vec();
        for &cell in &cells {
            is_found[cell] = true;
        }
        found.push(cells);
    }
    found
}

fn cells_of<G: Tessellation>(regions: &BoardComponents<G>) -> Vec<Vec<G::Cell>> {
    let cells = regions.iter().map(|region| region.cells().collect());
    cells.collect()
}

fn assert_measures_count_cells<G: Tessellation>(regions: &BoardComponents<G>) {
    let labels = regions.labels();
    let graph = regions.adjacency();
    for region in regions.iter() {
        let own_label = region.index() as u32 + 1;
        let mut perimeter = 0;
        let mut borders = BTreeMap::new();
        for neighbour in region.cells().flat_map(G::neighbours) {
            let label = labels.get(neighbour).copied().unwrap_or(0);
            perimeter += usize::from(label != own_label);
            if label != own_label && label != 0 {
                *borders.entry(label - 1).or_insert(0) += 1;
            }
        }
        assert_eq!(region.perimeter(), perimeter);
        let node = (region.index() as u32).into();
        assert_eq!(graph.neighbors(node).count(), borders.len());
        for (other, length) in borders {
            assert_eq!(graph[graph.find_edge(node, other.into()).unwrap()], length);
        }

        let bounds = region.bounds();
        let corner: [i32; 3] = bounds.corner.into();
        let sides = [
            bounds.size.layers(),
            bounds.size.height(),
            bounds.size.width(),
        ];
        for axis in 0..3 {
            let addresses = region.cells().map(|cell| labels.address(cell));
            let values = addresses.map(|address| <[i32; 3]>::from(address)[axis]);
            let (low, high) = values.clone().minmax().into_option().unwrap();
            assert_eq!(corner[axis], low);
            assert_eq!(sides[axis] as i32, high - low + 1);
            let mean = f64::from(values.sum::<i32>()) / f64::from(region.area() as u32);
            assert!((region.centroid()[axis] - mean).abs() < 1e-9);
        }
        assert_eq!(regions.at(region.first()).unwrap().index(), region.index());
    }
}

fn assert_regions_agree_with_brute_force<G: Tessellation>(grid: G, size: Size3, rng: &mut Rng) {
    let neighbours = |cell| G::neighbours(cell).collect_vec();
    let values = Board::from_fn(grid, size, |_| rng.u8(..4).min(2));
    let equal = values.equal_values().except(&0).components();
    assert_eq!(cells_of(&equal), brute_force(&values, neighbours));
    assert_measures_count_cells(&equal);

    let bits = values.map(|&value| value == 2);
    let solid = bits.solid().components();
    let wanted = brute_force(&bits.map(|&bit| u8::from(bit)), neighbours);
    assert_eq!(cells_of(&solid), wanted);
    assert_eq!(bits.map(|bit| !bit).open().components(), solid);
}

#[test]
fn regions_and_their_measures_agree_with_brute_force_on_every_grid() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let flat = Size::new(rng.usize(..8), rng.usize(..12));
        for layout in Hexagons::ALL {
            assert_regions_agree_with_brute_force(layout, flat.into(), &mut rng);
        }
        let size = Size3::new(rng.usize(..5), rng.usize(..5), rng.usize(..6));
        assert_regions_agree_with_brute_force(Cubes, size, &mut rng);
    }
    // Above 128×128 cells, other methods take over.
    for layout in Hexagons::ALL {
        assert_regions_agree_with_brute_force(layout, Size::new(130, 129).into(), &mut rng);
    }
    assert_regions_agree_with_brute_force(Cubes, Size3::new(16, 16, 65), &mut rng);
}

#[test]
fn the_run_scan_of_a_volume_agrees_with_a_scan_of_its_links() {
    let mut rng = Rng::with_seed(2);
    let sizes = [
        Size3::new(17, 16, 64),
        Size3::new(9, 15, 130),
        Size3::new(260, 1, 65),
        Size3::new(130, 130, 1),
        Size3::new(1, 130, 129),
        Size3::new(3, 2, 2900),
    ];
    for (size, share, diagonal) in iproduct!(sizes, [0.08, 0.3, 0.9], [false, true]) {
        let noise = Board::from_fn(Cubes, size, |_| rng.f32() < share);
        // Rows that nearly repeat an earlier one take a path of their own.
        let blocks = Board::from_fn(Cubes, size, |cell| {
            noise[Pos3::new(cell.layer / 2, cell.row / 2, cell.col / 2)] != (rng.u8(..200) == 0)
        });
        for volume in [&noise, &blocks] {
            let by_runs = volume.solid().diagonal(diagonal);
            let by_links = volume.equal_values().except(&false).diagonal(diagonal);
            assert!(
                by_runs.components() == by_links.components(),
                "{size}, {share} solid, diagonal: {diagonal}"
            );
        }
    }
}

#[test]
fn diagonal_cubes_have_26_neighbours() {
    let mut rng = Rng::with_seed(3);
    let around = |cell: Pos3| {
        let steps = iproduct!(-1..2, -1..2, -1..2);
        steps
            .map(|(layers, rows, cols)| cell + Pos3::new(layers, rows, cols))
            .collect_vec()
    };
    for size in [Size3::new(4, 5, 6), Size3::new(16, 16, 65)] {
        let values = Board::from_fn(Cubes, size, |_| u8::from(rng.f32() < 0.1));
        let volume = values.map(|&value| value == 1);
        let regions = volume.solid().diagonal(true).components();
        assert_eq!(cells_of(&regions), brute_force(&values, around));
        assert_measures_count_cells(&regions);
    }
}

#[test]
fn squares_through_the_trait_agree_with_masks() {
    let mut rng = Rng::with_seed(4);
    for size in [Size::new(7, 9), Size::new(140, 130)] {
        let mask = Mask::from_fn(size, |_| rng.bool());
        let tuned = mask.solid().components();
        let general = mask.solid().on(Numbering::new(Squares, size)).components();
        assert_eq!(general.labels().values(), tuned.labels().values());
        let tuned_columns = tuned.columns(grid_core::Connectivity::Four);
        assert_eq!(general.columns(), tuned_columns[..8]);
    }
}

#[test]
fn the_columns_of_a_volume_measure_its_regions() {
    let block = Board::from_fn(Cubes, Size3::new(3, 5, 7), |cell| {
        cell.layer >= 1 && cell.row >= 2 && cell.col >= 3
    });
    let columns = block.solid().components().columns();
    let described = columns.iter().map(|column| match &column.values {
        Numbers::Whole(values) => format!("{} {values:?}", column.name),
        Numbers::Real(values) => format!("{} {values:?}", column.name),
    });
    assert_eq!(
        described.format(", ").to_string(),
        "area [24], layer [1], top [2], left [3], depth [2], height [3], width [4], \
         centroid_layer [1.5], centroid_row [3.0], centroid_col [4.5], perimeter [52]"
    );
}

#[test]
fn a_slide_stops_at_a_wall_a_piece_or_a_gap_in_the_outer_wall() {
    let mut walls = ThinWalls::new(Size::new(2, 4));
    walls.set(Pos::new(0, 3), Direction::Left, true);
    walls.set(Pos::new(1, 3), Direction::Right, false);
    let drawing = [
        "+---+---+---+---+",
        "|           |   |",
        "+   +   +   +   +",
        "|                ",
        "+---+---+---+---+",
    ];
    assert_eq!(walls.to_string(), drawing.join("\n"));
    assert_eq!(walls.segments().count(), 12);
    assert_eq!(walls.slide(Pos::ORIGIN, Direction::Right), Pos::new(0, 2));
    assert_eq!(
        walls.slide(Pos::new(1, 0), Direction::Right),
        Pos::new(1, 3)
    );
    let is_taken = |cell| cell == Pos::new(0, 2);
    let stop = walls.slide_until(Pos::ORIGIN, Direction::Right, is_taken);
    assert_eq!(stop, Pos::new(0, 1));
}

#[test]
fn thin_walls_part_the_same_rooms_as_thick_ones() {
    let mut rng = Rng::with_seed(5);
    for size in [Size::new(1, 9), Size::new(8, 7), Size::new(130, 131)] {
        let mut walls = ThinWalls::new(size);
        let doubled = |cell: Pos| Pos::new(2 * cell.row, 2 * cell.col);
        let mut thick = !&Mask::new(Size::new(2 * size.height(), 2 * size.width()));
        for (cell, side) in iproduct!(size.cells(), [Direction::Right, Direction::Down]) {
            let is_wall = rng.bool();
            walls.set(cell, side, is_wall);
            thick.set(doubled(cell), false);
            thick.set(doubled(cell) + side, is_wall);
        }
        let thick_rooms = thick.open().components().labels();
        let wanted = Grid::from_fn(size, |cell| thick_rooms[doubled(cell)]);
        assert_eq!(walls.components().labels(), wanted);
        assert_eq!(regions::check(&walls), Ok(()));
    }
}
