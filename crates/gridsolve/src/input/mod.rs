//! Grids from the files that a subcommand is given.

mod advice;
pub(crate) mod flags;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use grid_core::text::{self, Content, Geometry, GridKind, Note, NoteKind, Reader, Sheet};
use grid_core::{Grid, Pos};
use grid_io::read::{Loaded, Loader, ReadError, Source};
use robot::ros::{OccupancyGrid, RosMap};

use crate::args::Io;
use crate::failure::{Failure, name};
use crate::output;
use advice::Asked;
use flags::GridFlag;

pub(crate) struct Input<'a> {
    io: &'a Io,
    reader: Reader,
    /// `None` until the flag or a file has said which.
    grid: Option<GridKind>,
    /// Whether a start or a goal that is named beside a grid would be wrongly passed over.
    needs_ends: bool,
    has_read_stdin: bool,
    /// Held back until all the input is known to be good, so that bad input gets one message.
    notes: Vec<HeldNote>,
    was_shaded: bool,
    ros: Option<OccupancyGrid>,
}

struct HeldNote {
    path: PathBuf,
    text: String,
    /// The title that it tells of, if it does.
    title: Option<String>,
}

/// A grid that is drawn in letters.
pub(crate) struct Lettered {
    /// Each is a letter, `.` or `#`.
    pub(crate) letters: Grid<char>,
    pub(crate) geometry: Geometry,
}

impl<'a> Input<'a> {
    /// `files` are all that will be read. An output that is one of them, or cannot be written, is
    /// refused now.
    pub(crate) fn new(io: &'a Io, files: &[&Path]) -> Result<Self, Failure> {
        io.check_outputs(files)?;
        Ok(Self {
            io,
            reader: Reader::new(),
            grid: Some(GridKind::Square),
            needs_ends: false,
            has_read_stdin: false,
            notes: Vec::new(),
            was_shaded: false,
            ros: None,
        })
    }

    pub(crate) fn max_cells(mut self, max_cells: usize) -> Self {
        self.reader = self.reader.max_cells(max_cells);
        self
    }

    pub(crate) fn with_marks(mut self) -> Self {
        self.reader = self.reader.marks(true);
        self
    }

    /// For a path: any number of goals, and perhaps weights.
    pub(crate) fn with_goals(mut self, has_weights: bool) -> Self {
        self.reader = self.reader.many_goals(true);
        if has_weights {
            self.reader = self.reader.content(Content::Weights);
        }
        self
    }

    pub(crate) fn with_labels(mut self, has_labels: bool) -> Self {
        if has_labels {
            self.reader = self.reader.content(Content::Labels);
        }
        self
    }

    /// Reads hexagons and cubes too. Without the flag, the first file settles the grid of the rest.
    pub(crate) fn with_grid(mut self, flag: &GridFlag) -> Self {
        self.grid = flag.kind();
        self
    }

    pub(crate) fn set_grid(&mut self, kind: GridKind) {
        self.grid = Some(kind);
    }

    pub(crate) fn with_thin_walls(mut self) -> Self {
        self.reader = self.reader.thin_walls(true);
        self
    }

    /// Refuses a start or a goal that is named beside the grid, unless flags give all that is needed.
    pub(crate) fn with_ends(mut self, are_given: bool) -> Self {
        self.needs_ends = !are_given;
        self
    }

    pub(crate) fn one(&mut self, path: &Path) -> Result<Sheet, Failure> {
        let loaded = self.load(path, self.reader.clone(), Loader::one)?;
        self.take_notes(path, &loaded.notes)?;
        self.settle_grid(&loaded.value);
        Ok(loaded.value)
    }

    pub(crate) fn all(&mut self, path: &Path) -> Result<Vec<Sheet>, Failure> {
        self.all_by(path, self.reader.clone())
    }

    /// The grids of a file that is drawn in letters.
    pub(crate) fn lettered(&mut self, path: &Path) -> Result<Vec<Lettered>, Failure> {
        if self.io.spelling.lists_values() {
            return Err(Failure::new(
                "under --letters a cell is a letter, so --solid and --floor have no meaning",
            ));
        }
        let sheets = self.all_by(path, self.reader.clone().content(Content::Letters))?;
        let lettered = |sheet: Sheet| Lettered {
            letters: sheet.letters().cloned().unwrap_or_default(),
            geometry: sheet.geometry,
        };
        Ok(sheets.into_iter().map(lettered).collect())
    }

