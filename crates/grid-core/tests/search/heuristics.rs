//! The parts that heuristics are made of, each against a plain twin.

use fastrand::Rng;
use grid_core::ranking::Placements;
use grid_core::search::{
    self, AdditivePatterns, Arrangements, Pattern, PatternDatabase, Ranked, least_assignment,
};
use grid_core::{
    Direction, Limit, Limits, Places, Pos, Search, Size, StateSpace, Successors, Symmetry,
};
use itertools::Itertools;

use crate::Graph;

fn has_the_least_costs(table: &PatternDatabase, graph: &Graph) {
    for node in 0..9 {
        let least = Search::new(graph).starts([node]).dijkstra().into_plan();
        let least = least.map_or(u64::MAX, |plan| plan.cost().min(254));
        assert_eq!(table.cost(node), least);
    }
}

#[test]
fn a_pattern_database_has_each_states_least_cost_up_to_254() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let mut edges = Vec::new();
        for _ in 0..20 {
            edges.push((rng.u64(..9), rng.u64(..9), [0, 1, 2, 200][rng.usize(..4)]));
        }
        let one_way = Graph::new(&edges, 0);
        let table = PatternDatabase::build(&one_way, Limits::new()).unwrap();
        has_the_least_costs(&table, &one_way);
        #[cfg(feature = "rayon")]
        assert_eq!(
            PatternDatabase::par_build(&one_way, Limits::new()),
            Ok(table)
        );

        let there_and_back = |&(from, to, cost)| [(from, to, cost), (to, from, cost)];
        let both_ways = edges[..8].iter().flat_map(there_and_back).collect_vec();
        let both_ways = Graph::new(&both_ways, 0);
        let table = PatternDatabase::build_reversible(&both_ways, Limits::new()).unwrap();
        has_the_least_costs(&table, &both_ways);
    }
}

type Tray = Places<4, 5, 2>;
const BOARD: Size = Size::new(4, 4);

/// The 15-puzzle with any of its tiles, in which the blank, piece 0, moves for free through the gaps.
struct SomeTiles {
    goal: Tray,
}

impl StateSpace for SomeTiles {
    type State = Tray;
    type Move = ();

    fn start(&self) -> Tray {
        self.goal
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        *tray == self.goal
    }

    fn successors(&self, tray: &Tray, next: &mut Successors<(), Tray>) {
        let blank = tray.get(0);
        for way in Direction::ALL {
            if BOARD.contains(blank + way) {
                let cost = u64::from(tray.piece_at(blank + way).is_some());
                next.push_with_cost((), tray.swapped(blank, blank + way), cost);
            }
        }
    }
}

fn pattern(pieces: &[usize], limits: Limits) -> Result<Pattern<4, 5, 2>, Limit> {
    let goal = BOARD.cells().collect();
    Pattern::build_reversible(&SomeTiles { goal }, goal, BOARD, pieces, limits)
}

#[test]
fn a_pattern_and_its_mirror_image_have_the_costs_of_their_pieces_alone() {
    let straight = pattern(&[0, 1, 2, 14], Limits::new()).unwrap();
    let diagonal = Symmetry::new(3, true);
    let mirrored = straight.transformed(diagonal).unwrap();
    let twice = mirrored.transformed(diagonal).unwrap();
    assert_eq!(mirrored.pieces(), [0, 4, 8, 11]);

    let sorted: Tray = BOARD.cells().collect();
    for pattern in [straight, mirrored, twice] {
        let goal = sorted.keep(pattern.pieces().iter().copied());
        let alone = SomeTiles { goal };
        let costs = Search::new(&alone).costs().unwrap();
        assert_eq!(costs.within(u64::MAX).count(), 16 * 15 * 14 * 13);
        for (tray, cost) in costs.within(u64::MAX) {
            assert_eq!(pattern.cost(&tray.moved(15, Pos::ORIGIN)), cost);
        }
    }
}

