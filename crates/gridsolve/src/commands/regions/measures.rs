//! What is said of one region: in JSON, in CSV and to a person.

use std::fmt;
use std::io::{self, Write};

use grid_core::{Pos, Pos3};
use itertools::Itertools;
use serde::Serialize;

use crate::output::{Decimal, counted};

/// A measure is `None` where the grid or the flags do not have it.
#[derive(Default, Serialize)]
pub(super) struct Measures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<i64>,
    pub(super) area: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layer: Option<i32>,
    pub(super) top: i32,
    pub(super) left: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) depth: Option<usize>,
    pub(super) height: usize,
    pub(super) width: usize,
    /// The mean row and column, after the mean layer if there are layers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) centroid: Vec<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) perimeter: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sides: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) holes: Option<usize>,
}

impl Measures {
    /// Every field is a number, so none needs quotes.
    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(value) = self.value {
            write!(out, "{value},")?;
        }
        write!(out, "{}", self.area)?;
        if let Some(layer) = self.layer {
            write!(out, ",{layer}")?;
        }
        write!(out, ",{},{}", self.top, self.left)?;
        if let Some(depth) = self.depth {
            write!(out, ",{depth}")?;
        }
        write!(out, ",{},{}", self.height, self.width)?;
        for mean in &self.centroid {
            write!(out, ",{mean}")?;
        }
        for count in [self.perimeter, self.sides, self.holes].iter().flatten() {
            write!(out, ",{count}")?;
        }
        writeln!(out)
    }
}

/// Such as `6 cells, 2x3 at (0,1)`.
impl fmt::Display for Measures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = self.value {
            write!(f, "value {value}, ")?;
        }
        write!(f, "{}, ", counted(self.area, "cell"))?;
        if let Some(depth) = self.depth {
            write!(f, "{depth}x")?;
        }
        write!(f, "{}x{} at ", self.height, self.width)?;
        match self.layer {
            Some(layer) => write!(f, "{}", Pos3::new(layer, self.top, self.left))?,
            None => write!(f, "{}", Pos::new(self.top, self.left))?,
        }
        if let Some(perimeter) = self.perimeter {
            let means = self.centroid.iter().map(|mean| mean.0).format(",");
            write!(f, "; centroid ({means:.2}), perimeter {perimeter}")?;
        }
        if let (Some(sides), Some(holes)) = (self.sides, self.holes) {
            write!(f, ", {sides} sides, {}", counted(holes, "hole"))?;
        }
        Ok(())
    }
}
