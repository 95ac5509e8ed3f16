//! Maps of ROS and Nav2: a YAML file, and the picture that it names. It needs the feature `ros`.
//!
//! ```no_run
//! use robot::drive::{Driver, Footprint, Vehicle};
//! use robot::ros::RosMap;
//!
//! let scan = RosMap::open("warehouse.yaml")?;
//! let vehicle = Vehicle::builder(scan.mask(), Footprint::rectangle(0.6, 0.4))
//!     .frame(scan.frame)
//!     .start([-7.3, -6.5], 0.0)
//!     .goal([10.4, 2.3], Some(180.0))
//!     .build()?;
//! let plan = Driver::new(&vehicle).drive().into_plan()?;
//! println!("{:?}", vehicle.trajectory(&plan).waypoints());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A pixel's occupancy is its darkness, or under `negate` its lightness. Any transparency is unknown.
//!
//! | `mode` | free | occupied | unknown |
//! |---|---|---|---|
//! | `trinary`, the default | up to `free_thresh` | from `occupied_thresh` | between them |
//! | `scale` | up to `free_thresh` | above it | |
//! | `raw` | the value 0 | 1 to 100 | above 100 |

use std::path::{Path, PathBuf};
use std::str::FromStr;

use grid_core::{Mask, Pos, Size, text};
use image::{GenericImageView, ImageReader};
use yaml_rust2::scanner::{Scanner, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

use crate::drive::MapFrame;

/// Why a ROS map cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RosError {
    /// This file cannot be read; the string says why.
    #[error("{path}: {1}", path = .0.display())]
    File(PathBuf, String),
    /// The text is not the YAML of a map; the string says why.
    #[error("this is not the YAML of a ROS map: {0}")]
    Syntax(String),
    /// This field is missing.
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    /// This field is not what the second string says it must be.
    #[error("the field `{0}` must be {1}")]
    Invalid(&'static str, &'static str),
}

/// An occupancy grid, and where it lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "occupancy grid", alias = "nav2")]
pub struct RosMap {
    /// Solid where the scan found an obstacle.
    pub occupied: Mask,
    /// Solid where it saw nothing.
    pub unknown: Mask,
    /// The side of a cell in metres, and the place of the bottom left corner.
    pub frame: MapFrame,
}

impl RosMap {
    /// Reads a YAML file and its PGM, PNG or BMP picture.
    ///
    /// # Errors
    /// If either cannot be read, or a field is missing or out of range.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RosError> {
        let failed =
            |path: &Path, why: &dyn std::fmt::Display| RosError::File(path.into(), why.to_string());
        let path = path.as_ref();
        let bytes = grid_io::read::bytes(path).map_err(|error| failed(path, &error))?;
        let metadata: Metadata = text::decode(&bytes)
            .map_err(|error| failed(path, &error))?
            .parse()?;
        let path = &metadata.image(path);
        let reader = ImageReader::open(path).and_then(ImageReader::with_guessed_format);
        let image = reader
            .map_err(|error| failed(path, &error))?
            .decode()
            .map_err(|error| failed(path, &error))?;
        let size = Size::try_new(image.height() as usize, image.width() as usize);
        let size = size.ok_or_else(|| failed(path, &"the picture is too large"))?;
        Ok(metadata.map(size, |cell| {
            image.get_pixel(cell.col as u32, cell.row as u32).0
        }))
    }

    /// Open where the cell is known to be free.
    #[must_use]
    pub fn mask(&self) -> Mask {
        &self.occupied | &self.unknown
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PixelMode {
    Trinary,
    Scale,
    Raw,
}

/// The YAML of a map, for those who have its pixels from elsewhere.
///
/// ```
/// use robot::grid_core::Size;
/// use robot::ros::Metadata;
///
/// let yaml = "{image: a.pgm, resolution: 0.05, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.196}";
/// let pixels = [[0, 0, 0, 255], [205, 205, 205, 255], [254, 254, 254, 255]];
/// let scan = yaml.parse::<Metadata>()?.map(Size::new(1, 3), |cell| pixels[cell.col as usize]);
/// assert_eq!([scan.mask().to_string(), scan.unknown.to_string()], ["##.", ".#."]);
/// # Ok::<(), robot::ros::RosError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Metadata {
    image: PathBuf,
    frame: MapFrame,
    negate: bool,
    free: f64,
    occupied: f64,
    mode: PixelMode,
}

impl Metadata {
    /// The path of the picture, given that of the YAML file.
    #[must_use]
    pub fn image(&self, yaml: &Path) -> PathBuf {
        yaml.with_file_name("").join(&self.image)
    }

