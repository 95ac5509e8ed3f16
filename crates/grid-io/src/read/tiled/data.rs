//! The tiles of a layer or a chunk: as CSV, as elements, or in Base64 and perhaps compressed.

use std::io::{self, BufReader, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::Event;
use ruzstd::decoding::StreamingDecoder;

use super::document::{Encoding, number};
use crate::read::claims::{damaged, unsupported};
use crate::read::error::ReadError;

/// The top four bits of a global tile number flip and turn the tile.
const WITHOUT_FLIPS: u32 = u32::MAX >> 4;

/// Grows as tiles arrive and stops at the first too many, so no claim or compression costs memory.
struct Tiles {
    numbers: Vec<u32>,
    expected: usize,
}

impl Tiles {
    fn push(&mut self, tile: u32) -> Result<(), ReadError> {
        if self.numbers.len() == self.expected {
            return Err(damaged(format_args!(
                "the layer has more than the {} tiles of its size",
                self.expected
            )));
        }
        self.numbers
            .try_reserve(1)
            .map_err(|_| ReadError::NoMemory)?;
        self.numbers.push(tile & WITHOUT_FLIPS);
        Ok(())
    }

    fn read_csv(&mut self, text: &str) -> Result<(), ReadError> {
        for field in text.trim().trim_end_matches(',').split(',') {
            let tile = field.trim().parse();
            self.push(tile.map_err(|_| damaged(format_args!("{:?} is no tile", field.trim())))?)?;
        }
        Ok(())
    }

    fn read_elements(&mut self, xml: &str) -> Result<(), ReadError> {
        let mut reader = quick_xml::Reader::from_str(xml);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(element) | Event::Empty(element) if element.name().0 == "tile" => {
                    self.push(number(&element, "gid")?.unwrap_or(0))?;
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_base64(&mut self, text: &str, compression: &str) -> Result<(), ReadError> {
        let letters: Vec<u8> = text
            .bytes()
            .filter(|byte| !byte.is_ascii_whitespace())
            .collect();
        let bytes = base64::prelude::BASE64_STANDARD
            .decode(letters)
            .map_err(damaged)?;
        let bytes = bytes.as_slice();
        match compression {
            "" => self.read_binary(bytes),
            "gzip" => self.read_binary(GzDecoder::new(bytes)),
            "zlib" => self.read_binary(ZlibDecoder::new(bytes)),
            "zstd" => self.read_binary(StreamingDecoder::new(bytes).map_err(damaged)?),
            _ => Err(unsupported(format_args!(
                "tiles compressed by {compression:?}"
            ))),
        }
    }

    fn read_binary(&mut self, source: impl Read) -> Result<(), ReadError> {
        let mut source = BufReader::new(source);
        let mut tile = [0; 4];
        loop {
            match source.read_exact(&mut tile) {
                Ok(()) => self.push(u32::from_le_bytes(tile))?,
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
                Err(error) => return Err(damaged(error)),
            }
        }
    }
}

/// Exactly `expected` tiles, in reading order.
pub(super) fn decode(
    content: &str,
    encoding: &Encoding,
    expected: usize,
) -> Result<Vec<u32>, ReadError> {
    let mut tiles = Tiles {
        numbers: Vec::new(),
        expected,
    };
    match encoding.name.as_deref() {
        None => tiles.read_elements(content)?,
        Some("csv") => tiles.read_csv(content)?,
        Some("base64") => {
            tiles.read_base64(content, encoding.compression.as_deref().unwrap_or(""))?;
        }
        Some(other) => return Err(unsupported(format_args!("tiles encoded as {other:?}"))),
    }
    let found = tiles.numbers.len();
    if found < expected {
        return Err(damaged(format_args!(
            "the layer has {found} of the {expected} tiles of its size"
        )));
    }
    Ok(tiles.numbers)
}
