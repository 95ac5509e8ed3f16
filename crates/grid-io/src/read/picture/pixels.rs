//! A decoded picture: each pixel's colour, and its value in the file.

use grid_core::{Mask, Pos, Size};
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView};

use crate::read::claims;
use crate::read::error::ReadError;

pub(in crate::read) struct Picture {
    pub(super) image: DynamicImage,
    pub(super) coding: Coding,
    /// How it is to be turned for viewing.
    pub(super) orientation: Orientation,
    /// The value that stands for none, in a raster from a GIS.
    pub(super) no_data: Option<f64>,
}

/// How the values in the file relate to the decoded image.
pub(super) enum Coding {
    /// They are its grey levels.
    Plain,
    /// They run between these two, and the image stretches them to its full range.
    Stretched { black: u32, white: u32 },
    /// The image holds them as they are, and they pick from these colours.
    Palette(Box<[[u8; 4]; 256]>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pixel {
    pub(super) rgb: [u8; 3],
    /// As the file has it: a grey level or an index. For a colour it is the luma.
    pub(super) value: u32,
}

impl Pixel {
    pub(super) fn is_grey(self) -> bool {
        let [red, green, blue] = self.rgb;
        red == green && green == blue
    }
}

const HALF_OPAQUE: u8 = 128;
const LUMA_UNIT: u32 = 10_000;

/// The luma of Rec. 709, in whole numbers so that a grey is exactly itself.
fn luma([red, green, blue]: [u8; 3]) -> u32 {
    2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue)
}

impl Picture {
    pub(super) fn new(image: impl Into<DynamicImage>, coding: Coding) -> Self {
        Self {
            image: image.into(),
            coding,
            orientation: Orientation::NoTransforms,
            no_data: None,
        }
    }

    pub(super) fn upright(mut self) -> Result<Self, ReadError> {
        if self.orientation != Orientation::NoTransforms {
            claims::room_for(self.image.as_bytes().len() as u64)?;
            self.image.apply_orientation(self.orientation);
        }
        Ok(self)
    }

    pub(in crate::read) fn size(&self) -> Size {
        Size::new(self.image.height() as usize, self.image.width() as usize)
    }

    #[inline]
    pub(in crate::read) fn rgba(&self, cell: Pos) -> [u8; 4] {
        let rgba = self.image.get_pixel(cell.col as u32, cell.row as u32).0;
        match &self.coding {
            Coding::Palette(colours) => colours[usize::from(rgba[0])],
            _ => rgba,
        }
    }

    /// Solid where a pixel is darker than the threshold, and at least half opaque.
    pub(super) fn darker_than(&self, threshold: u8) -> Mask {
        if let DynamicImage::ImageLuma8(levels) = &self.image
            && !matches!(self.coding, Coding::Palette(_))
            && let Ok(mask) = Mask::from_values(self.size(), levels, |&level| level < threshold)
        {
            return mask;
        }
        Mask::from_fn(self.size(), |cell| {
            let [red, green, blue, alpha] = self.rgba(cell);
            alpha >= HALF_OPAQUE && luma([red, green, blue]) < LUMA_UNIT * u32::from(threshold)
        })
    }

    /// `None` if it is less than half opaque.
    #[inline]
    pub(super) fn pixel(&self, cell: Pos) -> Option<Pixel> {
        let [red, green, blue, alpha] = self.rgba(cell);
        let rgb = [red, green, blue];
        (alpha >= HALF_OPAQUE).then(|| Pixel {
            rgb,
            value: self.value(cell, rgb),
        })
    }

    pub(super) fn pixels(&self) -> impl Iterator<Item = Option<Pixel>> + Clone {
        self.size().cells().map(|cell| self.pixel(cell))
    }

    #[inline]
    fn value(&self, cell: Pos, rgb: [u8; 3]) -> u32 {
        let at = (cell.col as u32, cell.row as u32);
        let (level, full) = match &self.image {
            DynamicImage::ImageLuma8(image) => (u32::from(image[at][0]), 0xFF),
            DynamicImage::ImageLuma16(image) => (u32::from(image[at][0]), 0xFFFF),
            DynamicImage::ImageLumaA16(image) => (u32::from(image[at][0]), 0xFFFF),
            _ => ((luma(rgb) + LUMA_UNIT / 2) / LUMA_UNIT, 0xFF),
        };
        match self.coding {
            Coding::Plain | Coding::Palette(_) => level,
            Coding::Stretched { black, white } => {
                (black * (full - level) + white * level + full / 2) / full
            }
        }
    }
}

/// The samples of rows that have `bits` for each, the highest first, and end on whole bytes.
pub(super) fn unpack(packed: Vec<u8>, bits: u8, size: Size) -> Vec<u8> {
    if bits == 8 {
        return packed;
    }
    let bits = usize::from(bits);
    let mut samples = Vec::with_capacity(size.area());
    for row in packed.chunks_exact((size.width() * bits).div_ceil(8)) {
        for bit in (0..size.width() * bits).step_by(bits) {
            samples.push(row[bit / 8] << (bit % 8) >> (8 - bits));
        }
    }
    samples
}
