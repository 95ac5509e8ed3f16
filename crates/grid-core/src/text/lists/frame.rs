//! One open bracket: what has been seen inside it, and what it turns out to be.

use super::Row;
use crate::grid::Bits;
use crate::text::cell::Cell;
use crate::text::error::{Fault, Parsed};
use crate::text::sink::Sink;
use crate::text::{Cause, Reader, Sheet, rows};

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

#[expect(clippy::struct_excessive_bools, reason = "independent facts about one bracket")]
pub(super) struct Frame<'t> {
    pub(super) open: &'t str,
    reader: Reader,
    /// Code may hold grids, and whatever else is in it is ignored.
    pub(super) is_code: bool,
    /// It holds the arguments of a method such as `.to_vec()`.
    pub(super) is_method: bool,
    /// The operator or function before it that would change a grid in it.
    pub(super) changed_by: Option<&'t str>,
    /// The current item is the value of a key, such as `dtype=int`, and counts only if it is a grid.
    pub(super) keyed: bool,
    pub(super) item_is_empty: bool,
    /// The first word of the current item that is no cell. A name is forgiven if a bracket follows it.
    pub(super) stray: Option<&'t str>,
    pub(super) spans_lines: bool,
    pub(super) holds_grids: bool,
    cells: Bits,
    first_cell: Option<&'t str>,
    strings: Vec<&'t str>,
    rows: Sink,
    /// Its only row, while it may be a mere wrapper such as `array([0, 1])`.
    wrapped: Option<Row<'t>>,
    fault: Option<Fault<'t>>,
    has_numbers: bool,
    is_nested: bool,
}

/// A cell in source code, where a number may have a suffix such as `u8`, `L` or `f`.
pub(super) fn literal(word: &str) -> Option<Cell> {
    const SUFFIXES: [&str; 17] = [
        "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f32", "f64", "u", "l", "ll",
        "f", "d",
    ];
    let unsuffixed = || {
        let (number, suffix) = word.split_at(word.find(|mark: char| !mark.is_ascii_digit() && mark != '.')?);
        let known = SUFFIXES.iter().any(|known| known.eq_ignore_ascii_case(suffix.trim_start_matches('_')));
        Cell::of_word(number).filter(|_| known && number != ".")
    };
    let numpy = || Cell::of_word(word.strip_prefix("np.")?.strip_suffix('_')?);
    Cell::of_word(word).or_else(unsuffixed).or_else(numpy).filter(|cell| !cell.is_mark())
}

impl<'t> Frame<'t> {
    pub(super) fn new(open: &'t str, is_code: bool, reader: Reader) -> Self {
        let reader = reader.marks(false);
        Self {
            open,
            reader,
            is_code,
            is_method: false,
            changed_by: None,
            keyed: false,
            item_is_empty: true,
            stray: None,
            spans_lines: false,
            holds_grids: false,
            cells: Bits::default(),
            first_cell: None,
            strings: Vec::new(),
            rows: Sink::new(reader),
            wrapped: None,
            fault: None,
            has_numbers: false,
            is_nested: false,
        }
    }

    pub(super) fn has_cells(&self) -> bool {
        self.first_cell.is_some()
    }

    fn ignores(&self) -> bool {
        self.is_code || self.keyed
    }

    pub(super) fn fail(&mut self, fault: Fault<'t>) {
        if !self.ignores() {
            self.fault.get_or_insert(fault);
        }
    }

