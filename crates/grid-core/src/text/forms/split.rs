//! Tells how the rows of a grid are split into cells.

use crate::text::cell::{Cell, unquote};
use crate::text::forms::plain;
use crate::text::lines::{Lines, filled, is_gap, is_space, is_table_rule, trim, words};
use crate::text::options::{Content, Form, Options};
use crate::text::values;

/// How a row is split into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Split {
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
    pub(in crate::text) fn detect<'t>(lines: &impl Lines<'t>, options: &Options) -> Self {
        if options.form == Some(Form::Spaced) {
            return Self::Drawn;
        }
        if options.content == Content::Letters {
            return Self::of_letters(lines, options);
        }
        let blanks_are_cells = blanks_are_cells(lines.clone());
        if options.form != Some(Form::Chars) {
            let rows = filled(lines.clone());
            if let Some(delimiter) = delimiter(&rows) {
                let empty_is_cell = blanks_are_cells
                    || options.takes_any_cell() && !spells_both(lines.clone(), options);
                return if empty_is_cell {
                    Self::Crosses(delimiter)
                } else {
                    Self::Fields(delimiter)
                };
            }
            let is_quoted = || {
                rows.clone()
                    .next()
                    .is_some_and(|row| row.contains(['"', '\'']))
            };
            let may_be_words = !blanks_are_cells || is_quoted();
            if options.form == Some(Form::Fields) || may_be_words && are_words(&rows, options) {
                return Self::Words;
            }
        }
        if blanks_are_cells || options.takes_any_cell() && has_spaces(lines.clone(), options) {
            Self::Drawn
        } else {
            Self::Chars
        }
    }

    /// Letters are a drawing, except hexagons whose open cells are dots and whose only spaces indent.
    fn of_letters<'t>(lines: &impl Lines<'t>, options: &Options) -> Self {
        let has_dots = || lines.clone().any(|line| line.contains('.'));
        if options.is_hex() && has_dots() && !has_spaces(lines.clone(), options) {
            Self::Chars
        } else {
            Self::Drawn
        }
    }

    pub(in crate::text) fn delimiter(self) -> Option<char> {
        match self {
            Self::Fields(delimiter) | Self::Crosses(delimiter) => Some(delimiter),
            Self::Chars | Self::Drawn | Self::Words => None,
        }
    }

    pub(in crate::text) fn is_by_character(self) -> bool {
        matches!(self, Self::Chars | Self::Drawn)
    }

    /// The fields of a line, without their quotes and the outer bars of a markdown table.
    /// Without a delimiter they are its words.
    pub(in crate::text) fn fields(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let delimiter = self.delimiter();
        let inside = match delimiter {
            Some('|') => between_bars(line).unwrap_or(line),
            Some(delimiter) => within_one_quoted_field(line, delimiter).unwrap_or(line),
            None => line,
        };
        let parts = move |mark| match delimiter {
            Some(delimiter) => mark == delimiter,
            None => is_gap(mark),
        };
        inside
            .split(parts)
            .filter(move |field| delimiter.is_some() || !field.is_empty())
            .map(bare)
    }
}

fn between_bars(line: &str) -> Option<&str> {
    trim(line).strip_prefix('|')?.strip_suffix('|')
}

/// A spreadsheet that held each row in one cell saves it in quotes. With a single separator that
/// could be a decimal comma.
fn within_one_quoted_field(line: &str, delimiter: char) -> Option<&str> {
    let inside = line.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.contains('"') && inside.matches(delimiter).nth(1).is_some()).then_some(inside)
}

/// The field without spaces and quotes.
#[inline]
fn bare(field: &str) -> &str {
    match field.as_bytes() {
        [b' ' | b'\t'] => &field[1..],
        [_] => field,
        _ => trim(unquote(trim(field))),
    }
}

fn is_one_cell(line: &str) -> bool {
    Cell::of_word(bare(line)).is_some()
}

fn delimiter<'t>(rows: &impl Lines<'t>) -> Option<char> {
    let first = rows.clone().next()?;
    // Between semicolons, a comma is a decimal one.
    if trim(first).trim_end_matches(';').contains(';') && first.contains(',') {
        return Some(';');
    }
    if let Some(mark) = first.chars().find(|mark| matches!(mark, ',' | ';' | '|')) {
        return Some(mark);
    }
    // A tab at the edge of the first row is indentation, unless all rows are a spreadsheet's.
    let has_inner_tab = |row: &str| trim(row).contains('\t');
    let is_sheet = || {
        rows.clone()
            .all(|row| is_one_cell(row) || has_inner_tab(row))
    };
    (has_inner_tab(first) || first.contains('\t') && is_sheet()).then_some('\t')
}

/// Whether spaces part the cells. Where anything is a cell, they must part every row alike.
fn are_words<'t>(rows: &impl Lines<'t>, options: &Options) -> bool {
    let first = rows.clone().next().unwrap_or_default();
    let width = words(first).count();
    if width <= 1 {
        return is_one_cell(first) && !plain::is_plain(trim(first));
    }
    let is_alike = |row| words(row).count() == width && words(row).all(looks_like_a_field);
    !options.takes_any_cell() || rows.clone().all(is_alike)
}

fn looks_like_a_field(word: &str) -> bool {
    word.chars().nth(1).is_none()
        || word.parse::<f64>().is_ok()
        || unquote(word).starts_with(|mark: char| mark.is_alphanumeric() || mark == '-')
}

/// Whether some row has a space that could be a cell. Those around a row of hexagons cannot.
fn has_spaces<'t>(mut lines: impl Lines<'t>, options: &Options) -> bool {
    if options.is_hex() {
        lines.any(|line| trim(line).contains(is_space))
    } else {
        lines.any(|line| line.contains(is_space))
    }
}

/// Whether no cell is spelt as open, so that blanks stand for the open cells.
pub(in crate::text) fn blanks_are_cells<'t>(mut lines: impl Lines<'t>) -> bool {
    let is_solid_or_mark = |mark| {
        matches!(
            mark,
            '#' | 'X' | 'x' | '█' | 'S' | 's' | 'G' | 'g' | 'E' | 'e'
        )
    };
    let is_punctuation = |mark| matches!(mark, ',' | ';' | '|' | '"' | '\'');
    let is_allowed = |mark| is_gap(mark) || is_solid_or_mark(mark) || is_punctuation(mark);
    lines.all(|line| line.chars().all(is_allowed) || is_table_rule(line))
}

/// Whether the line is nothing but separators.
pub(in crate::text) fn is_void(line: &str) -> bool {
    line.chars()
        .all(|mark| is_gap(mark) || matches!(mark, ',' | ';' | '"'))
}

/// Whether fields spell two different cells, so that an empty field is neither.
pub(in crate::text) fn spells_both<'t>(lines: impl Lines<'t>, options: &Options) -> bool {
    let is_spelt = |field: &&str| values::number(field).is_some() || matches!(*field, "." | "#");
    let mut cells = lines
        .filter(|line| !plain::is_plain(line))
        .flat_map(|line| line.split([',', ';', '\t']))
        .map(bare)
        .filter(is_spelt)
        .filter_map(|field| options.cell(field));
    cells
        .next()
        .is_some_and(|first| cells.any(|cell| cell != first))
}
