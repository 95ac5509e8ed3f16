//! Stretches of cells in one row, of which regions are made.

/// The cells of one row from `start` up to `end`, both as places in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Run {
    #[inline]
    pub(super) fn len(self) -> u32 {
        self.end - self.start
    }

    #[inline]
    pub(super) fn holds(self, place: u32) -> bool {
        (self.start..self.end).contains(&place)
    }
}

/// Where runs start among 64 cells of a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Starts {
    pub(super) cells: u64,
    /// How many runs of the grid start before them.
    pub(super) earlier_runs: u32,
}

impl Starts {
    /// The last run that starts at or before this bit.
    #[inline]
    pub(super) fn run_at(self, bit: u32) -> usize {
        let starts_so_far = (self.cells << (63 - bit)).count_ones();
        (self.earlier_runs + starts_so_far) as usize - 1
    }
}

/// The position of the run that holds a cell, by a binary search of runs in reading order.
pub(super) fn run_holding(runs: &[Run], place: u32) -> Option<usize> {
    let position = runs.partition_point(|run| run.end <= place);
    (runs.get(position)?.start <= place).then_some(position)
}

/// Two runs, by their positions in a list, and the cell edges that they share.
pub(super) struct Contact {
    pub(super) earlier: usize,
    pub(super) later: usize,
    pub(super) edges: u32,
}

/// Every pair of runs that have cells `stride` places apart: a row's length finds those that lie on
/// each other. The runs must be in reading order.
pub(super) fn contacts(runs: &[Run], stride: usize) -> impl Iterator<Item = Contact> {
    let mut earlier = 0;
    let mut later = 0;
    std::iter::from_fn(move || {
        loop {
            let upper = runs.get(earlier)?;
            let lower = runs.get(later)?;
            let upper_start = upper.start + stride as u32;
            let upper_end = upper.end + stride as u32;
            let shared_start = upper_start.max(lower.start);
            let shared_end = upper_end.min(lower.end);
            let contact = Contact {
                earlier,
                later,
                edges: shared_end.saturating_sub(shared_start),
            };
            if upper_end <= lower.end {
                earlier += 1;
            } else {
                later += 1;
            }
            if contact.edges > 0 {
                return Some(contact);
            }
        }
    })
}
