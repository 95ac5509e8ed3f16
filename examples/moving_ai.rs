//! Shortest paths on a Moving AI map: eight directions, where a diagonal costs √2 and cuts no corner.

use std::process::ExitCode;

use grid_core::NoSolution;
use grid_core::draw::{Ink, Picture};
use grid_core::path::{self, Diagonals, Terrain};
use grid_core::text::Reader;
use grid_io::program::{self, Args, Failure};

const MAP: &str = "........\n.####.#.\n....#.#.\n.##.#.#.\n..#...#.";
const SCENARIO: &str = "0 built-in 8 5 0 4 7 4 15";
const USAGE: &str = "[MAP SCEN] [--timeout=SECONDS] [--max-states=N]\n
Prints the length of a shortest path for each scenario of a Moving AI .scen file on its .map, or none.";

fn solve(args: &Args) -> Result<String, Failure> {
    let map = args.read(0, MAP, |text| Reader::new().one(text))?.mask;
    let text = args
        .file(1)?
        .or(args.get(0).is_none().then(|| SCENARIO.into()));
    let trips = path::scenarios(&text.ok_or("a map needs its scenario file")?, map.size())?;
    let terrain = Terrain::new(&map).diagonals(Diagonals::NoCutting);
    let mut finder = terrain
        .finder()
        .limits(args.limits())
        .on_progress(args.progress());
    let paths: Vec<_> = trips
        .iter()
        .map(|&(from, to)| finder.path(from, to))
        .collect();

    let last = paths.iter().rev().flatten().take(1);
    let picture = Picture::of(&map).with(last.flat_map(path::Path::cells), Ink::Trail, "");
    args.save_svg(|| picture.svg("The last path"))?;
    let lengths = program::lines(paths.into_iter().map(|path| match path {
        Ok(path) => Ok(format!("{:.6}", path.cost())),
        Err(NoSolution::Stopped { limit, .. }) => Err(limit.into()),
        Err(_) => Err(<NoSolution>::Unsolvable(grid_core::Exhausted)),
    }))?;
    Ok(if args.get(0).is_some() {
        lengths
    } else {
        format!("{lengths}\n\n{picture}")
    })
}

fn main() -> ExitCode {
    program::run(USAGE, solve)
}

#[test]
fn a_diagonal_cuts_no_corner() {
    assert!(solve(&Args::default()).unwrap().starts_with("15.000000\n"));
}
