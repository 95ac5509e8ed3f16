//! Outputs that are whole or absent, and replace nothing precious.
//!
//! ```no_run
//! use std::path::Path;
//! use grid_io::write::{Kind, Output};
//!
//! let output = Output::new(Path::new("route.svg"), Kind::SVG);
//! output.check(&[Path::new("map.txt")])?;
//! # let svg = String::new();
//! // The work, and then:
//! output.write(svg.as_bytes())?;
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// Extensions that promise a kind of file that is never written here.
const FOREIGN_EXTENSIONS: [&str; 12] = [
    "png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pbm", "pgm", "pdf", "svgz",
];

/// What an output holds, and how an earlier one is recognised. Only such a file, or an empty one, is replaced.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    name: &'static str,
    recognises: fn(&str) -> bool,
}

impl Kind {
    /// A picture or film from [`grid_core::draw`]. An SVG from elsewhere is not one.
    pub const SVG: Self = Self::new("picture", |head| {
        head.starts_with("<svg ")
            && head.contains(r#"role="img" font-family="sans-serif" text-anchor="middle">"#)
    });

    /// A page from [`grid_core::draw`]. A page from elsewhere is not one.
    pub const HTML: Self = Self::new("page", |head| {
        head.starts_with("<!doctype html>")
            && head.contains(r#"<svg id="board" role="img" aria-label="The board""#)
    });

    const HEAD_BYTES: u64 = 32 << 10;

    /// A kind of your own, with a noun for messages. `recognises` is given the first 32 KiB of a file, and says
    /// whether that is an earlier output.
    #[must_use]
    pub const fn new(name: &'static str, recognises: fn(&str) -> bool) -> Self {
        Self { name, recognises }
    }
}

/// A file that a program is going to write.
///
/// A link is followed. A device, a pipe, or the file that standard output or error goes to is written to directly.
#[derive(Clone, Copy, Debug)]
pub struct Output<'a> {
    path: &'a Path,
    kind: Kind,
}

impl<'a> Output<'a> {
    /// Touches nothing yet.
    #[must_use]
    pub fn new(path: &'a Path, kind: Kind) -> Self {
        Self { path, kind }
    }

    /// Its name, as it was given.
    #[must_use]
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// Finds out, before any work is done, whether it may and can be written.
    ///
    /// # Errors
    /// If it is one of the `inputs` or standard input under any name, holds anything but an earlier output of its
    /// kind, is named as a PNG or another kind of file that is never written here, or cannot be written.
    pub fn check(&self, inputs: &[&Path]) -> io::Result<()> {
        let path = self.path;
        if path == Path::new("-") {
            return refuse("an output needs the name of a file; standard output has the answer");
        }
        if is_same(path, Handle::stdin) || inputs.iter().any(|input| is_same_file(path, input)) {
            return refuse("the output would overwrite this input");
        }
        if let Some(extension) = foreign_extension(path) {
            let extension = extension.to_uppercase();
            return refuse(format!(
                "this would not be a {extension} file; give it another extension"
            ));
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if is_device(path) || is_same(path, Handle::stdout) || is_same(path, Handle::stderr) {
            return Ok(());
        }
        self.draft().map(drop)
    }

    /// Whether both lead to one file, so that the second would replace the first.
    #[must_use]
    pub fn collides_with(&self, other: &Output<'_>) -> bool {
        if is_device(self.path) {
            return false;
        }
        match (target(self.path), target(other.path)) {
            (Ok(own), Ok(others)) => own == others,
            _ => false,
        }
    }

    /// Writes it whole or not at all: an earlier output is replaced only by a complete new one.
    ///
    /// # Errors
    /// If the file holds anything else, or it or a draft beside it cannot be written.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if is_device(self.path) {
            return fs::write(self.path, bytes);
        }
        if is_same(self.path, Handle::stdout) {
            return io::stdout().write_all(bytes);
        }
        if is_same(self.path, Handle::stderr) {
            return io::stderr().write_all(bytes);
        }
        let mut draft = self.draft()?;
        draft.write_all(bytes)?;
        if let Ok(earlier) = fs::metadata(self.path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(target(self.path)?)?;
        Ok(())
    }

    /// An empty file beside the one that the path leads to, if that one may be replaced.
    fn draft(&self) -> io::Result<NamedTempFile> {
        // It is opened for writing too, since renaming would replace even a file that may not be written.
        match File::options().read(true).write(true).open(self.path) {
            Ok(earlier) => self.check_replaceable(earlier)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let target = target(self.path)?;
        let folder = target.parent().unwrap_or(&target);
        tempfile::Builder::new()
            .prefix(".draft-")
            .make_in(folder, |draft| File::create_new(draft))
    }

    fn check_replaceable(&self, earlier: File) -> io::Result<()> {
        let mut head = Vec::new();
        earlier.take(Kind::HEAD_BYTES).read_to_end(&mut head)?;
        if head.is_empty() || (self.kind.recognises)(&String::from_utf8_lossy(&head)) {
            return Ok(());
        }
        refuse(format!(
            "the output would overwrite this file, which is not an earlier {}; name another, or delete it first",
            self.kind.name
        ))
    }
}

fn refuse(why: impl Into<String>) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, why.into()))
}

fn foreign_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    FOREIGN_EXTENSIONS
        .into_iter()
        .find(|foreign| extension.eq_ignore_ascii_case(foreign))
}

fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Only a regular file is opened to compare, since opening a pipe may wait for ever.
fn is_same(path: &Path, other: impl FnOnce() -> io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other().is_ok_and(|other| file == other))
}

fn is_same_file(path: &Path, other: &Path) -> bool {
    other.is_file() && is_same(path, || Handle::from_path(other))
}

/// The file that a path leads to, which need not exist yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        // A circle of links ends here, so the loop below ends too.
        found => return found,
    }
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target = target.with_file_name(link);
    }
    match (target.parent(), target.file_name()) {
        (Some(folder), Some(name)) => Ok(folder.canonicalize()?.join(name)),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}
