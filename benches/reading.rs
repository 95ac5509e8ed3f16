//! Throughput and allocations of the text readers, at 1024×1024 and at ten times the cells.

use benches::maps;
use divan::counter::BytesCount;
use divan::{AllocProfiler, Bencher};
use grid_core::{Mask, Size};
use itertools::Itertools;

#[global_allocator]
static HEAP: AllocProfiler = AllocProfiler::system();

const SIDES: [usize; 2] = [1024, 3238];

#[derive(Clone, Copy)]
struct Form {
    open: &'static str,
    solid: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    /// The rows go in at the `%`.
    frame: &'static str,
}

const DIGITS: Form = Form {
    open: "0",
    solid: "1",
    between_cells: "",
    between_rows: "\n",
    frame: "%\n",
};

/// Times reading a random mask that is written in this form.
fn read(bencher: Bencher<'_, '_>, side: usize, form: Form) {
    let mask = maps::noise(Size::new(side, side), 0.4, 1, 1);
    let cells = mask.map(|is_solid| if is_solid { form.solid } else { form.open });
    let rows = cells
        .rows()
        .map(|row| row.join(form.between_cells))
        .join(form.between_rows);
    let text = form.frame.replace('%', &rows);
    assert!(text.parse() == Ok(mask), "the mask is misread");
    bencher
        .counter(BytesCount::of_str(&text))
        .bench(|| text.parse::<Mask>());
}

#[divan::bench(args = SIDES, sample_count = 30)]
fn plain_rows(bencher: Bencher<'_, '_>, side: usize) {
    read(bencher, side, DIGITS);
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn comma_separated(bencher: Bencher<'_, '_>, side: usize) {
    let form = Form {
        between_cells: ",",
        ..DIGITS
    };
    read(bencher, side, form);
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn drawn(bencher: Bencher<'_, '_>, side: usize) {
    let form = Form {
        open: " ",
        solid: "#",
        ..DIGITS
    };
    read(bencher, side, form);
}

#[divan::bench(args = SIDES, sample_count = 5)]
fn json(bencher: Bencher<'_, '_>, side: usize) {
    let form = Form {
        between_cells: ",",
        between_rows: "],[",
        frame: "[[%]]",
        ..DIGITS
    };
    read(bencher, side, form);
}

fn main() {
    divan::main();
}
