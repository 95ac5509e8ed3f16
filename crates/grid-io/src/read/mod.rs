//! One way in, from a path or bytes to grids.
//!
//! The form is told from the content, never from the name. Text needs no feature.
//!
//! | feature | reads |
//! |---|---|
//! | `pictures` | PNG, PBM, PGM, BMP and JPEG |
//! | `tiff` | TIFF: pictures, and arrays of signed, 32-bit or float samples |
//! | `npy` | `.npy` arrays of two or three dimensions |
//! | `tiled` | a tile layer of a Tiled `.tmx` |
//! | `ros` | the YAML of a ROS map, with the picture that it names |
//! | `formats` | all of these |
//!
//! ```
//! use grid_io::grid_core::text::{Content, Reader};
//! use grid_io::read::{Loader, Source};
//!
//! let loader = Loader::new(Reader::new().content(Content::Weights));
//! let sheet = loader.one(Source::Bytes(b"1;0,5\n#;3"))?.value;
//! assert_eq!(sheet.weights().unwrap().values(), [1.0, 0.5, 0.0, 3.0]);
//! # Ok::<(), grid_io::read::ReadError>(())
//! ```

#[cfg(any(feature = "npy", feature = "pictures", feature = "tiled"))]
mod claims;
mod error;
mod kinds;
mod loader;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "ros")]
pub mod ros;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

pub use error::ReadError;
pub use loader::{Loaded, Loader, mask};
pub use source::{Source, bytes};
