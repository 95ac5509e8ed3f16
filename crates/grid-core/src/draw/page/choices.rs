//! A state as the player meets it: its shapes, and the moves to choose from.

use crate::draw::game::Game;
use crate::draw::gesture::Gesture;
use crate::draw::ink::Form;
use crate::draw::picture::Picture;
use crate::draw::puzzle::Draw;
use crate::draw::shapes::Shape;
use crate::{Direction, Successors};

/// All that the page knows of a move, but for where it leads.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Offer {
    pub(super) name: String,
    pub(super) gesture: Gesture,
    /// What it adds to the player's count.
    pub(super) cost: u64,
}

pub(super) struct Choice<State> {
    pub(super) offer: Offer,
    pub(super) next: State,
}

impl<P: Draw + ?Sized> Game<'_, P> {
    /// The legal moves, in the puzzle's order. A game that is won has none.
    pub(super) fn choices(&self, state: &P::State) -> Vec<Choice<P::State>> {
        if self.puzzle.is_goal(state) {
            return Vec::new();
        }
        let mut choices = Vec::new();
        let mut successors = Successors::new();
        self.puzzle.successors(state, &mut successors);
        for successor in successors.drain_with_costs(|step, to| self.puzzle.cost(state, step, to)) {
            let step = successor.step;
            let next = successor.state;
            let name = (self.name)(&step);
            let gesture = match &self.gesture {
                Some(gesture) => gesture(state, &step, &next),
                None => arrow_named(&name),
            };
            let cost = if self.unit.is_some() {
                successor.cost
            } else {
                1
            };
            let offer = Offer {
                name,
                gesture,
                cost,
            };
            choices.push(Choice { offer, next });
        }
        choices
    }

    /// The shapes as the page shows them, rings above the rest.
    pub(super) fn shapes<'p>(&self, picture: &'p Picture<'_>) -> Vec<Shape<'p>> {
        let mut shapes: Vec<Shape<'p>> = picture.shapes.iter().collect();
        shapes.sort_by_key(|shape| shape.paint.form == Form::Ring);
        if !self.has_labels {
            for shape in &mut shapes {
                shape.label = "";
            }
        }
        shapes
    }
}

fn arrow_named(name: &str) -> Gesture {
    match Direction::ALL
        .into_iter()
        .find(|way| way.to_string() == name)
    {
        Some(arrow) => Gesture::default().with_arrow(arrow),
        None => Gesture::default(),
    }
}
