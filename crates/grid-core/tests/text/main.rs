//! Text is read as its author meant it, or refused with the cause.

mod alphabet;
mod lists;
mod numbers;
mod options;
mod other_grids;
mod properties;
mod rows;
mod titles;

use grid_core::Mask;
use grid_core::text::Reader;

fn slashed(mask: &Mask) -> String {
    mask.to_string().replace('\n', "/")
}

/// The rows of the only grid, joined by `/`, or else the refusal.
fn read(reader: &Reader, text: &str) -> String {
    match reader.one(text) {
        Ok(reading) => slashed(&reading.value.mask),
        Err(error) => error.to_string(),
    }
}

/// Each text reads as the mask with these rows.
#[track_caller]
fn reads(rows: &str, texts: &[&str]) {
    let mut wrong = Vec::new();
    for text in texts {
        let found = read(&Reader::new(), text);
        if found != rows {
            wrong.push(format!("{text:?} gives {found}"));
        }
    }
    assert!(wrong.is_empty(), "not {rows}:\n{}", wrong.join("\n"));
}

/// Each text is refused with a message that holds its words.
#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    refuses_by(&Reader::new(), cases);
}

#[track_caller]
fn refuses_by(reader: &Reader, cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (text, words) in cases {
        let found = read(reader, text);
        if reader.one(text).is_ok() || !found.contains(words) {
            wrong.push(format!("{text:?} gives {found}, not {words:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn solid(values: &str) -> Reader {
    Reader::new().solid(values.into())
}
