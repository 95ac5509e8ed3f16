//! One open bracket: what has been seen inside it, and what it turns out to be.

use super::Row;
use crate::text::cell::Cell;
use crate::text::error::{Fault, Parsed};
use crate::text::forms::rows::{self, Split};
use crate::text::sink::{Run, Sink};
use crate::text::values;
use crate::text::{Cause, Reader, Sheet};

/// What a closed bracket is.
pub(super) enum Value<'t> {
    /// A type, a block of code or a call: nothing that looks like cells.
    Code(&'t str),
    /// A string in a wrapper such as `list("..#")`.
    Text(&'t str),
    Row(Row<'t>),
    /// A flat list with numbers in it that is not a row. Whether that matters depends on where it stands.
    Faulty(Fault<'t>),
    Grid(Sheet),
    /// A list or call that holds grids, which have been taken out.
    Holder,
}

#[derive(Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "independent facts about one bracket"
)]
pub(super) struct Bracket<'t> {
    pub(super) open: &'t str,
    /// Code may hold grids, and whatever else is in it is ignored.
    pub(super) is_code: bool,
    /// It holds the arguments of a method such as `.to_vec()`.
    pub(super) is_method: bool,
    /// The operator or function before it that would change a grid in it.
    pub(super) changed_by: Option<&'t str>,
    /// The current item is the value of a key, such as `dtype=int`, and counts only if it is a grid.
    pub(super) keyed: bool,
    pub(super) has_keys: bool,
    pub(super) item_is_empty: bool,
    /// The first word of the current item that is no cell. A name is forgiven if a bracket follows it.
    pub(super) stray: Option<&'t str>,
    pub(super) spans_lines: bool,
    pub(super) holds_grids: bool,
    cells: Run,
    pub(super) first_cell: Option<&'t str>,
    strings: Vec<&'t str>,
    pub(super) rows: Sink<'t>,
    /// Its only row, while it may be a mere wrapper such as `array([0, 1])`.
    wrapped: Option<Row<'t>>,
    fault: Option<Fault<'t>>,
    has_numbers: bool,
    is_nested: bool,
}

/// A cell in source code, where a number may have a suffix such as `u8`, `L` or `f`.
pub(super) fn literal(word: &str, reader: &Reader) -> Option<Cell> {
    // A name is a type or a function unless the user listed it.
    let is_listed = |word| {
        reader
            .listed
            .as_ref()
            .is_some_and(|(values, _)| values::number(word).is_some() || values.lists(word))
    };
    let cell = |word| {
        reader
            .cell(word)
            .filter(|_| Cell::of_word(word).is_some() || reader.weights || is_listed(word))
    };
    let unsuffixed = || {
        let (number, suffix) =
            word.split_at(word.find(|mark: char| !mark.is_ascii_digit() && mark != '.')?);
        let kind = suffix
            .trim_start_matches('_')
            .trim_end_matches(['1', '2', '3', '4', '6', '8'])
            .to_lowercase();
        let is_type = ["u", "i", "f", "usize", "isize", "l", "ll", "d"].contains(&kind.as_str());
        cell(number).filter(|_| is_type && number != "." && !suffix.eq_ignore_ascii_case("i"))
    };
    let numpy = || cell(word.strip_prefix("np.")?.strip_suffix('_')?);
    cell(word)
        .or_else(unsuffixed)
        .or_else(numpy)
        .filter(|cell| !cell.is_mark())
}

impl<'t> Bracket<'t> {
    pub(super) fn new(open: &'t str, is_code: bool, reader: &'t Reader) -> Self {
        Self {
            open,
            is_code,
            item_is_empty: true,
            rows: Sink::new(reader),
            ..Self::default()
        }
    }

