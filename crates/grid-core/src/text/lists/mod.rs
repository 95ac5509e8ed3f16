//! Nested lists in any language: a list of cells is a row, a list of rows is a grid, and the code around
//! a grid is skipped. Brackets are kept on a stack of bounded depth, so nothing recurses.

mod computation;
mod frame;
mod lexer;

use super::error::{Fault, Parsed};
use super::lines::{offset, span};
use super::{Cause, MAX_ITEMS, Reader, Sheet};
use crate::grid::Bits;
use computation::{Recent, builds_a_list};
use frame::{Frame, Value, literal};
use lexer::{Lexer, Token};

pub(super) use computation::changes;

const MAX_DEPTH: usize = 32;

pub(super) struct Row<'t> {
    pub(super) bits: Bits,
    pub(super) text: &'t str,
    /// Why it cannot be a whole grid on its own.
    pub(super) doubt: Option<&'static str>,
}

/// What lies between the start of a line and the end of the line where its brackets close.
pub(super) struct Statement<'t> {
    pub(super) text: &'t str,
    pub(super) rest: &'t str,
    /// Each grid with its slice of the text.
    pub(super) grids: Vec<(Sheet, &'t str)>,
    /// Flat lists, if the statement is nothing else.
    pub(super) bare_rows: Vec<Row<'t>>,
    /// Why a statement that is nothing but flat lists has no rows.
    pub(super) bare_fault: Option<Fault<'t>>,
    /// The first flat list of a statement that has code too.
    pub(super) skipped_row: Option<&'t str>,
}

pub(super) fn may_start(line: &str) -> bool {
    line.contains(['[', '{', '(']) || line.contains("/*")
}

pub(super) fn read(text: &str, reader: Reader) -> Parsed<'_, Statement<'_>> {
    let mut parser = Parser {
        text,
        reader,
        stack: Vec::new(),
        found: Statement {
            text,
            rest: text,
            grids: Vec::new(),
            bare_rows: Vec::new(),
            bare_fault: None,
            skipped_row: None,
        },
        cells: 0,
        is_bare: true,
        previous: [(Token::LineEnd, &text[..0]); 4],
        after_data: None,
        declared: None,
    };
    let mut lexer = Lexer::new(text);
    while let Some((token, word)) = lexer.next(parser.expects_cell()) {
        if token == Token::LineEnd && parser.stack.is_empty() {
            parser.found.text = &text[..offset(text, word)];
            lexer.rest =
                if word == "\r" { lexer.rest.strip_prefix('\n').unwrap_or(lexer.rest) } else { lexer.rest };
            break;
        }
        parser.step(token, word)?;
    }
    if let Some(open) = lexer.unclosed_comment.or(parser.stack.last().map(|frame| frame.open)) {
        return Err(Cause::List("this is never closed".into()).at(open));
    }
    let mut found = parser.found;
    if !parser.is_bare {
        found.skipped_row = found.bare_rows.iter().map(|row| row.text).find(|row| !row.starts_with('('));
        (found.bare_rows, found.bare_fault) = (Vec::new(), None);
    } else if let Some(row) = found.bare_rows.first().filter(|_| !found.grids.is_empty()) {
        return Err(Cause::List("the lists are not all of one depth".into()).at(row.text));
    } else if found.bare_fault.is_some() {
        found.bare_rows.clear();
    }
    Ok(Statement { rest: lexer.rest, ..found })
}

struct Parser<'t> {
    text: &'t str,
    reader: Reader,
    stack: Vec<Frame<'t>>,
    found: Statement<'t>,
    cells: usize,
    /// Whether nothing but lists and separators stands outside the brackets.
    is_bare: bool,
    previous: Recent<'t>,
    /// What the last token closed, if it held cells.
    after_data: Option<Data>,
    /// The subscripts of a declaration such as `board[3][4] =`.
    declared: Option<&'t str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Data {
    List,
    Call,
}

impl<'t> Parser<'t> {
    /// Whether a bracket is open, and the item before was not a list.
    fn expects_cell(&self) -> bool {
        let after_list = matches!(
            self.previous,
            [(Token::Comma, _), (Token::Close(_), _), ..] | [(Token::Close(_), _), ..]
        );
        !self.stack.is_empty() && !after_list
    }

    fn step(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        self.refuse_computation(token, word)?;
        match token {
            Token::Open(_) => self.open(word)?,
            Token::Close(bracket) => self.close(bracket, word)?,
            _ => self.item(token, word)?,
        }
        match (self.previous[0], token) {
            ((Token::Subscript, sides), Token::Key | Token::Open('{')) => self.declared = Some(sides),
            (_, Token::Semicolon) => self.declared = None,
            _ => {}
        }
        if token != Token::LineEnd {
            self.previous = [(token, word), self.previous[0], self.previous[1], self.previous[2]];
        }
        Ok(())
    }

    /// What is done to a list after it is written would make it another grid.
    fn refuse_computation(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        if token == Token::LineEnd {
            return Ok(());
        }
        let (at, at_top) = (offset(self.text, word), self.stack.is_empty());
        let is_subscript = word == "[" && at_top && at == offset(self.text, self.previous[0].1) + 1;
        let computes = std::mem::take(&mut self.after_data).is_some_and(|data| {
            let ahead = &self.text[at..];
            is_subscript
                || computation::after(token, word, ahead, at_top)
                || data == Data::List && computation::compares(ahead)
        });
        let sets_a_cell = match self.previous {
            [(Token::Key, _), (Token::Subscript, _), (Token::Word, name), _] if literal(word).is_some() => {
                let mut grids = self.found.grids.iter().rev().take(2);
                grids.any(|(_, grid)| computation::declares(&self.text[..offset(self.text, grid)], name))
            }
            _ => false,
        };
        if computes || sets_a_cell { Err(Cause::Shorthand.at(word)) } else { Ok(()) }
    }

