//! The grids that have been found in a text, and what lies between them.

use hashbrown::HashSet;

use super::{ends, layers};
use crate::text::error::Parsed;
use crate::text::forms::lists;
use crate::text::lines::{after, offset, split_line, suffix};
use crate::text::notes::Notebook;
use crate::text::options::Options;
use crate::text::sheet::Sheet;

pub(super) struct Found<'t> {
    options: &'t Options,
    pub(super) sheets: Vec<Sheet>,
    /// Each grid's slice of the text.
    places: Vec<&'t str>,
    /// The text before each grid, back to the one before it.
    gaps: Vec<&'t str>,
    /// The text after the last grid.
    tail: &'t str,
    cells: usize,
    /// How many of the grids are drawings.
    pub(super) drawings: usize,
}

impl<'t> Found<'t> {
    pub(super) fn new(text: &'t str, options: &'t Options) -> Self {
        Self {
            options,
            sheets: Vec::new(),
            places: Vec::new(),
            gaps: Vec::new(),
            tail: text,
            cells: 0,
            drawings: 0,
        }
    }

    /// Takes the next grid, which is the slice `at` of the text.
    pub(super) fn add(&mut self, mut sheet: Sheet, at: &'t str) -> Parsed<'t, ()> {
        self.cells += sheet.mask.size().area();
        self.options
            .check_totals(self.sheets.len() + 1, self.cells, at)?;
        let gap = &self.tail[..offset(self.tail, at)];
        // What follows a grid on its last line speaks of that grid.
        let own_lines = match split_line(gap) {
            Some((line, below)) if !self.sheets.is_empty() && line != gap => below,
            _ => gap,
        };
        sheet.label = suffix(own_lines.trim(), 256).into();
        self.sheets.push(sheet);
        self.places.push(at);
        self.gaps.push(gap);
        self.tail = after(self.tail, at);
        Ok(())
    }

    /// Refuses code that may change a list after it is written.
    pub(super) fn refuse_later_changes(&self) -> Parsed<'t, ()> {
        let mut variables = HashSet::new();
        for &gap in &self.gaps {
            let declared: Vec<&str> = lists::variables_declared(gap).collect();
            // A name that is given to the next grid is no change of an earlier one.
            let code = declared
                .first()
                .map_or(gap, |name| &gap[..offset(gap, name)]);
            if !variables.is_empty() {
                lists::refuse_later_changes(code, &mut variables)?;
            }
            variables.extend(declared);
        }
        lists::refuse_later_changes(self.tail, &mut variables)
    }

    pub(super) fn note_ends(&self, notebook: &mut Notebook<'t>) {
        for gap in self.gaps.iter().chain([&self.tail]) {
            ends::note_ends(gap, notebook);
        }
    }

    /// The grids, or the one grid of cubes whose layers they are.
    pub(super) fn finish(self) -> Parsed<'t, Vec<Sheet>> {
        if !self.options.is_cube() || self.sheets.len() < 2 {
            return Ok(self.sheets);
        }
        let are_drawn = self.drawings == self.sheets.len();
        Ok(vec![layers::stack(
            &self.sheets,
            &self.places,
            are_drawn,
            self.options,
        )?])
    }
}
