//! Maps of ROS and Nav2: a YAML file, and the picture that it names.
//!
//! A pixel's occupancy is its darkness, or under `negate` its lightness. Any transparency is unknown.
//!
//! | `mode` | free | occupied | unknown |
//! |---|---|---|---|
//! | `trinary`, the default | up to `free_thresh` | from `occupied_thresh` | between them |
//! | `scale` | up to `free_thresh` | above it | |
//! | `raw` | the value 0 | 1 to 100 | above 100 |
//!
//! ROS saves unknown space as shade 205, and long wrote a `free_thresh` that makes that free. So in
//! `trinary` mode without `negate`, shade 205 is unknown whatever the thresholds say.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use grid_core::text::{self, MAX_CELLS};
use grid_core::{Mask, Pos, Size};
use yaml_rust2::scanner::{Scanner, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

use super::claims::unsupported;
use super::error::ReadError;
use super::kinds::{self, Binary};
use super::{picture, source};

/// The cells of a ROS map, and where they lie.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "nav2")]
pub struct OccupancyGrid {
    /// Solid where the scan found an obstacle.
    pub occupied: Mask,
    /// Solid where it saw nothing.
    pub unknown: Mask,
    /// The side of a cell in metres.
    pub resolution: f64,
    /// The x and y of the bottom left corner.
    pub origin: [f64; 2],
    /// How far the map is turned about that corner, in radians counterclockwise.
    pub yaw: f64,
    /// The file that the pixels came from.
    pub picture: PathBuf,
}

impl OccupancyGrid {
    /// Reads a YAML file and its picture.
    ///
    /// # Errors
    /// If either cannot be read, or a field is missing or out of range.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let metadata: Metadata = text::decode(&source::bytes(&path)?)?.parse()?;
        metadata.load(path.as_ref(), MAX_CELLS)
    }

    /// Open where the cell is known to be free.
    #[must_use]
    pub fn mask(&self) -> Mask {
        &self.occupied | &self.unknown
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

enum Occupancy {
    Free,
    Occupied,
    Unknown,
}

/// The YAML of a map, for those who have its pixels from elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Metadata {
    image: PathBuf,
    resolution: f64,
    origin: [f64; 2],
    yaw: f64,
    negate: bool,
    free_threshold: f64,
    occupied_threshold: f64,
    mode: Mode,
}

impl Metadata {
    /// The path of the picture, given that of the YAML file.
    #[must_use]
    pub fn image(&self, yaml: &Path) -> PathBuf {
        yaml.with_file_name("").join(&self.image)
    }

    /// The map whose pixels have this red, green, blue and alpha.
    pub fn map(&self, size: Size, mut pixel: impl FnMut(Pos) -> [u8; 4]) -> OccupancyGrid {
        let mut occupied = Mask::new(size);
        let mut unknown = Mask::new(size);
        for cell in size.cells() {
            match self.occupancy(pixel(cell)) {
                Occupancy::Free => {}
                Occupancy::Occupied => occupied.set(cell, true),
                Occupancy::Unknown => unknown.set(cell, true),
            }
        }
        OccupancyGrid {
            occupied,
            unknown,
            resolution: self.resolution,
            origin: self.origin,
            yaw: self.yaw,
            picture: self.image.clone(),
        }
    }

    fn occupancy(&self, [red, green, blue, alpha]: [u8; 4]) -> Occupancy {
        const UNKNOWN_SHADE: [u8; 3] = [205; 3];
        let shade = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        let occupancy = if self.negate {
            shade / 255.0
        } else {
            (255.0 - shade) / 255.0
        };
        match self.mode {
            _ if alpha < u8::MAX => Occupancy::Unknown,
            Mode::Raw => match shade.round() as u8 {
                0 => Occupancy::Free,
                1..=100 => Occupancy::Occupied,
                _ => Occupancy::Unknown,
            },
            Mode::Trinary if !self.negate && [red, green, blue] == UNKNOWN_SHADE => {
                Occupancy::Unknown
            }
            _ if occupancy >= self.occupied_threshold => Occupancy::Occupied,
            _ if occupancy <= self.free_threshold => Occupancy::Free,
            Mode::Trinary => Occupancy::Unknown,
            Mode::Scale => Occupancy::Occupied,
        }
    }

    /// Reads the picture, given the path of the YAML file.
    pub(super) fn load(&self, yaml: &Path, max_cells: usize) -> Result<OccupancyGrid, ReadError> {
        let picture = self.image(yaml);
        match self.load_picture(&picture, max_cells) {
            Ok(grid) => Ok(OccupancyGrid { picture, ..grid }),
            Err(error) => Err(ReadError::RosPicture(picture, Box::new(error))),
        }
    }

    /// As the map server does, it pays no heed to a tag that would turn the picture.
    fn load_picture(&self, path: &Path, max_cells: usize) -> Result<OccupancyGrid, ReadError> {
        // A bare `-` would be standard input.
        let bytes = source::bytes(Path::new(".").join(path))?;
        let Some(Binary::Picture(kind)) = kinds::binary(&bytes) else {
            return Err(unsupported(
                "a map whose picture is no PGM, PNG, BMP, JPEG or TIFF",
            ));
        };
        let picture = picture::load(&bytes, kind, max_cells)?;
        Ok(self.map(picture.size(), |cell| picture.rgba(cell)))
    }
}

impl FromStr for Metadata {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let fields = Fields::parse(text)?;
        let image = fields.get("image", "the name of a file", |it| {
            it.as_str().filter(|name| !name.is_empty())
        })?;
        let resolution = fields.get("resolution", "a number above 0", |it| {
            number(it).filter(|&side| side > 0.0)
        })?;
        let [x, y, yaw] = fields.get("origin", "three numbers: [x, y, yaw]", pose)?;
        let negate = fields.get("negate", "0, 1, false or true", truth)?;
        let occupied_threshold = fields.get("occupied_thresh", "a number from 0 to 1", |it| {
            number(it).filter(|share| (0.0..=1.0).contains(share))
        })?;
        let free_threshold = fields.get(
            "free_thresh",
            "a number from 0 to `occupied_thresh`",
            |it| number(it).filter(|share| (0.0..=occupied_threshold).contains(share)),
        )?;
        let mode = if fields.has("mode") {
            fields.get("mode", "trinary, scale or raw", mode)?
        } else {
            Mode::Trinary
        };
        Ok(Self {
            image: image.into(),
            resolution,
            origin: [x, y],
            yaw,
            negate,
            free_threshold,
            occupied_threshold,
            mode,
        })
    }
}

