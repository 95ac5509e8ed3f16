//! Grids from PNG, PBM and PGM pictures.

use std::io::Cursor;

use grid_core::{Mask, Size};
use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, Rgba};

/// The most memory that the decoded pixels may take.
const MAX_PIXEL_BYTES: u64 = 1 << 30;

/// `None` if the bytes are no picture.
pub(crate) fn read(bytes: &[u8], threshold: u8, max_cells: usize) -> Option<Result<Mask, String>> {
    let after_magic =
        || bytes[2..].trim_ascii_start().first().is_none_or(|&byte| byte.is_ascii_digit() || byte == b'#');
    let format = match bytes {
        [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
        [b'P', b'1'..=b'6', gap, ..] if (gap.is_ascii_whitespace() || *gap == b'#') && after_magic() => {
            ImageFormat::Pnm
        }
        [0xFF, 0xD8, 0xFF, ..] | [b'G', b'I', b'F', b'8', _, b'a', ..] => {
            return Some(Err("this kind of picture is not read; save it as PNG".into()));
        }
        _ => return None,
    };
    Some(decode(bytes, format, max_cells).map(|image| to_mask(&image, threshold)))
}

fn decode(bytes: &[u8], format: ImageFormat, max_cells: usize) -> Result<DynamicImage, String> {
    let broken = |error| format!("the picture is damaged or cut short: {error}");
    if format == ImageFormat::Png {
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
        // Deflate packs at most 1,032 bytes into one, and a byte holds at most eight pixels.
        plausible(&decoder, bytes.len() as u64 * 1032 * 8, max_cells)?;
        return DynamicImage::from_decoder(decoder).map_err(broken);
    }
    let mut rest = Cursor::new(bytes);
    let decoder = PnmDecoder::new(&mut rest).map_err(broken)?;
    let encoding = decoder.subtype().sample_encoding();
    plausible(&decoder, bytes.len() as u64 * if bytes[1] == b'4' { 8 } else { 1 }, max_cells)?;
    let image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    let rest = bytes[rest.position() as usize..].trim_ascii();
    let is_comment = encoding == SampleEncoding::Ascii
        && rest
            .split(|&byte| byte == b'\n')
            .all(|line| line.trim_ascii().first().is_none_or(|&byte| byte == b'#'));
    if rest.is_empty() || is_comment {
        Ok(image)
    } else {
        Err("the picture has more pixels than its header says".into())
    }
}

/// Refuses a size before any memory is set aside for it.
fn plausible(decoder: &impl ImageDecoder, most_pixels: u64, max_cells: usize) -> Result<(), String> {
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => Err("there are no cells".into()),
        cells if cells > max_cells as u64 => {
            Err(format!("too large: the picture is {height}x{width}, and the limit is {max_cells} cells"))
        }
        cells if cells > most_pixels => {
            Err(format!("the picture is cut short: the file cannot hold {height}x{width} pixels"))
        }
        _ if decoder.total_bytes() > MAX_PIXEL_BYTES => {
            Err(format!("too large: the limit is {MAX_PIXEL_BYTES} bytes of pixels"))
        }
        _ => Ok(()),
    }
}

fn to_mask(image: &DynamicImage, threshold: u8) -> Mask {
    Mask::from_fn(Size::new(image.height() as usize, image.width() as usize), |cell| {
        let Rgba([red, green, blue, alpha]) = image.get_pixel(cell.col as u32, cell.row as u32);
        // The luma of Rec. 709, in ten-thousandths, so that a grey is exactly itself.
        let luma = 2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue);
        luma < 10_000 * u32::from(threshold) && alpha >= 128
    })
}
