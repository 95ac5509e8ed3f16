//! What a page says about a puzzle.

use std::fmt;

use itertools::Itertools;

use super::film::Film;
use super::gesture::Gesture;
use super::ink::Ink;
use super::picture::Picture;
use super::puzzle::Draw;
use crate::Plan;

type Namer<'a, M> = Box<dyn Fn(&M) -> String + 'a>;
type Pointer<'a, S, M> = Box<dyn Fn(&S, &M, &S) -> Gesture + 'a>;

/// One line of a page's key.
pub(super) struct Mark {
    pub(super) ink: Ink,
    pub(super) label: String,
    pub(super) meaning: String,
}

/// The word for what a puzzle's costs count.
pub(super) struct Unit {
    pub(super) singular: String,
    pub(super) plural: String,
}

/// A puzzle as a player meets it: its name, goal and rules, a key to its marks, and how to point at a move.
///
/// All its words stay text on the page, whatever they hold.
#[must_use]
pub struct Game<'a, P: Draw + ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) plan: &'a Plan<P::State, P::Move>,
    pub(super) title: String,
    pub(super) name: Namer<'a, P::Move>,
    pub(super) goal: String,
    pub(super) rules: String,
    pub(super) key: Vec<Mark>,
    pub(super) target: Option<Picture<'a>>,
    pub(super) unit: Option<Unit>,
    pub(super) gesture: Option<Pointer<'a, P::State, P::Move>>,
    pub(super) has_labels: bool,
    notation: Option<String>,
}

impl<'a, P: Draw + ?Sized> Game<'a, P> {
    /// A game that begins where `plan` does, and has that plan as its solution. `name` names a move.
    pub fn new(
        title: impl Into<String>,
        puzzle: &'a P,
        plan: &'a Plan<P::State, P::Move>,
        name: impl Fn(&P::Move) -> String + 'a,
    ) -> Self {
        Self {
            puzzle,
            plan,
            title: title.into(),
            name: Box::new(name),
            goal: String::new(),
            rules: String::new(),
            key: Vec::new(),
            target: None,
            unit: None,
            gesture: None,
            has_labels: true,
            notation: None,
        }
    }

    /// What the player must bring about, in a sentence.
    pub fn goal(mut self, goal: impl Into<String>) -> Self {
        self.goal = goal.into();
        self
    }

    /// How the pieces move, in a sentence.
    pub fn rules(mut self, rules: impl Into<String>) -> Self {
        self.rules = rules.into();
        self
    }

    /// Adds a line to the key: what a cell in this ink and with this label, which may be empty, means.
    pub fn key(mut self, ink: Ink, label: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.key.push(Mark {
            ink,
            label: label.into(),
            meaning: meaning.into(),
        });
        self
    }

    /// A small picture of the solved puzzle, for a goal that words tell badly.
    pub fn target(mut self, picture: Picture<'a>) -> Self {
        self.target = Some(picture);
        self
    }

    /// Counts the puzzle's costs, under this word and its plural, instead of moves.
    pub fn counts(mut self, singular: impl Into<String>, plural: impl Into<String>) -> Self {
        self.unit = Some(Unit {
            singular: singular.into(),
            plural: plural.into(),
        });
        self
    }

    /// Says how each move is made by pointing, given the state before it, the move, and the state after it.
    ///
    /// Without this, moves named `up`, `down`, `left` and `right` get the arrows, and all others get buttons.
    pub fn gestures(
        mut self,
        gesture: impl Fn(&P::State, &P::Move, &P::State) -> Gesture + 'a,
    ) -> Self {
        self.gesture = Some(Box::new(gesture));
        self
    }

    /// Leaves the pieces' labels off the page. Positions that differ only by pieces that are interchangeable, and
    /// now look alike, are then stored once.
    pub fn unlabelled(mut self) -> Self {
        self.has_labels = false;
        self
    }

    /// The plan in the puzzle's own notation, for [`moves`](Game::moves) to give in place of the moves' names.
    pub fn notation(mut self, moves: impl Into<String>) -> Self {
        self.notation = Some(moves.into());
        self
    }

    /// The plan in one line: the name of each move, as one word.
    #[must_use]
    pub fn moves(&self) -> String {
        if let Some(notation) = &self.notation {
            return notation.clone();
        }
        let word = |step| (self.name)(step).split_whitespace().join("-");
        self.plan.moves().iter().map(word).join(" ")
    }

    /// The pictures of the plan.
    #[must_use]
    pub fn film(&self) -> Film<'a, P> {
        Film::new(self.puzzle, self.plan)
    }
}

impl<P: Draw + ?Sized> fmt::Debug for Game<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}
