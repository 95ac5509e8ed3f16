//! A file of any kind is read as its author meant it, or refused with the cause.
#![cfg(feature = "formats")]

mod arrays;
mod pictures;
mod ros;
mod tiled;

use grid_core::text::{Content, Reader, Sheet};
use grid_io::read::{Loader, Source};

#[track_caller]
fn sheet(loader: &Loader, bytes: impl AsRef<[u8]>) -> Sheet {
    loader.one(Source::Bytes(bytes.as_ref())).unwrap().value
}

/// The rows of the mask, joined by `/`.
#[track_caller]
fn rows(loader: &Loader, bytes: impl AsRef<[u8]>) -> String {
    sheet(loader, bytes).mask.to_string().replace('\n', "/")
}

#[track_caller]
fn refuses(loader: &Loader, bytes: impl AsRef<[u8]>, words: &str) {
    let message = loader
        .one(Source::Bytes(bytes.as_ref()))
        .unwrap_err()
        .to_string();
    assert!(message.contains(words), "{message}");
}

fn plain() -> Loader {
    Loader::default()
}

fn solid(values: &str) -> Loader {
    Loader::new(Reader::new().solid(values.into()))
}

fn of(content: Content) -> Loader {
    Loader::new(Reader::new().content(content))
}

#[test]
fn a_known_kind_without_a_grid_is_named_whatever_is_listed() {
    for (bytes, kind) in [
        (&b"GIF89a\x01\0\x01\0"[..], "GIF"),
        (b"RIFF\x10\0\0\0WEBPVP8 ", "WebP"),
        (b"PK\x03\x04\x14\0", "workbook"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1", "workbook"),
        (b"<?xml version=\"1.0\"?><tileset/>", "XML"),
    ] {
        refuses(&plain(), bytes, kind);
        refuses(&solid("1"), bytes, kind);
    }
}

#[test]
fn a_title_may_start_like_a_signature() {
    for title in ["BMX track", "P1 plan", "origin: top left"] {
        assert_eq!(rows(&plain(), format!("{title}\n101")), "#.#");
    }
}

#[test]
fn damage_to_any_format_is_an_error_or_a_grid_and_never_a_panic() {
    let mut samples = pictures::samples();
    samples.extend(arrays::samples());
    samples.extend(tiled::samples().into_iter().map(String::into_bytes));
    let loader = Loader::new(Reader::new().max_cells(10_000));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for sample in &samples {
        for _ in 0..150 {
            let mut bytes = sample.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..bytes.len());
                bytes[at] = rng.u8(..);
            }
            refused += usize::from(loader.one(Source::Bytes(&bytes)).is_err());
        }
    }
    assert!(refused > 50 * samples.len(), "{refused}");
}