    /// The map whose pixels have this red, green, blue and alpha.
    pub fn map(&self, size: Size, mut pixel: impl FnMut(Pos) -> [u8; 4]) -> RosMap {
        let (mut occupied, mut unknown) = (Mask::new(size), Mask::new(size));
        for cell in size.cells() {
            let [red, green, blue, alpha] = pixel(cell);
            let value = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
            let occupancy = if self.negate { value } else { 255.0 - value } / 255.0;
            match self.mode {
                _ if alpha < u8::MAX => unknown.set(cell, true),
                PixelMode::Raw if value.round() > 100.0 => unknown.set(cell, true),
                PixelMode::Raw => occupied.set(cell, value.round() > 0.0),
                _ if occupancy >= self.occupied => occupied.set(cell, true),
                _ if occupancy <= self.free => {}
                PixelMode::Trinary => unknown.set(cell, true),
                PixelMode::Scale => occupied.set(cell, true),
            }
        }
        RosMap {
            occupied,
            unknown,
            frame: self.frame,
        }
    }
}

impl FromStr for Metadata {
    type Err = RosError;

    fn from_str(text: &str) -> Result<Self, RosError> {
        let fields = document(text)?;
        let field = |name: &'static str| match &fields[name] {
            Yaml::BadValue | Yaml::Null => Err(RosError::Missing(name)),
            value => Ok(value),
        };
        let share = |name| {
            let share = number(field(name)?).filter(|share| (0.0..=1.0).contains(share));
            share.ok_or(RosError::Invalid(name, "a number from 0 to 1"))
        };
        let image = field("image")?.as_str().filter(|name| !name.is_empty());
        let image = image
            .ok_or(RosError::Invalid("image", "the name of a file"))?
            .into();
        let resolution = number(field("resolution")?).filter(|&side| side > 0.0);
        let resolution = resolution.ok_or(RosError::Invalid("resolution", "a number above 0"))?;
        let origin: Option<Vec<f64>> = field("origin")?
            .as_vec()
            .and_then(|list| list.iter().map(number).collect());
        let origin = match origin.as_deref() {
            Some(&[x, y, 0.0]) => [x, y],
            Some([_, _, _]) => {
                return Err(RosError::Invalid(
                    "origin",
                    "at a yaw of 0, since turned maps are not read",
                ));
            }
            _ => return Err(RosError::Invalid("origin", "three numbers: [x, y, yaw]")),
        };
        let negate = match (field("negate")?, number(field("negate")?)) {
            (Yaml::Boolean(false), _) | (_, Some(0.0)) => false,
            (Yaml::Boolean(true), _) | (_, Some(1.0)) => true,
            _ => return Err(RosError::Invalid("negate", "0, 1, false or true")),
        };
        let (occupied, free) = (share("occupied_thresh")?, share("free_thresh")?);
        if free > occupied {
            return Err(RosError::Invalid(
                "free_thresh",
                "at most `occupied_thresh`",
            ));
        }
        let mode = match field("mode")
            .map(|mode| mode.as_str().unwrap_or("").to_lowercase())
            .as_deref()
        {
            Err(_) | Ok("trinary") => PixelMode::Trinary,
            Ok("scale") => PixelMode::Scale,
            Ok("raw") => PixelMode::Raw,
            Ok(_) => return Err(RosError::Invalid("mode", "trinary, scale or raw")),
        };
        Ok(Self {
            image,
            frame: MapFrame::new(resolution, origin),
            negate,
            free,
            occupied,
            mode,
        })
    }
}

fn document(text: &str) -> Result<Yaml, RosError> {
    const MOST_TOKENS: usize = 1000;
    const MOST_ALIASES: usize = 8;
    // The loader recurses on nesting and copies what an alias names, so both are bounded first.
    let text = text.trim_start_matches('\u{FEFF}');
    let tokens: Vec<_> = Scanner::new(text.chars()).take(MOST_TOKENS + 1).collect();
    let aliases = tokens
        .iter()
        .filter(|token| matches!(token.1, TokenType::Alias(_)))
        .count();
    if tokens.len() > MOST_TOKENS || aliases > MOST_ALIASES {
        return Err(RosError::Syntax(format!(
            "it has over {MOST_TOKENS} tokens or {MOST_ALIASES} aliases"
        )));
    }
    let documents =
        YamlLoader::load_from_str(text).map_err(|error| RosError::Syntax(error.to_string()))?;
    documents
        .into_iter()
        .find(|it| it.as_hash().is_some())
        .ok_or(RosError::Syntax("it has no fields".into()))
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Real(text) | Yaml::String(text) => {
            text.parse().ok().filter(|number: &f64| number.is_finite())
        }
        Yaml::Integer(whole) => i32::try_from(*whole).ok().map(f64::from),
        _ => None,
    }
}
