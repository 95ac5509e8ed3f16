//! Reads one statement, and takes the grids and the bare rows out of it.

use itertools::Itertools;

use super::bracket::{Bracket, MIXED_DEPTHS, Row, Value};
use super::code::{builds_a_list, change_before, changes_after, keeps_a_string};
use super::lexer::{Lexeme, Lexer, Token};
use crate::Size;
use crate::text::bounds::MAX_ITEMS;
use crate::text::error::{Cause, Fault, Parsed};
use crate::text::lines::{after, below, offset, span, trim};
use crate::text::options::Options;
use crate::text::sheet::Sheet;

const MAX_DEPTH: usize = 32;

/// What lies between the start of a line and the end of the line where its brackets close.
#[derive(Default)]
pub(in crate::text) struct Statement<'t> {
    pub(in crate::text) text: &'t str,
    /// The lines below it.
    pub(in crate::text) rest: &'t str,
    /// Each grid with its slice of the text.
    pub(in crate::text) grids: Vec<(Sheet, &'t str)>,
    /// Flat lists, if the statement is nothing else.
    pub(in crate::text) bare_rows: Vec<Row<'t>>,
    /// Why a statement that is nothing but flat lists has no rows.
    pub(in crate::text) bare_fault: Option<Fault<'t>>,
    /// The first flat list of a statement that has code too.
    pub(in crate::text) skipped_row: Option<&'t str>,
}

pub(in crate::text) fn may_start(line: &str) -> bool {
    line.contains(['[', '{', '(']) || line.contains("/*")
}

/// Reads the statement that starts the text.
pub(in crate::text) fn read<'t>(text: &'t str, options: &'t Options) -> Parsed<'t, Statement<'t>> {
    let list_in_quotes = text
        .trim_start_matches([' ', '\t'])
        .strip_prefix(['"', '\'', '“', '‘'])
        .filter(|list| list.starts_with(['[', '{']));
    let mut lexer = Lexer::new(list_in_quotes.unwrap_or(text));
    let mut parser = Parser::new(text, options);
    while let Some(lexeme) = lexer.next(parser.expects_cell()) {
        if lexeme.token == Token::LineEnd && parser.stack.is_empty() {
            parser.found.text = &text[..offset(text, lexeme.text)];
            break;
        }
        parser.step(lexeme)?;
        if list_in_quotes.is_some() && parser.stack.is_empty() {
            lexer.rest = lexer.rest.trim_start_matches(['"', '\'', '”', '’']);
        }
    }
    let unclosed_bracket = parser.stack.last().map(|bracket| bracket.open);
    if let Some(open) = lexer.unclosed_comment.or(unclosed_bracket) {
        return Err(Cause::List("this is never closed").at(open));
    }
    parser.finish()
}

/// What the last token closed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closed {
    List,
    /// A call that was given a grid.
    Call,
}

