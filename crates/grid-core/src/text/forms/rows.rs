//! One row a line, split into characters or into fields.

use crate::Hexagons;
use crate::text::cell::Cell;
use crate::text::error::{Cause, Doubt, Fault, Parsed};
use crate::text::forms::split::{Split, spells_both};
use crate::text::forms::{drawn, plain};
use crate::text::lines::{
    Lines, filled, indentation, is_blank, is_gap, is_table_rule, marks, trim,
};
use crate::text::options::Options;
use crate::text::sheet::{Geometry, Sheet};
use crate::text::sink::Sink;

/// The grid that starts `at`. With `has_index`, its first column is left out.
pub(in crate::text) fn read<'t>(
    lines: impl Lines<'t>,
    split: Split,
    has_index: bool,
    at: &'t str,
    options: &'t Options,
) -> Parsed<'t, Sheet> {
    let mut sink = Sink::new(options);
    match split {
        Split::Drawn => return drawn::read(without_shared_edges(lines, '\t'), at, options),
        Split::Chars => read_characters(filled(lines.clone()), &mut sink)?,
        _ => read_table(lines.clone(), split, has_index, at, &mut sink)?,
    }
    let mut sheet = sink.finish(at)?;
    // In a spreadsheet, what a row starts with may be an empty field.
    let may_indent = !matches!(split, Split::Crosses(_) | Split::Fields('\t'));
    if options.is_hex() && may_indent {
        sheet.geometry = Geometry::Hexagons(stagger(filled(lines))?);
    }
    Ok(sheet)
}

/// Chooses the lines, and the parts of them, that hold cells.
fn read_table<'t>(
    lines: impl Lines<'t>,
    split: Split,
    has_index: bool,
    at: &'t str,
    sink: &mut Sink<'t>,
) -> Parsed<'t, ()> {
    let rows = filled(lines.clone());
    // Among numbers, a separator at the edge of every row is only padding.
    let is_padding = |delimiter| {
        spells_both(rows.clone(), sink.options)
            || delimiter == '\t' && !at.contains(['X', 'x', '#', '█'])
    };
    match split {
        Split::Crosses('|') if has_empty_head(lines.clone()) => Err(Doubt::EmptyHead.at(at)),
        Split::Fields('|') => {
            let body = rows.skip(usize::from(has_empty_head(lines)));
            read_fields(body, split, has_index, sink)
        }
        Split::Fields(delimiter) if is_padding(delimiter) => read_fields(
            without_shared_edges(rows, delimiter),
            split,
            has_index,
            sink,
        ),
        Split::Crosses('\t') | Split::Fields('\t') => {
            let with_open_rows = lines.filter(|line| !is_blank(line) || line.contains('\t'));
            read_fields(with_open_rows, split, has_index, sink)
        }
        _ => read_fields(rows, split, has_index, sink),
    }
}

fn read_fields<'t>(
    rows: impl Lines<'t>,
    split: Split,
    has_index: bool,
    sink: &mut Sink<'t>,
) -> Parsed<'t, ()> {
    let empty_cell = match split {
        Split::Crosses(_) => sink.options.cell("").or(Some(Cell::Open)),
        // An empty field has no weight, whatever is listed.
        _ => sink
            .options
            .cell("")
            .filter(|cell| cell.is_solid() || !sink.options.reads_numbers()),
    };
    let has_decimal_commas = split.delimiter() == Some(';');
    for row in rows {
        for field in split.fields(row).skip(usize::from(has_index)) {
            if field.is_empty() {
                let cell = empty_cell.ok_or_else(|| Cause::MissingCell.at(field))?;
                sink.push(cell, field)?;
            } else if field.len() > 1 && field.starts_with('"') {
                return Err(Doubt::QuotedSeparator.at(field));
            } else if has_decimal_commas && field.contains(',') {
                let cell = sink.options.cell(&field.replacen(',', ".", 1));
                sink.push(cell.ok_or_else(|| Fault::unknown(field))?, field)?;
            } else {
                sink.word(field)?;
            }
        }
        sink.end_row(row)?;
    }
    Ok(())
}

fn read_characters<'t>(lines: impl Lines<'t>, sink: &mut Sink<'t>) -> Parsed<'t, ()> {
    let options = sink.options;
    let Some(first) = lines.clone().next() else {
        return Ok(());
    };
    if options.form.is_none() && could_be_one_column(lines.clone().map(trim), options) {
        return Err(Doubt::NumberOrCharacters.at(first));
    }
    // Pasting often loses the first line's indentation, so that one may go without.
    let mut shared_indentation = (trim(first) != first).then(|| indentation(first));
    for (index, line) in lines.enumerate() {
        let row = trim(line);
        if options.is_binary() && plain::is_plain(row) {
            options.check_cells(sink.cells.len() + row.len(), row)?;
            plain::append(row, &mut sink.cells.bits);
        } else {
            for (_, word) in marks(row) {
                sink.word(word)?;
            }
        }
        sink.end_row(row)?;
        if index > 0 && !options.is_hex() {
            let indented = indentation(line);
            if *shared_indentation.get_or_insert(indented) != indented {
                return Err(Doubt::UnevenIndentation.at(line));
            }
        }
    }
    Ok(())
}

/// Whether every row is also one number, with a point in some.
fn could_be_one_column<'t>(mut rows: impl Lines<'t>, options: &Options) -> bool {
    let is_decimal = |row: &str| row.find('.').is_some_and(|at| 0 < at && at + 1 < row.len());
    if options.reads_numbers() {
        rows.clone().all(|row| row.parse::<f64>().is_ok()) && rows.all(is_decimal)
    } else {
        rows.all(|row| row.as_bytes().get(1) == Some(&b'.') && Cell::of_word(row).is_some())
    }
}

/// Which rows of hexagons are indented.
fn stagger<'t>(rows: impl Lines<'t>) -> Parsed<'t, Hexagons> {
    let mut by_parity = [None; 2];
    for (index, row) in rows.enumerate() {
        let indented = indentation(row);
        if *by_parity[index % 2].get_or_insert(indented) != indented {
            return Err(Doubt::UnevenStagger.at(row));
        }
    }
    match by_parity {
        [Some(even), Some(odd)] if even > odd => Ok(Hexagons::EvenRows),
        _ => Ok(Hexagons::OddRows),
    }
}

/// Drops the separators that start every row, and those that end every row but perhaps the last.
fn without_shared_edges<'t>(lines: impl Lines<'t>, separator: char) -> impl Lines<'t> {
    let lines = lines.map(move |line| if separator == '\t' { line } else { trim(line) });
    let leading = move |line: &str| line.len() - line.trim_start_matches(separator).len();
    let trailing = move |line: &str| line.len() - line.trim_end_matches(separator).len();

    let rows = lines.clone().filter(|line| !is_blank(line));
    let shared_lead = rows.clone().map(leading).min().unwrap_or(0);
    let all_but_last = rows.clone().count().saturating_sub(1).max(1);
    let shared_tail = rows.take(all_but_last).map(trailing).min().unwrap_or(0);
    lines.map(move |line| {
        let line = &line[shared_lead.min(leading(line))..];
        &line[..line.len() - shared_tail.min(trailing(line))]
    })
}

/// Markdown has no table without a head, so people leave it empty.
fn has_empty_head<'t>(lines: impl Lines<'t>) -> bool {
    let is_empty_head = |line: &str| line.chars().all(|mark| is_gap(mark) || mark == '|');
    let mut lines = lines.filter(|line| !is_blank(line));
    lines.next().is_some_and(is_empty_head) && lines.next().is_some_and(is_table_rule)
}
