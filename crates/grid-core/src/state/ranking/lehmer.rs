//! The lexicographic rank of a list of different places: its Lehmer code, read as a number of mixed radix.
//!
//! ```text
//! places, out of 5            3     0     4
//! free places below each      3     0     2
//! free places in all          5     4     3        rank = (3 × 4 + 0) × 3 + 2
//! ```

/// The number of ways to put `pieces` on different ones of `place_count` places, if it is below 2^64.
pub(crate) fn count(pieces: usize, place_count: u64) -> Option<u64> {
    let mut count = 1_u64;
    for placed in 0..pieces as u64 {
        count = count.checked_mul(place_count.saturating_sub(placed))?;
    }
    Some(count)
}

#[inline]
pub(crate) fn rank(places: &[u8], place_count: u64) -> u64 {
    let mut rank = 0;
    for (piece, &place) in places.iter().enumerate() {
        let earlier = places[..piece].iter();
        let taken_below = earlier.filter(|&&other| other < place).count() as u64;
        rank = rank * (place_count - piece as u64) + u64::from(place) - taken_below;
    }
    rank
}

/// Fills `places` with the list of this rank.
#[inline]
pub(crate) fn unrank(mut rank: u64, place_count: u64, places: &mut [u8]) {
    for piece in (0..places.len()).rev() {
        let choices = place_count - piece as u64;
        let place = (rank % choices) as u8;
        rank /= choices;
        places[piece] = place;
        // The later pieces chose among the places that this one left free.
        for later in &mut places[piece + 1..] {
            *later += u8::from(*later >= place);
        }
    }
}
