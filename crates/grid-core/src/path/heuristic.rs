//! The admissible heuristic of A*: the greater of the octile distance and the landmarks' bounds.

use super::changes::Stamp;
use super::graph::Graph;
use super::landmarks::{FAR, Landmarks};
use super::steps::OpenGround;
use crate::Pos;
use crate::limits::memory::prefetch;

/// The goals are bounded by at most this many rectangles.
const MOST_AREAS: usize = 4;

/// How many landmarks one search consults: more give closer bounds, but each is a cache miss.
const GUIDES: usize = 4;

/// The least rectangle around some goals.
#[derive(Clone, Copy, Debug, Default)]
struct Area {
    first: Pos,
    last: Pos,
}

impl Area {
    fn around(graph: &Graph, goals: &[u32]) -> Self {
        let first = graph.layout.cell(goals[0] as usize);
        let mut area = Self { first, last: first };
        for &goal in &goals[1..] {
            let cell = graph.layout.cell(goal as usize);
            area.first = Pos::new(area.first.row.min(cell.row), area.first.col.min(cell.col));
            area.last = Pos::new(area.last.row.max(cell.row), area.last.col.max(cell.col));
        }
        area
    }

    #[inline]
    fn nearest_to(self, cell: Pos) -> Pos {
        Pos::new(
            cell.row.max(self.first.row).min(self.last.row),
            cell.col.max(self.first.col).min(self.last.col),
        )
    }
}

/// A landmark that a search consults.
#[derive(Clone, Copy, Debug)]
struct Guide {
    number: usize,
    revision: Stamp,
    /// The greatest entry of a goal.
    at_goal: u32,
    /// The bound at the start.
    from_start: u32,
}

/// The landmarks that give the highest bounds at the start. If there are few, some are repeated.
fn best_guides(landmarks: &Landmarks, start: usize, goals: &[u32]) -> Option<[Guide; GUIDES]> {
    let mut best: Option<[Guide; GUIDES]> = None;
    let mut found = 0;
    for (number, landmark) in landmarks.all.iter().enumerate() {
        let at_goal = goals
            .iter()
            .map(|&goal| landmark.table[goal as usize])
            .max()?;
        if !landmark.is_settled() || at_goal == FAR {
            continue;
        }
        let guide = Guide {
            number,
            revision: landmark.revision,
            at_goal,
            from_start: landmark.table[start].saturating_sub(at_goal),
        };
        let guides = best.get_or_insert([guide; GUIDES]);
        if found < GUIDES {
            guides[found] = guide;
            found += 1;
        } else if let Some(worst) = guides.iter_mut().min_by_key(|guide| guide.from_start)
            && worst.from_start < guide.from_start
        {
            *worst = guide;
        }
    }
    best
}

/// A lower bound on the cost to some goals, which borrows nothing.
#[derive(Clone, Debug)]
pub(super) struct Heuristic {
    areas: [Area; MOST_AREAS],
    area_count: usize,
    ground: OpenGround,
    lightest: f32,
    guides: Option<[Guide; GUIDES]>,
}

impl Heuristic {
    /// There must be a goal.
    pub(super) fn new(
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        start: usize,
        goals: &[u32],
    ) -> Self {
        let groups = goals.chunks(goals.len().div_ceil(MOST_AREAS));
        let area_count = groups.len();
        let mut areas = [Area::default(); MOST_AREAS];
        for (area, group) in areas.iter_mut().zip(groups) {
            *area = Area::around(graph, group);
        }
        Self {
            areas,
            area_count,
            ground: graph.open_ground(),
            lightest: graph.weights.lightest(),
            guides: landmarks.and_then(|landmarks| best_guides(landmarks, start, goals)),
        }
    }

    /// Whether it is still admissible, after changes of the map.
    pub(super) fn holds(&self, graph: &Graph, landmarks: Option<&Landmarks>) -> bool {
        let all = landmarks.map_or(&[][..], |landmarks| &landmarks.all);
        let is_unchanged = |guide: &Guide| {
            all.get(guide.number)
                .is_some_and(|landmark| landmark.revision == guide.revision)
        };
        self.lightest <= graph.weights.lightest() && self.guides.iter().flatten().all(is_unchanged)
    }

    /// The heuristic with its landmarks' tables, for which it must [hold](Self::holds).
    #[inline]
    pub(super) fn with_tables<'a>(&self, landmarks: Option<&'a Landmarks>) -> Estimator<'a> {
        let tables = self
            .guides
            .zip(landmarks)
            .map(|(guides, landmarks)| Tables {
                entries: guides.map(|guide| &landmarks.all[guide.number].table[..]),
                at_goal: guides.map(|guide| guide.at_goal),
                cost_per_entry: landmarks.cost_per_entry(),
            });
        Estimator {
            areas: self.areas,
            area_count: self.area_count,
            ground: self.ground,
            tables,
        }
    }
}

struct Tables<'a> {
    entries: [&'a [u32]; GUIDES],
    at_goal: [u32; GUIDES],
    cost_per_entry: f64,
}

/// A [`Heuristic`] for the length of one slice.
pub(super) struct Estimator<'a> {
    areas: [Area; MOST_AREAS],
    area_count: usize,
    ground: OpenGround,
    tables: Option<Tables<'a>>,
}

impl Estimator<'_> {
    /// The bound from the cell that has this index. It is 0 at every goal.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn at(&self, index: usize, cell: Pos) -> f64 {
        let mut estimate = self.ground.cost(cell, self.areas[0].nearest_to(cell));
        for area in self.areas.iter().take(self.area_count).skip(1) {
            estimate = estimate.min(self.ground.cost(cell, area.nearest_to(cell)));
        }
        let Some(tables) = &self.tables else {
            return estimate;
        };
        let mut most = 0;
        for (entries, at_goal) in tables.entries.iter().zip(tables.at_goal) {
            most = most.max(i64::from(entries[index]) - i64::from(at_goal));
        }
        estimate.max(f64::from(most as u32) * tables.cost_per_entry)
    }

    /// Starts to load what the bounds of the cell's neighbours will read.
    #[inline]
    pub(super) fn prefetch(&self, index: usize, stride: usize) {
        if let Some(tables) = &self.tables {
            for entries in tables.entries {
                prefetch(&entries[index - stride]);
                prefetch(&entries[index + stride]);
            }
        }
    }
}