struct Parser<'t> {
    text: &'t str,
    options: &'t Options,
    stack: Vec<Bracket<'t>>,
    found: Statement<'t>,
    cells: usize,
    /// Whether nothing but lists and separators stands outside the brackets.
    is_bare: bool,
    /// The latest tokens, the last first.
    recent: [Lexeme<'t>; 4],
    just_closed: Option<Closed>,
    /// The subscripts of a declaration such as `board[3][4] =`.
    declared: Option<&'t str>,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, options: &'t Options) -> Self {
        let line_start = Lexeme {
            token: Token::LineEnd,
            text: &text[..0],
        };
        Self {
            text,
            options,
            stack: Vec::new(),
            found: Statement {
                text,
                ..Statement::default()
            },
            cells: 0,
            is_bare: true,
            recent: [line_start; 4],
            just_closed: None,
            declared: None,
        }
    }

    fn finish(self) -> Parsed<'t, Statement<'t>> {
        let mut found = self.found;
        found.rest = below(self.text, found.text);
        if !self.is_bare {
            let mut flat_lists = found.bare_rows.drain(..).map(|row| row.text);
            found.skipped_row = flat_lists.find(|list| !list.starts_with('('));
            found.bare_fault = None;
        } else if let Some(row) = found.bare_rows.first()
            && !found.grids.is_empty()
        {
            return Err(MIXED_DEPTHS.at(row.text));
        } else if found.bare_fault.is_some() {
            found.bare_rows.clear();
        }
        Ok(found)
    }

    /// Whether a bracket is open, and the item before was not a list.
    fn expects_cell(&self) -> bool {
        let last_item = match self.recent[0].token {
            Token::Comma => self.recent[1].token,
            token => token,
        };
        !self.stack.is_empty() && !matches!(last_item, Token::Close(_))
    }

    fn step(&mut self, lexeme: Lexeme<'t>) -> Parsed<'t, ()> {
        if lexeme.token == Token::LineEnd {
            return self.item(lexeme);
        }
        if let Some(closed) = self.just_closed.take() {
            self.refuse_change_after(closed, lexeme)?;
        }
        match lexeme.token {
            Token::Open(_) => self.open(lexeme.text)?,
            Token::Close(bracket) => self.close(bracket, lexeme.text)?,
            _ => self.item(lexeme)?,
        }
        match (self.recent[0].token, lexeme.token) {
            (Token::Subscript, Token::Key | Token::Open('{')) => {
                self.declared = Some(self.recent[0].text);
            }
            (_, Token::Semicolon) => self.declared = None,
            _ => {}
        }
        let [last, second_last, third_last, _] = self.recent;
        self.recent = [lexeme, last, second_last, third_last];
        Ok(())
    }

    fn refuse_change_after(&self, closed: Closed, next: Lexeme<'t>) -> Parsed<'t, ()> {
        let is_outermost = self.stack.is_empty();
        let is_sliced = is_outermost && after(self.text, self.recent[0].text).starts_with('[');
        let ahead = &self.text[offset(self.text, next.text)..];
        if is_sliced || changes_after(next, ahead, is_outermost, closed == Closed::Call) {
            return Err(Cause::Shorthand.at(next.text));
        }
        Ok(())
    }

    fn item(&mut self, Lexeme { token, text }: Lexeme<'t>) -> Parsed<'t, ()> {
        let Some(enclosing) = self.stack.last_mut() else {
            let separates = matches!(token, Token::Comma | Token::Semicolon) || text == "-";
            self.is_bare &= separates || token == Token::Word && builds_a_list(text);
            return Ok(());
        };
        match token {
            Token::LineEnd => {
                enclosing.line_end();
                return Ok(());
            }
            Token::Comma => enclosing.comma(text),
            Token::Semicolon => enclosing.semicolon(text),
            Token::Key => enclosing.key(text),
            Token::Word => enclosing.word(text)?,
            Token::Quoted => enclosing.take(Value::Text(text)),
            Token::Method if keeps_a_string(text) => {}
            Token::Method => enclosing.fail(Cause::Shorthand.at(text)),
            Token::Subscript if text.starts_with("[]") => {}
            _ => _ = enclosing.stray.get_or_insert(text),
        }
        enclosing.item_is_empty = token == Token::Comma;
        Ok(())
    }

    fn open(&mut self, open: &'t str) -> Parsed<'t, ()> {
        if self.stack.len() == MAX_DEPTH {
            return Err(Cause::too_large(MAX_DEPTH, "levels of brackets").at(open));
        }
        let before = self.recent[0];
        let is_method = open == "(" && before.token == Token::Method;
        let is_call =
            is_method || open == "(" && before.token == Token::Word && !builds_a_list(before.text);
        if let Some(parent) = self.stack.last_mut() {
            // What stands before a list, as in `new int[]{` or `&[`, is part of it.
            let starts_a_type = |mark: char| mark.is_alphabetic() || "&@".contains(mark);
            parent
                .stray
                .take_if(|stray| !is_call && stray.starts_with(starts_a_type));
            parent.refuse_stray();
            parent.item_is_empty = false;
        }
        let mut bracket = Bracket::new(open, is_call, self.options);
        bracket.is_method = is_method;
        bracket.changed_by = change_before(&self.recent, open == "(");
        self.stack.push(bracket);
        Ok(())
    }

    fn close(&mut self, close: char, at: &'t str) -> Parsed<'t, ()> {
        let is_pair = |open| matches!((open, close), ("[", ']') | ("{", '}') | ("(", ')'));
        let Some(bracket) = self.stack.pop_if(|bracket| is_pair(bracket.open)) else {
            // The bracket of a title such as `1) Easy (small)` closes nothing.
            let is_in_title = self.stack.is_empty() && self.found.grids.is_empty() && !self.is_bare;
            if close == ')' && is_in_title {
                return Ok(());
            }
            return Err(Cause::List("this bracket closes nothing").at(at));
        };
        let text = span(self.text, bracket.open, at);
        let is_method = bracket.is_method;
        let changed_by = bracket.changed_by;
        let closed = if bracket.is_code {
            Closed::Call
        } else {
            Closed::List
        };

        let mut value = bracket.close(text)?;
        if let Value::Grid(sheet) = value {
            self.add_grid(*sheet, text)?;
            value = Value::Holder;
        }
        if let (Some(change), Value::Holder) = (changed_by, &value) {
            return Err(Cause::Shorthand.at(change));
        }
        self.just_closed = matches!(value, Value::Row(_) | Value::Holder).then_some(closed);
        match (self.stack.last_mut(), value) {
            (_, Value::Code(_)) if is_method => {}
            (Some(parent), value) => parent.take(value),
            (None, value) => self.take_outermost(value, text)?,
        }
        Ok(())
    }

    fn take_outermost(&mut self, value: Value<'t>, text: &'t str) -> Parsed<'t, ()> {
        match value {
            Value::Row(_) if self.found.bare_rows.len() == MAX_ITEMS => {
                return Err(Cause::too_large(MAX_ITEMS, "bare lists on a line").at(text));
            }
            Value::Row(row) => self.found.bare_rows.push(row),
            Value::Faulty(fault) => _ = self.found.bare_fault.get_or_insert(fault),
            Value::Code(_) | Value::Text(_) => {
                self.found
                    .bare_fault
                    .get_or_insert_with(|| Fault::unknown(text));
            }
            Value::Grid(_) | Value::Holder => {}
        }
        Ok(())
    }

    fn add_grid(&mut self, sheet: Sheet, text: &'t str) -> Parsed<'t, ()> {
        let size = sheet.mask.size();
        if let Some(subscripts) = self.declared.take() {
            check_declaration(subscripts, size, text)?;
        }
        self.cells += size.area();
        self.options
            .check_totals(self.found.grids.len() + 1, self.cells, text)?;
        self.found.grids.push((sheet, text));
        Ok(())
    }
}

/// C pads a list that is smaller than its declaration, which is such as `[3][4]` or `[3, 4]`.
fn check_declaration<'t>(subscripts: &'t str, size: Size, list: &str) -> Parsed<'t, ()> {
    let inside = subscripts.replace("][", ",").replace(['[', ']'], "");
    let sides = inside.split(',').map(|side| trim(side).parse().ok());
    let Some((height, width)) = sides.collect_tuple() else {
        return Ok(());
    };
    let height = height.unwrap_or(size.height());
    let width = width.unwrap_or(size.width());
    // A row of characters has room for a closing 0.
    let width_agrees = width == size.width() || width > size.width() && list.contains('"');
    if height == size.height() && width_agrees {
        return Ok(());
    }
    let why = format!("the declaration says {height}x{width}, but the grid is {size}");
    Err(Cause::Header(why).at(subscripts))
}
