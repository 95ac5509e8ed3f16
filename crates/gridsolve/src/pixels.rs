//! Grids from pictures: PNG, PBM, PGM, BMP, JPEG and TIFF.

use std::io::Cursor;

use grid_core::text::Sheet;
use grid_core::{Grid, Limits, Mask, Meter, Pos, Size};
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use crate::args::Spelling;

/// The most memory that the decoded pixels may take.
const MAX_PIXEL_BYTES: u64 = 1 << 30;

pub(crate) struct Pixels {
    image: DynamicImage,
    /// The values that a Netpbm file writes for black and white, which its decoder stretches to the full range.
    written: Option<[u32; 2]>,
}

/// `None` if the bytes are no picture.
pub(crate) fn decode(bytes: &[u8], max_cells: usize) -> Option<Result<Pixels, String>> {
    let after_magic = || {
        bytes[2..]
            .trim_ascii_start()
            .first()
            .is_none_or(|&byte| byte.is_ascii_digit() || byte == b'#')
    };
    let format = match (bytes, image::guess_format(bytes)) {
        ([b'P', b'1'..=b'6', gap, ..], _)
            if (gap.is_ascii_whitespace() || *gap == b'#') && after_magic() =>
        {
            return Some(netpbm(bytes, max_cells));
        }
        // A title may start with the letters of a format's signature, but has no zero byte.
        (_, Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg))) => format,
        (_, Ok(format)) if bytes.iter().take(32).any(|&byte| byte == 0) => format,
        _ => return None,
    };
    Some(other(bytes, format, max_cells).map(|image| Pixels {
        image,
        written: None,
    }))
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn broken(error: image::ImageError) -> String {
    format!("the picture is damaged or cut short: {error}")
}

fn other(bytes: &[u8], format: ImageFormat, max_cells: usize) -> Result<DynamicImage, String> {
    if ![
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Jpeg,
        ImageFormat::Tiff,
    ]
    .contains(&format)
    {
        return Err("this kind of picture is not read; save it as PNG".into());
    }
    // The JPEG decoder paints what is missing grey, so the last scan must be followed by the end marker.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    if format == ImageFormat::Jpeg && last(0xD9) <= last(0xDA) {
        return Err("the picture is cut short".into());
    }
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format)
        .into_decoder()
        .map_err(broken)?;
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most eight pixels.
    let most_pixels = if format == ImageFormat::Png {
        bytes.len() as u64 * 1032 * 8
    } else {
        u64::MAX
    };
    plausible(&decoder, most_pixels, max_cells)?;
    let orientation = decoder
        .orientation()
        .ok()
        .filter(|_| format != ImageFormat::Png);
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}

fn netpbm(bytes: &[u8], max_cells: usize) -> Result<Pixels, String> {
    // The plain kinds allow comments anywhere, and the decoder only in the header.
    let lines = bytes.split(|byte| b"\r\n".contains(byte));
    let uncommented =
        lines.flat_map(|line| line.iter().take_while(|&&byte| byte != b'#').chain(b"\n"));
    let plain: Option<Vec<u8>> = (bytes[1] <= b'3').then(|| uncommented.copied().collect());
    let bytes = plain.as_deref().unwrap_or(bytes);
    let mut rest = Cursor::new(bytes);
    let decoder = PnmDecoder::new(&mut rest).map_err(broken)?;
    let written = if b"14".contains(&bytes[1]) {
        [1, 0]
    } else {
        [0, decoder.header().maximal_sample()]
    };
    plausible(
        &decoder,
        bytes.len() as u64 * if bytes[1] == b'4' { 8 } else { 1 },
        max_cells,
    )?;
    let image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if bytes[rest.position() as usize..].trim_ascii().is_empty() {
        Ok(Pixels {
            image,
            written: Some(written),
        })
    } else {
        Err("the picture has more pixels than its header says".into())
    }
}

