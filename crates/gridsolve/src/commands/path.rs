//! `gridsolve path`.

use clap::{Args, ValueHint};
use grid_core::draw::{Ink, Picture};
use grid_core::path::{Diagonals, Field, Finder, NoPath, Terrain, scenarios};
use grid_core::text::Sheet;
use grid_core::{Grid, Limit, Limits, Meter, NoSolution, Pos};
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

use crate::args::{Bounds, Io, cell};
use crate::failure::Failure;
use crate::input::Input;
use crate::job::{self, Job};
use crate::output::{self, Decimal, Exit, List, Screen, counted};

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// The map; S may mark the start, and G or E the goals
    #[arg(value_hint = ValueHint::FilePath)]
    map: PathBuf,
    /// Where to start [default: 0,0]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Pos>,
    /// Where to go; repeat it to take the cheapest of several [default: the bottom right cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    goal: Vec<Pos>,
    /// Also step to corner neighbours, at 1.414 times the cost, if both cells beside the step are open
    #[arg(long)]
    diagonal: bool,
    /// The same, but one of those two is enough
    #[arg(long)]
    cut_corners: bool,
    /// Read a cell as the cost of stepping onto it, up to 65535; 0, a negative number and # are solid
    #[arg(long)]
    weights: bool,
    /// If no goal can be reached, go to the reachable cell that is nearest to one
    #[arg(long)]
    nearest: bool,
    /// Give the cost from every cell to the goals
    #[arg(long, conflicts_with = "nearest")]
    field: bool,
    /// Answer each scenario of a Moving AI file, with diagonals
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["start", "goal", "nearest", "field"])]
    scen: Option<PathBuf>,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    io: Io,
}

#[derive(Serialize)]
struct Solved<T> {
    outcome: &'static str,
    #[serde(flatten)]
    rest: T,
}

fn solved_json(rest: impl Serialize) -> Result<Exit, Failure> {
    output::json(&Solved {
        outcome: Exit::Answered.outcome(),
        rest,
    })
    .map(|()| Exit::Answered)
}

enum Query {
    Path(Pos, Vec<Pos>),
    Field(Vec<Pos>),
    Scenarios(Vec<(Pos, Pos)>),
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&args.bounds, &args.io);
    let mut input = Input::new(
        &args.io,
        &[&args.map, args.scen.as_ref().unwrap_or(&args.map)],
    )?;
    input = input.with_marks().with_goals(args.weights);
    let sheet = input.one(&args.map)?;
    let query = query(args, &sheet, &mut input)?;
    if sheet
        .weights
        .as_ref()
        .is_some_and(|weights| weights.values().iter().all(|&weight| weight <= 1))
    {
        input.warn(
            &args.map,
            "no weight is above 1; under --weights 0 is solid and 1 is open, the reverse of other maps",
        );
    }
    input.accept();
    let size = sheet.mask.size();
    if let Err(limit) =
        Meter::new(Limits::new()).hold(14 * (size.height() + 2) * (size.width() + 2))
    {
        return job::stopped(limit, args.io.json);
    }
    let plain = sheet.weights.as_ref().map_or_else(
        || Terrain::new(&sheet.mask),
        |grid| Terrain::weighted(grid, |&it| Some(it)),
    );
    let terrain = match (args.cut_corners, args.diagonal || args.scen.is_some()) {
        (true, _) => plain.diagonals(Diagonals::Cutting),
        (_, true) => plain.diagonals(Diagonals::NoCutting),
        _ => plain,
    };
    let map = Map {
        args,
        terrain: &terrain,
        weights: sheet.weights.as_ref(),
    };
    let finder = |limits, listener| terrain.finder().limits(limits).on_progress(listener);
    match query {
        Query::Path(start, goals) => {
            let ends = goals.iter().copied();
            let found = job.run(|limits, listener| {
                let mut finder = finder(limits, listener);
                if args.nearest {
                    finder.nearest(start, ends)
                } else {
                    finder.path_to_any(start, ends)
                }
            });
            map.path(start, &goals, found)
        }
        Query::Field(goals) => {
            match job.run(|limits, listener| finder(limits, listener).field(goals.iter().copied()))
            {
                Ok(field) => map.field(&goals, &field),
                Err(limit) => map.stopped(limit),
            }
        }
        Query::Scenarios(trips) => {
            match job.run(|limits, listener| costs(finder(limits, listener), &trips)) {
                Ok(costs) => map.scenarios(&trips, &costs),
                Err(limit) => map.stopped(limit),
            }
        }
    }
}

