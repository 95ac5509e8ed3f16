//! The flags that say how to read a grid.

use clap::{Args, ValueEnum};
use grid_core::text::{self, GridKind, Reader, Values};
use grid_io::read::Loader;

#[derive(Args)]
#[command(next_help_heading = "How to read a grid")]
pub(crate) struct Spelling {
    /// The cells or pixel values that are solid, such as '#,W' or 1,3-17; any other is open, and no line is a title
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    solid: Option<Values>,
    /// The opposite of --solid: only these are open
    #[arg(
        long,
        value_name = "VALUES",
        allow_hyphen_values = true,
        conflicts_with = "solid"
    )]
    floor: Option<Values>,
    /// Drop the first N lines, and then take no line for a title or a header
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// How a row is split into cells
    #[arg(long)]
    form: Option<Form>,
    /// In a picture, a pixel darker than this is solid [default: 128]
    #[arg(long, value_name = "0-255")]
    threshold: Option<u8>,
    /// The tile layer to read from a Tiled map
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// What the unknown space of a ROS map is
    #[arg(long, value_name = "STATE", default_value = "solid")]
    unknown: Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Unknown {
    Solid,
    Open,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// Each character is a cell
    Chars,
    /// Spaces or other separators part the cells
    Fields,
    /// Every second character is a cell, as in `# #   #`
    Spaced,
}

impl Spelling {
    /// A loader that reads as the subcommand's `reader` does, but for what the flags say.
    pub(super) fn loader(&self, mut reader: Reader) -> Loader {
        if let Some(values) = &self.solid {
            reader = reader.solid(values.clone());
        }
        if let Some(values) = &self.floor {
            reader = reader.floor(values.clone());
        }
        if let Some(lines) = self.skip {
            reader = reader.skip(lines);
        }
        if let Some(form) = self.form {
            reader = reader.form(match form {
                Form::Chars => text::Form::Chars,
                Form::Fields => text::Form::Fields,
                Form::Spaced => text::Form::Spaced,
            });
        }
        let mut loader = Loader::new(reader).unknown_is_open(self.unknown == Unknown::Open);
        if let Some(threshold) = self.threshold {
            loader = loader.threshold(threshold);
        }
        if let Some(name) = &self.layer {
            loader = loader.layer(name);
        }
        loader
    }

    pub(super) fn lists_values(&self) -> bool {
        self.solid.is_some() || self.floor.is_some()
    }
}

#[derive(Args)]
pub(crate) struct GridFlag {
    /// The shape of the cells [default: square, unless the file says otherwise]
    #[arg(long, value_name = "KIND", help_heading = "How to read a grid")]
    grid: Option<CellShape>,
}

#[derive(Clone, Copy, ValueEnum)]
enum CellShape {
    /// Squares
    Square,
    /// Hexagons; odd rows stand further right, unless the even ones are indented
    Hex,
    /// Cubes; empty lines part the layers, and a cell is LAYER,ROW,COL
    Cube,
}

impl GridFlag {
    pub(crate) fn kind(&self) -> Option<GridKind> {
        self.grid.map(|shape| match shape {
            CellShape::Square => GridKind::Square,
            CellShape::Hex => GridKind::Hex,
            CellShape::Cube => GridKind::Cube,
        })
    }
}
