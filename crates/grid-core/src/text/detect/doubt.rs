//! A line of words beside a grid is refused if it could as well be one of the rows: if it splits
//! into as many cells and is not written as a name is, or if it holds a whole row.

use itertools::Itertools;

use super::title::{heading, is_code, is_ideogram, is_keyword, is_letter, is_mostly_cells};
use crate::text::cell::Cell;
use crate::text::error::{Doubt, Parsed};
use crate::text::forms::split::Split;
use crate::text::lines::{is_gap, length, trim, words};
use crate::text::values;

fn refuse_if(is_doubtful: bool, line: &str) -> Parsed<'_, ()> {
    if is_doubtful {
        return Err(Doubt::TitleOrRow.at(trim(line)));
    }
    Ok(())
}

/// Refuses a line that splits into `width` cells, unless it is written as a name is.
pub(in crate::text) fn refuse_if_as_wide(
    line: &str,
    split: Split,
    width: usize,
    is_cell: impl Fn(char) -> bool,
) -> Parsed<'_, ()> {
    let text = trim(line);
    let could_be_a_row = match split {
        Split::Chars | Split::Drawn if !text.contains(is_gap) => {
            length(text) == width && !is_written_as_a_name(text, is_cell)
        }
        Split::Chars => length(text) == width && is_walled(text, is_cell),
        Split::Drawn => length(line) == width && is_walled(text, is_cell),
        Split::Words => words(line).count() == width && !is_written_as_a_title(text),
        // Among numbers an empty field is no cell, so it only pads a title.
        Split::Fields(_) if split.fields(line).any(str::is_empty) => false,
        Split::Fields(_) | Split::Crosses(_) => {
            split.fields(line).count() == width && !are_column_names(line, split)
        }
    };
    refuse_if(could_be_a_row && width > 1 && !is_code(line), line)
}

/// Whether a line without gaps is such as `Maze`, `board:` or `level_2`, and not `wbwb` or `AAbA`.
fn is_written_as_a_name(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    const NOUNS: [&str; 10] = [
        "map", "maze", "grid", "room", "level", "floor", "holes", "piece", "pieces", "puzzle",
    ];
    let name = text.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ':');
    if !name.chars().all(|mark| is_letter(mark) || mark == '_') || is_mostly_cells(name, is_cell) {
        return false;
    }
    let is_capitalised = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    let is_pronounceable = name.to_lowercase().contains(['a', 'e', 'i', 'o', 'u'])
        && name.chars().unique().count() >= 5;
    is_capitalised
        || is_pronounceable
        || name.contains(is_ideogram)
        || NOUNS.iter().any(|noun| name.eq_ignore_ascii_case(noun))
}

/// Whether words stand among walls, as in `#### EXIT ####`, and not after one `#` as in a comment.
fn is_walled(text: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let is_wall =
        |mark: char| !mark.is_alphanumeric() && mark != '.' && !is_gap(mark) && is_cell(mark);
    let walls_in_front = text.chars().take_while(|&mark| is_wall(mark)).count();
    text.ends_with(is_wall) || walls_in_front > 2
}

/// Whether words are such as `Level 1` or `my board`, and not `wall 0 1` or `Ture False`.
fn is_written_as_a_title(text: &str) -> bool {
    if heading(text).is_some() {
        return true;
    }
    let is_value = |word: &str| Cell::of_word(word).is_some() || values::number(word).is_some();
    let (before_last, last) = text.rsplit_once(is_gap).unwrap_or(("", text));
    let starts_with_a_capital =
        text.starts_with(|mark: char| is_letter(mark) && !mark.is_lowercase());
    let is_numbered = starts_with_a_capital && last.parse::<u32>().is_ok();
    let is_misspelt = |word: &str| word.to_lowercase().chars().sorted().eq("ertu".chars());
    words(text).all_unique()
        && !words(text).any(|word| is_keyword(word) || is_misspelt(word))
        && !words(before_last).any(is_value)
        && (is_numbered || !is_value(last))
}

/// Whether all fields differ, and none is empty or a value.
fn are_column_names(line: &str, split: Split) -> bool {
    // A column may well be called `x` or `#`.
    let is_value = |field: &str| {
        !matches!(field, "x" | "X" | "#") && Cell::of_word(field).is_some()
            || values::number(field).is_some()
            || is_keyword(field)
    };
    let mut fields = split.fields(line);
    fields.clone().all_unique() && fields.all(|field| !field.is_empty() && !is_value(field))
}

/// Refuses nothing but cells after a label, as many as the grid is wide, or ending where its
/// indented rows do.
pub(in crate::text) fn refuse_labelled_row(
    line: &str,
    width: usize,
    is_cell: impl Fn(char) -> bool,
) -> Parsed<'_, ()> {
    let value = line
        .rsplit_once([':', '='])
        .map_or("", |(_, value)| trim(value));
    let is_cells = length(value) > 1 && value.chars().all(|mark| is_gap(mark) || is_cell(mark));
    let is_as_wide = length(value) == width || length(line.trim_end()) == width;
    refuse_if(is_cells && is_as_wide, line)
}

/// Refuses a row's cells beside a label or a remark, like `Input: 011` or `0 1 1 // top`.
pub(super) fn refuse_row_among_words(title: &str, width: usize) -> Parsed<'_, ()> {
    let line = trim(title);
    let has_remark = ["<-", "←", " //"].iter().any(|arrow| line.contains(arrow));
    if line.starts_with('/') || heading(line).is_some() && !has_remark {
        return Ok(());
    }
    refuse_labelled_row(title, width, |mark| Cell::of_char(mark).is_some())?;

    let tokens = line.split(is_punctuation).filter(|token| !token.is_empty());
    let number = own_number(line);
    let is_row = |token: &str| is_packed(token) && length(token) == width && Some(token) != number;
    let has_packed_row = tokens.clone().any(is_row);
    let starts_with_drawing = has_remark && tokens.clone().next().is_some_and(is_packed);
    let has_row_of_fields = tokens
        .dedup_by_with_count(|a, b| Cell::of_word(a).is_some() && Cell::of_word(b).is_some())
        .any(|(count, _)| count == width);
    refuse_if(
        width > 1 && (has_packed_row || starts_with_drawing || has_row_of_fields),
        title,
    )
}

fn is_punctuation(mark: char) -> bool {
    is_gap(mark) || ",;|:=[](){}\"'`".contains(mark)
}

/// Whether each character is a cell, and they are no word such as `see`.
fn is_packed(token: &str) -> bool {
    token.chars().all(|mark| Cell::of_char(mark).is_some())
        && !token.chars().all(char::is_lowercase)
}

/// The number or size that follows a word, as in `Level 10` and `Map 10x10`.
fn own_number(line: &str) -> Option<&str> {
    let is_count = |side: &str| side.len() <= 3 && side.parse::<u32>().is_ok();
    words(line)
        .tuple_windows()
        .filter(|(name, _)| name.ends_with(is_letter))
        .map(|(_, number)| number.trim_matches(is_punctuation))
        .find(|number| {
            number
                .trim_start_matches('#')
                .split(['x', 'X'])
                .all(is_count)
        })
}
