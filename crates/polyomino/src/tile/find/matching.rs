//! Dominoes are a matching between the two colours of a chessboard, and the most of them a maximum matching.
//!
//! Each phase grows breadth-first trees from all unmatched black cells at once, and flips one augmenting path of each.

use grid_core::{Limit, Meter, Offset, Pos};

use crate::{Placement, Puzzle, Tiling};

const NONE: u32 = u32::MAX;

/// Whether every piece is a domino that cannot run out.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    !puzzle.kinds.is_empty()
        && puzzle
            .kinds
            .iter()
            .all(|kind| kind.area() == 2 && !kind.is_scarce)
}

pub(crate) fn most_dominoes(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Tiling, Limit> {
    let (board, size) = (&puzzle.board, puzzle.board.size());
    let forms = puzzle.kinds.iter().flat_map(|kind| {
        kind.forms
            .iter()
            .map(|form| (form.size().last(), kind.piece))
    });
    let steps: Vec<(Offset, usize)> = forms
        .filter_map(|(end, piece)| Some((end? - Pos::ORIGIN, piece)))
        .collect();
    let near = |index: u32| {
        let cell = size.cell(index as usize);
        let ends = steps
            .iter()
            .flat_map(move |&(step, _)| [cell - step, cell + step]);
        ends.filter(|&to| board.is_open(to))
            .filter_map(|to| size.index(to))
    };
    let black = board
        .open_cells()
        .filter(|cell| (cell.row + cell.col) % 2 == 0);
    let mut free: Vec<u32> = black
        .filter_map(|cell| Some(size.index(cell)? as u32))
        .collect();
    // For a white cell, `before` is the black one that reached it in this phase; for a black one, its tree's root.
    let (mut mates, mut before) = (vec![NONE; size.area()], vec![NONE; size.area()]);
    loop {
        before.fill(NONE);
        for &root in &free {
            before[root as usize] = root;
        }
        let (mut queue, mut next) = (free.clone(), 0);
        while let Some(&black) = queue.get(next) {
            next += 1;
            meter.tick(1)?;
            let root = before[black as usize];
            for mut white in near(black) {
                if before[white] != NONE || mates[root as usize] != NONE {
                    continue;
                }
                before[white] = black;
                if mates[white] != NONE {
                    before[mates[white] as usize] = root;
                    queue.push(mates[white]);
                    continue;
                }
                while white != NONE as usize {
                    mates[white] = before[white];
                    white = std::mem::replace(&mut mates[before[white] as usize], white as u32)
                        as usize;
                }
            }
        }
        let unmatched = free.len();
        free.retain(|&black| mates[black as usize] == NONE);
        if free.len() == unmatched {
            break;
        }
    }
    let domino = |(index, &mate): (usize, &u32)| {
        let (first, second) = (
            size.cell(index),
            size.cell((mate != NONE).then_some(mate)? as usize),
        );
        let &(_, piece) = steps.iter().find(|&&(step, _)| first + step == second)?;
        Some(Placement {
            cells: vec![first, second],
            piece,
        })
    };
    Ok(mates.iter().enumerate().filter_map(domino).collect())
}
