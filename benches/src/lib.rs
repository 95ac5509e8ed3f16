//! What the benchmarks share: seeded maps, the peers' puzzles, and a race that prints ratios.

pub mod domino;
pub mod maps;
pub mod puzzles;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

/// Runs the contestants in turn, so that a busy moment falls on all alike, and gives each one's median in
/// milliseconds. There are at least three rounds, and more for up to five seconds.
///
/// # Panics
/// If their answers differ.
pub fn race<T: PartialEq + Debug, const N: usize>(
    mut contestants: [&mut dyn FnMut() -> T; N],
) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    let began = Instant::now();
    let mut agreed = None;
    while times[0].len() < 3 || times[0].len() < 31 && began.elapsed().as_secs_f64() < 5.0 {
        for (contestant, times) in contestants.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let answer = black_box(contestant());
            times.push(start.elapsed().as_secs_f64() * 1e3);
            assert_eq!(
                &answer,
                agreed.as_ref().unwrap_or(&answer),
                "the answers differ"
            );
            agreed = Some(answer);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Whether the name holds the command line's argument, if there is one.
#[must_use]
pub fn is_picked(name: &str) -> bool {
    std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .is_none_or(|word| name.contains(&word))
}

/// Prints one comparison.
pub fn report(name: &str, ours: f64, peer: f64) {
    println!(
        "{name:<46} ours {ours:>9.3} ms   peer {peer:>9.3} ms   {:>7.2}x as fast",
        peer / ours
    );
}

/// The geometric mean.
#[must_use]
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / f64::from(ratios.len() as u32))
}
