//! The 3×4 sliding puzzle: on a `SmallGrid`, packed by hand, and on a `Vec` for pathfinding.

use grid_core::{Direction, Search, StateSpace, Successors, small_grid};

type Tray = small_grid!(rows: 3, cols: 4, values: 12);

/// A tray 27 moves from the sorted one. A search meets about ten million states on its way there.
fn far_tray() -> Tray {
    let mut rng = fastrand::Rng::with_seed(1);
    loop {
        let mut tray = sorted_tray();
        for _ in 0..101 {
            let blank = tray.find(0).expect("a tray has a blank");
            let ways = Direction::ALL.into_iter();
            let ways: Vec<_> = ways
                .filter(|&way| Tray::SIZE.contains(blank + way))
                .collect();
            tray = tray.swapped(blank, blank + ways[rng.usize(..ways.len())]);
        }
        let puzzle = Plain { goal: tray };
        let guided = Search::new(&puzzle).estimate(|from| manhattan(*from, tray));
        if guided
            .idastar()
            .into_plan()
            .is_ok_and(|plan| plan.len() == 27)
        {
            return tray;
        }
    }
}

fn sorted_tray() -> Tray {
    Tray::from([[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]])
}

fn manhattan(from: Tray, to: Tray) -> u64 {
    let tiles = from.iter().filter(|&(_, tile)| tile != 0);
    let distances = tiles.filter_map(|(cell, tile)| Some(cell.manhattan(to.find(tile)?)));
    distances.sum()
}

pub(crate) struct Plain {
    goal: Tray,
}

impl StateSpace for Plain {
    type State = Tray;
    type Move = Direction;

    fn start(&self) -> Tray {
        sorted_tray()
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        *tray == self.goal
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<Direction, Tray>) {
        let blank = tray.find(0).expect("a tray has a blank");
        for way in Direction::ALL {
            if Tray::SIZE.contains(blank + way) {
                next.push(way, tray.swapped(blank, blank + way));
            }
        }
    }
}

/// For each cell, the cells above, to the right, below and to the left, as far as they exist.
const NEIGHBOURS: [&[u8]; 12] = [
    &[1, 4],
    &[2, 5, 0],
    &[3, 6, 1],
    &[7, 2],
    &[0, 5, 8],
    &[1, 6, 9, 4],
    &[2, 7, 10, 5],
    &[3, 11, 6],
    &[4, 9],
    &[5, 10, 8],
    &[6, 11, 9],
    &[7, 10],
];

/// Four bits a cell.
pub(crate) struct Packed {
    goal: u64,
}

impl StateSpace for Packed {
    type State = u64;
    type Move = u8;

    fn start(&self) -> u64 {
        0xBA98_7654_3210
    }

    fn is_goal(&self, &tray: &u64) -> bool {
        tray == self.goal
    }

    fn successors(&self, &tray: &u64, next: &mut Successors<u8, u64>) {
        let used = tray | tray >> 1 | tray >> 2 | tray >> 3;
        let blank = (!used & 0x1111_1111_1111).trailing_zeros();
        for &from in NEIGHBOURS[blank as usize / 4] {
            let tile = tray >> (4 * from) & 15;
            next.push(from, tray ^ tile << (4 * from) ^ tile << blank);
        }
    }
}

/// One puzzle in its three forms.
pub(crate) struct Tiles {
    pub(crate) plain: Plain,
    pub(crate) packed: Packed,
    goal: Vec<u8>,
}

impl Tiles {
    pub(crate) fn new() -> Self {
        let tray = far_tray();
        let goal: Vec<u8> = tray.iter().map(|(_, tile)| tile).collect();
        let packed = goal
            .iter()
            .rfold(0, |bits, &tile| bits << 4 | u64::from(tile));
        Self {
            plain: Plain { goal: tray },
            packed: Packed { goal: packed },
            goal,
        }
    }

    /// The fewest moves, by pathfinding on a `Vec`.
    pub(crate) fn bfs_on_a_vec(&self) -> Option<usize> {
        let successors = |tray: &Vec<u8>| {
            let blank = tray.iter().position(|&tile| tile == 0).unwrap_or(0);
            // The iterator cannot borrow the tray, and a copy on the stack saves an allocation.
            let mut copy = [0; 12];
            copy.copy_from_slice(tray);
            NEIGHBOURS[blank].iter().map(move |&from| {
                let mut after = copy.to_vec();
                after.swap(blank, from.into());
                after
            })
        };
        let start: Vec<u8> = (0..12).collect();
        let route = pathfinding::prelude::bfs(&start, successors, |tray| *tray == self.goal)?;
        Some(route.len() - 1)
    }
}
