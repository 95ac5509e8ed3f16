//! The one detection step: walks the lines, and hands each stretch to the reader of its form.

use super::cell::Cell;
use super::error::Parsed;
use super::header::Header;
use super::lines::{end_of, is_blank, is_fence, is_table_rule, lines, offset, span, split_line, trim};
use super::lists::{self, Row};
use super::reading::Notebook;
use super::sink::Sink;
use super::{Cause, NoteKind, ParseError, Reader, Reading, Sheet};
use super::{blocks, decode, lost_row, moving_ai, plain, title};

pub(super) fn read(text: &str, reader: Reader, only_one: bool) -> Result<Reading<Vec<Sheet>>, ParseError> {
    let text = decode::body(text)?;
    let mut layout = Layout {
        text,
        reader,
        only_one,
        sheets: Vec::new(),
        cells: 0,
        notebook: Notebook { text, notes: Vec::new() },
        pending: Pending::Nothing,
        previous_end: 0,
        header: None,
        title: None,
        after_rows: false,
        flat_list: None,
    };
    layout.walk().map_err(|fault| fault.within(text))?;
    if layout.sheets.is_empty() {
        return Err(ParseError::nowhere(Cause::NoCells));
    }
    Ok(Reading { value: layout.sheets, notes: layout.notebook.notes })
}

struct Layout<'t> {
    text: &'t str,
    reader: Reader,
    only_one: bool,
    sheets: Vec<Sheet>,
    cells: usize,
    notebook: Notebook<'t>,
    pending: Pending<'t>,
    previous_end: usize,
    /// A header on its own, waiting for its grid.
    header: Option<Header<'t>>,
    /// The latest title since the last grid.
    title: Option<&'t str>,
    /// Whether the last grid was rows with nothing to close them.
    after_rows: bool,
    /// The first flat list that was skipped as code.
    flat_list: Option<&'t str>,
}

/// Lines that are known to belong together, but not yet where they end.
enum Pending<'t> {
    Nothing,
    /// Row-like and blank lines; `filled` tells whether any is not blank.
    Rows {
        stretch: &'t str,
        filled: bool,
    },
    /// One bare list a line. `parted` is the first row after an empty line, and `gap` tells of one just before.
    Lists {
        rows: Sink,
        stretch: &'t str,
        doubt: Option<&'static str>,
        parted: Option<&'t str>,
        gap: bool,
        dense: bool,
    },
}

fn is_title(line: &str) -> bool {
    title::is_code(line)
        || title::is_title(line, |mark| Cell::of_char(mark).is_some_and(|cell| !cell.is_mark()))
}

