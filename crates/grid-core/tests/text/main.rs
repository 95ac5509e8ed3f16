//! Text is read as its author meant it, or refused with the cause.

mod alphabet;
mod lists;
mod options;
mod properties;
mod rows;

use grid_core::Mask;

/// Each text reads as the mask with these rows.
#[track_caller]
fn reads(rows: &str, texts: &[&str]) {
    let read = |text: &str| {
        text.parse::<Mask>().map_or_else(
            |error| error.to_string(),
            |mask| mask.to_string().replace('\n', "/"),
        )
    };
    let wrong: Vec<_> = texts
        .iter()
        .map(|text| (text, read(text)))
        .filter(|(_, read)| read != rows)
        .collect();
    assert!(wrong.is_empty(), "not {rows}: {wrong:#?}");
}

/// Each text is refused with a message that holds its words.
#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    let read = |text: &str| text.parse::<Mask>().map_err(|error| error.to_string());
    let outcomes = cases.iter().map(|&(text, words)| (text, words, read(text)));
    let wrong: Vec<_> = outcomes
        .filter(|(_, words, read)| !read.as_ref().is_err_and(|message| message.contains(words)))
        .collect();
    assert!(
        wrong.is_empty(),
        "{}",
        wrong
            .iter()
            .map(|case| format!("{case:?}"))
            .collect::<Vec<_>>()
            .join("\n")
    );
}
