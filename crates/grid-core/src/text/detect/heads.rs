//! Column heads that count up, and an index column, as spreadsheets, pandas and R write them.

use crate::text::forms::split::Split;
use crate::text::lines::Lines;

/// A field such as `3`, `V3` or `C`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Numbered<'t> {
    prefix: &'t str,
    number: usize,
}

impl<'t> Numbered<'t> {
    fn parse(field: &'t str) -> Option<Self> {
        let prefix = field.trim_end_matches(|mark: char| mark.is_ascii_digit());
        if prefix == field {
            let number = column_number(field)?;
            return Some(Self {
                prefix: "A",
                number,
            });
        }
        let number = field[prefix.len()..].parse().ok()?;
        Some(Self { prefix, number })
    }
}

/// The number of a spreadsheet's column: 1 for `A`, and 27 for `AA`.
fn column_number(letters: &str) -> Option<usize> {
    if !(1..=3).contains(&letters.len()) {
        return None;
    }
    let mut number = 0;
    for letter in letters.to_ascii_uppercase().bytes() {
        if !letter.is_ascii_uppercase() {
            return None;
        }
        number = 26 * number + usize::from(letter - b'A') + 1;
    }
    Some(number)
}

/// Whether the fields count up by one, from 0, 1 or A.
fn count_up<'t>(mut fields: impl Iterator<Item = &'t str>) -> bool {
    let Some(first) = fields
        .next()
        .and_then(Numbered::parse)
        .filter(|it| it.number <= 1)
    else {
        return false;
    };
    let expected = (first.number + 1..).map(|number| Numbered { number, ..first });
    fields
        .zip(expected)
        .all(|(field, expected)| Numbered::parse(field) == Some(expected))
}

/// The fields of a line of heads that are not empty.
pub(super) fn named(line: &str, split: Split) -> impl Iterator<Item = &str> + Clone {
    split.fields(line).filter(|field| !field.is_empty())
}

/// Whether the line is two or more heads that count up, perhaps after an empty one.
pub(super) fn are_heads(line: &str, split: Split) -> bool {
    named(line, split).nth(1).is_some() && count_up(named(line, split))
}

/// Whether the first column is an index: it counts up, and its head is empty, missing, or says so.
pub(super) fn has_index<'t>(heads: &'t str, rows: impl Lines<'t>, split: Split) -> bool {
    let first_row = rows.clone().next().unwrap_or_default();
    let columns = split.fields(first_row).count();
    let index_has_no_name = match columns.checked_sub(split.fields(heads).count()) {
        Some(0) if split != Split::Words => {
            let mut fields = split.fields(heads);
            fields.next().is_some_and(is_head_of_index) && fields.all(|head| !head.is_empty())
        }
        Some(1) => {
            let is_set_off =
                split == Split::Words && heads.starts_with("  ") && !first_row.starts_with("  ");
            is_set_off || heads.starts_with([' ', '"']) && are_heads(heads, split)
        }
        _ => false,
    };
    index_has_no_name && columns > 1 && count_up(rows.filter_map(|row| split.fields(row).next()))
}

fn is_head_of_index(head: &str) -> bool {
    ["", "index", "id", "row", "unnamed: 0"]
        .iter()
        .any(|name| head.eq_ignore_ascii_case(name))
}
