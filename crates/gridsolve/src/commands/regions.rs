//! `gridsolve regions`.

use clap::{Args, ValueHint};
use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;

use grid_core::draw::{Ink, Picture};
use grid_core::regions::{Components, Region};
use grid_core::{Connectivity, Mask, Pos, Regions as _};
use itertools::Itertools;
use serde::Serialize;

use crate::args::Io;
use crate::failure::Failure;
use crate::input::Input;
use crate::output::{self, Exit, List, Screen, counted};
use crate::{job, memory};

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "one for each flag")]
pub(crate) struct Flags {
    /// The grid
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// List the open regions instead of the solid ones
    #[arg(long)]
    open: bool,
    /// Join cells that share only a corner too
    #[arg(long)]
    diagonal: bool,
    /// Make opposite edges neighbours
    #[arg(long)]
    wrap: bool,
    /// Leave out regions of fewer cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_area: usize,
    /// Give only their number
    #[arg(long)]
    count: bool,
    /// Add each one's centroid, perimeter, sides and holes
    #[arg(long)]
    measure: bool,
    /// Print one line a region, as CSV
    #[arg(long, conflicts_with_all = ["json", "count"])]
    csv: bool,
    #[command(flatten)]
    io: Io,
}

/// A person is shown the measures of this many regions.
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
    #[serde(flatten)]
    more: Option<Outline>,
}

/// What `--measure` adds.
#[derive(Serialize)]
struct Outline {
    centroid: [f64; 2],
    perimeter: usize,
    sides: usize,
    holes: usize,
}

fn connectivity(args: &Flags) -> Connectivity {
    if args.diagonal {
        Connectivity::Eight
    } else {
        Connectivity::Four
    }
}

fn measures(region: Region<'_>, args: &Flags) -> Measures {
    let (bounds, area) = (region.bounds(), region.area());
    let more = args.measure.then(|| Outline {
        centroid: region.centroid().map(|mean| (mean * 1e6).round() / 1e6),
        perimeter: region.perimeter(),
        sides: region.sides(),
        holes: region.holes(connectivity(args)),
    });
    let (corner, size) = (bounds.corner, bounds.size);
    Measures {
        area,
        top: corner.row,
        left: corner.col,
        height: size.height(),
        width: size.width(),
        more,
    }
}

pub(crate) fn run(args: &Flags) -> Result<Exit, Failure> {
    let mut input = Input::new(&args.io, &[&args.file])?;
    let mask = input.one(&args.file)?.mask;
    input.accept();
    let per_run = if args.io.svg.is_some() { 90 } else { 28 }
        + if args.wrap || args.min_area > 1 {
            50
        } else {
            0
        };
    if let Err(limit) = memory::room_for(&[(&mask, !args.open)], per_run, 0) {
        return job::stopped(limit, args.io.json);
    }
    let view = if args.open { mask.open() } else { mask.solid() };
    let mut regions = view
        .connectivity(connectivity(args))
        .wrapping(args.wrap)
        .components();
    if args.min_area > 1 {
        regions = regions.filtered(|region| region.area() >= args.min_area);
    }
    let headline = counted(
        regions.len(),
        if args.open { "open region" } else { "region" },
    );
    output::save_svg(&args.io, || picture(&mask, &regions).svg(&headline))?;
    let all = regions.iter().map(|region| measures(region, args));
    if args.io.json {
        output::json(&Answer {
            count: regions.len(),
            regions: (!args.count).then_some(List(all)),
        })?;
    } else if args.csv {
        output::print(|out| csv(out, all, args.measure))?;
    } else if args.count {
        output::print(|out| writeln!(out, "{headline}"))?;
    } else {
        Screen::detect(&args.io).show(
            &headline,
            mask.size(),
            || picture(&mask, &regions),
            &listing(&regions, args),
        )?;
    }
    Ok(Exit::Answered)
}

/// Every field is a number, so none needs quotes.
fn csv(
    out: &mut dyn Write,
    all: impl Iterator<Item = Measures>,
    has_outline: bool,
) -> std::io::Result<()> {
    let heads = if has_outline {
        ",centroid_row,centroid_col,perimeter,sides,holes"
    } else {
        ""
    };
    writeln!(out, "area,top,left,height,width{heads}")?;
    for Measures {
        area,
        top,
        left,
        height,
        width,
        more,
    } in all
    {
        write!(out, "{area},{top},{left},{height},{width}")?;
        if let Some(Outline {
            centroid: [row, col],
            perimeter,
            sides,
            holes,
        }) = more
        {
            write!(out, ",{row},{col},{perimeter},{sides},{holes}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The regions that a person is shown, with their letters: all in reading order, or else the largest first.
fn listed(regions: &Components) -> impl Iterator<Item = (Region<'_>, char)> {
    let area = |region: &Region<'_>| {
        if regions.len() > LISTED {
            region.area()
        } else {
            0
        }
    };
    regions
        .iter()
        .k_smallest_by_key(LISTED, |region| (Reverse(area(region)), region.index()))
        .zip('A'..)
}

fn picture<'a>(mask: &'a Mask, regions: &Components) -> Picture<'a> {
    // In an SVG, a piece's own letter shows on cells of 16 pixels or more.
    if regions.len() <= LISTED && mask.size().height().max(mask.size().width()) <= 64 {
        return Picture::of(mask).with_regions(regions);
    }
    let mut picture = Picture::of(mask).with_unlettered_regions(regions);
    for (region, letter) in listed(regions) {
        let middle = Pos::from(region.centroid().map(|mean| mean.round() as i32));
        picture.add(
            region.cells().min_by_key(|cell| cell.manhattan(middle)),
            Ink::Tag,
            letter.to_string(),
        );
    }
    picture
}

fn listing(regions: &Components, args: &Flags) -> String {
    let line = |(region, letter): (Region<'_>, char)| {
        let more = measures(region, args).more.map(
            |Outline {
                 centroid: [row, col],
                 perimeter,
                 sides,
                 holes,
             }| {
                format!(
                    "; centroid ({row:.2},{col:.2}), perimeter {perimeter}, {sides} sides, {}",
                    counted(holes, "hole")
                )
            },
        );
        let (area, bounds) = (counted(region.area(), "cell"), region.bounds());
        format!(
            "{letter}  {area}, {} at {}{}",
            bounds.size,
            bounds.corner,
            more.unwrap_or_default()
        )
    };
    let rest = regions.len().checked_sub(LISTED).filter(|&rest| rest > 0);
    listed(regions)
        .map(line)
        .chain(rest.map(|rest| format!("and {rest} no larger; --json and --csv list them all")))
        .join("\n")
}
