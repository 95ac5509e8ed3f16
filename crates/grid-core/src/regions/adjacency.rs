//! The graph of which regions touch.

use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use super::Components;
use super::run::{Contact, contacts};

/// Some of the cell edges between two regions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Border {
    /// The lower number first.
    regions: [u32; 2],
    edges: u32,
}

impl Border {
    /// `None` if both sides are the same region.
    pub(super) fn between(first: u32, second: u32, edges: u32) -> Option<Self> {
        let regions = [first.min(second), first.max(second)];
        (first != second).then_some(Self { regions, edges })
    }
}

impl Components {
    /// The graph of which regions share a cell edge, in time `O(runs · log runs)`.
    ///
    /// Node `i` is region `i` and weighs its area; an edge weighs the length of the common border.
    ///
    /// ```
    /// use grid_core::{Grid, Regions};
    ///
    /// let plots: Grid<char> = "aab\nccb".parse()?;
    /// assert_eq!(plots.equal_values().components().adjacency().edge_count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "region adjacency graph")]
    pub fn adjacency(&self) -> UnGraph<usize, usize> {
        let border_at = |contact: Contact| {
            let first = self.owners[contact.earlier];
            let second = self.owners[contact.later];
            Border::between(first, second, contact.edges)
        };
        let stacked = contacts(&self.runs, self.size().width());
        let borders = self.contacts_in_rows().chain(stacked).filter_map(border_at);
        self.graph_of(borders.collect())
    }

    /// Every pair of runs that meet end to end in a row.
    fn contacts_in_rows(&self) -> impl Iterator<Item = Contact> {
        let width = self.size().width() as u32;
        let pairs = self.runs.iter().tuple_windows();
        pairs
            .positions(move |(left, right)| left.end == right.start && right.start % width != 0)
            .map(|left| Contact {
                earlier: left,
                later: left + 1,
                edges: 1,
            })
    }

    /// The graph of these regions, in which all the borders between two of them are one edge.
    pub(super) fn graph_of(&self, mut borders: Vec<Border>) -> UnGraph<usize, usize> {
        let mut graph = UnGraph::with_capacity(self.len(), 0);
        for region in self.iter() {
            graph.add_node(region.area());
        }
        borders.sort_unstable();
        for parts in borders.chunk_by(|left, right| left.regions == right.regions) {
            let [first, second] = parts[0].regions.map(NodeIndex::from);
            let length = parts.iter().map(|part| part.edges as usize).sum();
            graph.add_edge(first, second, length);
        }
        graph
    }
}
