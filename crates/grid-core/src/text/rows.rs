//! One row a line. The first row shows the style:
//!
//! | style | when |
//! |---|---|
//! | delimited | it has a comma, semicolon, bar, or a tab that is not mere indentation |
//! | drawn | the whole grid is solid marks and spaces |
//! | spaced | it has a space between two words, or is one word such as `TRUE` |
//! | characters | otherwise |

use super::cell::{Cell, unquote};
use super::error::Parsed;
use super::lines::{is_blank, is_gap, is_space, is_table_rule, marks, offset, trim, words};
use super::sink::Sink;
use super::{Cause, Reader, Sheet, plain};

/// The lines of one grid. They are walked more than once and never collected.
pub(super) trait Lines<'t>: Iterator<Item = &'t str> + Clone {}
impl<'t, I: Iterator<Item = &'t str> + Clone> Lines<'t> for I {}

/// Whether no cell is spelt as open, so that blanks stand for the open cells.
pub(super) fn blanks_are_cells<'t>(mut lines: impl Lines<'t>) -> bool {
    let allowed = |mark: char| is_gap(mark) || "#Xx█SsGgEe,;|\"'".contains(mark);
    lines.all(|line| line.chars().all(allowed) || is_table_rule(line))
}

/// The grid, and whether it is a drawing with every second column blank. `at` is where it starts.
pub(super) fn read<'t>(lines: impl Lines<'t>, at: &'t str, reader: Reader) -> Parsed<'t, (Sheet, bool)> {
    let filled = lines.clone().filter(|line| !is_blank(line) && !is_table_rule(line));
    let first = filled.clone().next().unwrap_or(&at[..0]);
    let blanks_are_cells = blanks_are_cells(lines.clone());
    let is_one_cell = |line: &str| Cell::of_word(unquote(trim(line))).is_some();
    let tabbed = || {
        let is_sheet = || filled.clone().all(|line| is_one_cell(line) || trim(line).contains('\t'));
        trim(first).contains('\t') || first.contains('\t') && is_sheet()
    };
    let delimiter = first.chars().find(|mark| ",;|".contains(*mark)).or_else(|| tabbed().then_some('\t'));

    let mut sink = Sink::new(reader);
    let mut blank_columns = false;
    match delimiter {
        // Among crosses a tab at the edge of a row is a field; among numbers it is only padding.
        Some('\t') if blanks_are_cells || filled.clone().any(|line| line.contains(['X', 'x', '#', '█'])) => {
            let rows = lines.filter(|line| !is_blank(line) || line.contains('\t'));
            delimited(rows, '\t', blanks_are_cells, &mut sink)?;
        }
        Some('\t') => delimited(without_shared_tabs(filled), '\t', false, &mut sink)?,
        Some('|') if has_empty_head(lines.clone()) => {
            if blanks_are_cells {
                let why = "the table's empty head could be a row of open cells, or no row";
                return Err(Cause::Ambiguous(why.into()).at(first));
            }
            delimited(filled.skip(1).map(within_bars), '|', false, &mut sink)?;
        }
        Some('|') => delimited(filled.map(within_bars), '|', blanks_are_cells, &mut sink)?,
        Some(delimiter) => delimited(filled, delimiter, blanks_are_cells, &mut sink)?,
        None if blanks_are_cells && !first.contains(['"', '\'']) => {
            blank_columns = drawn(without_shared_tabs(lines), at, &mut sink)?;
        }
        None if words(first).nth(1).is_some() || is_one_cell(first) && !plain::is_plain(trim(first)) => {
            spaced(filled, &mut sink)?;
        }
        None => characters(filled, first, &mut sink)?,
    }
    Ok((sink.finish(at)?, blank_columns))
}

fn delimited<'t>(
    lines: impl Lines<'t>,
    delimiter: char,
    empty_is_open: bool,
    sink: &mut Sink,
) -> Parsed<'t, ()> {
    for line in lines {
        for field in line.split(delimiter) {
            match trim(unquote(trim(field))) {
                "" if empty_is_open => sink.push(Some(Cell::Open), field)?,
                "" => return Err(Cause::MissingCell.at(field)),
                word => sink.push(Cell::of_word(word), word)?,
            }
        }
        sink.end_row(line)?;
    }
    Ok(())
}

