use crate::search::{Indexed, Problem, Report, Search, Successors};
use crate::{Limit, Meter};

impl<P: Indexed + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search without hashing.
    ///
    /// Time is linear. It needs one bit for every index and about two bytes for every state reached, beside
    /// eight for each on the frontier, and
    /// stops with [`Limit::Memory`] if the system will not give that much.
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
    if let Some(start) = problem.starts.iter().find(|start| problem.is_goal(start)) {
        return Ok(Some(vec![start.clone()]));
    }
    let words = usize::try_from(puzzle.state_count().div_ceil(64)).map_err(|_| Limit::Memory)?;
    let mut seen: Vec<u64> = meter.memory.zeros(words)?;
    let mut is_new = |index: u64| {
        let word = seen
            .get_mut((index / 64) as usize)
            .expect("`index` must be below `state_count`");
        let is_new = *word >> (index % 64) & 1 == 0;
        if is_new {
            *word |= 1 << (index % 64);
        }
        is_new
    };
    let roots: Vec<u64> = problem
        .starts
        .iter()
        .map(|start| puzzle.index(start))
        .filter(|&index| is_new(index))
        .collect();
    let mut trail = Trail {
        bytes: Vec::new(),
        states: roots.len(),
        parents: 0,
    };
    let (mut frontier, mut following) = (roots.clone(), Vec::new());
    let mut next = Successors::new();
    while !frontier.is_empty() {
        for &parent in &frontier {
            meter.tick(1)?;
            puzzle.successors(&puzzle.state_at(parent), &mut next);
            meter.memory.reserve(&mut trail.bytes, next.len() + 1)?;
            meter.memory.reserve(&mut following, next.len())?;
            for (choice, (_, state)) in next.items.drain(..).enumerate() {
                let index = puzzle.index(&state);
                if is_new(index) {
                    trail.child(choice);
                    if problem.is_goal(&state) {
                        let (root, choices) = trail.way_to_last();
                        return Ok(Some(follow(puzzle, roots[root], &choices)));
                    }
                    following.push(index);
                }
            }
            trail.next_parent();
        }
        frontier.clear();
        std::mem::swap(&mut frontier, &mut following);
    }
    Ok(None)
}

/// The states that the search met when it took these successors in turn.
fn follow<P: Indexed + ?Sized>(puzzle: &P, root: u64, choices: &[usize]) -> Vec<P::State> {
    let mut route = vec![puzzle.state_at(root)];
    let mut next = Successors::new();
    for (depth, &choice) in choices.iter().enumerate() {
        let (_, state) = next
            .of(puzzle, &route[depth])
            .nth(choice)
            .expect("`successors` must not change between calls");
        route.push(puzzle.state_at(puzzle.index(&state)));
    }
    route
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
    fn way_to_last(&self) -> (usize, Vec<usize>) {
        let (mut state, mut parent, mut wanted) = (self.states, self.parents, self.states - 1);
        let mut choices = Vec::new();
        let is_child = |byte: u8| byte != 0 && byte != Self::MORE;
        // Most blocks hold no state of the way, and are only counted.
        for (number, block) in self.bytes.chunks(Self::BLOCK).enumerate().rev() {
            let children = usize::from(
                block
                    .iter()
                    .map(|&byte| u8::from(is_child(byte)))
                    .sum::<u8>(),
            );
            if state - children > wanted {
                state -= children;
                parent -= usize::from(block.iter().map(|&byte| u8::from(byte == 0)).sum::<u8>());
                continue;
            }
            for (at, &byte) in block.iter().enumerate().rev() {
                parent -= usize::from(byte == 0);
                state -= usize::from(is_child(byte));
                if state == wanted {
                    let before = self.bytes[..number * Self::BLOCK + at].iter().rev();
                    let spans = before.take_while(|&&byte| byte == Self::MORE).count();
                    choices.push(spans * Self::SPAN + usize::from(byte) - 1);
                    wanted = parent;
                }
            }
        }
        choices.reverse();
        (wanted, choices)
    }
}
