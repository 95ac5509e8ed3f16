//! PNG, whose palette and small bit depths the `image` crate would hide.

use std::io::Cursor;

use grid_core::Size;
use image::{GrayImage, ImageFormat};
use png::{ColorType, Decoder, Reader};

use super::decode;
use super::pixels::{Coding, Picture, unpack};
use crate::read::claims::{self, damaged};
use crate::read::error::ReadError;

pub(super) fn load(bytes: &[u8], max_cells: usize) -> Result<Picture, ReadError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_limits(png::Limits {
        bytes: max_cells.saturating_mul(8).max(1 << 26),
    });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    // Deflate packs at most 1,032 bytes into one.
    let most_pixels = bytes.len() as u64 * 1032 * 8 / header.bits_per_pixel() as u64;
    let size = decode::check_claim(header.width, header.height, most_pixels, max_cells)?;

    let reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    if info
        .animation_control
        .is_some_and(|animation| animation.num_frames > 1)
    {
        return Err(ReadError::SeveralPages);
    }
    if info.color_type == ColorType::Indexed {
        return load_indexes(reader, size);
    }
    let mut picture = decode::by_format(bytes, ImageFormat::Png, max_cells)?;
    let bits = info.bit_depth as u8;
    if bits < 8 {
        picture.coding = Coding::Stretched {
            black: 0,
            white: (1 << bits) - 1,
        };
    }
    Ok(picture)
}

fn load_indexes(mut reader: Reader<Cursor<&[u8]>>, size: Size) -> Result<Picture, ReadError> {
    claims::room_for(2 * size.area() as u64)?;
    let mut packed = vec![0; reader.output_buffer_size().ok_or(ReadError::NoMemory)?];
    reader.next_frame(&mut packed).map_err(damaged)?;

    let info = reader.info();
    let palette = info
        .palette
        .as_deref()
        .ok_or_else(|| damaged("the picture has no palette"))?;
    let opacities = info.trns.as_deref().unwrap_or_default();
    // As in viewers, an index past the palette is black.
    let mut colours = Box::new([[0, 0, 0, u8::MAX]; 256]);
    for (colour, rgb) in colours.iter_mut().zip(palette.chunks_exact(3)) {
        colour[..3].copy_from_slice(rgb);
    }
    for (colour, &opacity) in colours.iter_mut().zip(opacities) {
        colour[3] = opacity;
    }
    let indexes = unpack(packed, info.bit_depth as u8, size);
    let image = GrayImage::from_vec(info.width, info.height, indexes);
    let image = image.ok_or_else(|| damaged("the picture has too few pixels"))?;
    Ok(Picture::new(image, Coding::Palette(colours)))
}
