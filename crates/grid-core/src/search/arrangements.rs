use crate::state::ranking::lehmer;

/// Numbers the ways to put `PIECES` different pieces on up to 64 places, without gaps: the ranking of partial permutations.
///
/// It gives an [`Indexed`](super::Indexed) puzzle its three methods. Ranks are in lexicographic order.
///
/// ```
/// let two_tiles = grid_core::search::Arrangements::<2>::on(16).unwrap();
/// assert_eq!(two_tiles.count(), 16 * 15);
/// assert_eq!(two_tiles.rank([1, 0]), 15);
/// assert_eq!(two_tiles.unrank(15), [1, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "permutation", alias = "lehmer")]
pub struct Arrangements<const PIECES: usize> {
    places: u64,
    count: u64,
}

impl<const PIECES: usize> Arrangements<PIECES> {
    /// `None` if the places are fewer than the pieces or more than 64, or the ways are 2^64 or more.
    #[must_use]
    pub fn on(places: usize) -> Option<Self> {
        let places = (PIECES..=64).contains(&places).then_some(places as u64)?;
        let count = lehmer::count(PIECES, places)?;
        Some(Self { places, count })
    }

    /// The number of ways.
    #[must_use]
    pub fn count(self) -> u64 {
        self.count
    }

    /// The number of the way that has each piece on this place. The places must differ, and be below their number.
    #[inline]
    #[must_use]
    pub fn rank(self, places: [u8; PIECES]) -> u64 {
        lehmer::rank(&places, self.places)
    }

    /// The inverse of [`rank`](Arrangements::rank), for a number below the count.
    #[inline]
    #[must_use]
    pub fn unrank(self, rank: u64) -> [u8; PIECES] {
        let mut places = [0; PIECES];
        lehmer::unrank(rank, self.places, &mut places);
        places
    }
}
