//! Walks the lines, and hands each stretch to the reader of its form.

use super::blocks::{self, Block};
use super::found::Found;
use super::header::Header;
use super::{doubt, kinds, title};
use crate::text::cell::{is_plain_cell, unquote};
use crate::text::decode;
use crate::text::error::{Cause, Doubt, Fault, ParseError, Parsed};
use crate::text::forms::lists::{self, Row};
use crate::text::forms::split::Split;
use crate::text::forms::{moving_ai, plain, thin_walls};
use crate::text::lines::{
    after, below, is_blank, is_fence, is_table_rule, lines, locate, offset, span, split_line, trim,
};
use crate::text::notes::{NoteKind, Notebook, Reading};
use crate::text::options::{Content, Options};
use crate::text::sheet::Sheet;
use crate::text::sink::Sink;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::text) enum Wanted {
    One,
    All,
}

pub(in crate::text) fn read(
    text: &str,
    options: &Options,
    wanted: Wanted,
) -> Result<Reading<Vec<Sheet>>, ParseError> {
    let text = decode::body(text)?;
    if let Some(kind) = kinds::other_kind(text) {
        return Err(Cause::OtherKind(kind).into());
    }
    let body = without_skipped_lines(text, options);
    let unmarked = Options {
        marks: false,
        ..options.clone()
    };
    // Where the user has ended the guessing, words are skipped only as the code around a list.
    let may_be_code = options.form.is_none() && options.content != Content::Letters;
    let mut has_words = options.takes_titles() || may_be_code && lists::may_start(body);
    loop {
        let mut layout = Layout::new(text, options, &unmarked, wanted);
        if let Err(fault) = layout.walk(body, has_words) {
            return Err(layout.error(fault));
        }
        if !has_words || options.takes_titles() || layout.has_list {
            return layout.finish();
        }
        has_words = false;
    }
}

fn without_skipped_lines<'t>(text: &'t str, options: &Options) -> &'t str {
    // Excel's line that names the separator is never a row.
    let has_hint = lines(text)
        .next()
        .is_some_and(|line| unquote(line).starts_with("sep="));
    let skipped = options.skip.unwrap_or(0).max(usize::from(has_hint));
    match lines(text).nth(skipped) {
        Some(first) => &text[offset(text, first)..],
        None => after(text, text),
    }
}

/// Lines that may yet be continued, and so are not yet a grid.
enum Pending<'t> {
    Nothing,
    /// Row-like and blank lines.
    Rows(&'t str),
    Lists(Box<BareLists<'t>>),
}

/// Flat lists, each a row.
struct BareLists<'t> {
    sink: Sink<'t>,
    text: &'t str,
    /// Why they cannot be a grid so far.
    doubt: Option<Doubt>,
}

struct Layout<'t> {
    text: &'t str,
    options: &'t Options,
    /// For the forms that have no marks.
    unmarked: &'t Options,
    wants_one: bool,
    notebook: Notebook<'t>,
    found: Found<'t>,
    pending: Pending<'t>,
    has_list: bool,
    /// A header on its own, waiting for its grid.
    header: Option<Header<'t>>,
    /// The latest title since the last grid.
    title: Option<&'t str>,
    /// Whether the last grid was rows with nothing to close them.
    follows_rows: bool,
    /// The first flat list that was skipped as code.
    flat_list: Option<&'t str>,
}

/// A quick test for the commonest rows.
fn is_surely_a_row(line: &str) -> bool {
    let is_in_rows = |byte: u8| {
        matches!(
            byte,
            b'0'..=b'9' | b'.' | b'#' | b'X' | b'x' | b' ' | b'\t' | b',' | b';' | b'"'
        )
    };
    plain::is_plain(line) || line.bytes().all(is_in_rows) && !is_fence(line)
}

fn is_one_line(block: &str) -> bool {
    lines(block).nth(1).is_none()
}

impl<'t> Layout<'t> {
    fn new(text: &'t str, options: &'t Options, unmarked: &'t Options, wanted: Wanted) -> Self {
        Self {
            text,
            options,
            unmarked,
            wants_one: wanted == Wanted::One && !options.is_cube(),
            notebook: Notebook::new(text),
            found: Found::new(text, options),
            pending: Pending::Nothing,
            has_list: false,
            header: None,
            title: None,
            follows_rows: false,
            flat_list: None,
        }
    }

