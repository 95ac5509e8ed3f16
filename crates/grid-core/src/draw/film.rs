//! The pictures of a plan.

use std::fmt;

use itertools::Itertools;

use super::picture::Picture;
use super::puzzle::Draw;
use super::svg::Animation;
use super::terminal::{GUTTER, TEXT_WIDTH};
use crate::Plan;

const MOST_TEXT_FRAMES: usize = 24;
const MOST_SVG_FRAMES: usize = 400;
/// The strips of cells that a trail is made from.
const MOST_TRAIL_STRIPS: usize = 40_000;

/// The pictures of a plan. It prints as numbered text frames side by side, and renders as an animated SVG
/// or as a [page to play](Film::html).
pub struct Film<'a, P: Draw + ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) plan: &'a Plan<P::State, P::Move>,
}

impl<'a, P: Draw + ?Sized> Film<'a, P> {
    /// One frame for each state of the plan.
    pub fn new(puzzle: &'a P, plan: &'a Plan<P::State, P::Move>) -> Self {
        Self { puzzle, plan }
    }

    /// At most `most` frames, evenly spread and each with its number of moves; always the first and the last.
    #[must_use]
    pub fn frames(
        &self,
        most: usize,
    ) -> impl ExactSizeIterator<Item = (usize, Picture<'a>)> + use<'a, P> {
        let puzzle = self.puzzle;
        let plan = self.plan;
        let count = plan.states().len().min(most.max(2));
        let intervals = (count as u64 - 1).max(1);
        (0..count).map(move |frame| {
            let moves = (frame as u64 * plan.len() as u64 / intervals) as usize;
            (moves, puzzle.draw(&plan.states()[moves]))
        })
    }

    /// A self-contained, looping SVG of under 4 MB, captioned with `title`. Long plans are thinned out.
    ///
    /// Where animation does not play it shows the start, and the trail if only one shape moves.
    #[must_use]
    pub fn svg(&self, title: &str) -> String {
        let pictures = |most| self.frames(most).map(|(_, picture)| picture);
        let mut most = MOST_SVG_FRAMES;
        while most >= 2 {
            let frames = pictures(most).collect_vec();
            let mut animation = Animation::new(&frames);
            if let Some(strips) = animation.strips_of_only_mover() {
                animation.set_trail(pictures(MOST_TRAIL_STRIPS / strips));
            }
            if let Some(svg) = animation.svg(title) {
                return svg;
            }
            most = frames.len() / 2;
        }
        self.puzzle.draw(self.plan.start()).svg(title)
    }
}

/// Long plans are thinned out to 24 frames, and frames are set in rows of up to 80 columns.
impl<P: Draw + ?Sized> fmt::Display for Film<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = self
            .frames(MOST_TEXT_FRAMES)
            .map(|(moves, picture)| format!("{moves}\n{picture}"))
            .collect_vec();
        let lines = frames.iter().flat_map(|frame| frame.lines());
        let pitch = lines.map(|line| line.chars().count()).max().unwrap_or(0) + GUTTER;
        let across = ((TEXT_WIDTH + GUTTER) / pitch).max(1);
        let mut rows = frames.chunks(across).map(|row| side_by_side(row, pitch));
        f.write_str(&rows.join("\n\n"))
    }
}

impl<P: Draw + ?Sized> fmt::Debug for Film<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Film")
            .field("frames", &self.plan.states().len())
            .finish_non_exhaustive()
    }
}

fn side_by_side(frames: &[String], pitch: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        for (row, text) in frame.lines().enumerate() {
            if lines.len() == row {
                lines.push(String::new());
            }
            let line = &mut lines[row];
            let blank = index * pitch - line.chars().count();
            line.extend(std::iter::repeat_n(' ', blank));
            line.push_str(text);
        }
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}
