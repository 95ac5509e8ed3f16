//! Maps, shapes and moves as the script reads them. A cell is its index in reading order.

use itertools::Itertools;

use super::choices::Offer;
use crate::draw::figure::printable;
use crate::draw::ink::Form;
use crate::draw::picture::Picture;
use crate::draw::shapes::Shape;
use crate::draw::svg::{Canvas, View};
use crate::{Point, Size};

/// A string that cannot end the script that it stands in.
pub(super) fn string(text: &str) -> String {
    let escaped = printable(text, usize::MAX)
        .replace('\\', r"\\")
        .replace('"', "\\\"")
        .replace('<', r"\u003c");
    format!("\"{escaped}\"")
}

pub(super) fn list(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("[{}]", items.into_iter().format(","))
}

fn markup(picture: &Picture<'_>, draw: impl FnOnce(&mut Canvas<'_>)) -> String {
    let mut canvas = Canvas::new(&picture.layout, View::close_up(picture));
    draw(&mut canvas);
    string(&canvas.text.replace('\n', ""))
}

/// Only a grid other than squares lists the centres of its cells.
pub(super) fn map(picture: &Picture<'_>) -> String {
    let floor = markup(picture, |canvas| {
        canvas.scene(&picture.map, &std::iter::empty());
    });
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "the method alone is for one lifetime"
    )]
    let walls = markup(picture, |canvas| canvas.walls());
    let view = View::close_up(picture);
    let size = picture.size();
    let centre = |cell| {
        let Point { x, y } = picture.layout.centre(cell);
        format!("[{x:.2},{y:.2}]")
    };
    let centres = match picture.layout.layers() {
        Some(_) => list(size.cells().map(centre)),
        None => "null".into(),
    };
    format!(
        r#"{{"floor":{floor},"walls":{walls},"width":{},"height":{},"rows":{},"cols":{},"centres":{centres}}}"#,
        view.width(),
        view.height(),
        size.height(),
        size.width(),
    )
}

/// Only a piece lists its cells, as the first and the length of each strip.
pub(super) fn shape(picture: &Picture<'_>, shape: Shape<'_>) -> String {
    let svg = markup(picture, |canvas| canvas.shape(shape));
    let is_piece = matches!(shape.paint.form, Form::Block | Form::Disc);
    let strips = shape
        .strips
        .iter()
        .filter(|_| is_piece)
        .filter_map(|strip| {
            let first = picture.size().index(strip.first)?;
            Some(format!("[{first},{}]", strip.length))
        });
    format!(r#"{{"svg":{svg},"strips":{}}}"#, list(strips))
}

/// Cells off a map of this size cannot be pointed at, and are left out.
pub(super) fn offer(offer: &Offer, size: Size) -> String {
    let gesture = &offer.gesture;
    let drags = gesture.drags.iter().filter_map(|drag| {
        Some(format!(
            r#"{{"from":{},"to":{}}}"#,
            size.index(drag.from)?,
            size.index(drag.to)?
        ))
    });
    let press = gesture.press.and_then(|cell| size.index(cell));
    format!(
        r#"{{"name":{},"cost":{},"drags":{},"press":{},"arrow":{}}}"#,
        string(&offer.name),
        offer.cost,
        list(drags),
        press.map_or("null".into(), |cell| cell.to_string()),
        gesture
            .arrow
            .map_or("null".into(), |arrow| format!("\"{arrow}\"")),
    )
}
