//! Shapes as serde stores them, and the checks on what it reads.

use std::hash::Hash;

use grid_core::Tessellation;
use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::polyform::Polyform;

/// As the list of its cells.
impl<G: Tessellation<Cell: Serialize>> Serialize for Polyform<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells.serialize(serializer)
    }
}

impl<'de, G: Tessellation<Cell: Deserialize<'de>>> Deserialize<'de> for Polyform<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// Reads cells that must be joined and in reading order.
pub(crate) fn joined_cells<'de, G, D>(deserializer: D) -> Result<Vec<G::Cell>, D::Error>
where
    G: Tessellation<Cell: Deserialize<'de>>,
    D: Deserializer<'de>,
{
    let cells = Vec::<G::Cell>::deserialize(deserializer)?;
    Polyform::<G>::new(cells.iter().copied()).map_err(D::Error::custom)?;
    if cells.is_sorted_by(|a, b| a < b) {
        Ok(cells)
    } else {
        Err(D::Error::custom("the cells are not in reading order"))
    }
}

/// Refuses lists of cells that overlap.
pub(crate) fn disjoint<'a, Cell: Eq + Hash + 'a, E: Error>(
    lists: impl Iterator<Item = &'a [Cell]>,
) -> Result<(), E> {
    if lists.flatten().all_unique() {
        Ok(())
    } else {
        Err(E::custom("a cell is used twice"))
    }
}
