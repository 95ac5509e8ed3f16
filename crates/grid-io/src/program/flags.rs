//! The flags that programs share.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueHint};

/// `--timeout`, `--max-states` and `--max-memory`, for a [`Supervisor`](super::Supervisor).
///
/// [`solver`](super::solver()) adds them to a program's flags by itself.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct LimitFlags {
    /// Stop after this long, reading and preparation included; fractions are allowed
    #[arg(long, value_name = "SECONDS", help_heading = "Limits")]
    #[arg(value_parser = seconds, allow_hyphen_values = true)]
    pub timeout: Option<Duration>,
    /// Stop after expanding this many states
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_states: Option<u64>,
    /// Stop rather than use more memory, such as 500M or 2G; by default, most of what is free
    #[arg(long, value_name = "SIZE", help_heading = "Limits")]
    #[arg(value_parser = bytes, allow_hyphen_values = true)]
    pub max_memory: Option<usize>,
}

/// `--html`, and with the feature `serve` also `--serve`, for [`Job::present`](super::Job::present).
///
/// A program that makes a plan declares them among its flags, as `#[command(flatten)] page: PageFlags`.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct PageFlags {
    /// Also write a page on which to play the puzzle
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(super) html: Option<PathBuf>,
    /// Play it by its real rules at 127.0.0.1, until Ctrl-C; port 0 takes any free one
    #[cfg(feature = "serve")]
    #[arg(long, value_name = "PORT", help_heading = "Output")]
    pub(super) serve: Option<u16>,
}

/// The flags of every program that [`solver`](super::solver()) runs.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub(super) struct SharedFlags {
    /// Also write a picture of the answer
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(super) svg: Option<PathBuf>,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

/// Parses a number of seconds, for a flag of your own: `#[arg(long, value_parser = program::seconds)]`.
///
/// # Errors
/// If it is no number, or is negative.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected seconds, such as 10 or 0.5"),
    }
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    match text.parse::<ByteSize>() {
        Ok(size) => Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX)),
        Err(_) => Err("expected a size, such as 500M or 2G"),
    }
}
