//! No bytes make a reader panic, and what is read prints and reads back the same.
#![no_main]

use grid_core::text::{Alphabet, Content, GridKind, Reader, decode, lettered_maze};
use grid_core::{Mask, sok};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let reader = Reader::new().marks(bytes.len().is_multiple_of(2));
    let _ = reader.clone().thin_walls(true).all(&text);
    let _ = reader
        .clone()
        .solid("1,#".into())
        .grid(GridKind::Hex)
        .all(&text);
    let _ = reader
        .clone()
        .content(Content::Weights)
        .grid(GridKind::Cube)
        .all(&text);
    let _ = Mask::from_slashed(&text);
    let _ = Alphabet::of("#.$@1 ").padded(true).all(&text);
    let _ = lettered_maze(&text);
    let _ = sok::level(&text, 1);
    if let Ok(reading) = reader.one(&text) {
        let mask = reading.value.mask;
        assert_eq!(mask.to_string().parse(), Ok(mask));
    }
});