#[test]
fn additive_patterns_agree_with_asking_each_pattern() {
    let mut rng = Rng::with_seed(3);
    let mut splits = Vec::new();
    // They end within a bank of eight, at its end, and in the next.
    for patterns in [3, 5, 1, 10] {
        let pieces = |_| [0, rng.usize(1..8), rng.usize(8..16)];
        let split = (0..patterns)
            .map(pieces)
            .map(|pieces| pattern(&pieces, Limits::new()).unwrap());
        splits.push(split.collect_vec());
    }
    let additive = AdditivePatterns::new(&splits);
    let mut cells = BOARD.cells().collect_vec();
    for _ in 0..500 {
        rng.shuffle(&mut cells);
        let tray: Tray = cells.iter().copied().collect();
        let bound =
            |split: &Vec<Pattern<4, 5, 2>>| split.iter().map(|pattern| pattern.cost(&tray)).sum();
        let bounds: Vec<u64> = splits.iter().map(bound).collect();
        assert_eq!(Some(&additive.highest(&tray)), bounds.iter().max());
        assert_eq!(additive.total(&tray), bounds.iter().sum());
    }
    let all_on_one_cell: Tray = [Pos::ORIGIN; 16].into_iter().collect();
    assert_eq!(additive.highest(&all_on_one_cell), u64::MAX);
    assert_eq!(additive.total(&all_on_one_cell), u64::MAX);
}

#[test]
fn a_pattern_stops_at_its_limits() {
    let states = 16 * 15 * 14;
    let within = |limits| pattern(&[0, 5, 6], limits).err();
    assert_eq!(within(Limits::new().max_states(states)), None);
    assert_eq!(
        within(Limits::new().max_states(states - 1)),
        Some(Limit::States)
    );
    assert_eq!(within(Limits::new().max_memory(4000)), Some(Limit::Memory));
    for count in [9, 16] {
        let pieces = (0..count).collect_vec();
        assert_eq!(pattern(&pieces, Limits::new()).err(), Some(Limit::Memory));
    }
}

#[test]
fn a_ranked_puzzle_passes_the_check_and_its_table_does_not_depend_on_the_threads() {
    let pieces = [0, 3, 6, 9];
    let goal = BOARD.cells().collect::<Tray>().keep(pieces);
    let placements = Placements::of(BOARD.cells(), &pieces).unwrap();
    let ranked = Ranked::new(SomeTiles { goal }, placements);
    assert_eq!(search::check(&ranked, 500).unwrap().states, 500);
    assert_eq!(Search::new(&ranked).check_indexed(500).unwrap().states, 500);

    #[cfg(feature = "rayon")]
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let limits = Limits::new().max_states(16 * 15 * 14 * 13);
        let build = || PatternDatabase::par_build_reversible(&ranked, limits);
        let alone = PatternDatabase::build_reversible(&ranked, Limits::new());
        assert_eq!(pool.unwrap().install(build), Ok(alone.unwrap()));
    }
}

#[test]
fn arrangements_are_ranked_in_lexicographic_order() {
    let ways = Arrangements::<3>::on(6).unwrap();
    assert_eq!(ways.count(), 120);
    for (rank, places) in (0..).zip((0..6).permutations(3)) {
        let places = places.try_into().unwrap();
        assert_eq!(ways.rank(places), rank);
        assert_eq!(ways.unrank(rank), places);
    }
    assert_eq!(Arrangements::<3>::on(2), None);
    assert_eq!(Arrangements::<21>::on(21), None);
}

/// The total of giving each piece the goal that `chosen` names, if each can reach it.
fn total(costs: &[Vec<u32>], chosen: &[usize]) -> Option<u64> {
    let mut total = 0;
    for (row, &goal) in costs.iter().zip(chosen) {
        if row[goal] == u32::MAX {
            return None;
        }
        total += u64::from(row[goal]);
    }
    Some(total)
}

#[test]
fn the_least_assignment_is_the_best_of_all() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let pieces = rng.usize(..6);
        let goals = rng.usize(1..7);
        let most = [3, 20, u32::MAX][rng.usize(..3)];
        let mut costs = vec![vec![u32::MAX; goals]; pieces];
        for cost in costs.iter_mut().flatten() {
            if rng.u8(..5) > 0 {
                *cost = rng.u32(..most);
            }
        }
        let choices = (0..goals).permutations(pieces);
        let least = choices.filter_map(|chosen| total(&costs, &chosen)).min();
        assert_eq!(
            least_assignment(&costs),
            least.unwrap_or(u64::MAX),
            "{costs:?}"
        );
    }
}
