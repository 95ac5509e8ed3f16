//! The regions of an encoded board.

use grid_core::Site;
use grid_core::petgraph::unionfind::UnionFind;

use crate::tile::encoding::Encoding;

/// The open cells of a board that falls into several regions.
pub(crate) struct Regions<'a> {
    encoding: &'a Encoding,
    /// By region, and then by place.
    members: Vec<Member>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    region: u32,
    place: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    encoding: &'a Encoding,
    members: &'a [Member],
}

impl<'a> Regions<'a> {
    /// `None` if the board is in one piece.
    pub(crate) fn of(encoding: &'a Encoding) -> Option<Self> {
        let board = &encoding.board;
        let mut sets = UnionFind::<u32>::new(board.end());
        let mut regions = encoding.open_cells;
        for place in board.free_places() {
            for step in &encoding.steps {
                let neighbour = place + step.places;
                if step.origin == encoding.frame.origin(place)
                    && board.is_free(neighbour)
                    && sets.union(place as u32, neighbour as u32)
                {
                    regions -= 1;
                }
            }
        }
        if regions < 2 {
            return None;
        }
        let mut members = Vec::with_capacity(encoding.open_cells);
        for place in board.free_places().map(|place| place as u32) {
            let region = sets.find_mut(place);
            members.push(Member { region, place });
        }
        members.sort_unstable();
        Some(Self { encoding, members })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Region<'_>> {
        let regions = self.members.chunk_by(|a, b| a.region == b.region);
        regions.map(|members| Region {
            encoding: self.encoding,
            members,
        })
    }
}

impl Region<'_> {
    pub(crate) fn area(self) -> usize {
        self.members.len()
    }

    pub(crate) fn sites(self) -> impl Iterator<Item = Site> + Clone {
        let places = self.members.iter().map(|member| member.place as usize);
        places.map(move |place| self.encoding.frame.site(place))
    }

    /// In reading order.
    pub(crate) fn first(self) -> Site {
        self.sites().min().expect("a region has a cell")
    }

    /// The same for regions that a shift maps onto each other.
    pub(crate) fn shape(self) -> Vec<u32> {
        let first = self.members[0].place;
        let unit = first - self.encoding.frame.origin(first as usize) as u32;
        self.members
            .iter()
            .map(|member| member.place - unit)
            .collect()
    }
}
