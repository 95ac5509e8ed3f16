//! One piece to a hole.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use polyomino::grid_core::regions::Region;
use polyomino::grid_core::text::Reader;
use polyomino::grid_core::{Mask, Regions, Size, Symmetry};
use polyomino::{Fit, Freedom, RoleError, board_and_table, fill, filled_cells};

use crate::FREEDOMS;
use crate::shapes::moved;

fn filled(board: &str, table: &str, freedom: Freedom) -> usize {
    let board = Mask::from_slashed(board).unwrap();
    let table = Mask::from_slashed(table).unwrap();
    fill(&board, &table, freedom).filled()
}

#[test]
fn the_problems_examples_fill_fourteen_cells_and_none() {
    let board = "110010/001010/011001/110111/100010/011100";
    let table = "100110/101010/011011/001000/110110/010000";
    assert_eq!(filled(board, table, Freedom::OneSided), 14);
    let board = [[0, 0, 0], [1, 1, 0], [1, 1, 1]];
    let table = [[1, 1, 1], [1, 0, 0], [0, 0, 0]];
    assert_eq!(filled_cells(&board, &table), Ok(0));
}

#[test]
fn a_mirror_image_fits_only_if_it_may_flip() {
    assert_eq!(filled("#../..#", "##./.##", Freedom::OneSided), 0);
    assert_eq!(filled("#../..#", "##./.##", Freedom::Free), 4);
}

fn filled_by_comparing_all_pairs(board: &Mask, table: &Mask, freedom: Freedom) -> usize {
    let pieces = table.solid().components();
    let mut spare = pieces.iter().collect_vec();
    let mut filled = 0;
    for hole in board.open().components().iter() {
        let shape = moved(hole.cells(), Symmetry::IDENTITY);
        let fits = |piece: &Region<'_>| {
            freedom
                .symmetries()
                .iter()
                .any(|&motion| moved(piece.cells(), motion) == shape)
        };
        if let Some(index) = spare.iter().position(fits) {
            filled += spare.remove(index).area();
        }
    }
    filled
}

#[test]
fn fill_agrees_with_comparing_all_pairs() {
    let mut rng = Rng::with_seed(1);
    for (_, freedom) in iproduct!(0..150, FREEDOMS) {
        let [board, table] = [0.6, 0.4].map(|solid| {
            let size = Size::new(rng.usize(..14), rng.usize(..14));
            Mask::from_fn(size, |_| rng.f32() < solid)
        });
        let filling = fill(&board, &table, freedom);
        assert_eq!(
            filling.filled(),
            filled_by_comparing_all_pairs(&board, &table, freedom)
        );
        for fit in filling.fits() {
            assert!(freedom.symmetries().contains(&fit.symmetry()));
            assert_eq!(
                moved(fit.piece().iter().copied(), fit.symmetry()),
                moved(fit.hole().iter().copied(), Symmetry::IDENTITY)
            );
        }
        let holes = filling
            .fits()
            .iter()
            .map(Fit::hole)
            .chain(filling.empty_holes());
        assert!(holes.flatten().copied().sorted().eq(board.open_cells()));
        let pieces = filling
            .fits()
            .iter()
            .map(Fit::piece)
            .chain(filling.spare_pieces());
        assert!(pieces.flatten().copied().sorted().eq(table.solid_cells()));
    }
}

#[test]
fn names_say_which_grid_is_the_board() {
    let board = |first: &str, second: &str| {
        let text = format!("{first}\n#..\n\n{second}\n.##\n");
        let [board, _] = board_and_table(Reader::new().all(&text).unwrap().value)?;
        Ok(board.mask.to_string())
    };
    assert_eq!(board("Monday", "Tuesday").unwrap(), "#..");
    assert_eq!(board("Holes", "Pieces").unwrap(), "#..");
    assert_eq!(board("PIECES", "holes").unwrap(), ".##");
    assert_eq!(board("table", "game_board").unwrap(), ".##");
    assert_eq!(board("Table pieces", "Level").unwrap(), ".##");
    assert_eq!(board("Board", "Holes"), Err(RoleError::SameName));
}
