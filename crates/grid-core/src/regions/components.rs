//! The regions of a square grid, stored as row runs.

use std::fmt;
use std::hash::Hash;
use std::sync::OnceLock;

use hashbrown::HashMap;

use super::run::{Run, run_holding};
use crate::{Grid, Pos, Size};

/// The regions of a grid, numbered from 0 in reading order of their first cell.
///
/// They are stored as flat arrays of row runs, 12 bytes a run; every measure is computed on demand.
/// Measures are planar, whatever [`links`](super::Regions::links) says.
#[derive(Clone, Debug)]
#[doc(
    alias = "connected components",
    alias = "labeling",
    alias = "islands",
    alias = "blobs"
)]
pub struct Components {
    size: Size,
    /// In reading order. Runs of one region never meet end to end in a row.
    pub(super) runs: Vec<Run>,
    /// The region of each run.
    pub(super) owners: Vec<u32>,
    count: usize,
    by_region: OnceLock<RunsByRegion>,
}

/// The runs sorted by region: region `i` has `runs[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug)]
struct RunsByRegion {
    starts: Vec<u32>,
    runs: Vec<Run>,
}

impl Components {
    /// Makes one region of all the cells with the same label; `None` leaves a cell out.
    ///
    /// This is for those who override [`Regions::components`](super::Regions::components). Labels
    /// may be anything, since the regions are renumbered.
    pub fn from_labels<L: Eq + Hash + Clone>(
        size: Size,
        mut label_of: impl FnMut(Pos) -> Option<L>,
    ) -> Self {
        let mut numbers: HashMap<L, u32> = HashMap::new();
        let mut runs: Vec<Run> = Vec::new();
        let mut owners = Vec::new();
        let mut previous = None;
        for (place, cell) in (0..).zip(size.cells()) {
            let current = label_of(cell);
            if let Some(label) = &current {
                match runs.last_mut() {
                    Some(run) if cell.col > 0 && previous == current => run.end += 1,
                    _ => {
                        let next_number = numbers.len() as u32;
                        owners.push(*numbers.entry(label.clone()).or_insert(next_number));
                        runs.push(Run {
                            start: place,
                            end: place + 1,
                        });
                    }
                }
            }
            previous = current;
        }
        Self::from_runs(size, runs, owners, numbers.len())
    }

    pub(super) fn from_runs(size: Size, runs: Vec<Run>, owners: Vec<u32>, count: usize) -> Self {
        Self {
            size,
            runs,
            owners,
            count,
            by_region: OnceLock::new(),
        }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of regions.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there is no region.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The region with this number.
    pub fn get(&self, index: usize) -> Option<Region<'_>> {
        (index < self.count).then_some(Region { all: self, index })
    }

