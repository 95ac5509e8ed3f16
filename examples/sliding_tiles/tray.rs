//! A tray of numbered tiles, the two usual goals, and which trays can reach them.

use std::fmt;

use grid_core::{Size, places};
use grid_io::program::Failure;

/// Where each tile is, by its number. A smaller tray uses the top left of this one.
pub(crate) type Tray = places!(rows: 5, cols: 5, pieces: 25);

/// The blank counts as tile 0.
pub(crate) const BLANK: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    BlankFirst,
    BlankLast,
}

impl Goal {
    pub(crate) fn tray(self, size: Size) -> Tray {
        let mut numbers: Vec<usize> = (0..size.area()).collect();
        if self == Self::BlankLast {
            numbers.rotate_left(1);
        }
        tray_of(&numbers, size)
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::BlankFirst => Self::BlankLast,
            Self::BlankLast => Self::BlankFirst,
        }
    }

    /// Whether this tray can reach the goal, as half of all trays can.
    ///
    /// A move swaps two pieces, and takes the blank one step. So the swaps that sort a tray, and the
    /// steps that take the blank home, are both even or both odd.
    pub(crate) fn is_reachable(self, mut tray: Tray, size: Size) -> bool {
        let goal = self.tray(size);
        let steps = tray.get(BLANK).manhattan(goal.get(BLANK));
        let mut swaps = 0;
        for (tile, home) in goal.iter() {
            if tray.get(tile) != home {
                tray = tray.swapped(tray.get(tile), home);
                swaps += 1;
            }
        }
        swaps % 2 == steps % 2
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlankFirst => "0 1 2 …",
            Self::BlankLast => "1 2 … 0",
        })
    }
}

/// The tray that has these numbers in reading order.
fn tray_of(numbers: &[usize], size: Size) -> Tray {
    let mut tray = Tray::EMPTY;
    for (cell, &tile) in size.cells().zip(numbers) {
        tray = tray.moved(tile, cell);
    }
    tray
}

/// A tray and its size, from its numbers in reading order, parted by spaces, commas or semicolons.
pub(crate) fn read(text: &str) -> Result<(Tray, Size), Failure> {
    let mut numbers: Vec<usize> = Vec::new();
    for word in text.split(|mark: char| mark.is_whitespace() || ",;".contains(mark)) {
        match word.parse() {
            Ok(number) => numbers.push(number),
            Err(_) if word.is_empty() => {}
            Err(_) => return Err(format!("{word:?} is not a number; the blank is 0").into()),
        }
    }
    let count = numbers.len();
    if ![9, 16, 25].contains(&count) {
        return Err(format!("a tray has 9, 16 or 25 numbers, and this has {count}").into());
    }
    if let Some(missing) = (0..count).find(|number| !numbers.contains(number)) {
        let rule = format!("a tray has each number from 0 to {} once", count - 1);
        return Err(format!("{rule}, and {missing} is missing").into());
    }
    let size = Size::new(count.isqrt(), count.isqrt());
    Ok((tray_of(&numbers, size), size))
}
