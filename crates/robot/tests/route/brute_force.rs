//! The rules once more, knowing only sets of cells and real circles.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::f64::consts::FRAC_PI_2;

use grid_core::{Direction, Mask, Offset, Pos};
use itertools::iproduct;
use robot::Turn;

pub(crate) type Cells = BTreeSet<Pos>;

/// The moments of a turn at which the cells are looked at.
const MOMENTS: i32 = 1500;

struct Motion {
    after: Cells,
    swept: Cells,
}

fn shifted(cells: &Cells, by: Offset) -> Cells {
    cells.iter().map(|&cell| cell + by).collect()
}

/// A turn about the origin.
fn turning(body: &Cells, turn: Turn) -> Motion {
    let quarter = if turn == Turn::Clockwise {
        FRAC_PI_2
    } else {
        -FRAC_PI_2
    };
    let at = |cell: Pos, moment: i32| {
        let (sin, cos) = (quarter * f64::from(moment) / f64::from(MOMENTS)).sin_cos();
        let row = f64::from(cell.row) * cos + f64::from(cell.col) * sin;
        let col = f64::from(cell.col) * cos - f64::from(cell.row) * sin;
        Pos::new(row.round() as i32, col.round() as i32)
    };
    let swept = iproduct!(body, 0..=MOMENTS).map(|(&cell, moment)| at(cell, moment));
    Motion {
        after: body.iter().map(|&cell| at(cell, MOMENTS)).collect(),
        swept: swept.collect(),
    }
}

/// It remembers the turns, which are slow to work out.
#[derive(Default)]
pub(crate) struct BruteForce {
    turns: HashMap<(Cells, Turn), Motion>,
}

impl BruteForce {
    /// The distance of every pose.
    pub(crate) fn distances(
        &mut self,
        map: &Mask,
        start: Cells,
        may_turn: bool,
    ) -> HashMap<Cells, u32> {
        let mut distances = HashMap::from([(start.clone(), 0)]);
        let mut queue = VecDeque::from([start]);
        while let Some(pose) = queue.pop_front() {
            for Motion { after, swept } in self.motions(&pose, may_turn) {
                if swept.iter().all(|&cell| map.is_open(cell)) && !distances.contains_key(&after) {
                    distances.insert(after.clone(), distances[&pose] + 1);
                    queue.push_back(after);
                }
            }
        }
        distances
    }

    fn motions(&mut self, pose: &Cells, may_turn: bool) -> Vec<Motion> {
        let slide = |way: Direction| Motion {
            after: shifted(pose, way.offset()),
            swept: shifted(pose, way.offset()),
        };
        let mut motions = Vec::from(Direction::ALL.map(slide));
        if !may_turn {
            return motions;
        }
        for (&pivot, turn) in iproduct!(pose, [Turn::Clockwise, Turn::Counterclockwise]) {
            let entry = self.turns.entry((shifted(pose, Pos::ORIGIN - pivot), turn));
            let about_origin = entry.or_insert_with_key(|(centred, _)| turning(centred, turn));
            motions.push(Motion {
                after: shifted(&about_origin.after, pivot - Pos::ORIGIN),
                swept: shifted(&about_origin.swept, pivot - Pos::ORIGIN),
            });
        }
        motions
    }
}
