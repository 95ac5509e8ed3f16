//! The tokens that lists have in common across languages. Comments and spaces are dropped.

use crate::text::lines::{is_gap, offset, prefix, split_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    /// `=` or `:`, with the name or string before it if there is one.
    Key,
    Word,
    /// Its text is what lies between the quotes.
    Quoted,
    /// `.name` right after a list or string.
    Method,
    /// Brackets that belong to a name, as in `board[3][4]` or `[][]int`.
    Subscript,
    Operator,
    LineEnd,
}

/// A token with its slice of the text.
#[derive(Clone, Copy)]
pub(super) struct Lexeme<'t> {
    pub(super) token: Token,
    pub(super) text: &'t str,
}

pub(super) struct Lexer<'t> {
    pub(super) rest: &'t str,
    /// The character before `rest`.
    previous: char,
    pub(super) unclosed_comment: Option<&'t str>,
}

pub(in crate::text) fn is_name_part(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

/// The runs of letters, digits and underscores.
pub(in crate::text) fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|mark| !is_name_part(mark))
        .filter(|name| !name.is_empty())
}

/// A type of numbers in `numpy`, such as `np.int64`.
pub(super) fn is_number_type(name: &str) -> bool {
    let Some(kind) = name.strip_prefix("np.") else {
        return false;
    };
    let kind = kind.trim_end_matches(|mark: char| !mark.is_alphabetic());
    matches!(kind, "int" | "uint" | "float" | "bool")
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self {
            rest: text,
            previous: '\n',
            unclosed_comment: None,
        }
    }

    /// `in_list` tells whether `#` may be a cell here.
    #[inline]
    pub(super) fn next(&mut self, in_list: bool) -> Option<Lexeme<'t>> {
        // Nearly all of a large list is these two.
        match self.rest.as_bytes() {
            [b',', ..] => Some(self.take_as(Token::Comma, 1)),
            [b'0'..=b'9', b',', ..] => Some(self.take_as(Token::Word, 1)),
            _ => self.any_token(in_list),
        }
    }

    fn any_token(&mut self, in_list: bool) -> Option<Lexeme<'t>> {
        self.skip_trivia(in_list);
        let mut ahead = self.rest.chars();
        let first = ahead.next()?;
        let second = ahead.next().unwrap_or('\n');
        let token = match first {
            '\n' | '\r' => Token::LineEnd,
            '[' => match self.subscript_length() {
                Some(length) => return Some(self.take_as(Token::Subscript, length)),
                None => Token::Open(first),
            },
            '{' | '(' => Token::Open(first),
            ']' | '}' | ')' => Token::Close(first),
            ',' => Token::Comma,
            ';' => Token::Semicolon,
            '=' | ':' if second == first => return Some(self.take_as(Token::Operator, 2)),
            '=' | ':' => Token::Key,
            '"' | '\'' | '“' | '‘' => match self.quoted(first) {
                Some(text) => return Some(self.key_or(Token::Quoted, text)),
                None => Token::Operator,
            },
            '.' if second.is_alphabetic() && "])}\"'".contains(self.previous) => {
                return Some(self.take_as(Token::Method, self.word_length()));
            }
            '-' if !second.is_ascii_digit() => Token::Operator,
            _ if is_name_part(first) || "-.#█".contains(first) => return Some(self.word()),
            _ => Token::Operator,
        };
        Some(self.take_as(token, first.len_utf8()))
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.previous = taken.chars().next_back().unwrap_or(self.previous);
        taken
    }

    #[inline]
    fn take_as(&mut self, token: Token, length: usize) -> Lexeme<'t> {
        let text = self.take(length);
        Lexeme { token, text }
    }

    fn skip_trivia(&mut self, in_list: bool) {
        loop {
            self.take(offset(self.rest, self.rest.trim_start_matches(is_gap)));
            if let Some(comment) = self.rest.strip_prefix("/*") {
                match comment.find("*/") {
                    Some(length) => _ = self.take(length + "/**/".len()),
                    None => self.unclosed_comment = Some(self.take(self.rest.len())),
                }
            } else if self.rest.starts_with("//")
                || self.rest.starts_with('#') && !(in_list && self.hash_is_cell())
            {
                self.take(split_line(self.rest).map_or(0, |(line, _)| line.len()));
            } else {
                return;
            }
        }
    }

    /// A `#` is a cell if the next few characters are all cells and separators, up to a closing
    /// bracket or a comma that ends the line.
    fn hash_is_cell(&self) -> bool {
        let ahead = prefix(self.rest, 32);
        let mut previous = '#';
        for mark in ahead.chars().filter(|&mark| !is_gap(mark)) {
            match mark {
                ']' | '}' | ')' => return true,
                '\n' | '\r' => return previous == ',',
                '#' | '.' | ',' | '0' | '1' | 'X' | 'x' => previous = mark,
                _ => return false,
            }
        }
        ahead.contains(|mark| mark != '#')
    }

    /// The length of the brackets ahead, if they are flat and touch a name.
    fn subscript_length(&self) -> Option<usize> {
        let is_flat = |mark: char| is_name_part(mark) || " ,.+-".contains(mark);
        let mut rest = self.rest;
        // Subscripts are short, and looking no further keeps long rows linear.
        while offset(self.rest, rest) < 64
            && let Some(inside) = rest.strip_prefix('[')
            && let Some(end) = prefix(inside, 32).find(|mark| !is_flat(mark))
            && let Some(behind) = inside[end..].strip_prefix(']')
        {
            rest = behind;
        }
        let length = offset(self.rest, rest);
        let touches_a_name = is_name_part(self.previous)
            || rest.starts_with(|mark: char| mark.is_alphabetic() || mark == '{');
        (length > 0 && touches_a_name).then_some(length)
    }

    /// A quote opens a string if it is not an apostrophe, and is closed on its line.
    fn quoted(&mut self, open: char) -> Option<&'t str> {
        let close = match open {
            '“' => '”',
            '‘' => '’',
            _ => open,
        };
        let is_apostrophe =
            open == '\'' && (is_name_part(self.previous) || "&<".contains(self.previous));
        if is_apostrophe || self.previous == '\\' {
            return None;
        }
        let inside = &self.rest[open.len_utf8()..];
        let mut is_escaped = false;
        for (at, mark) in inside.char_indices() {
            if mark == close && !is_escaped {
                self.take(open.len_utf8() + at + close.len_utf8());
                return Some(&inside[..at]);
            }
            if mark == open && !is_escaped || mark == '\n' || mark == '\r' {
                break;
            }
            is_escaped = !is_escaped && mark == '\\';
        }
        None
    }

    fn word(&mut self) -> Lexeme<'t> {
        let word = self.take(self.word_length());
        self.typed_string(word)
            .or_else(|| self.typed_number(word))
            .unwrap_or_else(|| self.key_or(Token::Word, word))
    }

    fn word_length(&self) -> usize {
        let mut marks = self.rest.char_indices();
        let mut previous = marks.next().map_or(' ', |(_, first)| first);
        let is_number = previous.is_ascii_digit() || previous == '-';
        for (at, mark) in marks {
            let is_inside = match mark {
                '.' | '!' | '█' => true,
                '+' | '-' => is_number && matches!(previous, 'e' | 'E'),
                '#' => !is_name_part(previous),
                _ => is_name_part(mark),
            };
            if !is_inside {
                return at;
            }
            previous = mark;
        }
        self.rest.len()
    }

    /// The string after a prefix that gives it a type, as in `b"..#"`.
    fn typed_string(&mut self, word: &str) -> Option<Lexeme<'t>> {
        if !matches!(word, "b" | "r" | "u" | "L") {
            return None;
        }
        let quote = self
            .rest
            .chars()
            .next()
            .filter(|mark| matches!(mark, '"' | '\''))?;
        // The prefix makes no apostrophe of the quote.
        self.previous = ' ';
        Some(Lexeme {
            token: Token::Quoted,
            text: self.quoted(quote)?,
        })
    }

    /// The number in a call that gives it a type, as in `np.int64(1)`.
    fn typed_number(&mut self, word: &str) -> Option<Lexeme<'t>> {
        let inside = self
            .rest
            .strip_prefix('(')
            .filter(|_| is_number_type(word))?;
        let end = inside.find(|mark| !is_name_part(mark) && mark != '.' && mark != '-')?;
        if end == 0 || !inside[end..].starts_with(')') {
            return None;
        }
        self.take(end + "()".len());
        Some(Lexeme {
            token: Token::Word,
            text: &inside[..end],
        })
    }

    /// The word or string that was just taken, as a key if `=` or `:` follows it.
    fn key_or(&mut self, token: Token, text: &'t str) -> Lexeme<'t> {
        let ahead = self.rest.trim_start_matches(is_gap);
        if !ahead.starts_with(['=', ':']) || ahead.starts_with("==") || ahead.starts_with("::") {
            return Lexeme { token, text };
        }
        self.take(offset(self.rest, ahead) + 1);
        Lexeme {
            token: Token::Key,
            text,
        }
    }
}
