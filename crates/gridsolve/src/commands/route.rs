//! `gridsolve route`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use grid_core::draw::{Film, Ink, Picture};
use grid_core::text::Sheet;
use grid_core::{Direction, Meter, NoSolution, Plan, Pos, Rect, StateSpace};
use robot::{Body, Engine, Move, Pose, Reason, Robot, Router, Turn};
use serde::Serialize;

use crate::args::{Bounds, Io, cell};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{Job, Unsolved};
use crate::output::{self, Exit, List, Screen, counted};

#[derive(Args)]
pub(crate) struct Flags {
    /// The map; S may mark the body at its start, and G or E the goal
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// The body as it starts, rows joined by /, within 16x16 [default: ##]
    #[arg(long, value_name = "SHAPE")]
    body: Option<Body>,
    /// The top left corner of the body's bounding box [default: 0,0]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Pos>,
    /// The cell to reach with any cell of the body [default: the bottom right cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    goal: Option<Pos>,
    /// Slides only
    #[arg(long)]
    no_turns: bool,
    /// How to search; all find the same number of steps
    #[arg(long, value_name = "NAME", default_value = "auto")]
    engine: EngineFlag,
    /// Leave the poses out of the JSON
    #[arg(long)]
    no_poses: bool,
    /// Animate the route in the terminal
    #[arg(long, conflicts_with = "json")]
    play: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineFlag {
    Auto,
    Bfs,
    Astar,
    Wavefront,
}

/// A person is shown this many lines of moves.
const LISTED: usize = 40;
/// `--play` shows at most this many poses.
const MOST_FRAMES: usize = 300;

#[derive(Serialize)]
struct Answer<M, P> {
    outcome: &'static str,
    steps: usize,
    engine: Engine,
    moves: M,
    #[serde(skip_serializing_if = "Option::is_none")]
    poses: Option<P>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Step {
    Slide { slide: Direction },
    Turn { turn: Turn, pivot: Pos },
}

fn step(step: Move) -> Step {
    match step {
        Move::Slide(slide) => Step::Slide { slide },
        Move::Turn(turn, pivot) => Step::Turn { turn, pivot },
    }
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let has_both_ends = args.start.is_some() && args.goal.is_some();
    let mut input = Input::new(&args.io, &[&args.map])?
        .with_marks()
        .with_ends(has_both_ends);
    let robot = pose_problem(args, input.one(&args.map)?)?;
    input.accept();
    let engine = match args.engine {
        EngineFlag::Auto => Engine::Auto,
        EngineFlag::Bfs => Engine::Bfs,
        EngineFlag::Astar => Engine::AStar,
        EngineFlag::Wavefront => Engine::Wavefront,
    };
    let mut meter = job.into_meter();
    let route = Router::new(&robot)
        .engine(engine)
        .within(&mut meter)
        .route();
    match route.plan() {
        Ok(plan) => solved(args, &robot, plan, route.engine).map(|()| Exit::Answered),
        Err(failure) => {
            let mut unsolved = Unsolved::new(&args.io, "route", &failure, |&reason| reason);
            if failure.reason().is_some() {
                unsolved = unsolved.key("engine", route.engine);
            }
            unsolved.print(robot.map().size(), || {
                unsolved_picture(&robot, failure, &mut meter)
            })
        }
    }
}

/// A flag overrides its mark: `--body` the shape of the cells marked `S`, and `--start` their place.
fn pose_problem(args: &Flags, sheet: Sheet) -> Result<Robot, Failure> {
    let marked = || sheet.starts.iter().copied();
    let body = match &args.body {
        Some(body) => body.clone(),
        None if sheet.starts.is_empty() => Body::default(),
        None => Body::new(marked()).map_err(|error| {
            Failure::in_file(&args.map, format_args!("the cells marked S: {error}"))
        })?,
    };
    let marked_corner = Rect::around(marked()).map(|bounds| bounds.corner);
    let start = args.start.or(marked_corner).unwrap_or(Pos::ORIGIN);
    let mut builder = Robot::builder(sheet.mask)
        .body(body)
        .start(start)
        .turns(!args.no_turns);
    if let Some(goal) = args.goal.or(sheet.goals.first().copied()) {
        builder = builder.goal(goal);
    }
    builder
        .build()
        .map_err(|error| Failure::in_file(&args.map, error))
}

fn with_ends<'a>(picture: Picture<'a>, robot: &Robot) -> Picture<'a> {
    picture
        .with(robot.cells(robot.start()), Ink::Piece(4), "S")
        .with([robot.goal()], Ink::Target, "G")
}

/// Under a proof, it shades what the body can reach. The answer stands without that, if a limit
/// stops it.
fn unsolved_picture<'a>(
    robot: &'a Robot,
    failure: NoSolution<Reason>,
    meter: &mut Meter<'_>,
) -> Picture<'a> {
    let mut picture = Picture::of(robot.map());
    if failure.reason().is_some()
        && let Ok(distances) = Router::new(robot).within(meter).distances()
    {
        picture.add(distances.find_all(Option::is_some), Ink::Shade(2), "");
        picture.add_key(Ink::Shade(2), "what the body can reach");
    }
    with_ends(picture, robot)
}

fn solved(
    args: &Flags,
    robot: &Robot,
    plan: &Plan<Pose, Move>,
    engine: Engine,
) -> Result<(), Failure> {
    let headline = counted(plan.len(), "step");
    let film = Film::new(robot, plan);
    output::save_svg(&args.io, || film.svg(&headline))?;
    if args.io.json {
        let poses = plan.states().iter().map(|&pose| List(robot.cells(pose)));
        return output::json(&Answer {
            outcome: Exit::Answered.outcome(),
            steps: plan.len(),
            engine,
            moves: List(plan.moves().iter().copied().map(step)),
            poses: (!args.no_poses).then_some(List(poses)),
        });
    }
    let screen = Screen::detect(&args.io);
    let size = robot.map().size();
    if args.play {
        if screen.can_play(size) {
            return screen.play(&headline, film.frames(MOST_FRAMES));
        }
        output::say(format_args!(
            "note: --play needs a terminal that the whole map fits in"
        ));
    }
    let picture = || {
        let covered = plan.states().iter().flat_map(|&pose| robot.cells(pose));
        with_ends(
            Picture::of(robot.map()).with(covered, Ink::Piece(1), "o"),
            robot,
        )
    };
    screen.show(&headline, size, picture, &listing(plan.moves()))
}

/// One line for each stretch of equal moves.
fn listing(moves: &[Move]) -> String {
    let mut lines = Vec::new();
    for stretch in moves.chunk_by(|a, b| a == b) {
        if lines.len() == LISTED {
            lines.push("and so on; --json lists them all".into());
            break;
        }
        lines.push(match stretch.len() {
            1 => stretch[0].to_string(),
            times => format!("{}, {times} times", stretch[0]),
        });
    }
    lines.join("\n")
}
