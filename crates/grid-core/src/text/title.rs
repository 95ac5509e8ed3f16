//! Tells a title from a row with stray characters: a title has a real word, and is not mostly cells.

use itertools::Itertools;

use super::Cause;
use super::cell::{Cell, unquote};
use super::error::Parsed;
use super::lines::{is_gap, trim, words};

/// So many bytes of a line are enough to tell.
const SAMPLE: usize = 1024;

fn sample(line: &str) -> &str {
    let line = trim(line);
    line.char_indices().nth(SAMPLE).map_or(line, |(at, _)| &line[..at])
}

pub(super) fn is_title(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let line = sample(line);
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
    let stands_alone =
        |word: &str| word.chars().count() >= 4 && word.chars().all(char::is_alphabetic) && is_word(word);
    let marks = line.chars().filter(|&mark| !is_gap(mark));
    2 * marks.clone().filter(|&mark| is_cell(mark)).count() < marks.count()
        || words(line).any(stands_alone)
        || line.starts_with(is_ideogram) && line.chars().count() == 2
}

/// Refuses a title that, being one token exactly as wide as its grid, may be a row after all, like `WBWB`.
pub(super) fn verify(title: &str, width: usize) -> Parsed<'_, ()> {
    let title = trim(title);
    let name = title.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ':');
    let spoken = name.chars().all(|mark| mark.is_alphabetic() || mark == '_')
        && name.contains(|mark: char| "aeiouy".contains(mark) || !mark.is_ascii())
        && name.chars().unique().count() >= name.chars().count().min(3);
    if title.chars().count() == width && !title.contains(is_gap) && !spoken {
        let why = "this line is as wide as the grid: it could be a title, or a row of unknown cells";
        return Err(Cause::Ambiguous(why.into()).at(title));
    }
    Ok(())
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
    let shared = value.chars().filter(|&letter| word.contains(letter)).count();
    shared + 1 >= value.len().max(word.chars().count())
}

/// A line of a program that has no word in it, such as `n = 3;`, or a comment that holds an old grid.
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
        || line.starts_with("// ")
        || line.starts_with("/*")
        || nested && (line.starts_with('#') || line.starts_with("//"))
}
