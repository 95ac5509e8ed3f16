//! A Moving AI map: `type`, `height` and `width` lines, `map`, then exactly those rows.

use crate::text::cell::Cell;
use crate::text::error::Parsed;
use crate::text::lines::{self, end_of, is_blank, is_fence, lines, marks, offset, trim, words};
use crate::text::sink::Sink;
use crate::text::{Cause, Reader, Sheet};

fn value<'t>(line: &'t str, key: &str) -> Option<&'t str> {
    let (word, value) = itertools::Itertools::collect_tuple(words(line))?;
    word.eq_ignore_ascii_case(key).then_some(value)
}

pub(crate) fn starts(text: &str) -> bool {
    let mut lines = lines(text);
    lines.next().and_then(|line| value(line, "type")).is_some()
        && lines
            .find(|line| !is_blank(line))
            .is_some_and(|line| value(line, "height").or(value(line, "width")).is_some())
}

/// The map at the start of `text`, and the text after it.
pub(crate) fn read<'t>(text: &'t str, reader: &'t Reader) -> Parsed<'t, (Sheet, &'t str)> {
    let wrong = |words: &str, at| Cause::Header(words.into()).at(at);
    let mut lines = lines(text).filter(|line| !is_blank(line)).skip(1).map(trim);
    let header = [(); 3].map(|()| lines.next().unwrap_or(end_of(text)));
    let side = |key: &str| {
        let word = header[..2].iter().find_map(|line| value(line, key));
        let word = word.ok_or_else(|| wrong(&format!("the header has no {key}"), header[1]))?;
        word.parse::<usize>()
            .map_err(|_| wrong(&format!("the {key} is not a number of cells"), word))
    };
    let (height, width) = (side("height")?, side("width")?);
    if !header[2].eq_ignore_ascii_case("map") {
        return Err(wrong("the header does not end with `map`", header[2]));
    }
    let mut sink = Sink::new(reader);
    sink.allows(height.saturating_mul(width), header[0])?;

    let mut last = header[2];
    for row in lines.by_ref().take(height) {
        for (mark, word) in marks(row) {
            if reader.takes_any_cell() {
                sink.word(word)
            } else {
                sink.push(terrain(mark), word)
            }?;
        }
        let found = sink.column();
        if found != width {
            return Err(wrong(
                &format!("the header says width {width}, but this row has {found} cells"),
                row,
            ));
        }
        sink.end_row(row)?;
        last = row;
    }
    let rest = &text[offset(text, last) + last.len()..];
    let surplus = lines::lines(rest)
        .nth(1)
        .filter(|line| !is_blank(line) && !is_fence(line));
    let disagrees = |found, at| {
        wrong(
            &format!("the header says height {height}, but there are {found} rows"),
            at,
        )
    };
    match surplus {
        Some(line) => Err(disagrees("more".into(), line)),
        None if sink.height < height => Err(disagrees(sink.height.to_string(), header[0])),
        None => Ok((sink.finish(text)?, rest)),
    }
}

fn terrain(mark: char) -> Option<Cell> {
    match mark.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Cell::Open),
        '@' | 'O' | 'T' | 'W' => Some(Cell::Solid),
        _ => None,
    }
}
