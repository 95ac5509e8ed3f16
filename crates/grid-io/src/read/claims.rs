//! What a header claims is checked before memory is set aside for it.

use std::fmt::Display;
use std::hint::black_box;

use grid_core::Size;
use grid_core::text::Cause;
use itertools::Itertools;

use super::error::ReadError;

/// The size of a grid with these sides: rows and columns, after the layers if there are any, which
/// are stacked.
pub(super) fn size(sides: &[u64], max_cells: usize) -> Result<Size, ReadError> {
    let cells = sides
        .iter()
        .fold(1, |cells: u64, &side| cells.saturating_mul(side));
    let Some(&width) = sides.last().filter(|_| cells > 0) else {
        return Err(Cause::NoCells.into());
    };
    if cells > max_cells as u64 {
        return Err(ReadError::TooLarge {
            size: sides.iter().join("x"),
            limit: max_cells,
        });
    }
    Ok(Size::new((cells / width) as usize, width as usize))
}

/// Asks for the memory and hands it back untouched, since a decoder aborts if it gets none.
#[cfg_attr(not(any(feature = "pictures", feature = "tiled")), expect(dead_code))]
pub(super) fn room_for(bytes: u64) -> Result<(), ReadError> {
    let bytes = usize::try_from(bytes).map_err(|_| ReadError::NoMemory)?;
    let mut probe = Vec::<u8>::new();
    probe
        .try_reserve_exact(bytes)
        .map_err(|_| ReadError::NoMemory)?;
    black_box(&probe);
    Ok(())
}

pub(super) fn damaged(why: impl Display) -> ReadError {
    ReadError::Damaged(one_line(&why))
}

pub(super) fn unsupported(what: impl Display) -> ReadError {
    ReadError::Unsupported(one_line(&what))
}

/// A decoder's message may quote the file, so it is cut short and loses its control characters.
fn one_line(message: &dyn Display) -> String {
    let printable = |mark: char| if mark.is_control() { ' ' } else { mark };
    message
        .to_string()
        .chars()
        .take(200)
        .map(printable)
        .collect()
}
