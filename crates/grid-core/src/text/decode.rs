use std::borrow::Cow;

use super::{Cause, MAX_BYTES, ParseError};

/// The text in a file's bytes: UTF-8 with or without a byte order mark, or UTF-16 with one.
///
/// A malformed byte becomes U+FFFD, which a reader skips in a title and refuses in a row.
///
/// # Errors
/// If there are more than [`MAX_BYTES`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    within_limit(bytes.len())?;
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

/// The text that a reader works on.
pub(super) fn body(text: &str) -> Result<&str, ParseError> {
    within_limit(text.len())?;
    Ok(text.trim_start_matches('\u{FEFF}'))
}

fn within_limit(bytes: usize) -> Result<(), ParseError> {
    let too_large = || {
        ParseError::nowhere(Cause::TooLarge {
            limit: MAX_BYTES,
            unit: "bytes",
        })
    };
    if bytes > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(())
    }
}
