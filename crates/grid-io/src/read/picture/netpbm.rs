//! PBM, PGM and PPM, plain and raw.

use std::borrow::Cow;
use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;

use super::decode;
use super::pixels::{Coding, Picture};
use crate::read::claims::damaged;
use crate::read::error::ReadError;

/// The bytes start with `P` and a digit from 1 to 6.
pub(super) fn load(bytes: &[u8], max_cells: usize) -> Result<Picture, ReadError> {
    let kind = bytes[1];
    let is_plain = kind <= b'3';
    let bytes = if is_plain {
        Cow::Owned(without_comments(bytes))
    } else {
        Cow::Borrowed(bytes)
    };
    let mut cursor = Cursor::new(&bytes[..]);
    let decoder = PnmDecoder::new(&mut cursor).map_err(decode::failure)?;
    let coding = match kind {
        b'1' | b'4' => Coding::Stretched { black: 1, white: 0 },
        _ => Coding::Stretched {
            black: 0,
            white: decoder.header().maximal_sample(),
        },
    };
    let (width, height) = decoder.dimensions();
    let pixels_a_byte = if kind == b'4' { 8 } else { 1 };
    decode::check_claim(width, height, bytes.len() as u64 * pixels_a_byte, max_cells)?;
    let image = decode::image(decoder, 1, max_cells)?;
    match bytes[cursor.position() as usize..].trim_ascii() {
        [] => Ok(Picture::new(image, coding)),
        [b'P', b'1'..=b'6', ..] => Err(ReadError::SeveralPages),
        _ => Err(damaged("the picture has more pixels than its header says")),
    }
}

/// The plain kinds allow comments anywhere, and the decoder only in the header.
fn without_comments(bytes: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(bytes.len() + 1);
    for line in bytes.split(|byte| matches!(byte, b'\r' | b'\n')) {
        kept.extend(line.iter().take_while(|&&byte| byte != b'#'));
        kept.push(b'\n');
    }
    kept
}
