//! One row a line, split into characters or into fields.

use super::plain;
use crate::text::cell::{Cell, unquote};
use crate::text::error::Parsed;
use crate::text::lines::{is_blank, is_gap, is_space, is_table_rule, marks, offset, trim, words};
use crate::text::sink::Sink;
use crate::text::values;
use crate::text::{Cause, Form, Reader, Sheet};

/// The lines of one grid. They are walked more than once and never collected.
pub(crate) trait Lines<'t>: Iterator<Item = &'t str> + Clone {}
impl<'t, I: Iterator<Item = &'t str> + Clone> Lines<'t> for I {}

/// Whether no cell is spelt as open, so that blanks stand for the open cells.
pub(crate) fn blanks_are_cells<'t>(mut lines: impl Lines<'t>) -> bool {
    let allowed = |mark: char| is_gap(mark) || "#Xx█SsGgEe,;|\"'".contains(mark);
    lines.all(|line| line.chars().all(allowed) || is_table_rule(line))
}

/// Whether the line is nothing but separators.
pub(crate) fn is_void(line: &str) -> bool {
    line.chars()
        .all(|mark| is_gap(mark) || ",;\"".contains(mark))
}

/// Whether there are fields that spell open cells and solid ones, so that an empty field is neither.
pub(crate) fn spells_both<'t>(lines: impl Lines<'t>, reader: &Reader) -> bool {
    let fields = lines
        .filter(|line| !plain::is_plain(line))
        .flat_map(|line| line.split([',', ';', '\t']));
    let is_spelt = |word: &&str| values::number(word).is_some() || [".", "#"].contains(word);
    let mut cells = fields
        .map(|field| unquote(trim(field)))
        .filter(is_spelt)
        .filter_map(|word| reader.cell(word));
    cells
        .next()
        .is_some_and(|first| cells.any(|cell| cell != first))
}

/// How a row is split into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Split {
    Chars,
    /// Characters, of which a space is one. Short rows are padded.
    Drawn,
    Words,
    /// At a comma, semicolon, bar, or a tab that is not mere indentation.
    Fields(char),
    /// The same, and an empty field is a cell.
    Crosses(char),
}

impl Split {
    /// The first row shows most of it.
    pub(crate) fn detect<'t>(lines: &impl Lines<'t>, reader: &Reader) -> Self {
        let filled = lines
            .clone()
            .filter(|line| !is_blank(line) && !is_table_rule(line));
        let first = filled.clone().next().unwrap_or_default();
        let (blanks_are_cells, any_cell) =
            (blanks_are_cells(lines.clone()), reader.takes_any_cell());
        let is_one_cell = |line: &str| Cell::of_word(unquote(trim(line))).is_some();
        let is_sheet = || {
            filled
                .clone()
                .all(|line| is_one_cell(line) || trim(line).contains('\t'))
        };
        let tabbed = || trim(first).contains('\t') || first.contains('\t') && is_sheet();
        let delimiter = first
            .chars()
            .find(|mark| ",;|".contains(*mark))
            .or_else(|| tabbed().then_some('\t'));
        // Where anything is a cell, spaces part fields only if they part every row alike.
        let width = words(first).count();
        let is_field = |word: &str| {
            word.chars().nth(1).is_none()
                || unquote(word).starts_with(|mark: char| mark.is_alphanumeric() || mark == '-')
        };
        let is_alike = |line| words(line).count() == width && words(line).all(is_field);
        let is_lone = || is_one_cell(first) && !plain::is_plain(trim(first));
        let is_spaced = || {
            if width > 1 {
                !any_cell || filled.clone().all(is_alike)
            } else {
                is_lone()
            }
        };
        let drawn =
            || blanks_are_cells || any_cell && lines.clone().any(|line| line.contains(is_space));
        match (reader.form, delimiter) {
            (Some(Form::Chars), _) if drawn() => Self::Drawn,
            (Some(Form::Chars), _) => Self::Chars,
            (_, Some(mark))
                if blanks_are_cells || any_cell && !spells_both(lines.clone(), reader) =>
            {
                Self::Crosses(mark)
            }
            (_, Some(mark)) => Self::Fields(mark),
            (Some(Form::Fields), None) => Self::Words,
            _ if (!blanks_are_cells || first.contains(['"', '\''])) && is_spaced() => Self::Words,
            _ if drawn() => Self::Drawn,
            _ => Self::Chars,
        }
    }

    /// The fields of a line, without their quotes and the outer bars of a markdown table.
    pub(crate) fn fields(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let delimiter = if let Self::Fields(mark) | Self::Crosses(mark) = self {
            Some(mark)
        } else {
            None
        };
        let within = || {
            trim(line)
                .strip_prefix('|')?
                .strip_suffix('|')
                .filter(|_| delimiter == Some('|'))
        };
        let parts = move |mark| delimiter.map_or(is_gap(mark), |delimiter| mark == delimiter);
        let fields = within()
            .unwrap_or(line)
            .split(parts)
            .filter(move |it| delimiter.is_some() || !it.is_empty());
        fields.map(|field| {
            if field.len() == 1 {
                trim(field)
            } else {
                trim(unquote(trim(field)))
            }
        })
    }
}

