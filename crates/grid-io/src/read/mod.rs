//! One way in, from a path or bytes to grids.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grid_core::text::MAX_BYTES;

/// The bytes of a file, or of standard input if the path is `-`.
///
/// # Errors
/// If it cannot be read or is longer than [`MAX_BYTES`], so that endless input ends.
pub fn bytes(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("too large: the limit is {MAX_BYTES} bytes"),
        )
    };
    let most = MAX_BYTES as u64;
    let mut bytes = Vec::new();
    if path.as_ref() == Path::new("-") {
        io::stdin().lock().take(most + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > most {
            return Err(too_large());
        }
        bytes.try_reserve_exact(length as usize)?;
        file.take(most + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() > MAX_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
