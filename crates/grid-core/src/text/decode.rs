use std::borrow::Cow;

use super::lines::end_of;
use super::{Cause, MAX_BYTES, ParseError};

/// The text in a file's bytes: UTF-8 with or without a byte order mark, or UTF-16 with one.
///
/// # Errors
/// If the bytes are neither, or are more than [`MAX_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    within_limit(bytes.len())?;
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest)
            .map(Cow::Borrowed)
            .map_err(|_| not_text_after(rest.utf8_chunks().next().map_or("", |chunk| chunk.valid()))),
    }
}

/// The text that a reader works on.
pub(super) fn body(text: &str) -> Result<&str, ParseError> {
    within_limit(text.len())?;
    Ok(text.trim_start_matches('\u{FEFF}'))
}

fn within_limit(bytes: usize) -> Result<(), ParseError> {
    if bytes > MAX_BYTES {
        Err(ParseError::nowhere(Cause::TooLarge { limit: MAX_BYTES, unit: "bytes" }))
    } else {
        Ok(())
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for mark in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let mark = mark.map_err(|_| not_text_after(&text))?;
        within_limit(text.len() + mark.len_utf8())?;
        text.push(mark);
    }
    if odd.is_empty() { Ok(text) } else { Err(not_text_after(&text)) }
}

fn not_text_after(valid: &str) -> ParseError {
    Cause::NotText.at(end_of(valid)).within(valid)
}
