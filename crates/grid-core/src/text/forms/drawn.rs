//! A drawing: a space is a cell, and short rows are padded.
//!
//! ```text
//! ####        # # # #        # # # #
//! #  #        #     #         #   # #
//! dense       spaced         staggered, of hexagons
//! ```

use crate::Hexagons;
use crate::text::cell::Cell;
use crate::text::error::{Cause, Doubt, Parsed};
use crate::text::lines::{Lines, is_blank, is_gap, is_space, length, marks};
use crate::text::options::{Form, Options};
use crate::text::sheet::{Geometry, Sheet};
use crate::text::sink::Sink;

/// Which characters of a row are its cells.
#[derive(Clone, Copy)]
enum Spacing {
    Dense,
    /// Every second one, from this column, 0 or 1.
    Spaced(usize),
    /// The same in even rows, and from the other column in odd rows.
    Staggered(usize),
}

impl Spacing {
    fn step(self) -> usize {
        match self {
            Self::Dense => 1,
            Self::Spaced(_) | Self::Staggered(_) => 2,
        }
    }

    fn first_column(self, row: usize) -> usize {
        match self {
            Self::Dense => 0,
            Self::Spaced(first) => first,
            Self::Staggered(first) => (first + row) % 2,
        }
    }

    fn cells_in(self, row: usize, line: &str) -> usize {
        length(line)
            .saturating_sub(self.first_column(row))
            .div_ceil(self.step())
    }

    /// The first character that stands between the cells of this spacing.
    fn first_misfit<'t>(self, rows: impl Lines<'t>) -> Option<&'t str> {
        rows.enumerate().find_map(|(row, line)| {
            let mut between = marks(line).skip(1 - self.first_column(row)).step_by(2);
            between.find_map(|(mark, word)| (!is_gap(mark)).then_some(word))
        })
    }
}

pub(super) fn read<'t>(
    lines: impl Lines<'t>,
    at: &'t str,
    options: &'t Options,
) -> Parsed<'t, Sheet> {
    let marked = lines.clone().filter(|line| !is_blank(line));
    let longest = marked
        .map(length)
        .max()
        .or_else(|| lines.clone().map(length).max());
    let longest = longest.unwrap_or(0);
    refuse_short_blank_line(lines.clone(), longest)?;
    let rows = lines.filter(move |line| !is_blank(line) || length(line) >= longest);
    let height = rows.clone().count();
    // However it is spaced, a drawing has at least this many cells.
    options.check_cells(height.saturating_mul(longest / 2), at)?;

    let spacing = spacing(&rows, longest, options)?;
    let marked = rows.clone().enumerate().filter(|(_, line)| !is_blank(line));
    let widths = marked.map(|(row, line)| spacing.cells_in(row, line));
    let width = widths.max().unwrap_or(longest);
    options.check_cells(height.saturating_mul(width), at)?;

    let blank = options.cell(" ").unwrap_or(Cell::Open);
    let mut sink = Sink::new(options);
    for (row, line) in rows.enumerate() {
        match spacing {
            _ if is_blank(line) => {}
            Spacing::Dense => push_cells(marks(line), blank, &mut sink)?,
            _ => {
                let cells = marks(line).skip(spacing.first_column(row)).step_by(2);
                push_cells(cells, blank, &mut sink)?;
            }
        }
        sink.pad(width, blank, line)?;
        sink.end_row(line)?;
    }
    let mut sheet = sink.finish(at)?;
    if matches!(spacing, Spacing::Staggered(1)) {
        sheet.geometry = Geometry::Hexagons(Hexagons::EvenRows);
    }
    Ok(sheet)
}

fn push_cells<'t>(
    cells: impl Iterator<Item = (char, &'t str)>,
    blank: Cell,
    sink: &mut Sink<'t>,
) -> Parsed<'t, ()> {
    for (mark, word) in cells {
        if is_space(mark) {
            sink.push(blank, word)?;
        } else {
            sink.word(word)?;
        }
    }
    Ok(())
}

fn refuse_short_blank_line<'t>(lines: impl Lines<'t>, width: usize) -> Parsed<'t, ()> {
    let mut short_line = None;
    for line in lines.skip_while(|line| is_blank(line)) {
        if is_blank(line) {
            if !line.is_empty() && length(line) < width {
                short_line.get_or_insert(line);
            }
        } else if let Some(short_line) = short_line {
            return Err(Doubt::ShortBlankLine.at(short_line));
        }
    }
    Ok(())
}

fn spacing<'t>(rows: &impl Lines<'t>, longest: usize, options: &Options) -> Parsed<'t, Spacing> {
    let Some(first_marked) = rows.clone().find(|line| !is_blank(line)) else {
        return Ok(Spacing::Dense);
    };
    if options.form == Some(Form::Chars) {
        return Ok(Spacing::Dense);
    }
    let fits = |spacing: &Spacing| spacing.first_misfit(rows.clone()).is_none();
    if options.is_hex() {
        if let Some(staggered) = [Spacing::Staggered(0), Spacing::Staggered(1)]
            .into_iter()
            .find(fits)
        {
            return Ok(staggered);
        }
        refuse_indented_rows(rows)?;
    }
    if options.form == Some(Form::Spaced) {
        let first_column = first_marked
            .chars()
            .take_while(|&mark| is_gap(mark))
            .count()
            % 2;
        let spaced = Spacing::Spaced(first_column);
        return match spaced.first_misfit(rows.clone()) {
            Some(misfit) => {
                Err(Cause::Drawing("this stands between the spaced columns").at(misfit))
            }
            None => Ok(spaced),
        };
    }
    if longest > 2 && [Spacing::Spaced(0), Spacing::Spaced(1)].iter().any(fits) {
        return Err(Doubt::BlankColumns.at(first_marked));
    }
    Ok(Spacing::Dense)
}

/// Odd rows of hexagons stand further right anyway, so a space before each may only show that.
fn refuse_indented_rows<'t>(rows: &impl Lines<'t>) -> Parsed<'t, ()> {
    let mut numbered = rows.clone().enumerate();
    let only_odd_rows_are_indented =
        numbered.all(|(row, line)| line.starts_with(is_space) == (row % 2 == 1));
    match rows.clone().nth(1) {
        Some(second) if only_odd_rows_are_indented => Err(Doubt::IndentedOrOpen.at(second)),
        _ => Ok(()),
    }
}
