//! A start or a goal that is named beside a grid, as in `"start": [2, 0]`.

use crate::text::forms::lists::{is_name_part, names};
use crate::text::lines::{after, prefix, trim};
use crate::text::notes::{NoteKind, Notebook};

/// Notes each one in a stretch of text that holds no grid.
pub(super) fn note_ends(text: &str, notebook: &mut Notebook<'_>) {
    for name in names(text) {
        let starts_with = |word: &str| prefix(name, word.len()).eq_ignore_ascii_case(word);
        let is_named_so = starts_with("start") || starts_with("goal");
        let may_be_meant_so = || {
            let synonyms = ["end", "source", "target", "destination"];
            synonyms
                .iter()
                .any(|synonym| name.eq_ignore_ascii_case(synonym))
        };
        if !is_named_so && !may_be_meant_so() {
            continue;
        }
        let is_a_place = match value(prefix(after(text, name), 64)) {
            Some(value) if is_named_so => !is_prose(value),
            Some(value) => value.starts_with(['[', '(', '{']),
            None => false,
        };
        if is_a_place {
            notebook.add(name, NoteKind::End(prefix(name, 24).into()));
        }
    }
}

/// What is given to the name or key that the code follows.
fn value(code: &str) -> Option<&str> {
    let is_in_declaration = |mark: char| mark.is_ascii_digit() || "\"' []".contains(mark);
    let code = code.trim_start_matches(is_in_declaration);
    let value = code
        .strip_prefix(['=', ':'])
        .or_else(|| code.strip_prefix("<-"))?;
    Some(value.trim_start_matches('=').trim_start())
}

/// As in `Goal: reach the exit` and `Goal: 12 moves`.
fn is_prose(value: &str) -> bool {
    let line = trim(value.lines().next().unwrap_or(value));
    let is_in_sentence = |mark| is_name_part(mark) || " .!".contains(mark);
    line.chars().all(is_in_sentence) && line.contains(char::is_alphabetic)
}
