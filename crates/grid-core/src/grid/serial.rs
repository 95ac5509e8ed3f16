//! Grids as `{size, cells}`. A mask's cells are one string of `.` and `#` in reading order.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bits, Grid, GridError, Mask};
use crate::Size;

#[derive(Serialize, Deserialize)]
struct Stored<C> {
    size: Size,
    cells: C,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, cells } = Stored::<Vec<T>>::deserialize(deserializer)?;
        Self::from_values(size, cells).map_err(D::Error::custom)
    }
}

impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells: String = self
            .iter()
            .map(|(_, solid)| if solid { '#' } else { '.' })
            .collect();
        Stored {
            size: self.size(),
            cells,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, cells } = Stored::<String>::deserialize(deserializer)?;
        let mut bits = Bits::default();
        for mark in cells.chars() {
            match mark {
                '.' | '#' => bits.push(mark == '#'),
                _ => {
                    return Err(D::Error::custom(format_args!(
                        "{mark:?} is neither '.' nor '#'"
                    )));
                }
            }
        }
        if bits.len() != size.area() {
            return Err(D::Error::custom(GridError::WrongLength {
                size,
                found: bits.len(),
            }));
        }
        Ok(Self::from_bits(size, bits))
    }
}
