//! Reads nested rows as one sequence of values.

use super::GridError;
use crate::{Pos, Size};

/// Hands each value of equally long rows to `push`, in reading order.
pub(super) fn flatten<T>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    mut push: impl FnMut(Pos, T) -> Result<(), GridError>,
) -> Result<Size, GridError> {
    let mut size = Size::default();
    for (row, values) in rows.into_iter().enumerate() {
        let mut found = 0;
        for value in values {
            push(Pos::new(row as i32, found as i32), value)?;
            found += 1;
        }
        if row > 0 && found != size.width() {
            return Err(GridError::Ragged {
                row,
                expected: size.width(),
                found,
            });
        }
        size = Size::try_new(row + 1, found).ok_or(GridError::TooLarge)?;
    }
    Ok(size)
}
