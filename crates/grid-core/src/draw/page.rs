//! A page on which to play a puzzle: the states around a plan as data, and `page.js` to walk them.

use std::fmt::Write;

use hashbrown::HashMap;
use itertools::Itertools;

use super::picture::{Shape, printable};
use super::svg::{Svg, escape};
use super::{Draw, Film, Ink, Picture};
use crate::Successors;

const MOST_BYTES: usize = 7_800_000;
const MOST_STATES: usize = 100_000;

impl<P: Draw + ?Sized> Film<'_, P> {
    /// A self-contained HTML page of under 8 MB, on which a visitor plays the puzzle, with undo and hints.
    ///
    /// `name` gives the name of a move. Moves named `up`, `down`, `left` and `right` get the arrow keys, and all get buttons and
    /// can be made by clicking on the piece and then on where it should go. The title, names and labels stay text.
    ///
    /// The page holds every reachable state if they fit, and otherwise those nearest the plan. It does not go on from
    /// a state whose `estimate` marks a dead end. Returns `None` if even the plan does not fit.
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// let plan = Search::new(&puzzle).shortest().into_plan()?;
    /// let page = grid_core::draw::Film::new(&puzzle, &plan).html("Downhill", |name| name.to_string());
    /// assert!(page.unwrap().contains("Downhill"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn html(&self, title: &str, mut name: impl FnMut(&P::Move) -> String) -> Option<String> {
        let puzzle = self.puzzle;
        let (mut states, mut numbers) = (Vec::new(), HashMap::new());
        for state in self.states {
            numbers.entry(state.clone()).or_insert_with(|| {
                states.push(state.clone());
                states.len() - 1
            });
        }
        let (on_plan, mut parts, mut next) = (states.len(), Parts::default(), Successors::new());
        let (mut records, mut kept) = (String::new(), 0);
        while kept < states.len().min(MOST_STATES.max(on_plan)) {
            let (state, before) = (states[kept].clone(), parts.texts.len());
            let is_dead = puzzle.estimate(&state) == u64::MAX;
            let mut moves = Vec::new();
            for (step, to) in next.of(puzzle, &state).filter(|_| !is_dead) {
                let number = *numbers.entry(to.clone()).or_insert(states.len());
                let renaming = states
                    .get(number)
                    .map(|twin| renaming(&puzzle.draw(twin), &puzzle.draw(&to)));
                moves.extend([
                    parts.number(quoted(&name(&step))),
                    number,
                    parts.number(renaming.unwrap_or("{}".into())),
                ]);
                states.extend((number == states.len()).then_some(to));
            }
            let shapes = parts.picture(&puzzle.draw(&state));
            let record = format!(
                "[{},[{}],[{}]],\n",
                u8::from(puzzle.is_goal(&state)),
                shapes.iter().join(","),
                moves.iter().join(",")
            );
            if parts.texts.len() + records.len() + record.len() > MOST_BYTES {
                parts.texts.truncate(before);
                break;
            }
            records += &record;
            kept += 1;
        }
        let title = escape(&title.chars().take(200).collect::<String>());
        (kept >= on_plan).then(|| {
            let (script, parts) = (include_str!("page.js"), parts.texts);
            format!(
                include_str!("page.html"),
                title = title,
                parts = parts,
                states = records,
                script = script
            )
        })
    }
}

/// The values that states refer to by number, each written once.
#[derive(Default)]
struct Parts {
    texts: String,
    numbers: HashMap<String, usize>,
    maps: HashMap<crate::Mask, usize>,
    shapes: HashMap<(Vec<super::picture::Strip>, Ink, String), usize>,
}

impl Parts {
    fn number(&mut self, text: String) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(text).or_insert_with_key(|text| {
            let _ = writeln!(self.texts, "{text},");
            next
        })
    }

    /// The numbers of its map and of its shapes.
    fn picture(&mut self, picture: &Picture<'_>) -> Vec<usize> {
        let size = picture.size();
        let markup = |draw: &dyn Fn(&mut Svg)| {
            let mut svg = Svg::new(size, "");
            svg.text.clear();
            draw(&mut svg);
            quoted(&svg.text.replace('\n', ""))
        };
        if !self.maps.contains_key(&*picture.map) {
            let map = markup(&|svg| svg.scene(picture, std::iter::empty()));
            let number = self.number(format!(
                "{{svg:{map},rows:{},cols:{}}}",
                size.height(),
                size.width()
            ));
            self.maps.insert(picture.map.clone().into_owned(), number);
        }
        let mut numbers = vec![self.maps[&*picture.map]];
        for shape in picture.shapes() {
            let key = (shape.strips.to_vec(), shape.ink, shape.label.to_owned());
            let number = self.shapes.get(&key).copied().unwrap_or_else(|| {
                let (svg, label) = (markup(&|svg| svg.shape(shape)), quoted(shape.label));
                let strips = shape
                    .strips
                    .iter()
                    .map(|(first, length)| format!("[{},{},{length}]", first.row, first.col))
                    .join(",");
                self.number(format!(
                    "{{svg:{svg},label:{label},ink:\"{:?}\",strips:[{strips}]}}",
                    shape.ink
                ))
            });
            self.shapes.insert(key, number);
            numbers.push(number);
        }
        numbers
    }
}

/// Equal states may have their pieces' labels swapped. This gives the real label for each of the stored twin's.
fn renaming(twin: &Picture<'_>, real: &Picture<'_>) -> String {
    if twin.shapes().eq(real.shapes()) {
        return "{}".into();
    }
    let pair = |shape: Shape<'_>| {
        let same = real
            .shapes()
            .find(|other| (other.strips, other.ink) == (shape.strips, shape.ink))?;
        (same.label != shape.label)
            .then(|| format!("{}:{}", quoted(shape.label), quoted(same.label)))
    };
    format!("{{{}}}", twin.shapes().filter_map(pair).join(","))
}

/// A JavaScript string that cannot end its script.
fn quoted(text: &str) -> String {
    let text: String = printable(text).collect();
    format!(
        "'{}'",
        text.replace('\\', r"\\")
            .replace('\'', r"\'")
            .replace('<', r"\x3c")
    )
}
