//! Files and programs for [`grid_core`], which itself opens no file, reads no argument and
//! prints nothing.
//!
//! | to | see |
//! |---|---|
//! | get grids from a path or from bytes | [`read`] |
//! | write an output that is whole or absent, and replaces nothing precious | [`write`](mod@write) |
//! | give a puzzle its `main`: arguments, limits, Ctrl-C and exit codes | `program`, under the feature of that name |
//! | learn how much memory the process has, and may take | `memory`, likewise |

#[cfg(feature = "memory")]
pub mod memory;
#[cfg(feature = "program")]
pub mod program;
pub mod read;
pub mod write;

pub use grid_core;
