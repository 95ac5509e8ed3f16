//! The hot path: a row of nothing but `0`, `1`, `.` and `#`, eight cells at a time.
//!
//! ```text
//! '0' 0011_0000   '1' 0011_0001      the lowest bit of each byte is its cell,
//! '.' 0010_1110   '#' 0010_0011      and one multiplication gathers eight of them
//! ```

use crate::grid::Bits;

#[inline]
pub(crate) fn is_plain(line: &str) -> bool {
    // Without a branch for each byte, the compiler tests a vector of them at once.
    let stray =
        |byte: u8| u8::from(byte | 1 != b'1') & u8::from(byte != b'.') & u8::from(byte != b'#');
    line.as_bytes()
        .chunks(256)
        .all(|chunk| chunk.iter().fold(0, |any, &byte| any | stray(byte)) == 0)
}

/// Appends the cells of a line that [`is_plain`].
pub(crate) fn append(line: &str, bits: &mut Bits) {
    let gather = |eight: [u8; 8]| {
        (u64::from_le_bytes(eight) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    for chunk in line.as_bytes().chunks(64) {
        let (eights, rest) = chunk.as_chunks();
        let tail = rest
            .iter()
            .rev()
            .fold(0, |word, byte| word << 1 | u64::from(byte & 1));
        bits.push_word(
            eights
                .iter()
                .rev()
                .fold(tail, |word, &eight| word << 8 | gather(eight)),
            chunk.len(),
        );
    }
}
