//! Bloxorz: roll a 1×1×2 block over a floor until it stands on the goal.
//!
//! The state is a cell and a mode, so the whole puzzle is data for a `Lattice`, and gets the wavefront.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::draw::{Game, Gesture, Ink};
use grid_core::lattice::{Lattice, Place};
use grid_core::text::Alphabet;
use grid_core::{Grid, Offset};
use grid_io::program::{self, Failure, Job, PageFlags};
use itertools::Itertools;

const STAGE: &str = "
...#####
.X..EE..
....EE..
##.###..
#####.O.
#####...";

/// Rolls a block until it stands on the goal, in the fewest moves.
#[derive(clap::Parser)]
struct Flags {
    /// The stage: # is void, . floor, E floor too weak to stand on, X the block and O the goal
    file: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

fn stage(grid: &Grid<char>) -> Result<Lattice<Direction>, Failure> {
    let mut rules = Lattice::builder(grid.mask(|&mark| mark == '#'));
    // A lying block's cell is its top or left one.
    let standing = rules.mode_on([Offset::ZERO], grid.mask(|&mark| mark == 'E'));
    let across = rules.mode([Offset::ZERO, Right.offset()]);
    let along = rules.mode([Offset::ZERO, Down.offset()]);
    for (lying, forth, back, sides) in [
        (across, Right, Left, [Up, Down]),
        (along, Down, Up, [Left, Right]),
    ] {
        rules.rule(forth, standing, lying, forth * 1, []);
        rules.rule(back, standing, lying, back * 2, []);
        rules.rule(forth, lying, standing, forth * 2, []);
        rules.rule(back, lying, standing, back * 1, []);
        for side in sides {
            rules.rule(side, lying, lying, side * 1, []);
        }
    }
    let marked = |wanted| grid.find_all(|&mark| mark == wanted).collect::<Vec<_>>();
    let start = match marked('X')[..] {
        [cell] => Place::new(cell, standing),
        [cell, other] if other == cell + Right => Place::new(cell, across),
        [cell, other] if other == cell + Down => Place::new(cell, along),
        _ => return Err("the block is one X, or two side by side".into()),
    };
    let [goal] = marked('O')[..] else {
        return Err("there must be exactly one O".into());
    };
    Ok(rules.build(start, [Place::new(goal, standing)])?)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let marks = Alphabet::of("#.EXO");
    let grid = job.read(flags.file.as_deref(), STAGE, |text| marks.one(text))?;
    let stage = stage(&grid)?;
    let plan = job.search(&stage).wavefront().into_plan()?;
    // Any cell of the block may be dragged to any cell where it will be.
    let roll = |&from: &Place, &way: &Direction, &to: &Place| {
        let landing = stage.cells(to).collect_vec();
        Gesture::carry(stage.cells(from).cartesian_product(landing)).with_arrow(way)
    };
    let game = Game::new("Bloxorz", &stage, &plan, Direction::to_string)
        .goal("Stand the block upright on the ring.")
        .rules("The block rolls over its edges, and must keep off the dark void. It covers one cell when it stands, and two when it lies.")
        .key(Ink::Piece(5), "", "the block")
        .key(Ink::Target, "", "where it must stand")
        .key(Ink::Shade(1), "~", "weak floor: it may lie there, but not stand")
        .gestures(roll);
    job.present(&flags.page, &format!("{} moves", plan.len()), &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use grid_core::{Outcome, Search};

    use super::*;

    fn read(text: &str) -> Lattice<Direction> {
        stage(&text.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_block_may_lie_on_weak_floor_but_not_stand_on_it() {
        let lying = Search::new(&read("XEE.EEO")).wavefront();
        assert_eq!(lying.into_plan().unwrap().moves(), [Right; 4]);
        let standing = Search::new(&read("X..E..O")).wavefront();
        assert_eq!(standing.outcome, Outcome::Unsolvable);
    }

    #[test]
    fn the_wavefront_agrees_with_plain_search() {
        let stage = read(STAGE);
        let search = || Search::new(&stage);
        assert!(search().check_indexed(1000).unwrap().complete);
        assert!(search().check_bidirectional(1000).unwrap().complete);
        let fast = search().wavefront().into_plan().unwrap();
        let plain = search().bfs().into_plan().unwrap();
        assert_eq!(fast.len(), plain.len());
    }
}
