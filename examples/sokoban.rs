//! Sokoban: push every box onto a goal. The player pushes one box at a time, and never pulls.
//!
//! `Level` is the game, step by step. The search runs on `Pushes`, where a move is a walk to a box and a push.

use std::process::ExitCode;

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::draw::{Ink, Picture};
use grid_core::search::{self, least_assignment};
use grid_core::{Cells, Draw, Grid, Mask, Plan, Pos, Search, StateSpace, Successors, sok};
use grid_io::program::{self, Args, Failure};

const LEVEL: &str = "#######\n#.   .#\n# $#$ #\n#  @  #\n#######";
const USAGE: &str = "[FILE LEVEL] [--pushes]\n
Pushes every box onto a goal, in the fewest moves or --pushes. FILE is an XSB or SOK collection; LEVEL counts from 1.";

/// The player, and the boxes.
type Position<const W: usize, const C: usize> = (Pos, Cells<W, C>);

struct Level<const W: usize, const C: usize> {
    walls: Mask,
    floor: Cells<W, C>,
    goals: Cells<W, C>,
    start: Position<W, C>,
    /// For a lone box on a cell: each region that the player may be in, with the pushes from there to each goal.
    lone: Grid<Vec<(Cells<W, C>, Vec<u32>)>>,
    /// The dead squares, from which a box never reaches a goal.
    dead: Cells<W, C>,
}

impl<const W: usize, const C: usize> StateSpace for Level<W, C> {
    type State = Position<W, C>;
    type Move = Direction;

    fn start(&self) -> Self::State {
        self.start
    }
    fn is_goal(&self, &(_, boxes): &Self::State) -> bool {
        boxes == self.goals
    }
    fn successors(
        &self,
        &(player, boxes): &Self::State,
        next: &mut Successors<Direction, Self::State>,
    ) {
        for way in Direction::ALL {
            let (ahead, free) = (player + way, self.floor - boxes);
            if free.contains(ahead) {
                next.push(way, (ahead, boxes));
            } else if boxes.contains(ahead) && free.contains(ahead + way) {
                next.push(way, (ahead, boxes.without(ahead).with(ahead + way)));
            }
        }
    }
    /// Each box needs a goal of its own, and at least the pushes that it would take alone.
    fn estimate(&self, &(player, boxes): &Self::State) -> u64 {
        if self.is_frozen(boxes) {
            return u64::MAX;
        }
        let pushes = |cell| {
            Some(
                &self.lone[cell]
                    .iter()
                    .find(|(region, _)| region.contains(player))?
                    .1,
            )
        };
        boxes
            .iter()
            .map(pushes)
            .collect::<Option<Vec<_>>>()
            .map_or(u64::MAX, |rows| least_assignment(&rows))
    }
}

impl<const W: usize, const C: usize> Level<W, C> {
    /// Whether a box off the goals can never move, because walls, dead squares or other such boxes block both axes.
    fn is_frozen(&self, boxes: Cells<W, C>) -> bool {
        let (free, dead) = (self.floor - boxes, self.dead);
        let across =
            (free.shifted(Left) & free.shifted(Right)) - (dead.shifted(Left) & dead.shifted(Right));
        let along =
            (free.shifted(Up) & free.shifted(Down)) - (dead.shifted(Up) & dead.shifted(Down));
        let stuck = boxes - across - along;
        !(stuck - self.goals).is_empty() && (stuck == boxes || self.is_frozen(stuck))
    }

