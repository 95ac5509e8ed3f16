//! Labels a mask by its runs of bits, a row at a time.
//!
//! ```text
//! above     .###..##.#      a run starts or ends where a bit differs from the one before it;
//! row       ##.####...      two runs touch where one of them starts and both rows have a bit,
//! contacts   a b  c         and counting the starts up to there tells which two they are
//! ```
//!
//! A run takes the label of its first contact, and union-find merges the labels of the others. For eight neighbours
//! every run is taken to be one cell longer. On noise any branch is mispredicted, so there is none for a run or a contact.

use petgraph::unionfind::UnionFind;

use super::Components;
use super::components::Run;
use crate::grid::ones;
use crate::{Connectivity, Mask};

const UNLABELLED: u32 = u32::MAX;

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells at which its runs can be touched.
    reach: u64,
    starts: u64,
    /// The runs of the mask that start before it.
    earlier: u32,
}

impl Word {
    /// The last run that starts at or before this bit.
    #[inline]
    fn run_at(self, bit: u32) -> usize {
        (self.earlier + (self.starts << (63 - bit)).count_ones()) as usize - 1
    }
}

pub(super) fn scan(mask: &Mask, solid: bool, connectivity: Connectivity) -> Components {
    let size = mask.size();
    let mut rows = Rows {
        mask,
        solid,
        connectivity,
        ends: Vec::new(),
    };
    let (mut runs, mut labels, mut merges) = (Vec::<Run>::new(), Vec::new(), Vec::new());
    let mut sets = UnionFind::<u32>::new_empty();
    let [mut above, mut words] = [(); 2].map(|()| vec![Word::default(); size.width().div_ceil(64)]);
    let mut runs_above = 0;
    for row in 0..size.height() {
        let first = runs.len();
        rows.read(row, &mut words, &mut runs);
        labels.resize(runs.len(), UNLABELLED);
        merges.resize(merges.len().max(runs_above + 1), [0; 2]);
        let pairs = inherit(&above, &words, &mut labels, &mut merges);
        for &[a, b] in &merges[..pairs] {
            sets.union(a, b);
        }
        let mut count = sets.len() as u32;
        for label in &mut labels[first..] {
            (*label, count) = (count.min(*label), count + u32::from(*label == UNLABELLED));
        }
        (sets.len()..count as usize).for_each(|_| _ = sets.new_set());
        std::mem::swap(&mut above, &mut words);
        runs_above = runs.len() - first;
    }
    let count = renumber(sets, &mut labels);
    Components::from_runs(size, runs, labels, count)
}

struct Rows<'a> {
    mask: &'a Mask,
    solid: bool,
    connectivity: Connectivity,
    /// The places in reading order where a row's runs start and end, alternately.
    ends: Vec<u32>,
}

impl Rows<'_> {
    /// Fills in the row's words, and adds its runs.
    fn read(&mut self, row: usize, words: &mut [Word], runs: &mut Vec<Run>) {
        let width = self.mask.size().width();
        let longer = if self.connectivity == Connectivity::Eight {
            u64::MAX
        } else {
            0
        };
        let mut carry = 0;
        self.ends.clear();
        for (col, word) in (0..width).step_by(64).zip(words) {
            let bits = self.mask.row_word(row, col, self.solid);
            let (before, place) = (bits << 1 | carry, (row * width + col) as u32);
            let earlier = (runs.len() + self.ends.len().div_ceil(2)) as u32;
            *word = Word {
                reach: bits | before & longer,
                starts: bits & !before,
                earlier,
            };
            self.ends.extend(ones(bits ^ before).map(|bit| place + bit));
            carry = bits >> 63;
        }
        if carry == 1 {
            self.ends.push(((row + 1) * width) as u32);
        }
        runs.extend_from_slice(self.ends.as_chunks().0);
    }
}

/// Labels the row's runs that touch one above. Returns how many pairs of labels it wrote to `merges`, which needs a
/// place for each run above and one more.
fn inherit(above: &[Word], words: &[Word], labels: &mut [u32], merges: &mut [[u32; 2]]) -> usize {
    let (mut last_run, mut label, mut pairs) = (usize::MAX, 0, 0);
    for (above, word) in above.iter().zip(words) {
        if above.starts == word.starts {
            // As along upright walls: each run touches its twin first, and nothing else here.
            for (nth, _) in ones(word.starts).enumerate() {
                (last_run, label) = (
                    word.earlier as usize + nth,
                    labels[above.earlier as usize + nth],
                );
                labels[last_run] = label;
            }
            continue;
        }
        for bit in ones((above.starts | word.starts) & above.reach & word.reach) {
            let (run, touched) = (word.run_at(bit), labels[above.run_at(bit)]);
            label = std::hint::select_unpredictable(run == last_run, label, touched);
            (labels[run], last_run) = (label, run);
            merges[pairs] = [label, touched];
            pairs += usize::from(label != touched);
        }
    }
    pairs
}

/// Turns labels into region numbers. Labels were made in reading order, so their sets are met in that order too.
fn renumber(sets: UnionFind<u32>, labels: &mut [u32]) -> usize {
    let mut numbers = sets.into_labeling();
    let mut of_root = vec![u32::MAX; numbers.len()];
    let mut count = 0;
    for number in &mut numbers {
        let known = &mut of_root[*number as usize];
        *known = count.min(*known);
        count += u32::from(*known == count);
        *number = *known;
    }
    for label in labels {
        *label = numbers[*label as usize];
    }
    count as usize
}
