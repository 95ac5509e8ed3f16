//! Regions beside their peers: masks beside imageproc, and a `Regions` of one's own beside a flood
//! fill written by hand.
//!
//! With `--serve` it instead times what `opencv.py` and `volumes.py` send, turn by turn with them.

use std::alloc::System;
use std::hint::black_box;
use std::io::{BufRead, Read};
use std::time::Instant;

use benches::{geometric_mean, is_picked, maps, race, report};
use fastrand::Rng;
use grid_core::{Board, Connectivity, Cubes, Grid, Mask, Pos, Regions, Size, Size3};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{self, connected_components};
use itertools::{Itertools, iproduct};
use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    if std::env::args().any(|word| word == "--serve") {
        return serve();
    }
    if is_picked("imageproc") {
        beside_imageproc(Connectivity::Four, region_labelling::Connectivity::Four);
        beside_imageproc(Connectivity::Eight, region_labelling::Connectivity::Eight);
    }
    if is_picked("own") {
        beside_own_flood_fill();
    }
}

fn beside_imageproc(ours: Connectivity, theirs: region_labelling::Connectivity) {
    const SIDE: usize = 2048;
    let mut ratios = Vec::new();
    for (percent, block) in iproduct!([10, 50, 90], [1, 4, 16]) {
        let mask = maps::noise(Size::new(SIDE, SIDE), f64::from(percent) / 100.0, block, 1);
        let pixels = mask.map(u8::from).into_values();
        let image = GrayImage::from_vec(SIDE as u32, SIDE as u32, pixels).unwrap();
        let scan = || mask.solid().connectivity(ours).components();
        let label = || connected_components(&image, theirs, Luma([0]));
        assert!(
            scan().labels().values() == label().as_raw().as_slice(),
            "the labels differ"
        );
        let mut run_peer = || drop(black_box(label()));
        let mut run_ours = || drop(black_box(scan()));
        let [peer, time] = race([&mut run_peer, &mut run_ours]);
        let name = format!("{ours:?}, {percent}% solid in blocks of {block}");
        report(&name, time, peer);
        ratios.push(peer / time);
    }
    println!("{ours:?}: geometric mean {:.1}x\n", geometric_mean(&ratios));
}

/// Plots of one crop, as a user would describe them. Crop 0 is a path.
struct Garden {
    crops: Grid<u8>,
}

impl Garden {
    /// Square patches of random crops below `kinds`.
    fn random(kinds: u8, patch: usize) -> Self {
        const SIDE: usize = 4000;
        let mut rng = Rng::with_seed(1);
        let patches = Grid::from_fn(Size::new(SIDE / patch, SIDE / patch), |_| rng.u8(..kinds));
        let crops = Grid::from_fn(Size::new(SIDE, SIDE), |cell| {
            patches[Pos::new(cell.row / patch as i32, cell.col / patch as i32)]
        });
        Self { crops }
    }

    /// What that user would write without the trait: a label for each cell, and a stack.
    fn flood_fill(&self) -> Vec<u32> {
        let height = self.crops.size().height();
        let width = self.crops.size().width();
        let crops = self.crops.values();
        let mut labels = vec![0; crops.len()];
        let mut stack = Vec::new();
        let mut count = 0;
        for (first, &crop) in crops.iter().enumerate() {
            if crop == 0 || labels[first] != 0 {
                continue;
            }
            count += 1;
            labels[first] = count;
            stack.push((first / width, first % width));
            while let Some((row, col)) = stack.pop() {
                let mut visit = |row: usize, col: usize| {
                    let index = row * width + col;
                    if crops[index] == crop && labels[index] == 0 {
                        labels[index] = count;
                        stack.push((row, col));
                    }
                };
                if row > 0 {
                    visit(row - 1, col);
                }
                if row + 1 < height {
                    visit(row + 1, col);
                }
                if col > 0 {
                    visit(row, col - 1);
                }
                if col + 1 < width {
                    visit(row, col + 1);
                }
            }
        }
        labels
    }
}

impl Regions for Garden {
    fn size(&self) -> Size {
        self.crops.size()
    }

    fn includes(&self, cell: Pos) -> bool {
        self.crops[cell] != 0
    }

    fn links(&self, cell: Pos, out: &mut Vec<Pos>) {
        for (neighbour, &crop) in self.crops.neighbours(cell, Connectivity::Four) {
            if crop == self.crops[cell] {
                out.push(neighbour);
            }
        }
    }
}

fn beside_own_flood_fill() {
    for (kinds, patch) in iproduct!([2, 5], [1, 8, 100]) {
        let garden = Garden::random(kinds, patch);
        assert!(
            garden.components().labels().values() == garden.flood_fill(),
            "the labels differ"
        );
        let mut run_peer = || drop(black_box(garden.flood_fill()));
        let mut run_ours = || drop(black_box(garden.components()));
        let [peer, time] = race([&mut run_peer, &mut run_ours]);
        let name = format!("own Regions, {kinds} values in patches of {patch}");
        report(&name, time, peer);
        println!(
            "    at most {} MB against {} MB",
            peak_megabytes(run_ours),
            peak_megabytes(run_peer)
        );
    }
}

fn peak_megabytes(job: impl FnOnce()) -> usize {
    ALLOCATOR.reset_peak_memory();
    job();
    ALLOCATOR.get_peak_memory() / 1_000_000
}

/// Answers `ours.py`, which describes the orders.
fn serve() {
    let mut input = std::io::stdin().lock();
    let mut volume = Board::new(Cubes, Size3::default(), false);
    let mut mask = Mask::default();
    let mut line = String::new();
    while input.read_line(&mut line).unwrap() > 0 {
        match line.split_whitespace().collect_vec()[..] {
            ["cells", layers, height, width] => {
                let number = |text: &str| text.parse().unwrap();
                let size = Size3::new(number(layers), number(height), number(width));
                let mut bytes = vec![0; size.volume()];
                input.read_exact(&mut bytes).unwrap();
                let cells = bytes.into_iter().map(|byte| byte != 0);
                volume = Board::from_values(Cubes, size, cells).unwrap();
                mask = volume.mask(|&solid| solid);
            }
            ["4"] => time_mask(&mask, Connectivity::Four),
            ["8"] => time_mask(&mask, Connectivity::Eight),
            ["6"] => time_volume(&volume, false),
            ["26"] => time_volume(&volume, true),
            _ => panic!("unknown order: {line}"),
        }
        line.clear();
    }
}

fn time_mask(mask: &Mask, connectivity: Connectivity) {
    let began = Instant::now();
    let regions = mask.solid().connectivity(connectivity).components();
    let scanned = milliseconds_since(began);
    let _labels = black_box(regions.labels());
    let labelled = milliseconds_since(began);
    let squared_areas: usize = regions.iter().map(|region| region.area().pow(2)).sum();
    println!("{} {squared_areas} {scanned} {labelled}", regions.len());
}

/// From a byte for each cell, as the peer has it.
fn time_volume(volume: &Board<Cubes, bool>, diagonal: bool) {
    let began = Instant::now();
    let regions = volume.solid().diagonal(diagonal).components();
    let scanned = milliseconds_since(began);
    let _labels = black_box(regions.labels());
    let labelled = milliseconds_since(began);
    let squared_areas: usize = regions.iter().map(|region| region.area().pow(2)).sum();
    println!("{} {squared_areas} {scanned} {labelled}", regions.len());
}

fn milliseconds_since(began: Instant) -> f64 {
    began.elapsed().as_secs_f64() * 1e3
}