    fn new(grid: &Grid<char>, args: &Args) -> Result<Self, Failure> {
        let marked = |marks: &str| {
            grid.find_all(|&mark| marks.contains(mark))
                .collect::<Cells<W, C>>()
        };
        let (player, floor) = (
            marked("@+").first().ok_or("no player")?,
            marked("@+").flood(marked(" $.*@+")),
        );
        // A box on a goal that the player cannot get to is only scenery.
        let [boxes, goals] = ["$*", ".*+"].map(|marks| marked(marks) - (marked("*") - floor));
        let around =
            |cell: Pos, player: Pos| (cell, Cells::from(player).flood(floor.without(cell)));
        let pulls = search::from_fn(around(player, player), |&(cell, region)| {
            let can_pull = move |&way: &Direction| {
                region.contains(cell + way) && floor.contains(cell + way * 2)
            };
            Direction::ALL
                .into_iter()
                .filter(can_pull)
                .map(move |way| (around(cell + way, cell + way * 2), 1))
        });
        let mut lone = Grid::new(grid.size(), Vec::<(Cells<W, C>, Vec<u32>)>::new());
        for (number, goal) in goals.iter().enumerate() {
            let ends = (Cells::from(goal).spread() & floor)
                .iter()
                .map(|player| around(goal, player));
            for (&(cell, region), pushes) in
                args.search(&pulls).starts(ends).costs()?.within(u64::MAX)
            {
                let side = lone[cell]
                    .iter()
                    .position(|side| side.0 == region)
                    .unwrap_or(lone[cell].len());
                let sides = lone[cell].len().max(side + 1);
                lone[cell].resize(sides, (region, vec![u32::MAX; goals.len()]));
                lone[cell][side].1[number] = pushes as u32;
            }
        }
        let dead = lone.find_all(Vec::is_empty).collect();
        Ok(Self {
            walls: grid.mask(|&mark| mark == '#'),
            floor,
            goals,
            start: (player, boxes),
            lone,
            dead,
        })
    }
}

/// Where walking is free, the player is kept on the first cell of his region, so that equal regions are equal states.
struct Pushes<'a, const W: usize, const C: usize> {
    level: &'a Level<W, C>,
    walks_free: bool,
}

impl<const W: usize, const C: usize> StateSpace for Pushes<'_, W, C> {
    type State = Position<W, C>;
    /// The cell of a box, the way it is pushed, and the steps that are paid to get behind it.
    type Move = (Pos, Direction, u64);

    fn start(&self) -> Self::State {
        self.level.start
    }
    fn is_goal(&self, position: &Self::State) -> bool {
        self.level.is_goal(position)
    }
    fn successors(
        &self,
        &(player, boxes): &Self::State,
        next: &mut Successors<Self::Move, Self::State>,
    ) {
        let Level { floor, dead, .. } = *self.level;
        let reach = |cell: Pos, boxes: Cells<W, C>| {
            if self.walks_free {
                Cells::from(cell).flood(floor - boxes)
            } else {
                cell.into()
            }
        };
        let (mut ring, mut unseen, mut steps) = (reach(player, boxes), floor - boxes, 0);
        while !ring.is_empty() {
            for way in Direction::ALL {
                for cell in
                    (ring.shifted(way) & boxes & (floor - boxes - dead).shifted(way.opposite()))
                        .iter()
                {
                    let pushed = boxes.without(cell).with(cell + way);
                    next.push(
                        (cell, way, steps),
                        (reach(cell, pushed).first().unwrap_or(cell), pushed),
                    );
                }
            }
            unseen -= ring;
            (ring, steps) = (ring.spread() & unseen, steps + 1);
        }
    }
    fn cost(&self, _: &Self::State, &(_, _, steps): &Self::Move, _: &Self::State) -> u64 {
        steps + 1
    }
    fn estimate(&self, position: &Self::State) -> u64 {
        self.level.estimate(position)
    }
}

impl<const W: usize, const C: usize> Draw for Level<W, C> {
    fn draw(&self, &(player, boxes): &Self::State) -> Picture<'_> {
        let floor = Picture::of(&self.walls).with(self.walls.open_cells(), Ink::Gap, "");
        let mut picture = floor.with(self.goals.iter(), Ink::Target, ".");
        for cell in boxes.iter() {
            picture.add(
                [cell],
                Ink::Piece(0),
                if self.goals.contains(cell) { "*" } else { "$" },
            );
        }
        picture.with(
            [player],
            Ink::Piece(4),
            if self.goals.contains(player) {
                "+"
            } else {
                "@"
            },
        )
    }
}

