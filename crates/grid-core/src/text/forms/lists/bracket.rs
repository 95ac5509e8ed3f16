//! One open bracket: what has been seen inside it, and what it turns out to be.

use super::literal::{self, looks_like_cells};
use crate::text::cell::Cell;
use crate::text::error::{Cause, Doubt, Fault, Parsed};
use crate::text::forms::rows;
use crate::text::forms::split::{Split, blanks_are_cells};
use crate::text::lines::length;
use crate::text::options::Options;
use crate::text::sheet::Sheet;
use crate::text::sink::{Run, Sink};

pub(super) const MIXED_DEPTHS: Cause = Cause::List("the lists are not all of one depth");

/// A flat list of cells.
pub(in crate::text) struct Row<'t> {
    pub(in crate::text) cells: Run,
    pub(in crate::text) text: &'t str,
    /// Why it cannot be a whole grid on its own.
    pub(in crate::text) doubt: Option<Doubt>,
}

/// What a closed bracket is.
pub(super) enum Value<'t> {
    /// A type, a block of code or a call: nothing that looks like cells.
    Code(&'t str),
    /// A string, perhaps in a wrapper such as `list("..#")`.
    Text(&'t str),
    Row(Row<'t>),
    /// A flat list with numbers in it that is no row. Whether that matters depends on its place.
    Faulty(Fault<'t>),
    Grid(Box<Sheet>),
    /// A list or call that holds grids, which have been taken out.
    Holder,
}

#[expect(
    clippy::struct_excessive_bools,
    reason = "independent facts about one bracket"
)]
pub(super) struct Bracket<'t> {
    pub(super) open: &'t str,
    /// Code may hold grids, and whatever else is in it is ignored.
    pub(super) is_code: bool,
    /// It holds the arguments of a string's method.
    pub(super) is_method: bool,
    /// The operator or function before it that would change a grid in it.
    pub(super) changed_by: Option<&'t str>,
    /// The current item is the value of a key, such as `dtype=int`, and counts only if it is a grid.
    item_has_key: bool,
    has_keys: bool,
    pub(super) item_is_empty: bool,
    /// The first word of the current item that is no cell. A name is forgiven if a bracket follows.
    pub(super) stray: Option<&'t str>,
    spans_lines: bool,
    holds_grids: bool,
    cells: Run,
    first_cell: Option<&'t str>,
    strings: Vec<&'t str>,
    rows: Sink<'t>,
    /// Its only row, while it may be a mere wrapper such as `array([0, 1])`.
    wrapped: Option<Row<'t>>,
    fault: Option<Fault<'t>>,
    has_numbers: bool,
    is_nested: bool,
}

impl<'t> Bracket<'t> {
    pub(super) fn new(open: &'t str, is_code: bool, options: &'t Options) -> Self {
        Self {
            open,
            is_code,
            is_method: false,
            changed_by: None,
            item_has_key: false,
            has_keys: false,
            item_is_empty: true,
            stray: None,
            spans_lines: false,
            holds_grids: false,
            cells: Run::default(),
            first_cell: None,
            strings: Vec::new(),
            rows: Sink::new(options),
            wrapped: None,
            fault: None,
            has_numbers: false,
            is_nested: false,
        }
    }

    fn ignores_item(&self) -> bool {
        self.is_code || self.item_has_key
    }

    pub(super) fn fail(&mut self, fault: Fault<'t>) {
        if !self.ignores_item() {
            self.fault.get_or_insert(fault);
        }
    }

