//! Parts a stretch of row-like lines into grids, and finds their size headers and heads.

use super::header::Header;
use super::heads;
use crate::text::error::Parsed;
use crate::text::forms::rows::{self, Split};
use crate::text::lines::{is_blank, is_table_rule, lines, offset, span, split_line};
use crate::text::{Reader, Sheet};

/// The maximal stretches of lines that are not `parting`, and have something on them.
pub(super) fn stretches(
    text: &str,
    parting: impl Fn(&str) -> bool + Clone,
) -> impl Iterator<Item = &str> + Clone {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let first = lines.find(|line| !parting(line))?;
        let last = lines
            .by_ref()
            .take_while(|line| !parting(line))
            .last()
            .unwrap_or(first);
        Some(span(text, first, last))
    })
    .filter(|stretch| !stretch.trim_start().is_empty())
}

/// Empty lines part grids. So do lines of spaces or of separators, except where those stand for open cells.
pub(super) fn blocks<'t>(
    text: &'t str,
    reader: &'t Reader,
) -> impl Iterator<Item = &'t str> + Clone {
    let is_spelt = rows::spells_both(lines(text), reader);
    stretches(text, str::is_empty).flat_map(move |stretch| {
        let headed = lines(stretch)
            .next()
            .and_then(Header::parse)
            .is_some_and(|header| header.line != "1");
        let keeps_blanks = rows::blanks_are_cells(lines(stretch).skip(usize::from(headed)))
            || reader.takes_any_cell() && !is_spelt;
        stretches(stretch, move |line| {
            !keeps_blanks && (is_blank(line) || is_spelt && rows::is_void(line))
        })
    })
}

/// A grid of rows, with how they were split, and the line of heads that was left out with any index.
pub(super) type Block<'t> = (Sheet, Split, Option<&'t str>);

/// Reads one grid. Its first line is a header or heads only if it does not fit as a row.
pub(super) fn read<'t>(
    block: &'t str,
    title: Option<&'t str>,
    reader: &'t Reader,
) -> Parsed<'t, Block<'t>> {
    let read = |text: &'t str, head: Option<&'t str>| {
        let split = Split::detect(&lines(text), reader);
        let rows = lines(text).filter(|line| !is_blank(line) && !is_table_rule(line));
        let index = head.filter(|head| reader.takes_heads() && heads::has_index(head, rows, split));
        rows::read(lines(text), split, index.is_some(), text, reader)
            .map(|sheet| (sheet, split, index))
    };
    let as_row = match read(block, title) {
        Err(fault) if reader.takes_heads() => fault,
        read => return read,
    };
    let first = lines(block).find(|line| !is_blank(line)).unwrap_or(block);
    let rest = split_line(&block[offset(block, first)..]).map(|(_, rest)| rest);
    let rest = rest
        .filter(|rest| !rest.trim_start().is_empty())
        .ok_or(as_row.clone())?;
    let (split, header) = (Split::detect(&lines(first), reader), Header::parse(first));
    if header.is_none() && heads::are_heads(first, split) {
        let (sheet, split, _) = read(rest, Some(first))?;
        let heads = split.fields(first).filter(|head| !head.is_empty()).count();
        return if heads == sheet.mask.size().width() {
            Ok((sheet, split, Some(first)))
        } else {
            Err(as_row)
        };
    }
    header
        .ok_or(as_row.clone())?
        .above(read(rest, None), |grid| grid.0.mask.size(), as_row, block)
}
