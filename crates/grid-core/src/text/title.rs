//! Tells a title from a row with stray characters: a title has a real word, and is not mostly cells.

use itertools::Itertools;

use super::cell::{Cell, unquote};
use super::lines::{is_gap, trim, words};

/// So many bytes of a line are enough to tell.
const SAMPLE: usize = 1024;

fn sample(line: &str) -> &str {
    let line = trim(line);
    line.char_indices().nth(SAMPLE).map_or(line, |(at, _)| &line[..at])
}

pub(super) fn is_title(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    // A spreadsheet pads its title with empty fields.
    let line = sample(line).trim_end_matches([',', ';']);
    let line = line.strip_prefix("; ").unwrap_or(line);
    let is_name =
        |word: &str| word.chars().count() >= 3 && word.chars().all(char::is_alphabetic) && is_word(word);
    if heading(line).is_some_and(is_name)
        || line.split_once(": ").is_some_and(|(label, value)| is_name(label) && is_one_value(value))
    {
        return true;
    }
    if !line.split(|mark: char| !mark.is_alphabetic()).any(is_word) {
        return false;
    }
    let fields = || line.split(|mark| is_gap(mark) || ",;|".contains(mark)).filter(|field| !field.is_empty());
    let is_value = |field: &&str| Cell::of_word(unquote(field)).is_some_and(|cell| !cell.is_mark());
    // `# Level 1` is two cells and a word; `0 1 oops` and `1,oops` are rows.
    let values = fields().skip_while(|field| *field == "#").filter(is_value).count();
    let delimited =
        line.contains([',', ';', '|', '\t']) || fields().any(|field| field.len() > 3 && is_value(&field));
    if 2 * values + usize::from(delimited) > fields().count() {
        return false;
    }
    let stands_alone = |word: &str| word.chars().count() >= 4 && is_name(word);
    let marks = line.chars().filter(|&mark| !is_gap(mark));
    2 * marks.clone().filter(|&mark| is_cell(mark)).count() < marks.count()
        || words(line).any(stands_alone)
        || words(line).next().is_some_and(|first| first.chars().all(is_ideogram) && is_word(first))
        || line.contains(is_ideogram) && line.chars().count() == 2
}

/// The words of a heading or a comment, such as `## Map` or `1. Map`.
pub(super) fn heading(line: &str) -> Option<&str> {
    let marked = line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let numbered = marked.unwrap_or(line).strip_prefix(|mark| matches!(mark, '1'..='9'));
    let text = numbered.and_then(|rest| rest.strip_prefix(". ")).or(marked)?;
    text.split(|mark: char| !mark.is_alphabetic()).next().is_some_and(is_word).then_some(text)
}

/// A single cell or a pair of coordinates, as after `Output: ` or `Start: `.
fn is_one_value(text: &str) -> bool {
    let is_pair = text
        .split_once(',')
        .is_some_and(|(row, col)| [row, col].iter().all(|at| trim(at).parse::<u32>().is_ok()));
    is_pair || Cell::of_word(text).is_some()
}

fn is_ideogram(mark: char) -> bool {
    mark.is_alphabetic() && !mark.is_lowercase() && !mark.is_uppercase()
}

/// A run of letters that cannot be taken for cells.
fn is_word(letters: &str) -> bool {
    let lower = letters.to_lowercase();
    let one_ideogram = lower.chars().exactly_one().is_ok_and(is_ideogram);
    let looks_like_cells = lower.chars().all(|mark| "oxlisge".contains(mark)) || lower.chars().all_equal();
    let is_value = ["yes", "no", "nan", "null", "none", "nil", "inf"].contains(&lower.as_str())
        || ["true", "false"].iter().any(|value| is_typo(&lower, value));
    one_ideogram || !looks_like_cells && !is_value
}

/// Whether the word is `value`, give or take one letter or their order.
fn is_typo(word: &str, value: &str) -> bool {
    let alike = |pair: &(char, char)| pair.0 == pair.1;
    let head = word.chars().zip(value.chars()).take_while(alike).count();
    let tail = word.chars().rev().zip(value.chars().rev()).take_while(alike).count();
    let length = word.chars().count();
    length.abs_diff(value.len()) <= 1 && head + tail + 1 >= length.max(value.len())
        || length == value.len() && value.chars().all(|letter| word.contains(letter))
}

/// A line of a program that has no word in it, such as `n = 3;` or `1 <= n`, or a comment that holds an old grid.
pub(super) fn is_code(line: &str) -> bool {
    let line = sample(line);
    let assigns = line.split_once('=').is_some_and(|(name, _)| {
        let is_cell = |mark: char| Cell::of_char(mark).is_some();
        let name = trim(name);
        name.starts_with(char::is_alphabetic)
            && name.chars().any(|mark| mark.is_alphabetic() && !is_cell(mark))
            && words(name).count() < 3
    });
    let nested = line.contains("[[") || line.contains("{{");
    assigns
        || [" <= ", " ≤ "].iter().any(|bound| line.contains(bound))
        || line.starts_with("// ")
        || line.starts_with("/*")
        || nested && (line.starts_with('#') || line.starts_with("//"))
}
