//! The positions around a plan, packed for a page that stands alone. `script/table.js` unpacks them.
//!
//! Maps, shapes and moves are each listed once, and a position is a run of numbers that refer to them:
//!
//! ```text
//! flags  best  map  shape count  shapes…  move count  (move, next position)…
//! ```
//!
//! `flags` is 1 for a goal and 2 for a dead end. `best` is one more than the index of the move to hint at, or 0.
//! A next position beyond the last is not on the page. A number is written in base 45, the lowest digit first,
//! and its last digit is taken from the first half of [`DIGITS`] and all others from the second.

use hashbrown::HashMap;
use pathfinding::directed::dijkstra::dijkstra_all;

use super::parts::Parts;
use crate::draw::game::Game;
use crate::draw::puzzle::Draw;
use crate::{Meter, Size};

/// Printable ASCII, without what a script's string would have to escape.
const DIGITS: &str =
    "#$%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";
const BASE: usize = DIGITS.len() / 2;

/// Beyond the plan itself, no more moves than this are followed, which bounds the time.
const MOST_MOVES: usize = 600_000;
/// Nor are states of more bytes than this kept together.
const MOST_STATE_BYTES: usize = 64 << 20;
/// Room for [`Record::best`], which is found last.
const BEST_DIGITS: usize = 3;

/// The table as JSON of at most this many bytes, or `None` if even the plan does not fit.
pub(super) fn table<P: Draw + ?Sized>(
    game: &Game<'_, P>,
    most_bytes: usize,
    meter: &mut Meter<'_>,
) -> Option<String> {
    let mut explorer = Explorer {
        game,
        parts: Parts::default(),
        positions: Vec::new(),
        numbers: HashMap::new(),
    };
    for state in game.plan.states() {
        explorer.number(state.clone());
    }
    let on_plan = explorer.positions.len();
    let mut records: Vec<Record> = Vec::new();
    let mut record_bytes = 0;
    let mut moves = 0;
    // Without the parts of a record that turns out not to fit.
    let mut part_counts = explorer.parts.counts();
    while records.len() < explorer.positions.len() {
        let state_bytes = explorer.positions.len() * size_of::<P::State>();
        let has_enough =
            moves > MOST_MOVES || state_bytes > MOST_STATE_BYTES || meter.tick(0).is_err();
        if has_enough && records.len() >= on_plan {
            break;
        }
        let record = explorer.expand(records.len());
        record_bytes += record.numbers().map(digit_count).sum::<usize>() + BEST_DIGITS - 1;
        if record_bytes + explorer.parts.bytes > most_bytes {
            break;
        }
        moves += record.moves.len();
        records.push(record);
        part_counts = explorer.parts.counts();
    }
    if records.len() < on_plan {
        return None;
    }
    let is_complete = records.len() == explorer.positions.len();
    find_best_moves(&mut records);
    let mut positions = String::new();
    for number in records.iter().flat_map(Record::numbers) {
        write_number(&mut positions, number);
    }
    Some(format!(
        r#"{{"isComplete":{is_complete},"count":{},{},"digits":"{DIGITS}","positions":"{positions}"}}"#,
        records.len(),
        explorer.parts.json(part_counts),
    ))
}

/// The number of a picture's map, and then those of its shapes.
type Scene = Vec<usize>;

struct Position<State> {
    state: State,
    scene: Scene,
    size: Size,
}

/// Numbers positions in the order in which they are found.
struct Explorer<'g, P: Draw + ?Sized> {
    game: &'g Game<'g, P>,
    parts: Parts<'g>,
    positions: Vec<Position<P::State>>,
    /// Interchangeable states are one position only if they also look alike, so that no move makes a piece jump.
    numbers: HashMap<(P::State, Scene), usize>,
}

impl<P: Draw + ?Sized> Explorer<'_, P> {
    fn number(&mut self, state: P::State) -> usize {
        let picture = self.game.puzzle.draw(&state);
        let mut scene = vec![self.parts.map(&picture)];
        for shape in self.game.shapes(&picture) {
            scene.push(self.parts.shape(&picture, shape));
        }
        let mut look = scene.clone();
        look[1..].sort_unstable();
        let key = (self.game.puzzle.canonical(state.clone()), look);
        *self.numbers.entry(key).or_insert_with(|| {
            let size = picture.size();
            self.positions.push(Position { state, scene, size });
            self.positions.len() - 1
        })
    }

    fn expand(&mut self, number: usize) -> Record {
        let position = &mut self.positions[number];
        let size = position.size;
        let mut record = Record {
            is_goal: self.game.puzzle.is_goal(&position.state),
            is_dead_end: self.game.puzzle.estimate(&position.state) == u64::MAX,
            best: None,
            scene: std::mem::take(&mut position.scene),
            moves: Vec::new(),
        };
        if !record.is_dead_end {
            for choice in self.game.choices(&position.state) {
                record.moves.push(Link {
                    cost: choice.offer.cost,
                    offer: self.parts.offer(choice.offer, size),
                    next: self.number(choice.next),
                });
            }
        }
        record
    }
}

struct Record {
    is_goal: bool,
    is_dead_end: bool,
    /// The index of the first move of the best way to a goal.
    best: Option<usize>,
    scene: Scene,
    moves: Vec<Link>,
}

struct Link {
    offer: usize,
    cost: u64,
    next: usize,
}

impl Record {
    fn numbers(&self) -> impl Iterator<Item = usize> {
        let flags = usize::from(self.is_goal) + 2 * usize::from(self.is_dead_end);
        let best = self.best.map_or(0, |index| index + 1);
        let shapes = &self.scene[1..];
        [flags, best, self.scene[0], shapes.len()]
            .into_iter()
            .chain(shapes.iter().copied())
            .chain([self.moves.len()])
            .chain(self.moves.iter().flat_map(|link| [link.offer, link.next]))
    }
}

impl Link {
    /// Among ways of equal cost, that of the fewest moves weighs least, so that free moves lead somewhere.
    fn weight(&self) -> u128 {
        (u128::from(self.cost) << 32) + 1
    }
}

/// Dijkstra's algorithm against the moves, from a root that stands behind every goal.
fn find_best_moves(records: &mut [Record]) {
    let root = records.len();
    let mut entries = vec![Vec::new(); root + 1];
    for (number, record) in records.iter().enumerate() {
        if record.is_goal {
            entries[root].push((number, 0));
        }
        for link in record.moves.iter().filter(|link| link.next < root) {
            entries[link.next].push((number, link.weight()));
        }
    }
    let reached = dijkstra_all(&root, |&number| entries[number].iter().copied());
    for (number, record) in records.iter_mut().enumerate() {
        let Some(&(_, weight)) = reached.get(&number) else {
            continue;
        };
        let is_best = |link: &Link| {
            reached
                .get(&link.next)
                .is_some_and(|&(_, rest)| rest + link.weight() == weight)
        };
        record.best = record.moves.iter().position(is_best);
    }
}

fn digit_count(number: usize) -> usize {
    number.checked_ilog(BASE).unwrap_or(0) as usize + 1
}

fn write_number(text: &mut String, mut number: usize) {
    let digit = |index: usize| char::from(DIGITS.as_bytes()[index]);
    while number >= BASE {
        text.push(digit(BASE + number % BASE));
        number /= BASE;
    }
    text.push(digit(number));
}