    /// `has_words` tells whether a line may be a title or code.
    fn walk(&mut self, mut rest: &'t str, has_words: bool) -> Parsed<'t, ()> {
        let options = self.options;
        let is_drawn_in_letters = options.content == Content::Letters;
        let may_be_maze = !options.takes_any_cell() && options.form.is_none();
        while let Some((line, lines_below)) = split_line(rest) {
            let here = rest;
            rest = lines_below;
            if is_drawn_in_letters || is_surely_a_row(line) {
                self.row(line)?;
            } else if moving_ai::starts(here) {
                self.flush()?;
                let (sheet, after_map) = moving_ai::read(here, self.unmarked)?;
                self.add(sheet, &here[..offset(here, after_map)])?;
                rest = after_map;
            } else if may_be_maze && thin_walls::starts(here) {
                self.flush()?;
                let (sheet, maze) = thin_walls::read_sheet(here, options)?;
                self.add(sheet, maze)?;
                rest = below(here, maze);
            } else if has_words && lists::may_start(line) {
                rest = self.statement(here)?;
            } else if has_words || options.takes_headers() && trim(line).starts_with("```") {
                self.other(line)?;
            } else {
                self.row(line)?;
            }
        }
        self.flush()?;
        if self.has_list {
            self.found.refuse_later_changes()?;
        }
        self.refuse_loose_ends()
    }

    fn refuse_loose_ends(&self) -> Parsed<'t, ()> {
        if let Some(header) = self.header {
            let why = "there is no grid below this size header";
            return Err(Cause::Header(why.into()).at(header.line));
        }
        if let Some(title) = self.title.filter(|_| self.follows_rows) {
            return Err(Cause::StrayText.at(trim(title)));
        }
        if let Some(list) = self.flat_list.filter(|_| self.found.sheets.is_empty()) {
            let why = "there are no cells: a flat list among code is not read, so write a list for each row";
            return Err(Cause::List(why).at(list));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Reading<Vec<Sheet>>, ParseError> {
        self.found.note_ends(&mut self.notebook);
        let sheets = self
            .found
            .finish()
            .map_err(|fault| fault.within(self.text))?;
        self.notebook.close(sheets)
    }

    fn error(&self, fault: Fault<'t>) -> ParseError {
        let fault_offset = offset(self.text, fault.at);
        let error = fault.within(self.text);
        if !self.found.sheets.is_empty() {
            return error;
        }
        let Some(title) = self.title else {
            return error.in_first_grid(0);
        };
        let next = lines(below(self.text, title)).find(|line| !is_blank(line));
        let header = next.and_then(Header::parse).filter(|header| {
            !header.is_binary() && offset(self.text, below(self.text, header.line)) <= fault_offset
        });
        let last_above = header.map_or(title, |header| header.line);
        error.in_first_grid(locate(self.text, last_above).line)
    }

    fn is_title(&self, line: &str) -> bool {
        let reads_numbers = self.options.reads_numbers();
        let is_cell = |mark: char| is_plain_cell(mark) || reads_numbers && mark.is_ascii_digit();
        title::is_code(line) || title::is_title(line, is_cell)
    }

    /// Reads from a line with a bracket to the end of the line where the brackets close, and
    /// returns the lines below.
    fn statement(&mut self, text: &'t str) -> Parsed<'t, &'t str> {
        let statement = lists::read(text, self.unmarked)?;
        self.has_list |= !statement.grids.is_empty() || !statement.bare_rows.is_empty();
        self.flat_list = self.flat_list.or(statement.skipped_row);
        if !statement.grids.is_empty() {
            self.flush()?;
            for (sheet, at) in statement.grids {
                self.add(sheet, at)?;
            }
        } else if !statement.bare_rows.is_empty() {
            for row in &statement.bare_rows {
                self.bare_row(row)?;
            }
        } else if let Some(fault) = statement.bare_fault
            && (matches!(self.pending, Pending::Lists(_)) || !self.is_title(statement.text))
        {
            return Err(fault);
        } else {
            self.other(statement.text)?;
        }
        Ok(statement.rest)
    }

    /// A line that holds no list.
    fn other(&mut self, line: &'t str) -> Parsed<'t, ()> {
        if is_fence(line) {
            self.flush()?;
            self.follows_rows = false;
            return Ok(());
        }
        let rows = match self.pending {
            Pending::Rows(rows) => rows,
            _ => "",
        };
        let is_underline = self.title.is_some() && trim(line).bytes().all(|byte| byte == b'=');
        if (is_underline && !is_blank(line) || is_table_rule(line)) && rows.trim_start().is_empty()
        {
            // It belongs to the title above it.
            if matches!(self.pending, Pending::Rows(_)) {
                self.pending = Pending::Nothing;
            }
            return Ok(());
        }
        // Right below a row, words start a grid only in a text that titles its grids.
        let line_above = rows.rsplit(['\n', '\r']).next().unwrap_or(rows);
        let is_header = || Header::parse(rows).is_some_and(|header| !header.is_binary());
        let continues_rows = self.title.is_none() && !is_blank(line_above) && !is_header();
        if continues_rows || !self.is_title(line) {
            return self.row(line);
        }
        self.skip_title(line)
    }

    fn skip_title(&mut self, line: &'t str) -> Parsed<'t, ()> {
        let is_comment_among_lists =
            trim(line).starts_with(['#', '/']) && matches!(self.pending, Pending::Lists(_));
        if !is_comment_among_lists {
            let earlier_grids = self.found.sheets.len();
            self.flush()?;
            if let Some(above) = self.found.sheets[earlier_grids..].last() {
                doubt::refuse_row_among_words(line, above.mask.size().width())?;
            }
            self.title = Some(line);
        }
        let first_line = lines(line).next().unwrap_or(line);
        self.notebook.add(line, NoteKind::title(first_line));
        Ok(())
    }

    fn row(&mut self, line: &'t str) -> Parsed<'t, ()> {
        match &mut self.pending {
            Pending::Rows(rows) => *rows = span(self.text, rows, line),
            // The lists may be double-spaced.
            Pending::Lists(_) if self.wants_one && is_blank(line) => {}
            _ => {
                self.flush()?;
                self.pending = Pending::Rows(line);
            }
        }
        Ok(())
    }

    fn bare_row(&mut self, row: &Row<'t>) -> Parsed<'t, ()> {
        if let Pending::Lists(lists) = &mut self.pending {
            lists.text = span(self.text, lists.text, row.text);
            lists.doubt = None;
            return lists.sink.push_row(&row.cells, row.text);
        }
        self.flush()?;
        let mut sink = Sink::new(self.options);
        sink.push_row(&row.cells, row.text)?;
        self.pending = Pending::Lists(Box::new(BareLists {
            sink,
            text: row.text,
            doubt: row.doubt,
        }));
        Ok(())
    }

    fn flush(&mut self) -> Parsed<'t, ()> {
        match std::mem::replace(&mut self.pending, Pending::Nothing) {
            Pending::Nothing => Ok(()),
            Pending::Rows(stretch) => self.add_rows(stretch),
            Pending::Lists(lists) => self.add_bare_lists(*lists),
        }
    }

    fn add_bare_lists(&mut self, lists: BareLists<'t>) -> Parsed<'t, ()> {
        if let Some(doubt) = lists.doubt {
            return Err(doubt.at(lists.text));
        }
        let blocks =
            blocks::stretches(lists.text, is_blank).filter(|block| lists::may_start(block));
        if let Some(second) = blocks.clone().nth(1) {
            if blocks.count() != lists.sink.height {
                return Err(Cause::SurplusGrid.at(second));
            }
            self.notebook.add(lists.text, NoteKind::DoubleSpaced);
        }
        let sheet = lists.sink.finish(lists.text)?;
        if let Some(title) = self.title {
            doubt::refuse_row_among_words(title, sheet.mask.size().width())?;
        }
        self.add(sheet, lists.text)
    }

    fn add_rows(&mut self, stretch: &'t str) -> Parsed<'t, ()> {
        let mut blocks = blocks::blocks(stretch, self.options).peekable();
        if self.wants_one
            && let Some(&first) = blocks.peek()
            && blocks.clone().all(is_one_line)
            && blocks.clone().nth(1).is_some()
        {
            self.notebook.add(first, NoteKind::DoubleSpaced);
            return self.add_block(stretch);
        }
        while let Some(block) = blocks.next() {
            match self.lone_header(block, blocks.peek().copied()) {
                Some(header) => self.header = Some(header),
                None => self.add_block(block)?,
            }
        }
        Ok(())
    }

    /// The size header that an empty line, a title or a list parts from its grid.
    fn lone_header(&self, block: &'t str, next: Option<&'t str>) -> Option<Header<'t>> {
        if self.header.is_some() || !self.options.takes_headers() || !is_one_line(block) {
            return None;
        }
        let header = Header::parse(block)?;
        let is_above_other_text =
            next.is_none() && !after(self.text, block).trim_start().is_empty();
        if !header.is_binary() && (self.options.is_binary() || is_above_other_text) {
            return Some(header);
        }
        let size = Block::read(next?, None, self.options).ok()?.size();
        (size.area() > 1 && header.agrees(size)).then_some(header)
    }

    fn add_block(&mut self, text: &'t str) -> Parsed<'t, ()> {
        let is_inner_layer = self.options.is_cube() && !self.found.sheets.is_empty();
        let block = if is_inner_layer && !self.options.is_binary() {
            Block::read_rows(text, None, self.options)?
        } else {
            Block::read(text, self.title, self.options)?
        };
        if self.options.takes_headers() {
            block.refuse_doubts(self.text, text, self.title)?;
        }
        if let Some(heads) = block.heads {
            self.notebook.add(heads, NoteKind::Heads);
        }
        self.found.drawings += usize::from(block.split == Split::Drawn);
        self.add(block.sheet, text)?;
        self.follows_rows = true;
        Ok(())
    }

    /// Takes a finished grid, which is the slice `at` of the text.
    fn add(&mut self, sheet: Sheet, at: &'t str) -> Parsed<'t, ()> {
        if let Some(header) = self.header.take() {
            header.verify(sheet.mask.size())?;
        }
        if self.wants_one && !self.found.sheets.is_empty() {
            return Err(Cause::SurplusGrid.at(at));
        }
        self.title = None;
        self.follows_rows = false;
        self.found.add(sheet, at)
    }
}
