//! Walks the lines, and hands each stretch to the reader of its form.

use super::header::Header;
use super::{blocks, doubt, title};
use crate::text::cell::{Cell, unquote};
use crate::text::error::Parsed;
use crate::text::forms::lists::{self, Row};
use crate::text::forms::{moving_ai, plain};
use crate::text::lines::{
    is_blank, is_fence, is_table_rule, lines, offset, span, split_line, trim,
};
use crate::text::reading::Notebook;
use crate::text::sink::Sink;
use crate::text::{Cause, NoteKind, ParseError, Reader, Reading, Sheet, decode};

pub(crate) fn read(
    text: &str,
    reader: &Reader,
    only_one: bool,
) -> Result<Reading<Vec<Sheet>>, ParseError> {
    let text = decode::body(text)?;
    // Excel's line that names the separator is never a row.
    let hint = lines(text)
        .take(1)
        .filter(|line| unquote(line).starts_with("sep="))
        .count();
    let rest = lines(text)
        .nth(reader.skip.unwrap_or(0).max(hint))
        .map_or("", |at| &text[offset(text, at)..]);
    let unmarked = &reader.marks(false);
    let walk = |has_code| {
        let (notebook, seen) = (Notebook::new(text), Seen::default());
        let mut layout = Layout {
            text,
            reader,
            unmarked,
            only_one,
            notebook,
            seen,
        };
        layout
            .walk(rest, has_code)
            .map(|()| layout)
            .map_err(|fault| fault.within(text))
    };
    // Where the user has ended the guessing, only the code around a list is skipped.
    let may_be_code = !reader.guesses() && reader.form.is_none() && lists::may_start(rest);
    let mut layout = walk(reader.guesses() || may_be_code)?;
    if may_be_code && !layout.seen.has_list {
        layout = walk(false)?;
    }
    layout.notebook.close(layout.seen.sheets)
}

struct Layout<'t> {
    text: &'t str,
    reader: &'t Reader,
    /// For the forms that have no marks.
    unmarked: &'t Reader,
    only_one: bool,
    notebook: Notebook<'t>,
    seen: Seen<'t>,
}

#[derive(Default)]
struct Seen<'t> {
    sheets: Vec<Sheet>,
    cells: usize,
    previous_end: usize,
    has_list: bool,
    /// The row-like and blank lines that are not yet read.
    rows: Option<&'t str>,
    /// Or else the bare lists, one a line, with their stretch of text and why it cannot be a grid so far.
    lists: Option<(Sink<'t>, &'t str, Option<&'static str>)>,
    /// A header on its own, waiting for its grid.
    header: Option<Header<'t>>,
    /// The latest title since the last grid.
    title: Option<&'t str>,
    /// Whether the last grid was rows with nothing to close them.
    after_rows: bool,
    /// The first flat list that was skipped as code.
    flat_list: Option<&'t str>,
}

fn is_title(line: &str) -> bool {
    let is_cell = |mark| Cell::of_char(mark).is_some_and(|cell| !cell.is_mark());
    title::is_code(line) || title::is_title(line, is_cell)
}

