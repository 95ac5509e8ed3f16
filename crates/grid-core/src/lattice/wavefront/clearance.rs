//! From which cells of a tile each rule can be used.
//!
//! That is an AND of the map, shifted once for each cell that the rule needs. The rules of a large piece share
//! most of those cells, so they are compiled together into one list of shared steps.

use hashbrown::HashMap;
use itertools::Itertools;

use super::tile::{TileGrid, parts, table};
use crate::lattice::Lattice;
use crate::{Limit, Mask, Offset, Rect};

/// The open cells of one tile of one layer, at an offset in tiles.
type Source = (usize, Offset);

/// A piece of a source, as it lies over the tile in question.
#[derive(Clone, Copy, Default)]
struct Piece {
    source: u32,
    rotation: u32,
    mask: u64,
}

pub(super) struct Clearance {
    tile_grid: TileGrid,
    /// The map first, then the floors of modes, as tiles.
    layers: Vec<Vec<u64>>,
    sources: Vec<Source>,
    /// The first values: each a layer under one shift, put together from its pieces; spare ones are empty.
    probes: Vec<[Piece; 4]>,
    /// The further values: each the AND of two earlier ones.
    joins: Vec<[u32; 2]>,
    /// For each rule, the value that is its clearance. The last value is all ones, for a rule that needs nothing.
    rules: Vec<u32>,
    fetched: Vec<u64>,
    values: Vec<u64>,
}

impl Clearance {
    pub(super) fn new<N>(lattice: &Lattice<N>, tile_grid: TileGrid) -> Result<Self, Limit> {
        let mut layers = vec![tile_grid.open_cells(&lattice.map)?];
        let mut layer = |mask: &Mask| {
            tile_grid
                .open_cells(mask)
                .map(|tiles| layers.push(tiles))
                .map(|()| layers.len() - 1)
        };
        // What each mode needs beyond the map: its floor, and its cell on the map if its footprint does not ensure that.
        let mut extras: Vec<Vec<(usize, Offset)>> = Vec::new();
        for mode in &lattice.modes {
            let mut extra = Vec::new();
            if let Some(floor) = &mode.floor {
                let floor = layer(floor)?;
                extra.extend(mode.cells.iter().map(|&offset| (floor, offset)));
            }
            let bounds = Rect::around(mode.cells.iter().map(|&offset| crate::Pos::ORIGIN + offset));
            if !bounds.is_some_and(|bounds| bounds.contains(crate::Pos::ORIGIN)) {
                extra.push((layer(&Mask::new(lattice.map.size()))?, Offset::ZERO));
            }
            extras.push(extra);
        }
        // The footprint before the move is known to be open.
        let wanted = lattice.rules.iter().map(|rule| {
            let known = &lattice.modes[rule.from.index()].cells;
            let on_map = rule
                .needs
                .iter()
                .filter(|offset| known.binary_search(offset).is_err())
                .map(|&offset| (0, offset));
            on_map
                .chain(
                    extras[rule.to.index()]
                        .iter()
                        .map(|&(layer, offset)| (layer, offset + rule.shift)),
                )
                .collect_vec()
        });
        Ok(Self::compile(tile_grid, layers, &wanted.collect_vec()))
    }

    fn compile(
        tile_grid: TileGrid,
        layers: Vec<Vec<u64>>,
        wanted: &[Vec<(usize, Offset)>],
    ) -> Self {
        fn number<K: Copy + Eq + std::hash::Hash>(
            numbers: &mut HashMap<K, u32>,
            list: &mut Vec<K>,
            key: K,
        ) -> u32 {
            *numbers.entry(key).or_insert_with(|| {
                list.push(key);
                list.len() as u32 - 1
            })
        }
        let (mut probe_numbers, mut shifts) = (HashMap::new(), Vec::new());
        let wanted = wanted.iter().map(|cells| {
            cells
                .iter()
                .map(|&cell| number(&mut probe_numbers, &mut shifts, cell))
                .collect_vec()
        });
        let wanted = wanted.collect_vec();

        let (mut join_numbers, mut joins) = (HashMap::new(), Vec::new());
        let mut join = |a, b| shifts.len() as u32 + number(&mut join_numbers, &mut joins, [a, b]);
        let same_row = |&a: &u32, &b: &u32| {
            [a, b]
                .iter()
                .map(|&probe| shifts[probe as usize])
                .map(|(layer, at)| (layer, at.rows))
                .all_equal()
        };
        let rules = wanted.iter().map(|probes| {
            let rows = probes
                .chunk_by(same_row)
                .filter_map(|row| row.iter().copied().reduce(&mut join));
            rows.collect_vec().into_iter().reduce(&mut join)
        });
        let rules = rules.collect_vec();
        let rules = rules
            .iter()
            .map(|rule| rule.unwrap_or((shifts.len() + joins.len()) as u32))
            .collect();

        let (mut source_numbers, mut sources) = (HashMap::new(), Vec::new());
        let probes: Vec<[Piece; 4]> = shifts
            .iter()
            .map(|&(layer, offset)| {
                let mut pieces = parts(-offset).map(|part| {
                    let source = number(&mut source_numbers, &mut sources, (layer, -part.tiles));
                    Piece {
                        source,
                        rotation: part.rotation,
                        mask: part.mask,
                    }
                });
                std::array::from_fn(|_| pieces.next().unwrap_or_default())
            })
            .collect();
        let (fetched, values) = (
            vec![0; sources.len()],
            vec![u64::MAX; probes.len() + joins.len() + 1],
        );
        Self {
            tile_grid,
            layers,
            sources,
            probes,
            joins,
            rules,
            fetched,
            values,
        }
    }

