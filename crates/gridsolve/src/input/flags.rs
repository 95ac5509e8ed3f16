//! The flags that say how to read a grid.

use clap::{Args, ValueEnum};
use grid_core::text::Values;

#[derive(Args)]
#[command(next_help_heading = "How to read a grid")]
pub(crate) struct Spelling {
    /// The cells or pixel values that are solid, such as '#,W' or 1,3-17; any other is open, and no line is a title
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    pub(crate) solid: Option<Values>,
    /// The opposite of --solid: only these are open
    #[arg(
        long,
        value_name = "VALUES",
        allow_hyphen_values = true,
        conflicts_with = "solid"
    )]
    pub(crate) floor: Option<Values>,
    /// Drop the first N lines, and then take no line for a title or a header
    #[arg(long, value_name = "N")]
    pub(crate) skip: Option<usize>,
    /// Whether a cell is a character or a field
    #[arg(long)]
    pub(crate) form: Option<Form>,
    /// In a picture, a pixel darker than this is solid
    #[arg(long, value_name = "0-255", default_value_t = 128)]
    pub(crate) threshold: u8,
    /// What the unknown space of a ROS map is
    #[arg(long, value_name = "STATE", default_value = "solid")]
    pub(crate) unknown: Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Unknown {
    Solid,
    Open,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Form {
    Chars,
    Fields,
}
