//! `gridsolve route`.

use clap::{Args, ValueEnum, ValueHint};
use std::path::PathBuf;
use std::time::Duration;

use grid_core::draw::{Film, Ink, Picture};
use grid_core::text::Sheet;
use grid_core::{Direction, Draw, Limits, Outcome, Plan, Pos, Rect, StateSpace};
use robot::{Body, Move, Pose, Robot, Router, Turn};
use serde::Serialize;

use crate::args::{Bounds, Io, cell};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{self, Job};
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

#[derive(Serialize)]
struct Answer<M, P> {
    outcome: &'static str,
    steps: usize,
    engine: robot::Engine,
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
    let mut input = Input::new(&args.io, &[&args.map])?.with_marks();
    let robot = pose_problem(args, input.one(&args.map)?)?;
    input.accept();
    let engine = match args.engine {
        EngineFlag::Auto => robot::Engine::Auto,
        EngineFlag::Bfs => robot::Engine::Bfs,
        EngineFlag::Astar => robot::Engine::AStar,
        EngineFlag::Wavefront => robot::Engine::Wavefront,
    };
    let route = job.run(|limits, listener| {
        Router::new(&robot)
            .engine(engine)
            .limits(limits)
            .on_progress(listener)
            .route()
    });
    let at_start = || robot.draw(&robot.start());
    match route.report.outcome {
        Outcome::Solved(plan) => solved(args, &robot, &plan, route.engine).map(|()| Exit::Answered),
        Outcome::Stopped(limit) => {
            output::save_svg(&args.io, || at_start().svg(&job::stopped_headline(limit)))?;
            job::stopped(limit, args.io.json)
        }
        Outcome::Unsolvable => unsolvable(args, &robot, route.engine).map(|()| Exit::Unsolvable),
    }
}

fn unsolvable(args: &Flags, robot: &Robot, engine: robot::Engine) -> Result<(), Failure> {
    let reason = robot.why_no_route();
    let headline = format!("No route: {reason}");
    let picture = || {
        // The answer stands without the shading, if that would take too long.
        let limits = Limits::new().timeout(args.bounds.timeout.unwrap_or(Duration::MAX));
        let reached = Router::new(robot)
            .limits(limits)
            .distances()
            .unwrap_or_default();
        Picture::of(robot.map())
            .with(reached.find_all(Option::is_some), Ink::Shade(2), "")
            .with(robot.cells(robot.start()), Ink::Piece(4), "S")
            .with([robot.goal()], Ink::Target, "G")
    };
    output::save_svg(&args.io, || picture().svg(&headline))?;
    if args.io.json {
        return output::json(
            &serde_json::json!({ "outcome": Exit::Unsolvable.outcome(), "reason": reason, "engine": engine }),
        );
    }
    Screen::detect(&args.io).show(&headline, robot.map().size(), picture, "")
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
    let start = args
        .start
        .or_else(|| Some(Rect::around(marked())?.corner))
        .unwrap_or(Pos::ORIGIN);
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

fn solved(
    args: &Flags,
    robot: &Robot,
    plan: &Plan<Pose, Move>,
    engine: robot::Engine,
) -> Result<(), Failure> {
    let (headline, film) = (counted(plan.len(), "step"), Film::new(robot, plan));
    output::save_svg(&args.io, || film.svg(&headline))?;
    if args.io.json {
        let moves = List(plan.moves().iter().copied().map(step));
        let poses = (!args.no_poses)
            .then(|| List(plan.states().iter().map(|&pose| List(robot.cells(pose)))));
        return output::json(&Answer {
            outcome: Exit::Answered.outcome(),
            steps: plan.len(),
            engine,
            moves,
            poses,
        });
    }
    let screen = Screen::detect(&args.io);
    if args.play {
        if screen.can_play(robot.map().size()) {
            return screen.play(&headline, film.frames(300));
        }
        output::say(format_args!(
            "note: --play needs a terminal that the whole map fits in"
        ));
    }
    let picture = || {
        Picture::of(robot.map())
            .with(
                plan.states().iter().flat_map(|&pose| robot.cells(pose)),
                Ink::Piece(1),
                "o",
            )
            .with(robot.cells(plan.states()[0]), Ink::Piece(4), "S")
            .with([robot.goal()], Ink::Target, "G")
    };
    screen.show(
        &headline,
        robot.map().size(),
        picture,
        &listing(plan.moves()),
    )
}

/// One line for each stretch of equal moves.
fn listing(moves: &[Move]) -> String {
    let line = |same: &[Move]| {
        if same.len() == 1 {
            same[0].to_string()
        } else {
            format!("{}, {} times", same[0], same.len())
        }
    };
    let mut lines: Vec<String> = moves
        .chunk_by(|a, b| a == b)
        .take(LISTED + 1)
        .map(line)
        .collect();
    if let Some(last) = lines.get_mut(LISTED) {
        *last = "and so on; --json lists them all".into();
    }
    lines.join("\n")
}