    pub(super) fn word(&mut self, word: &'t str) -> Parsed<'t, ()> {
        if self.ignores() {
            return Ok(());
        }
        if let Some(cell) = literal(word) {
            self.cells.push(cell == Cell::Solid);
            self.first_cell.get_or_insert(word);
            self.has_numbers = true;
            self.end_strays();
        } else {
            self.has_numbers |= word.starts_with(|mark: char| mark.is_ascii_digit() || "-.#".contains(mark));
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
        let (bits, text) = (std::mem::take(&mut self.cells), self.first_cell.take().unwrap_or(at));
        self.take(Value::Row(Row { bits, text, doubt: None }));
    }

    /// Adds a closed bracket or a string.
    pub(super) fn take(&mut self, value: Value<'t>) {
        match value {
            Value::Grid(_) | Value::Holder => self.holds_grids = true,
            _ if self.ignores() => {}
            Value::Code(text) => self.fail(Cause::List("this is neither a row nor a cell".into()).at(text)),
            Value::Text(text) => self.strings.push(text),
            Value::Faulty(fault) => {
                (self.has_numbers, self.is_nested) = (true, self.is_nested || self.open != "(");
                self.fail(fault);
            }
            Value::Row(row) => {
                (self.has_numbers, self.is_nested) = (true, true);
                if let Err(fault) = self.rows.push_row(&row.bits, row.text) {
                    self.fail(fault);
                }
                self.wrapped =
                    (self.open == "(" && self.rows.height() == 1 && row.text.starts_with('[')).then_some(row);
            }
        }
    }

    /// `text` is the whole bracket.
    pub(super) fn close(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        self.end_strays();
        let mixed = |at| Cause::List("the lists are not all of one depth".into()).at(at);
        if self.holds_grids {
            let is_mixed = !self.is_code && (self.is_nested || self.open == "[" && self.has_numbers);
            return if is_mixed { Err(self.fault.unwrap_or(mixed(text))) } else { Ok(Value::Holder) };
        }
        self.has_numbers |= self.strings.iter().any(|row| looks_like_cells(row));
        if self.is_code
            || !self.has_numbers && (self.fault.is_some() || self.open != "[" || !self.strings.is_empty())
        {
            return Ok(Value::Code(text));
        }
        if self.open == "[" && self.is_nested && self.cells.len() > 1 && text.contains(';') {
            self.end_inner_row(text);
        }
        let kinds = [self.is_nested, self.first_cell.is_some(), !self.strings.is_empty()];
        if kinds.iter().filter(|&&present| present).count() > 1 {
            self.fail(mixed(self.first_cell.unwrap_or(text)));
        }
        match (self.fault.take(), self.wrapped.take()) {
            (Some(fault), _) if self.is_nested => Err(fault),
            (Some(fault), _) => Ok(Value::Faulty(fault)),
            (None, Some(row)) => Ok(Value::Row(row)),
            (None, None) if self.is_nested => Ok(Value::Grid(self.rows.finish(text)?)),
            (None, None) if self.strings.is_empty() => {
                let doubt =
                    self.spans_lines.then_some("one flat list on several lines could be one row or several");
                Ok(Value::Row(Row { bits: self.cells, text, doubt }))
            }
            (None, None) => self.close_strings(text),
        }
    }

    /// Strings are cells if each is one, and rows otherwise.
    fn close_strings(mut self, text: &'t str) -> Parsed<'t, Value<'t>> {
        if let (&[only], "(") = (self.strings.as_slice(), self.open) {
            return Ok(Value::Text(only));
        }
        let blank_is_open = rows::blanks_are_cells(self.strings.iter().copied());
        let cell =
            |word: &str| if word == " " && blank_is_open { Some(Cell::Open) } else { Cell::of_word(word) };
        if self.strings.iter().all(|word| word.chars().count() == 1 || cell(word).is_some()) {
            for word in &self.strings {
                let Some(cell) = cell(word).filter(|cell| !cell.is_mark()) else {
                    return Ok(Value::Faulty(Fault::unknown(word)));
                };
                self.cells.push(cell == Cell::Solid);
            }
            let doubt = (self.strings.len() > 1)
                .then_some("these strings could be the cells of a row or the rows of a column");
            return Ok(Value::Row(Row { bits: self.cells, text, doubt }));
        }
        let (sheet, _) = rows::read(self.strings.iter().copied(), text, self.reader)?;
        match self.strings.iter().find(|row| row.trim().is_empty()) {
            Some(blank) if sheet.mask.size().height() < self.strings.len() => {
                Err(Cause::MissingCell.at(blank))
            }
            _ => Ok(Value::Grid(sheet)),
        }
    }
}

/// Whether at least half of a string is cells or spaces.
fn looks_like_cells(text: &str) -> bool {
    let is_cell = |mark: char| {
        mark == ' ' || mark.is_ascii_digit() || Cell::of_char(mark).is_some_and(|cell| !cell.is_mark())
    };
    Cell::of_word(text).is_some()
        || !text.is_empty() && 2 * text.chars().filter(|&mark| is_cell(mark)).count() >= text.chars().count()
}
