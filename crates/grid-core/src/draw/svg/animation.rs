//! Frames that follow each other in a loop.

use hashbrown::HashSet;
use itertools::Itertools;

use super::canvas::{Canvas, MOST_BYTES};
use super::view::View;
use crate::draw::ink::Form;
use crate::draw::picture::Picture;
use crate::draw::shapes::{Shape, Shapes};

/// The frames take no longer than this together, in seconds.
const LONGEST_LOOP: f64 = 20.0;
const LONGEST_FRAME: f64 = 0.45;
/// The last frame stays this much longer.
const PAUSE: f64 = 1.2;

/// What never changes is drawn once: pieces below those that move, and rings above.
pub(crate) struct Animation<'p> {
    /// At least one.
    frames: &'p [Picture<'p>],
    has_one_map: bool,
    /// The shapes that all frames have.
    fixed: HashSet<Shape<'p>>,
    /// One shape, or none.
    trail: Shapes,
}

impl<'p> Animation<'p> {
    pub(crate) fn new(frames: &'p [Picture<'p>]) -> Self {
        let has_one_map = frames.iter().all(|frame| frame.has_same_map(&frames[0]));
        let mut fixed = HashSet::new();
        if has_one_map {
            fixed.extend(frames[0].shapes.iter());
            for frame in frames {
                fixed = frame
                    .shapes
                    .iter()
                    .filter(|shape| fixed.contains(shape))
                    .collect();
            }
        }
        Self {
            frames,
            has_one_map,
            fixed,
            trail: Shapes::default(),
        }
    }

    fn moving<'f>(&'f self, frame: &'f Picture<'_>) -> impl Iterator<Item = Shape<'f>> + 'f {
        let fixed: &'f HashSet<Shape<'f>> = &self.fixed;
        frame
            .shapes
            .iter()
            .filter(move |shape| !fixed.contains(shape))
    }

    /// How many strips the moving shape has at first, if there is just one in every frame.
    pub(crate) fn strips_of_only_mover(&self) -> Option<usize> {
        let has_one = |frame| self.moving(frame).count() == 1;
        let first = self.moving(&self.frames[0]).next()?;
        (self.has_one_map && self.frames.iter().all(has_one)).then_some(first.strips.len())
    }

    /// Shows faintly where the moving shape is in these pictures.
    pub(crate) fn set_trail<'f>(&mut self, pictures: impl Iterator<Item = Picture<'f>>) {
        let Some(mover) = self.moving(&self.frames[0]).next() else {
            return;
        };
        let cells =
            pictures.flat_map(|picture| self.moving(&picture).flat_map(Shape::cells).collect_vec());
        let mut trail = Shapes::default();
        trail.push(cells, mover.paint, "");
        self.trail = trail;
    }

    /// `None` if it would be too large.
    pub(crate) fn svg(&self, title: &str) -> Option<String> {
        let first = &self.frames[0];
        let view = if self.has_one_map {
            View::of(first, self.frames)
        } else {
            View::whole(first)
        };
        let mut canvas = Canvas::new(&first.layout, view);
        let fixed = first
            .shapes
            .iter()
            .filter(|shape| self.fixed.contains(shape));
        let is_ring = |shape: &Shape<'_>| shape.paint.form == Form::Ring;

        if self.has_one_map {
            let pieces = fixed.clone().filter(|shape| !is_ring(shape));
            canvas.scene(&first.map, &pieces);
        }
        let opacity = if canvas.view.scale >= 8.0 { 0.3 } else { 0.85 };
        for trail in self.trail.iter() {
            canvas.trail(trail, opacity);
        }
        self.draw_frames(&mut canvas)?;
        if self.has_one_map {
            canvas.walls();
        }
        for ring in fixed.filter(is_ring) {
            canvas.shape(ring);
        }
        (canvas.text.len() <= MOST_BYTES).then(|| canvas.document(title, &first.key))
    }

    /// Each frame is a group that a delayed animation shows for its share of the loop.
    fn draw_frames(&self, canvas: &mut Canvas<'_>) -> Option<()> {
        let count = f64::from(self.frames.len() as u32);
        let pace = (LONGEST_LOOP / count).min(LONGEST_FRAME);
        let total = count * pace + PAUSE;
        canvas.line(format_args!(
            "<style>.f{{opacity:0;animation:f {total:.3}s step-end infinite}}.s{{opacity:1}}.e{{animation-name:e}}\
             @keyframes f{{0%{{opacity:1}}{:.4}%,100%{{opacity:0}}}}@keyframes e{{0%{{opacity:1}}{:.4}%,100%{{opacity:0}}}}\
             @media (prefers-reduced-motion:reduce){{.f{{animation:none}}}}</style>",
            100.0 * pace / total,
            100.0 * (pace + PAUSE) / total,
        ));
        for (index, frame) in self.frames.iter().enumerate() {
            let start = if index == 0 { " s" } else { "" };
            let end = if index + 1 == self.frames.len() {
                " e"
            } else {
                ""
            };
            let opacity = u8::from(index == 0);
            let delay = f64::from(index as u32) * pace;
            canvas.line(format_args!(
                r#"<g class="f{start}{end}" opacity="{opacity}" style="animation-delay:{delay:.3}s">"#
            ));
            if self.has_one_map {
                for shape in self.moving(frame) {
                    canvas.shape(shape);
                }
            } else {
                let mut own = Canvas::new(
                    &frame.layout,
                    View {
                        scale: canvas.view.scale,
                        ..View::whole(frame)
                    },
                );
                own.scene(&frame.map, &frame.shapes.iter());
                canvas.text += &own.text;
            }
            canvas.figures(&frame.figures);
            canvas.line(format_args!("</g>"));
            if canvas.text.len() > MOST_BYTES {
                return None;
            }
        }
        Some(())
    }
}
