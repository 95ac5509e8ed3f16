//! Grids from files.

pub(crate) mod flags;

use std::fmt::Display;
use std::path::Path;

use grid_core::text::{self, Alphabet, Note, NoteKind, ParseError, Reader, Reading, Sheet};
use grid_core::{Grid, Mask};
use itertools::Itertools;
use robot::ros::RosMap;

use crate::args::{Form, Io, Unknown};
use crate::failure::{Failure, name, quote};
use crate::{output, pixels, ros};

pub(crate) struct Input<'a> {
    io: &'a Io,
    max_cells: usize,
    reader: Reader,
    weights: bool,
    has_read_stdin: bool,
    /// Held back until all the input is known to be good, so that bad input gets one message.
    notes: Vec<String>,
    /// The last ROS map that was read.
    scan: Option<RosMap>,
}

impl<'a> Input<'a> {
    /// `files` are all that will be read. An output that is one of them, or cannot be written, is refused now.
    pub(crate) fn new(io: &'a Io, files: &[&Path]) -> Result<Self, Failure> {
        if let Some(svg) = &io.svg {
            grid_io::write::check_output(svg, files)
                .map_err(|error| Failure::new(format_args!("--svg {}: {error}", quote(svg))))?;
        }
        Ok(Self {
            io,
            max_cells: text::MAX_CELLS,
            reader: Reader::new(),
            weights: false,
            has_read_stdin: false,
            notes: Vec::new(),
            scan: None,
        })
    }

    pub(crate) fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    pub(crate) fn with_marks(self) -> Self {
        Self {
            reader: self.reader.marks(true),
            ..self
        }
    }

    /// For a path: any number of goals, and perhaps weights.
    pub(crate) fn with_goals(self, weights: bool) -> Self {
        Self {
            reader: self.reader.many_goals(true).weights(weights),
            weights,
            ..self
        }
    }

    /// The grids of a file that is drawn in letters.
    pub(crate) fn letters(&mut self, path: &Path) -> Result<Vec<Grid<char>>, Failure> {
        let alphabet = Alphabet::new(|mark: char| {
            (mark.is_alphabetic() || ".# ".contains(mark)).then_some(mark)
        });
        let text = self.text(path)?;
        // Empty lines in place of the skipped ones keep the numbers of the others.
        let skip = self.io.spelling.skip.unwrap_or(0);
        let text = text
            .lines()
            .enumerate()
            .map(|(index, line)| {
                if index < skip {
                    ""
                } else {
                    line.trim_end_matches('\t')
                }
            })
            .join("\n");
        let reading = alphabet.padded(true).all(&text).map_err(|error| {
            Failure::in_file(
                path,
                format_args!("{error}; under --letters a cell is a letter, `.`, a space or `#`"),
            )
        })?;
        match reading.notes.first() {
            Some(note) => Err(Failure::in_file(
                path,
                format_args!(
                    "line {0}: under --letters there are no titles; --skip {0} drops it",
                    note.line
                ),
            )),
            None => Ok(reading.value),
        }
    }