/// A flag overrides its marks.
fn query(args: &Flags, sheet: &Sheet, input: &mut Input<'_>) -> Result<Query, Failure> {
    let (size, fail) = (sheet.mask.size(), |why: String| {
        Err(Failure::in_file(&args.map, why))
    });
    if let Some(file) = &args.scen {
        return scenarios(&input.text(file)?, size)
            .map(Query::Scenarios)
            .map_err(|error| Failure::in_file(file, error));
    }
    let goals = [&args.goal, &sheet.goals]
        .into_iter()
        .find(|goals| !goals.is_empty());
    let goals = goals
        .cloned()
        .unwrap_or_else(|| size.last().into_iter().collect());
    if let Some(goal) = goals.iter().find(|&&goal| !size.contains(goal)) {
        return fail(format!("the goal {goal} is off the {size} map"));
    }
    match args
        .start
        .or(sheet.starts.first().copied())
        .unwrap_or(Pos::ORIGIN)
    {
        _ if args.field => Ok(Query::Field(goals)),
        _ if args.start.is_none() && sheet.starts.len() > 1 => fail(format!(
            "{} cells are marked S, but the start is one cell; --start picks it",
            sheet.starts.len()
        )),
        start if !size.contains(start) => fail(format!("the start {start} is off the {size} map")),
        start if sheet.mask.is_solid(start) => {
            fail(format!("the start {start} is solid; --start picks another"))
        }
        start => Ok(Query::Path(start, goals)),
    }
}

fn costs(mut finder: Finder<'_, '_>, trips: &[(Pos, Pos)]) -> Result<Vec<Option<Decimal>>, Limit> {
    let cost = |&(from, to): &(Pos, Pos)| match finder.path(from, to) {
        Err(NoSolution::Stopped { limit, .. }) => Err(limit),
        found => Ok(found.ok().map(|path| Decimal(path.cost()))),
    };
    trips.iter().map(cost).collect()
}

/// Paints each cell that has a value, from light at the least to dark at the greatest, with its shade's digit.
fn shade(picture: &mut Picture<'_>, value: impl Fn(Pos) -> Option<f64>) {
    let size = picture.size();
    let (least, most) = size
        .cells()
        .filter_map(&value)
        .fold((f64::MAX, 0.0_f64), |(a, b), it| (a.min(it), b.max(it)));
    let level = |value: f64| {
        ((value - least) / (most - least).max(1.0) * f64::from(Ink::SHADES - 1)).round() as u8
    };
    let levels = Grid::from_fn(size, |cell| value(cell).map(level));
    for level in 0..Ink::SHADES {
        picture.add(
            levels.find_all(|&it| it == Some(level)),
            Ink::Shade(level),
            (level + 1).to_string(),
        );
    }
}

struct Map<'a> {
    args: &'a Flags,
    terrain: &'a Terrain,
    weights: Option<&'a Grid<u16>>,
}