impl<'t> Layout<'t> {
    fn walk(&mut self) -> Parsed<'t, ()> {
        let mut rest = self.text;
        while let Some((line, after)) = split_line(rest) {
            rest = if plain::is_plain(line)
                || line.bytes().all(|byte| b"01.#Xx \t,;\"".contains(&byte)) && !is_fence(line)
            {
                self.row(line).map(|()| after)?
            } else if moving_ai::starts(rest) {
                self.flush()?;
                let (sheet, after) = moving_ai::read(rest, self.reader)?;
                self.add(sheet, &rest[..offset(rest, after)]).map(|()| after)?
            } else if lists::may_start(line) {
                self.statement(rest)?
            } else {
                self.other(line).map(|()| after)?
            };
        }
        self.flush()?;
        match (self.header, self.title) {
            (Some(header), _) => {
                Err(Cause::Header("there is no grid below this size header".into()).at(header.line))
            }
            (_, Some(title)) if self.after_rows => Err(Cause::StrayText.at(trim(title))),
            _ => match self.flat_list {
                Some(list) if self.sheets.is_empty() => {
                    let why = "there are no cells: a flat list among code is not read, so write a list for each row";
                    Err(Cause::List(why.into()).at(list))
                }
                _ => Ok(()),
            },
        }
    }

    /// Reads from a line with a bracket to the end of the line where the brackets close.
    fn statement(&mut self, text: &'t str) -> Parsed<'t, &'t str> {
        let statement = lists::read(text, self.reader)?;
        if !statement.grids.is_empty() {
            self.flush()?;
            statement.grids.into_iter().try_for_each(|(sheet, at)| self.add(sheet, at))?;
        } else if !statement.bare_rows.is_empty() {
            statement.bare_rows.iter().try_for_each(|row| self.bare_row(row))?;
        } else {
            self.flat_list = self.flat_list.or(statement.skipped_row);
            let among_lists = matches!(self.pending, Pending::Lists { .. });
            match statement.bare_fault {
                Some(fault) if among_lists || !is_title(statement.text) => return Err(fault),
                _ => self.other(statement.text)?,
            }
        }
        Ok(statement.rest)
    }

    /// A line that holds no list.
    fn other(&mut self, line: &'t str) -> Parsed<'t, ()> {
        let (below_row, in_rows) = match self.pending {
            Pending::Rows { stretch, filled } => {
                let last = stretch.rsplit(['\n', '\r']).next().unwrap_or(stretch);
                (!is_blank(last) && Header::parse(stretch).is_none_or(Header::is_binary), filled)
            }
            _ => (false, false),
        };
        if is_fence(line) {
            self.flush()?;
            self.after_rows = false;
        } else if is_table_rule(line) && !in_rows {
            // The head of the table above it was a title.
        } else if self.title.is_some()
            && !in_rows
            && trim(line).bytes().all(|byte| byte == b'=')
            && !is_blank(line)
        {
            // It underlines the title.
        } else if !is_title(line) || below_row && self.title.is_none() {
            // Right below a row, words start a grid only in a text that titles its grids.
            self.row(line)?;
        } else {
            let is_comment = trim(line).starts_with(['#', '/']);
            if !(is_comment && matches!(self.pending, Pending::Lists { .. })) {
                let grids = self.sheets.len();
                self.flush()?;
                if let Some(above) = self.sheets.last() {
                    if self.sheets.len() > grids {
                        lost_row::among_words(line, above.mask.size().width())?;
                    } else if self.sheets.iter().rev().take(2).any(|sheet| lists::changes(&sheet.label, line))
                    {
                        return Err(Cause::Shorthand.at(trim(line)));
                    }
                }
                self.title = Some(line);
            }
            self.notebook.title(lines(line).next().unwrap_or(line));
        }
        Ok(())
    }

    fn row(&mut self, line: &'t str) -> Parsed<'t, ()> {
        match &mut self.pending {
            Pending::Rows { stretch, filled } => {
                *stretch = span(self.text, stretch, line);
                *filled = *filled || !is_blank(line);
            }
            Pending::Lists { gap, .. } if self.only_one && is_blank(line) => *gap = true,
            _ => {
                self.flush()?;
                self.pending = Pending::Rows { stretch: line, filled: !is_blank(line) };
            }
        }
        Ok(())
    }

    fn bare_row(&mut self, row: &Row<'t>) -> Parsed<'t, ()> {
        let Pending::Lists { rows, stretch, doubt, parted, gap, dense } = &mut self.pending else {
            self.flush()?;
            let mut rows = Sink::new(self.reader);
            rows.push_row(&row.bits, row.text)?;
            self.pending = Pending::Lists {
                rows,
                stretch: row.text,
                doubt: row.doubt,
                parted: None,
                gap: false,
                dense: false,
            };
            return Ok(());
        };
        if std::mem::take(gap) {
            parted.get_or_insert(row.text);
        } else {
            *dense = true;
        }
        if let (Some(second), true) = (*parted, *dense) {
            return Err(Cause::SurplusGrid.at(second));
        }
        (*stretch, *doubt) = (span(self.text, stretch, row.text), None);
        rows.push_row(&row.bits, row.text)
    }

    fn flush(&mut self) -> Parsed<'t, ()> {
        match std::mem::replace(&mut self.pending, Pending::Nothing) {
            Pending::Nothing | Pending::Rows { filled: false, .. } => Ok(()),
            Pending::Rows { stretch, .. } => self.rows(stretch),
            Pending::Lists { stretch, doubt: Some(why), .. } => Err(Cause::Ambiguous(why.into()).at(stretch)),
            Pending::Lists { rows, stretch, parted, .. } => {
                if parted.is_some() {
                    self.notebook.add(stretch, NoteKind::DoubleSpaced);
                }
                let sheet = rows.finish(stretch)?;
                self.title.map_or(Ok(()), |title| lost_row::among_words(title, sheet.mask.size().width()))?;
                self.add(sheet, stretch)
            }
        }
    }

    fn rows(&mut self, stretch: &'t str) -> Parsed<'t, ()> {
        let mut blocks = blocks::blocks(stretch).peekable();
        let mut first = true;
        while let Some(block) = blocks.next() {
            let single = blocks::is_one_line(block);
            if std::mem::take(&mut first)
                && single
                && self.only_one
                && blocks.peek().is_some()
                && blocks.clone().all(blocks::is_one_line)
            {
                self.notebook.add(block, NoteKind::DoubleSpaced);
                return self.block(stretch);
            }
            let header = Header::parse(block).filter(|_| single && self.header.is_none());
            let heads_next = |header: Header<'t>, next: Option<&&'t str>| {
                let grid = next.and_then(|next| blocks::read(next, self.reader).ok());
                grid.is_some_and(|(sheet, _)| {
                    sheet.mask.size().area() > 1 && header.agrees(sheet.mask.size())
                })
            };
            match header {
                Some(header) if !header.is_binary() || heads_next(header, blocks.peek()) => {
                    self.header = Some(header);
                }
                _ => self.block(block)?,
            }
        }
        Ok(())
    }

    fn block(&mut self, block: &'t str) -> Parsed<'t, ()> {
        let (sheet, blank_columns) = blocks::read(block, self.reader)?;
        if let Some(title) = self.title {
            lost_row::unknown_cells(title, sheet.mask.size().width())?;
            lost_row::among_words(title, sheet.mask.size().width())?;
            lost_row::index_column(title, block, &sheet.mask)?;
        }
        if blank_columns {
            self.notebook.add(block, NoteKind::BlankColumns);
        }
        self.add(sheet, block)?;
        self.after_rows = true;
        Ok(())
    }

    /// Takes a finished grid, which is the slice `at` of the text.
    fn add(&mut self, mut sheet: Sheet, at: &'t str) -> Parsed<'t, ()> {
        self.header.take().map_or(Ok(()), |header| header.verify(sheet.mask.size()))?;
        self.cells += sheet.mask.size().area();
        if self.only_one && !self.sheets.is_empty() {
            return Err(Cause::SurplusGrid.at(at));
        }
        self.reader.admits(self.sheets.len() + 1, self.cells, at)?;
        sheet.label = self.label(at).into();
        self.sheets.push(sheet);
        self.previous_end = offset(self.text, end_of(at));
        (self.title, self.after_rows) = (None, false);
        Ok(())
    }

    fn label(&self, at: &str) -> &'t str {
        let gap = self.text.get(self.previous_end..offset(self.text, at)).unwrap_or_default();
        // What follows a grid on its last line speaks of that grid.
        let own = gap
            .split_once(['\n', '\r'])
            .filter(|_| !self.sheets.is_empty())
            .map_or(gap, |(_, below)| below)
            .trim();
        own.char_indices().rev().nth(255).map_or(own, |(start, _)| &own[start..])
    }
}