    /// A file that holds no grid.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String, Failure> {
        text::decode(&self.bytes(path)?)
            .map(String::from)
            .map_err(|error| Failure::in_file(path, error))
    }

    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Failure> {
        if path == Path::new("-") && std::mem::replace(&mut self.has_read_stdin, true) {
            return Err(Failure::new(
                "standard input can stand for only one of the files",
            ));
        }
        grid_io::read::bytes(path).map_err(|error| Failure::in_file(path, error))
    }

    pub(crate) fn warn(&mut self, path: &Path, warning: impl Display) {
        self.notes
            .push(format!("warning: {}: {warning}", name(path)));
    }

    pub(crate) fn one(&mut self, path: &Path) -> Result<Sheet, Failure> {
        self.read(path, Reader::one, |sheet| sheet)
    }

    pub(crate) fn all(&mut self, path: &Path) -> Result<Vec<Sheet>, Failure> {
        self.read(path, Reader::all, |sheet| vec![sheet])
    }

    pub(crate) fn note(&mut self, path: &Path, note: impl Display) {
        self.notes.push(format!("note: {}: {note}", name(path)));
    }

    /// Prints what the readers skipped or found doubtful.
    pub(crate) fn accept(self) {
        self.notes
            .iter()
            .for_each(|note| output::say(format_args!("{note}")));
    }

    fn read<T>(
        &mut self,
        path: &Path,
        from_text: fn(Reader, &str) -> Result<Reading<T>, ParseError>,
        from_picture: fn(Sheet) -> T,
    ) -> Result<T, Failure> {
        let bytes = self.bytes(path)?;
        if let Some(pixels) = pixels::decode(&bytes, self.max_cells) {
            let pixels = pixels.map_err(|cause| Failure::in_file(path, cause))?;
            if self.weights {
                return Ok(from_picture(pixels.weighted(&self.io.spelling)));
            }
            let (mask, note) = pixels.mask(&self.io.spelling);
            if let Some(note) = note {
                self.note(path, note);
            }
            return Ok(from_picture(mask.into()));
        }
        let text =
            text::decode(&bytes).map_err(|error| Failure::in_text(path, &error, self.weights))?;
        if ros::is_map(path, &text) {
            return self.ros_map(path, &text).map(from_picture);
        }
        let reading = from_text(self.reader(), &text)
            .map_err(|error| Failure::in_text(path, &error, self.weights))?;
        for note in &reading.notes {
            let kind = if note.is_warning { "warning" } else { "note" };
            self.notes
                .push(format!("{kind}: {}: {note}{}", name(path), advice(note)));
        }
        Ok(reading.value)
    }

    fn ros_map(&mut self, path: &Path, text: &str) -> Result<Sheet, Failure> {
        let spelling = &self.io.spelling;
        if self.weights || spelling.solid.or(spelling.floor).is_some() {
            let why = "a ROS map says itself what is solid; for --solid, --floor or --weights, give its picture";
            return Err(Failure::in_file(path, why));
        }
        let (mut scan, is_grey_free) = ros::read(path, text, self.io, self.max_cells)?;
        if is_grey_free {
            self.warn(path, "shade 205, which ROS saves for unknown space, is read as free; `free_thresh: 0.196` makes it unknown");
        }
        if spelling.unknown == Unknown::Open {
            scan.unknown = Mask::new(scan.unknown.size());
        }
        Ok(self.scan.insert(scan).mask().into())
    }

    /// The frame and the unknown cells, if the grid was a ROS map.
    pub(crate) fn take_scan(&mut self) -> Option<RosMap> {
        self.scan.take()
    }

    fn reader(&self) -> Reader {
        let spelling = &self.io.spelling;
        let mut reader = self.reader.max_cells(self.max_cells);
        reader = spelling.solid.map_or(reader, |values| reader.solid(values));
        reader = spelling.floor.map_or(reader, |values| reader.floor(values));
        reader = spelling.skip.map_or(reader, |lines| reader.skip(lines));
        match spelling.form {
            Some(Form::Chars) => reader.form(text::Form::Chars),
            Some(Form::Fields) => reader.form(text::Form::Fields),
            None => reader,
        }
    }
}

/// The flags that settle a note.
fn advice(note: &Note) -> String {
    let line = note.line;
    match &note.kind {
        NoteKind::Title(_) if note.is_warning => {
            format!("; --solid reads it as a row, and --skip {line} drops it")
        }
        NoteKind::MaybeNoRow => {
            format!("; --skip {line} drops it, and --skip {} keeps it", line - 1)
        }
        NoteKind::BlankColumns => "; --form fields reads the spaces as separators".into(),
        NoteKind::Key(key) => format!("; route and path take it as --{}", key.to_lowercase()),
        _ => String::new(),
    }
}
