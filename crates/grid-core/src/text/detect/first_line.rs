//! Where more than 0 and 1 are cells, a size, heads or a title may fit as a row too.

use super::header::Header;
use super::heads;
use super::title::is_title;
use crate::Size;
use crate::text::cell::is_plain_cell;
use crate::text::error::{Doubt, Parsed};
use crate::text::forms::split::Split;
use crate::text::lines::{filled, is_blank, length, lines, trim};
use crate::text::options::Options;
use crate::text::values;

/// Whether the line is the header of the grid below it, which has this size and is split so.
/// It is refused if it could also be a row.
pub(super) fn is_header<'t>(
    header: Header<'t>,
    size: Size,
    split: Split,
    options: &Options,
) -> Parsed<'t, bool> {
    let is_split_unlike_rows = split.is_by_character() && !header.is_one_word();
    if !header.agrees(size) {
        if is_split_unlike_rows && options.takes_any_cell() && !header.is_binary() {
            header.verify(size)?;
        }
        return Ok(false);
    }
    let is_cell = |field: &str| options.takes_any_cell() || options.cell(field).is_some();
    let fits_as_a_row = if split.is_by_character() {
        !is_split_unlike_rows && length(header.line) == size.width()
    } else {
        split.fields(header.line).count() == size.width() && split.fields(header.line).all(is_cell)
    };
    if fits_as_a_row {
        return Err(Doubt::RowOrSize.at(header.line));
    }
    Ok(true)
}

/// Refuses column heads that would be read as cells.
pub(super) fn refuse_heads<'t>(first: &'t str, rest: &'t str, options: &Options) -> Parsed<'t, ()> {
    let split = Split::detect(&lines(first), options);
    if !heads::are_heads(first, split) {
        return Ok(());
    }
    let rows = filled(lines(rest));
    if heads::has_index(first, rows.clone(), split) {
        // Without listed values the empty head is no cell, so the line is skipped as heads.
        return if options.takes_any_cell() {
            Err(Doubt::Index.at(first))
        } else {
            Ok(())
        };
    }
    let is_number = |field| values::number(field).is_some();
    let heads = heads::named(first, split);
    let counts_from_zero = heads.clone().take(3).eq(["0", "1", "2"]);
    let names_numbers = options.takes_any_cell()
        && !heads.clone().any(is_number)
        && rows
            .clone()
            .next()
            .is_some_and(|row| heads::named(row, split).all(is_number));
    if counts_from_zero || names_numbers {
        return Err(Doubt::RowOrHeads.at(first));
    }
    Ok(())
}

/// Refuses a line that is longer or shorter than all below it, where any character is a cell.
pub(super) fn refuse_uneven<'t>(
    first: &'t str,
    rest: &'t str,
    options: &Options,
) -> Parsed<'t, ()> {
    let rows = filled(lines(rest));
    let split = Split::detect(&rows, options);
    let is_uneven = match split.delimiter() {
        // A drawing may have a comma or a bar anywhere.
        Some(delimiter) if delimiter != '|' && rows.clone().all(|row| row.contains(delimiter)) => {
            let cells_in = |line| split.fields(trim(line).trim_end_matches(delimiter)).count();
            let fields_in = |line| split.fields(line).count();
            !first.contains(delimiter) && !is_drawn(first, rest)
                || differs(first, rows.clone(), cells_in) && differs(first, rows, fields_in)
        }
        None if split == Split::Words => {
            !is_drawn(first, rest) && differs(first, rows, |line| split.fields(line).count())
        }
        _ if first.contains('|') && split.delimiter().is_some() => false,
        _ if options.is_hex() => differs(first, rows, |line| length(trim(line))),
        _ => differs(first, lines(rest).filter(|line| !is_blank(line)), length),
    };
    if is_uneven {
        return Err(Doubt::UnevenFirstLine.at(first));
    }
    Ok(())
}

/// Whether the first line is a wall as long as the next, and no title.
fn is_drawn(first: &str, rest: &str) -> bool {
    let second = filled(lines(rest)).next().unwrap_or_default();
    length(first) == length(second) && !is_title(first, is_plain_cell)
}

/// Whether all rows measure the same, and the first line does not.
fn differs<'t>(
    first: &'t str,
    mut rows: impl Iterator<Item = &'t str>,
    measure: impl Fn(&'t str) -> usize,
) -> bool {
    let Some(width) = rows.next().map(&measure) else {
        return false;
    };
    measure(first) != width && rows.all(|row| measure(row) == width)
}
