//! The wavefront, held to pathfinding's BFS.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use fastrand::Rng;
use grid_core::lattice::{Lattice, LatticeBuilder, LatticeError, Mode, Place};
use grid_core::{
    Connectivity, Grid, Limit, Limits, Mask, Offset, Outcome, Plan, Pos, Search, Size, StateSpace,
    Symmetry,
};

/// A one-cell piece from the top left to `goal`.
fn leaper(map: Mask, jumps: &[Offset], goal: Pos) -> Lattice<Offset> {
    let mut rules = Lattice::builder(map);
    let mode = rules.mode([Offset::ZERO]);
    for &jump in jumps {
        rules.rule(jump, mode, mode, jump, []);
    }
    rules
        .build(Place::new(Pos::ORIGIN, mode), [Place::new(goal, mode)])
        .unwrap()
}

fn knight(side: usize, goal: Pos) -> Lattice<Offset> {
    leaper(
        Mask::new(Size::new(side, side)),
        &Symmetry::ALL.map(|symmetry| symmetry.map_offset(Offset::new(1, 2))),
        goal,
    )
}

/// The wavefront's number of moves, once it has agreed with BFS and its plan has replayed.
fn agreed<'a, N: Clone + PartialEq + std::fmt::Debug + 'a>(
    search: impl Fn() -> Search<'a, Lattice<N>>,
) -> Option<usize> {
    let wave = search().wavefront().into_plan();
    let bfs = search().bfs().into_plan();
    assert_eq!(wave.as_ref().map(Plan::len), bfs.as_ref().map(Plan::len));
    let plan = wave.ok()?;
    assert_eq!(
        search()
            .starts([plan.states()[0]])
            .replay(plan.moves())
            .as_ref(),
        Ok(&plan)
    );
    Some(plan.len())
}

#[test]
fn a_knight_crosses_the_board_in_six_and_never_reaches_the_centre_of_nine_cells() {
    let large = knight(8, Pos::new(7, 7));
    assert_eq!(agreed(|| Search::new(&large)), Some(6));
    let small = knight(3, Pos::new(1, 1));
    assert_eq!(agreed(|| Search::new(&small)), None);
}

#[test]
fn the_snake_of_leetcode_1210_takes_eleven_moves() {
    let right = Offset::new(0, 1);
    let down = Offset::new(1, 0);
    let map = Mask::from_slashed("000001/110010/000011/001010/011000/011000").unwrap();
    let mut rules = Lattice::builder(map);
    let flat = rules.mode([Offset::ZERO, right]);
    let hanging = rules.mode([Offset::ZERO, down]);
    for (mode, other) in [(flat, hanging), (hanging, flat)] {
        rules.rule("right", mode, mode, right, []);
        rules.rule("down", mode, mode, down, []);
        rules.rule("turn", mode, other, Offset::ZERO, [right + down]);
    }
    let snake = rules
        .build(
            Place::new(Pos::ORIGIN, flat),
            [Place::new(Pos::new(5, 4), flat)],
        )
        .unwrap();
    assert_eq!(agreed(|| Search::new(&snake)), Some(11));
}