    #[inline]
    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        if self.ignores_item() {
            return Ok(());
        }
        let options = self.rows.options;
        let Some(cell) = literal::cell(word, options) else {
            let starts_a_number = |mark: char| mark.is_ascii_digit() || "-.#".contains(mark);
            self.has_numbers |= word.starts_with(starts_a_number);
            self.stray.get_or_insert(word);
            return Ok(());
        };
        self.cells
            .push(cell, options.content)
            .map_err(|cause| cause.at(word))?;
        self.first_cell.get_or_insert(word);
        self.has_numbers = true;
        self.refuse_stray();
        options.check_cells(self.cells.len(), word)
    }

    #[inline]
    pub(super) fn refuse_stray(&mut self) {
        if let Some(stray) = self.stray.take()
            && self.fault.is_none()
        {
            self.fail(Fault::unknown(stray));
        }
    }

    pub(super) fn line_end(&mut self) {
        self.spans_lines |= self.first_cell.is_some();
    }

    #[inline]
    pub(super) fn comma(&mut self, at: &'t str) {
        if self.item_is_empty {
            self.fail(Cause::MissingCell.at(at));
        }
        self.refuse_stray();
        self.item_has_key = false;
    }

    pub(super) fn key(&mut self, name: &'t str) {
        if self.open == "[" {
            self.fail(Fault::unknown(name));
            return;
        }
        self.is_code |= self.open == "{";
        self.item_has_key = true;
        self.has_keys = true;
        self.stray = None;
    }

    /// A semicolon ends a row in MATLAB, a type in Rust and a statement in a block; else it repeats.
    pub(super) fn semicolon(&mut self, at: &'t str) {
        if self.open != "[" || !self.has_numbers {
            self.is_code = true;
        } else if self.cells.len() > 1 {
            self.refuse_stray();
            self.end_inner_row(at);
        } else {
            self.fail(Cause::Shorthand.at(at));
        }
    }

    fn end_inner_row(&mut self, at: &'t str) {
        let row = Row {
            cells: std::mem::take(&mut self.cells),
            text: self.first_cell.take().unwrap_or(at),
            doubt: None,
        };
        self.take(Value::Row(row));
    }

    /// Adds a closed bracket or a string.
    pub(super) fn take(&mut self, value: Value<'t>) {
        match value {
            Value::Grid(_) | Value::Holder => self.holds_grids = true,
            _ if self.ignores_item() => {}
            Value::Code(text) => {
                self.fail(Cause::List("this is neither a row nor a cell").at(text));
            }
            Value::Text(text) => self.strings.push(text),
            Value::Faulty(fault) => {
                self.has_numbers = true;
                self.is_nested |= self.open != "(";
                self.fail(fault);
            }
            Value::Row(row) => {
                self.has_numbers = true;
                self.is_nested = true;
                if let Err(fault) = self.rows.push_row(&row.cells, row.text) {
                    self.fail(fault);
                }
                let is_wrapper =
                    self.open == "(" && self.rows.height == 1 && row.text.starts_with('[');
                self.wrapped = is_wrapper.then_some(row);
            }
        }
    }

    /// `text` is the whole bracket.
    pub(super) fn close(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        self.refuse_stray();
        if self.holds_grids {
            let holds_more = self.is_nested || self.open == "[" && self.has_numbers;
            if holds_more && !self.is_code {
                return Err(self.fault.unwrap_or_else(|| MIXED_DEPTHS.at(text)));
            }
            return Ok(Value::Holder);
        }
        if self.is_code || !self.has_cells() {
            return Ok(Value::Code(text));
        }
        if self.open == "[" && self.is_nested && self.cells.len() > 1 && text.contains(';') {
            self.end_inner_row(text);
        }
        let kinds_of_item = [
            self.is_nested,
            self.first_cell.is_some(),
            !self.strings.is_empty(),
        ];
        if kinds_of_item
            .into_iter()
            .filter(|&is_present| is_present)
            .count()
            > 1
        {
            self.fail(MIXED_DEPTHS.at(self.first_cell.unwrap_or(text)));
        }
        match self.fault.take() {
            Some(fault) if self.is_nested => Err(fault),
            Some(fault) => Ok(Value::Faulty(fault)),
            None if self.is_nested => self.close_rows(text),
            None if self.strings.is_empty() => Ok(Value::Row(Row {
                cells: self.cells,
                text,
                doubt: self.spans_lines.then_some(Doubt::WrappedList),
            })),
            None => self.close_strings(text),
        }
    }

    /// Whether it is meant as a list of cells or rows, which an empty `[]` is too.
    fn has_cells(&self) -> bool {
        let is_empty_list = self.open == "[" && self.fault.is_none() && self.strings.is_empty();
        let takes_any_cell = self.rows.options.takes_any_cell();
        self.has_numbers
            || is_empty_list
            || self
                .strings
                .iter()
                .any(|row| takes_any_cell || looks_like_cells(row))
    }

    fn close_rows(self, text: &'t str) -> Parsed<'t, Value<'t>> {
        if let Some(row) = self.wrapped {
            return Ok(Value::Row(row));
        }
        // As in `matrix(c(0, 1, 1, 0), nrow = 2)`.
        let may_be_reshaped = self.open == "(" && self.rows.height == 1 && self.has_keys;
        if may_be_reshaped {
            return Err(Cause::Shorthand.at(text));
        }
        Ok(Value::Grid(Box::new(self.rows.finish(text)?)))
    }

    /// Strings are cells if each is one, and rows otherwise.
    fn close_strings(self, text: &'t str) -> Parsed<'t, Value<'t>> {
        if let (&[only], "(") = (self.strings.as_slice(), self.open) {
            return Ok(Value::Text(only));
        }
        let options = self.rows.options;
        let lists_words = options
            .listed
            .as_ref()
            .is_some_and(|it| it.values().has_long_words());
        let is_one_cell = |word: &&str| length(word) == 1 || Cell::of_word(word).is_some();
        if lists_words || self.strings.iter().all(is_one_cell) {
            return self.close_string_cells(text);
        }
        let strings = self.strings.iter().copied();
        let split = Split::detect(&strings, options);
        let sheet = rows::read(strings, split, false, text, options)?;
        match self.strings.iter().find(|row| row.trim().is_empty()) {
            Some(blank) if sheet.mask.size().height() < self.strings.len() => {
                Err(Cause::MissingCell.at(blank))
            }
            _ => Ok(Value::Grid(Box::new(sheet))),
        }
    }

    fn close_string_cells(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        let options = self.rows.options;
        let space_is_open = blanks_are_cells(self.strings.iter().copied());
        for &word in &self.strings {
            let cell = match options.cell(word) {
                Some(cell) if !cell.is_mark() => cell,
                None if word == " " && space_is_open => Cell::Open,
                _ => return Ok(Value::Faulty(Fault::unknown(word))),
            };
            self.cells
                .push(cell, options.content)
                .map_err(|cause| cause.at(word))?;
        }
        Ok(Value::Row(Row {
            cells: self.cells,
            text,
            doubt: (self.strings.len() > 1).then_some(Doubt::RowOrColumn),
        }))
    }
}
