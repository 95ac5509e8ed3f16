use std::hash::Hash;
use std::sync::OnceLock;

use hashbrown::HashMap;

use super::Region;
use crate::{Grid, Pos, Size};

/// The cells of one row from `start` up to `end`, both as places in reading order.
pub(super) type Run = [u32; 2];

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
    pub(super) size: Size,
    /// In reading order. Runs of one region never meet end to end in a row.
    pub(super) runs: Vec<Run>,
    /// The region of each run.
    pub(super) owners: Vec<u32>,
    count: usize,
    grouped: OnceLock<Grouped>,
}

/// The runs sorted by region: region `i` has `runs[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug)]
struct Grouped {
    starts: Vec<u32>,
    runs: Vec<Run>,
}

impl Components {
    /// Makes one region of all the cells with the same label; `None` leaves a cell out.
    ///
    /// This is for those who override [`Regions::components`](super::Regions::components). Labels may be
    /// anything, since the regions are renumbered.
    pub fn from_labels<L: Eq + Hash + Clone>(
        size: Size,
        mut label: impl FnMut(Pos) -> Option<L>,
    ) -> Self {
        let mut numbers: HashMap<L, u32> = HashMap::new();
        let (mut runs, mut owners) = (Vec::<Run>::new(), Vec::new());
        let mut previous = None;
        for (index, cell) in (0..).zip(size.cells()) {
            let current = label(cell);
            if let Some(name) = &current {
                match runs.last_mut() {
                    Some(run) if cell.col > 0 && previous == current => run[1] += 1,
                    _ => {
                        let next = numbers.len() as u32;
                        owners.push(*numbers.entry(name.clone()).or_insert(next));
                        runs.push([index, index + 1]);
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
            grouped: OnceLock::new(),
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
        (index < self.count).then(|| Region::new(self, index))
    }

    /// Every region, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Region<'_>> + DoubleEndedIterator + Clone {
        (0..self.count).map(|index| Region::new(self, index))
    }

    /// The region that holds the cell, by a binary search of the runs.
    pub fn at(&self, cell: Pos) -> Option<Region<'_>> {
        let index = self.size.index(cell)? as u32;
        let run = self.runs.partition_point(|&[_, end]| end <= index);
        (self.runs.get(run)?[0] <= index).then(|| Region::new(self, self.owners[run] as usize))
    }

    /// A label grid, as image libraries make it: 0 for a cell in no region, otherwise its region's number plus 1.
    pub fn labels(&self) -> Grid<u32> {
        const BLOCK: usize = 8;
        let mut labels = vec![0; self.size.area() + BLOCK];
        for (&[start, end], &owner) in self.runs.iter().zip(&self.owners) {
            let (start, end) = (start as usize, end as usize);
            // Writing a whole block and clearing the excess avoids a branch on the length of a short run.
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
        self.regrouped(
            self.iter()
                .map(|region| keep(region).then_some(region.index() as u32)),
        )
    }

    /// Merges the regions that are given the same region's number, and leaves out those that are given none.
    pub(super) fn regrouped(&self, groups: impl Iterator<Item = Option<u32>>) -> Self {
        let (mut of_group, mut count) = (vec![None; self.count], 0);
        let mut number = |group: u32| {
            *of_group[group as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let numbers: Vec<Option<u32>> = groups.map(|group| group.map(&mut number)).collect();
        let kept = self
            .runs
            .iter()
            .zip(&self.owners)
            .filter_map(|(&run, &owner)| Some((run, numbers[owner as usize]?)));
        let (runs, owners) = kept.unzip();
        Self::from_runs(self.size, runs, owners, count as usize)
    }

    /// The runs of one region, in reading order.
    pub(super) fn runs_of(&self, index: usize) -> &[Run] {
        let Grouped { starts, runs } = self.grouped.get_or_init(|| self.group());
        &runs[starts[index] as usize..starts[index + 1] as usize]
    }

    fn group(&self) -> Grouped {
        let mut starts = vec![0_u32; self.count + 1];
        for &owner in &self.owners {
            starts[owner as usize] += 1;
        }
        for index in 0..self.count {
            starts[index + 1] += starts[index];
        }
        let mut runs = vec![[0; 2]; self.runs.len()];
        for (&run, &owner) in self.runs.iter().zip(&self.owners).rev() {
            starts[owner as usize] -= 1;
            runs[starts[owner as usize] as usize] = run;
        }
        Grouped { starts, runs }
    }
}

impl PartialEq for Components {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.runs, &self.owners) == (other.size, &other.runs, &other.owners)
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
        Ok(Self::from_labels(labels.size(), |cell| {
            labels[cell].checked_sub(1)
        }))
    }
}
