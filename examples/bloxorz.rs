//! Bloxorz: roll a 1×1×2 block over a floor until it stands on the goal.
//!
//! The state is a cell and a mode, so the whole puzzle is data for a `Lattice`, and gets the wavefront.

use std::process::ExitCode;

use grid_core::Direction::{self, Down, Left, Right, Up};
use grid_core::lattice::{Lattice, Place};
use grid_core::text::Alphabet;
use grid_core::{Grid, Offset};
use grid_io::program::{self, Args, Failure};

const STAGE: &str = "
...#####
.X..EE..
....EE..
##.###..
#####.O.
#####...";
const USAGE: &str = "[FILE]\n
Rolls the block X until it stands on O, in the fewest moves. # is void, . floor, and E floor too weak to stand on.";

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

fn solve(args: &Args) -> Result<String, Failure> {
    let stage = stage(&args.read(0, STAGE, |text| Alphabet::of("#.EXO").one(text))?)?;
    let plan = args.search(&stage).wavefront().into_plan()?;
    args.present(
        &format!("{} moves", plan.len()),
        &stage,
        &plan,
        Direction::to_string,
    )
}

fn main() -> ExitCode {
    program::solver(USAGE, solve)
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
        assert_eq!(
            Search::new(&read("XEE.EEO"))
                .wavefront()
                .into_plan()
                .unwrap()
                .moves(),
            [Right; 4]
        );
        assert_eq!(
            Search::new(&read("X..E..O")).wavefront().outcome,
            Outcome::Unsolvable
        );
    }

    #[test]
    fn the_wavefront_agrees_with_plain_search() {
        let stage = read(STAGE);
        assert!(
            grid_core::Search::new(&stage)
                .check_indexed(1000)
                .unwrap()
                .complete
        );
        assert!(
            grid_core::Search::new(&stage)
                .check_bidirectional(1000)
                .unwrap()
                .complete
        );
        let plan = Search::new(&stage).wavefront().into_plan().unwrap();
        assert_eq!(
            plan.len(),
            Search::new(&stage).bfs().into_plan().unwrap().len()
        );
    }
}
