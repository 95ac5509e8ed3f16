//! TIFF: its pages, and the pictures among them.

use std::io::Cursor;

use grid_core::Size;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageFormat};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{PhotometricInterpretation, Tag};
use tiff::{ColorType, TiffError};

use super::decode;
use super::pixels::{Coding, Picture, unpack};
use crate::read::claims::{self, damaged, unsupported};
use crate::read::error::ReadError;

pub(super) type TiffDecoder<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) fn failure(error: TiffError) -> ReadError {
    match error {
        TiffError::UnsupportedError(what) => unsupported(format_args!("a TIFF with {what}")),
        TiffError::LimitsExceeded => {
            damaged("a part of the TIFF claims more than the whole can hold")
        }
        _ => damaged(error),
    }
}

/// The decoder's own limits are below what a page of the most cells takes, so they are raised to
/// that. The size of each page is checked before it is read.
pub(super) fn open(bytes: &[u8]) -> Result<TiffDecoder<'_>, ReadError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = grid_core::text::MAX_CELLS.saturating_mul(8);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    limits.ifd_value_size = limits.ifd_value_size.max(bytes.len());
    Ok(Decoder::new(Cursor::new(bytes))
        .map_err(failure)?
        .with_limits(limits))
}

/// Whether its samples are signed, floats, or of more than 16 bits.
pub(super) fn is_array(bytes: &[u8]) -> Result<bool, ReadError> {
    const UNSIGNED: u16 = 1;
    let mut decoder = open(bytes)?;
    let mut numbers = |tag| {
        decoder
            .find_tag_unsigned_vec::<u16>(tag)
            .map(Option::unwrap_or_default)
    };
    let formats = numbers(Tag::SampleFormat).map_err(failure)?;
    let depths = numbers(Tag::BitsPerSample).map_err(failure)?;
    Ok(formats.iter().any(|&format| format != UNSIGNED) || depths.iter().any(|&bits| bits > 16))
}

/// The numbers of the images that are pages, and not a thumbnail, an overview or a mask.
pub(super) fn pages(bytes: &[u8]) -> Result<Vec<usize>, ReadError> {
    const REDUCED_OR_MASK: u32 = 0b101;
    let mut decoder = open(bytes)?;
    let mut pages = vec![0];
    let mut number = 0;
    while decoder.more_images() {
        decoder.next_image().map_err(failure)?;
        number += 1;
        let kind = decoder
            .find_tag_unsigned::<u32>(Tag::NewSubfileType)
            .map_err(failure)?;
        if kind.unwrap_or(0) & REDUCED_OR_MASK == 0 {
            pages.push(number);
        }
    }
    Ok(pages)
}

/// GDAL's tag for the value of a cell that has no data.
pub(super) fn no_data(decoder: &mut TiffDecoder<'_>) -> Option<f64> {
    decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()?
        .trim()
        .parse()
        .ok()
}

pub(super) fn has_photometry(
    decoder: &mut TiffDecoder<'_>,
    kind: PhotometricInterpretation,
) -> bool {
    decoder
        .get_tag_unsigned(Tag::PhotometricInterpretation)
        .ok()
        == Some(kind.to_u16())
}

pub(super) fn load(bytes: &[u8], max_cells: usize) -> Result<Picture, ReadError> {
    if pages(bytes)?.len() > 1 {
        return Err(ReadError::SeveralPages);
    }
    let mut decoder = open(bytes)?;
    if has_photometry(&mut decoder, PhotometricInterpretation::RGBPalette) {
        return Err(unsupported(
            "a TIFF with a palette; save the picture as PNG",
        ));
    }
    let (width, height) = decoder.dimensions().map_err(failure)?;
    let size = claims::size(&[height.into(), width.into()], max_cells)?;
    match decoder.colortype().map_err(failure)? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16)) => load_grey(decoder, bits, size),
        _ => decode::by_format(bytes, ImageFormat::Tiff, max_cells),
    }
}

/// Grey is decoded here, at any depth and with no second copy of a large raster.
fn load_grey(mut decoder: TiffDecoder<'_>, bits: u8, size: Size) -> Result<Picture, ReadError> {
    let area = size.area() as u64;
    claims::room_for(area * u64::from(bits.max(8)) / 8 + area / 2)?;
    let full = (1_u32 << bits) - 1;
    let height = size.height() as u32;
    let width = size.width() as u32;
    let image = match decoder.read_image().map_err(failure)? {
        DecodingResult::U8(packed) => {
            let mut samples = unpack(packed, bits, size);
            let stretch = (0xFF / full) as u8;
            for sample in &mut samples {
                *sample *= stretch;
            }
            ImageBuffer::from_vec(width, height, samples).map(DynamicImage::ImageLuma8)
        }
        DecodingResult::U16(samples) => {
            ImageBuffer::from_vec(width, height, samples).map(DynamicImage::ImageLuma16)
        }
        _ => {
            return Err(unsupported(
                "a TIFF of signed or float samples, as a picture",
            ));
        }
    };
    let coding = if has_photometry(&mut decoder, PhotometricInterpretation::WhiteIsZero) {
        Coding::Stretched {
            black: full,
            white: 0,
        }
    } else {
        Coding::Stretched {
            black: 0,
            white: full,
        }
    };
    let orientation = decoder
        .get_tag_unsigned(Tag::Orientation)
        .ok()
        .and_then(Orientation::from_exif);
    Ok(Picture {
        image: image.ok_or_else(|| damaged("the picture has too few pixels"))?,
        coding,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        no_data: no_data(&mut decoder),
    })
}
