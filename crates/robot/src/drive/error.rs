//! Why a driving problem cannot be posed.

/// The most cells that a body may measure along or across.
pub(super) const MAX_CELLS: u32 = 256;
/// The most corners of a polygon.
pub(super) const MAX_CORNERS: usize = 256;

/// Why a driving problem cannot be posed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VehicleError {
    /// What is named was not given.
    #[error("the {0} is not given")]
    Missing(&'static str),
    /// What is named is 0, negative or not finite.
    #[error("{0} must be a number above 0")]
    NotPositive(&'static str),
    /// What is named is negative or not finite.
    #[error("{0} must be a number of 0 or more")]
    Negative(&'static str),
    /// What is named is infinite or not a number.
    #[error("{0} must be finite")]
    NotFinite(&'static str),
    /// The polygon has this many corners.
    #[error("a polygon has 3 to {MAX_CORNERS} corners, not {0}")]
    Corners(usize),
    /// The body is this many cells across.
    #[error("the body is {0} cells across, and the limit is {MAX_CELLS}")]
    TooLarge(u64),
    /// What is named has no meaning on the lattice.
    #[error("{0} cannot be used on the lattice")]
    NotOnLattice(&'static str),
    /// On the lattice, this heading is none of the eight.
    #[error("on the lattice a heading is a multiple of 45 degrees, and {0} is not")]
    HeadingOffLattice(f64),
    /// The start or the goal is not on the map.
    #[error(
        "the {end} is off the map, where x runs from {:.3} to {:.3} and y from {:.3} to {:.3}",
        x[0], x[1], y[0], y[1]
    )]
    OffMap {
        /// `start` or `goal`.
        end: &'static str,
        /// The left and the right edge of the map.
        x: [f64; 2],
        /// Its bottom and its top edge.
        y: [f64; 2],
    },
    /// At its start the body reaches past the edge of the map.
    #[error("at its start the body does not fit: it reaches past the edge of the map")]
    StartAtEdge,
    /// At its start the body overlaps the solid cell with this centre.
    #[error("at its start the body does not fit: it overlaps the solid cell at {0:.3},{1:.3}")]
    StartBlocked(f64, f64),
}
