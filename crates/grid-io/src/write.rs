//! Outputs that are whole or absent, and replace nothing precious.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// Finds out, before any work is done, whether [`write()`] may and can write this file.
///
/// # Errors
/// If it is one of the `inputs` or standard input under any name, is named as a PNG or another kind of file that
/// is never written here, or cannot be written.
pub fn check_output(path: impl AsRef<Path>, inputs: &[&Path]) -> io::Result<()> {
    const OTHER_KINDS: [&str; 12] = [
        "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pbm", "pgm", "pdf", "svgz",
    ];
    let (path, refuse) = (path.as_ref(), |why: String| {
        Err(io::Error::new(io::ErrorKind::InvalidInput, why))
    });
    if path == Path::new("-") {
        return refuse("an output needs the name of a file; standard output has the answer".into());
    }
    if is_same(path, Handle::stdin)
        || inputs
            .iter()
            .any(|input| input.is_file() && is_same(path, || Handle::from_path(input)))
    {
        return refuse("the output would overwrite this input".into());
    }
    if let Some(kind) = OTHER_KINDS.iter().find(|kind| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(kind))
    }) {
        return refuse(format!(
            "this would not be a {} file; give it another extension",
            kind.to_uppercase()
        ));
    }
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if is_device(path) || is_same(path, Handle::stdout) {
        Ok(())
    } else {
        draft(path).map(drop)
    }
}

/// Writes a file whole or not at all: an earlier file of that name is replaced only by a complete new one.
///
/// A link is followed. A device, a pipe, or the file that standard output or error goes to is written to directly.
///
/// # Errors
/// If the file or a draft beside it cannot be written.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    if is_device(path) {
        return fs::write(path, bytes);
    } else if is_same(path, Handle::stdout) {
        return io::stdout().write_all(bytes);
    } else if is_same(path, Handle::stderr) {
        return io::stderr().write_all(bytes);
    }
    let (mut draft, target) = draft(path)?;
    draft.write_all(bytes)?;
    if let Ok(earlier) = fs::metadata(&target) {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}

fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Only a regular file is opened to compare, since opening a pipe may wait for ever.
fn is_same(path: &Path, other: impl FnOnce() -> io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other().is_ok_and(|other| file == other))
}

/// An empty file beside the one that the path leads to, and that one's name.
fn draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // Renaming would replace even a file that may not be written. This also finds a circle of links.
    match File::options().write(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target = target.with_file_name("").join(link);
    }
    let folder = target.parent().unwrap_or(&target);
    Ok((
        tempfile::Builder::new()
            .prefix(".draft-")
            .make_in(folder, |draft| File::create_new(draft))?,
        target,
    ))
}
