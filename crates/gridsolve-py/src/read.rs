//! Grids from files and from short texts.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use grid_core::text::{self, Content, Form, Geometry, NoteKind, Reader, Sheet};
use grid_core::{Limit, Mask, Size, Size3, path};
use grid_io::read::ros::OccupancyGrid;
use grid_io::read::{Loaded, Loader, ReadError, Source};
use pyo3::prelude::*;

use crate::array::Array;
use crate::errors::{bad_input, room_for, stopped};
use crate::layout::{GridKind, Layout};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    content: String,
    grid: Option<String>,
    solid: Option<String>,
    floor: Option<String>,
    form: Option<String>,
    skip: Option<usize>,
    threshold: Option<u8>,
    layer: Option<String>,
    unknown_is_open: bool,
    marks: bool,
    many: bool,
}

#[derive(IntoPyObject)]
pub(crate) struct File {
    grids: Vec<FileGrid>,
    notes: Vec<String>,
    /// Whether a start or a goal is named beside a grid, where it is not read.
    names_an_end: bool,
    scan: Option<Scan>,
}

#[derive(IntoPyObject)]
struct FileGrid {
    cells: Cells,
    grid: &'static str,
    title: String,
    starts: Array<i64>,
    goals: Array<i64>,
}

#[derive(IntoPyObject)]
enum Cells {
    Solid(Array<bool>),
    Weights(Array<f32>),
    Labels(Array<i64>),
    /// As code points.
    Letters(Array<u32>),
}

/// What a ROS map says beside its cells.
#[derive(IntoPyObject)]
struct Scan {
    unknown: Array<bool>,
    resolution: f64,
    origin: (f64, f64),
    yaw: f64,
}

#[pyfunction]
pub(crate) fn read(py: Python<'_>, path: PathBuf, options: Options) -> PyResult<File> {
    let loader = loader(&options)?;
    py.detach(|| {
        let source = Source::Path(&path);
        let refusal = |error| refusal(&path, &error);
        if options.many {
            let all = loader.all(source).map_err(refusal)?;
            file(&all, &all.value)
        } else {
            let one = loader.one(source).map_err(refusal)?;
            file(&one, std::slice::from_ref(&one.value))
        }
    })
}

fn loader(options: &Options) -> PyResult<Loader> {
    let mut loader = Loader::new(reader(options)?).unknown_is_open(options.unknown_is_open);
    if let Some(threshold) = options.threshold {
        loader = loader.threshold(threshold);
    }
    if let Some(layer) = &options.layer {
        loader = loader.layer(layer);
    }
    Ok(loader)
}

fn reader(options: &Options) -> PyResult<Reader> {
    let content = match options.content.as_str() {
        "weights" => Content::Weights,
        "labels" => Content::Labels,
        "letters" => Content::Letters,
        _ => Content::Mask,
    };
    let mut reader = Reader::new()
        .content(content)
        .marks(options.marks)
        .many_goals(true);
    if let Some(name) = &options.grid {
        reader = reader.grid(match GridKind::named(name)? {
            GridKind::Squares => text::GridKind::Square,
            GridKind::Hexagons(_) => text::GridKind::Hex,
            GridKind::Cubes => text::GridKind::Cube,
        });
    }
    if let Some(values) = &options.solid {
        reader = reader.solid(values.parse().map_err(bad_input)?);
    }
    if let Some(values) = &options.floor {
        reader = reader.floor(values.parse().map_err(bad_input)?);
    }
    if let Some(name) = &options.form {
        reader = reader.form(form_named(name)?);
    }
    if let Some(lines) = options.skip {
        reader = reader.skip(lines);
    }
    Ok(reader)
}

fn form_named(name: &str) -> PyResult<Form> {
    match name {
        "chars" => Ok(Form::Chars),
        "fields" => Ok(Form::Fields),
        "spaced" => Ok(Form::Spaced),
        _ => Err(bad_input(format_args!(
            "form is chars, fields or spaced, not {name:?}"
        ))),
    }
}

fn refusal(path: &Path, error: &ReadError) -> PyErr {
    if error.is_out_of_memory() {
        stopped(Limit::Memory)
    } else {
        in_file(path, error)
    }
}