#[test]
fn moves_that_cannot_be_undone_need_more_than_distance_modulo_three() {
    let jumps = [(-1, -1), (0, 1), (1, 0), (2, 1)].map(|(rows, cols)| Offset::new(rows, cols));
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for _ in 0..200 {
        let map = Mask::from_fn(Size::new(20, 20), |cell| {
            cell != Pos::ORIGIN && rng.f32() < 0.25
        });
        let piece = leaper(map, &jumps, Pos::new(rng.i32(0..20), rng.i32(0..20)));
        solved += usize::from(agreed(|| Search::new(&piece)).is_some());
    }
    assert!(solved > 80);
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn random_mask(rng: &mut Rng, size: Size) -> Mask {
    let solid = pick(rng, &[0.0, 0.05, 0.15]);
    Mask::from_fn(size, |_| rng.f32() < solid)
}

fn random_offset(rng: &mut Rng, reach: i32) -> Offset {
    let rows = rng.i32(-reach..=reach) / reach.min(2);
    Offset::new(rows, rng.i32(-reach..=reach))
}

fn add_random_mode(rng: &mut Rng, rules: &mut LatticeBuilder<usize>, size: Size) -> Mode {
    let footprint: Vec<Offset> = (0..rng.usize(..4)).map(|_| random_offset(rng, 2)).collect();
    if rng.u8(..4) == 0 {
        rules.mode_on(footprint, random_mask(rng, size))
    } else {
        rules.mode(footprint)
    }
}

/// Random modes and rules, and some places. If `mirrored`, every rule has an inverse, which may sweep
/// other cells.
fn random_lattice(rng: &mut Rng, mirrored: bool) -> Option<(Lattice<usize>, Vec<Place>)> {
    let sides = [1, 5, 7, 8, 9, 17, 63, 64, 65, 70];
    let size = Size::new(pick(rng, &sides[..6]), pick(rng, &sides));
    let mut rules = Lattice::builder(random_mask(rng, size));
    let modes: Vec<Mode> = (0..rng.usize(1..4))
        .map(|_| add_random_mode(rng, &mut rules, size))
        .collect();
    let is_near = rng.u8(..3) == 0;
    for name in 0..rng.usize(4..14) {
        let from = pick(rng, &modes);
        let to = pick(rng, &modes);
        let reach = if is_near {
            1
        } else if rng.u8(..5) == 0 {
            24
        } else {
            2
        };
        let shift = random_offset(rng, reach);
        let swept = rng.bool().then(|| random_offset(rng, reach));
        rules.rule(name, from, to, shift, swept);
        if mirrored {
            let swept_back = swept.map(|cell| cell - shift).filter(|_| rng.u8(..20) > 0);
            rules.rule(100 + name, to, from, -shift, swept_back);
        }
    }
    let places: Vec<Place> = (0..6)
        .map(|_| Place::new(size.cell(rng.usize(..size.area())), pick(rng, &modes)))
        .collect();
    let lattice = rules.build(places[0], places[1..3].to_vec()).ok()?;
    Some((lattice, places))
}

fn assert_the_whole_wave_agrees_with_exploring(lattice: &Lattice<usize>) {
    let layers = Search::new(lattice).explore_states().unwrap();
    let report = Search::new(lattice).goal(|_| false).wavefront();
    assert_eq!(report.stats.states, layers.len() as u64);

    let mut distances = Grid::new(lattice.map().size(), None);
    for (distance, places) in (0..).zip(layers.iter()) {
        for cell in places.iter().flat_map(|&place| lattice.cells(place)) {
            distances[cell].get_or_insert(distance);
        }
    }
    assert_eq!(Search::new(lattice).distances(), Ok(distances));
}

#[test]
fn the_wavefront_agrees_with_bfs_on_random_rules_and_maps() {
    let mut rng = Rng::with_seed(2);
    let mut long_plans = 0;
    for round in 0..2500 {
        let Some((lattice, places)) = random_lattice(&mut rng, round % 2 == 0) else {
            continue;
        };
        long_plans += usize::from(agreed(|| Search::new(&lattice)).is_some_and(|moves| moves > 3));
        agreed(|| Search::new(&lattice).starts(places[3..].to_vec()));
        agreed(|| Search::new(&lattice).goal(|place| place.cell == places[5].cell));
        assert_the_whole_wave_agrees_with_exploring(&lattice);
        if round % 25 == 0 {
            Search::new(&lattice).check_indexed(200).unwrap();
            Search::new(&lattice).check_bidirectional(200).unwrap();
        }
    }
    assert!(
        long_plans > 300,
        "only {long_plans} plans were long enough to test walking back"
    );
}

#[test]
fn a_map_with_more_tiles_than_the_cache_holds_gives_the_same_answer() {
    let mut rng = Rng::with_seed(3);
    let map = Mask::from_fn(Size::new(40, 3000), |cell| {
        cell.col > 3 && cell.col < 2996 && rng.f32() < 0.3
    });
    let piece = leaper(map, Connectivity::Eight.offsets(), Pos::new(39, 2999));
    assert!(agreed(|| Search::new(&piece)).is_some());
}

/// A piece with two modes that steps right or down, which takes the wavefront's fast path.
fn blinker(length: usize) -> (Lattice<Offset>, [Mode; 2]) {
    let size = Size::new(length, length);
    let mut rules = Lattice::builder(Mask::new(size));
    let modes = [(); 2].map(|()| rules.mode([Offset::ZERO]));
    for step in [Offset::new(0, 1), Offset::new(1, 0)] {
        rules.rule(step, modes[0], modes[1], step, []);
        rules.rule(step, modes[1], modes[0], step, []);
    }
    let goal = Place::new(size.last().unwrap(), modes[0]);
    let start = Place::new(Pos::ORIGIN, modes[0]);
    (rules.build(start, [goal]).unwrap(), modes)
}

#[test]
fn a_frontier_of_every_place_is_counted_in_full() {
    let (piece, modes) = blinker(96);
    let everywhere = piece
        .map()
        .size()
        .cells()
        .flat_map(|cell| modes.map(|mode| Place::new(cell, mode)));
    let report = Search::new(&piece)
        .starts(everywhere)
        .goal(|_| false)
        .wavefront();
    assert_eq!(report.outcome, Outcome::Unsolvable);
    assert_eq!(report.stats.states, 2 * 96 * 96);
}

#[test]
fn a_stopped_wavefront_has_proven_a_bound() {
    for piece in [knight(100, Pos::new(99, 99)), blinker(100).0] {
        let fewest = agreed(|| Search::new(&piece)).unwrap() as u64;
        let limits = Limits::new().max_states(1000);
        let report = Search::new(&piece).limits(limits).wavefront();
        assert!((10..fewest).contains(&report.lower_bound()));
    }
}

#[test]
fn the_wavefront_obeys_every_limit() {
    let pieces = [knight(100, Pos::new(99, 99)), blinker(100).0];
    for (limits, limit) in [
        (Limits::new().max_states(50), Limit::States),
        (Limits::new().timeout(Duration::ZERO), Limit::Time),
        (
            Limits::new().cancel_on(Arc::new(AtomicBool::new(true))),
            Limit::Cancelled,
        ),
    ] {
        for piece in &pieces {
            assert_eq!(
                Search::new(piece)
                    .limits(limits.clone())
                    .wavefront()
                    .outcome,
                Outcome::Stopped(limit)
            );
            assert_eq!(
                Search::new(piece).limits(limits.clone()).distances(),
                Err(limit)
            );
        }
    }
}

#[test]
fn a_start_off_the_map_or_in_an_unknown_mode_leads_nowhere_in_any_engine() {
    let map = Mask::new(Size::new(1, 3));
    let piece = leaper(map, &[Offset::new(0, 1)], Pos::new(0, 2));
    let (_, [_, second]) = blinker(1);
    let good = piece.start();
    for bad in [
        Place::new(Pos::new(0, -1), good.mode),
        Place::new(Pos::ORIGIN, second),
    ] {
        for engine in [
            Search::bfs,
            Search::astar,
            Search::dense,
            Search::bidirectional,
            Search::wavefront,
        ] {
            assert_eq!(
                engine(Search::new(&piece).starts([bad])).outcome,
                Outcome::Unsolvable
            );
            assert_eq!(
                engine(Search::new(&piece).starts([bad, good]))
                    .into_plan()
                    .unwrap()
                    .len(),
                2
            );
        }
    }
}

#[test]
fn a_faulty_description_is_an_error() {
    let build = |describe: &dyn Fn(&mut LatticeBuilder<()>)| {
        let mut rules = Lattice::builder(Mask::from_slashed("#.").unwrap());
        let mode = rules.mode([Offset::ZERO]);
        describe(&mut rules);
        rules.build(Place::new(Pos::ORIGIN, mode), []).err()
    };
    let far = Offset::new(i32::MIN, 0);
    let mut other = Lattice::<()>::builder(Mask::default());
    let foreign = [other.mode([]), other.mode([])][1];
    assert_eq!(
        build(&|_| ()),
        Some(LatticeError::StartBlocked(Pos::ORIGIN))
    );
    assert_eq!(
        build(&|rules| _ = rules.mode([far])),
        Some(LatticeError::TooFar(far))
    );
    assert_eq!(
        build(&|rules| _ = rules.mode_on([], Mask::default())),
        Some(LatticeError::MaskSize(Size::default()))
    );
    assert_eq!(
        build(&|rules| rules.rule((), foreign, foreign, Offset::ZERO, [])),
        Some(LatticeError::UnknownMode)
    );
}
