//! Positions that are lost although pushes are left, and pushes that need not be tried.

use grid_core::Cells;
use grid_core::Direction::{self, Down, Left, Right, Up};

use crate::board::Board;

/// Whether a box that is not on a goal can never move again.
///
/// ```text
/// ####      Neither box can be pushed up or down, because of the wall,
///  $$       nor sideways, because of the other.
/// ```
///
/// The boxes that could be pushed are taken off the board, again and again. Any that stay are frozen.
pub(crate) fn is_frozen<const WORDS: usize, const COLS: usize>(
    board: &Board<WORDS, COLS>,
    mut boxes: Cells<WORDS, COLS>,
) -> bool {
    while !(boxes - board.goals).is_empty() {
        let free = board.floor - boxes;
        let across = board.pushable(boxes, free, Left) | board.pushable(boxes, free, Right);
        let along = board.pushable(boxes, free, Up) | board.pushable(boxes, free, Down);
        let movable = across | along;
        if movable.is_empty() {
            return true;
        }
        boxes -= movable;
    }
    false
}

/// The boxes that are worth pushing next, where only pushes count.
///
/// A *corral* is floor that boxes fence off from the player. Suppose that its fence must move some
/// time, that it can only ever be pushed inwards, and that the player can make each such push now:
///
/// ```text
/// #######
/// #  .  #      The goal must be filled, so one of the two boxes must go up.
/// ##$#$##
/// #  @  #
/// ```
///
/// Nothing that he does elsewhere changes those pushes, so he may as well make one of them first.
/// This is known as a PI-corral. Of several, the one with the fewest pushes is taken; if that has
/// none, the position is lost.
pub(crate) fn urgent_boxes<const WORDS: usize, const COLS: usize>(
    board: &Board<WORDS, COLS>,
    boxes: Cells<WORDS, COLS>,
    reach: Cells<WORDS, COLS>,
) -> Cells<WORDS, COLS> {
    let count_pushes = |fence: Cells<WORDS, COLS>| -> usize {
        let pushable = |way| board.pushable(boxes, reach, way) & fence;
        Direction::ALL.map(|way| pushable(way).len()).iter().sum()
    };

    let mut urgent = boxes;
    let mut fenced_off = board.floor - boxes - reach;
    while let Some(cell) = fenced_off.first() {
        let corral = Cells::from(cell).flood(fenced_off);
        fenced_off -= corral;
        if let Some(fence) = inward_fence(board, boxes, reach, corral)
            && count_pushes(fence) < count_pushes(urgent)
        {
            urgent = fence;
        }
    }
    urgent
}

/// The fence of the corral, if that is a PI-corral or can be widened into one.
fn inward_fence<const WORDS: usize, const COLS: usize>(
    board: &Board<WORDS, COLS>,
    boxes: Cells<WORDS, COLS>,
    reach: Cells<WORDS, COLS>,
    mut corral: Cells<WORDS, COLS>,
) -> Option<Cells<WORDS, COLS>> {
    let fenced_off = board.floor - boxes - reach;
    let mut fence = corral.spread() & boxes;
    loop {
        // Think of the first push of the fence, with all other boxes out of the way by then.
        let outside = board.floor - corral - fence;
        let mut obstacles = Cells::EMPTY;
        for way in Direction::ALL {
            let pushed = board.pushable(fence, outside, way);
            let standing_blocked = pushed.shifted(way.opposite()) - reach;
            let pushed_outwards = (pushed & reach.shifted(way)).shifted(way) - corral;
            if !(pushed_outwards & reach).is_empty() {
                return None;
            }
            obstacles |= standing_blocked | pushed_outwards;
        }
        if obstacles.is_empty() {
            break;
        }
        // Other boxes or corrals hold such a push up for now. Try again with them as a part of this one.
        corral |= obstacles.flood(fenced_off);
        fence |= (obstacles | corral.spread()) & boxes;
    }
    let is_finished = (fence - board.goals).is_empty() && (corral & board.goals).is_empty();
    (!is_finished).then_some(fence)
}