fn in_file(path: &Path, cause: impl Display) -> PyErr {
    bad_input(format_args!("{}: {cause}", path.display()))
}

fn file<T>(loaded: &Loaded<T>, sheets: &[Sheet]) -> PyResult<File> {
    let notes = &loaded.notes;
    Ok(File {
        grids: sheets.iter().map(file_grid).collect::<PyResult<_>>()?,
        notes: notes.iter().map(ToString::to_string).collect(),
        names_an_end: notes
            .iter()
            .any(|note| matches!(note.kind, NoteKind::End(_))),
        scan: loaded.ros.as_ref().map(scan),
    })
}

fn file_grid(sheet: &Sheet) -> PyResult<FileGrid> {
    let stacked = sheet.mask.size();
    let layout = layout_of(sheet);
    let room_for_cells = |bytes: usize| room_for(stacked.area().saturating_mul(bytes));
    let cells = if let Some(weights) = sheet.weights() {
        room_for_cells(size_of::<f32>())?;
        Cells::Weights(layout.array(weights.values().to_vec()))
    } else if let Some(labels) = sheet.labels() {
        room_for_cells(size_of::<i64>())?;
        Cells::Labels(layout.array(labels.values().to_vec()))
    } else if let Some(letters) = sheet.letters() {
        room_for_cells(size_of::<u32>())?;
        Cells::Letters(layout.array(letters.map(|&letter| letter.into()).into_values()))
    } else {
        room_for_cells(size_of::<bool>())?;
        Cells::Solid(layout.array(booleans(&sheet.mask)))
    };
    let address = |&cell| Some(layout.size.cell(stacked.index(cell)?));
    Ok(FileGrid {
        cells,
        grid: layout.grid.name(),
        title: sheet.label.clone(),
        starts: layout.cell_array(sheet.starts.iter().filter_map(address)),
        goals: layout.cell_array(sheet.goals.iter().filter_map(address)),
    })
}

fn layout_of(sheet: &Sheet) -> Layout {
    let stacked = sheet.mask.size();
    let flat = |grid| Layout {
        grid,
        size: stacked.into(),
    };
    match sheet.geometry {
        Geometry::Hexagons(hexagons) => flat(GridKind::Hexagons(hexagons)),
        Geometry::Cubes { layers } => Layout {
            grid: GridKind::Cubes,
            size: Size3::new(layers, stacked.height() / layers, stacked.width()),
        },
        _ => flat(GridKind::Squares),
    }
}

fn scan(map: &OccupancyGrid) -> Scan {
    Scan {
        unknown: mask_array(&map.unknown),
        resolution: map.resolution,
        origin: map.origin.into(),
        yaw: map.yaw,
    }
}

fn booleans(mask: &Mask) -> Vec<bool> {
    mask.map(|is_solid| is_solid).into_values()
}

fn mask_array(mask: &Mask) -> Array<bool> {
    let size = mask.size();
    Array::new(&[size.height(), size.width()], booleans(mask))
}

/// Rows joined by `/`, such as `##/#.`.
#[pyfunction]
pub(crate) fn parse_shape(text: &str) -> PyResult<Array<bool>> {
    match Mask::from_slashed(text) {
        Ok(mask) => Ok(mask_array(&mask)),
        Err(error) => Err(bad_input(format_args!("the shape {text:?}: {error}"))),
    }
}

/// The starts and the goals of a Moving AI file, for a map of this size.
#[pyfunction]
pub(crate) fn read_scenarios(
    path: PathBuf,
    height: usize,
    width: usize,
) -> PyResult<(Array<i64>, Array<i64>)> {
    let size = Size::try_new(height, width).ok_or_else(|| bad_input("the map is too large"))?;
    let bytes = grid_io::read::bytes(&path).map_err(|error| in_file(&path, error))?;
    let text = text::decode(&bytes).map_err(|error| in_file(&path, error))?;
    let trips = path::scenarios(&text, size).map_err(|error| in_file(&path, error))?;
    let starts = Array::of_cells(trips.iter().map(|&(start, _)| start));
    let goals = Array::of_cells(trips.iter().map(|&(_, goal)| goal));
    Ok((starts, goals))
}
