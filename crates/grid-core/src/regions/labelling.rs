//! Numbers regions from their runs, which come a row at a time.
//!
//! Each run has a parent: an earlier run of its region, or itself if none is known. So one pass in
//! reading order can turn the parents into the regions' numbers, in place. petgraph's union-find makes
//! any member the root, and needs two more tables and passes for that, which is slower on noise.
//!
//! On noise any branch is mispredicted, so adding a run or a contact takes none.

use std::hint::select_unpredictable;

#[derive(Default)]
pub(super) struct Labelling {
    /// By run.
    parents: Vec<u32>,
    /// Room for the pairs of runs whose regions two rows merge.
    merges: Vec<[u32; 2]>,
}

/// Takes the places where the newest row touches an earlier one.
pub(super) struct Contacts<'a> {
    parents: &'a mut [u32],
    merges: &'a mut [[u32; 2]],
    merge_count: usize,
}

impl Contacts<'_> {
    /// The run takes the earlier of the two parents. If it had one, they are merged afterwards.
    #[inline]
    pub(super) fn add(&mut self, run: usize, earlier_run: usize) {
        let own = self.parents[run];
        let touched = self.parents[earlier_run];
        self.parents[run] = own.min(touched);
        self.merges[self.merge_count] = [own, touched];
        self.merge_count += usize::from(own != touched) & usize::from(own as usize != run);
    }
}

impl Labelling {
    /// Adds the runs of a row, so that there are this many in all.
    pub(super) fn add_row(&mut self, runs: usize) {
        self.parents.extend(self.parents.len() as u32..runs as u32);
    }

    /// Joins runs of the newest row to those of earlier rows, by at most this many contacts.
    #[inline]
    pub(super) fn join(&mut self, most_contacts: usize, list: impl FnOnce(&mut Contacts<'_>)) {
        // One more pair is written than counted.
        if self.merges.len() <= most_contacts {
            self.merges.resize(most_contacts + 1, [0; 2]);
        }
        let mut contacts = Contacts {
            parents: &mut self.parents,
            merges: &mut self.merges,
            merge_count: 0,
        };
        list(&mut contacts);
        for &[first, second] in &contacts.merges[..contacts.merge_count] {
            merge(contacts.parents, first as usize, second as usize);
        }
    }

    /// The region of each run, and how many regions there are.
    pub(super) fn finish(self) -> (Vec<u32>, usize) {
        let mut owners = self.parents;
        let mut count = 0;
        for run in 0..owners.len() {
            let parent = owners[run] as usize;
            let is_first = parent == run;
            owners[run] = select_unpredictable(is_first, count, owners[parent]);
            count += u32::from(is_first);
        }
        (owners, count as usize)
    }
}

/// Rem's union: climbs from both runs, and hangs whichever has the later parent on the other's.
#[inline]
fn merge(parents: &mut [u32], first: usize, second: usize) {
    let mut climber = first;
    let mut other = second;
    while parents[climber] != parents[other] {
        if parents[climber] < parents[other] {
            std::mem::swap(&mut climber, &mut other);
        }
        let old_parent = parents[climber] as usize;
        parents[climber] = parents[other];
        climber = old_parent;
    }
}
