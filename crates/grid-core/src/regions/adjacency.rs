use itertools::Itertools;
use petgraph::graph::{NodeIndex, UnGraph};

use super::Components;
use super::components::Run;
use crate::Size;

/// Two runs, by their places in a list, and the cell edges that they share.
pub(super) struct Contact {
    pub(super) runs: [usize; 2],
    pub(super) edges: u32,
}

/// Every pair of runs of which one lies on the other. The runs must be in reading order.
pub(super) fn stacked(runs: &[Run], size: Size) -> impl Iterator<Item = Contact> {
    let (mut upper, mut lower) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let above = runs.get(upper)?.map(|place| place + size.width() as u32);
            let below = *runs.get(lower)?;
            let contact = Contact {
                runs: [upper, lower],
                edges: above[1]
                    .min(below[1])
                    .saturating_sub(above[0].max(below[0])),
            };
            *if above[1] <= below[1] {
                &mut upper
            } else {
                &mut lower
            } += 1;
            if contact.edges > 0 {
                return Some(contact);
            }
        }
    })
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
        let abreast = self.runs.iter().tuple_windows().positions(|(left, right)| {
            left[1] == right[0] && !(right[0] as usize).is_multiple_of(self.size.width())
        });
        let borders = abreast
            .map(|left| Contact {
                runs: [left, left + 1],
                edges: 1,
            })
            .chain(stacked(&self.runs, self.size))
            .filter_map(|Contact { runs, edges }| {
                let [a, b] = runs.map(|run| self.owners[run]);
                (a != b).then_some((a.min(b), a.max(b), edges as usize))
            })
            .sorted_unstable()
            .coalesce(|x, y| {
                if (x.0, x.1) == (y.0, y.1) {
                    Ok((x.0, x.1, x.2 + y.2))
                } else {
                    Err((x, y))
                }
            });
        let mut graph = UnGraph::with_capacity(self.len(), 0);
        for region in self.iter() {
            graph.add_node(region.area());
        }
        for (a, b, length) in borders {
            graph.add_edge(NodeIndex::from(a), NodeIndex::from(b), length);
        }
        graph
    }
}
