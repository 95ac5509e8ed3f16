//! Sokoban: push every box onto a goal. The player pushes one box at a time, and never pulls.
//!
//! The same rules make two puzzles. For the fewest *moves*, a move is one step of the player. For the fewest
//! *pushes*, walking is free, so all that matters is which region the player is in: that is `Regions` at work
//! inside a `StateSpace`.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::program::{self, Args, Failure};
use grid_core::text::Alphabet;
use grid_core::{Direction, Draw, Grid, Mask, Pos, Regions, Search, Size, StateSpace, Successors};

/// In XSB: `#` wall, `$` box, `.` goal, `*` box on a goal, `@` player, `+` player on a goal.
const LEVEL: &str = "
#######
#.   .#
# $#$ #
#  @  #
#######";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    player: Pos,
    /// Sorted, because boxes are all alike.
    boxes: Vec<Pos>,
}

struct Level {
    walls: Mask,
    goals: Vec<Pos>,
    start: Position,
    /// The cells from which a box alone could be pushed to a goal. A box anywhere else is lost.
    alive: Grid<bool>,
}

impl Level {
    /// Reads the level with this number, from 1.
    fn read(collection: &str, number: usize) -> Result<Self, Failure> {
        let levels = Alphabet::new(|mark| "#$.*@+ -_".contains(mark).then_some(mark))
            .padded(true)
            .all(collection)?
            .value;
        let grid = levels
            .get(number.wrapping_sub(1))
            .ok_or(format!("the levels are numbered from 1 to {}", levels.len()))?;
        let marked = |marks: &str| grid.find_all(|&mark| marks.contains(mark)).collect::<Vec<Pos>>();
        let (boxes, goals, walls) = (marked("$*"), marked(".*+"), grid.mask(|&mark| mark == '#'));
        let [player] = marked("@+")[..] else { return Err("a level needs exactly one player".into()) };
        if boxes.len() != goals.len() {
            return Err("a level needs as many goals as boxes".into());
        }
        Ok(Self { alive: alive_cells(&walls, &goals), walls, goals, start: Position { player, boxes } })
    }

    fn is_free(&self, position: &Position, cell: Pos) -> bool {
        self.walls.is_open(cell) && !position.boxes.contains(&cell)
    }

    /// The position after the player pushes the box on `from` this way, if it can go there and is not lost.
    fn push(&self, position: &Position, from: Pos, way: Direction) -> Option<Position> {
        (self.is_free(position, from + way) && self.alive[from + way]).then(|| {
            let mut boxes: Vec<Pos> =
                position.boxes.iter().map(|&cell| if cell == from { from + way } else { cell }).collect();
            boxes.sort();
            Position { player: from, boxes }
        })
    }
}

/// Pulls a box away from each goal in every way.
fn alive_cells(walls: &Mask, goals: &[Pos]) -> Grid<bool> {
    let mut alive = Grid::new(walls.size(), false);
    let mut pending = goals.to_vec();
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut alive[cell], true) {
            let pulls = Direction::ALL
                .into_iter()
                .filter(|&way| walls.is_open(cell + way) && walls.is_open(cell + way * 2));
            pending.extend(pulls.map(|way| cell + way));
        }
    }
    alive
}

/// The fewest moves.
impl StateSpace for Level {
    type State = Position;
    type Move = Direction;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes == self.goals
    }

    fn successors(&self, position: &Position, next: &mut Successors<Direction, Position>) {
        for way in Direction::ALL {
            let player = position.player + way;
            if self.is_free(position, player) {
                next.push(way, Position { player, boxes: position.boxes.clone() });
            } else if position.boxes.contains(&player) {
                next.extend(self.push(position, player, way).map(|pushed| (way, pushed)));
            }
        }
    }
}

/// The cells that the player can walk on without pushing.
struct Floor<'a>(&'a Level, &'a Position);

impl Regions for Floor<'_> {
    fn size(&self) -> Size {
        self.0.walls.size()
    }

    fn includes(&self, cell: Pos) -> bool {
        self.0.is_free(self.1, cell)
    }
}

/// The fewest pushes. The player is kept on the first cell of his region, so equal regions are equal states.
struct Pushes<'a>(&'a Level);

impl Pushes<'_> {
    fn settle(&self, position: Position) -> Position {
        let region = Floor(self.0, &position).reachable_from(position.player);
        Position { player: region.into_iter().fold(position.player, Pos::min), ..position }
    }
}

impl StateSpace for Pushes<'_> {
    type State = Position;
    /// A box, and the way it is pushed.
    type Move = (Pos, Direction);

    fn start(&self) -> Position {
        self.settle(self.0.start())
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.0.is_goal(position)
    }

    fn successors(&self, position: &Position, next: &mut Successors<Self::Move, Position>) {
        let region = Floor(self.0, position).reachable_from(position.player);
        for &from in &position.boxes {
            for way in Direction::ALL.into_iter().filter(|&way| region.contains(&(from - way))) {
                next.extend(
                    self.0.push(position, from, way).map(|pushed| ((from, way), self.settle(pushed))),
                );
            }
        }
    }
}

impl Draw for Level {
    fn draw(&self, position: &Position) -> Picture<'_> {
        let mut picture = Picture::of(&self.walls).with(self.goals.iter().copied(), Ink::Target, "");
        for &cell in &position.boxes {
            picture.add([cell], Ink::Piece(0), "$");
        }
        picture.with([position.player], Ink::Piece(4), "@")
    }
}

impl Draw for Pushes<'_> {
    fn draw(&self, position: &Position) -> Picture<'_> {
        self.0.draw(position)
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let number = args.get(1).unwrap_or("1").parse().map_err(|_| "LEVEL is a number, from 1")?;
    let level = Level::read(args.file(0)?.as_deref().unwrap_or(LEVEL), number)?;
    if args.flag("--pushes") {
        let plan = Search::new(&Pushes(&level)).bfs().into_plan()?;
        args.show(&format!("{} pushes", plan.len()), &Pushes(&level), &plan)
    } else {
        let plan = Search::new(&level).bfs().into_plan()?;
        args.show(&format!("{} moves", plan.len()), &level, &plan)
    }
}

fn main() -> ExitCode {
    program::run("[FILE LEVEL] [--pushes]", solve)
}

#[cfg(test)]
mod tests {
    use grid_core::{Outcome, search::check};

    use super::*;

    #[test]
    fn walking_counts_as_moves_but_not_as_pushes() {
        let level = Level::read("; one\n#####\n#@$.#\n#####\n\n; two\n#######\n#@ $ .#\n#######", 2).unwrap();
        assert_eq!(Search::new(&level).bfs().into_plan().unwrap().len(), 3);
        assert_eq!(Search::new(&Pushes(&level)).bfs().into_plan().unwrap().len(), 2);
    }

    #[test]
    fn a_box_in_a_corner_is_lost() {
        let level = Level::read("#####\n#$ .#\n# @ #\n#####", 1).unwrap();
        assert_eq!(Search::new(&level).bfs().outcome, Outcome::Unsolvable);
    }

    #[test]
    fn both_puzzles_pass_the_check() {
        let level = Level::read(LEVEL, 1).unwrap();
        assert!(check(&level, 10_000).unwrap().complete);
        assert!(check(&Pushes(&level), 10_000).unwrap().complete);
        grid_core::regions::check(&Floor(&level, &level.start)).unwrap();
        assert_eq!(Search::new(&Pushes(&level)).bfs().into_plan().unwrap().len(), 4);
    }
}
