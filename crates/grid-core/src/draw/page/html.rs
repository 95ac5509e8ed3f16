//! The page's file.

use std::fmt::Write;

use super::json;
use super::table::table;
use crate::draw::figure::printable;
use crate::draw::film::Film;
use crate::draw::game::{Game, Mark};
use crate::draw::picture::Picture;
use crate::draw::puzzle::Draw;
use crate::draw::svg::{Canvas, View, escape};
use crate::{Limits, Meter, Size};

const MOST_BYTES: usize = 7_900_000;
/// In characters.
const LONGEST_TITLE: usize = 200;
/// The gestures from this many of the plan's states decide what the page says about pointing.
const SAMPLED_STATES: usize = 200;

/// Each file uses only those before it.
const SCRIPT: &str = concat!(
    include_str!("script/table.js"),
    include_str!("script/server.js"),
    include_str!("script/history.js"),
    include_str!("script/cells.js"),
    include_str!("script/gestures.js"),
    include_str!("script/board.js"),
    include_str!("script/panel.js"),
    include_str!("script/play.js"),
    include_str!("script/input.js"),
);

impl<P: Draw + ?Sized> Film<'_, P> {
    /// The page of a [`Game`] that says no more than its title, and the `name` of each move.
    pub fn html(&self, title: &str, name: impl Fn(&P::Move) -> String) -> Option<String> {
        Game::new(title, self.puzzle, self.plan, name).html()
    }
}

impl<P: Draw + ?Sized> Game<'_, P> {
    /// A self-contained HTML page of under 8 MB on which to play, or `None` if even the plan does not fit.
    ///
    /// The page holds every position that can be reached if they fit, and otherwise those nearest the plan. It does
    /// not go on from a state whose `estimate` marks a dead end.
    #[must_use]
    pub fn html(&self) -> Option<String> {
        self.html_within(&mut Meter::new(Limits::new()))
    }

    /// [`html`](Game::html), which adds no more positions beyond the plan once the meter's time is up or it is cancelled.
    #[must_use]
    pub fn html_within(&self, meter: &mut Meter<'_>) -> Option<String> {
        let room = MOST_BYTES.checked_sub(self.served_html().len())?;
        Some(self.page(&table(self, room, meter)?))
    }

    /// The same page without a table, to be served at `/`.
    ///
    /// It asks for `/position?moves=0,2,1` and `/solution?moves=0,2,1`, which [`position_json`](Game::position_json)
    /// and [`solution_json`](Game::solution_json) answer.
    #[must_use]
    pub fn served_html(&self) -> String {
        self.page("null")
    }

    fn page(&self, table: &str) -> String {
        format!(
            include_str!("page.html"),
            title = escape(&printable(&self.title, LONGEST_TITLE)),
            style = include_str!("page.css"),
            goal = escape(&self.goal),
            rules = escape(&self.rules),
            key = self.key_html(),
            target = self.target_html(),
            game = self.settings_json(),
            table = table,
            script = SCRIPT,
        )
    }

    fn key_html(&self) -> String {
        let size = Size::new(1, 1);
        let mut html = String::new();
        for Mark {
            ink,
            label,
            meaning,
        } in &self.key
        {
            let swatch = inline_svg(&Picture::new(size).with(size.cells(), *ink, label));
            let _ = write!(html, "<li>{swatch}{}</li>", escape(meaning));
        }
        html
    }

    fn target_html(&self) -> String {
        let Some(target) = &self.target else {
            return String::new();
        };
        format!(
            r#"<figure id="target">{}<figcaption>Goal</figcaption></figure>"#,
            inline_svg(target)
        )
    }

    fn settings_json(&self) -> String {
        let mut has_arrows = false;
        let mut has_drags = false;
        let mut has_presses = false;
        for state in self.plan.states().iter().take(SAMPLED_STATES) {
            for choice in self.choices(state) {
                let gesture = choice.offer.gesture;
                has_arrows |= gesture.arrow.is_some();
                has_drags |= !gesture.drags.is_empty();
                has_presses |= gesture.press.is_some();
            }
        }
        let singular = self.unit.as_ref().map_or("move", |unit| &unit.singular);
        let plural = self.unit.as_ref().map_or("moves", |unit| &unit.plural);
        let par = if self.unit.is_some() {
            self.plan.cost()
        } else {
            self.plan.len() as u64
        };
        format!(
            r#"{{"singular":{},"plural":{},"par":{par},"hasArrows":{has_arrows},"hasDrags":{has_drags},"hasPresses":{has_presses}}}"#,
            json::string(singular),
            json::string(plural),
        )
    }
}

fn inline_svg(picture: &Picture<'_>) -> String {
    let view = View::whole(picture);
    let width = view.width() + 0.1;
    let height = view.height() + 0.1;
    let mut canvas = Canvas::new(&picture.layout, view);
    canvas.scene(&picture.map, &picture.shapes.iter());
    format!(
        r#"<svg viewBox="-.05 -.05 {width} {height}" aria-hidden="true">{}</svg>"#,
        canvas.text
    )
}
