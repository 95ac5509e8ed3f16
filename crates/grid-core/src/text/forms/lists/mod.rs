//! Nested lists in any language: a list of cells is a row, a list of rows is a grid, and the code around
//! a grid is skipped. Brackets are kept on a stack of bounded depth, so nothing recurses.

mod bracket;
mod computation;
mod lexer;

use itertools::Itertools;

use crate::text::error::{Fault, Parsed};
use crate::text::lines::{offset, span, split_line, trim};
use crate::text::reading::Notebook;
use crate::text::sink::Run;
use crate::text::{Cause, MAX_ITEMS, NoteKind, Reader, Sheet};
use bracket::{Bracket, Value};
use computation::builds_a_list;
use lexer::{Lexer, Token};

pub(crate) use computation::note_changes;

const MAX_DEPTH: usize = 32;

pub(crate) struct Row<'t> {
    pub(in crate::text) cells: Run,
    pub(crate) text: &'t str,
    /// Why it cannot be a whole grid on its own.
    pub(crate) doubt: Option<&'static str>,
}

/// What lies between the start of a line and the end of the line where its brackets close.
#[derive(Default)]
pub(crate) struct Statement<'t> {
    pub(crate) text: &'t str,
    pub(crate) rest: &'t str,
    /// Each grid with its slice of the text.
    pub(crate) grids: Vec<(Sheet, &'t str)>,
    /// Flat lists, if the statement is nothing else.
    pub(crate) bare_rows: Vec<Row<'t>>,
    /// Why a statement that is nothing but flat lists has no rows.
    pub(crate) bare_fault: Option<Fault<'t>>,
    /// The first flat list of a statement that has code too.
    pub(crate) skipped_row: Option<&'t str>,
}

pub(crate) fn may_start(line: &str) -> bool {
    line.contains(['[', '{', '(']) || line.contains("/*")
}

pub(crate) fn read<'t>(
    text: &'t str,
    reader: &'t Reader,
    notebook: &mut Notebook<'t>,
) -> Parsed<'t, Statement<'t>> {
    let mut parser = Parser {
        text,
        reader,
        notebook,
        stack: Vec::new(),
        found: Statement {
            text,
            ..Statement::default()
        },
        cells: 0,
        is_bare: true,
        previous: [(Token::LineEnd, &text[..0]); 4],
        after_data: None,
        declared: None,
    };
    let within = trim(text)
        .strip_prefix(['"', '\'', '“', '‘'])
        .filter(|list| list.starts_with(['[', '{']));
    let mut lexer = Lexer::new(within.map_or(text, |list| &text[offset(text, list)..]));
    while let Some((token, word)) = lexer.next(parser.expects_cell()) {
        if token == Token::LineEnd && parser.stack.is_empty() {
            parser.found.text = &text[..offset(text, word)];
            lexer.rest =
                split_line(&text[parser.found.text.len()..]).map_or(lexer.rest, |(_, rest)| rest);
            break;
        }
        parser.step(token, word)?;
        if within.is_some() && parser.stack.is_empty() {
            lexer.rest = lexer.rest.trim_start_matches(['"', '\'', '”', '’']);
        }
    }
    if let Some(open) = lexer
        .unclosed_comment
        .or(parser.stack.last().map(|enclosing| enclosing.open))
    {
        return Err(Cause::List("this is never closed".into()).at(open));
    }
    let mut found = parser.found;
    if !parser.is_bare {
        found.skipped_row = found
            .bare_rows
            .iter()
            .map(|row| row.text)
            .find(|row| !row.starts_with('('));
        (found.bare_rows, found.bare_fault) = (Vec::new(), None);
    } else if let Some(row) = found.bare_rows.first().filter(|_| !found.grids.is_empty()) {
        return Err(Cause::List("the lists are not all of one depth".into()).at(row.text));
    } else if found.bare_fault.is_some() {
        found.bare_rows.clear();
    }
    Ok(Statement {
        rest: lexer.rest,
        ..found
    })
}

