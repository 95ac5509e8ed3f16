//! The hot path: a row of nothing but `0`, `1`, `.` and `#`, eight cells at a time.
//!
//! ```text
//! '0' 0011_0000   '1' 0011_0001      the lowest bit of each byte is its cell,
//! '.' 0010_1110   '#' 0010_0011      and one multiplication gathers eight of them
//! ```

use crate::grid::Bits;

#[inline]
pub(in crate::text) fn is_plain(line: &str) -> bool {
    line.as_bytes().chunks(256).all(is_plain_chunk)
}

/// Without a branch for each byte, the compiler tests a vector of them at once.
#[inline]
fn is_plain_chunk(chunk: &[u8]) -> bool {
    let mut strays = 0;
    for &byte in chunk {
        strays |= u8::from(byte | 1 != b'1') & u8::from(byte != b'.') & u8::from(byte != b'#');
    }
    strays == 0
}

/// The lowest bits of eight bytes, that of the first byte lowest.
fn gather(eight: [u8; 8]) -> u64 {
    let lowest_bits = u64::from_le_bytes(eight) & 0x0101_0101_0101_0101;
    lowest_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Appends the cells of a line that [`is_plain`].
pub(super) fn append(line: &str, bits: &mut Bits) {
    for chunk in line.as_bytes().chunks(64) {
        let (eights, tail) = chunk.as_chunks();
        let mut word = 0;
        for byte in tail.iter().rev() {
            word = word << 1 | u64::from(byte & 1);
        }
        for &eight in eights.iter().rev() {
            word = word << 8 | gather(eight);
        }
        bits.push_word(word, chunk.len());
    }
}
