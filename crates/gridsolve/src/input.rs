//! Grids from files.

use std::fmt::Display;
use std::path::Path;

use grid_core::program;
use grid_core::text::{self, ParseError, Reader, Reading, Sheet};

use crate::args::Io;
use crate::failure::{Failure, name};
use crate::{output, pixels};

pub(crate) struct Input<'a> {
    io: &'a Io,
    max_cells: usize,
    marks: bool,
    has_read_stdin: bool,
    /// Held back until all the input is known to be good, so that bad input gets one message.
    notes: Vec<String>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(io: &'a Io) -> Self {
        Self { io, max_cells: text::MAX_CELLS, marks: false, has_read_stdin: false, notes: Vec::new() }
    }

    pub(crate) fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    pub(crate) fn with_marks(self) -> Self {
        Self { marks: true, ..self }
    }

    pub(crate) fn one(&mut self, path: &Path) -> Result<Sheet, Failure> {
        self.read(path, Reader::one, |sheet| sheet)
    }

    pub(crate) fn all(&mut self, path: &Path) -> Result<Vec<Sheet>, Failure> {
        self.read(path, Reader::all, |sheet| vec![sheet])
    }

    pub(crate) fn note(&mut self, path: &Path, note: impl Display) {
        self.notes.push(format!("{}: {note}", name(path)));
    }

    /// Prints what the readers skipped or found doubtful.
    pub(crate) fn accept(self) {
        self.notes.iter().for_each(|note| output::say(format_args!("note: {note}")));
    }

    fn read<T>(
        &mut self,
        path: &Path,
        from_text: fn(Reader, &str) -> Result<Reading<T>, ParseError>,
        from_picture: fn(Sheet) -> T,
    ) -> Result<T, Failure> {
        if path == Path::new("-") && std::mem::replace(&mut self.has_read_stdin, true) {
            return Err(Failure::new("standard input can stand for only one of the files"));
        }
        let same_file = |svg: &Path| {
            svg.canonicalize()
                .is_ok_and(|svg| svg.is_file() && path.canonicalize().is_ok_and(|path| path == svg))
        };
        if self.io.svg.as_deref().is_some_and(same_file) {
            return Err(Failure::in_file(path, "--svg would overwrite this input"));
        }
        let bytes = program::read(path).map_err(|error| Failure::in_file(path, error))?;
        if let Some(mask) = pixels::read(&bytes, self.io.threshold, self.max_cells) {
            return mask.map(|mask| from_picture(mask.into())).map_err(|cause| Failure::in_file(path, cause));
        }
        let reader = Reader::new().max_cells(self.max_cells).marks(self.marks);
        let reading = text::decode(&bytes)
            .and_then(|text| from_text(reader, &text))
            .map_err(|error| Failure::in_text(path, &error))?;
        for note in &reading.notes {
            self.note(path, note);
        }
        Ok(reading.value)
    }
}
