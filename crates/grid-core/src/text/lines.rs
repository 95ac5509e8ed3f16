//! Lines and spaces. Readers pass slices of the one text around, so a slice is also a place.

use memchr::{memchr2, memrchr2};

/// The first line and what follows its end, which is `\n`, `\r\n` or `\r`.
#[inline]
pub(super) fn split_line(text: &str) -> Option<(&str, &str)> {
    let Some(end) = memchr2(b'\n', b'\r', text.as_bytes()) else {
        return (!text.is_empty()).then(|| text.split_at(text.len()));
    };
    let skip = if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    };
    Some((&text[..end], &text[end + skip..]))
}

pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(text)?;
        text = rest;
        Some(line)
    })
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub(super) fn span<'t>(text: &'t str, first: &str, last: &str) -> &'t str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}

/// The empty slice at the end of `text`.
pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// The number of the line that holds the byte `at`, from 1, and that line before and from there.
pub(super) fn locate(text: &str, at: usize) -> (usize, &str, &str) {
    let start = memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
    (
        lines(&text[..start]).count() + 1,
        &text[start..at],
        lines(&text[at..]).next().unwrap_or(""),
    )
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
    line.chars()
        .all(|mark| is_gap(mark) || "|:-".contains(mark))
        && line.contains('|')
        && ["--", ":-", "-:"]
            .iter()
            .any(|dashes| line.contains(dashes))
}

/// A markdown fence, or the quotes around a long string.
pub(super) fn is_fence(line: &str) -> bool {
    let line = trim(line);
    let named = |rest: &str| {
        rest.chars()
            .all(|mark| mark.is_ascii_alphabetic() || "`~+#; ".contains(mark))
    };
    ["```", "~~~", "\"\"\"", "'''"]
        .iter()
        .any(|fence| line.strip_prefix(fence).is_some_and(named))
}
