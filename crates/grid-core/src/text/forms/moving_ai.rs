//! A Moving AI map: perhaps a `type` line, then `height` and `width`, `map`, and exactly those rows.

use itertools::Itertools;

use crate::text::cell::Cell;
use crate::text::error::{Cause, Fault, Parsed};
use crate::text::lines::{Lines, after, below, is_blank, is_fence, lines, marks, trim, words};
use crate::text::options::Options;
use crate::text::sheet::Sheet;
use crate::text::sink::Sink;

/// What follows the key on a line of two words.
fn value<'t>(line: &'t str, key: &str) -> Option<&'t str> {
    let (word, value) = words(line).collect_tuple()?;
    word.eq_ignore_ascii_case(key).then_some(value)
}

fn is_side(line: &str) -> bool {
    value(line, "height").is_some() || value(line, "width").is_some()
}

fn filled_lines(text: &str) -> impl Lines<'_> {
    lines(text).filter(|line| !is_blank(line)).map(trim)
}

/// Whether a header starts on the first line.
pub(in crate::text) fn starts(text: &str) -> bool {
    let first = lines(text).next().unwrap_or_default();
    if value(first, "type").is_some() {
        return filled_lines(text).nth(1).is_some_and(is_side);
    }
    is_side(first)
        && filled_lines(text)
            .nth(2)
            .is_some_and(|line| line.eq_ignore_ascii_case("map"))
}

fn side<'t>(size_lines: [&'t str; 2], key: &str) -> Parsed<'t, usize> {
    let Some(word) = size_lines.iter().find_map(|line| value(line, key)) else {
        return Err(Cause::Header(format!("the header has no {key}")).at(size_lines[1]));
    };
    word.parse()
        .map_err(|_| Cause::Header(format!("the {key} is not a number of cells")).at(word))
}

/// The map at the start of `text`, and the text after it.
pub(in crate::text) fn read<'t>(
    text: &'t str,
    options: &'t Options,
) -> Parsed<'t, (Sheet, &'t str)> {
    let mut lines_left = filled_lines(text).peekable();
    lines_left.next_if(|line| value(line, "type").is_some());
    let mut next_line = || lines_left.next().unwrap_or(after(text, text));
    let size_lines = [next_line(), next_line()];
    let mut last = next_line();
    let height = side(size_lines, "height")?;
    let width = side(size_lines, "width")?;
    if !last.eq_ignore_ascii_case("map") {
        return Err(Cause::Header("the header does not end with `map`".into()).at(last));
    }
    options.check_cells(height.saturating_mul(width), size_lines[0])?;

    let mut sink = Sink::new(options);
    for row in lines_left.take(height) {
        read_row(row, width, &mut sink)?;
        last = row;
    }
    let next = lines(below(text, last)).next();
    if let Some(surplus) = next.filter(|line| !is_blank(line) && !is_fence(line)) {
        let why = format!("the header says height {height}, but there are more rows");
        return Err(Cause::Header(why).at(surplus));
    }
    if sink.height < height {
        let why = format!(
            "the header says height {height}, but there are {} rows",
            sink.height
        );
        return Err(Cause::Header(why).at(size_lines[0]));
    }
    Ok((sink.finish(text)?, after(text, last)))
}

fn read_row<'t>(row: &'t str, width: usize, sink: &mut Sink<'t>) -> Parsed<'t, ()> {
    for (mark, word) in marks(row) {
        match mark.to_ascii_uppercase() {
            _ if sink.options.takes_any_cell() => sink.word(word)?,
            '.' | 'G' | 'S' => sink.push(Cell::Open, word)?,
            '@' | 'O' | 'T' | 'W' => sink.push(Cell::Solid, word)?,
            _ => return Err(Fault::unknown(word)),
        }
    }
    let found = sink.column();
    if found != width {
        let why = format!("the header says width {width}, but this row has {found} cells");
        return Err(Cause::Header(why).at(row));
    }
    sink.end_row(row)
}
