//! Grids from pictures: PNG, PBM, PGM, BMP, JPEG and TIFF.

mod cells;
mod decode;
mod netpbm;
mod pixels;
mod png;
#[cfg(feature = "tiff")]
mod tiff;
#[cfg(feature = "tiff")]
mod tiff_array;

use grid_core::text::Reader;
use image::ImageFormat;

use super::error::ReadError;
use super::kinds::PictureKind;
use cells::PictureSheet;
use pixels::Picture;

/// The grid of a picture as a viewer shows it, or of a TIFF that is an array.
pub(super) fn read(
    bytes: &[u8],
    kind: PictureKind,
    reader: &Reader,
    threshold: Option<u8>,
) -> Result<PictureSheet, ReadError> {
    #[cfg(feature = "tiff")]
    if kind == PictureKind::Tiff && tiff::is_array(bytes)? {
        return Ok(PictureSheet {
            sheet: tiff_array::read(bytes, reader)?,
            is_shaded: false,
        });
    }
    let picture = load(bytes, kind, reader.cell_limit())?.upright()?;
    cells::read(&picture, reader, threshold)
}

/// The pixels as they are stored, whichever way up the file says that they are to be shown.
pub(super) fn load(
    bytes: &[u8],
    kind: PictureKind,
    max_cells: usize,
) -> Result<Picture, ReadError> {
    match kind {
        PictureKind::Bmp => decode::by_format(bytes, ImageFormat::Bmp, max_cells),
        PictureKind::Jpeg => decode::jpeg(bytes, max_cells),
        PictureKind::Netpbm => netpbm::load(bytes, max_cells),
        PictureKind::Png => png::load(bytes, max_cells),
        #[cfg(feature = "tiff")]
        PictureKind::Tiff => tiff::load(bytes, max_cells),
        #[cfg(not(feature = "tiff"))]
        PictureKind::Tiff => Err(ReadError::FeatureOff("tiff")),
    }
}
