//! Shortest paths on a Moving AI map: eight directions, where a diagonal costs √2 and cuts no corner.

use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::path::{self, Diagonals, Terrain};
use grid_core::text::Reader;
use grid_io::program::{self, Failure, Job};

const MAP: &str = "........\n.####.#.\n....#.#.\n.##.#.#.\n..#...#.";
const SCENARIO: &str = "0 built-in 8 5 0 4 7 4 15";

/// Prints the length of a shortest path for each scenario of a Moving AI benchmark, or none.
#[derive(clap::Parser, Default)]
struct Flags {
    /// The .map file
    #[arg(requires = "scen")]
    map: Option<PathBuf>,
    /// Its .scen file
    scen: Option<PathBuf>,
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let map = job
        .read(flags.map.as_deref(), MAP, |text| Reader::new().one(text))?
        .mask;
    let text = match &flags.scen {
        Some(file) => job.text(file)?,
        None => SCENARIO.into(),
    };
    let trips = path::scenarios(&text, map.size())?;
    let terrain = Terrain::new(&map).diagonals(Diagonals::NoCutting);
    let mut finder = terrain.finder().within(job.meter());
    let mut lengths = Vec::new();
    let mut last_path = None;
    for (from, to) in trips {
        let path = finder.path(from, to);
        lengths.push(
            path.as_ref()
                .map(|path| format!("{:.6}", path.cost()))
                .map_err(|&why| why),
        );
        last_path = path.ok().or(last_path);
    }
    drop(finder);

    let cells = last_path.iter().flat_map(path::Path::cells);
    let picture = Picture::of(&map).with(cells, Ink::Trail, "");
    job.save_svg(|| picture.svg("The last path"))?;
    let lines = program::lines(lengths)?;
    if flags.map.is_some() {
        return Ok(lines);
    }
    Ok(format!("{lines}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn a_diagonal_cuts_no_corner() {
    let answer = solve(&Flags::default(), &mut Job::default()).unwrap();
    assert!(answer.starts_with("15.000000\n"));
}
