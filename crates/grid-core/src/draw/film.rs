use std::fmt;

use hashbrown::HashSet;
use itertools::Itertools;

use super::picture::Shape;
use super::svg::{MOST_BYTES, Svg, weight};
use super::{Draw, Ink, Picture};
use crate::Plan;

/// The pictures of a plan. It prints as numbered text frames side by side, and renders as an animated SVG
/// or as a [page to play](Film::html).
pub struct Film<'a, P: Draw + ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) states: &'a [P::State],
}

impl<'a, P: Draw + ?Sized> Film<'a, P> {
    const MOST_TEXT_FRAMES: usize = 24;
    const TEXT_WIDTH: usize = 80;
    const MOST_SVG_FRAMES: usize = 400;

    /// One frame for each state of the plan.
    pub fn new(puzzle: &'a P, plan: &'a Plan<P::State, P::Move>) -> Self {
        Self {
            puzzle,
            states: plan.states(),
        }
    }

    /// At most `most` frames, evenly spread and each with its number of moves; always the first and the last.
    #[must_use]
    pub fn frames(
        &self,
        most: usize,
    ) -> impl ExactSizeIterator<Item = (usize, Picture<'a>)> + use<'a, P> {
        let (puzzle, states) = (self.puzzle, self.states);
        let count = states.len().min(most.max(2));
        (0..count).map(move |frame| {
            let moves =
                (frame as u64 * (states.len() as u64 - 1) / (count as u64 - 1).max(1)) as usize;
            (moves, puzzle.draw(&states[moves]))
        })
    }

    /// A self-contained, looping SVG of under 4 MB, captioned with `title`. Long plans are thinned out.
    ///
    /// Where animation does not play it shows the start, and the trail if only one shape moves.
    #[must_use]
    pub fn svg(&self, title: &str) -> String {
        let mut most = Self::MOST_SVG_FRAMES;
        while most >= 2 {
            let frames = self.frames(most).map(|(_, picture)| picture).collect_vec();
            if let Some(svg) = self.animation(&frames, title) {
                return svg;
            }
            most = frames.len() / 2;
        }
        self.puzzle.draw(&self.states[0]).svg(title)
    }

    /// `None` if it would be too large.
    fn animation(&self, frames: &[Picture<'_>], title: &str) -> Option<String> {
        let first = &frames[0];
        let same_map = frames.iter().all(|frame| {
            std::ptr::eq(&raw const *frame.map, &raw const *first.map) || frame.map == first.map
        });
        // What never changes is drawn once: pieces below those that move, and targets above.
        let mut fixed: HashSet<Shape<'_>> = first.shapes().filter(|_| same_map).collect();
        for frame in frames {
            fixed = frame
                .shapes()
                .filter(|shape| fixed.contains(shape))
                .collect();
        }
        let mut svg = Svg::new(first.size(), title);
        if same_map {
            svg.scene(
                first,
                first
                    .shapes()
                    .filter(|shape| fixed.contains(shape) && shape.ink != Ink::Target),
            );
            self.trail(&mut svg, frames, &fixed);
        }
        let count = f64::from(frames.len() as u32);
        let (pace, pause) = ((20.0 / count).min(0.45), 1.2);
        let total = count * pace + pause;
        svg.line(format_args!(
            "<style>.f{{opacity:0;animation:f {total:.3}s step-end infinite}}.s{{opacity:1}}.e{{animation-name:e}}\
             @keyframes f{{0%{{opacity:1}}{:.4}%,100%{{opacity:0}}}}@keyframes e{{0%{{opacity:1}}{:.4}%,100%{{opacity:0}}}}\
             @media (prefers-reduced-motion:reduce){{.f{{animation:none}}}}</style>",
            100.0 * pace / total,
            100.0 * (pace + pause) / total,
        ));
        for (index, frame) in frames.iter().enumerate() {
            let class = [(index == 0, " s"), (index + 1 == frames.len(), " e")]
                .map(|(is, class)| if is { class } else { "" })
                .concat();
            let (delay, opacity) = (f64::from(index as u32) * pace, u8::from(index == 0));
            svg.line(format_args!(
                "<g class=\"f{class}\" opacity=\"{opacity}\" style=\"animation-delay:{delay:.3}s\">"
            ));
            let moving = frame.shapes().filter(|shape| !fixed.contains(shape));
            if same_map {
                moving.for_each(|shape| svg.shape(shape));
            } else {
                svg.scene(frame, moving);
            }
            svg.figures(&frame.figures);
            svg.line(format_args!("</g>"));
            if svg.text.len() > MOST_BYTES {
                return None;
            }
        }
        first
            .shapes()
            .filter(|shape| fixed.contains(shape) && shape.ink == Ink::Target)
            .for_each(|shape| svg.shape(shape));
        Some(svg.finish()).filter(|svg| svg.len() <= MOST_BYTES)
    }

    fn trail(&self, svg: &mut Svg, frames: &[Picture<'_>], fixed: &HashSet<Shape<'_>>) {
        const MOST_STRIPS: usize = 40_000;
        let only_mover = |frame: &Picture<'_>| {
            let shape = frame
                .shapes()
                .filter(|shape| !fixed.contains(shape))
                .exactly_one()
                .ok()?;
            Some((shape.ink, weight([shape].into_iter())))
        };
        let Some(movers) = frames.iter().map(only_mover).collect::<Option<Vec<_>>>() else {
            return;
        };
        let (ink, strips) = movers[0];
        let mut cells = Vec::new();
        for (_, frame) in self.frames(MOST_STRIPS / strips) {
            cells.extend(
                frame
                    .shapes()
                    .filter(|shape| !fixed.contains(shape))
                    .flat_map(Shape::cells),
            );
        }
        let trail = Picture::of(&frames[0].map).with(cells, ink, "");
        trail
            .shapes()
            .for_each(|shape| svg.trail(shape.strips, ink));
    }
}

/// Long plans are thinned out to 24 frames, and frames are set in rows of up to 80 columns.
impl<P: Draw + ?Sized> fmt::Display for Film<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frames = self
            .frames(Self::MOST_TEXT_FRAMES)
            .map(|(moves, picture)| format!("{moves}\n{picture}"))
            .collect_vec();
        let width = frames
            .iter()
            .flat_map(|frame| frame.lines())
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
            + 3;
        let strip = |frames: &[String]| {
            let height = frames
                .iter()
                .map(|frame| frame.lines().count())
                .max()
                .unwrap_or(0);
            let mut columns = frames.iter().map(|frame| frame.lines()).collect_vec();
            let line = |_| {
                let cells = columns.iter_mut().map(|lines| lines.next().unwrap_or(""));
                let padded =
                    cells.flat_map(|cell| cell.chars().chain(std::iter::repeat(' ')).take(width));
                padded.collect::<String>().trim_end().to_owned()
            };
            (0..height).map(line).join("\n")
        };
        f.write_str(
            &frames
                .chunks(((Self::TEXT_WIDTH + 3) / width).max(1))
                .map(strip)
                .join("\n\n"),
        )
    }
}

impl<P: Draw + ?Sized> fmt::Debug for Film<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Film")
            .field("frames", &self.states.len())
            .finish_non_exhaustive()
    }
}
