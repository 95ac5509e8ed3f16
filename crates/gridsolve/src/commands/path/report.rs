//! Answers a query, in text, JSON and pictures.

use grid_core::draw::{Ink, Picture};
use grid_core::path::NoPath;
use grid_core::{Grid, Limit, Limits, Meter, NoSolution, Pos};
use itertools::Itertools;
use serde::Serialize;

use super::cost::Cost;
use super::flags::Flags;
use super::map::{Map, Way};
use crate::failure::Failure;
use crate::job::Unsolved;
use crate::output::{self, Exit, List, Screen, counted};
use crate::shape::Shape;

/// What a picture may take for each cell, if no two neighbours have the same shade.
const SHADED_BYTES_PER_CELL: usize = 16;

#[derive(Serialize)]
struct PathAnswer<Cells> {
    outcome: &'static str,
    cost: Cost,
    reached: bool,
    cells: Cells,
}

#[derive(Serialize)]
struct FieldAnswer<Rows> {
    outcome: &'static str,
    field: Rows,
}

#[derive(Serialize)]
struct ScenariosAnswer<'a> {
    outcome: &'static str,
    costs: &'a [Option<Cost>],
}

pub(super) struct Report<'a> {
    pub(super) flags: &'a Flags,
    pub(super) shape: &'a Shape,
}