    fn item(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        let Some(frame) = self.stack.last_mut() else {
            let separates = matches!(token, Token::Comma | Token::Semicolon) || word == "-";
            self.is_bare &= separates || token == Token::Word && builds_a_list(word);
            return Ok(());
        };
        match token {
            Token::LineEnd => frame.spans_lines |= frame.has_cells(),
            Token::Comma => {
                if frame.item_is_empty {
                    frame.fail(Cause::MissingCell.at(word));
                }
                frame.end_strays();
                frame.keyed = false;
            }
            Token::Semicolon => frame.semicolon(word),
            Token::Key if frame.open == "[" => frame.fail(Fault::unknown(word)),
            Token::Key => {
                frame.is_code |= frame.open == "{";
                (frame.keyed, frame.stray) = (true, None);
            }
            Token::Word => frame.word(word)?,
            Token::Quoted => frame.take(Value::Text(word)),
            Token::Subscript if frame.stray.is_some() || word.starts_with("[]") => {}
            Token::Method => {}
            _ => frame.stray = frame.stray.or(Some(word)),
        }
        frame.item_is_empty = token == Token::Comma || token == Token::LineEnd && frame.item_is_empty;
        Ok(())
    }

    fn open(&mut self, bracket: &'t str) -> Parsed<'t, ()> {
        if self.stack.len() == MAX_DEPTH {
            return Err(Fault::too_large(bracket, MAX_DEPTH, "levels of brackets"));
        }
        let (before, name) = self.previous[0];
        let is_call =
            bracket == "(" && (before == Token::Method || before == Token::Word && !builds_a_list(name));
        if let Some(parent) = self.stack.last_mut() {
            // What stands before a list, as in `new int[]{` or `&[`, is part of it.
            parent.stray.take_if(|stray| {
                !is_call && stray.starts_with(|mark: char| mark.is_alphabetic() || "&@".contains(mark))
            });
            parent.end_strays();
            parent.item_is_empty = false;
        }
        let mut frame = Frame::new(bracket, is_call, self.reader);
        frame.is_method = is_call && before == Token::Method;
        frame.changed_by = computation::before(&self.previous, bracket);
        self.stack.push(frame);
        Ok(())
    }

    fn close(&mut self, bracket: char, word: &'t str) -> Parsed<'t, ()> {
        let matches =
            |frame: &mut Frame<'_>| matches!((frame.open, bracket), ("[", ']') | ("{", '}') | ("(", ')'));
        let Some(frame) = self.stack.pop_if(matches) else {
            // The bracket of a title such as `1) Easy (small)` closes nothing.
            let is_numbering =
                bracket == ')' && self.stack.is_empty() && self.found.grids.is_empty() && !self.is_bare;
            return if is_numbering {
                Ok(())
            } else {
                Err(Cause::List("this bracket closes nothing".into()).at(word))
            };
        };
        let (text, is_method, changed_by) =
            (span(self.text, frame.open, word), frame.is_method, frame.changed_by);
        let data = if frame.is_code { Data::Call } else { Data::List };
        let mut value = frame.close(text)?;
        if let (Some(change), Value::Grid(_) | Value::Holder) = (changed_by, &value) {
            return Err(Cause::Shorthand.at(change));
        }
        self.after_data = matches!(value, Value::Row(_) | Value::Grid(_) | Value::Holder).then_some(data);
        if let Value::Grid(sheet) = value {
            self.grid(sheet, text)?;
            value = Value::Holder;
        }
        match (self.stack.last_mut(), value) {
            (_, Value::Code(_)) if is_method => {}
            (Some(parent), value) => parent.take(value),
            (None, Value::Row(row)) => {
                self.found.bare_rows.push(row);
                if self.found.bare_rows.len() > MAX_ITEMS {
                    return Err(Fault::too_large(text, MAX_ITEMS, "bare lists on a line"));
                }
            }
            (None, Value::Faulty(fault)) => _ = self.found.bare_fault.get_or_insert(fault),
            (None, Value::Code(_) | Value::Text(_)) => {
                _ = self.found.bare_fault.get_or_insert(Fault::unknown(text));
            }
            (None, Value::Grid(_) | Value::Holder) => {}
        }
        Ok(())
    }

    fn grid(&mut self, sheet: Sheet, text: &'t str) -> Parsed<'t, ()> {
        let size = sheet.mask.size();
        if let Some(sides) = self.declared.take() {
            // C pads a list that is smaller than its declaration. A row of characters has room for a closing 0.
            let inside = sides.strip_prefix('[').unwrap_or(sides).replace("][", ",").replace(']', "");
            let stated: Vec<Option<usize>> = inside.split(',').map(|side| side.trim().parse().ok()).collect();
            if let [height, width] = stated[..] {
                let (height, width) = (height.unwrap_or(size.height()), width.unwrap_or(size.width()));
                let fits = width == size.width() || text.contains('"') && width > size.width();
                if height != size.height() || !fits {
                    let why = format!("the declaration says {height}x{width}, but the grid is {size}");
                    return Err(Cause::Header(why).at(sides));
                }
            }
        }
        self.cells += size.area();
        self.reader.admits(self.found.grids.len() + 1, self.cells, text)?;
        self.found.grids.push((sheet, text));
        Ok(())
    }
}
