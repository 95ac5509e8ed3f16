//! The rules: any robot slides until a wall or another robot stops it, and robot `A` must stop on
//! the target.

use std::cmp::Ordering;

use grid_core::{
    Direction, Grid, Limit, Pos, Search, StateSpace, Successors, ThinWalls, places, search,
};

/// Where each robot is. Five robots on the largest board still fit one word.
pub(crate) type Robots = places!(rows: 63, cols: 63, pieces: 5);

/// The number of robot `A`. The helpers follow it.
pub(crate) const HERO: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub(crate) robot: usize,
    pub(crate) way: Direction,
}

pub(crate) struct Task {
    pub(crate) walls: ThinWalls,
    pub(crate) target: Pos,
    /// The letter of each robot.
    pub(crate) names: Vec<char>,
    start: Robots,
    /// For each cell and direction, where a robot stops if no other is in its way.
    lone_stops: Grid<[Pos; 4]>,
    /// For each cell, the moves from there to the target for a robot that can stop at will.
    moves_at_will: Grid<u64>,
}

impl StateSpace for Task {
    type State = Robots;
    type Move = Slide;

    fn start(&self) -> Robots {
        self.start
    }

    fn is_goal(&self, robots: &Robots) -> bool {
        robots.get(HERO) == self.target
    }

    fn successors(&self, robots: &Robots, next: &mut Successors<Slide, Robots>) {
        for (robot, from) in robots.iter() {
            let mut stops = self.lone_stops[from];
            for (_, other) in robots.iter() {
                let Some(way) = way_in_line(from, other) else {
                    continue;
                };
                if from.manhattan(other) <= from.manhattan(stops[way as usize]) {
                    stops[way as usize] = other - way;
                }
            }
            for (way, stop) in Direction::ALL.into_iter().zip(stops) {
                if stop != from {
                    next.push(Slide { robot, way }, robots.moved(robot, stop));
                }
            }
        }
    }

    /// At best, a helper already stands wherever `A` would like to stop.
    fn estimate(&self, robots: &Robots) -> u64 {
        self.moves_at_will[robots.get(HERO)]
    }

    /// It makes no difference which helper stands where.
    fn canonical(&self, robots: Robots) -> Robots {
        robots.sorted(HERO + 1..self.names.len())
    }
}

impl Task {
    pub(crate) fn new(
        walls: ThinWalls,
        target: Pos,
        names: Vec<char>,
        start: Robots,
    ) -> Result<Self, Limit> {
        let stops_from = |cell| Direction::ALL.map(|way| walls.slide(cell, way));
        Ok(Self {
            lone_stops: Grid::from_fn(walls.size(), stops_from),
            moves_at_will: moves_at_will(&walls, target)?,
            walls,
            target,
            names,
            start,
        })
    }
}

/// The direction from one cell to another in its row or column.
fn way_in_line(from: Pos, to: Pos) -> Option<Direction> {
    match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
        (Ordering::Less, Ordering::Equal) => Some(Direction::Up),
        (Ordering::Greater, Ordering::Equal) => Some(Direction::Down),
        (Ordering::Equal, Ordering::Less) => Some(Direction::Left),
        (Ordering::Equal, Ordering::Greater) => Some(Direction::Right),
        _ => None,
    }
}

/// Such a robot can undo any move, so one search from the target serves all cells. Those that are
/// walled off get `u64::MAX`, which marks a dead end.
fn moves_at_will(walls: &ThinWalls, target: Pos) -> Result<Grid<u64>, Limit> {
    let free_robot = search::from_fn(target, |&from| {
        let mut stops = Vec::new();
        for way in Direction::ALL {
            let length = from.manhattan(walls.slide(from, way)) as usize;
            stops.extend(from.ray(way).take(length).map(|stop| (stop, 1)));
        }
        stops
    });
    let costs = Search::new(&free_robot).costs()?;
    let moves_from = |cell| costs.cost(&cell).unwrap_or(u64::MAX);
    Ok(Grid::from_fn(walls.size(), moves_from))
}
