//! From which cells of a tile each rule can be used.
//!
//! That is an AND of the map, shifted once for each cell that the rule needs. The rules of a large
//! piece share most of those cells, so they are compiled together into one list of shared steps:
//!
//! ```text
//! sources    tiles of the map, or of a mode's own mask, near the tile in question
//! probes     a mask under one shift, put together from up to four sources
//! joins      the AND of two probes or earlier joins: first along a row of the piece, then of its rows
//! ```

use std::hash::Hash;

use hashbrown::HashMap;

use super::tile::{TileGrid, parts};
use crate::lattice::puzzle::{Footprint, Lattice, Rule};
use crate::{Limit, Mask, Offset, Pos, Rect};

/// The map's place among the masks.
const MAP: usize = 0;

/// A cell that must be open in one of the masks, as seen from the piece's cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Need {
    mask: usize,
    offset: Offset,
}

/// A tile of one of the masks, as seen from the tile in question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Source {
    mask: usize,
    tiles: Offset,
}

/// The cells of a source that a shift lays over the tile in question.
#[derive(Clone, Copy, Default)]
struct Fragment {
    source: u32,
    rotation: u32,
    cells: u64,
}

pub(super) struct Clearance {
    tile_grid: TileGrid,
    /// The open cells of each tile: of the map first, and then of the masks that modes need.
    masks: Vec<Vec<u64>>,
    sources: Vec<Source>,
    /// The first values. Spare fragments are empty.
    probes: Vec<[Fragment; 4]>,
    /// The further values, each the AND of two earlier ones.
    joins: Vec<[u32; 2]>,
    /// The last value is all ones, for a rule that needs nothing.
    value_of_rule: Vec<u32>,
    /// Room for the sources and the values of one tile.
    fetched: Vec<u64>,
    values: Vec<u64>,
}

impl Clearance {
    pub(super) fn new<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> Result<Self, Limit> {
        let mut masks = vec![tile_grid.open_cells(&lattice.map)?];
        let mut needs_of_mode = Vec::new();
        for footprint in &lattice.footprints {
            let mut needs = Vec::new();
            if let Some(floor) = &footprint.floor {
                let mask = masks.len();
                masks.push(tile_grid.open_cells(floor)?);
                needs.extend(footprint.cells.iter().map(|&offset| Need { mask, offset }));
            }
            // The piece's own cell must be on the map, that is, open on an empty one.
            if !surrounds_own_cell(footprint) {
                let mask = masks.len();
                masks.push(tile_grid.open_cells(&Mask::new(lattice.map.size()))?);
                needs.push(Need {
                    mask,
                    offset: Offset::ZERO,
                });
            }
            needs_of_mode.push(needs);
        }
        let needs_of_rule: Vec<Vec<Need>> = lattice
            .rules
            .iter()
            .map(|rule| needs_of(lattice, rule, &needs_of_mode[rule.motion.to.index()]))
            .collect();
        Ok(Self::compile(tile_grid, masks, &needs_of_rule))
    }

    fn compile(tile_grid: TileGrid, masks: Vec<Vec<u64>>, needs_of_rule: &[Vec<Need>]) -> Self {
        let mut needs = Interner::new(0);
        for &need in needs_of_rule.iter().flatten() {
            needs.number(need);
        }
        let mut joins = Interner::new(needs.list.len());
        let mut joined = Vec::new();
        for rule_needs in needs_of_rule {
            joined.push(join_all(rule_needs, &mut needs, &mut joins));
        }
        let all_ones = needs.list.len() + joins.list.len();
        let value_of_rule = joined.iter().map(|value| value.unwrap_or(all_ones as u32));

        let mut sources = Interner::new(0);
        let probes = needs.list.iter().map(|&need| probe(need, &mut sources));
        Self {
            tile_grid,
            masks,
            probes: probes.collect(),
            joins: joins.list,
            value_of_rule: value_of_rule.collect(),
            fetched: vec![0; sources.list.len()],
            values: vec![u64::MAX; all_ones + 1],
            sources: sources.list,
        }
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tile_grid.size.area()
    }

