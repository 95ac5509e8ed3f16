//! The message for a file that is refused, with the flag that settles it.

use std::path::Path;

use grid_core::Limit;
use grid_core::text::{Cause, Content, Doubt, ParseError};
use grid_io::read::ReadError;

use crate::failure::Failure;

/// What the reader had been asked for.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    pub(super) content: Content,
    /// Whether the subcommand takes `--grid`, and that was not given.
    pub(super) may_be_cubes: bool,
}

pub(super) fn refusal(path: &Path, error: &ReadError, asked: Asked) -> Failure {
    if error.is_out_of_memory() {
        return Failure::Stopped(Limit::Memory);
    }
    let mut message = error.to_string();
    if let Some(advice) = advice(error, asked) {
        message += "; ";
        message += &advice;
    }
    if let ReadError::Parse(error) = error {
        for line in error.excerpt().unwrap_or_default().lines() {
            message += "\n  ";
            message += line;
        }
    }
    Failure::in_file(path, message)
}

fn advice(error: &ReadError, asked: Asked) -> Option<String> {
    let advice = match error {
        ReadError::Parse(error) => return text_advice(error, asked),
        ReadError::ShadesOnOneSide => {
            "--threshold sets that, and --solid or --floor lists pixel values"
        }
        ReadError::ScanWithoutYaml => {
            "give the map's .yaml instead, or --threshold 206 to take only white for open"
        }
        ReadError::WhichLayer(_) => "--layer NAME picks it",
        ReadError::NoEmptyTile => "--solid or --floor lists tile numbers",
        _ => return None,
    };
    Some(advice.into())
}

fn text_advice(error: &ParseError, asked: Asked) -> Option<String> {
    let advice = match error.cause() {
        Cause::UnknownCell(_) | Cause::UnknownValue { .. } => {
            return Some(cell_advice(error, asked.content));
        }
        Cause::Ambiguous(doubt) => return doubt_advice(*doubt, error),
        Cause::ThinWalls => {
            "`path` and `regions --open` read it, and with --floor ' ' its characters are cells"
        }
        Cause::SurplusGrid if asked.may_be_cubes => "--grid cube reads them as layers",
        _ => return None,
    };
    Some(advice.into())
}

fn cell_advice(error: &ParseError, content: Content) -> String {
    let advice = match content {
        Content::Weights => {
            "a weight is from 0.000001 to 1000000000, and --solid lists other walls"
        }
        Content::Labels => "under --labels a cell is a whole number of at most 15 digits",
        Content::Letters => {
            "under --letters a cell is a letter, `.`, a space or `#`, and there are no titles"
        }
        _ => "--solid or --floor says what other values mean",
    };
    match (error.lines_above_grid(), error.line()) {
        // Under those flags a title would be a row.
        (Some(lines @ 1..), _) if content != Content::Labels => {
            format!("{advice} (give --skip {lines} with it)")
        }
        (Some(0), Some(1)) => format!("{advice}; if the line is no row, --skip 1 drops it"),
        _ => advice.into(),
    }
}

fn doubt_advice(doubt: Doubt, error: &ParseError) -> Option<String> {
    // Skipping down to a later grid would lose the earlier ones.
    let line = error.line().filter(|_| error.lines_above_grid().is_some());
    let advice = match doubt {
        Doubt::TitleOrRow => {
            return Some(match line {
                Some(line) => format!("--skip {line} drops it, and --solid reads it as a row"),
                None => "--solid reads it as a row, and a title should be worded otherwise".into(),
            });
        }
        Doubt::RowOrSpacer | Doubt::RowOrHeads | Doubt::RowOrSize | Doubt::UnevenFirstLine => {
            return Some(match line {
                Some(line) => format!("--skip {line} drops it, and --skip {} keeps it", line - 1),
                None => "--skip 0 reads every line as a row".into(),
            });
        }
        Doubt::Index => "--skip 1 drops the heads, and reads that column as cells",
        Doubt::EmptyHead => "--skip 2 drops the head",
        Doubt::BlankColumns => "--form chars takes them for cells, and --form spaced drops them",
        Doubt::NumberOrCharacters => "--form fields or --form chars says which",
        Doubt::IndentedOrOpen => "--form chars takes it for a cell",
        Doubt::BinaryWeights => "--solid 0 confirms that",
        _ => return None,
    };
    Some(advice.into())
}
