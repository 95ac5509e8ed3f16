//! When a search that is stuck should lift its latest pieces and try again.

/// In one unit of Luby's sequence: the dead ends before a restart, and the pieces that it lifts.
const PATIENCE: u64 = 200;
const LIFTED: usize = 40;

/// Luby's sequence 1, 1, 2, 1, 1, 2, 4, …, by Knuth's reluctant doubling. Progress begins it anew.
pub(super) struct Restarts {
    run: u64,
    unit: u64,
    dead_ends: u64,
    most_pieces: usize,
}

impl Restarts {
    /// The start of the sequence, for a search that has had this many pieces on the board.
    pub(super) fn new(most_pieces: usize) -> Self {
        Self {
            run: 1,
            unit: 1,
            dead_ends: 0,
            most_pieces,
        }
    }

    /// Counts a dead end with this many pieces laid. If it is time to restart, tells how many to lift.
    pub(super) fn after_dead_end(&mut self, pieces: usize) -> Option<usize> {
        if pieces > self.most_pieces + LIFTED / 4 {
            *self = Self::new(pieces);
        }
        self.dead_ends += 1;
        if self.dead_ends < PATIENCE * self.unit {
            return None;
        }
        let lifted = LIFTED.saturating_mul(self.unit as usize);
        self.dead_ends = 0;
        if self.unit == 1 << self.run.trailing_zeros() {
            self.run += 1;
            self.unit = 1;
        } else {
            self.unit *= 2;
        }
        Some(lifted.min(pieces))
    }
}
