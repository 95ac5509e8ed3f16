//! Parts a stretch of row-like lines into grids, and finds their size headers.

use super::error::Parsed;
use super::header::Header;
use super::lines::{is_blank, lines, offset, span, split_line};
use super::{Reader, Sheet, rows};

/// The maximal stretches of lines that are not `parting`, and have something on them.
fn stretches(text: &str, parting: impl Fn(&str) -> bool + Clone) -> impl Iterator<Item = &str> + Clone {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let first = lines.find(|line| !parting(line))?;
        let last = lines.by_ref().take_while(|line| !parting(line)).last().unwrap_or(first);
        Some(span(text, first, last))
    })
    .filter(|stretch| !stretch.trim_start().is_empty())
}

/// Empty lines part grids. So do lines of spaces, except where a space is a cell.
pub(super) fn blocks(text: &str) -> impl Iterator<Item = &str> + Clone {
    stretches(text, str::is_empty).flat_map(|stretch| {
        let headed = lines(stretch).next().and_then(Header::parse).is_some_and(|header| header.line != "1");
        let keeps_blanks = rows::blanks_are_cells(lines(stretch).skip(usize::from(headed)));
        stretches(stretch, move |line| !keeps_blanks && is_blank(line))
    })
}

pub(super) fn is_one_line(block: &str) -> bool {
    lines(block).nth(1).is_none()
}

/// Reads one grid. A first line of numbers is a header only if it does not fit as a row.
pub(super) fn read(block: &str, reader: Reader) -> Parsed<'_, (Sheet, bool)> {
    let read = |text| rows::read(lines(text), text, reader);
    let as_row = match read(block) {
        Ok(grid) => return Ok(grid),
        Err(fault) => fault,
    };
    let first = lines(block).find(|line| !is_blank(line)).unwrap_or(block);
    let rest = split_line(&block[offset(block, first)..]).map_or("", |(_, rest)| rest);
    let Some(header) = Header::parse(first).filter(|_| !rest.trim_start().is_empty()) else {
        return Err(as_row);
    };
    match read(rest) {
        Ok(grid) if header.agrees(grid.0.mask.size()) => Ok(grid),
        Ok(grid)
            if header.is_binary()
                || header.line.len() == grid.0.mask.size().width() && is_one_word(header) =>
        {
            Err(as_row)
        }
        Ok(grid) => header.verify(grid.0.mask.size()).map(|()| grid),
        // Both readings fail; the one that gets further is the likelier.
        Err(fault) => Err(if offset(block, fault.at) > offset(block, as_row.at) { fault } else { as_row }),
    }
}

/// Such a line, as wide as the grid, is more likely a row with a wrong digit than a header.
fn is_one_word(header: Header<'_>) -> bool {
    header.line.bytes().all(|byte| byte.is_ascii_digit())
}
