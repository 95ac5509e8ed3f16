use grid_core::draw::Picture;
use grid_core::regions::Region;
use grid_core::{Connectivity, Regions as _};
use serde::Serialize;

use crate::args::Regions;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, Exit, List, Screen, counted};
use crate::{job, memory};

/// A person is shown the measures of so many regions.
const LISTED: usize = 26;

#[derive(Serialize)]
struct Answer<R> {
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<R>,
}

#[derive(Serialize)]
struct Measures {
    area: usize,
    top: i32,
    left: i32,
    height: usize,
    width: usize,
}

fn measures(region: Region<'_>) -> Measures {
    let bounds = region.bounds();
    Measures {
        area: region.area(),
        top: bounds.corner.row,
        left: bounds.corner.col,
        height: bounds.size.height(),
        width: bounds.size.width(),
    }
}

pub(crate) fn run(args: &Regions) -> Result<Exit, Failure> {
    let mut input = Input::new(&args.io, &[&args.file])?;
    let mask = input.one(&args.file)?.mask;
    input.accept();
    if let Err(limit) =
        memory::room_for(&[(&mask, !args.open)], if args.io.svg.is_some() { 90 } else { 28 }, 0)
    {
        return job::stopped(limit, args.io.json);
    }
    let view = if args.open { mask.open() } else { mask.solid() };
    let regions =
        view.connectivity(if args.diagonal { Connectivity::Eight } else { Connectivity::Four }).components();
    let headline = counted(regions.len(), if args.open { "open region" } else { "region" });
    let picture = || Picture::of(&mask).with_regions(&regions);
    output::save_svg(&args.io, || picture().svg(&headline))?;
    if args.io.json {
        output::json(&Answer {
            count: regions.len(),
            regions: (!args.count).then(|| List(regions.iter().map(measures))),
        })?;
    } else if args.count {
        output::print(|out| writeln!(out, "{headline}"))?;
    } else {
        let line = |(region, letter): (Region<'_>, char)| {
            format!(
                "{letter}  {}, {} at {}",
                counted(region.area(), "cell"),
                region.bounds().size,
                region.bounds().corner
            )
        };
        let mut lines: Vec<String> = regions.iter().zip('A'..).take(LISTED).map(line).collect();
        if regions.len() > LISTED {
            lines.push(format!("and {} more; --json lists them all", regions.len() - LISTED));
        }
        Screen::detect(&args.io).show(&headline, mask.size(), picture, &lines.join("\n"))?;
    }
    Ok(Exit::Answered)
}