impl Report<'_> {
    pub(super) fn path(
        &self,
        map: &dyn Map,
        start: Pos,
        goals: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Result<Exit, Failure> {
        let way = match map.way(start, goals, self.flags.nearest, meter) {
            Ok(way) => way,
            Err(NoSolution::Stopped { limit, .. }) => return self.stopped(limit),
            Err(failure) => return self.no_path(&failure, map, start, goals, meter),
        };
        if self.flags.weights && !self.has_room_for_shades() {
            return self.stopped(Limit::Memory);
        }
        let cost = self.cost(way.cost);
        let steps = way.cells.len() - 1;
        let end = way.cells[steps];
        let reached = goals.contains(&end);
        let headline = format!(
            "{cost} to {} {}, in {}",
            if reached {
                "the goal"
            } else {
                "the nearest cell"
            },
            self.shape.name(end),
            counted(steps, "step")
        );
        let mut details = way
            .waypoints
            .iter()
            .map(|&cell| self.shape.name(cell))
            .join(" ");
        if way.waypoints.last() != Some(&end) {
            details.push_str(" and so on; --json lists every cell");
        }
        if self.flags.weights {
            details.push_str("\nShades go from 1 on the lightest cell to 9 on the heaviest.");
        }
        let picture = || with_ends(self.picture_of_way(map, Some(&way)), start, goals);
        self.show(&headline, picture, &details)?;
        self.finish(&PathAnswer {
            outcome: Exit::Answered.outcome(),
            cost,
            reached,
            cells: List(way.cells.iter().map(|&cell| self.shape.name(cell))),
        })
    }

    fn no_path(
        &self,
        failure: &NoSolution<NoPath>,
        map: &dyn Map,
        start: Pos,
        goals: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Result<Exit, Failure> {
        let picture = || {
            let mut picture = self.shape.picture();
            // The proof stands even if a limit leaves the picture bare.
            if let Ok(is_reached) = map.region(start, meter) {
                let cells = picture.size().cells();
                picture.add(cells.filter(|&cell| is_reached(cell)), Ink::Shade(2), "");
                picture.add_key(Ink::Shade(2), "can be reached");
            }
            with_ends(picture, start, goals)
        };
        self.unsolved(failure)
            .print(self.shape.size.flat(), picture)
    }

    pub(super) fn stopped(&self, limit: Limit) -> Result<Exit, Failure> {
        let unsolved = self.unsolved(&limit.into());
        unsolved.print(self.shape.size.flat(), || self.shape.picture())
    }

    fn unsolved(&self, failure: &NoSolution<NoPath>) -> Unsolved<'_> {
        let code = |reason: &NoPath| match reason {
            NoPath::GoalBlocked => "goal_blocked",
            _ => "walled_off",
        };
        Unsolved::new(&self.flags.io, "path", failure, code)
    }

    pub(super) fn field(
        &self,
        map: &dyn Map,
        goals: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Result<Exit, Failure> {
        let cost = match map.field(goals, meter) {
            Ok(cost) if self.has_room_for_shades() => cost,
            Ok(_) => return self.stopped(Limit::Memory),
            Err(limit) => return self.stopped(limit),
        };
        let size = self.shape.size;
        let mut count = 0;
        let mut greatest = 0.0;
        for cost in size.stacked().cells().filter_map(&cost) {
            count += 1;
            greatest = cost.max(greatest);
        }
        let headline = format!(
            "{} can reach a goal, at a cost of at most {}",
            counted(count, "cell"),
            self.cost(greatest)
        );
        let picture = || {
            self.shaded("cost to a goal", &cost)
                .with(goals.iter().copied(), Ink::Target, "G")
        };
        let details =
            "Shades go from 1 at a goal to 9 at the most expensive cell; --json gives each cost.";
        self.show(&headline, picture, details)?;

        let printed =
            |row: usize, col: usize| Some(self.cost(cost(Pos::new(row as i32, col as i32))?));
        let row = |row: usize| List((0..size.width()).map(move |col| printed(row, col)));
        let layer =
            |layer: usize| List((layer * size.height()..(layer + 1) * size.height()).map(row));
        let outcome = Exit::Answered.outcome();
        if self.shape.has_layers() {
            let field = List((0..size.layers()).map(layer));
            self.finish(&FieldAnswer { outcome, field })
        } else {
            let field = layer(0);
            self.finish(&FieldAnswer { outcome, field })
        }
    }

    pub(super) fn scenarios(
        &self,
        map: &dyn Map,
        trips: &[(Pos, Pos)],
        meter: &mut Meter<'_>,
    ) -> Result<Exit, Failure> {
        let mut costs = Vec::with_capacity(trips.len());
        let mut last_way = None;
        for &(start, goal) in trips {
            match map.way(start, &[goal], false, meter) {
                Ok(way) => {
                    costs.push(Some(self.cost(way.cost)));
                    last_way = Some(way);
                }
                Err(NoSolution::Unsolvable(_)) => costs.push(None),
                Err(NoSolution::Stopped { limit, .. }) => return self.stopped(limit),
            }
        }
        if self.flags.weights && !self.has_room_for_shades() {
            return self.stopped(Limit::Memory);
        }
        let caption = format!("{}, and the last path", counted(trips.len(), "scenario"));
        let svg = || self.picture_of_way(map, last_way.as_ref()).svg(&caption);
        output::save_svg(&self.flags.io, svg)?;
        if !self.flags.io.json {
            let line = |cost: &Option<Cost>| cost.map_or("none".into(), |cost| cost.to_string());
            output::print(|out| writeln!(out, "{}", costs.iter().map(line).format("\n")))?;
        }
        self.finish(&ScenariosAnswer {
            outcome: Exit::Answered.outcome(),
            costs: &costs,
        })
    }

    fn cost(&self, cost: f64) -> Cost {
        Cost::new(cost, self.flags.weights)
    }

    /// Writes the file of `--svg`, and the answer for a person.
    fn show<'p>(
        &self,
        headline: &str,
        picture: impl Fn() -> Picture<'p>,
        details: &str,
    ) -> Result<(), Failure> {
        let io = &self.flags.io;
        output::save_svg(io, || picture().svg(headline))?;
        if io.json {
            return Ok(());
        }
        Screen::detect(io).show(headline, self.shape.size.flat(), picture, details)
    }

    fn finish(&self, answer: &impl Serialize) -> Result<Exit, Failure> {
        if self.flags.io.json {
            output::json(answer)?;
        }
        Ok(Exit::Answered)
    }

    /// A picture that could not get its memory would abort the program.
    fn has_room_for_shades(&self) -> bool {
        let bytes = SHADED_BYTES_PER_CELL.saturating_mul(self.shape.size.volume());
        self.flags.io.svg.is_none() || Meter::new(Limits::new()).hold(bytes).is_ok()
    }

    fn picture_of_way(&self, map: &dyn Map, way: Option<&Way>) -> Picture<'_> {
        let ground = if self.flags.weights {
            self.shaded("weight", |cell| map.weight(cell))
        } else {
            self.shape.picture()
        };
        let cells = way.into_iter().flat_map(|way| way.cells.iter().copied());
        ground.with(cells, Ink::Trail, "")
    }

    /// Paints each cell that has a value, from light at the least to dark at the greatest.
    fn shaded(&self, quantity: &str, value: impl Fn(Pos) -> Option<f64>) -> Picture<'_> {
        let mut picture = self.shape.picture();
        let size = picture.size();
        let Some((least, greatest)) = size.cells().filter_map(&value).minmax().into_option() else {
            return picture;
        };
        let shades_per_value = f64::from(Ink::SHADES - 1) / (greatest - least).max(1e-30);
        let shade_of = |value: f64| ((value - least) * shades_per_value).round() as u8;
        let shades = Grid::from_fn(size, |cell| value(cell).map_or(Ink::SHADES, shade_of));
        for shade in 0..Ink::SHADES {
            let digit = (shade + 1).to_string();
            picture.add(shades.find_all(|&it| it == shade), Ink::Shade(shade), digit);
        }
        let [least, greatest] = [least, greatest].map(|value| self.cost(value).to_string());
        picture.add_shade_key(quantity, least, greatest);
        picture
    }
}

fn with_ends<'p>(picture: Picture<'p>, start: Pos, goals: &[Pos]) -> Picture<'p> {
    picture
        .with(goals.iter().copied(), Ink::Target, "G")
        .with([start], Ink::Tag, "S")
}
