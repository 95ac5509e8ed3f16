//! From bytes to the text that a reader works on.

use std::borrow::Cow;

use super::bounds::MAX_BYTES;
use super::error::{Cause, ParseError};

/// The text in a file's bytes: UTF-8 with or without a byte order mark, or UTF-16 with one.
///
/// A malformed byte becomes U+FFFD, which a reader skips in a title and refuses in a row.
///
/// # Errors
/// If there are more than [`MAX_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    check_length(bytes.len())?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    Ok(text)
}

/// The text without its byte order mark.
pub(super) fn body(text: &str) -> Result<&str, ParseError> {
    check_length(text.len())?;
    Ok(text.trim_start_matches('\u{FEFF}'))
}

fn check_length(bytes: usize) -> Result<(), ParseError> {
    if bytes > MAX_BYTES {
        return Err(Cause::too_large(MAX_BYTES, "bytes").into());
    }
    Ok(())
}
