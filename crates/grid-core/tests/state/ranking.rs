//! Each ranking against a plain list of all that it should number.

use std::collections::BTreeSet;
use std::fmt::Debug;

use grid_core::ranking::{Colourings, Combinations, Permutations, Placements, Ranking, Subsets};
use grid_core::{Cells, Places, Pos, Size, SmallGrid};
use itertools::{Itertools, repeat_n};

/// The states take exactly the numbers below the count, and come back from them.
fn numbers_all<R>(ranking: &R, states: impl Iterator<Item = R::State>)
where
    R: Ranking<State: PartialEq + Debug>,
{
    let mut ranks = BTreeSet::new();
    for state in states {
        let rank = ranking.rank(&state);
        assert_eq!(ranking.unrank(rank), state);
        assert!(ranks.insert(rank));
    }
    assert!(ranks.into_iter().eq(0..ranking.count()));
}

/// Nine cells, scattered over two words.
fn board() -> Cells<2, 11> {
    Size::new(11, 11).cells().step_by(14).collect()
}

#[test]
fn every_set_of_cells_has_a_number() {
    let sets = board().iter().powerset().map(Cells::from_iter);
    numbers_all(&Subsets::of(board()).unwrap(), sets);
    for chosen in 0..=9 {
        let sets = board().iter().combinations(chosen).map(Cells::from_iter);
        numbers_all(&Combinations::of(board(), chosen).unwrap(), sets);
    }
}

#[test]
fn only_the_chosen_pieces_count_in_a_placement() {
    let ranking = Placements::<11, 11, 2>::of(board().iter(), &[12, 0, 3]).unwrap();
    let place = |cells: Vec<Pos>| {
        let places = Places::EMPTY.moved(0, cells[0]);
        places.moved(3, cells[1]).moved(12, cells[2])
    };
    let lists = repeat_n(board().iter(), 3).multi_cartesian_product();
    numbers_all(&ranking, lists.map(place));

    let three = ranking.unrank(100);
    assert_eq!(ranking.rank(&three.moved(1, Pos::ORIGIN)), 100);
}

#[test]
fn a_grids_walls_take_no_numbers() {
    let grid = |v: Vec<u8>| SmallGrid::<2, 3>::from([[v[0], 9, v[1]], [v[2], v[3], v[4]]]);
    let colourings = Colourings::like(grid(vec![0; 5]), 3).unwrap();
    numbers_all(
        &colourings,
        repeat_n(0..3, 5).multi_cartesian_product().map(grid),
    );
    let permutations = Permutations::like(grid(vec![4, 3, 2, 1, 0]), 5).unwrap();
    numbers_all(&permutations, (0..5).permutations(5).map(grid));
}

#[test]
fn what_cannot_be_numbered_is_refused() {
    let full: Cells<2, 11> = Size::new(11, 11).cells().collect();
    assert!(Subsets::of(full).is_none());
    assert!(Combinations::of(full, 60).is_none());
    assert!(Combinations::of(board(), 10).is_none());
    assert_eq!(Combinations::of(full, 120).unwrap().count(), 121);

    let placements = |pieces: &[usize]| Placements::<11, 11, 2>::of(full.iter(), pieces);
    assert!(placements(&[1, 1]).is_none());
    assert!(placements(&[18]).is_none());
    assert!(placements(&(0..10).collect_vec()).is_none());

    assert!(Colourings::like(SmallGrid::<8, 8>::ZEROS, 2).is_none());
    assert!(Permutations::like(SmallGrid::<1, 3>::from([[0, 1, 1]]), 3).is_none());
}
