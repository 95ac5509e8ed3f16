//! The shape of a robot.

use std::fmt;
use std::str::FromStr;

use grid_core::text::ParseError;
use grid_core::{Mask, Offset, Pos, Rect, Regions, Size};
use itertools::Itertools;

/// The shape of a robot as it starts: cells joined by edges, within 16×16. The default is `##`.
///
/// It parses from, and prints as, rows joined by `/`. Open rows and columns around it are dropped.
///
/// ```
/// let body: robot::Body = "##/#.".parse()?;
/// assert_eq!(body.area(), 3);
/// # Ok::<(), robot::BodyError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    /// From the top left corner of the bounding box, sorted.
    offsets: Vec<Offset>,
    size: Size,
}

/// Why cells are not a [`Body`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BodyError {
    /// The text is not a grid.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// There is no solid cell.
    #[error("the body has no cells")]
    Empty,
    /// The cells are in several regions.
    #[error("the body's cells are not all joined by edges")]
    Disconnected,
    /// It is higher or wider than [`Body::MAX_SIDE`].
    #[error("the body does not fit within 16x16")]
    TooLarge,
}

impl Body {
    /// The greatest height and width.
    pub const MAX_SIDE: usize = 16;

    /// The body that these cells form, wherever they lie.
    ///
    /// # Errors
    /// If there are none, they are not joined by edges, or they span more than 16×16.
    pub fn new(cells: impl IntoIterator<Item = Pos>) -> Result<Self, BodyError> {
        let cells = cells.into_iter().sorted().dedup().collect_vec();
        if cells.is_empty() {
            return Err(BodyError::Empty);
        }
        let is_small =
            |bounds: &Rect| bounds.size.height().max(bounds.size.width()) <= Self::MAX_SIDE;
        let Rect { corner, size } = Rect::around(cells.iter().copied())
            .filter(is_small)
            .ok_or(BodyError::TooLarge)?;
        let body = Self {
            offsets: cells.iter().map(|&cell| cell - corner).collect(),
            size,
        };
        if body.to_mask().solid().components().len() == 1 {
            Ok(body)
        } else {
            Err(BodyError::Disconnected)
        }
    }

    /// The size of its bounding box.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(&self) -> usize {
        self.offsets.len()
    }

    /// Its cells in reading order, with its bounding box at the origin.
    #[must_use]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        self.offsets.iter().map(|&offset| Pos::ORIGIN + offset)
    }

    pub(crate) fn offsets(&self) -> &[Offset] {
        &self.offsets
    }

    fn to_mask(&self) -> Mask {
        Mask::from_fn(self.size, |cell| {
            self.offsets.binary_search(&(cell - Pos::ORIGIN)).is_ok()
        })
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            offsets: vec![Offset::ZERO, Offset::new(0, 1)],
            size: Size::new(1, 2),
        }
    }
}

impl FromStr for Body {
    type Err = BodyError;

    fn from_str(text: &str) -> Result<Self, BodyError> {
        Self::new(Mask::from_slashed(text)?.solid_cells())
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_mask().to_string().replace('\n', "/"))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Body {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Body {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
