//! Which open cells a path joins, kept up to date as cells open and close.
//!
//! ```text
//! a a # b | c c # d      The map is cut into tiles of 64×64. Each tile labels its own *pieces*,
//! a a # b | c c # d      and lists which of them touch those of the tiles to its right and
//! --------+--------      below. A union-find over the pieces gives the regions: here a and e,
//! e e # # | # # # f      b and c, d and f.
//! ```
//!
//! A change only forgets what it bears on, and the next query makes that again: the pieces of one
//! tile, the links of three, and the union-find. Diagonal steps join nothing more, since each needs
//! an open cell beside it.

use std::sync::OnceLock;

use petgraph::unionfind::UnionFind;

use crate::grid::ones;
use crate::{Mask, Pos, Rect, Size};

/// The side of a tile, so that each of its rows is one word.
const SIDE: usize = 64;

/// The first bit of each run of ones.
#[inline]
fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// One row of a tile.
#[derive(Clone, Copy, Debug)]
struct Row {
    /// The first cell of each run of open cells.
    starts: u64,
    /// The number of runs in the rows above.
    first_run: u16,
}

impl Row {
    /// The number of the run that holds an open cell.
    #[inline]
    fn run_at(self, col: u32) -> u16 {
        self.first_run + (self.starts << (63 - col)).count_ones() as u16 - 1
    }
}

/// The connected pieces of one tile.
#[derive(Clone, Debug)]
struct Pieces {
    rows: Vec<Row>,
    of_run: Vec<u16>,
    count: u16,
}

impl Pieces {
    fn new(map: &Mask, tile: Rect) -> Self {
        let open_in = |row| {
            map.row_word(
                tile.corner.row as usize + row,
                tile.corner.col as usize,
                false,
            )
        };
        let mut rows = Vec::with_capacity(tile.size.height());
        let mut run_count = 0;
        for row in 0..tile.size.height() {
            let starts = run_starts(open_in(row));
            rows.push(Row {
                starts,
                first_run: run_count,
            });
            run_count += starts.count_ones() as u16;
        }

        let mut runs = UnionFind::new(run_count.into());
        for row in 1..rows.len() {
            for col in ones(run_starts(open_in(row - 1) & open_in(row))) {
                runs.union(rows[row - 1].run_at(col), rows[row].run_at(col));
            }
        }

        let mut piece_of_root = vec![None; run_count.into()];
        let mut of_run = runs.into_labeling();
        let mut count = 0;
        for label in &mut of_run {
            let piece = *piece_of_root[usize::from(*label)].get_or_insert(count);
            count += u16::from(piece == count);
            *label = piece;
        }
        Self {
            rows,
            of_run,
            count,
        }
    }

    /// The piece of an open cell of the map that lies in this tile.
    #[inline]
    fn at(&self, cell: Pos) -> u16 {
        let run = self.rows[cell.row as usize % SIDE].run_at(cell.col as u32 % SIDE as u32);
        self.of_run[usize::from(run)]
    }
}

/// A piece of a tile touches one of another tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    piece: u16,
    other_tile: u32,
    other_piece: u16,
}

#[derive(Clone, Debug, Default)]
struct Tile {
    pieces: OnceLock<Pieces>,
    links: OnceLock<Vec<Link>>,
}

#[derive(Clone, Debug)]
struct Regions {
    /// By tile, the number of pieces in the tiles before it.
    first_piece: Vec<u32>,
    of_piece: Vec<u32>,
}

/// The regions of a map's open cells. Each method must be given that map.
#[derive(Clone, Debug)]
pub(super) struct Connectivity {
    tiles: Vec<Tile>,
    tiles_across: usize,
    regions: OnceLock<Regions>,
}

impl Connectivity {
    pub(super) fn new(map: &Mask) -> Self {
        let tiles_across = map.size().width().div_ceil(SIDE);
        let tiles_down = map.size().height().div_ceil(SIDE);
        let connectivity = Self {
            tiles: vec![Tile::default(); tiles_down * tiles_across],
            tiles_across,
            regions: OnceLock::new(),
        };
        // So that the first query is as quick as any other.
        connectivity.regions(map);
        connectivity
    }

