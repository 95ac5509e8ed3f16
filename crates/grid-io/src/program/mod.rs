//! The `main` of a puzzle program: arguments, files, limits, Ctrl-C, pictures and exit codes.
//!
//! ```no_run
//! use std::path::PathBuf;
//! use grid_core::Regions;
//! use grid_core::text::Reader;
//! use grid_io::program::{self, Failure, Job};
//!
//! /// Counts the solid regions of a grid.
//! #[derive(clap::Parser)]
//! struct Flags {
//!     /// The grid; by default a built-in one
//!     file: Option<PathBuf>,
//! }
//!
//! fn count(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
//!     let sheet = job.read(flags.file.as_deref(), "#.#", |text| Reader::new().one(text))?;
//!     Ok(format!("{} regions", sheet.mask.solid().components().len()))
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     program::solver(count)
//! }
//! ```
//!
//! A larger program with a `main` of its own takes the parts: [`LimitFlags`] and a [`Supervisor`].

mod failure;
mod flags;
#[cfg(feature = "serve")]
mod http;
mod interrupt;
mod job;
mod progress;
#[cfg(feature = "serve")]
mod serve;
mod solver;
mod supervisor;

pub use failure::{Exit, Failure, file_name, quote};
pub use flags::{LimitFlags, PageFlags, seconds};
pub use job::Job;
pub use progress::clear_progress;
pub use solver::{lines, solver};
pub use supervisor::Supervisor;
