//! `gridsolve tile`.

mod answer;
mod flags;
mod list;
mod read;

use grid_core::text::Geometry;
use grid_core::{BigUint, Cubes, Hexagons, Limits, Meter, NoSolution, Squares, Tessellation};
use polyomino::{NoTiling, Puzzle, Tiler, Tiling};
use serde_json::value::RawValue;

use crate::failure::Failure;
use crate::job::Job;
use crate::output::{self, Exit, counted};
use answer::{Counted, Printer};
pub(crate) use flags::Flags;
use read::{Files, TiledGrid};

/// The most states that go into the picture of a count, or into the reason for a count of 0.
const STATES_FOR_A_SAMPLE: u64 = 1 << 20;

pub(crate) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&flags.bounds, &flags.io);
    let files = Files::open(flags)?;
    match files.geometry() {
        Geometry::Hexagons(_) => solve::<Hexagons>(flags, files, job),
        Geometry::Cubes { .. } => solve::<Cubes>(flags, files, job),
        _ => solve::<Squares>(flags, files, job),
    }
}

fn solve<G: TiledGrid>(flags: &Flags, files: Files<'_>, job: Job) -> Result<Exit, Failure> {
    let puzzle = files.into_puzzle::<G>()?;
    let meter = &mut job.into_meter();
    let printer = Printer::new(&flags.io, &puzzle, meter);
    if flags.count {
        count(flags, &puzzle, &printer, meter)
    } else if flags.all {
        list::run(flags, &puzzle, &printer, meter)
    } else if flags.pack {
        pack(&puzzle, &printer, meter)
    } else {
        find(&puzzle, &printer, meter)
    }
}

fn find<G: Tessellation>(
    puzzle: &Puzzle<G>,
    printer: &Printer<'_, G>,
    meter: &mut Meter<'_>,
) -> Result<Exit, Failure> {
    let solution = match Tiler::new(puzzle).within(meter).find() {
        Ok(tiling) => puzzle.solution(&tiling),
        Err(failure) => return printer.unsolved("tiling", failure),
    };
    let headline = format!(
        "Tiled with {}",
        counted(solution.placements().len(), "piece")
    );
    printer.one(&headline, &solution, None)
}

fn pack<G: Tessellation>(
    puzzle: &Puzzle<G>,
    printer: &Printer<'_, G>,
    meter: &mut Meter<'_>,
) -> Result<Exit, Failure> {
    let (packing, limit) = match Tiler::new(puzzle).within(meter).pack() {
        Ok(packing) => (packing, None),
        Err(NoSolution::Stopped {
            limit,
            best: Some(best),
            ..
        }) => (best, Some(limit)),
        Err(failure) => return printer.unsolved("packing", failure),
    };
    let solution = puzzle.solution(&packing);
    drop(packing);
    let covered = counted(solution.covered(), "cell");
    let headline = match limit {
        None => format!("{covered} covered, the most that can be"),
        Some(limit) => format!("{covered} covered, the best so far: {limit}"),
    };
    let coverage = answer::Coverage {
        covered: solution.covered(),
        optimal: limit.is_none(),
        limit,
    };
    printer.one(&headline, &solution, Some(coverage))
}

fn count<G: Tessellation>(
    flags: &Flags,
    puzzle: &Puzzle<G>,
    printer: &Printer<'_, G>,
    meter: &mut Meter<'_>,
) -> Result<Exit, Failure> {
    let tiler = Tiler::new(puzzle).within(meter);
    let counting = if flags.distinct {
        tiler.count_distinct()
    } else {
        tiler.count()
    };
    let count = match counting {
        Ok(count) => count,
        Err(limit) => return printer.stopped(limit),
    };
    let mut headline = counted(&count, flags.noun());
    let mut proof = None;
    let mut samples = Vec::new();
    if count == BigUint::ZERO {
        // A quick proof is found again in as many states as the count took.
        let states = meter.stats().states.min(STATES_FOR_A_SAMPLE);
        let reason = match sample(puzzle, states, meter) {
            Err(NoSolution::Unsolvable(reason)) => printer.located(reason),
            _ => NoTiling::Search,
        };
        headline = format!("{headline}: {reason}");
        proof = Some(reason);
    } else if flags.io.svg.is_some()
        && let Ok(tiling) = sample(puzzle, STATES_FOR_A_SAMPLE, meter)
    {
        samples.push(puzzle.solution(&tiling));
    }
    let exit = if proof.is_some() {
        Exit::Unsolvable
    } else {
        Exit::Answered
    };
    printer.save_svg(&headline, &samples)?;
    if flags.io.json {
        output::json(&Counted {
            outcome: exit.outcome(),
            count: RawValue::from_string(count.to_string()).map_err(Failure::new)?,
            reason: proof.as_ref().map(answer::code),
        })?;
    } else {
        output::print(|out| writeln!(out, "{headline}"))?;
    }
    Ok(exit)
}

fn sample<G: Tessellation>(
    puzzle: &Puzzle<G>,
    states: u64,
    meter: &mut Meter<'_>,
) -> Result<Tiling<G>, NoSolution<NoTiling<G::Cell>>> {
    let limits = Limits::new().max_states(states);
    Tiler::new(puzzle).limits(limits).within(meter).find()
}
