//! The smallest puzzle: a skater slides until a rock or the edge stops her, and must stop on the
//! bottom right cell.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::text::Reader;
use grid_core::{Direction, Draw, Mask, Pos, StateSpace, Successors};
use grid_io::program::{self, Failure, Job, PageFlags};

const RINK: &str = ".#..###\n..##..#\n#......\n.......\n#......\n#..#.#.";

/// Slides from the top left to the bottom right of a rink, in the fewest moves.
#[derive(clap::Parser)]
struct Flags {
    /// The rink, where # is a rock; by default a built-in one
    file: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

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
            let ice = skater.ray(way).take_while(|&cell| self.0.is_open(cell));
            if let Some(stop) = ice.last() {
                next.push(way, stop);
            }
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

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let sheet = job.read(flags.file.as_deref(), RINK, |text| Reader::new().one(text))?;
    let rink = Rink(sheet.mask);
    if !rink.0.is_open(rink.start()) {
        return Err("the skater starts on the top left, which is a rock".into());
    }
    let plan = job.search(&rink).shortest().into_plan()?;
    let game = Game::new("Ice slide", &rink, &plan, Direction::to_string)
        .goal("Bring the skater to a stop on the ring.")
        .rules("She slides until a dark rock or the edge stops her.")
        .key(Ink::Piece(1), "@", "the skater")
        .key(Ink::Target, "", "where she must stop")
        .gestures(|&from, &way, &to| Gesture::drag(from, to).with_arrow(way));
    job.present(&flags.page, &format!("{} moves", plan.len()), &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_skater_cannot_stop_on_open_ice() {
    let rink = Rink(RINK.parse().unwrap());
    assert!(grid_core::search::check(&rink, 1000).unwrap().complete);
    let plan = grid_core::Search::new(&rink).bfs().into_plan().unwrap();
    assert_eq!(plan.len(), 7);
}
