//! No bytes make a reader panic, and what is read prints and reads back the same.
#![no_main]

use grid_core::Mask;
use grid_core::text::{Alphabet, Reader, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let reader = Reader::new().marks(bytes.len().is_multiple_of(2));
    let _ = reader.all(&text);
    let _ = Mask::from_slashed(&text);
    let _ = Alphabet::new(|mark| "#.$@1 ".contains(mark).then_some(mark))
        .padded(true)
        .all(&text);
    if let Ok(reading) = reader.one(&text) {
        assert_eq!(
            reading.value.mask.to_string().parse(),
            Ok(reading.value.mask)
        );
    }
});
