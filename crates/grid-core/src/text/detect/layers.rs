//! The grids of a text as the layers of cubes.

use crate::text::bounds::MAX_ITEMS;
use crate::text::cell::Cell;
use crate::text::error::{Cause, Parsed};
use crate::text::options::Options;
use crate::text::sheet::{Geometry, Sheet};
use crate::text::sink::Run;
use crate::{Pos, Size};

/// One sheet of all the layers, of which there is at least one, each with its place in the text.
/// If `are_drawn`, smaller layers are padded, as the short rows of a drawing are.
pub(super) fn stack<'t>(
    layers: &[Sheet],
    places: &[&'t str],
    are_drawn: bool,
    options: &Options,
) -> Parsed<'t, Sheet> {
    let expected = layers[0].mask.size();
    let mut height = 0;
    let mut width = 0;
    for (layer, at) in layers.iter().zip(places) {
        let found = layer.mask.size();
        if found != expected && !are_drawn {
            return Err(Cause::UnevenLayers { expected, found }.at(at));
        }
        height = height.max(found.height());
        width = width.max(found.width());
        options.check_cells(
            height.saturating_mul(width).saturating_mul(layers.len()),
            at,
        )?;
    }

    let blank = options.cell(" ").unwrap_or(Cell::Open);
    let mut cells = Run::default();
    let mut starts = Vec::new();
    let mut goals = Vec::new();
    for (index, (layer, at)) in layers.iter().zip(places).enumerate() {
        for place in Size::new(height, width).cells() {
            let cell = layer.cell(place).unwrap_or(blank);
            cells
                .push(cell, options.content)
                .map_err(|cause| cause.at(at))?;
        }
        let stacked = |mark: &Pos| Pos::new((index * height) as i32 + mark.row, mark.col);
        starts.extend(layer.starts.iter().map(stacked));
        goals.extend(layer.goals.iter().map(stacked));
        if goals.len() > 1 && !options.many_goals {
            return Err(Cause::SecondGoal.at(at));
        }
        if starts.len().max(goals.len()) > MAX_ITEMS {
            return Err(Cause::too_large(MAX_ITEMS, "marks of one kind").at(at));
        }
    }
    Ok(Sheet {
        geometry: Geometry::Cubes {
            layers: layers.len(),
        },
        label: layers[0].label.clone(),
        starts,
        goals,
        has_binary_weights: layers.iter().all(|layer| layer.has_binary_weights),
        ..cells.into_sheet(Size::new(layers.len() * height, width), options)
    })
}
