//! The tokens that lists have in common across languages. Comments and spaces are dropped.

use crate::text::lines::{is_gap, offset, split_line};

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

pub(super) struct Lexer<'t> {
    pub(super) rest: &'t str,
    /// The character before `rest`.
    previous: char,
    pub(super) unclosed_comment: Option<&'t str>,
}

pub(super) fn is_name_part(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

/// A type of numbers in `numpy`, such as `np.int64`.
pub(super) fn is_number_type(name: &str) -> bool {
    let kind = name
        .strip_prefix("np.")
        .map(|kind| kind.trim_end_matches(|mark: char| !mark.is_alphabetic()));
    matches!(kind, Some("int" | "uint" | "float" | "bool"))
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
    pub(super) fn next(&mut self, in_list: bool) -> Option<(Token, &'t str)> {
        self.skip_trivia(in_list);
        let mut ahead = self.rest.chars();
        let (first, second) = (ahead.next()?, ahead.next().unwrap_or('\n'));
        let token = match first {
            '\n' | '\r' => Token::LineEnd,
            '[' => match self.subscript() {
                Some(length) => return Some((Token::Subscript, self.take(length))),
                None => Token::Open(first),
            },
            '{' | '(' => Token::Open(first),
            ']' | '}' | ')' => Token::Close(first),
            ',' => Token::Comma,
            ';' => Token::Semicolon,
            '=' | ':' if second == first => return Some((Token::Operator, self.take(2))),
            '=' | ':' => Token::Key,
            '"' | '\'' | '“' | '‘' => match self.quoted(first) {
                Some(text) => return Some((self.key_or(Token::Quoted), text)),
                None => Token::Operator,
            },
            '.' if second.is_alphabetic() && "])}\"'".contains(self.previous) => {
                return Some((Token::Method, self.word()));
            }
            '-' if !second.is_ascii_digit() => Token::Operator,
            _ if is_name_part(first) || "-.#█".contains(first) => {
                let word = self.word();
                return self
                    .unwrapped(word)
                    .or_else(|| Some((self.key_or(Token::Word), word)));
            }
            _ => Token::Operator,
        };
        Some((token, self.take(first.len_utf8())))
    }

    /// What a word only gives a type to, as in `b"..#"` and `np.int64(1)`.
    fn unwrapped(&mut self, word: &str) -> Option<(Token, &'t str)> {
        if ["b", "r", "u", "L"].contains(&word) && self.rest.starts_with(['"', '\'']) {
            self.previous = ' ';
            return self
                .quoted(char::from(self.rest.as_bytes()[0]))
                .map(|text| (Token::Quoted, text));
        }
        let inside = self
            .rest
            .strip_prefix('(')
            .filter(|_| is_number_type(word))?;
        let end = inside
            .find(|mark| !is_name_part(mark) && mark != '.')
            .filter(|&end| end > 0 && inside[end..].starts_with(')'))?;
        self.take(end + 2);
        Some((Token::Word, &inside[..end]))
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.previous) = (rest, taken.chars().next_back().unwrap_or(self.previous));
        taken
    }

    fn skip_trivia(&mut self, in_list: bool) {
        loop {
            self.take(offset(self.rest, self.rest.trim_start_matches(is_gap)));
            if self.rest.starts_with("/*") {
                let Some(end) = self.rest[2..].find("*/") else {
                    self.unclosed_comment = Some(self.take(self.rest.len()));
                    return;
                };
                self.take(end + 4);
            } else if self.rest.starts_with("//")
                || self.rest.starts_with('#') && !(in_list && self.hash_is_cell())
            {
                self.take(split_line(self.rest).map_or(0, |(line, _)| line.len()));
            } else {
                return;
            }
        }
    }

    /// A `#` is a cell if the next few characters are all cells and separators, up to a closing bracket or a comma
    /// that ends the line.
    fn hash_is_cell(&self) -> bool {
        let mut previous = '#';
        for mark in self.rest.chars().take(32).filter(|&mark| !is_gap(mark)) {
            match mark {
                ']' | '}' | ')' => return true,
                '\n' | '\r' => return previous == ',',
                _ if "#.,01Xx".contains(mark) => previous = mark,
                _ => return false,
            }
        }
        self.rest.chars().take(32).any(|mark| mark != '#')
    }

    /// The length of the brackets ahead, if they are flat and touch a name.
    fn subscript(&self) -> Option<usize> {
        let flat = |mark: char| is_name_part(mark) || " ,.+-".contains(mark);
        let mut rest = self.rest;
        // Subscripts are short, and looking no further keeps long rows linear.
        while let Some(inside) = rest
            .strip_prefix('[')
            .filter(|_| offset(self.rest, rest) < 64)
        {
            match inside
                .char_indices()
                .take(32)
                .find(|&(_, mark)| !flat(mark))
            {
                Some((end, ']')) => rest = &inside[end + 1..],
                _ => break,
            }
        }
        let length = offset(self.rest, rest);
        let touches = is_name_part(self.previous)
            || rest.starts_with(|mark: char| mark.is_alphabetic() || mark == '{');
        (length > 0 && touches).then_some(length)
    }

    /// A quote opens a string if it is not an apostrophe, and is closed on its line.
    fn quoted(&mut self, open: char) -> Option<&'t str> {
        let close = [('“', '”'), ('‘', '’')]
            .iter()
            .find(|pair| pair.0 == open)
            .map_or(open, |pair| pair.1);
        let is_apostrophe =
            open == '\'' && (is_name_part(self.previous) || "&<".contains(self.previous));
        if is_apostrophe || self.previous == '\\' {
            return None;
        }
        let inside = &self.rest[open.len_utf8()..];
        let mut escaped = false;
        let end = inside.find(|mark| {
            let ends = !escaped && (mark == close || mark == open) || mark == '\n' || mark == '\r';
            escaped = !escaped && mark == '\\';
            ends
        });
        let end = end.filter(|&end| inside[end..].starts_with(close))?;
        self.take(open.len_utf8() + end + close.len_utf8());
        Some(&inside[..end])
    }

    fn word(&mut self) -> &'t str {
        let numeric = self
            .rest
            .starts_with(|mark: char| mark.is_ascii_digit() || mark == '-');
        let mut previous = '\0';
        let end = self.rest.find(|mark: char| {
            let signs_power = numeric && "+-".contains(mark) && "eE".contains(previous);
            let hash = mark == '#' && !is_name_part(previous);
            let inside = previous == '\0'
                || is_name_part(mark)
                || ".!█".contains(mark)
                || signs_power
                || hash;
            previous = mark;
            !inside
        });
        self.take(end.unwrap_or(self.rest.len()))
    }

    fn key_or(&mut self, token: Token) -> Token {
        let ahead = self.rest.trim_start_matches(is_gap);
        if !ahead.starts_with(['=', ':']) || ahead.starts_with("==") || ahead.starts_with("::") {
            return token;
        }
        self.take(offset(self.rest, ahead) + 1);
        Token::Key
    }
}