    /// ORs each rule's clearance into its lane.
    fn compute(&mut self, tile: usize, lanes: &[usize], out: &mut [u64]) {
        let (size, at) = (self.tile_grid.size, self.tile_grid.size.cell(tile));
        let mut all_open = u64::MAX;
        for (fetched, &(layer, tiles)) in self.fetched.iter_mut().zip(&self.sources) {
            *fetched = size
                .index(at + tiles)
                .map_or(0, |source| self.layers[layer][source]);
            all_open &= *fetched;
        }
        if all_open == u64::MAX {
            return lanes.iter().for_each(|&lane| out[lane] = u64::MAX);
        }
        for (value, pieces) in self.values.iter_mut().zip(&self.probes) {
            let placed = |piece: &Piece| {
                (self.fetched[piece.source as usize] & piece.mask).rotate_left(piece.rotation)
            };
            *value = pieces.iter().fold(0, |word, piece| word | placed(piece));
        }
        let values = self.values.as_mut_slice();
        for (index, &[a, b]) in (self.probes.len()..).zip(&self.joins) {
            values[index] = values[a as usize] & values[b as usize];
        }
        for (&lane, &value) in lanes.iter().zip(&self.rules) {
            out[lane] |= values[value as usize];
        }
    }
}

/// The clearances of the tiles that were reached lately. The oldest makes way, so memory follows the frontier
/// and not the map.
pub(super) struct Cache {
    clearance: Clearance,
    /// For each rule, the word of a slot that its clearance is merged into.
    lanes: Vec<usize>,
    lane_count: usize,
    most_slots: usize,
    /// For each tile, where its slot starts in `words`, or 0.
    starts: Vec<u32>,
    owners: Vec<u32>,
    words: Vec<u64>,
    capacity: usize,
    oldest: usize,
}

impl Cache {
    const MOST_BYTES: usize = 128 << 20;
    /// Where the first slot starts: not at 0, and aligned for vectors.
    const FIRST: usize = 2;

    pub(super) fn new(
        clearance: Clearance,
        lanes: Vec<usize>,
        lane_count: usize,
    ) -> Result<Self, Limit> {
        let starts = table(clearance.tile_grid.size.area())?;
        let most_slots = Self::MOST_BYTES / (8 * lane_count + 4);
        Ok(Self {
            clearance,
            lanes,
            lane_count,
            most_slots,
            starts,
            owners: Vec::new(),
            words: Vec::new(),
            capacity: 256,
            oldest: 0,
        })
    }

    pub(super) fn expect_frontier(&mut self, tiles: usize) {
        self.capacity = self.capacity.max((4 * tiles).min(self.most_slots));
    }

    /// The tile's lanes, and perhaps more words after them.
    #[inline]
    pub(super) fn get(&mut self, tile: usize) -> &[u64] {
        let start = match self.starts[tile] {
            0 => self.fill(tile),
            start => start as usize,
        };
        &self.words[start..]
    }

    #[inline(never)]
    fn fill(&mut self, tile: usize) -> usize {
        let mut slot = self.owners.len();
        if slot < self.capacity {
            self.owners.push(tile as u32);
            self.words
                .resize(Self::FIRST + (slot + 1) * self.lane_count, 0);
        } else {
            slot = self.oldest;
            self.oldest = if slot + 1 == self.capacity {
                0
            } else {
                slot + 1
            };
            self.starts[std::mem::replace(&mut self.owners[slot], tile as u32) as usize] = 0;
        }
        let start = Self::FIRST + slot * self.lane_count;
        self.starts[tile] = start as u32;
        let out = &mut self.words[start..][..self.lane_count];
        out.fill(0);
        self.clearance.compute(tile, &self.lanes, out);
        start
    }
}
