//! One tile layer of a map from the Tiled editor. The tile sets are not needed.

mod data;
mod document;

use grid_core::text::{Content, Geometry, Reader, Sheet};
use grid_core::{Pos, Size};
use itertools::Itertools;

use super::claims::{self, damaged};
use super::error::ReadError;
use document::{Area, Document, Layer};

pub(super) struct TileSheet {
    pub(super) sheet: Sheet,
    /// The map's own row and column of the top left cell.
    pub(super) corner: Pos,
}

pub(super) fn read(xml: &str, name: Option<&str>, reader: &Reader) -> Result<TileSheet, ReadError> {
    let document = Document::parse(xml)?;
    let layer = layer_named(&document.layers, name)?;
    let bounds = if document.is_infinite {
        bounds_of_chunks(&document)
    } else {
        layer.area
    };
    let size = claims::size(&[bounds.height, bounds.width], reader.cell_limit())?;
    let tiles = match &layer.chunks[..] {
        [whole] if whole.area == bounds => {
            data::decode(whole.content, &layer.encoding, size.area())?
        }
        _ => assemble(layer, bounds, size)?,
    };

    let is_mask = reader.cell_content() == Content::Mask && reader.listed().is_none();
    if is_mask && !tiles.contains(&0) {
        return Err(ReadError::NoEmptyTile);
    }
    let values = tiles
        .iter()
        .map(|&tile| Some(f64::from(if is_mask { tile.min(1) } else { tile })));
    let geometry = document
        .hexagons
        .map_or(Geometry::Squares, Geometry::Hexagons);
    Ok(TileSheet {
        sheet: reader.array(size, geometry, values)?,
        corner: Pos::new(bounds.top as i32, bounds.left as i32),
    })
}

/// A layer in a group is `Group/Name`, or just `Name` where no other has that.
fn layer_named<'d, 'x>(
    layers: &'d [Layer<'x>],
    name: Option<&str>,
) -> Result<&'d Layer<'x>, ReadError> {
    const MOST_LISTED: usize = 100;
    let is_named = |layer: &&Layer<'_>| name.is_none_or(|name| layer.name == name);
    let is_fully_named = |layer: &&Layer<'_>| name == Some(&layer.full_name());
    let fully_named = layers.iter().filter(is_fully_named).exactly_one().ok();
    if let Some(layer) = fully_named.or(layers.iter().filter(is_named).exactly_one().ok()) {
        return Ok(layer);
    }
    if layers.is_empty() {
        return Err(grid_core::text::Cause::OtherKind("a Tiled map with no tile layer").into());
    }
    let counts = layers.iter().counts_by(|layer| &layer.name);
    let shortest_name = |layer: &Layer<'_>| match counts[&layer.name] {
        1 => layer.name.clone(),
        _ => layer.full_name(),
    };
    let names = layers.iter().take(MOST_LISTED).map(shortest_name);
    Err(ReadError::WhichLayer(names.collect()))
}

/// What holds the origin and the chunks of every layer, so that all layers are read alike. Its
/// corner is even, so that hexagons keep their stagger.
fn bounds_of_chunks(document: &Document<'_>) -> Area {
    let mut top = 0;
    let mut left = 0;
    let mut bottom = 0;
    let mut right = 0;
    for chunk in document.layers.iter().flat_map(|layer| &layer.chunks) {
        top = chunk.area.top.min(top) & !1;
        left = chunk.area.left.min(left) & !1;
        bottom = chunk.area.bottom().max(bottom);
        right = chunk.area.right().max(right);
    }
    Area {
        top,
        left,
        height: bottom.abs_diff(top),
        width: right.abs_diff(left),
    }
}

/// The tiles of a layer that is saved in chunks. Between them there are none.
fn assemble(layer: &Layer<'_>, bounds: Area, size: Size) -> Result<Vec<u32>, ReadError> {
    let mut cells_left = size.area() as u64;
    for chunk in &layer.chunks {
        let cells = chunk.area.height * chunk.area.width;
        if !bounds.contains(chunk.area) || cells == 0 || cells > cells_left {
            return Err(damaged(
                "a chunk is empty, or lies off the map or on another",
            ));
        }
        cells_left -= cells;
    }
    claims::room_for(4 * size.area() as u64)?;
    let mut tiles = vec![0; size.area()];
    for chunk in &layer.chunks {
        let width = chunk.area.width as usize;
        let top = (chunk.area.top - bounds.top) as usize;
        let left = (chunk.area.left - bounds.left) as usize;
        let own = data::decode(
            chunk.content,
            &layer.encoding,
            chunk.area.height as usize * width,
        )?;
        for (row, own_row) in (top..).zip(own.chunks_exact(width)) {
            tiles[row * size.width() + left..][..width].copy_from_slice(own_row);
        }
    }
    Ok(tiles)
}