    pub(super) fn fail(&mut self, fault: Fault<'t>) {
        if !(self.is_code || self.keyed) {
            self.fault.get_or_insert(fault);
        }
    }

    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        if self.is_code || self.keyed {
            return Ok(());
        }
        if let Some(cell) = literal(word, self.rows.reader) {
            self.cells.push(cell, self.rows.reader);
            self.first_cell.get_or_insert(word);
            self.has_numbers = true;
            self.end_strays();
        } else {
            self.has_numbers |=
                word.starts_with(|mark: char| mark.is_ascii_digit() || "-.#".contains(mark));
            self.stray.get_or_insert(word);
        }
        self.rows.allows(self.cells.len(), word)
    }

    pub(super) fn end_strays(&mut self) {
        if let Some(stray) = self.stray.take() {
            self.fail(Fault::unknown(stray));
        }
    }

    /// A semicolon ends a row in MATLAB, a type in Rust, and a statement in a block; otherwise it repeats.
    pub(super) fn semicolon(&mut self, at: &'t str) {
        if self.open != "[" || !self.has_numbers {
            self.is_code = true;
        } else if self.cells.len() > 1 {
            self.end_strays();
            self.end_inner_row(at);
        } else {
            self.fail(Cause::Shorthand.at(at));
        }
    }

    fn end_inner_row(&mut self, at: &'t str) {
        let (cells, text) = (
            std::mem::take(&mut self.cells),
            self.first_cell.take().unwrap_or(at),
        );
        self.take(Value::Row(Row {
            cells,
            text,
            doubt: None,
        }));
    }

    /// Adds a closed bracket or a string.
    pub(super) fn take(&mut self, value: Value<'t>) {
        match value {
            Value::Grid(_) | Value::Holder => self.holds_grids = true,
            _ if self.is_code || self.keyed => {}
            Value::Code(text) => {
                self.fail(Cause::List("this is neither a row nor a cell".into()).at(text))
            }
            Value::Text(text) => self.strings.push(text),
            Value::Faulty(fault) => {
                (self.has_numbers, self.is_nested) = (true, self.is_nested || self.open != "(");
                self.fail(fault);
            }
            Value::Row(row) => {
                (self.has_numbers, self.is_nested) = (true, true);
                if let Err(fault) = self.rows.push_row(&row.cells, row.text) {
                    self.fail(fault);
                }
                self.wrapped =
                    (self.open == "(" && self.rows.height == 1 && row.text.starts_with('['))
                        .then_some(row);
            }
        }
    }

    /// `text` is the whole bracket.
    pub(super) fn close(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        self.end_strays();
        let mixed = |at| Cause::List("the lists are not all of one depth".into()).at(at);
        if self.holds_grids {
            let is_mixed =
                !self.is_code && (self.is_nested || self.open == "[" && self.has_numbers);
            return if is_mixed {
                Err(self.fault.unwrap_or(mixed(text)))
            } else {
                Ok(Value::Holder)
            };
        }
        self.has_numbers |= self
            .strings
            .iter()
            .any(|row| self.rows.reader.takes_any_cell() || looks_like_cells(row));
        if self.is_code
            || !self.has_numbers
                && (self.fault.is_some() || self.open != "[" || !self.strings.is_empty())
        {
            return Ok(Value::Code(text));
        }
        if self.open == "[" && self.is_nested && self.cells.len() > 1 && text.contains(';') {
            self.end_inner_row(text);
        }
        let kinds = [
            self.is_nested,
            self.first_cell.is_some(),
            !self.strings.is_empty(),
        ];
        if kinds.iter().filter(|&&present| present).count() > 1 {
            self.fail(mixed(self.first_cell.unwrap_or(text)));
        }
        let doubt = self
            .spans_lines
            .then_some("one flat list on several lines could be one row or several");
        match (self.fault.take(), self.wrapped.take()) {
            (Some(fault), _) if self.is_nested => Err(fault),
            (Some(fault), _) => Ok(Value::Faulty(fault)),
            (None, Some(row)) => Ok(Value::Row(row)),
            (None, None) if self.is_nested => Ok(Value::Grid(self.rows.finish(text)?)),
            (None, None) if self.strings.is_empty() => Ok(Value::Row(Row {
                cells: self.cells,
                text,
                doubt,
            })),
            (None, None) => self.close_strings(text),
        }
    }

    /// Strings are cells if each is one, and rows otherwise.
    fn close_strings(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        if let (&[only], "(") = (self.strings.as_slice(), self.open) {
            return Ok(Value::Text(only));
        }
        let blank_is_open = rows::blanks_are_cells(self.strings.iter().copied());
        let reader = self.rows.reader;
        let has_words = reader
            .listed
            .as_ref()
            .is_some_and(|(values, _)| values.has_words);
        if has_words
            || self
                .strings
                .iter()
                .all(|word| word.chars().count() == 1 || Cell::of_word(word).is_some())
        {
            for &word in &self.strings {
                let blank = (word == " " && blank_is_open).then_some(Cell::Open);
                let Some(cell) = reader.cell(word).or(blank).filter(|cell| !cell.is_mark()) else {
                    return Ok(Value::Faulty(Fault::unknown(word)));
                };
                self.cells.push(cell, self.rows.reader);
            }
            let doubt = (self.strings.len() > 1)
                .then_some("these strings could be the cells of a row or the rows of a column");
            return Ok(Value::Row(Row {
                cells: self.cells,
                text,
                doubt,
            }));
        }
        let strings = self.strings.iter().copied();
        let sheet = rows::read(
            strings.clone(),
            Split::detect(&strings, reader),
            false,
            text,
            reader,
        )?;
        let lost = self.strings.iter().find(|row| row.trim().is_empty());
        let lost = lost.filter(|_| sheet.mask.size().height() < self.strings.len());
        lost.map_or(Ok(Value::Grid(sheet)), |blank| {
            Err(Cause::MissingCell.at(blank))
        })
    }
}

/// Whether at least half of a string is cells or spaces.
fn looks_like_cells(text: &str) -> bool {
    let is_cell = |mark: char| mark == ' ' || mark.is_ascii_digit() || ".#Xx█".contains(mark);
    Cell::of_word(text).is_some()
        || !text.is_empty()
            && 2 * text.chars().filter(|&mark| is_cell(mark)).count() >= text.chars().count()
}
