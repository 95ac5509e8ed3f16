//! Hands a file to the reader of its kind.

use std::path::Path;

use grid_core::text::{self, Cause, Note, ParseError, Reader, Reading, Sheet};
use grid_core::{Mask, Pos};

use super::error::ReadError;
use super::kinds::{self, Binary};
#[cfg(feature = "npy")]
use super::npy;
#[cfg(feature = "pictures")]
use super::picture;
#[cfg(feature = "ros")]
use super::ros;
use super::source::{self, Source};
#[cfg(feature = "tiled")]
use super::tiled;

/// The mask of the only grid in a file of any kind, whose cells must be squares.
///
/// # Errors
/// As for [`Loader::one`].
pub fn mask(path: impl AsRef<Path>) -> Result<Mask, ReadError> {
    let loader = Loader::new(Reader::new().grid(text::GridKind::Square));
    Ok(loader.one(Source::Path(path.as_ref()))?.value.mask)
}

/// Reads grids from a file of any kind. Its [`Reader`] says what the cells mean, in text and in
/// the other formats alike.
#[derive(Clone, Debug, Default)]
#[must_use]
#[cfg_attr(
    not(all(feature = "ros", feature = "tiled")),
    allow(dead_code, reason = "a format is off")
)]
pub struct Loader {
    reader: Reader,
    threshold: Option<u8>,
    layer: Option<String>,
    unknown_is_open: bool,
}

/// What a [`Loader`] read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The grid or grids.
    pub value: T,
    /// What was skipped in a text.
    pub notes: Vec<Note>,
    /// Whether it is a picture whose dark pixels were taken for solid.
    pub is_shaded: bool,
    /// The file's own row and column of the top left cell. Only an infinite Tiled map that reaches
    /// above or left of its origin has another than 0,0.
    pub corner: Pos,
    /// The whole ROS map, if it is one.
    #[cfg(feature = "ros")]
    pub ros: Option<ros::OccupancyGrid>,
}

impl<T> Loaded<T> {
    fn new(value: T) -> Self {
        Self {
            value,
            notes: Vec::new(),
            is_shaded: false,
            corner: Pos::ORIGIN,
            #[cfg(feature = "ros")]
            ros: None,
        }
    }
}

impl Loader {
    /// A loader that reads cells as `reader` does.
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            ..Self::default()
        }
    }

    /// A pixel is solid if it is darker than this and at least half opaque. Without it the
    /// threshold is 128, and a picture that this would misread is refused.
    pub fn threshold(mut self, threshold: u8) -> Self {
        self.threshold = Some(threshold);
        self
    }

    /// The tile layer to read from a Tiled map, which is needed if there are several.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layer = Some(name.into());
        self
    }

    /// Whether the unknown space of a ROS map is open, as only its free space is otherwise.
    pub fn unknown_is_open(mut self, is_open: bool) -> Self {
        self.unknown_is_open = is_open;
        self
    }

    /// Reads the only grid.
    ///
    /// # Errors
    /// If the file cannot be read, has no grid or several, or could be two different grids.
    pub fn one(&self, source: Source<'_>) -> Result<Loaded<Sheet>, ReadError> {
        self.load(source, Reader::one, |sheet| sheet)
    }

    /// Reads every grid; there is at least one, and only a text has more.
    ///
    /// # Errors
    /// If the file cannot be read, has no grid, or has one that could be two different grids.
    pub fn all(&self, source: Source<'_>) -> Result<Loaded<Vec<Sheet>>, ReadError> {
        self.load(source, Reader::all, |sheet| vec![sheet])
    }

    #[cfg_attr(
        not(feature = "ros"),
        allow(unused_variables, reason = "a format is off")
    )]
    fn load<T>(
        &self,
        source: Source<'_>,
        from_text: fn(&Reader, &str) -> Result<Reading<T>, ParseError>,
        from_sheet: fn(Sheet) -> T,
    ) -> Result<Loaded<T>, ReadError> {
        let content;
        let (bytes, path) = match source {
            Source::Path(path) => {
                content = source::bytes(path)?;
                (content.as_slice(), path)
            }
            Source::Bytes(bytes) => (bytes, Path::new("")),
        };
        match kinds::binary(bytes) {
            #[cfg(feature = "pictures")]
            Some(Binary::Picture(kind)) => {
                let read = picture::read(bytes, kind, &self.reader, self.threshold)?;
                return Ok(Loaded {
                    is_shaded: read.is_shaded,
                    ..Loaded::new(from_sheet(read.sheet))
                });
            }
            #[cfg(not(feature = "pictures"))]
            Some(Binary::Picture(_)) => return Err(ReadError::FeatureOff("pictures")),
            #[cfg(feature = "npy")]
            Some(Binary::Npy) => {
                return Ok(Loaded::new(from_sheet(npy::read(bytes, &self.reader)?)));
            }
            #[cfg(not(feature = "npy"))]
            Some(Binary::Npy) => return Err(ReadError::FeatureOff("npy")),
            Some(Binary::Other(kind)) => return Err(Cause::OtherKind(kind).into()),
            None => {}
        }
        let text = text::decode(bytes)?;
        if kinds::is_tiled_map(&text) {
            #[cfg(not(feature = "tiled"))]
            return Err(ReadError::FeatureOff("tiled"));
            #[cfg(feature = "tiled")]
            return tiled::read(&text, self.layer.as_deref(), &self.reader).map(|layer| Loaded {
                corner: layer.corner,
                ..Loaded::new(from_sheet(layer.sheet))
            });
        }
        if kinds::is_ros_map(&text) {
            #[cfg(not(feature = "ros"))]
            return Err(ReadError::FeatureOff("ros"));
            #[cfg(feature = "ros")]
            return self.ros_map(&text, path, from_sheet);
        }
        let reading = from_text(&self.reader, &text)?;
        Ok(Loaded {
            notes: reading.notes,
            ..Loaded::new(reading.value)
        })
    }

    #[cfg(feature = "ros")]
    fn ros_map<T>(
        &self,
        yaml: &str,
        path: &Path,
        from_sheet: fn(Sheet) -> T,
    ) -> Result<Loaded<T>, ReadError> {
        if self.reader.listed().is_some() || self.reader.cell_content() != text::Content::Mask {
            return Err(ReadError::RosValues);
        }
        let mut grid = yaml
            .parse::<ros::Metadata>()?
            .load(path, self.reader.cell_limit())?;
        if self.unknown_is_open {
            grid.unknown = Mask::new(grid.unknown.size());
        }
        let sheet = self.reader.sheet_of(grid.mask());
        Ok(Loaded {
            ros: Some(grid),
            ..Loaded::new(from_sheet(sheet))
        })
    }
}
