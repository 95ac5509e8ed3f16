//! Where bytes come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use grid_core::text::MAX_BYTES;

/// What to read.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A file, or standard input if the path is `-`.
    Path(&'a Path),
    /// The content of a file. The picture of a ROS map is then looked for in the current folder.
    Bytes(&'a [u8]),
}

/// The bytes of a file, or of standard input if the path is `-`.
///
/// # Errors
/// If it cannot be read or is longer than [`MAX_BYTES`], so that endless input ends.
pub fn bytes(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    const MOST: u64 = MAX_BYTES as u64;
    let mut bytes = Vec::new();
    if path.as_ref() == Path::new("-") {
        io::stdin().lock().take(MOST + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MOST {
            return Err(too_large());
        }
        bytes.try_reserve_exact(length as usize)?;
        file.take(MOST + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    let message = format!("too large: the limit is {MAX_BYTES} bytes");
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
