//! Refuses a skipped line that may belong to the grid beside it. Only the grid's size can tell.

use itertools::Itertools;

use super::Cause;
use super::cell::{Cell, unquote};
use super::error::Parsed;
use super::lines::{is_gap, lines, trim, words};
use super::title::heading;
use crate::{Mask, Pos};

const BESIDE_TEXT: &str =
    "this line holds cells beside other text: it could be a title, or a row of the grid";

fn refuse_if<'t>(doubtful: bool, why: &str, line: &'t str) -> Parsed<'t, ()> {
    if doubtful { Err(Cause::Ambiguous(why.into()).at(trim(line))) } else { Ok(()) }
}

/// One token exactly as wide as the grid, like `WBWB`, unless it can be spoken.
pub(super) fn unknown_cells(title: &str, width: usize) -> Parsed<'_, ()> {
    let token = trim(title);
    let name = token.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ':');
    let spoken = name.chars().all(|mark| mark.is_alphabetic() || mark == '_')
        && name.contains(|mark: char| "aeiouy".contains(mark) || !mark.is_ascii())
        && name.chars().unique().count() >= name.chars().count().min(3);
    let why = "this line is as wide as the grid: it could be a title, or a row of unknown cells";
    refuse_if(token.chars().count() == width && !token.contains(is_gap) && !spoken, why, title)
}

/// Nothing but cells after a label, as many as the grid is wide, or ending where its indented rows do.
pub(super) fn labelled(title: &str, width: usize, is_cell: impl Fn(char) -> bool) -> Parsed<'_, ()> {
    let value = title.rsplit_once([':', '=']).map_or("", |(_, value)| trim(value));
    let is_cells = value.chars().nth(1).is_some() && value.chars().all(|mark| is_gap(mark) || is_cell(mark));
    let fits = [value, title.trim_end()].iter().any(|row| row.chars().count() == width);
    refuse_if(is_cells && fits, BESIDE_TEXT, title)
}

/// A row's worth of cells beside a label or a remark, like `Input: 011` or `0 1 1 // top`, or fields of which some
/// are cells, like `wall,wall,0`.
pub(super) fn among_words(title: &str, width: usize) -> Parsed<'_, ()> {
    let line = trim(title);
    if line.starts_with('/') || heading(line).is_some() && !has_remark(line) {
        return Ok(());
    }
    let tokens = || {
        line.split(|mark| is_gap(mark) || ",;|:=[](){}\"'`".contains(mark)).filter(|token| !token.is_empty())
    };
    let is_packed = |token: &str| {
        token.chars().all(|mark| Cell::of_char(mark).is_some()) && !token.chars().all(char::is_lowercase)
    };
    // As in `Level 10`.
    let numbering = words(line).tuple_windows().find_map(|(name, number)| {
        let number = number.trim_end_matches(':');
        let digits = number.trim_start_matches('#');
        let counts = digits.len() <= 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
        (name.ends_with(char::is_alphabetic) && counts).then_some(number)
    });
    let packed =
        tokens().any(|token| is_packed(token) && token.chars().count() == width && Some(token) != numbering);
    let runs = tokens().dedup_by_with_count(|a, b| Cell::of_word(a).is_some() && Cell::of_word(b).is_some());
    let spaced = runs.into_iter().any(|(count, _)| count == width);
    let fields = || line.trim_matches('|').split([',', ';', '|', '\t']).map(|field| unquote(trim(field)));
    // A column may well be called `x` or `#`.
    let is_value =
        |field: &str| Cell::of_word(field).is_some_and(|cell| !cell.is_mark()) && !"xX#".contains(field);
    let mixed = fields().count() == width && fields().any(is_value);
    let drawn = has_remark(line) && tokens().next().is_some_and(is_packed);
    labelled(title, width, |mark| Cell::of_char(mark).is_some())?;
    refuse_if(width > 1 && (packed || spaced || mixed || drawn), BESIDE_TEXT, title)
}

fn has_remark(line: &str) -> bool {
    ["<-", "←", " //"].iter().any(|arrow| line.contains(arrow))
}

/// The head of a data frame, whose first column has no name or an index's. Only an index of 0 and 1 passes for cells.
pub(super) fn index_column<'t>(title: &'t str, block: &str, mask: &Mask) -> Parsed<'t, ()> {
    let parts = |mark| is_gap(mark) || ",;|".contains(mark);
    let lead = |line: &str| line.chars().take_while(|&mark| parts(mark) || mark == '"').count();
    let first = lines(block).next().unwrap_or(block);
    let counts_rows = mask.size().height() <= 2 && !mask[Pos::ORIGIN] && !mask.is_open(Pos::new(1, 0));
    let is_delimited = title.contains([',', ';', '|', '\t']);
    let names = title.split(|mark| parts(mark) && !(is_delimited && mark == ' '));
    let names = names.map(|name| unquote(trim(name))).filter(|name| !name.is_empty());
    let says_index =
        |name: &str| ["index", "id", "row", "Unnamed: 0"].iter().any(|word| word.eq_ignore_ascii_case(name));
    let is_named = is_delimited && names.clone().next().is_some_and(says_index);
    let lacks_one =
        names.count() + 1 == mask.size().width() && lead(title) > lead(first) && trim(first).contains(parts);
    refuse_if(
        counts_rows && (lacks_one || is_named),
        "the first column could be cells, or the table's index",
        title,
    )
}
