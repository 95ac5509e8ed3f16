//! The smallest puzzle: a skater slides until a rock or the edge stops her, and must stop on the bottom right cell.

use grid_core::draw::{Ink, Picture};
use grid_core::text::Reader;
use grid_core::{Direction, Draw, Mask, Pos, StateSpace, Successors};
use grid_io::program;

const RINK: &str = ".#..###\n..##..#\n#......\n.......\n#......\n#..#.#.";
const USAGE: &str =
    "[FILE]\n\nSlides from the top left to the bottom right of a rink, where # is a rock.";

struct Rink(Mask);

impl StateSpace for Rink {
    type State = Pos;
    type Move = Direction;

    fn start(&self) -> Pos {
        Pos::ORIGIN
    }

    fn is_goal(&self, &skater: &Pos) -> bool {
        Some(skater) == self.0.size().last()
    }

    fn successors(&self, &skater: &Pos, next: &mut Successors<Direction, Pos>) {
        for way in Direction::ALL {
            let stop = skater
                .ray(way)
                .take_while(|&cell| self.0.is_open(cell))
                .last();
            next.extend(stop.map(|stop| (way, stop)));
        }
    }
}

impl Draw for Rink {
    fn draw(&self, &skater: &Pos) -> Picture<'_> {
        Picture::of(&self.0)
            .with(self.0.size().last(), Ink::Target, "")
            .with([skater], Ink::Piece(1), "@")
    }
}

fn main() -> std::process::ExitCode {
    program::solver(USAGE, |args| {
        let rink = Rink(args.read(0, RINK, |text| Reader::new().one(text))?.mask);
        rink.0
            .is_open(rink.start())
            .then_some(())
            .ok_or("the skater starts on the top left, which is a rock")?;
        let plan = args.search(&rink).shortest().into_plan()?;
        args.present(
            &format!("{} moves", plan.len()),
            &rink,
            &plan,
            Direction::to_string,
        )
    })
}

#[test]
fn the_skater_cannot_stop_on_open_ice() {
    let rink = Rink(RINK.parse().unwrap());
    assert!(grid_core::search::check(&rink, 1000).unwrap().complete);
    assert_eq!(
        grid_core::Search::new(&rink)
            .bfs()
            .into_plan()
            .unwrap()
            .len(),
        7
    );
}