/// The grid that starts `at`. With `index`, its first column is left out.
pub(crate) fn read<'t>(
    lines: impl Lines<'t>,
    split: Split,
    index: bool,
    at: &'t str,
    reader: &'t Reader,
) -> Parsed<'t, Sheet> {
    let mut sink = Sink::new(reader);
    let filled = lines
        .clone()
        .filter(|line| !is_blank(line) && !is_table_rule(line));
    let lacks_head = || has_empty_head(lines.clone());
    // Among numbers, a separator at the edge of every row is only padding.
    let pads = |mark| {
        spells_both(filled.clone(), reader) || mark == '\t' && !at.contains(['X', 'x', '#', '█'])
    };
    let tabbed = lines
        .clone()
        .filter(|line| !is_blank(line) || line.contains('\t'));
    let why = "the table's empty head could be a row of open cells, or no row";
    match split {
        Split::Chars => characters(filled, at, &mut sink),
        Split::Drawn => drawn(without_shared(lines, '\t'), at, &mut sink),
        Split::Crosses('|') if lacks_head() => Err(Cause::Ambiguous(why.into()).at(at)),
        Split::Fields('|') => fields(
            filled.skip(usize::from(lacks_head())),
            split,
            index,
            &mut sink,
        ),
        Split::Fields(mark) if pads(mark) => {
            fields(without_shared(filled, mark), split, index, &mut sink)
        }
        Split::Crosses('\t') | Split::Fields('\t') => fields(tabbed, split, index, &mut sink),
        _ => fields(filled, split, index, &mut sink),
    }?;
    sink.finish(at)
}

fn fields<'t>(
    lines: impl Lines<'t>,
    split: Split,
    index: bool,
    sink: &mut Sink<'t>,
) -> Parsed<'t, ()> {
    for line in lines {
        for field in split.fields(line).skip(usize::from(index)) {
            match (field, split) {
                ("", Split::Crosses(_)) => {
                    sink.push(sink.reader.cell(field).or(Some(Cell::Open)), field)?
                }
                ("", _) if !sink.reader.takes_any_cell() => {
                    return Err(Cause::MissingCell.at(field));
                }
                _ => sink.word(field)?,
            }
        }
        sink.end_row(line)?;
    }
    Ok(())
}

fn characters<'t>(lines: impl Lines<'t>, at: &'t str, sink: &mut Sink<'t>) -> Parsed<'t, ()> {
    let first = lines.clone().next().unwrap_or(&at[..0]);
    let is_number =
        |row: &str| row.as_bytes().get(1) == Some(&b'.') && Cell::of_word(row).is_some();
    if sink.reader.form.is_none() && !first.is_empty() && lines.clone().map(trim).all(is_number) {
        let why = "this could be one column of numbers, or a cell for each character";
        return Err(Cause::Ambiguous(why.into()).at(first));
    }
    // Pasting often loses the first line's indentation, so that one may go without.
    let mut indentation = (trim(first) != first).then(|| offset(first, trim(first)));
    for (index, line) in lines.enumerate() {
        let row = trim(line);
        if plain::is_plain(row) && !sink.reader.takes_any_cell() && !sink.reader.weights {
            sink.allows(sink.cells.len() + row.len(), row)?;
            plain::append(row, &mut sink.cells.bits);
        } else {
            marks(row).try_for_each(|(_, word)| sink.word(word))?;
        }
        sink.end_row(row)?;
        if index > 0 && *indentation.get_or_insert(offset(line, row)) != offset(line, row) {
            let why = "the rows are indented unevenly, so the spaces could be cells";
            return Err(Cause::Ambiguous(why.into()).at(line));
        }
    }
    Ok(())
}

fn drawn<'t>(lines: impl Lines<'t>, at: &'t str, sink: &mut Sink<'t>) -> Parsed<'t, ()> {
    let length = |line: &str| line.chars().count();
    let marked = lines.clone().filter(|line| !is_blank(line));
    let width = marked
        .clone()
        .map(length)
        .max()
        .or_else(|| lines.clone().map(length).max())
        .unwrap_or(0);
    let rows = lines
        .clone()
        .filter(|line| !is_blank(line) || length(line) >= width);
    sink.allows(rows.count().saturating_mul(width), at)?;

    let (height, blank) = (marked.count(), sink.reader.cell(" ").unwrap_or(Cell::Open));
    let mut rows_left = height;
    for line in lines {
        if !is_blank(line) {
            rows_left -= 1;
            for (mark, word) in marks(line) {
                if is_space(mark) {
                    sink.push(Some(blank), word)
                } else {
                    sink.word(word)
                }?;
            }
        } else if length(line) < width {
            if line.is_empty() || rows_left == 0 || rows_left == height {
                continue;
            }
            let why = "this line of spaces is shorter than the drawing: it could be a row, or part two grids";
            return Err(Cause::Ambiguous(why.into()).at(line));
        }
        sink.pad(width, blank);
        sink.end_row(line)?;
    }
    Ok(())
}

/// Drops the separators that every row has at its start, and those that every row has at its end.
fn without_shared<'t>(lines: impl Lines<'t>, separator: char) -> impl Lines<'t> {
    let lines = lines.map(move |line| if separator == '\t' { line } else { trim(line) });
    let filled = lines.clone().filter(|line| !is_blank(line));
    let lead = move |line: &str| line.len() - line.trim_start_matches(separator).len();
    let tail = move |line: &str| line.len() - line.trim_end_matches(separator).len();
    let (leads, tails) = (
        filled.clone().map(lead).min().unwrap_or(0),
        filled.map(tail).min().unwrap_or(0),
    );
    lines.map(move |line| {
        let line = &line[leads.min(lead(line))..];
        &line[..line.len() - tails.min(tail(line))]
    })
}

/// Markdown has no table without a head, so people leave it empty.
fn has_empty_head<'t>(lines: impl Lines<'t>) -> bool {
    let mut lines = lines.filter(|line| !is_blank(line));
    lines
        .next()
        .is_some_and(|head| head.chars().all(|mark| is_gap(mark) || mark == '|'))
        && lines.next().is_some_and(is_table_rule)
}
