//! Counting tilings without listing them.

mod batched;
mod big_count;
mod form_set;
mod frontier;
mod moves;
mod parallel;
mod tasks;

use grid_core::{BigUint, Limit, Meter, NoSolution};

use super::encoding::{BoardSymmetry, Encoding, FormIndex, Laid, Motions};
use super::find::quick_look;

/// The number of tilings. `threads` of 0 is one for each core.
pub(crate) fn all(
    encoding: &Encoding,
    motions: &Motions,
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    match quick_look(encoding, meter) {
        Ok(()) => {}
        Err(NoSolution::Unsolvable(_)) => return Ok(BigUint::ZERO),
        Err(NoSolution::Stopped { limit, .. }) => return Err(limit),
    }
    if encoding.repeats() || encoding.open_cells == 0 {
        frontier::count(encoding, None, frontier::MOST_BYTES, meter)
    } else {
        let symmetries = motions.symmetries(encoding, meter)?;
        parallel::count(encoding, &symmetries, threads, meter).map(BigUint::from)
    }
}

/// The number of tilings up to symmetry. By Burnside's lemma it is the mean number of tilings that
/// a symmetry leaves unchanged.
pub(crate) fn distinct(
    encoding: &Encoding,
    motions: &Motions,
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    let mut unchanged = all(encoding, motions, threads, meter)?;
    if unchanged == BigUint::ZERO {
        return Ok(unchanged);
    }
    let symmetries = motions.symmetries(encoding, meter)?;
    let index = FormIndex::new(encoding);
    for symmetry in &symmetries {
        if moves_a_lone_piece(encoding, &index, symmetry, meter)? {
            continue;
        }
        unchanged += frontier::count(encoding, Some(symmetry), frontier::MOST_BYTES, meter)?;
    }
    Ok(unchanged / (1 + symmetries.len()))
}

/// Whether the symmetry changes every tiling, because some piece that must be used has no other of
/// its shape to trade places with, and lies nowhere as its own image.
fn moves_a_lone_piece(
    encoding: &Encoding,
    index: &FormIndex<'_>,
    symmetry: &BoardSymmetry,
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    let spare_area = encoding.usable_area() - encoding.open_cells;
    for (number, kind) in encoding.kinds.iter().enumerate() {
        if kind.copies > 1 || kind.area() <= spare_area {
            continue;
        }
        let mut can_stay = false;
        'places: for place in encoding.board.free_places() {
            meter.tick(0)?;
            for (form, shape) in encoding.forms.iter().enumerate() {
                if shape.kind != number || !encoding.fits(&encoding.board, place, shape) {
                    continue;
                }
                let laid = Laid { place, form };
                let image = index.image(laid, symmetry);
                can_stay = image == laid || encoding.forms[image.form].kind != number;
                if can_stay {
                    break 'places;
                }
            }
        }
        if !can_stay {
            return Ok(true);
        }
    }
    Ok(false)
}
