//! A `Regions` of one's own: plots of one crop, which paths (`.`) keep apart, and the fence that each needs.

use std::process::ExitCode;

use grid_core::draw::Picture;
use grid_core::text::Alphabet;
use grid_core::{Connectivity, Grid, Pos, Regions, Size};
use grid_io::program::{self, Args, Failure};

const GARDEN: &str = "
PPPP.BBB
PKKP.BCB
PPPP.BBB
........
CCBB.KKK";
const USAGE: &str = "[FILE]\n\nLists each plot with its fence. FILE has a capital letter for each crop, and . for a path.";

struct Garden(Grid<char>);

impl Regions for Garden {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn includes(&self, cell: Pos) -> bool {
        self.0[cell] != '.'
    }

    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        let same_crop = self
            .0
            .neighbours(cell, Connectivity::Four)
            .filter(|&(_, &crop)| crop == self.0[cell]);
        out.extend(same_crop.map(|(near, _)| near));
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let crops =
        Alphabet::new(|mark: char| (mark.is_ascii_uppercase() || mark == '.').then_some(mark));
    let garden = Garden(args.read(0, GARDEN, |text| crops.one(text))?);
    let plots = garden.components();
    let headline = format!("{} plots", plots.len());
    args.save_svg(|| {
        Picture::new(garden.size())
            .with_regions(&plots)
            .svg(&headline)
    })?;
    let lines = plots.iter().map(|plot| {
        format!(
            "{} at {}: area {}, fence {}",
            garden.0[plot.first()],
            plot.first(),
            plot.area(),
            plot.perimeter()
        )
    });
    Ok(format!(
        "{headline}\n\n{}\n\n{}",
        garden.0,
        lines.collect::<Vec<_>>().join("\n")
    ))
}

fn main() -> ExitCode {
    program::run(USAGE, solve)
}

#[test]
fn a_plot_is_fenced_inside_and_out() {
    let garden = Garden(GARDEN.parse().unwrap());
    grid_core::regions::check(&garden).unwrap();
    let measures: Vec<_> = garden
        .components()
        .iter()
        .map(|plot| (plot.area(), plot.perimeter()))
        .collect();
    assert_eq!(
        measures,
        [(10, 20), (8, 16), (2, 6), (1, 4), (2, 6), (2, 6), (3, 8)]
    );
}
