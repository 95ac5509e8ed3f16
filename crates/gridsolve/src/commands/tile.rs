//! `gridsolve tile`.

use clap::{Args, ValueHint};
use std::path::Path;
use std::path::PathBuf;

use grid_core::draw::Picture;
use grid_core::{BigUint, Limit, Limits, Mask, Pos, Size};
use itertools::Itertools;
use polyomino::{
    Freedom, NoTiling, Packing, Pieces, Puzzle, PuzzleError, SetError, Solution, Tiler, Tiling,
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::args::{Bounds, Io};
use crate::failure::{Failure, quote};
use crate::input::Input;
use crate::job::{self, Job};
use crate::output::{self, Exit, Screen, counted};

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// A file whose open cells are to be covered, or a size such as 6x10 (rows x columns)
    #[arg(value_hint = ValueHint::FilePath)]
    board: PathBuf,
    /// A file whose solid regions are the pieces, or dominoes, trominoes, tetrominoes, pentominoes or hexominoes;
    /// pentominoes:LYT picks from a set
    #[arg(long, value_hint = ValueHint::FilePath)]
    pieces: PathBuf,
    /// Turn pieces but do not flip them; a named set is then the one-sided shapes
    #[arg(long)]
    no_flip: bool,
    /// Allow any number of each shape
    #[arg(long)]
    repeat: bool,
    /// Place every piece
    #[arg(long, conflicts_with = "repeat")]
    use_all: bool,
    /// The board and the pieces are drawn in letters; on the board, those pieces are already placed
    #[arg(long)]
    letters: bool,
    /// Count the tilings instead of showing one
    #[arg(long, group = "many")]
    count: bool,
    /// List the tilings
    #[arg(long, group = "many")]
    all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", default_value = "1000", requires = "all")]
    limit: std::num::NonZeroUsize,
    /// Take as one the tilings that a symmetry of the board maps onto each other
    #[arg(long, requires = "many")]
    distinct: bool,
    /// Let cells stay uncovered, and cover as many as can be
    #[arg(long, conflicts_with = "many")]
    pack: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

#[derive(Default, Serialize)]
struct Answer<'a> {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    covered: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<Vec<Placement<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unused: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilings: Option<Vec<Vec<Placement<'a>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
}

#[derive(Serialize)]
struct Placement<'a> {
    cells: &'a [Pos],
    name: &'a str,
}

fn placements<'a>(solution: &'a Solution<'_>) -> Vec<Placement<'a>> {
    solution
        .placements()
        .map(|(name, cells)| Placement { cells, name })
        .collect()
}

enum Found {
    One(Tiling),
    /// With one of the tilings for the picture, if one is quick to find.
    Count(BigUint, Option<Tiling>),
    /// With whether they are all.
    All(Vec<Tiling>, bool),
    Packing(Packing),
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let mut input =
        Input::new(&args.io, &[&args.board, &args.pieces])?.max_cells(Puzzle::MAX_CELLS);
    let puzzle = puzzle(args, &mut input)?;
    input.accept();
    let found = job.run(|limits, listener| {
        solve(
            args,
            &puzzle,
            &limits,
            Tiler::new(&puzzle)
                .limits(limits.clone())
                .on_progress(listener),
        )
    });
    match found {
        Ok(found) => solved(args, &puzzle, &found).map(|()| Exit::Answered),
        Err(NoTiling::Stopped(limit)) => {
            output::save_svg(&args.io, || {
                Picture::of(puzzle.board()).svg(&job::stopped_headline(limit))
            })?;
            job::stopped(limit, args.io.json)
        }
        Err(why) => unsolvable(args, &puzzle, &why).map(|()| Exit::Unsolvable),
    }
}

