//! The rule for doubt: a skipped line that splits into as many cells as a row could be one.
//!
//! Such a line gets a warning. It is refused if it holds a whole row of cells, or is no word at all.

use itertools::Itertools;

use super::blocks::Block;
use super::title::{heading, is_code, is_letter};
use crate::text::cell::Cell;
use crate::text::error::Parsed;
use crate::text::forms::rows::{Split, is_void};
use crate::text::lines::{is_gap, lines, span, trim, words};
use crate::text::reading::{MAYBE_ROW, Notebook};
use crate::text::{Cause, NoteKind};

fn refuse_if(doubtful: bool, line: &str) -> Parsed<'_, ()> {
    if doubtful {
        Err(Cause::Ambiguous(MAYBE_ROW.into()).at(trim(line)))
    } else {
        Ok(())
    }
}

/// Notes what is doubtful about a block of rows and its title.
pub(super) fn around<'t>(
    block: &Block<'t>,
    text: &'t str,
    title: Option<&'t str>,
    notes: &mut Notebook<'t>,
) -> Parsed<'t, ()> {
    let (size, split, first) = (
        block.0.mask.size(),
        block.1,
        lines(text).next().unwrap_or(text),
    );
    if let Some(heads) = block.2 {
        // An index of only 0 and 1, under words that could be an indented title, passes for cells.
        let is_index = title != Some(heads)
            || size.height() > 2
            || split != Split::Words
            || heads.contains('"');
        notes.add(heads, NoteKind::Heads);
        let why = "the first column could be cells, or the table's index";
        return if is_index {
            Ok(())
        } else {
            Err(Cause::Ambiguous(why.into()).at(heads))
        };
    }
    if let Some(title) = title {
        among_words(title, size.width())?;
        let touches =
            lines(span(notes.text, title, first)).nth(2).is_none() || text.contains("\n\n");
        if touches || split == Split::Chars && !title.contains(char::is_lowercase) {
            as_wide(title, split, size.width(), notes)?;
        }
        if touches && is_void(first) && matches!(split, Split::Crosses(_) | Split::Drawn) {
            notes.warn(first, NoteKind::MaybeNoRow, false);
        }
    } else if matches!(split, Split::Fields(_)) && split.fields(first).eq(["0", "1"]) {
        notes.warn(first, NoteKind::MaybeNoRow, text.contains(['e', 'E', '.']));
    }
    let column = |line: &'t str, parity| {
        line.trim_start_matches('\t')
            .chars()
            .skip(parity)
            .step_by(2)
    };
    let is_blank = |parity| {
        lines(text)
            .flat_map(|line| column(line, parity))
            .all(is_gap)
    };
    if split == Split::Drawn && size.width() > 2 && is_blank(0) != is_blank(1) {
        notes.warn(text, NoteKind::BlankColumns, false);
    }
    Ok(())
}

/// Warns of a skipped line that touches a grid. The doubt is serious unless the line is written as a name is.
pub(crate) fn as_wide<'t>(
    line: &'t str,
    split: Split,
    width: usize,
    notes: &mut Notebook<'t>,
) -> Parsed<'t, ()> {
    let token = trim(line);
    let name = token.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ':');
    let is_word = name.chars().all(|mark| is_letter(mark) || mark == '_')
        && name.contains(|mark: char| mark.is_lowercase() || !mark.is_ascii());
    let is_capitalised =
        token.starts_with(|mark: char| is_letter(mark) && !mark.is_ascii_lowercase());
    // A column may well be called `x` or `#`.
    let is_head = |field: &str| {
        !field.is_empty() && (Cell::of_word(field).is_none() || "xX#".contains(field))
    };
    let mut fields = split.fields(line);
    let (cells, is_name) = match split {
        Split::Chars | Split::Drawn if !token.contains(is_gap) => {
            refuse_if(token.chars().count() == width && !is_word, line)?;
            (token.chars().count(), is_capitalised)
        }
        Split::Chars => return Ok(()),
        Split::Drawn => (line.chars().count(), !token.ends_with(['#', '█'])),
        Split::Words => (
            fields.count(),
            token.contains(char::is_uppercase) || heading(token).is_some(),
        ),
        // Among numbers an empty field is no cell, so it only pads a title.
        Split::Fields(_) if fields.clone().any(str::is_empty) => return Ok(()),
        _ => (
            fields.clone().count(),
            fields.clone().all(is_head) && !fields.all_equal(),
        ),
    };
    if cells == width {
        notes.warn(
            line,
            NoteKind::title(line),
            !is_name && width > 1 && !is_code(line),
        );
    }
    Ok(())
}

/// Refuses nothing but cells after a label, as many as the grid is wide, or ending where its indented rows do.
pub(crate) fn labelled(line: &str, width: usize, is_cell: impl Fn(char) -> bool) -> Parsed<'_, ()> {
    let value = line
        .rsplit_once([':', '='])
        .map_or("", |(_, value)| trim(value));
    let is_cells =
        value.chars().nth(1).is_some() && value.chars().all(|mark| is_gap(mark) || is_cell(mark));
    refuse_if(
        is_cells
            && [value, line.trim_end()]
                .iter()
                .any(|row| row.chars().count() == width),
        line,
    )
}

/// Refuses a row's cells beside a label or a remark, like `Input: 011` or `0 1 1 // top`.
pub(super) fn among_words(title: &str, width: usize) -> Parsed<'_, ()> {
    let (line, has_remark) = (
        trim(title),
        ["<-", "←", " //"].iter().any(|arrow| title.contains(arrow)),
    );
    if line.starts_with('/') || heading(line).is_some() && !has_remark {
        return Ok(());
    }
    let is_parting = |mark| is_gap(mark) || ",;|:=[](){}\"'`".contains(mark);
    let tokens = || line.split(is_parting).filter(|token| !token.is_empty());
    let is_cells = |token: &str| token.chars().all(|mark| Cell::of_char(mark).is_some());
    let is_packed = |token: &str| is_cells(token) && !token.chars().all(char::is_lowercase);
    // As in `Level 10` and `Map 10x10`.
    let is_count = |side: &str| side.len() <= 3 && side.parse::<u32>().is_ok();
    let named = words(line)
        .tuple_windows()
        .filter(|(name, _)| name.ends_with(is_letter));
    let mut numbers = named.map(|(_, number)| number.trim_matches(is_parting));
    let number = numbers.find(|number| {
        number
            .trim_start_matches('#')
            .split(['x', 'X'])
            .all(is_count)
    });
    let packed = tokens()
        .any(|token| is_packed(token) && token.chars().count() == width && Some(token) != number);
    let mut runs =
        tokens().dedup_by_with_count(|a, b| Cell::of_word(a).and(Cell::of_word(b)).is_some());
    labelled(title, width, |mark| Cell::of_char(mark).is_some())?;
    let drawn = has_remark && tokens().next().is_some_and(is_packed);
    refuse_if(
        width > 1 && (packed || drawn || runs.any(|(count, _)| count == width)),
        title,
    )
}