impl<'t> Layout<'t> {
    fn walk(&mut self, mut rest: &'t str, has_code: bool) -> Parsed<'t, ()> {
        while let Some((line, after)) = split_line(rest) {
            let is_row =
                || line.bytes().all(|byte| b"01.#Xx \t,;\"".contains(&byte)) && !is_fence(line);
            rest = if plain::is_plain(line) || is_row() || !has_code && !moving_ai::starts(rest) {
                self.row(line).map(|()| after)?
            } else if moving_ai::starts(rest) {
                self.flush()?;
                let (sheet, after) = moving_ai::read(rest, self.unmarked)?;
                self.add(sheet, &rest[..offset(rest, after)])
                    .map(|()| after)?
            } else if lists::may_start(line) {
                self.statement(rest)?
            } else {
                self.other(line).map(|()| after)?
            };
        }
        self.flush()?;
        if self.seen.has_list {
            lists::note_changes(self.text, &self.seen.sheets, &mut self.notebook);
        }
        let no_grid = Cause::Header("there is no grid below this size header".into());
        let flat =
            "there are no cells: a flat list among code is not read, so write a list for each row";
        match (self.seen.header, self.seen.title, self.seen.flat_list) {
            (Some(header), ..) => Err(no_grid.at(header.line)),
            (_, Some(title), _) if self.seen.after_rows => Err(Cause::StrayText.at(trim(title))),
            (.., Some(list)) if self.seen.sheets.is_empty() => {
                Err(Cause::List(flat.into()).at(list))
            }
            _ => Ok(()),
        }
    }

    /// Reads from a line with a bracket to the end of the line where the brackets close.
    fn statement(&mut self, text: &'t str) -> Parsed<'t, &'t str> {
        let statement = lists::read(text, self.unmarked, &mut self.notebook)?;
        self.seen.has_list |= !statement.grids.is_empty() || !statement.bare_rows.is_empty();
        self.seen.flat_list = self.seen.flat_list.or(statement.skipped_row);
        if !statement.grids.is_empty() {
            self.flush()?;
            statement
                .grids
                .into_iter()
                .try_for_each(|(sheet, at)| self.add(sheet, at))?;
        } else if !statement.bare_rows.is_empty() {
            statement
                .bare_rows
                .iter()
                .try_for_each(|row| self.bare_row(row))?;
        } else {
            let fault = statement
                .bare_fault
                .filter(|_| self.seen.lists.is_some() || !is_title(statement.text));
            fault.map_or_else(|| self.other(statement.text), Err)?;
        }
        Ok(statement.rest)
    }

    /// A line that holds no list.
    fn other(&mut self, line: &'t str) -> Parsed<'t, ()> {
        let rows = self.seen.rows.unwrap_or_default();
        let is_header = || Header::parse(rows).is_some_and(|header| !header.is_binary());
        let below_row = !is_blank(rows.rsplit(['\n', '\r']).next().unwrap_or(rows)) && !is_header();
        let underlines = self.seen.title.is_some()
            && trim(line).bytes().all(|byte| byte == b'=')
            && !is_blank(line);
        if is_fence(line) {
            self.flush()?;
            self.seen.after_rows = false;
        } else if (underlines || is_table_rule(line)) && rows.trim_start().is_empty() {
            // It belongs to the title above it.
            self.seen.rows = None;
        } else if !is_title(line) || below_row && self.seen.title.is_none() {
            // Right below a row, words start a grid only in a text that titles its grids.
            self.row(line)?;
        } else {
            if !(trim(line).starts_with(['#', '/']) && self.seen.lists.is_some()) {
                let grids = self.seen.sheets.len();
                self.flush()?;
                let above = self.seen.sheets[grids..].last();
                above.map_or(Ok(()), |above| {
                    doubt::among_words(line, above.mask.size().width())
                })?;
                self.seen.title = Some(line);
            }
            self.notebook
                .add(line, NoteKind::title(lines(line).next().unwrap_or(line)));
        }
        Ok(())
    }

    fn row(&mut self, line: &'t str) -> Parsed<'t, ()> {
        if let Some(rows) = &mut self.seen.rows {
            *rows = span(self.text, rows, line);
        } else if !(self.seen.lists.is_some() && self.only_one && is_blank(line)) {
            self.flush()?;
            self.seen.rows = Some(line);
        }
        Ok(())
    }

    fn bare_row(&mut self, row: &Row<'t>) -> Parsed<'t, ()> {
        if self.seen.lists.is_none() {
            self.flush()?;
        }
        let (sink, stretch, doubt) = self
            .seen
            .lists
            .get_or_insert_with(|| (Sink::new(self.reader), row.text, None));
        (*stretch, *doubt) = (
            span(self.text, stretch, row.text),
            row.doubt.filter(|_| sink.height == 0),
        );
        sink.push_row(&row.cells, row.text)
    }

    fn flush(&mut self) -> Parsed<'t, ()> {
        let Some((sink, stretch, doubt)) = self.seen.lists.take() else {
            return self
                .seen
                .rows
                .take()
                .map_or(Ok(()), |stretch| self.rows(stretch));
        };
        let mut blocks =
            blocks::stretches(stretch, is_blank).filter(|block| lists::may_start(block));
        match (doubt, blocks.clone().count() == sink.height, blocks.nth(1)) {
            (Some(why), ..) => return Err(Cause::Ambiguous(why.into()).at(stretch)),
            (_, false, Some(second)) => return Err(Cause::SurplusGrid.at(second)),
            (_, true, Some(_)) => self.notebook.add(stretch, NoteKind::DoubleSpaced),
            _ => {}
        }
        let sheet = sink.finish(stretch)?;
        self.seen.title.map_or(Ok(()), |title| {
            doubt::among_words(title, sheet.mask.size().width())
        })?;
        self.add(sheet, stretch)
    }

    fn rows(&mut self, stretch: &'t str) -> Parsed<'t, ()> {
        let is_single = |block: &str| lines(block).nth(1).is_none();
        let mut blocks = blocks::blocks(stretch, self.reader).peekable();
        let all_single = self.only_one && blocks.peek().is_some_and(|first| is_single(first));
        if all_single && blocks.clone().nth(1).is_some() && blocks.clone().all(is_single) {
            self.notebook
                .add(blocks.next().unwrap_or(stretch), NoteKind::DoubleSpaced);
            return self.block(stretch);
        }
        while let Some(block) = blocks.next() {
            let may_head =
                is_single(block) && self.seen.header.is_none() && self.reader.takes_heads();
            let mut below = || {
                Some(
                    blocks::read(blocks.peek()?, None, self.reader)
                        .ok()?
                        .0
                        .mask
                        .size(),
                )
            };
            let mut heads = |header: Header<'_>| {
                below().is_some_and(|size| size.area() > 1 && header.agrees(size))
            };
            match Header::parse(block).filter(|_| may_head) {
                Some(header) if !header.is_binary() || heads(header) => {
                    self.seen.header = Some(header)
                }
                _ => self.block(block)?,
            }
        }
        Ok(())
    }

    fn block(&mut self, text: &'t str) -> Parsed<'t, ()> {
        let block = blocks::read(text, self.seen.title, self.reader)?;
        if self.reader.guesses() {
            doubt::around(&block, text, self.seen.title, &mut self.notebook)?;
        }
        self.add(block.0, text)
            .map(|()| self.seen.after_rows = true)
    }

    /// Takes a finished grid, which is the slice `at` of the text.
    fn add(&mut self, sheet: Sheet, at: &'t str) -> Parsed<'t, ()> {
        let (seen, start) = (&mut self.seen, offset(self.text, at));
        seen.header
            .take()
            .map_or(Ok(()), |header| header.verify(sheet.mask.size()))?;
        seen.cells += sheet.mask.size().area();
        self.reader
            .admits(self.only_one, seen.sheets.len() + 1, seen.cells, at)?;
        let gap = self.text.get(seen.previous_end..start).unwrap_or_default();
        // What follows a grid on its last line speaks of that grid.
        let below = gap
            .split_once(['\n', '\r'])
            .filter(|_| !seen.sheets.is_empty());
        let own = below.map_or(gap, |(_, below)| below).trim();
        let label = own
            .char_indices()
            .rev()
            .nth(255)
            .map_or(own, |(start, _)| &own[start..])
            .into();
        seen.sheets.push(Sheet { label, ..sheet });
        (seen.previous_end, seen.title, seen.after_rows) = (start + at.len(), None, false);
        Ok(())
    }
}
