//! Parts a stretch of row-like lines into grids, and finds their size headers and heads.

use super::header::Header;
use super::{doubt, first_line, heads};
use crate::Size;
use crate::text::cell::is_plain_cell;
use crate::text::error::{Doubt, Parsed};
use crate::text::forms::rows;
use crate::text::forms::split::{Split, blanks_are_cells, is_void, spells_both};
use crate::text::lines::{below, filled, is_blank, lines, span};
use crate::text::options::{Content, Options};
use crate::text::sheet::Sheet;

/// The longest stretches of lines that no line `parts`, and that have something on them.
pub(super) fn stretches(
    text: &str,
    parts: impl Fn(&str) -> bool + Clone,
) -> impl Iterator<Item = &str> + Clone {
    let mut lines = lines(text);
    let next_stretch = move || {
        let first = lines.find(|line| !parts(line))?;
        let last = lines.by_ref().take_while(|line| !parts(line)).last();
        Some(span(text, first, last.unwrap_or(first)))
    };
    std::iter::from_fn(next_stretch).filter(|stretch| !stretch.trim_start().is_empty())
}

/// Empty lines part grids. So do lines of spaces or of separators, except where those are cells.
pub(super) fn blocks<'t>(
    text: &'t str,
    options: &'t Options,
) -> impl Iterator<Item = &'t str> + Clone {
    let is_spelt = spells_both(lines(text), options);
    let may_have_any_blanks =
        options.content == Content::Letters || options.takes_any_cell() && !is_spelt;
    stretches(text, str::is_empty).flat_map(move |stretch| {
        let header = lines(stretch).next().and_then(Header::parse);
        let header_lines = usize::from(header.is_some_and(|header| header.line != "1"));
        let keeps_blanks =
            may_have_any_blanks || blanks_are_cells(lines(stretch).skip(header_lines));
        stretches(stretch, move |line| {
            !keeps_blanks && (is_blank(line) || is_spelt && is_void(line))
        })
    })
}

/// A grid of rows.
pub(super) struct Block<'t> {
    pub(super) sheet: Sheet,
    pub(super) split: Split,
    /// The line of column heads that was left out, with any index column.
    pub(super) heads: Option<&'t str>,
}

impl<'t> Block<'t> {
    /// Reads one grid. Its first line is a header or heads only if it does not fit as a row.
    pub(super) fn read(
        text: &'t str,
        title: Option<&'t str>,
        options: &'t Options,
    ) -> Parsed<'t, Self> {
        let first = lines(text).find(|line| !is_blank(line)).unwrap_or(text);
        let rest = below(text, first);
        if !options.takes_headers() || rest.trim_start().is_empty() {
            return Self::read_rows(text, title, options);
        }
        let header = Header::parse(first);
        if !options.is_binary() {
            if let Some(header) = header
                && let Ok(block) = Self::read_rows(rest, None, options)
                && first_line::is_header(header, block.size(), block.split, options)?
            {
                return Ok(block);
            }
            first_line::refuse_heads(first, rest, options)?;
        }
        if options.takes_any_cell() {
            first_line::refuse_uneven(first, rest, options)?;
            return Self::read_rows(text, None, options);
        }
        let as_row = match Self::read_rows(text, title, options) {
            Ok(block) => return Ok(block),
            Err(fault) => fault,
        };
        if let Some(header) = header {
            return header.above(
                Self::read_rows(rest, None, options),
                Self::size,
                as_row,
                text,
            );
        }
        let split = Split::detect(&lines(first), options);
        if !heads::are_heads(first, split) {
            return Err(as_row);
        }
        let block = Self::read_rows(rest, Some(first), options)?;
        if heads::named(first, split).count() != block.size().width() {
            return Err(as_row);
        }
        Ok(Self {
            heads: Some(first),
            ..block
        })
    }

    /// Every line is a row. The line `above` them may show that their first column is an index.
    pub(super) fn read_rows(
        text: &'t str,
        above: Option<&'t str>,
        options: &'t Options,
    ) -> Parsed<'t, Self> {
        let split = Split::detect(&lines(text), options);
        let has_index = |heads: &&'t str| heads::has_index(heads, filled(lines(text)), split);
        let heads = above.filter(|_| options.takes_titles()).filter(has_index);
        let sheet = rows::read(lines(text), split, heads.is_some(), text, options)?;
        Ok(Self {
            sheet,
            split,
            heads,
        })
    }

    pub(super) fn size(&self) -> Size {
        self.sheet.mask.size()
    }

    /// Refuses a title that could be a row of this grid, and a first row that could be none.
    /// `rows` and `title` are slices of `text`.
    pub(super) fn refuse_doubts(
        &self,
        text: &'t str,
        rows: &'t str,
        title: Option<&'t str>,
    ) -> Parsed<'t, ()> {
        let first = lines(rows).next().unwrap_or(rows);
        match (self.heads, title) {
            (Some(heads), _) => {
                // An index of only 0 and 1, under words that could be an indented title, passes for cells.
                let is_doubtful = title == Some(heads)
                    && self.size().height() <= 2
                    && self.split == Split::Words
                    && !heads.contains('"');
                if is_doubtful {
                    return Err(Doubt::Index.at(heads));
                }
            }
            (None, Some(title)) => {
                let width = self.size().width();
                doubt::refuse_row_among_words(title, width)?;
                let is_double_spaced = rows.contains("\n\n") || rows.contains("\n\r\n");
                let touches = is_double_spaced || lines(span(text, title, first)).nth(2).is_none();
                if touches || self.split == Split::Chars && !title.contains(char::is_lowercase) {
                    doubt::refuse_if_as_wide(title, self.split, width, is_plain_cell)?;
                }
                if touches && is_void(first) && matches!(self.split, Split::Crosses(_)) {
                    return Err(Doubt::RowOrSpacer.at(first));
                }
            }
            (None, None) => {}
        }
        if self.sheet.weights().is_none() && self.has_numbered_columns(rows) {
            return Err(Doubt::RowOrHeads.at(first));
        }
        Ok(())
    }

    /// Whether `0,1` stands above two columns of cells that are spelt otherwise, such as `True`.
    fn has_numbered_columns(&self, text: &str) -> bool {
        let mut rows = filled(lines(text)).map(|row| self.split.fields(row));
        let is_spelt_otherwise = |field: &str| field.len() > 1 && field.parse::<i64>().is_err();
        !self.split.is_by_character()
            && rows.next().is_some_and(|first| first.eq(["0", "1"]))
            && rows
                .next()
                .is_some_and(|mut second| second.any(is_spelt_otherwise))
    }
}