impl Map<'_> {
    fn picture(&self) -> Picture<'_> {
        let mut picture = Picture::of(self.terrain.map());
        if self.weights.is_some() {
            shade(&mut picture, |cell| {
                self.terrain.weight(cell).map(f64::from)
            });
        }
        picture
    }

    fn show<'p>(
        &self,
        headline: &str,
        picture: impl Fn() -> Picture<'p>,
        details: &str,
    ) -> Result<(), Failure> {
        output::save_svg(&self.args.io, || picture().svg(headline))?;
        if self.args.io.json {
            Ok(())
        } else {
            Screen::detect(&self.args.io).show(headline, self.terrain.size(), picture, details)
        }
    }

    fn stopped(&self, limit: Limit) -> Result<Exit, Failure> {
        output::save_svg(&self.args.io, || {
            self.picture().svg(&job::stopped_headline(limit))
        })?;
        job::stopped(limit, self.args.io.json)
    }

    fn path(
        &self,
        start: Pos,
        goals: &[Pos],
        found: Result<grid_core::path::Path, NoSolution<NoPath>>,
    ) -> Result<Exit, Failure> {
        #[derive(Serialize)]
        struct Answer<C> {
            cost: Decimal,
            reached: bool,
            cells: C,
        }
        let with_ends = |picture| {
            Picture::with(picture, goals.iter().copied(), Ink::Target, "G").with(
                [start],
                Ink::Tag,
                "S",
            )
        };
        let path = match found {
            Ok(path) => path,
            Err(NoSolution::Stopped { limit, .. }) => return self.stopped(limit),
            Err(NoSolution::Unsolvable(why)) => {
                let reached = || {
                    self.terrain
                        .size()
                        .cells()
                        .filter(|&cell| self.terrain.connects(start, cell))
                };
                let picture = || {
                    with_ends(Picture::of(self.terrain.map()).with(reached(), Ink::Shade(2), ""))
                };
                self.show(&format!("No path: {why}"), picture, "")?;
                if self.args.io.json {
                    let reason = if why == NoPath::GoalBlocked {
                        "goal_blocked"
                    } else {
                        "walled_off"
                    };
                    output::json(
                        &json!({ "outcome": Exit::Unsolvable.outcome(), "reason": reason }),
                    )?;
                }
                return Ok(Exit::Unsolvable);
            }
        };
        let (cost, reached) = (Decimal(path.cost()), goals.contains(&path.end()));
        let end = if reached {
            "the goal"
        } else {
            "the nearest cell"
        };
        let headline = format!(
            "{} to {end} {}, in {}",
            cost.rounded(),
            path.end(),
            counted(path.len(), "step")
        );
        let mut corners: Vec<String> = path
            .waypoints()
            .iter()
            .take(41)
            .map(Pos::to_string)
            .collect();
        if let Some(last) = corners.get_mut(40) {
            *last = "and so on; --json lists every cell".into();
        }
        self.show(
            &headline,
            || with_ends(self.picture().with(path.cells(), Ink::Trail, "")),
            &corners.join(" "),
        )?;
        if self.args.io.json {
            solved_json(Answer {
                cost,
                reached,
                cells: List(path.cells()),
            })
        } else {
            Ok(Exit::Answered)
        }
    }

    fn field(&self, goals: &[Pos], field: &Field) -> Result<Exit, Failure> {
        #[derive(Serialize)]
        struct Answer<F> {
            field: F,
        }
        let (count, most) = field
            .within(f64::MAX)
            .fold((0, 0.0_f64), |(count, most), (_, cost)| {
                (count + 1, most.max(cost))
            });
        let headline = format!(
            "{} can reach a goal, at a cost of at most {}",
            counted(count, "cell"),
            Decimal(most).rounded()
        );
        let picture = || {
            let mut picture = Picture::of(self.terrain.map());
            shade(&mut picture, |cell| field.cost(cell));
            picture.with(goals.iter().copied(), Ink::Target, "G")
        };
        self.show(
            &headline,
            picture,
            "Shades go from 1 at a goal to 9 at the most expensive cell; --json gives each cost.",
        )?;
        let size = field.size();
        let row = |row| {
            List(
                (0..size.width() as i32)
                    .map(move |col| field.cost(Pos::new(row, col)).map(Decimal)),
            )
        };
        if self.args.io.json {
            solved_json(Answer {
                field: List((0..size.height() as i32).map(row)),
            })
        } else {
            Ok(Exit::Answered)
        }
    }

    fn scenarios(&self, trips: &[(Pos, Pos)], costs: &[Option<Decimal>]) -> Result<Exit, Failure> {
        output::save_svg(&self.args.io, || {
            let last = trips
                .iter()
                .rev()
                .find_map(|&(from, to)| self.terrain.path(from, to).ok());
            let picture = self.picture().with(
                last.iter().flat_map(grid_core::path::Path::cells),
                Ink::Trail,
                "",
            );
            picture.svg(&format!(
                "{}, and the last path",
                counted(trips.len(), "scenario")
            ))
        })?;
        if self.args.io.json {
            return solved_json(json!({ "costs": costs }));
        }
        let line =
            |cost: &Option<Decimal>| cost.map_or("none".into(), |cost| cost.rounded().to_string());
        output::print(|out| {
            costs
                .iter()
                .try_for_each(|cost| writeln!(out, "{}", line(cost)))
        })
        .map(|()| Exit::Answered)
    }
}
