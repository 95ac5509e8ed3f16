//! A TIFF of signed, 32-bit or float samples, which are values and not shades. Its pages are layers.

use grid_core::text::{Content, Geometry, Reader, Sheet};
use tiff::ColorType;
use tiff::decoder::DecodingResult;
use tiff::tags::PhotometricInterpretation;

use super::tiff::{TiffDecoder, failure, has_photometry, no_data, open, pages};
use crate::read::claims::{self, damaged, unsupported};
use crate::read::error::ReadError;

pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<Sheet, ReadError> {
    let pages = pages(bytes)?;
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions().map_err(failure)?;
    let sides = [pages.len() as u64, height.into(), width.into()];
    let (sides, geometry) = match pages.len() {
        1 => (&sides[1..], Geometry::Squares),
        layers => (&sides[..], Geometry::Cubes { layers }),
    };
    let size = claims::size(sides, reader.cell_limit())?;
    // As a weight or a label, 0 is the cell that takes no part.
    let no_data = no_data(&mut decoder).filter(|_| reader.cell_content() != Content::Mask);

    let mut first_failure = None;
    let layers = pages.iter().map_while(|&page| {
        let samples = read_page(&mut decoder, page, (width, height));
        samples.map_err(|error| first_failure = Some(error)).ok()
    });
    // The tag is text, which may have more or fewer digits than an `f32`.
    let missing = [no_data, no_data.map(|value| f64::from(value as f32))];
    let values = layers.flat_map(numbers).map(Some);
    let values = values.map(|value| {
        if missing.contains(&value) {
            Some(0.0)
        } else {
            value
        }
    });
    let sheet = reader.array(size, geometry, values);
    match first_failure {
        Some(error) => Err(error),
        None => Ok(sheet?),
    }
}

fn read_page(
    decoder: &mut TiffDecoder<'_>,
    page: usize,
    sides: (u32, u32),
) -> Result<DecodingResult, ReadError> {
    decoder.seek_to_image(page).map_err(failure)?;
    if decoder.dimensions().map_err(failure)? != sides {
        return Err(unsupported("a TIFF whose pages differ in size"));
    }
    let ColorType::Gray(bits @ (8 | 16 | 32 | 64)) = decoder.colortype().map_err(failure)? else {
        return Err(unsupported(
            "a TIFF with several bands, or samples of an odd size; save one band",
        ));
    };
    // The decoder would invert the values.
    if has_photometry(decoder, PhotometricInterpretation::WhiteIsZero) {
        return Err(unsupported("a TIFF of values in which white is zero"));
    }
    let (width, height) = sides;
    let needed = u64::from(width) * u64::from(height) * u64::from(bits / 8);
    claims::room_for(needed)?;
    let mut samples = decoder.read_image().map_err(failure)?;
    if samples.as_buffer(0).byte_len() as u64 != needed {
        return Err(damaged("the page has too few samples"));
    }
    Ok(samples)
}

#[expect(
    clippy::cast_precision_loss,
    reason = "the reader refuses a label that is not exact"
)]
fn numbers(samples: DecodingResult) -> Box<dyn Iterator<Item = f64>> {
    match samples {
        DecodingResult::U8(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::U16(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::U32(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::U64(samples) => Box::new(samples.into_iter().map(|it| it as f64)),
        DecodingResult::I8(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::I16(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::I32(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::I64(samples) => Box::new(samples.into_iter().map(|it| it as f64)),
        DecodingResult::F16(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::F32(samples) => Box::new(samples.into_iter().map(f64::from)),
        DecodingResult::F64(samples) => Box::new(samples.into_iter()),
    }
}
