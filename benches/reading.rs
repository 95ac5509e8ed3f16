//! Throughput and allocations of the text readers, at 1024×1024 and at ten times the cells.

use benches::maps;
use divan::counter::BytesCount;
use divan::{AllocProfiler, Bencher};
use grid_core::{Mask, Size};
use itertools::Itertools;

#[global_allocator]
static HEAP: AllocProfiler = AllocProfiler::system();

const SIDES: [usize; 2] = [1024, 3238];

/// Times reading a mask whose cells are spelt and joined so, with its rows set into `frame` at the `%`.
fn read(bencher: Bencher<'_, '_>, side: usize, cells: [&str; 2], between: [&str; 2], frame: &str) {
    let mask = maps::noise(Size::new(side, side), 0.4, 1, 1);
    let rows = mask
        .map(|solid| cells[usize::from(solid)])
        .rows()
        .map(|row| row.join(between[0]))
        .join(between[1]);
    let text = frame.replace('%', &rows);
    assert!(text.parse() == Ok(mask), "the mask is misread");
    bencher
        .counter(BytesCount::of_str(&text))
        .bench(|| text.parse::<Mask>());
}

#[divan::bench(args = SIDES, sample_count = 30)]
fn plain_rows(bencher: Bencher<'_, '_>, side: usize) {
    read(bencher, side, ["0", "1"], ["", "\n"], "%\n");
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn comma_separated(bencher: Bencher<'_, '_>, side: usize) {
    read(bencher, side, ["0", "1"], [",", "\n"], "%\n");
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn drawn(bencher: Bencher<'_, '_>, side: usize) {
    read(bencher, side, [" ", "#"], ["", "\n"], "%\n");
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn json(bencher: Bencher<'_, '_>, side: usize) {
    read(bencher, side, ["0", "1"], [",", "],["], "[[%]]");
}

fn main() {
    divan::main();
}
