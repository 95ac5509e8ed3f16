//! A `Regions` of one's own: plots of one crop, which paths (`.`) keep apart, and the fence that
//! each needs.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use grid_core::draw::Picture;
use grid_core::regions::Components;
use grid_core::text::Alphabet;
use grid_core::{Connectivity, Grid, Pos, Regions, Size, Squares};
use grid_io::program::{self, Failure, Job};

const GARDEN: &str = "
PPPP.BBB
PKKP.BCB
PPPP.BBB
........
CCBB.KKK";

const PATH: char = '.';

/// Lists each plot of a garden with its fence.
#[derive(clap::Parser)]
struct Flags {
    /// The garden, with a capital letter for each crop and . for a path; by default a built-in one
    file: Option<PathBuf>,
}

struct Garden {
    crops: Grid<char>,
}

impl Regions for Garden {
    fn size(&self) -> Size {
        self.crops.size()
    }

    fn includes(&self, cell: Pos) -> bool {
        self.crops[cell] != PATH
    }

    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        for (neighbour, &crop) in self.crops.neighbours(cell, Connectivity::Four) {
            if crop == self.crops[cell] {
                out.push(neighbour);
            }
        }
    }
}

impl Garden {
    /// Each plot in a colour of its own, under the letter of its crop.
    fn picture(&self, plots: &Components) -> Picture<'static> {
        let lettered = plots
            .iter()
            .map(|plot| (plot.cells(), self.crops[plot.first()].to_string()));
        let mut picture = Picture::new(self.size());
        picture.add_pieces_on(Squares, lettered);
        picture
    }
}

fn crop_or_path(mark: char) -> Option<char> {
    (mark.is_ascii_uppercase() || mark == PATH).then_some(mark)
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let alphabet = Alphabet::new(crop_or_path);
    let crops = job.read(flags.file.as_deref(), GARDEN, |text| alphabet.one(text))?;
    let garden = Garden { crops };
    let plots = garden.components();

    let headline = format!("{} plots", plots.len());
    job.save_svg(|| garden.picture(&plots).svg(&headline))?;
    let mut answer = format!("{headline}\n\n{}\n", garden.crops);
    for plot in plots.iter() {
        let first = plot.first();
        let crop = garden.crops[first];
        let area = plot.area();
        let fence = plot.perimeter();
        let _ = write!(answer, "\n{crop} at {first}: area {area}, fence {fence}");
    }
    Ok(answer)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use grid_core::regions::{self, Region};

    use super::*;

    fn garden() -> Garden {
        Garden {
            crops: GARDEN.parse().unwrap(),
        }
    }

    #[test]
    fn a_plot_is_fenced_inside_and_out() {
        regions::check(&garden()).unwrap();
        let plots = garden().components();
        let areas: Vec<usize> = plots.iter().map(Region::area).collect();
        let fences: Vec<usize> = plots.iter().map(Region::perimeter).collect();
        assert_eq!(areas, [10, 8, 2, 1, 2, 2, 3]);
        assert_eq!(fences, [20, 16, 6, 4, 6, 6, 8]);
    }

    #[test]
    fn the_picture_letters_plots_as_the_text_does() {
        let picture = garden().picture(&garden().components());
        assert_eq!(picture.to_string().replace(' ', ""), GARDEN.trim());
    }
}