    /// Forgets what no longer holds once this cell has opened or closed.
    pub(super) fn forget(&mut self, cell: Pos) {
        let tile = self.tile_of(cell);
        self.tiles[tile].pieces.take();
        for back in [0, 1, self.tiles_across] {
            if let Some(linked) = tile.checked_sub(back) {
                self.tiles[linked].links.take();
            }
        }
        self.regions.take();
    }

    /// A number that the cells of one region share; `None` unless the cell is open.
    #[inline]
    pub(super) fn region(&self, map: &Mask, cell: Pos) -> Option<u32> {
        if !map.is_open(cell) {
            return None;
        }
        let regions = self.regions(map);
        let tile = self.tile_of(cell);
        let piece = regions.first_piece[tile] + u32::from(self.pieces(map, tile).at(cell));
        Some(regions.of_piece[piece as usize])
    }

    /// The tiles in which the region has a cell.
    pub(super) fn tiles_of(&self, map: &Mask, region: u32) -> Vec<Rect> {
        let regions = self.regions(map);
        let mut tiles = Vec::new();
        for (tile, ends) in regions.first_piece.windows(2).enumerate() {
            if regions.of_piece[ends[0] as usize..ends[1] as usize].contains(&region) {
                tiles.push(self.bounds(map, tile));
            }
        }
        tiles
    }

    #[inline]
    fn tile_of(&self, cell: Pos) -> usize {
        cell.row as usize / SIDE * self.tiles_across + cell.col as usize / SIDE
    }

    fn bounds(&self, map: &Mask, tile: usize) -> Rect {
        let top = tile / self.tiles_across * SIDE;
        let left = tile % self.tiles_across * SIDE;
        let height = SIDE.min(map.size().height() - top);
        let width = SIDE.min(map.size().width() - left);
        Rect::new(Pos::new(top as i32, left as i32), Size::new(height, width))
    }

    #[inline]
    fn pieces(&self, map: &Mask, tile: usize) -> &Pieces {
        self.tiles[tile]
            .pieces
            .get_or_init(|| Pieces::new(map, self.bounds(map, tile)))
    }

    #[inline]
    fn regions(&self, map: &Mask) -> &Regions {
        self.regions.get_or_init(|| self.join_pieces(map))
    }

    fn find_links(&self, map: &Mask, tile: usize) -> Vec<Link> {
        let Rect { corner, size } = self.bounds(map, tile);
        let right = corner.col + size.width() as i32;
        let below = corner.row + size.height() as i32;
        let across =
            (corner.row..below).map(|row| (Pos::new(row, right - 1), Pos::new(row, right)));
        let down = (corner.col..right).map(|col| (Pos::new(below - 1, col), Pos::new(below, col)));

        let mut links = Vec::new();
        for (inside, outside) in across.chain(down) {
            if map.is_open(inside) && map.is_open(outside) {
                let other_tile = self.tile_of(outside);
                let link = Link {
                    piece: self.pieces(map, tile).at(inside),
                    other_tile: other_tile as u32,
                    other_piece: self.pieces(map, other_tile).at(outside),
                };
                if !links.contains(&link) {
                    links.push(link);
                }
            }
        }
        links
    }

    fn join_pieces(&self, map: &Mask) -> Regions {
        let mut first_piece = Vec::with_capacity(self.tiles.len() + 1);
        let mut count = 0;
        for tile in 0..self.tiles.len() {
            first_piece.push(count);
            count += u32::from(self.pieces(map, tile).count);
        }
        first_piece.push(count);

        let mut pieces = UnionFind::new(count as usize);
        for (number, tile) in self.tiles.iter().enumerate() {
            for link in tile.links.get_or_init(|| self.find_links(map, number)) {
                pieces.union(
                    first_piece[number] + u32::from(link.piece),
                    first_piece[link.other_tile as usize] + u32::from(link.other_piece),
                );
            }
        }
        Regions {
            first_piece,
            of_piece: pieces.into_labeling(),
        }
    }
}
