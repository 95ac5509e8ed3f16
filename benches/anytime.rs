//! The inexact engines, each with the same number of states: how far their plans are above the best.

use benches::puzzles::{Fifteen, Hills, Puzzle, Rules};
use grid_core::search::Report;
use grid_core::{Limits, Search};

type Engine<R> = fn(Search<'_, Puzzle<R>>) -> Report<<R as Rules>::State, u32>;

/// `estimate` is admissible for every puzzle.
fn compare<R: Rules>(
    name: &str,
    puzzles: &[Puzzle<R>],
    estimate: impl Fn(&Puzzle<R>, &R::State) -> u64 + Sync,
    states: u64,
) {
    let estimate = &estimate;
    let search = |puzzle| Search::new(puzzle).estimate(move |state| estimate(puzzle, state));
    let least: u64 = puzzles
        .iter()
        .map(|it| search(it).astar().lower_bound())
        .sum();
    let percent = |total: u64| f64::from((10_000 * total / least) as u32) / 100.0;
    let engines: [(&str, Engine<R>); 5] = [
        ("anytime", |search| search.anytime()),
        ("astar", |search| search.astar()),
        ("weighted_astar(2)", |search| search.weighted_astar(2.0)),
        ("weighted_astar(5)", |search| search.weighted_astar(5.0)),
        ("beam(100)", |search| search.beam(100)),
    ];
    for (engine_name, engine) in engines {
        let limits = Limits::new().max_states(states);
        let run = |puzzle| engine(search(puzzle).limits(limits.clone()));
        let reports: Vec<_> = puzzles.iter().map(run).collect();
        let bound: u64 = reports.iter().map(Report::lower_bound).sum();
        assert!(bound <= least, "a bound is above the least cost");
        let costs = reports
            .iter()
            .map(|report| Some(report.plan().ok()?.cost()));
        let cost = match costs.sum::<Option<u64>>() {
            Some(total) => format!("{:.1}%", percent(total)),
            None => "not all solved".into(),
        };
        let bound = percent(bound);
        println!("{name:<28} {engine_name:<18} cost {cost:<15} bound {bound:.1}%");
    }
}

fn main() {
    let trays: Vec<_> = (0..8).map(|seed| Fifteen::scrambled(70, seed)).collect();
    let manhattan = |tray: &Puzzle<Fifteen>, tiles: &u64| tray.0.estimate(tiles).into();
    compare("15-puzzle, 50,000 states", &trays, manhattan, 50_000);

    let maps: Vec<_> = (0..4).map(|seed| Hills::seeded(1000, 9, seed)).collect();
    let steps_left = |_: &Puzzle<Hills>, &(row, col): &(u32, u32)| u64::from(1998 - row - col);
    compare("hills, 300,000 states", &maps, steps_left, 300_000);
}
