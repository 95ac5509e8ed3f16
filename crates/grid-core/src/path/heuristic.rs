//! The admissible heuristic of A*: the greater of the octile distance and the landmarks' bounds.

use itertools::Itertools;
use wide::{f32x4, i32x8};

use super::changes::Stamp;
use super::graph::Graph;
use super::landmarks::{FAR, Landmarks};
use super::steps::OpenGround;
use crate::Pos;

/// The goals are bounded by at most this many rectangles.
const MOST_AREAS: usize = 4;

/// How many landmarks one search consults: more give closer bounds, but each is a cache miss.
const GUIDES: usize = 8;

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
    /// The least entry of a goal, and the greatest.
    lowest: i32,
    highest: i32,
    /// The bound at the start.
    from_start: i32,
}

/// The landmarks that give the highest bounds at the start. If there are few, some are repeated.
fn best_guides(landmarks: &Landmarks, start: usize, goals: &[u32]) -> Option<[Guide; GUIDES]> {
    let mut best: Option<[Guide; GUIDES]> = None;
    let mut found = 0;
    for (number, landmark) in landmarks.all.iter().enumerate() {
        let at_goals = goals.iter().map(|&goal| landmark.table[goal as usize]);
        let (lowest, highest) = at_goals.minmax().into_option()?;
        if !landmark.is_settled() || lowest == FAR {
            continue;
        }
        let at_start = landmark.table[start];
        let guide = Guide {
            number,
            revision: landmark.revision,
            lowest,
            highest,
            from_start: (at_start - highest).max(lowest - at_start),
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
    /// It is left out where the landmarks' bounds are far higher, to save its time.
    uses_octile: bool,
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
        let mut heuristic = Self {
            areas,
            area_count,
            uses_octile: true,
            ground: graph.open_ground(),
            lightest: graph.weights.lightest(),
            guides: landmarks.and_then(|landmarks| best_guides(landmarks, start, goals)),
        };
        let estimator = heuristic.with_tables(graph, landmarks);
        if let Some(tables) = &estimator.tables {
            let octile = estimator.octile(graph.layout.cell(start));
            heuristic.uses_octile = 1.25 * octile > tables.bound(start);
        }
        heuristic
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
    pub(super) fn with_tables<'a>(
        &self,
        graph: &'a Graph,
        landmarks: Option<&'a Landmarks>,
    ) -> Estimator<'a> {
        let tables = self
            .guides
            .zip(landmarks)
            .map(|(guides, landmarks)| Tables {
                entries: guides.map(|guide| &landmarks.all[guide.number].table[..]),
                lowest: guides.map(|guide| guide.lowest).into(),
                highest: guides.map(|guide| guide.highest).into(),
                cost_per_entry: landmarks.weight_per_entry() * graph.lengths().scale(),
                weights: graph.weights.values(),
                lightest: self.lightest,
                half_a_step: graph.lengths().scale() / 2.0,
            });
        Estimator {
            areas: self.areas,
            area_count: self.area_count,
            ground: self.ground,
            uses_octile: self.uses_octile,
            tables,
        }
    }
}

struct Tables<'a> {
    entries: [&'a [i32]; GUIDES],
    lowest: i32x8,
    highest: i32x8,
    cost_per_entry: f64,
    weights: &'a [f32],
    lightest: f32,
    half_a_step: f64,
}

impl Tables<'_> {
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn bound(&self, index: usize) -> f64 {
        let entries = i32x8::from(self.entries.map(|entries| entries[index]));
        let above = (entries - self.highest).round_float();
        let below = (self.lowest - entries).round_float();
        let eight = above.fast_max(below).to_array();
        let [lower, upper] =
            [0, 4].map(|first| f32x4::from([0, 1, 2, 3].map(|lane| eight[first + lane])));
        let four = lower.fast_max(upper).to_array();
        let difference = greater(greater(four[0], four[1]), greater(four[2], four[3]));
        // The tables count half of this cell's weight, where a path pays half of the goal's.
        let at_the_ends = f64::from(self.lightest) - f64::from(self.weights[index]);
        f64::from(difference) * self.cost_per_entry + at_the_ends * self.half_a_step
    }
}

/// A [`Heuristic`] for the length of one slice.
pub(super) struct Estimator<'a> {
    areas: [Area; MOST_AREAS],
    area_count: usize,
    ground: OpenGround,
    uses_octile: bool,
    tables: Option<Tables<'a>>,
}

impl Estimator<'_> {
    /// The bound from the cell that has this index. It is 0 at every goal.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn at(&self, index: usize, cell: Pos) -> f64 {
        let octile = if self.uses_octile {
            self.octile(cell)
        } else {
            0.0
        };
        match &self.tables {
            Some(tables) => greater(octile, tables.bound(index)),
            None => octile,
        }
    }

    #[inline]
    fn octile(&self, cell: Pos) -> f64 {
        let to_the_first = self.ground.cost(cell, self.areas[0].nearest_to(cell));
        if self.area_count == 1 {
            return to_the_first;
        }
        to_the_first.min(self.to_other_areas(cell))
    }

    #[inline(never)]
    fn to_other_areas(&self, cell: Pos) -> f64 {
        let others = self.areas[1..self.area_count].iter();
        let costs = others.map(|area| self.ground.cost(cell, area.nearest_to(cell)));
        costs.fold(f64::INFINITY, f64::min)
    }
}

/// Unlike `max`, it spends nothing on NaN.
#[inline]
fn greater<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}
