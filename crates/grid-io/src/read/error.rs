//! Why a file gives no grid.

use std::io;
use std::path::PathBuf;

use grid_core::text::{Cause, ParseError};

/// Why a file gives no grid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its text, or one of its values, is refused.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// It is in a format whose feature is off.
    #[error("reading this needs the feature `{0}` of grid-io")]
    FeatureOff(&'static str),
    /// It breaks the rules of its format; the string says how.
    #[error("the file is damaged or cut short: {0}")]
    Damaged(String),
    /// It keeps to its format, but uses this part of it, which is not read.
    #[error("this variant of the format is not read: {0}")]
    Unsupported(String),
    /// It has, or claims to have, too many cells.
    #[error("too large: it is {size}, and the limit is {limit} cells")]
    #[non_exhaustive]
    TooLarge {
        /// Its sides, such as `99999x99999`.
        size: String,
        /// The most cells.
        limit: usize,
    },
    /// The system has no memory for it.
    #[error("there is no memory for it")]
    NoMemory,
    /// A picture has several pages or frames.
    #[error("the picture has several pages or frames, and only one is read")]
    SeveralPages,
    /// A picture has several shades, and the default threshold does not part them.
    #[error("the picture has several shades, and all fall on one side of the threshold")]
    ShadesOnOneSide,
    /// A picture has the shades of a ROS scan, in which light grey is not known to be free.
    #[error("the picture has the shades of a ROS scan, whose light grey, 205, is unknown space")]
    ScanWithoutYaml,
    /// A picture has several shades, none of them listed. The string names some.
    #[error("no pixel has a listed value; among those of the picture are {0}")]
    NoListedShade(String),
    /// A Tiled map has these tile layers, and not exactly one is meant.
    #[error("the map's tile layers are {0:?}, and exactly one of those must be named")]
    WhichLayer(Vec<String>),
    /// A layer of a Tiled map has a tile on every cell.
    #[error("the layer has a tile on every cell, so it does not show which are solid")]
    NoEmptyTile,
    /// The YAML of a ROS map is faulty; the string says how.
    #[error("{0}")]
    RosYaml(String),
    /// Values, weights or labels were asked of a ROS map.
    #[error("a ROS map says itself what is solid; for other values, read its picture")]
    RosValues,
    /// The picture that a ROS map names cannot be read.
    #[error("its picture {0:?}: {1}")]
    RosPicture(PathBuf, Box<ReadError>),
}

impl ReadError {
    /// Whether the file may well be good, and only memory was lacking.
    #[must_use]
    pub fn is_out_of_memory(&self) -> bool {
        match self {
            Self::NoMemory => true,
            Self::Io(error) => error.kind() == io::ErrorKind::OutOfMemory,
            Self::Parse(error) => *error.cause() == Cause::NoMemory,
            Self::RosPicture(_, error) => error.is_out_of_memory(),
            _ => false,
        }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self::Parse(cause.into())
    }
}