    /// A file that holds no grid.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String, Failure> {
        self.claim_stdin(path)?;
        let read = || -> Result<String, ReadError> {
            Ok(text::decode(&grid_io::read::bytes(path)?)?.into_owned())
        };
        read().map_err(|error| self.refusal(path, &error, &self.reader))
    }

    /// Whether the last grid was a picture whose dark pixels are the solid cells.
    pub(crate) fn was_shaded(&self) -> bool {
        self.was_shaded
    }

    /// The frame and the unknown cells, if the last grid, which came from `path`, was a ROS map.
    pub(crate) fn ros_map(&mut self, path: &Path) -> Result<Option<RosMap>, Failure> {
        let map = self.ros.take().map(RosMap::try_from).transpose();
        map.map_err(|error| Failure::in_file(path, error))
    }

    pub(crate) fn note(&mut self, path: &Path, note: impl Display) {
        self.hold(path, &note, None);
    }

    /// Withdraws the notes about skipped titles that serve as names.
    pub(crate) fn use_titles(&mut self, path: &Path, is_used: impl Fn(&str) -> bool) {
        self.notes
            .retain(|note| note.path != path || !note.title.as_deref().is_some_and(&is_used));
    }

    /// Prints what the readers skipped.
    pub(crate) fn accept(self) {
        for note in &self.notes {
            output::say(format_args!("note: {}: {}", name(&note.path), note.text));
        }
    }

    fn all_by(&mut self, path: &Path, reader: Reader) -> Result<Vec<Sheet>, Failure> {
        let loaded = self.load(path, reader, Loader::all)?;
        self.take_notes(path, &loaded.notes)?;
        self.settle_grid(&loaded.value[0]);
        Ok(loaded.value)
    }

    fn load<T>(
        &mut self,
        path: &Path,
        mut reader: Reader,
        load: fn(&Loader, Source<'_>) -> Result<Loaded<T>, ReadError>,
    ) -> Result<Loaded<T>, Failure> {
        self.claim_stdin(path)?;
        if let Some(kind) = self.grid {
            reader = reader.grid(kind);
        }
        let mut loaded = load(&self.io.spelling.loader(reader.clone()), Source::Path(path))
            .map_err(|error| self.refusal(path, &error, &reader))?;
        if let Some(ros) = &loaded.ros {
            self.io.check_outputs(&[&ros.picture])?;
        }
        if loaded.corner != Pos::ORIGIN {
            let Pos { row, col } = loaded.corner;
            self.note(
                path,
                format_args!("the cell 0,0 is the map's tile at x {col}, y {row}"),
            );
        }
        self.was_shaded = loaded.is_shaded;
        self.ros = loaded.ros.take();
        Ok(loaded)
    }

    fn refusal(&self, path: &Path, error: &ReadError, reader: &Reader) -> Failure {
        let asked = Asked {
            content: reader.cell_content(),
            may_be_cubes: self.grid.is_none(),
        };
        advice::refusal(path, error, asked)
    }

    fn claim_stdin(&mut self, path: &Path) -> Result<(), Failure> {
        if path == Path::new("-") && std::mem::replace(&mut self.has_read_stdin, true) {
            return Err(Failure::new(
                "standard input can stand for only one of the files",
            ));
        }
        Ok(())
    }

    fn take_notes(&mut self, path: &Path, notes: &[Note]) -> Result<(), Failure> {
        for note in notes {
            match &note.kind {
                NoteKind::End(end) if self.needs_ends => {
                    let line = note.line;
                    let why = format!(
                        "line {line}: {end:?} is named beside the grid, and may be x,y or row,column; give --start and --goal as ROW,COL"
                    );
                    return Err(Failure::in_file(path, why));
                }
                NoteKind::End(_) => {}
                NoteKind::Title(title) => self.hold(path, note, Some(title.clone())),
                _ => self.hold(path, note, None),
            }
        }
        Ok(())
    }

    fn hold(&mut self, path: &Path, note: &dyn Display, title: Option<String>) {
        self.notes.push(HeldNote {
            path: path.into(),
            text: note.to_string(),
            title,
        });
    }

    fn settle_grid(&mut self, sheet: &Sheet) {
        self.grid = Some(match sheet.geometry {
            Geometry::Squares | Geometry::ThinWalls(_) => GridKind::Square,
            Geometry::Hexagons(_) => GridKind::Hex,
            Geometry::Cubes { .. } => GridKind::Cube,
        });
    }
}
