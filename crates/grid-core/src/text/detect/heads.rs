//! Column heads that count up, and an index column, as spreadsheets, pandas and R write them.

use crate::text::forms::rows::{Lines, Split};

/// The number that a field ends with, or that its letters stand for as a spreadsheet's column; and what precedes it.
fn numbered(field: &str) -> Option<(&str, usize)> {
    let prefix = field.trim_end_matches(|mark: char| mark.is_ascii_digit());
    let letter =
        |sum: usize, mark: char| Some(sum * 26 + mark.to_digit(36)?.checked_sub(10)? as usize + 1);
    let lettered = || {
        field
            .chars()
            .try_fold(0, letter)
            .map(|number| ("A", number))
    };
    if prefix == field && (1..=3).contains(&field.len()) {
        return lettered();
    }
    Some((prefix, field[prefix.len()..].parse().ok()?))
}

/// Whether the fields count up by one, from 0, 1 or A.
fn count_up<'t>(mut fields: impl Iterator<Item = &'t str>) -> bool {
    let Some((prefix, first @ (0 | 1))) = fields.next().and_then(numbered) else {
        return false;
    };
    fields
        .zip(first + 1..)
        .all(|(field, number)| numbered(field) == Some((prefix, number)))
}

/// Whether the first column is an index: it counts up, and its head is empty, missing, or says so.
pub(super) fn has_index<'t>(head: &'t str, rows: impl Lines<'t>, split: Split) -> bool {
    let (mut heads, first) = (split.fields(head), rows.clone().next().unwrap_or_default());
    let is_unnamed =
        |name: &str| ["", "index", "id", "row", "unnamed: 0"].contains(&&*name.to_lowercase());
    let is_offset = split == Split::Words && head.starts_with("  ") && !first.starts_with("  ");
    let fits = match split
        .fields(first)
        .count()
        .checked_sub(heads.clone().count())
    {
        Some(0) if split != Split::Words => {
            heads.next().is_some_and(is_unnamed) && heads.all(|it| !it.is_empty())
        }
        Some(1) => is_offset || head.starts_with([' ', '"']) && are_heads(head, split),
        _ => false,
    };
    fits && split.fields(first).count() > 1
        && count_up(rows.filter_map(|row| split.fields(row).next()))
}

/// Whether the line is two or more heads that count up, perhaps after an empty one.
pub(super) fn are_heads(line: &str, split: Split) -> bool {
    let heads = || split.fields(line).filter(|field| !field.is_empty());
    heads().nth(1).is_some() && count_up(heads())
}
