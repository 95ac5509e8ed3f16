//! The run scan beside imageproc, on 2048×2048.
//!
//! With `--serve` it instead times the masks that `opencv.py` sends, so that both run turn by turn.

use std::io::{BufRead, Read};
use std::time::Instant;

use benches::{geometric_mean, maps, race, report};
use grid_core::{Connectivity, Mask, Regions, Size};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{self, connected_components};
use itertools::iproduct;

const SIZE: Size = Size::new(2048, 2048);

fn main() {
    if std::env::args().any(|word| word == "--serve") {
        return serve();
    }
    for (ours, theirs) in [
        (Connectivity::Four, region_labelling::Connectivity::Four),
        (Connectivity::Eight, region_labelling::Connectivity::Eight),
    ] {
        let mut ratios = Vec::new();
        for (percent, block) in iproduct!([10, 50, 90], [1, 4, 16]) {
            let mask = maps::noise(SIZE, f64::from(percent) / 100.0, block, 1);
            let image = GrayImage::from_vec(
                2048,
                2048,
                mask.iter().map(|(_, solid)| u8::from(solid)).collect(),
            )
            .unwrap();
            let (scan, label) = (
                || mask.solid().connectivity(ours).components(),
                || connected_components(&image, theirs, Luma([0])),
            );
            assert!(
                scan().labels().values() == label().as_raw().as_slice(),
                "the labels differ"
            );
            let [peer, time] = race([&mut || drop(std::hint::black_box(label())), &mut || {
                drop(std::hint::black_box(scan()));
            }]);
            report(
                &format!("{ours:?}, {percent}% solid in blocks of {block}"),
                time,
                peer,
            );
            ratios.push(peer / time);
        }
        println!("{ours:?}: geometric mean {:.1}x\n", geometric_mean(&ratios));
    }
}

/// `mask` is followed by a byte a cell; `4` and `8` answer with the count and the milliseconds without and with labels.
fn serve() {
    let (mut input, mut line, mut mask) = (std::io::stdin().lock(), String::new(), Mask::default());
    while input.read_line(&mut line).unwrap() > 0 {
        let order = std::mem::take(&mut line);
        if order.trim() == "mask" {
            let mut cells = vec![0; SIZE.area()];
            input.read_exact(&mut cells).unwrap();
            mask = Mask::from_rows(&cells.chunks(SIZE.width()).collect::<Vec<_>>()).unwrap();
        } else {
            let connectivity = if order.trim() == "8" {
                Connectivity::Eight
            } else {
                Connectivity::Four
            };
            let began = Instant::now();
            let regions = mask.solid().connectivity(connectivity).components();
            let scanned = began.elapsed();
            let _labels = std::hint::black_box(regions.labels());
            println!(
                "{} {} {}",
                regions.len(),
                scanned.as_secs_f64() * 1e3,
                began.elapsed().as_secs_f64() * 1e3
            );
        }
    }
}
