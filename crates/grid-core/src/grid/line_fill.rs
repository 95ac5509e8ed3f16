//! A flood fill in one direction, 64 cells at a time. Chess programs call it an occluded fill.

use super::Mask;
use crate::Offset;

impl Mask {
    /// Lets its open cells spread by repeated steps of `way`, as long as each lands on an open cell
    /// of `through`.
    ///
    /// Time is O(cells / 64).
    ///
    /// ```
    /// use grid_core::{Mask, Offset};
    ///
    /// let lamps: Mask = "#.####".parse()?;
    /// let walls: Mask = "....#.".parse()?;
    /// assert_eq!(lamps.flooded_along(Offset::new(0, 1), &walls).to_string(), "#...##");
    /// # Ok::<(), grid_core::text::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the two differ in size.
    #[must_use]
    #[track_caller]
    #[doc(alias = "occluded fill", alias = "ray cast")]
    pub fn flooded_along(&self, way: Offset, through: &Self) -> Self {
        let size = self.size();
        assert_eq!(size, through.size(), "the masks differ in size");
        let is_too_long = way.rows.unsigned_abs() as usize >= size.height()
            || way.cols.unsigned_abs() as usize >= size.width();
        if is_too_long || way == Offset::ZERO {
            return self.clone();
        }
        // No step may come round from the other side of the mask.
        let mut walls = through.bits().clone();
        let sideways = way.cols.unsigned_abs() as usize;
        let first_wrapped_col = if way.cols > 0 {
            0
        } else {
            size.width() - sideways
        };
        for first in (first_wrapped_col..size.area()).step_by(size.width()) {
            walls.fill(first..first + sideways);
        }
        let shift = way.rows as isize * size.width() as isize + way.cols as isize;
        let mut solid = self.bits().clone();
        solid.spread_zeros(shift, &walls);
        Self::from_bits(size, solid)
    }
}
