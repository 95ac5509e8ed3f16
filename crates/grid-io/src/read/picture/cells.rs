//! From pixels to cells: by darkness, or by value.

use grid_core::text::{Content, Geometry, Reader, Sheet, Values};
use itertools::Itertools;

use super::pixels::{Coding, Picture, Pixel};
use crate::read::claims::unsupported;
use crate::read::error::ReadError;

const DEFAULT_THRESHOLD: u8 = 128;

pub(in crate::read) struct PictureSheet {
    pub(in crate::read) sheet: Sheet,
    /// Whether darkness decided what is solid.
    pub(in crate::read) is_shaded: bool,
}

pub(super) fn read(
    picture: &Picture,
    reader: &Reader,
    threshold: Option<u8>,
) -> Result<PictureSheet, ReadError> {
    let content = reader.cell_content();
    let is_settled = threshold.is_some() || reader.listed().is_some() || content == Content::Labels;
    if !is_settled && is_ros_scan(picture) {
        return Err(ReadError::ScanWithoutYaml);
    }
    if content != Content::Mask || reader.listed().is_some() {
        return Ok(PictureSheet {
            sheet: by_value(picture, reader)?,
            is_shaded: false,
        });
    }
    let mask = picture.darker_than(threshold.unwrap_or(DEFAULT_THRESHOLD));
    let is_uniform = mask.count_solid() == 0 || mask.count_open() == 0;
    if !is_settled && is_uniform && !picture.pixels().all_equal() {
        return Err(ReadError::ShadesOnOneSide);
    }
    Ok(PictureSheet {
        sheet: reader.sheet_of(mask),
        is_shaded: true,
    })
}

/// Whether its shades are 0, 205, and 254 or 255.
fn is_ros_scan(picture: &Picture) -> bool {
    let mut has_occupied = false;
    let mut has_unknown = false;
    let mut has_free = false;
    for pixel in picture.pixels() {
        match pixel.map(|pixel| pixel.rgb) {
            Some([0, 0, 0]) => has_occupied = true,
            Some([205, 205, 205]) => has_unknown = true,
            Some([254, 254, 254] | [255, 255, 255]) => has_free = true,
            _ => return false,
        }
    }
    has_occupied && has_unknown && has_free
}

fn by_value(picture: &Picture, reader: &Reader) -> Result<Sheet, ReadError> {
    let content = reader.cell_content();
    let colour = picture.image.color();
    if content == Content::Labels && colour.has_color() && colour.bytes_per_pixel() > 4 {
        return Err(unsupported(
            "labels in colours of 16 bits; save them in grey",
        ));
    }
    // Two colours may have one luma, so as labels they are numbered 0xRRGGBB.
    let numbers_colours = content == Content::Labels
        && !matches!(picture.coding, Coding::Palette(_))
        && picture.pixels().flatten().any(|pixel| !pixel.is_grey());
    let no_data = picture.no_data.filter(|_| content != Content::Mask);
    let value_of = move |pixel: Pixel| {
        let [red, green, blue] = pixel.rgb;
        match f64::from(pixel.value) {
            _ if numbers_colours => f64::from(u32::from_be_bytes([0, red, green, blue])),
            value if Some(value) == no_data => 0.0,
            value => value,
        }
    };
    let values = picture.pixels().map(|pixel| pixel.map(value_of));
    // Under weights the listed values only add to the walls, so a map may well have none of them.
    if let Some(listed) = reader.listed().filter(|_| content != Content::Weights) {
        require_listed_shade(&values, listed)?;
    }
    Ok(reader.array(picture.size(), Geometry::Squares, values)?)
}

fn require_listed_shade(
    values: &(impl Iterator<Item = Option<f64>> + Clone),
    listed: &Values,
) -> Result<(), ReadError> {
    if values.clone().all_equal() || values.clone().flatten().any(|value| listed.contains(value)) {
        return Ok(());
    }
    let shades = values
        .clone()
        .flatten()
        .map(|value| value as u32)
        .dedup()
        .unique();
    Err(ReadError::NoListedShade(shades.take(8).sorted().join(", ")))
}