struct Parser<'t, 'n> {
    text: &'t str,
    reader: &'t Reader,
    notebook: &'n mut Notebook<'t>,
    stack: Vec<Bracket<'t>>,
    found: Statement<'t>,
    cells: usize,
    /// Whether nothing but lists and separators stands outside the brackets.
    is_bare: bool,
    /// The latest tokens, the last first.
    previous: [(Token, &'t str); 4],
    /// If the last token closed a bracket that held cells, whether that was a call.
    after_data: Option<bool>,
    /// The subscripts of a declaration such as `board[3][4] =`.
    declared: Option<&'t str>,
}

impl<'t> Parser<'t, '_> {
    /// Whether a bracket is open, and the item before was not a list.
    fn expects_cell(&self) -> bool {
        let last = self.previous[usize::from(self.previous[0].0 == Token::Comma)].0;
        !self.stack.is_empty() && !matches!(last, Token::Close(_))
    }

    fn step(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        self.refuse_computation(token, word)?;
        match token {
            Token::Open(_) => self.open(word)?,
            Token::Close(bracket) => self.close(bracket, word)?,
            _ => self.item(token, word)?,
        }
        match (self.previous[0], token) {
            ((Token::Subscript, sides), Token::Key | Token::Open('{')) => {
                self.declared = Some(sides)
            }
            (_, Token::Semicolon) => self.declared = None,
            _ => {}
        }
        if token != Token::LineEnd {
            self.previous = [
                (token, word),
                self.previous[0],
                self.previous[1],
                self.previous[2],
            ];
        }
        Ok(())
    }

    /// What is done to a list after it is written would make it another grid.
    fn refuse_computation(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        let Some(is_call) = self.after_data.take_if(|_| token != Token::LineEnd) else {
            return Ok(());
        };
        let (at, at_top) = (offset(self.text, word), self.stack.is_empty());
        let is_subscript = word == "[" && at_top && at == offset(self.text, self.previous[0].1) + 1;
        if token == Token::Method {
            self.notebook.warn(word, NoteKind::Code, false);
        }
        let computes =
            is_subscript || computation::after(token, word, &self.text[at..], at_top, is_call);
        if computes {
            Err(Cause::Shorthand.at(word))
        } else {
            Ok(())
        }
    }

    fn item(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        let Some(enclosing) = self.stack.last_mut() else {
            let separates = matches!(token, Token::Comma | Token::Semicolon) || word == "-";
            self.is_bare &= separates || token == Token::Word && builds_a_list(word);
            return Ok(());
        };
        match token {
            Token::LineEnd => enclosing.spans_lines |= enclosing.first_cell.is_some(),
            Token::Comma => {
                if enclosing.item_is_empty {
                    enclosing.fail(Cause::MissingCell.at(word));
                }
                enclosing.end_strays();
                enclosing.keyed = false;
            }
            Token::Semicolon => enclosing.semicolon(word),
            Token::Key if enclosing.open == "[" => enclosing.fail(Fault::unknown(word)),
            Token::Key => {
                enclosing.is_code |= enclosing.open == "{";
                (enclosing.keyed, enclosing.has_keys, enclosing.stray) = (true, true, None);
                if ["start", "goal"]
                    .iter()
                    .any(|key| key.eq_ignore_ascii_case(word))
                {
                    self.notebook.add(word, NoteKind::Key(word.into()));
                }
            }
            Token::Word => enclosing.word(word)?,
            Token::Quoted => enclosing.take(Value::Text(word)),
            Token::Subscript if enclosing.stray.is_some() || word.starts_with("[]") => {}
            Token::Method => {}
            _ => enclosing.stray = enclosing.stray.or(Some(word)),
        }
        enclosing.item_is_empty =
            token == Token::Comma || token == Token::LineEnd && enclosing.item_is_empty;
        Ok(())
    }

    fn open(&mut self, bracket: &'t str) -> Parsed<'t, ()> {
        if self.stack.len() == MAX_DEPTH {
            return Err(Fault::too_large(bracket, MAX_DEPTH, "levels of brackets"));
        }
        let (before, name) = self.previous[0];
        let is_call = bracket == "("
            && (before == Token::Method || before == Token::Word && !builds_a_list(name));
        if let Some(parent) = self.stack.last_mut() {
            // What stands before a list, as in `new int[]{` or `&[`, is part of it.
            parent.stray.take_if(|stray| {
                !is_call
                    && stray.starts_with(|mark: char| mark.is_alphabetic() || "&@".contains(mark))
            });
            parent.end_strays();
            parent.item_is_empty = false;
        }
        let mut enclosing = Bracket::new(bracket, is_call, self.reader);
        enclosing.is_method = is_call && before == Token::Method;
        enclosing.changed_by = computation::before(&self.previous, bracket);
        self.stack.push(enclosing);
        Ok(())
    }

    fn close(&mut self, bracket: char, word: &'t str) -> Parsed<'t, ()> {
        let matches = |enclosing: &mut Bracket<'_>| {
            matches!(
                (enclosing.open, bracket),
                ("[", ']') | ("{", '}') | ("(", ')')
            )
        };
        let Some(enclosing) = self.stack.pop_if(matches) else {
            // The bracket of a title such as `1) Easy (small)` closes nothing.
            let is_title = bracket == ')'
                && self.stack.is_empty()
                && self.found.grids.is_empty()
                && !self.is_bare;
            return is_title
                .then_some(())
                .ok_or(Cause::List("this bracket closes nothing".into()).at(word));
        };
        let Bracket {
            open,
            is_method,
            changed_by,
            is_code,
            has_keys,
            ..
        } = enclosing;
        let (text, holds_one_row) = (
            span(self.text, open, word),
            open == "(" && enclosing.rows.height == 1,
        );
        let mut value = enclosing.close(text)?;
        // A call may reshape a flat list.
        if holds_one_row && (self.stack.is_empty() || has_keys && matches!(value, Value::Grid(_))) {
            self.notebook.warn(
                text,
                NoteKind::Code,
                has_keys && matches!(value, Value::Grid(_)),
            );
        }
        if let (Some(change), Value::Grid(_) | Value::Holder) = (changed_by, &value) {
            return Err(Cause::Shorthand.at(change));
        }
        self.after_data =
            matches!(value, Value::Row(_) | Value::Grid(_) | Value::Holder).then_some(is_code);
        if let Value::Grid(sheet) = value {
            self.grid(sheet, text)?;
            value = Value::Holder;
        }
        match (self.stack.last_mut(), value) {
            (_, Value::Code(_)) if is_method => {}
            (Some(parent), value) => parent.take(value),
            (None, Value::Row(_)) if self.found.bare_rows.len() == MAX_ITEMS => {
                return Err(Fault::too_large(text, MAX_ITEMS, "bare lists on a line"));
            }
            (None, Value::Row(row)) => self.found.bare_rows.push(row),
            (None, Value::Faulty(fault)) => _ = self.found.bare_fault.get_or_insert(fault),
            (None, Value::Grid(_) | Value::Holder) => {}
            (None, _) => _ = self.found.bare_fault.get_or_insert(Fault::unknown(text)),
        }
        Ok(())
    }

    fn grid(&mut self, sheet: Sheet, text: &'t str) -> Parsed<'t, ()> {
        let size = sheet.mask.size();
        // C pads a list that is smaller than its declaration. A row of characters has room for a closing 0.
        let sides = self.declared.take().unwrap_or_default();
        let inside = sides
            .strip_prefix('[')
            .unwrap_or(sides)
            .replace("][", ",")
            .replace(']', "");
        if let Some((height, width)) = inside
            .split(',')
            .map(|side| side.trim().parse().ok())
            .collect_tuple()
        {
            let (height, width) = (
                height.unwrap_or(size.height()),
                width.unwrap_or(size.width()),
            );
            if height != size.height()
                || width < size.width()
                || width > size.width() && !text.contains('"')
            {
                let why = format!("the declaration says {height}x{width}, but the grid is {size}");
                return Err(Cause::Header(why).at(sides));
            }
        }
        self.cells += size.area();
        self.reader
            .admits(false, self.found.grids.len() + 1, self.cells, text)?;
        self.found.grids.push((sheet, text));
        Ok(())
    }
}
