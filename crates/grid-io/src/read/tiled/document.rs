//! The elements of a `.tmx` that say where its tiles are.
//!
//! ```text
//! <map orientation= infinite= staggeraxis= staggerindex=>
//!   <layer name= width= height=>              perhaps within <group>s
//!     <data encoding= compression=>           the tiles, or in an infinite map:
//!       <chunk x= y= width= height=>
//! ```

use std::str::FromStr;

use grid_core::Hexagons;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::read::claims::{damaged, unsupported};
use crate::read::error::ReadError;

pub(super) struct Document<'x> {
    pub(super) hexagons: Option<Hexagons>,
    pub(super) is_infinite: bool,
    pub(super) layers: Vec<Layer<'x>>,
    /// The names of the groups that are open while it is read, the outermost first.
    groups: Vec<String>,
}

pub(super) struct Layer<'x> {
    pub(super) name: String,
    /// The name of the group that holds it, if one does.
    group: Option<String>,
    pub(super) area: Area,
    pub(super) encoding: Encoding,
    /// A finite map has one, of the whole layer.
    pub(super) chunks: Vec<Chunk<'x>>,
}

impl Layer<'_> {
    /// `Group/Name`, or the name alone.
    pub(super) fn full_name(&self) -> String {
        match &self.group {
            Some(group) => format!("{group}/{}", self.name),
            None => self.name.clone(),
        }
    }
}

/// The attributes of `<data>`.
#[derive(Default)]
pub(super) struct Encoding {
    pub(super) name: Option<String>,
    pub(super) compression: Option<String>,
}

pub(super) struct Chunk<'x> {
    pub(super) area: Area,
    /// The XML between its tags.
    pub(super) content: &'x str,
}

/// A rectangle of tiles. In the file each of its numbers has at most 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) top: i64,
    pub(super) left: i64,
    pub(super) height: u64,
    pub(super) width: u64,
}

impl Area {
    fn of(element: &BytesStart<'_>) -> Result<Self, ReadError> {
        let side = |name| {
            let side = number::<u32>(element, name)?;
            side.map(u64::from)
                .ok_or_else(|| damaged(format_args!("a layer or chunk has no {name}")))
        };
        Ok(Self {
            top: number::<i32>(element, "y")?.unwrap_or(0).into(),
            left: number::<i32>(element, "x")?.unwrap_or(0).into(),
            height: side("height")?,
            width: side("width")?,
        })
    }

    pub(super) fn bottom(self) -> i64 {
        self.top + self.height as i64
    }

    pub(super) fn right(self) -> i64 {
        self.left + self.width as i64
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.top <= other.top
            && self.left <= other.left
            && other.bottom() <= self.bottom()
            && other.right() <= self.right()
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>, ReadError> {
    let Some(attribute) = element.try_get_attribute(name).map_err(damaged)? else {
        return Ok(None);
    };
    let value = attribute
        .normalized_value(XmlVersion::Implicit1_0)
        .map_err(damaged)?;
    Ok(Some(value.into_owned()))
}

pub(super) fn number<T: FromStr>(
    element: &BytesStart<'_>,
    name: &str,
) -> Result<Option<T>, ReadError> {
    let parsed = attribute(element, name)?
        .map(|text| text.trim().parse())
        .transpose();
    parsed.map_err(|_| {
        damaged(format_args!(
            "the attribute {name} is no number in its range"
        ))
    })
}

fn hexagons(map: &BytesStart<'_>) -> Result<Option<Hexagons>, ReadError> {
    match attribute(map, "orientation")?
        .as_deref()
        .unwrap_or_default()
    {
        "orthogonal" | "isometric" | "oblique" => return Ok(None),
        "hexagonal" => {}
        // Its rows and columns are not those of the squares that it shows.
        other => {
            return Err(unsupported(format_args!(
                "a Tiled map whose orientation is {other:?}"
            )));
        }
    }
    let axis = attribute(map, "staggeraxis")?;
    let index = attribute(map, "staggerindex")?;
    match (
        axis.as_deref().unwrap_or("y"),
        index.as_deref().unwrap_or("odd"),
    ) {
        ("y", "odd") => Ok(Some(Hexagons::OddRows)),
        ("y", "even") => Ok(Some(Hexagons::EvenRows)),
        ("x", "odd") => Ok(Some(Hexagons::OddColumns)),
        ("x", "even") => Ok(Some(Hexagons::EvenColumns)),
        _ => Err(damaged(
            "staggeraxis is x or y, and staggerindex odd or even",
        )),
    }
}

impl<'x> Document<'x> {
    pub(super) fn parse(xml: &'x str) -> Result<Self, ReadError> {
        let mut document = Self {
            hexagons: None,
            is_infinite: false,
            layers: Vec::new(),
            groups: Vec::new(),
        };
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(element) => document.enter(&element, &mut reader, xml)?,
                Event::End(element) if element.name().0 == "map" => return Ok(document),
                Event::End(element) if element.name().0 == "group" => _ = document.groups.pop(),
                Event::Eof => return Err(damaged("the map is never closed")),
                _ => {}
            }
        }
    }

    /// Takes note of an element. Unless it may hold layers or chunks, it is read to its end.
    fn enter(
        &mut self,
        element: &BytesStart<'_>,
        reader: &mut quick_xml::Reader<&[u8]>,
        xml: &'x str,
    ) -> Result<(), ReadError> {
        let mut content = || -> Result<&'x str, ReadError> {
            let span = reader.read_to_end(element.name()).map_err(damaged)?;
            let content = xml.get(span.start as usize..span.end as usize);
            content.ok_or_else(|| damaged("an element has no end"))
        };
        match (element.name().0, self.layers.last_mut()) {
            ("map", _) => {
                self.hexagons = hexagons(element)?;
                self.is_infinite = number(element, "infinite")? == Some(1);
            }
            ("group", _) => {
                const LONGEST: usize = 200;
                let name = attribute(element, "name")?.unwrap_or_default();
                // Each of its layers keeps a copy.
                self.groups.push(name.chars().take(LONGEST).collect());
            }
            ("layer", _) => self.layers.push(Layer {
                name: attribute(element, "name")?.unwrap_or_default(),
                group: self.groups.last().cloned(),
                area: Area::of(element)?,
                encoding: Encoding::default(),
                chunks: Vec::new(),
            }),
            ("data", Some(layer)) => {
                layer.encoding = Encoding {
                    name: attribute(element, "encoding")?,
                    compression: attribute(element, "compression")?,
                };
                if !self.is_infinite {
                    layer.chunks.push(Chunk {
                        area: layer.area,
                        content: content()?,
                    });
                }
            }
            ("chunk", Some(layer)) => layer.chunks.push(Chunk {
                area: Area::of(element)?,
                content: content()?,
            }),
            _ => _ = content()?,
        }
        Ok(())
    }
}
