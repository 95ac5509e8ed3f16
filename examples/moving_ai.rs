//! Shortest paths on a Moving AI map: eight directions, where a diagonal costs √2 and cuts no corner.
//!
//! Costs are whole numbers, so lengths are counted in units of 2^-30. The arguments are a `.map` file and its
//! `.scen` file, and the output is one length a line.

use std::process::ExitCode;

use grid_core::draw::{Film, Ink, Picture};
use grid_core::program::{self, Args, Failure};
use grid_core::{Connectivity, Draw, Mask, Offset, Pos, Search, StateSpace, Successors};

const MAP: &str = "........\n.####.#.\n....#.#.\n.##.#.#.\n..#...#.";
const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = (2 * STRAIGHT * STRAIGHT).isqrt();

struct Trip<'a> {
    map: &'a Mask,
    from: Pos,
    to: Pos,
}

impl StateSpace for Trip<'_> {
    type State = Pos;
    type Move = Offset;

    fn start(&self) -> Pos {
        self.from
    }

    fn is_goal(&self, &cell: &Pos) -> bool {
        cell == self.to
    }

    fn successors(&self, &cell: &Pos, next: &mut Successors<Offset, Pos>) {
        for to in cell.neighbours(Connectivity::Eight) {
            if [to, Pos::new(cell.row, to.col), Pos::new(to.row, cell.col)]
                .iter()
                .all(|&passed| self.map.is_open(passed))
            {
                next.push(to - cell, to);
            }
        }
    }

    fn cost(&self, _: &Pos, step: &Offset, _: &Pos) -> u64 {
        if step.rows == 0 || step.cols == 0 { STRAIGHT } else { DIAGONAL }
    }

    /// The length on an empty map.
    fn estimate(&self, cell: &Pos) -> u64 {
        let (rows, cols) = (cell.row.abs_diff(self.to.row), cell.col.abs_diff(self.to.col));
        DIAGONAL * u64::from(rows.min(cols)) + STRAIGHT * u64::from(rows.abs_diff(cols))
    }
}

impl Draw for Trip<'_> {
    fn draw(&self, &cell: &Pos) -> Picture<'_> {
        Picture::of(self.map).with([self.to], Ink::Target, "").with([cell], Ink::Piece(4), "@")
    }
}

#[expect(clippy::cast_precision_loss, reason = "six decimals are printed")]
fn length(cost: u64) -> String {
    format!("{:.6}", cost as f64 / STRAIGHT as f64)
}

/// A scenario ends with: map width, map height, start x and y, goal x and y, and the published length.
fn trip<'a>(map: &'a Mask, line: &str) -> Result<Trip<'a>, Failure> {
    let numbers: Vec<i32> =
        line.split_whitespace().rev().skip(1).take(6).map_while(|field| field.parse().ok()).collect();
    let [to_y, to_x, from_y, from_x, height, width] = numbers[..] else {
        return Err("this is not a scenario".into());
    };
    let (from, to) = (Pos::new(from_y, from_x), Pos::new(to_y, to_x));
    if (height as usize, width as usize) != (map.size().height(), map.size().width()) {
        return Err(
            format!("the scenario is for a {height}x{width} map, but this one is {}", map.size()).into()
        );
    }
    match [from, to].into_iter().find(|&end| !map.is_open(end)) {
        Some(end) => Err(format!("{end} is not an open cell").into()),
        None => Ok(Trip { map, from, to }),
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let map = args.read(0, MAP, |text| grid_core::text::Reader::new().one(text))?.mask;
    let Some(scenarios) = args.file(1)? else {
        if args.get(0).is_some() {
            return Err("a map needs its scenario file".into());
        }
        let trip = Trip { map: &map, from: Pos::new(4, 0), to: Pos::new(4, 7) };
        let plan = Search::new(&trip).astar().into_plan()?;
        return args.show(&length(plan.cost()), &trip, &plan);
    };
    let lines = (1..)
        .zip(scenarios.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("version"));
    let trips = lines
        .map(|(number, line)| trip(&map, line).map_err(|error| format!("scenarios, line {number}: {error}")));
    let trips: Vec<Trip<'_>> = trips.collect::<Result<_, _>>()?;
    let mut lengths = Vec::new();
    for (index, trip) in trips.iter().enumerate() {
        let plan = Search::new(trip).astar().into_plan()?;
        lengths.push(length(plan.cost()));
        if index + 1 == trips.len() {
            args.save_svg(|| Film::new(trip, &plan).svg(&format!("The last scenario: {}", lengths[index])))?;
        }
    }
    if trips.is_empty() { Err("there are no scenarios".into()) } else { Ok(lengths.join("\n")) }
}

fn main() -> ExitCode {
    program::run("[MAP SCEN]", solve)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_cuts_no_corner() {
        let map = ".#\n#.".parse().unwrap();
        let trip = Trip { map: &map, from: Pos::ORIGIN, to: Pos::new(1, 1) };
        assert_eq!(Search::new(&trip).astar().outcome, grid_core::Outcome::Unsolvable);
    }

    #[test]
    fn x_is_the_column_and_a_diagonal_costs_the_root_of_two() {
        let map = "....\n....".parse().unwrap();
        let trip = trip(&map, "0\topen map\t4\t2\t0\t0\t3\t1\t3.41421").unwrap();
        assert_eq!(length(Search::new(&trip).astar().into_plan().unwrap().cost()), "3.414214");
    }

    #[test]
    fn the_estimate_passes_the_check() {
        let map = MAP.parse().unwrap();
        assert!(
            grid_core::search::check(&Trip { map: &map, from: Pos::ORIGIN, to: Pos::new(4, 7) }, 1000)
                .unwrap()
                .complete
        );
    }
}