fn puzzle(args: &Flags, input: &mut Input<'_>) -> Result<Puzzle, Failure> {
    let freedom = if args.no_flip {
        Freedom::OneSided
    } else {
        Freedom::Free
    };
    let pieces = |input: &mut Input<'_>| {
        pieces(args, freedom, input).map(|it| if args.repeat { it.repeated() } else { it })
    };
    let puzzle = match rectangle(&args.board)? {
        Some(board) => Puzzle::new(board, &pieces(input)?, freedom).map_err(Into::into),
        None if args.letters => {
            let board = input.letters(&args.board)?.into_iter().exactly_one();
            let board = board.map_err(|_| {
                Failure::in_file(
                    &args.board,
                    "there are several grids, and only one board is wanted",
                )
            })?;
            Puzzle::from_letters(&board, &pieces(input)?, freedom)
        }
        None => {
            Puzzle::new(input.one(&args.board)?.mask, &pieces(input)?, freedom).map_err(Into::into)
        }
    };
    puzzle
        .map(|it| if args.use_all { it.using_all() } else { it })
        .map_err(|error| Failure::in_file(&args.board, error))
}

/// The board of a size such as `6x10`, or `None` for a file's name.
fn rectangle(path: &Path) -> Result<Option<Mask>, Failure> {
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    let sides = path
        .to_str()
        .and_then(|text| text.split_once(['x', 'X', '×']))
        .filter(|&(a, b)| is_number(a) && is_number(b));
    let Some((height, width)) = sides else {
        return Ok(None);
    };
    let size = height
        .parse()
        .ok()
        .zip(width.parse().ok())
        .and_then(|(height, width)| Size::try_new(height, width));
    match size.filter(|size| size.area() <= Puzzle::MAX_CELLS) {
        Some(size) if size.area() == 0 => Err(Failure::in_file(path, "there are no cells")),
        Some(size) => Ok(Some(Mask::new(size))),
        None => Err(Failure::in_file(path, PuzzleError::TooLarge)),
    }
}

fn pieces(args: &Flags, freedom: Freedom, input: &mut Input<'_>) -> Result<Pieces, Failure> {
    let path = args.pieces.as_path();
    let pieces = match Pieces::set(&path.to_string_lossy(), freedom) {
        Ok(pieces) => pieces,
        Err(error @ SetError::UnknownSet) if path != Path::new("-") && !path.exists() => {
            return Err(Failure::in_file(
                path,
                format_args!("no such file, and {error}"),
            ));
        }
        Err(SetError::UnknownSet) if args.letters => Pieces::from_letters(&input.letters(path)?),
        Err(SetError::UnknownSet) => Pieces::from_sheets(&input.all(path)?),
        Err(error) => return Err(Failure::in_file(path, error)),
    };
    if pieces.is_empty() {
        Err(Failure::in_file(
            path,
            "there are no pieces: no cell is solid",
        ))
    } else {
        Ok(pieces)
    }
}

fn solve(
    args: &Flags,
    puzzle: &Puzzle,
    limits: &Limits,
    tiler: Tiler<'_>,
) -> Result<Found, NoTiling> {
    if args.pack {
        return tiler.pack().map(Found::Packing);
    } else if !args.count && !args.all {
        return tiler.find().map(Found::One);
    }
    // Counting and listing use one method each, so the others get a short turn to find a tiling or a proof.
    let sample = match Tiler::new(puzzle).limits(limits.clone().max_states(1 << 20)) {
        quick if args.all || args.io.svg.is_some() => quick.find(),
        _ => Err(puzzle.refutation().unwrap_or(Limit::States.into())),
    };
    let sample = match sample {
        Err(NoTiling::Stopped(_)) => None,
        sample => Some(sample?),
    };
    if args.count {
        let count = if args.distinct {
            tiler.count_distinct()
        } else {
            tiler.count()
        }?;
        return if count == BigUint::ZERO {
            Err(NoTiling::Search)
        } else {
            Ok(Found::Count(count, sample))
        };
    }
    let mut listed = Vec::new();
    for tiling in if args.distinct {
        tiler.distinct_tilings()
    } else {
        tiler.tilings()
    } {
        match tiling {
            Ok(tiling) if listed.len() < args.limit.get() => listed.push(tiling),
            Err(limit) if listed.is_empty() => {
                return sample
                    .map(|one| Found::All(vec![one], false))
                    .ok_or(limit.into());
            }
            _ => return Ok(Found::All(listed, false)),
        }
    }
    if listed.is_empty() {
        Err(NoTiling::Search)
    } else {
        Ok(Found::All(listed, true))
    }
}