    /// Every region, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region<'_>> + DoubleEndedIterator + Clone {
        (0..self.count).map(|index| Region { all: self, index })
    }

    /// The region that holds the cell, by a binary search of the runs.
    pub fn at(&self, cell: Pos) -> Option<Region<'_>> {
        self.at_place(self.size.index(cell)?)
    }

    /// The region that holds the cell at this place in reading order.
    pub(super) fn at_place(&self, place: usize) -> Option<Region<'_>> {
        let run = run_holding(&self.runs, place as u32)?;
        self.get(self.owners[run] as usize)
    }

    /// A label grid, as image libraries make it: 0 for a cell in no region, and otherwise its
    /// region's number plus 1.
    pub fn labels(&self) -> Grid<u32> {
        const BLOCK: usize = 8;
        let mut labels = vec![0; self.size.area() + BLOCK];
        for (run, &owner) in self.runs.iter().zip(&self.owners) {
            let start = run.start as usize;
            let end = run.end as usize;
            // Writing a whole block and clearing the excess saves a branch on a short run's length.
            labels[start..start + BLOCK].fill(owner + 1);
            if end - start > BLOCK {
                labels[start + BLOCK..end].fill(owner + 1);
            }
            labels[end..end + BLOCK].fill(0);
        }
        labels.truncate(self.size.area());
        Grid::from_vec(self.size, labels)
    }

    /// Only the regions that pass the test, numbered anew.
    #[must_use]
    pub fn filtered(&self, mut keep: impl FnMut(Region<'_>) -> bool) -> Self {
        let own_group = |region: Region<'_>| keep(region).then_some(region.index() as u32);
        self.regrouped(self.iter().map(own_group))
    }

    /// Merges the regions that are given the same group, which is some region's number, and leaves
    /// out those that are given none.
    pub(super) fn regrouped(&self, groups: impl Iterator<Item = Option<u32>>) -> Self {
        let mut number_of_group = vec![None; self.count];
        let mut new_numbers = Vec::with_capacity(self.count);
        let mut count = 0;
        for group in groups {
            let Some(group) = group else {
                new_numbers.push(None);
                continue;
            };
            let number = &mut number_of_group[group as usize];
            if number.is_none() {
                *number = Some(count);
                count += 1;
            }
            new_numbers.push(*number);
        }
        let mut runs = Vec::new();
        let mut owners = Vec::new();
        for (&run, &owner) in self.runs.iter().zip(&self.owners) {
            if let Some(number) = new_numbers[owner as usize] {
                runs.push(run);
                owners.push(number);
            }
        }
        Self::from_runs(self.size, runs, owners, count as usize)
    }

    /// A counting sort, which keeps each region's runs in reading order.
    fn sort_by_region(&self) -> RunsByRegion {
        let mut starts = vec![0_u32; self.count + 1];
        for &owner in &self.owners {
            starts[owner as usize] += 1;
        }
        for index in 0..self.count {
            starts[index + 1] += starts[index];
        }
        let mut runs = vec![Run::default(); self.runs.len()];
        for (&run, &owner) in self.runs.iter().zip(&self.owners).rev() {
            let start = &mut starts[owner as usize];
            *start -= 1;
            runs[*start as usize] = run;
        }
        RunsByRegion { starts, runs }
    }
}

impl PartialEq for Components {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.runs == other.runs && self.owners == other.owners
    }
}

impl Eq for Components {}

/// As its [label grid](Components::labels).
#[cfg(feature = "serde")]
impl serde::Serialize for Components {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.labels().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Components {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let labels = Grid::<u32>::deserialize(deserializer)?;
        let label_of = |cell| labels[cell].checked_sub(1);
        Ok(Self::from_labels(labels.size(), label_of))
    }
}

/// One region of a [`Components`].
///
/// It has at least one cell, and each measure takes time linear in its row runs.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    all: &'a Components,
    index: usize,
}

impl<'a> Region<'a> {
    /// Its number, from 0.
    #[must_use]
    pub fn index(self) -> usize {
        self.index
    }

    /// Its first cell in reading order.
    #[must_use]
    pub fn first(self) -> Pos {
        self.grid_size().cell(self.runs()[0].start as usize)
    }

    /// Its cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone + 'a {
        self.runs().iter().flat_map(move |run| {
            let first = self.grid_size().cell(run.start as usize);
            (0..run.len() as i32).map(move |step| Pos::new(first.row, first.col + step))
        })
    }

    /// The number of its cells.
    #[must_use]
    pub fn area(self) -> usize {
        self.runs().iter().map(|run| run.len() as usize).sum()
    }

    /// In reading order.
    pub(super) fn runs(self) -> &'a [Run] {
        let sorted = self.all.by_region.get_or_init(|| self.all.sort_by_region());
        &sorted.runs[sorted.starts[self.index] as usize..sorted.starts[self.index + 1] as usize]
    }

    pub(super) fn grid_size(self) -> Size {
        self.all.size
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region")
            .field("index", &self.index)
            .field("first", &self.first())
            .field("area", &self.area())
            .finish()
    }
}
