//! What all decoders of the `image` crate share.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::pixels::{Coding, Picture};
use crate::read::claims::{self, damaged, unsupported};
use crate::read::error::ReadError;

pub(super) fn failure(error: ImageError) -> ReadError {
    match error {
        ImageError::Unsupported(what) => {
            unsupported(format_args!("{what}; save the picture as PNG"))
        }
        ImageError::Limits(_) => ReadError::NoMemory,
        _ => damaged(error),
    }
}

pub(super) fn by_format(
    bytes: &[u8],
    format: ImageFormat,
    max_cells: usize,
) -> Result<Picture, ReadError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The default is below what `max_cells` pixels take: this is twice that, and the file.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some((16 * max_cells as u64).max(1 << 28) + bytes.len() as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(failure)?;
    let orientation = match format {
        ImageFormat::Png => Orientation::NoTransforms,
        _ => decoder.orientation().unwrap_or(Orientation::NoTransforms),
    };
    // These decoders fill a buffer of their own, and then copy it.
    let copies = if matches!(format, ImageFormat::Tiff | ImageFormat::Jpeg) {
        2
    } else {
        1
    };
    Ok(Picture {
        orientation,
        ..Picture::new(image(decoder, copies, max_cells)?, Coding::Plain)
    })
}

pub(super) fn image(
    decoder: impl ImageDecoder,
    copies: u64,
    max_cells: usize,
) -> Result<DynamicImage, ReadError> {
    let (width, height) = decoder.dimensions();
    let size = claims::size(&[height.into(), width.into()], max_cells)?;
    claims::room_for(copies * decoder.total_bytes() + size.area() as u64 / 4)?;
    DynamicImage::from_decoder(decoder).map_err(failure)
}

pub(super) fn jpeg(bytes: &[u8], max_cells: usize) -> Result<Picture, ReadError> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: u8 = 0xD9;
    // The decoder paints what is missing grey, so the end must be looked for here.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    if last(END_OF_IMAGE) <= last(START_OF_SCAN) {
        return Err(damaged("the picture's last scan has no end"));
    }
    by_format(bytes, ImageFormat::Jpeg, max_cells)
}

/// Refuses sides that are above the limit, or more pixels than the file could hold.
pub(super) fn check_claim(
    width: u32,
    height: u32,
    most_pixels: u64,
    max_cells: usize,
) -> Result<grid_core::Size, ReadError> {
    let size = claims::size(&[height.into(), width.into()], max_cells)?;
    if size.area() as u64 > most_pixels {
        return Err(damaged(format_args!("it cannot hold {size} pixels")));
    }
    Ok(size)
}
