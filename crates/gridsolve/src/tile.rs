use std::path::Path;

use grid_core::draw::Picture;
use grid_core::{BigUint, Limit, Mask, Pos, Size};
use polyomino::{Freedom, Pieces, Polyomino, Puzzle, PuzzleError, Tiler, Tiling, enumerate};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::args::Tile;
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{self, Job};
use crate::output::{self, Exit, List, Screen, counted};

/// By their number of cells, from two.
const SETS: [&str; 5] = ["dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes"];

#[derive(Serialize)]
struct Answer<P> {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<P>,
}

#[derive(Serialize)]
struct Placement<'a> {
    cells: &'a [Pos],
}

pub(crate) fn run(args: &Tile) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let freedom = if args.no_flip { Freedom::OneSided } else { Freedom::Free };
    let mut input = Input::new(&args.io, &[&args.board, &args.pieces])?.max_cells(Puzzle::MAX_CELLS);
    let board = board(&args.board, &mut input)?;
    let add = |pieces: Pieces, shape| {
        if args.repeat { pieces.with_unlimited(shape) } else { pieces.with(shape, 1) }
    };
    let pieces = shapes(&args.pieces, freedom, &mut input)?.into_iter().fold(Pieces::new(), add);
    let puzzle =
        Puzzle::new(board, &pieces, freedom).map_err(|error| Failure::in_file(&args.board, error))?;
    input.accept();

    let found = job.run(|limits, listener| -> Result<_, Limit> {
        let tiler = Tiler::new(&puzzle).limits(limits.clone()).on_progress(listener);
        if !args.count {
            return Ok((None, tiler.first()?));
        }
        let count = if args.distinct { tiler.count_distinct()? } else { tiler.count()? };
        // The picture of a count shows one of the tilings, if one is quick to find.
        let sample = (args.io.svg.is_some() && count != BigUint::ZERO)
            .then(|| Tiler::new(&puzzle).limits(limits.max_states(1 << 22)).first());
        Ok((Some(count), sample.and_then(Result::ok).flatten()))
    });
    match found {
        Ok((count, tiling)) => answer(args, puzzle.board(), count.as_ref(), tiling.as_ref()),
        Err(limit) => {
            output::save_svg(&args.io, || Picture::of(puzzle.board()).svg(&job::stopped_headline(limit)))?;
            job::stopped(limit, args.io.json)
        }
    }
}

fn board(path: &Path, input: &mut Input<'_>) -> Result<Mask, Failure> {
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    let sides = path
        .to_str()
        .and_then(|text| text.split_once(['x', 'X', '×']))
        .filter(|&(a, b)| is_number(a) && is_number(b));
    let Some((height, width)) = sides else { return Ok(input.one(path)?.mask) };
    let size =
        height.parse().ok().zip(width.parse().ok()).and_then(|(height, width)| Size::try_new(height, width));
    match size.filter(|size| size.area() <= Puzzle::MAX_CELLS) {
        Some(size) if size.area() == 0 => Err(Failure::in_file(path, "there are no cells")),
        Some(size) => Ok(Mask::new(size)),
        None => Err(Failure::in_file(path, PuzzleError::TooLarge)),
    }
}

fn shapes(path: &Path, freedom: Freedom, input: &mut Input<'_>) -> Result<Vec<Polyomino>, Failure> {
    if let Some(index) = SETS.iter().position(|set| path.as_os_str().eq_ignore_ascii_case(set)) {
        return Ok(enumerate(index + 2, freedom).collect());
    }
    if path != Path::new("-") && !path.exists() {
        return Err(Failure::in_file(
            path,
            format_args!("no such file, and not one of the sets {}", SETS.join(", ")),
        ));
    }
    let shapes: Vec<Polyomino> =
        input.all(path)?.iter().flat_map(|sheet| Polyomino::all_in(&sheet.mask)).collect();
    if shapes.is_empty() {
        Err(Failure::in_file(path, "there are no pieces: no cell is solid"))
    } else {
        Ok(shapes)
    }
}

fn answer(
    args: &Tile,
    board: &Mask,
    count: Option<&BigUint>,
    tiling: Option<&Tiling>,
) -> Result<Exit, Failure> {
    let exists = count.map_or(tiling.is_some(), |count| *count != BigUint::ZERO);
    let exit = if exists { Exit::Answered } else { Exit::Unsolvable };
    let headline = match (count, tiling) {
        (Some(count), _) => counted(count, if args.distinct { "distinct tiling" } else { "tiling" }),
        (None, Some(tiling)) => format!("Tiled with {}", counted(tiling.placements().len(), "piece")),
        (None, None) => "No tiling".into(),
    };
    let picture = || tiling.map_or_else(|| Picture::of(board), |tiling| tiling.picture(board));
    output::save_svg(&args.io, || picture().svg(&headline))?;
    let shown = tiling.filter(|_| count.is_none());
    if args.io.json {
        let count =
            count.map(|count| RawValue::from_string(count.to_string())).transpose().map_err(Failure::new)?;
        let placements = shown
            .map(|tiling| List(tiling.placements().iter().map(|placed| Placement { cells: placed.cells() })));
        output::json(&Answer { outcome: exit.outcome(), count, placements })?;
    } else if shown.is_some() {
        Screen::detect(&args.io).show(&headline, board.size(), picture, "")?;
    } else {
        output::print(|out| writeln!(out, "{headline}"))?;
    }
    Ok(exit)
}
