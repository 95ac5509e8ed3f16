//! Tells a title from a row with stray characters: a title has a real word, and is not mostly cells.

use itertools::Itertools;

use crate::text::cell::{Cell, is_plain_field, unquote};
use crate::text::lines::{is_gap, length, prefix, trim, words};
use crate::text::values;

/// The start of a line is enough to tell.
fn sample(line: &str) -> &str {
    prefix(trim(line), 1024)
}

pub(in crate::text) fn is_title(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    // A spreadsheet pads its title with empty fields.
    let line = sample(line).trim_end_matches([',', ';']);
    let line = unquote(line.strip_prefix("; ").unwrap_or(line));
    if heading(line).is_some_and(is_name) || is_labelled_value(line) {
        return true;
    }
    let has_a_word = line.split(|mark| !is_letter(mark)).any(is_word);
    if !has_a_word || is_mostly_values(line, is_cell('9')) {
        return false;
    }
    let leads = |word: &str| is_name(word) || word.chars().all(is_ideogram) && is_word(word);
    !is_mostly_cells(line, is_cell)
        || words(line).any(|word| length(word) >= 4 && is_name(word))
        || words(line).next().is_some_and(leads)
        || line.contains(is_ideogram) && length(line) == 2
}

/// Whether at least half of the characters, apart from gaps, are cells.
pub(in crate::text) fn is_mostly_cells(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let marks = line.chars().filter(|&mark| !is_gap(mark));
    2 * marks.clone().filter(|&mark| is_cell(mark)).count() >= marks.count()
}

/// `0 1 oops` and `1,oops` are rows, but `# Level 1` is not.
fn is_mostly_values(line: &str, takes_any_number: bool) -> bool {
    let is_value = |field: &&str| {
        let field = unquote(field);
        is_plain_field(field) || takes_any_number && values::number(field).is_some()
    };
    let fields = line.split(|mark| is_gap(mark) || ",;|".contains(mark));
    let fields = fields.filter(|field| !field.is_empty());
    let values = fields
        .clone()
        .skip_while(|field| *field == "#")
        .filter(is_value);
    let is_tabular = line.contains([',', ';', '|', '\t'])
        || values
            .clone()
            .any(|value| value.len() > 3 && is_plain_field(unquote(value)));
    2 * values.count() + usize::from(is_tabular) > fields.count()
}

/// The words of a heading or a comment, such as `## Map` or `1. Map`.
pub(super) fn heading(line: &str) -> Option<&str> {
    let after_hashes = line
        .strip_prefix('#')
        .and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let after_number = after_hashes
        .unwrap_or(line)
        .strip_prefix(|mark| matches!(mark, '1'..='9'))
        .and_then(|rest| rest.strip_prefix(". "));
    let text = after_number.or(after_hashes)?;
    let first_word = text.split(|mark| !is_letter(mark)).next()?;
    is_word(first_word).then_some(text)
}

/// A name with a single cell or a pair of coordinates, as in `Output: 1` and `Start: 0,0`.
fn is_labelled_value(line: &str) -> bool {
    let Some((label, value)) = line.split_once(": ") else {
        return false;
    };
    let is_coordinate = |text| trim(text).parse::<u32>().is_ok();
    let is_pair = value
        .split_once(',')
        .is_some_and(|(row, col)| is_coordinate(row) && is_coordinate(col));
    is_name(label) && (is_pair || Cell::of_word(value).is_some())
}

/// A byte that was not UTF-8 is most likely an accented letter.
pub(super) fn is_letter(mark: char) -> bool {
    mark.is_alphabetic() || mark == char::REPLACEMENT_CHARACTER
}

pub(super) fn is_ideogram(mark: char) -> bool {
    mark.is_alphabetic() && !mark.is_lowercase() && !mark.is_uppercase()
}

/// A word of three letters or more, and nothing else.
fn is_name(text: &str) -> bool {
    length(text) >= 3 && text.chars().all(is_letter) && is_word(text)
}

/// Whether the field is what programs write for a truth value or for a missing one.
pub(super) fn is_keyword(field: &str) -> bool {
    const KEYWORDS: [&str; 12] = [
        "true", "false", "yes", "no", "na", "n/a", "#n/a", "nan", "inf", "nil", "null", "none",
    ];
    KEYWORDS
        .iter()
        .any(|keyword| field.eq_ignore_ascii_case(keyword))
}

/// A run of letters that cannot be taken for cells.
fn is_word(letters: &str) -> bool {
    if letters.chars().exactly_one().is_ok_and(is_ideogram) {
        return true;
    }
    let lower = letters.to_lowercase();
    let looks_like_cells =
        lower.chars().all(|mark| "oxlisge\u{FFFD}".contains(mark)) || lower.chars().all_equal();
    !looks_like_cells && !is_keyword(letters)
}

/// A line of a program that has no word in it, such as `n = 3;` or `1 <= n`, or a comment that
/// holds an old grid.
pub(super) fn is_code(line: &str) -> bool {
    let line = sample(line);
    let is_assignment = line
        .split_once('=')
        .is_some_and(|(left, _)| is_variable(left));
    let is_constraint = line.contains(" <= ") || line.contains(" ≤ ");
    let holds_a_list = line.contains("[[") || line.contains("{{");
    let is_comment = line.starts_with("// ")
        || line.starts_with("/*")
        || holds_a_list && (line.starts_with('#') || line.starts_with("//"));
    is_assignment || is_constraint || is_comment
}

/// A name, perhaps after a type.
fn is_variable(text: &str) -> bool {
    let is_no_cell =
        |mark: char| mark == '[' || mark.is_alphabetic() && Cell::of_char(mark).is_none();
    text.starts_with(char::is_alphabetic) && text.contains(is_no_cell) && words(text).count() < 3
}