fn unsolvable(args: &Flags, puzzle: &Puzzle, why: &NoTiling) -> Result<(), Failure> {
    let headline = format!(
        "{}: {why}",
        if args.count {
            "0 tilings"
        } else if args.pack {
            "No packing"
        } else {
            "No tiling"
        }
    );
    output::save_svg(&args.io, || Picture::of(puzzle.board()).svg(&headline))?;
    if !args.io.json {
        return output::print(|out| writeln!(out, "{headline}"));
    }
    let reason = Some(match why {
        NoTiling::Area(_) => "area",
        NoTiling::Region(_) => "region",
        NoTiling::Colouring(_) => "colouring",
        _ => "search",
    });
    let count = args.count.then(|| number(&BigUint::ZERO)).transpose()?;
    output::json(&Answer {
        outcome: Exit::Unsolvable.outcome(),
        count,
        reason,
        ..Answer::default()
    })
}

fn number(count: &BigUint) -> Result<Box<RawValue>, Failure> {
    RawValue::from_string(count.to_string()).map_err(Failure::new)
}

fn solved(args: &Flags, puzzle: &Puzzle, found: &Found) -> Result<(), Failure> {
    let tilings = match found {
        Found::One(tiling) => std::slice::from_ref(tiling),
        Found::Count(_, sample) => sample.as_slice(),
        Found::All(tilings, _) => tilings,
        Found::Packing(packing) => std::slice::from_ref(packing.tiling()),
    };
    let solutions = tilings
        .iter()
        .map(|tiling| puzzle.solution(tiling))
        .collect_vec();
    let (noun, mut answer) = (
        if args.distinct {
            "distinct tiling"
        } else {
            "tiling"
        },
        Answer::default(),
    );
    let headline = match found {
        Found::One(_) => format!(
            "Tiled with {}",
            counted(solutions[0].placements().len(), "piece")
        ),
        Found::Count(count, _) => {
            answer.count = Some(number(count)?);
            counted(count, noun)
        }
        Found::All(_, complete) => {
            (answer.tilings, answer.complete) = (
                Some(solutions.iter().map(placements).collect()),
                Some(*complete),
            );
            format!(
                "{}{}",
                counted(tilings.len(), noun),
                if *complete {
                    ""
                } else {
                    ", and there may be more"
                }
            )
        }
        Found::Packing(packing) => {
            (answer.covered, answer.optimal) = (
                Some(solutions[0].covered()),
                Some(packing.stopped().is_none()),
            );
            let verdict = packing
                .stopped()
                .map_or("the most that can be".into(), |limit| {
                    format!("the best so far: {limit}")
                });
            format!(
                "{} covered, {verdict}",
                counted(solutions[0].covered(), "cell")
            )
        }
    };
    if let (false, [solution]) = (args.count || args.all, &solutions[..]) {
        (answer.placements, answer.unused) = (Some(placements(solution)), Some(solution.unused()));
    }
    let sheet = || {
        if solutions.is_empty() {
            Picture::of(puzzle.board())
        } else {
            Solution::sheet(&solutions)
        }
    };
    output::save_svg(&args.io, || sheet().svg(&headline))?;
    if args.io.json {
        output::json(&Answer {
            outcome: Exit::Answered.outcome(),
            ..answer
        })
    } else if args.count {
        output::print(|out| writeln!(out, "{headline}"))
    } else {
        show(
            args,
            puzzle.board().size(),
            &headline,
            &solutions,
            answer.unused.as_deref().unwrap_or_default(),
        )
    }
}

/// The first tiling, and then the others if they fit too.
fn show(
    args: &Flags,
    size: Size,
    headline: &str,
    solutions: &[Solution<'_>],
    unused: &[&str],
) -> Result<(), Failure> {
    let screen = Screen::detect(&args.io);
    let left = if unused.is_empty() {
        String::new()
    } else {
        format!("Left over: {}", quote(Path::new(&unused.join(", "))))
    };
    screen.show(headline, size, || solutions[0].picture(), &left)?;
    output::print(|out| {
        for picture in solutions[1..]
            .iter()
            .filter_map(|solution| screen.fitting(size, || solution.picture()))
        {
            writeln!(out, "\n{picture}")?;
        }
        Ok(())
    })
}
