//! Cells as source code spells them.

use crate::text::cell::Cell;
use crate::text::lines::length;
use crate::text::options::Options;
use crate::text::values;

/// The cell that a word of code spells. A number may have a suffix, such as `u8`, `L` or `f`.
#[inline]
pub(super) fn cell(word: &str, options: &Options) -> Option<Cell> {
    bare_cell(word, options)
        .or_else(|| bare_cell(without_suffix(word)?, options))
        .or_else(|| bare_cell(without_module(word)?, options))
        .filter(|cell| !cell.is_mark())
}

#[inline]
fn bare_cell(word: &str, options: &Options) -> Option<Cell> {
    if let Some(listed) = &options.listed {
        // A name is a type or a function, unless the user listed it.
        let is_value = Cell::of_word(word).is_some()
            || values::number(word).is_some()
            || word.parse::<f64>().is_ok()
            || listed.values().lists(word);
        if !is_value {
            return None;
        }
    }
    options.cell(word)
}

fn without_suffix(word: &str) -> Option<&str> {
    let end = word.find(|mark: char| !mark.is_ascii_digit() && mark != '.')?;
    let (number, suffix) = word.split_at(end);
    let suffix = suffix.trim_start_matches('_').to_lowercase();
    let is_type = match suffix.trim_end_matches(['1', '2', '3', '4', '6', '8']) {
        "u" | "f" | "usize" | "isize" | "l" | "ll" | "d" => true,
        // Without a number of bits it is imaginary.
        "i" => suffix.len() > 1,
        _ => false,
    };
    (is_type && !number.is_empty() && number != ".").then_some(number)
}

/// As in `np.True_` and `math.inf`.
fn without_module(word: &str) -> Option<&str> {
    let (module, name) = word.split_once('.')?;
    let is_known = matches!(module, "np" | "numpy" | "math");
    is_known.then(|| name.trim_end_matches('_'))
}

/// Whether at least half of a string is cells or spaces.
pub(super) fn looks_like_cells(text: &str) -> bool {
    let is_cell = |mark: &char| mark.is_ascii_digit() || " .#Xx█".contains(*mark);
    let cells = text.chars().filter(is_cell).count();
    Cell::of_word(text).is_some() || !text.is_empty() && 2 * cells >= length(text)
}
