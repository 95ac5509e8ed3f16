//! The one message of a run that exits with 2.

use std::fmt;
use std::path::Path;

use grid_core::text::{Cause, ParseError};

#[derive(Debug)]
pub(crate) struct Failure(String);

impl Failure {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", name(path)))
    }

    pub(crate) fn in_text(path: &Path, error: &ParseError, has_weights: bool) -> Self {
        let excerpt = error
            .excerpt()
            .into_iter()
            .flat_map(str::lines)
            .flat_map(|line| ["\n  ", line]);
        let advice = match error.cause() {
            Cause::UnknownCell(_) if has_weights => {
                "; a weight is a whole number up to 65535, and --solid lists other walls"
            }
            Cause::UnknownCell(_) => "; --solid or --floor says what other values mean",
            Cause::Ambiguous(_) => "; --skip, --solid or --form may settle it",
            _ => "",
        };
        Self::in_file(
            path,
            format_args!("{error}{advice}{}", excerpt.collect::<String>()),
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// An input's name for a message.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        quote(path)
    }
}

/// A path with control characters escaped.
pub(crate) fn quote(path: &Path) -> String {
    let acts = |mark: char| {
        mark.is_control() || matches!(mark, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    path.to_string_lossy()
        .chars()
        .map(|mark| {
            if acts(mark) {
                mark.escape_default().to_string()
            } else {
                mark.into()
            }
        })
        .collect()
}
