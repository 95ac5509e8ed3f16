//! Breadth-first search on numbered states, with one bit for each.

use crate::limits::memory::{Memory, TouchedPages, zeros};
use crate::search::problem::UNSTABLE;
use crate::search::{Indexed, Problem, Report, Search, Successors};
use crate::{Limit, Meter};

impl<P: Indexed + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search without hashing.
    ///
    /// Time is linear. It sets aside one bit for every index, of which the system provides only the
    /// pages that are reached. It needs about two bytes for every state reached, and eight for each on
    /// the frontier.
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
    /// assert_eq!(Search::new(&puzzle).dense().into_plan()?.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dense(self) -> Report<P::State, P::Move> {
        self.run(dense)
    }
}

fn dense<P: Indexed + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    let puzzle = problem.puzzle;
    if let Some(root) = problem.roots().find(|root| problem.is_goal(root)) {
        return Ok(Some(vec![root]));
    }
    let mut seen = SeenBits::new(puzzle.state_count())?;
    let mut roots = Vec::new();
    for root in problem.roots() {
        let index = puzzle.index(&root);
        if seen.insert(index, &mut meter.memory)? {
            roots.push(index);
        }
    }

    let mut trail = Trail {
        bytes: Vec::new(),
        states: roots.len(),
        parents: 0,
    };
    let mut frontier = roots.clone();
    let mut next_frontier = Vec::new();
    let mut next = Successors::new();
    let mut distance = 0;
    while !frontier.is_empty() {
        distance += 1;
        meter.prove(distance);
        for &parent in &frontier {
            meter.tick(1)?;
            puzzle.successors(&puzzle.state_at(parent), &mut next);
            meter.memory.reserve(&mut trail.bytes, next.len() + 1)?;
            meter.memory.reserve(&mut next_frontier, next.len())?;
            for (choice, (_, state)) in next.drain().enumerate() {
                let state = problem.canonical(state);
                let index = puzzle.index(&state);
                if seen.insert(index, &mut meter.memory)? {
                    trail.child(choice);
                    if problem.is_goal(&state) {
                        let (root, choices) = trail.choices_to_last();
                        return Ok(Some(follow(problem, roots[root], &choices)));
                    }
                    next_frontier.push(index);
                }
            }
            trail.next_parent();
        }
        frontier.clear();
        std::mem::swap(&mut frontier, &mut next_frontier);
    }
    Ok(None)
}

/// The states that the search met when it took these successors in turn.
fn follow<P: Indexed + ?Sized>(
    problem: &Problem<'_, P>,
    root: u64,
    choices: &[usize],
) -> Vec<P::State> {
    let puzzle = problem.puzzle;
    let mut route = vec![puzzle.state_at(root)];
    let mut next = Successors::new();
    for (distance, &choice) in choices.iter().enumerate() {
        let (_, state) = next
            .of(puzzle, &route[distance])
            .nth(choice)
            .expect(UNSTABLE);
        let index = puzzle.index(&problem.canonical(state));
        route.push(puzzle.state_at(index));
    }
    route
}

/// The set of the indices met.
struct SeenBits {
    words: Vec<u64>,
    pages: TouchedPages,
}

impl SeenBits {
    fn new(state_count: u64) -> Result<Self, Limit> {
        let length = usize::try_from(state_count.div_ceil(64)).map_err(|_| Limit::Memory)?;
        let words = zeros(length)?;
        let pages = TouchedPages::of(&words)?;
        Ok(Self { words, pages })
    }

    /// Returns whether the index is new.
    #[inline]
    fn insert(&mut self, index: u64, memory: &mut Memory) -> Result<bool, Limit> {
        let place = (index / 64) as usize;
        let bit = 1 << (index % 64);
        let word = self
            .words
            .get_mut(place)
            .expect("`index` must be below `state_count`");
        if *word & bit != 0 {
            return Ok(false);
        }
        if *word == 0 {
            self.pages.touch::<u64>(place, memory)?;
        }
        *word |= bit;
        Ok(true)
    }
}

/// The search tree in the order it grew: for each parent, which of its successors were new, then a 0.
///
/// ```text
/// a -> b c, b -> d, c -> e      1 2 0  3 0  1       b and c were a's first and second successors
/// ```
///
/// Parents are expanded in the order they were found, so counting zeros and non-zeros recovers the tree.
struct Trail {
    bytes: Vec<u8>,
    states: usize,
    parents: usize,
}

impl Trail {
    /// Adds `SPAN` to the choice that follows.
    const MORE: u8 = u8::MAX;
    const SPAN: usize = 254;
    const BLOCK: usize = 128;

    #[inline]
    fn child(&mut self, mut choice: usize) {
        while choice >= Self::SPAN {
            self.bytes.push(Self::MORE);
            choice -= Self::SPAN;
        }
        self.bytes.push(choice as u8 + 1);
        self.states += 1;
    }

    #[inline]
    fn next_parent(&mut self) {
        self.bytes.push(0);
        self.parents += 1;
    }

    /// The root of the state found last, and the choices that lead from there to it.
    fn choices_to_last(&self) -> (usize, Vec<usize>) {
        // Going backwards: how many states and parents came before the byte, and the state to find next.
        let mut states = self.states;
        let mut parents = self.parents;
        let mut wanted = self.states - 1;
        let mut choices = Vec::new();
        let is_child = |byte: u8| byte != 0 && byte != Self::MORE;
        for (number, block) in self.bytes.chunks(Self::BLOCK).enumerate().rev() {
            // Most blocks hold no state of the route, and are only counted.
            let children = count_bytes(block, is_child);
            if states - children > wanted {
                states -= children;
                parents -= count_bytes(block, |byte| byte == 0);
                continue;
            }
            for (offset, &byte) in block.iter().enumerate().rev() {
                parents -= usize::from(byte == 0);
                states -= usize::from(is_child(byte));
                if states == wanted {
                    choices.push(self.choice_at(number * Self::BLOCK + offset));
                    wanted = parents;
                }
            }
        }
        choices.reverse();
        (wanted, choices)
    }

    fn choice_at(&self, place: usize) -> usize {
        let before = self.bytes[..place].iter().rev();
        let spans = before.take_while(|&&byte| byte == Self::MORE).count();
        spans * Self::SPAN + usize::from(self.bytes[place]) - 1
    }
}

/// A block is short enough to be summed in a byte, which the compiler does many at a time.
fn count_bytes(block: &[u8], counts: impl Fn(u8) -> bool) -> usize {
    let count: u8 = block.iter().map(|&byte| u8::from(counts(byte))).sum();
    count.into()
}
