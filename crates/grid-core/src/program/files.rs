use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::text::MAX_BYTES;

/// The bytes of a file, or of standard input if the path is `-`.
///
/// # Errors
/// If it cannot be read or is longer than [`MAX_BYTES`], so that endless input ends.
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("too large: the limit is {MAX_BYTES} bytes"));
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
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file whole or not at all: an earlier file of that name is replaced only by a complete new one.
///
/// A link is followed, and a device or pipe is written to directly.
///
/// # Errors
/// If the file or a draft beside it cannot be written.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fs::write(path, bytes);
    }
    if earlier.is_some() {
        // Renaming would replace even a file that may not be written.
        File::options().write(true).open(path)?;
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), std::process::id());
    let draft = path.with_file_name(format!(".draft-{unique:016x}"));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(bytes)
        .and_then(|()| earlier.map_or(Ok(()), |earlier| file.set_permissions(earlier.permissions())))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, &path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}
