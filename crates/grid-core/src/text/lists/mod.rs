//! Nested lists in any language: a list of cells is a row, a list of rows is a grid, and the code around
//! a grid is skipped. Brackets are kept on a stack of bounded depth, so nothing recurses.

mod frame;
mod lexer;

use super::error::{Fault, Parsed};
use super::lines::{offset, span};
use super::{Cause, MAX_ITEMS, Reader, Sheet};
use crate::grid::Bits;
use frame::{Frame, Value, literal};
use lexer::{Lexer, Token};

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
}

pub(super) fn may_start(line: &str) -> bool {
    line.contains(['[', '{', '(']) || line.contains("/*")
}

pub(super) fn read(text: &str, reader: Reader) -> Parsed<'_, Statement<'_>> {
    let mut parser = Parser {
        text,
        reader,
        stack: Vec::new(),
        found: Statement { text, rest: text, grids: Vec::new(), bare_rows: Vec::new(), bare_fault: None },
        cells: 0,
        is_bare: true,
        previous: [(Token::LineEnd, &text[..0]); 2],
        after_data: false,
        declared: None,
    };
    let mut lexer = Lexer::new(text);
    while let Some((token, word)) = lexer.next(!parser.stack.is_empty()) {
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
    /// The last token, and the one before it.
    previous: [(Token, &'t str); 2],
    /// Whether the last token closed a row or a grid.
    after_data: bool,
    /// The subscripts of a declaration such as `board[3][4] =`.
    declared: Option<&'t str>,
}

/// Whether a call of this name builds a list, as `arrayOf`, `List.of`, `np.array` and `vec!` do.
fn builds_a_list(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = ["array", "list", "vec", "seq", "tuple", "matrix", "tensor", "rbind"];
    matches!(name.rsplit('.').next(), Some("c" | "from" | "of"))
        || parts.iter().any(|part| name.contains(part))
}

/// Whether a method leaves the cells as they are.
fn only_converts(method: &str) -> bool {
    ["to", "into", "as", "iter", "chars", "split", "map", "collect", "copy", "clone"]
        .iter()
        .any(|start| method[1..].starts_with(start))
}

impl<'t> Parser<'t> {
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
            self.previous = [(token, word), self.previous[0]];
        }
        Ok(())
    }

    /// What is done to a list after it is written would make it another grid.
    fn refuse_computation(&mut self, token: Token, word: &'t str) -> Parsed<'t, ()> {
        let computes = match token {
            Token::LineEnd => return Ok(()),
            Token::Operator => ["*", "+"].contains(&word) || word == "'" && self.stack.is_empty(),
            Token::Word => word == "for",
            Token::Method => !only_converts(word),
            Token::Open('[') => {
                self.stack.is_empty() && offset(self.text, word) == offset(self.text, self.previous[0].1) + 1
            }
            _ => false,
        };
        let sets_a_cell =
            matches!(self.previous, [(Token::Key, _), (Token::Subscript, _)]) && literal(word).is_some();
        if std::mem::take(&mut self.after_data) && computes || sets_a_cell {
            Err(Cause::Shorthand.at(word))
        } else {
            Ok(())
        }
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
        let (text, is_method) = (span(self.text, frame.open, word), frame.is_method);
        let mut value = frame.close(text)?;
        self.after_data = matches!(value, Value::Row(_) | Value::Grid(_) | Value::Holder);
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
            let stated: Vec<usize> =
                sides.split(['[', ']', ',']).filter_map(|side| side.trim().parse().ok()).collect();
            if let [height, width] = stated[..]
                && (height != size.height()
                    || width != size.width() && !(text.contains('"') && width > size.width()))
            {
                return Err(Cause::Header(format!(
                    "the declaration says {height}x{width}, but the grid is {size}"
                ))
                .at(sides));
            }
        }
        self.cells += size.area();
        self.reader.admits(self.found.grids.len() + 1, self.cells, text)?;
        self.found.grids.push((sheet, text));
        Ok(())
    }
}