/// Refuses a size before any memory is set aside for it.
fn plausible(
    decoder: &impl ImageDecoder,
    most_pixels: u64,
    max_cells: usize,
) -> Result<(), String> {
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => Err("there are no cells".into()),
        cells if cells > max_cells as u64 => Err(format!(
            "too large: the picture is {height}x{width}, and the limit is {max_cells} cells"
        )),
        cells if cells > most_pixels => Err(format!(
            "the picture is cut short: the file cannot hold {height}x{width} pixels"
        )),
        _ if decoder.total_bytes() > MAX_PIXEL_BYTES => Err(format!(
            "too large: the limit is {MAX_PIXEL_BYTES} bytes of pixels"
        )),
        _ => Meter::new(Limits::new())
            .hold(decoder.total_bytes() as usize / 4 * 7)
            .map_err(|limit| limit.to_string()),
    }
}

impl Pixels {
    pub(crate) fn size(&self) -> Size {
        Size::new(self.image.height() as usize, self.image.width() as usize)
    }

    pub(crate) fn rgba(&self, cell: Pos) -> [u8; 4] {
        self.image.get_pixel(cell.col as u32, cell.row as u32).0
    }

    /// The luma of Rec. 709 in ten-thousandths, so that a grey is exactly itself; `None` if less than half opaque.
    fn luma(&self, cell: Pos) -> Option<u32> {
        let [red, green, blue, alpha] = self.rgba(cell);
        (alpha >= 128)
            .then(|| 2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue))
    }

    /// The grey level as the file has it.
    fn value(&self, cell: Pos) -> Option<f64> {
        let (x, y, luma) = (cell.col as u32, cell.row as u32, self.luma(cell)?);
        let (level, full) = match &self.image {
            DynamicImage::ImageLuma16(image) => (f64::from(image[(x, y)][0]), 65535.0),
            DynamicImage::ImageLumaA16(image) => (f64::from(image[(x, y)][0]), 65535.0),
            _ => (f64::from(luma) / 10_000.0, 255.0),
        };
        let [black, white] = self.written.map_or([0.0, full], |ends| ends.map(f64::from));
        Some((black + (white - black) * level / full).round())
    }

    /// Each pixel's value is its weight. Black and the listed values are solid, and a transparent pixel weighs 1.
    pub(crate) fn weighted(&self, spelling: &Spelling) -> Sheet {
        let is_solid = |value| {
            spelling.solid.is_some_and(|it| it.contains(value))
                || spelling.floor.is_some_and(|it| !it.contains(value))
        };
        let weights = Grid::from_fn(self.size(), |cell| {
            self.value(cell)
                .map_or(1, |value| if is_solid(value) { 0 } else { value as u16 })
        });
        let mut sheet = Sheet::from(weights.mask(|&weight| weight == 0));
        sheet.weights = Some(weights);
        sheet
    }

    /// The cells, and a note if they are likely not what the user meant.
    pub(crate) fn mask(&self, spelling: &Spelling) -> (Mask, Option<&'static str>) {
        if let Some(values) = spelling.solid.as_ref().or(spelling.floor.as_ref()) {
            let is_solid = |value| values.contains(value) == spelling.solid.is_some();
            return (
                Mask::from_fn(self.size(), |cell| self.value(cell).is_some_and(is_solid)),
                None,
            );
        }
        let is_dark = |luma| luma < 10_000 * u32::from(spelling.threshold);
        let mask = Mask::from_fn(self.size(), |cell| self.luma(cell).is_some_and(is_dark));
        let shades = || {
            self.size()
                .cells()
                .filter_map(|cell| self.value(cell))
                .map(|value| value as u32)
        };
        let is_uniform = [0, self.size().area()].contains(&mask.count_solid());
        let note = if shades().all(|shade| [0, 205, 254].contains(&shade))
            && shades().any(|shade| shade == 205)
        {
            Some(
                "this looks like a ROS scan, so give its .yaml, which says what is free; here its unknown grey, 205, is open unless --threshold is above that",
            )
        } else if is_uniform && shades().min() != shades().max() {
            Some(
                "all its shades fall on one side of --threshold; set that, or list the solid values with --solid",
            )
        } else {
            None
        };
        (mask, note)
    }
}