fn spaced<'t>(lines: impl Lines<'t>, sink: &mut Sink) -> Parsed<'t, ()> {
    for line in lines {
        words(line).try_for_each(|word| sink.push(Cell::of_word(unquote(word)), word))?;
        sink.end_row(line)?;
    }
    Ok(())
}

fn characters<'t>(lines: impl Lines<'t>, first: &'t str, sink: &mut Sink) -> Parsed<'t, ()> {
    if lines.clone().map(trim).all(|row| row.as_bytes().get(1) == Some(&b'.') && Cell::of_word(row).is_some())
    {
        return Err(Cause::Ambiguous(
            "this could be one column of numbers, or a cell for each character".into(),
        )
        .at(first));
    }
    // Pasting often loses the first line's indentation, so that one may go without.
    let mut indentation = (trim(first) != first).then(|| offset(first, trim(first)));
    for (index, line) in lines.enumerate() {
        let row = trim(line);
        if plain::is_plain(row) {
            sink.allows(sink.bits.len() + row.len(), row)?;
            plain::append(row, &mut sink.bits);
        } else {
            marks(row).try_for_each(|(mark, word)| sink.push(Cell::of_char(mark), word))?;
        }
        sink.end_row(row)?;
        if index > 0 && *indentation.get_or_insert(offset(line, row)) != offset(line, row) {
            return Err(Cause::Ambiguous(
                "the rows are indented unevenly, so the spaces could be cells".into(),
            )
            .at(line));
        }
    }
    Ok(())
}

/// Tells whether every second column is blank.
fn drawn<'t>(lines: impl Lines<'t>, at: &'t str, sink: &mut Sink) -> Parsed<'t, bool> {
    let length = |line: &str| line.chars().count();
    let marked = lines.clone().filter(|line| !is_blank(line));
    let width = marked.clone().map(length).max().or_else(|| lines.clone().map(length).max()).unwrap_or(0);
    let rows = lines.clone().filter(|line| !is_blank(line) || length(line) >= width);
    sink.allows(rows.count().saturating_mul(width), at)?;

    let mut rows_left = marked.count();
    let mut marked_parity = [false; 2];
    for line in lines {
        if !is_blank(line) {
            rows_left -= 1;
            for (col, (mark, word)) in marks(line).enumerate() {
                marked_parity[col % 2] |= !is_space(mark);
                sink.push(if is_space(mark) { Some(Cell::Open) } else { Cell::of_char(mark) }, word)?;
            }
        } else if length(line) < width {
            if line.is_empty() || rows_left == 0 || marked_parity == [false; 2] {
                continue;
            }
            let why =
                "this line of spaces is shorter than the drawing: it could be an open row, or part two grids";
            return Err(Cause::Ambiguous(why.into()).at(line));
        }
        sink.pad(width);
        sink.end_row(line)?;
    }
    Ok(width > 2 && marked_parity[0] != marked_parity[1])
}

/// Drops the tabs that every row has at its start, and those that every row has at its end.
fn without_shared_tabs<'t>(lines: impl Lines<'t>) -> impl Lines<'t> {
    let filled = lines.clone().filter(|line| !is_blank(line));
    let lead = |line: &str| line.len() - line.trim_start_matches('\t').len();
    let tail = |line: &str| line.len() - line.trim_end_matches('\t').len();
    let (leads, tails) = (filled.clone().map(lead).min().unwrap_or(0), filled.map(tail).min().unwrap_or(0));
    lines.map(move |line| {
        let line = &line[leads.min(lead(line))..];
        &line[..line.len() - tails.min(tail(line))]
    })
}

/// Markdown has no table without a head, so people leave it empty.
fn has_empty_head<'t>(lines: impl Lines<'t>) -> bool {
    let mut lines = lines.filter(|line| !is_blank(line));
    lines.next().is_some_and(|head| head.chars().all(|mark| is_gap(mark) || mark == '|'))
        && lines.next().is_some_and(is_table_rule)
}

/// A row of a markdown table without its outer bars.
fn within_bars(line: &str) -> &str {
    let within = || trim(line).strip_prefix('|')?.strip_suffix('|');
    within().unwrap_or(line)
}