fn solve<const W: usize, const C: usize>(
    grid: &Grid<char>,
    walks_free: bool,
    args: &Args,
) -> Result<String, Failure> {
    let level = Level::<W, C>::new(grid, args)?;
    let best = args
        .search(&Pushes {
            level: &level,
            walks_free,
        })
        .astar()
        .into_plan()?;
    let mut positions = vec![level.start];
    for (&(cell, way, _), &(_, pushed)) in best.moves().iter().zip(&best.states()[1..]) {
        let (player, boxes) = positions[positions.len() - 1];
        let steps = |&at: &Pos| {
            (Cells::from(at).spread() & (level.floor - boxes))
                .iter()
                .map(|to| (to, 1))
        };
        let walk = Search::new(&search::from_fn(player, steps))
            .goal(|&at| at == cell - way)
            .shortest()
            .into_plan()?;
        positions.extend(
            walk.states()[1..]
                .iter()
                .map(|&at| (at, boxes))
                .chain([(cell, pushed)]),
        );
    }
    let plan = Plan::from_states(&level, &positions)?;
    let letter = |(&way, pair): (&Direction, &[Position<W, C>])| {
        char::from(
            if pair[0].1 == pair[1].1 {
                b"urdl"
            } else {
                b"URDL"
            }[way as usize],
        )
    };
    let lurd: String = plan
        .moves()
        .iter()
        .zip(positions.windows(2))
        .map(letter)
        .collect();
    let headline = format!(
        "{} {}\nmoves: {lurd}",
        best.cost(),
        if walks_free { "pushes" } else { "moves" }
    );
    args.present(&headline, &level, &plan, Direction::to_string)
}

fn main() -> ExitCode {
    program::usage_solver(USAGE, |args| {
        let number = args
            .get(1)
            .unwrap_or("1")
            .parse()
            .map_err(|_| "LEVEL is a number, from 1")?;
        let grid = sok::level(args.file(0)?.as_deref().unwrap_or(LEVEL), number)?;
        // The fewer words a state has, the faster the search.
        let solve = match grid.size() {
            size if Cells::<2, 11>::fits(size) => solve::<2, 11>,
            size if Cells::<3, 16>::fits(size) => solve::<3, 16>,
            size if Cells::<4, 12>::fits(size) => solve::<4, 12>,
            size if Cells::<10, 32>::fits(size) => solve::<10, 32>,
            size if Cells::<64, 64>::fits(size) => solve::<64, 64>,
            _ => return Err("a level has at most 64 rows and 64 columns".into()),
        };
        solve(&grid, args.flag("--pushes"), args)
    })
}

#[test]
fn walking_counts_as_moves_but_not_as_pushes() {
    let solve =
        |text, pushes| solve::<1, 8>(&sok::level(text, 1).unwrap(), pushes, &Args::default());
    assert!(
        solve("7#|#@ $ .#|7#", false)
            .unwrap()
            .starts_with("3 moves\nmoves: rRR")
    );
    assert!(
        solve("7#|#@ $ .#|7#", true)
            .unwrap()
            .starts_with("2 pushes\nmoves: rRR")
    );
    assert_eq!(
        solve("5#|#$ .#|# @ #|5#", true).unwrap_err().to_string(),
        "there is no solution"
    );
}

#[test]
fn the_estimate_and_the_pushes_agree_with_plain_steps() {
    for text in [
        LEVEL,
        "7#|#  .  #|# $*$ #|#. @  #|7#",
        "8#|#. $  .#|## #$# #|#.$@   #|8#",
    ] {
        let level = Level::<1, 8>::new(&sok::level(text, 1).unwrap(), &Args::default()).unwrap();
        assert!(search::check(&level, 100_000).unwrap().complete);
        let pushes = Search::new(&Pushes {
            level: &level,
            walks_free: false,
        })
        .astar()
        .into_plan();
        assert_eq!(
            pushes.map(|plan| plan.cost()),
            Search::new(&level)
                .bfs()
                .into_plan()
                .map(|plan| plan.cost())
        );
    }
}
