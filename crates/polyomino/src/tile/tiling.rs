use grid_core::draw::Picture;
use grid_core::regions::Components;
use grid_core::{Grid, Mask, Pos};

/// One piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Placement {
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "crate::shape::joined_cells")
    )]
    pub(crate) cells: Vec<Pos>,
    pub(crate) piece: usize,
}

impl Placement {
    /// The cells that it covers, in reading order and where the board was drawn.
    #[must_use]
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// Its index in the [`Pieces`](crate::Pieces), counted from 0 as they were added; of several with one shape,
    /// the first. [`Puzzle::solution`](crate::Puzzle::solution) tells those apart, and gives their names.
    #[must_use]
    pub fn piece(&self) -> usize {
        self.piece
    }
}

/// Pieces that cover a board. It can be collected from the moves of a [`Puzzle`](crate::Puzzle)'s plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Tiling {
    placements: Vec<Placement>,
}

impl Tiling {
    /// The pieces, in reading order of their first cells.
    #[must_use]
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The board with each piece outlined, lettered, and in a colour that its neighbours do not have.
    pub fn picture<'a>(&self, board: &'a Mask) -> Picture<'a> {
        let mut owners = Grid::new(board.size(), None);
        for (number, placement) in self.placements.iter().enumerate() {
            for &cell in placement
                .cells
                .iter()
                .filter(|&&cell| board.size().contains(cell))
            {
                owners[cell] = Some(number);
            }
        }
        Picture::of(board).with_regions(&Components::from_labels(board.size(), |cell| owners[cell]))
    }
}

impl FromIterator<Placement> for Tiling {
    fn from_iter<I: IntoIterator<Item = Placement>>(placements: I) -> Self {
        let mut placements: Vec<Placement> = placements.into_iter().collect();
        placements.sort_unstable();
        Self { placements }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Tiling {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let placements = Vec::<Placement>::deserialize(deserializer)?;
        crate::shape::disjoint(placements.iter().map(Placement::cells))
            .map_err(serde::de::Error::custom)?;
        Ok(placements.into_iter().collect())
    }
}