struct Fields(Yaml);

impl Fields {
    fn parse(text: &str) -> Result<Self, ReadError> {
        const MOST_TOKENS: usize = 1000;
        const MOST_ALIASES: usize = 8;
        let malformed =
            |why: &str| ReadError::RosYaml(format!("this is not the YAML of a ROS map: {why}"));
        // The loader recurses on nesting and copies what an alias names, so both are bounded first.
        let text = text.trim_start_matches('\u{FEFF}');
        let tokens: Vec<_> = Scanner::new(text.chars()).take(MOST_TOKENS + 1).collect();
        let aliases = tokens
            .iter()
            .filter(|token| matches!(token.1, TokenType::Alias(_)));
        if tokens.len() > MOST_TOKENS || aliases.count() > MOST_ALIASES {
            return Err(malformed(&format!(
                "it has over {MOST_TOKENS} tokens or {MOST_ALIASES} aliases"
            )));
        }
        let documents =
            YamlLoader::load_from_str(text).map_err(|error| malformed(&error.to_string()))?;
        let fields = documents.into_iter().find(Yaml::is_hash);
        fields
            .map(Self)
            .ok_or_else(|| malformed("it has no fields"))
    }

    fn has(&self, name: &str) -> bool {
        !matches!(self.0[name], Yaml::BadValue | Yaml::Null)
    }

    /// The field as `read` takes it, which it does if the field keeps to the `rule`.
    fn get<'a, T>(
        &'a self,
        name: &'a str,
        rule: &str,
        read: impl FnOnce(&'a Yaml) -> Option<T>,
    ) -> Result<T, ReadError> {
        if !self.has(name) {
            return Err(ReadError::RosYaml(format!("the field `{name}` is missing")));
        }
        read(&self.0[name])
            .ok_or_else(|| ReadError::RosYaml(format!("the field `{name}` must be {rule}")))
    }
}

fn number(value: &Yaml) -> Option<f64> {
    match value {
        Yaml::Real(text) | Yaml::String(text) => {
            text.parse().ok().filter(|it: &f64| it.is_finite())
        }
        Yaml::Integer(whole) => i32::try_from(*whole).ok().map(f64::from),
        _ => None,
    }
}

fn pose(value: &Yaml) -> Option<[f64; 3]> {
    let [x, y, yaw] = value.as_vec()?.as_slice() else {
        return None;
    };
    // The map saver writes `nan` or `-nan` for a map whose orientation was never set.
    let yaw = match yaw {
        Yaml::Real(text) | Yaml::String(text)
            if text
                .trim_start_matches(['-', '.'])
                .eq_ignore_ascii_case("nan") =>
        {
            0.0
        }
        _ => number(yaw)?,
    };
    Some([number(x)?, number(y)?, yaw])
}

fn truth(value: &Yaml) -> Option<bool> {
    match number(value) {
        Some(0.0) => Some(false),
        Some(1.0) => Some(true),
        _ => value.as_bool(),
    }
}

fn mode(value: &Yaml) -> Option<Mode> {
    match value.as_str()?.to_lowercase().as_str() {
        "trinary" => Some(Mode::Trinary),
        "scale" => Some(Mode::Scale),
        "raw" => Some(Mode::Raw),
        _ => None,
    }
}
