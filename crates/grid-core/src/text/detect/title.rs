//! Tells a title from a row with stray characters: a title has a real word, and is not mostly cells.

use itertools::Itertools;

use crate::text::cell::{Cell, unquote};
use crate::text::lines::{is_gap, trim, words};

/// The start of a line is enough to tell.
fn sample(line: &str) -> &str {
    let line = trim(line);
    line.char_indices()
        .nth(1024)
        .map_or(line, |(at, _)| &line[..at])
}

pub(crate) fn is_title(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    // A spreadsheet pads its title with empty fields.
    let line = sample(line).trim_end_matches([',', ';']);
    let line = unquote(line.strip_prefix("; ").unwrap_or(line));
    let is_name =
        |word: &str| word.chars().count() >= 3 && word.chars().all(is_letter) && is_word(word);
    if heading(line).is_some_and(is_name)
        || line
            .split_once(": ")
            .is_some_and(|(label, value)| is_name(label) && is_one_value(value))
    {
        return true;
    }
    let fields = || {
        line.split(|mark| is_gap(mark) || ",;|".contains(mark))
            .filter(|field| !field.is_empty())
    };
    let is_value = |field: &&str| Cell::of_word(unquote(field)).is_some_and(|cell| !cell.is_mark());
    // `# Level 1` is two cells and a word; `0 1 oops` and `1,oops` are rows.
    let values = fields()
        .skip_while(|field| *field == "#")
        .filter(is_value)
        .count();
    let delimited = line.contains([',', ';', '|', '\t'])
        || fields().any(|field| field.len() > 3 && is_value(&field));
    if !line.split(|mark| !is_letter(mark)).any(is_word)
        || 2 * values + usize::from(delimited) > fields().count()
    {
        return false;
    }
    let marks = line.chars().filter(|&mark| !is_gap(mark));
    let leads = |word: &str| is_name(word) || word.chars().all(is_ideogram) && is_word(word);
    2 * marks.clone().filter(|&mark| is_cell(mark)).count() < marks.count()
        || words(line).any(|word| word.chars().count() >= 4 && is_name(word))
        || words(line).next().is_some_and(leads)
        || line.contains(is_ideogram) && line.chars().count() == 2
}

/// The words of a heading or a comment, such as `## Map` or `1. Map`.
pub(super) fn heading(line: &str) -> Option<&str> {
    let marked = line
        .strip_prefix('#')
        .and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let numbered = marked
        .unwrap_or(line)
        .strip_prefix(|mark| matches!(mark, '1'..='9'));
    let text = numbered
        .and_then(|rest| rest.strip_prefix(". "))
        .or(marked)?;
    text.split(|mark| !is_letter(mark))
        .next()
        .is_some_and(is_word)
        .then_some(text)
}

/// A single cell or a pair of coordinates, as after `Output: ` or `Start: `.
fn is_one_value(text: &str) -> bool {
    let is_pair = |(row, col)| {
        [row, col]
            .iter()
            .all(|at: &&str| trim(at).parse::<u32>().is_ok())
    };
    text.split_once(',').is_some_and(is_pair) || Cell::of_word(text).is_some()
}

/// A byte that was not UTF-8 is most likely an accented letter.
pub(super) fn is_letter(mark: char) -> bool {
    mark.is_alphabetic() || mark == char::REPLACEMENT_CHARACTER
}

fn is_ideogram(mark: char) -> bool {
    mark.is_alphabetic() && !mark.is_lowercase() && !mark.is_uppercase()
}

/// A run of letters that cannot be taken for cells.
fn is_word(letters: &str) -> bool {
    let lower = letters.to_lowercase();
    let looks_like_cells =
        lower.chars().all(|mark| "oxlisge\u{FFFD}".contains(mark)) || lower.chars().all_equal();
    let is_value = ["true", "false", "yes", "no", "nan", "null", "none"].contains(&lower.as_str());
    lower.chars().exactly_one().is_ok_and(is_ideogram) || !looks_like_cells && !is_value
}

/// A line of a program that has no word in it, such as `n = 3;` or `1 <= n`, or a comment that holds an old grid.
pub(super) fn is_code(line: &str) -> bool {
    let line = sample(line);
    let is_variable = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .any(|mark| mark.is_alphabetic() && Cell::of_char(mark).is_none())
            && words(name).count() < 3
    };
    line.split_once('=')
        .is_some_and(|(name, _)| is_variable(name))
        || [" <= ", " ≤ "].iter().any(|bound| line.contains(bound))
        || line.starts_with("// ")
        || line.starts_with("/*")
        || (line.contains("[[") || line.contains("{{"))
            && (line.starts_with('#') || line.starts_with("//"))
}
