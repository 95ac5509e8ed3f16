//! TIFF: its pages, and the pictures among them.

use std::io::Cursor;

use grid_core::Size;
use image::metadata::Orientation;
use image::{ImageBuffer, ImageFormat, Luma, LumaA, Pixel};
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
    let (width, height) = decoder.dimensions().map_err(failure)?;
    let size = claims::size(&[height.into(), width.into()], max_cells)?;
    let picture = if has_photometry(&mut decoder, PhotometricInterpretation::RGBPalette) {
        load_indexes(bytes, &mut decoder, size)?
    } else {
        match decoder.colortype().map_err(failure)? {
            ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16)) => load_grey(&mut decoder, bits, size)?,
            ColorType::Multiband {
                bit_depth: 8,
                num_samples: 2,
            } if has_alpha(&mut decoder) => load_grey_and_alpha(&mut decoder, size)?,
            ColorType::RGB(8 | 16) | ColorType::RGBA(8 | 16) | ColorType::CMYK(8 | 16) => {
                return decode::by_format(bytes, ImageFormat::Tiff, max_cells);
            }
            other => {
                return Err(unsupported(format_args!(
                    "a TIFF in {other:?}; save the picture as PNG"
                )));
            }
        }
    };
    let orientation = decoder
        .get_tag_unsigned(Tag::Orientation)
        .ok()
        .and_then(Orientation::from_exif);
    Ok(Picture {
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        no_data: no_data(&mut decoder),
        ..picture
    })
}

fn has_alpha(decoder: &mut TiffDecoder<'_>) -> bool {
    const UNSPECIFIED: u16 = 0;
    decoder
        .get_tag_unsigned::<u16>(Tag::ExtraSamples)
        .is_ok_and(|kind| kind != UNSPECIFIED)
}

fn image_of<P: Pixel>(
    samples: Vec<P::Subpixel>,
    size: Size,
) -> Result<ImageBuffer<P, Vec<P::Subpixel>>, ReadError> {
    ImageBuffer::from_vec(size.width() as u32, size.height() as u32, samples)
        .ok_or_else(|| unsupported("a TIFF whose samples lie in planes of their own"))
}

/// Samples of at most eight bits, each in a byte.
fn read_bytes(decoder: &mut TiffDecoder<'_>, bits: u8, size: Size) -> Result<Vec<u8>, ReadError> {
    claims::room_for(2 * size.area() as u64)?;
    match decoder.read_image().map_err(failure)? {
        DecodingResult::U8(packed) => Ok(unpack(packed, bits, size)),
        _ => Err(unsupported(
            "a TIFF of signed or float samples, as a picture",
        )),
    }
}

/// Grey is decoded here, at any depth and with no second copy of a large raster.
fn load_grey(decoder: &mut TiffDecoder<'_>, bits: u8, size: Size) -> Result<Picture, ReadError> {
    let full = (1_u32 << bits) - 1;
    let coding = if has_photometry(decoder, PhotometricInterpretation::WhiteIsZero) {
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
    if bits <= 8 {
        let mut samples = read_bytes(decoder, bits, size)?;
        let stretch = (0xFF / full) as u8;
        for sample in &mut samples {
            *sample *= stretch;
        }
        return Ok(Picture::new(image_of::<Luma<u8>>(samples, size)?, coding));
    }
    claims::room_for(size.area() as u64 * 9 / 4)?;
    match decoder.read_image().map_err(failure)? {
        DecodingResult::U16(samples) => {
            Ok(Picture::new(image_of::<Luma<u16>>(samples, size)?, coding))
        }
        _ => Err(unsupported(
            "a TIFF of signed or float samples, as a picture",
        )),
    }
}

fn load_grey_and_alpha(decoder: &mut TiffDecoder<'_>, size: Size) -> Result<Picture, ReadError> {
    let samples = read_bytes(decoder, 8, size)?;
    Ok(Picture::new(
        image_of::<LumaA<u8>>(samples, size)?,
        Coding::Plain,
    ))
}

fn load_indexes(
    bytes: &[u8],
    decoder: &mut TiffDecoder<'_>,
    size: Size,
) -> Result<Picture, ReadError> {
    let as_grey = relabelled_as_grey(bytes, decoder)?;
    let mut grey_decoder = open(&as_grey)?;
    let ColorType::Gray(bits @ (1 | 2 | 4 | 8)) = grey_decoder.colortype().map_err(failure)? else {
        return Err(unsupported(
            "a TIFF with a palette of more than 256 colours",
        ));
    };
    // All the reds come first, then the greens, then the blues.
    let levels = decoder.get_tag_u16_vec(Tag::ColorMap).map_err(failure)?;
    let mut colours = Box::new([[0, 0, 0, u8::MAX]; 256]);
    for (channel, levels) in levels.chunks(1 << bits).take(3).enumerate() {
        for (colour, level) in colours.iter_mut().zip(levels) {
            colour[channel] = (level >> 8) as u8;
        }
    }
    let indexes = read_bytes(&mut grey_decoder, bits, size)?;
    Ok(Picture::new(
        image_of::<Luma<u8>>(indexes, size)?,
        Coding::Palette(colours),
    ))
}

/// The decoder refuses a palette, but reads the same samples as grey. So in a copy of the file the
/// one entry of the directory that says "palette" is changed.
fn relabelled_as_grey(bytes: &[u8], decoder: &mut TiffDecoder<'_>) -> Result<Vec<u8>, ReadError> {
    // A directory is a count, then entries: a tag, a type, a count and a value.
    let is_big_tiff = bytes[2..4].contains(&b'+');
    let count_length = if is_big_tiff { 8 } else { 2 };
    let value_length = if is_big_tiff { 8 } else { 4 };
    let entry_length = 4 + 2 * value_length;
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if bytes.starts_with(b"II") {
        tag.to_le_bytes()
    } else {
        tag.to_be_bytes()
    };

    claims::room_for(bytes.len() as u64)?;
    let mut copy = bytes.to_vec();
    let entry = decoder
        .ifd_pointer()
        .and_then(|directory| copy.get_mut(directory.0 as usize + count_length..))
        .and_then(|entries| {
            entries
                .chunks_exact_mut(entry_length)
                .find(|entry| entry.starts_with(&tag))
        })
        .ok_or_else(|| damaged("the TIFF's directory is out of place"))?;
    for byte in &mut entry[entry_length - value_length..] {
        if u16::from(*byte) == PhotometricInterpretation::RGBPalette.to_u16() {
            *byte = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
        }
    }
    Ok(copy)
}
