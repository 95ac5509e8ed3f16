//! Grids from ROS maps.

use std::path::Path;

use robot::ros::{Metadata, RosMap};

use crate::args::Io;
use crate::failure::{Failure, quote};
use crate::pixels;

const FIELDS: [&str; 6] = [
    "image",
    "resolution",
    "origin",
    "negate",
    "occupied_thresh",
    "free_thresh",
];

/// Whether a text is meant as the YAML of a map. A grid may be in a `.yaml` too, or under a title such as `origin:`.
pub(crate) fn is_map(path: &Path, text: &str) -> bool {
    let head = text.get(..1 << 16).unwrap_or(text);
    let is_key = |(at, name): (usize, &str)| {
        head[at + name.len()..]
            .trim_start_matches(['"', '\'', ' '])
            .starts_with(':')
    };
    let named = FIELDS
        .iter()
        .filter(|name| head.match_indices(*name).any(is_key))
        .count();
    let is_yaml = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"));
    named >= 4 || is_yaml && (named >= 2 || named == 1 && text.parse::<grid_core::Mask>().is_err())
}

/// The map, and whether the grey that ROS saves for unknown space is read as free.
pub(crate) fn read(
    path: &Path,
    text: &str,
    io: &Io,
    max_cells: usize,
) -> Result<(RosMap, bool), Failure> {
    let metadata: Metadata = text
        .parse()
        .map_err(|error| Failure::in_file(path, error))?;
    let image = metadata.image(path);
    let failed = |why: &dyn std::fmt::Display| {
        Failure::in_file(path, format_args!("its picture {}: {why}", quote(&image)))
    };
    if let Some(svg) = &io.svg {
        grid_io::write::check_output(svg, &[&image])
            .map_err(|error| failed(&format_args!("--svg {}: {error}", quote(svg))))?;
    }
    // To `read`, a bare `-` would be standard input.
    let bytes =
        grid_io::read::bytes(Path::new(".").join(&image)).map_err(|error| failed(&error))?;
    let pixels = pixels::decode(&bytes, max_cells)
        .unwrap_or_else(|| Err("it is no PGM, PNG, BMP, JPEG or TIFF".into()));
    let pixels = pixels.map_err(|why| failed(&why))?;
    let mut grey = None;
    let scan = metadata.map(pixels.size(), |cell| {
        let pixel = pixels.rgba(cell);
        grey = grey.or((pixel == [205, 205, 205, 255]).then_some(cell));
        pixel
    });
    let is_grey_free =
        grey.is_some_and(|cell| scan.occupied.is_open(cell) && scan.unknown.is_open(cell));
    Ok((scan, is_grey_free))
}
