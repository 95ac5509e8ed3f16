//! Lines and spaces. Readers pass slices of the one text around, so a slice is also a place.

use memchr::{memchr2, memrchr2};

/// The lines of one grid. They are walked more than once and never collected.
pub(super) trait Lines<'t>: Iterator<Item = &'t str> + Clone {}

impl<'t, I: Iterator<Item = &'t str> + Clone> Lines<'t> for I {}

/// The first line and what follows its end, which is `\n`, `\r\n` or `\r`.
#[inline]
pub(super) fn split_line(text: &str) -> Option<(&str, &str)> {
    if text.is_empty() {
        return None;
    }
    let end = memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
    let (line, rest) = text.split_at(end);
    let below = match rest.as_bytes() {
        [b'\r', b'\n', ..] => &rest[2..],
        [] => rest,
        _ => &rest[1..],
    };
    Some((line, below))
}

pub(super) fn lines(mut text: &str) -> impl Lines<'_> {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(text)?;
        text = rest;
        Some(line)
    })
}

/// The lines that are neither blank nor the rule of a markdown table.
pub(super) fn filled<'t>(lines: impl Lines<'t>) -> impl Lines<'t> {
    lines.filter(|line| !is_blank(line) && !is_table_rule(line))
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub(super) fn span<'t>(text: &'t str, first: &str, last: &str) -> &'t str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}

/// What follows `part` in `text`.
pub(super) fn after<'t>(text: &'t str, part: &str) -> &'t str {
    &text[offset(text, part) + part.len()..]
}

/// The lines of `text` below the one in which `part` ends.
pub(super) fn below<'t>(text: &'t str, part: &str) -> &'t str {
    let rest = after(text, part);
    split_line(rest).map_or(rest, |(_, below)| below)
}

/// The start of a slice, seen from its line.
pub(super) struct Location<'t> {
    /// From 1.
    pub(super) line: usize,
    pub(super) before: &'t str,
    pub(super) after: &'t str,
}

/// Reads the text up to `part`, so it is for errors and a few notes only.
pub(super) fn locate<'t>(text: &'t str, part: &str) -> Location<'t> {
    let at = offset(text, part);
    let line_start = memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
    Location {
        line: lines(&text[..line_start]).count() + 1,
        before: &text[line_start..at],
        after: lines(&text[at..]).next().unwrap_or(""),
    }
}

/// A space, or one of the look-alikes that web pages use.
#[inline]
pub(super) fn is_space(mark: char) -> bool {
    matches!(
        mark,
        ' ' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}'
    )
}

#[inline]
pub(super) fn is_gap(mark: char) -> bool {
    is_space(mark) || mark == '\t'
}

#[inline]
pub(super) fn trim(text: &str) -> &str {
    text.trim_start_matches(is_gap).trim_end_matches(is_gap)
}

#[inline]
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(is_gap)
}

/// The number of characters.
pub(super) fn length(text: &str) -> usize {
    text.chars().count()
}

/// The number of gaps that the line starts with.
pub(super) fn indentation(line: &str) -> usize {
    line.chars().take_while(|&mark| is_gap(mark)).count()
}

/// At most the first `count` characters.
pub(super) fn prefix(text: &str, count: usize) -> &str {
    match text.char_indices().nth(count) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// At most the last `count` characters, which must be 1 or more.
pub(super) fn suffix(text: &str, count: usize) -> &str {
    match text.char_indices().nth_back(count - 1) {
        Some((start, _)) => &text[start..],
        None => text,
    }
}

/// The runs of characters between gaps.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Each character with its slice.
pub(super) fn marks(line: &str) -> impl Iterator<Item = (char, &str)> {
    line.char_indices()
        .map(|(at, mark)| (mark, &line[at..at + mark.len_utf8()]))
}

/// The line of dashes under the head of a markdown table.
pub(super) fn is_table_rule(line: &str) -> bool {
    let is_rule_mark = |mark| is_gap(mark) || "|:-".contains(mark);
    let has_dashes = || line.contains("--") || line.contains(":-") || line.contains("-:");
    line.chars().all(is_rule_mark) && line.contains('|') && has_dashes()
}

/// A markdown fence, or the quotes around a long string.
pub(super) fn is_fence(line: &str) -> bool {
    let is_in_language_name = |mark: char| mark.is_ascii_alphabetic() || "`~+#; ".contains(mark);
    ["```", "~~~", "\"\"\"", "'''"]
        .iter()
        .filter_map(|fence| trim(line).strip_prefix(fence))
        .any(|language| language.chars().all(is_in_language_name))
}
