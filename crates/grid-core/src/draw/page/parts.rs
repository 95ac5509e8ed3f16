//! The maps, shapes and moves of a table, each listed once.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::choices::Offer;
use super::json;
use crate::Size;
use crate::draw::picture::Picture;
use crate::draw::shapes::{Shape, Shapes};

/// What positions refer to by number, each with its JSON.
#[derive(Default)]
pub(super) struct Parts<'p> {
    maps: Vec<String>,
    shapes: Vec<String>,
    offers: Vec<String>,
    /// Of all the JSON.
    pub(super) bytes: usize,

    /// A picture of each map.
    map_pictures: Vec<Picture<'p>>,
    map_numbers: HashTable<usize>,
    last_map: usize,
    shape_store: Shapes,
    shape_numbers: HashTable<usize>,
    offer_numbers: HashMap<(Offer, Size), usize>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy)]
pub(super) struct PartCounts {
    maps: usize,
    shapes: usize,
    offers: usize,
}

impl<'p> Parts<'p> {
    pub(super) fn map(&mut self, picture: &Picture<'p>) -> usize {
        // Most puzzles have one map, which may be too large to hash for every state.
        let is_same = |number: usize| {
            self.map_pictures
                .get(number)
                .is_some_and(|known| known.has_same_map(picture))
        };
        if is_same(self.last_map) {
            return self.last_map;
        }
        let hash = self.hasher.hash_one(&picture.map);
        if let Some(&number) = self.map_numbers.find(hash, |&number| is_same(number)) {
            self.last_map = number;
            return number;
        }
        self.last_map = add(&mut self.maps, &mut self.bytes, json::map(picture));
        self.map_pictures.push(picture.clone());
        let rehash = |&number: &usize| self.hasher.hash_one(&self.map_pictures[number].map);
        self.map_numbers.insert_unique(hash, self.last_map, rehash);
        self.last_map
    }

    pub(super) fn shape(&mut self, picture: &Picture<'_>, shape: Shape<'_>) -> usize {
        let hash = self.hasher.hash_one(shape);
        if let Some(&number) = self
            .shape_numbers
            .find(hash, |&number| self.shape_store.get(number) == shape)
        {
            return number;
        }
        let number = add(
            &mut self.shapes,
            &mut self.bytes,
            json::shape(picture, shape),
        );
        self.shape_store
            .push(shape.cells(), shape.paint, shape.label);
        let rehash = |&number: &usize| self.hasher.hash_one(self.shape_store.get(number));
        self.shape_numbers.insert_unique(hash, number, rehash);
        number
    }

    pub(super) fn offer(&mut self, offer: Offer, size: Size) -> usize {
        *self
            .offer_numbers
            .entry((offer, size))
            .or_insert_with_key(|(offer, _)| {
                add(&mut self.offers, &mut self.bytes, json::offer(offer, size))
            })
    }

    pub(super) fn counts(&self) -> PartCounts {
        PartCounts {
            maps: self.maps.len(),
            shapes: self.shapes.len(),
            offers: self.offers.len(),
        }
    }

    /// The three lists as members of a JSON object, as far as they went at these counts.
    pub(super) fn json(&self, counts: PartCounts) -> String {
        format!(
            r#""maps":{},"shapes":{},"moves":{}"#,
            json::list(&self.maps[..counts.maps]),
            json::list(&self.shapes[..counts.shapes]),
            json::list(&self.offers[..counts.offers]),
        )
    }
}

/// Adds a part to its list, and gives its number.
fn add(list: &mut Vec<String>, bytes: &mut usize, json: String) -> usize {
    *bytes += json.len() + 1;
    list.push(json);
    list.len() - 1
}