    /// ORs each rule's clearance on the tile into its lane.
    #[inline]
    pub(super) fn compute(&mut self, tile: usize, lane_of_rule: &[usize], lanes: &mut [u64]) {
        let size = self.tile_grid.size;
        let here = size.cell(tile);
        let mut open_in_all = u64::MAX;
        for (fetched, source) in self.fetched.iter_mut().zip(&self.sources) {
            *fetched = match size.index(here + source.tiles) {
                Some(tile) => self.masks[source.mask][tile],
                None => 0,
            };
            open_in_all &= *fetched;
        }
        if open_in_all == u64::MAX {
            for &lane in lane_of_rule {
                lanes[lane] = u64::MAX;
            }
            return;
        }

        let values = self.values.as_mut_slice();
        for (value, fragments) in values.iter_mut().zip(&self.probes) {
            let mut open = 0;
            for fragment in fragments {
                let cells = self.fetched[fragment.source as usize] & fragment.cells;
                open |= cells.rotate_left(fragment.rotation);
            }
            *value = open;
        }
        for (index, &[left, right]) in (self.probes.len()..).zip(&self.joins) {
            values[index] = values[left as usize] & values[right as usize];
        }
        for (&lane, &value) in lane_of_rule.iter().zip(&self.value_of_rule) {
            lanes[lane] |= values[value as usize];
        }
    }
}

/// Whether the piece's own cell is on the map wherever its footprint is.
fn surrounds_own_cell(footprint: &Footprint) -> bool {
    let cells = footprint.cells.iter().map(|&offset| Pos::ORIGIN + offset);
    Rect::around(cells).is_some_and(|bounds| bounds.contains(Pos::ORIGIN))
}

/// What a rule needs, given what its next mode needs beyond the map.
fn needs_of<N>(lattice: &Lattice<N>, rule: &Rule<N>, of_next_mode: &[Need]) -> Vec<Need> {
    let mut needs = Vec::new();
    let known_to_be_open = lattice.footprint(rule.motion.from);
    for &offset in &rule.needs {
        if !known_to_be_open.covers(offset) {
            needs.push(Need { mask: MAP, offset });
        }
    }
    for need in of_next_mode {
        needs.push(Need {
            mask: need.mask,
            offset: need.offset + rule.motion.shift,
        });
    }
    needs
}

/// The value that is the AND of these needs, if there are any. Rules are likelier to share a row
/// than a longer stretch, so each row is joined by itself.
fn join_all(
    needs: &[Need],
    probes: &mut Interner<Need>,
    joins: &mut Interner<[u32; 2]>,
) -> Option<u32> {
    let in_one_row = |left: &Need, right: &Need| {
        left.mask == right.mask && left.offset.rows == right.offset.rows
    };
    let mut join = |left, right| joins.number([left, right]);
    let mut rows = Vec::new();
    for row in needs.chunk_by(in_one_row) {
        let values = row.iter().map(|&need| probes.number(need));
        rows.extend(values.reduce(&mut join));
    }
    rows.into_iter().reduce(join)
}

/// The fragments that tell, for each cell of a tile, whether the need is met from there.
fn probe(need: Need, sources: &mut Interner<Source>) -> [Fragment; 4] {
    let mut fragments = [Fragment::default(); 4];
    for (fragment, part) in fragments.iter_mut().zip(parts(-need.offset)) {
        let source = Source {
            mask: need.mask,
            tiles: -part.tiles,
        };
        *fragment = Fragment {
            source: sources.number(source),
            rotation: part.rotation,
            cells: part.mask,
        };
    }
    fragments
}

/// Numbers different keys in the order in which they are first met.
struct Interner<K> {
    first_number: usize,
    list: Vec<K>,
    numbers: HashMap<K, u32>,
}

impl<K: Copy + Eq + Hash> Interner<K> {
    fn new(first_number: usize) -> Self {
        Self {
            first_number,
            list: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    fn number(&mut self, key: K) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.list.push(key);
            (self.first_number + self.list.len() - 1) as u32
        })
    }
}
