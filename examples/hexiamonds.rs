//! A grid that the library does not have: triangles. One trait describes it, and the listing of
//! shapes, tiling, counting and pictures follow.
//!
//! Two triangles make a rhombus, and the rhombuses stand in slanted rows:
//!
//! ```text
//! +---+---+---+
//!  \ / \ / \ / \      row 0: down, up, down, up, down, up
//!   +---+---+---+
//!    \ / \ / \ / \    row 1
//!     +---+---+---+
//! ```

use std::process::ExitCode;

use grid_core::{Board, Point, Pos, Pos3, Site, Size, Tessellation};
use grid_io::program::{self, Failure, Job};
use polyomino::{Freedom, Pieces, Puzzle, PuzzleError, Tiler, polyforms};

/// Counts the ways to tile a parallelogram with the twelve shapes of six triangles, and shows one.
#[derive(clap::Parser)]
struct Flags {
    /// Its rows of rhombuses, each of two triangles
    #[arg(default_value_t = 6, requires = "columns", value_parser = clap::value_parser!(u16).range(1..))]
    rows: u16,
    /// The rhombuses in each row
    #[arg(default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
}

/// The length of a side in pictures, which leaves room for a label.
const SIDE: f64 = 1.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Triangles;

/// One half of the rhombus at a row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Triangle {
    row: i32,
    col: i32,
    points_up: bool,
}

const fn down(row: i32, col: i32) -> Triangle {
    Triangle {
        row,
        col,
        points_up: false,
    }
}

const fn up(row: i32, col: i32) -> Triangle {
    Triangle {
        row,
        col,
        points_up: true,
    }
}

impl Triangle {
    /// By 60° clockwise, about the top left corner of the first rhombus.
    fn turned_once(self) -> Self {
        let Self {
            row,
            col,
            points_up,
        } = self;
        if points_up {
            down(row + col + 1, -row - 1)
        } else {
            up(row + col, -row - 1)
        }
    }
}

/// The top left corner of a rhombus.
fn corner(row: i32, col: i32) -> Point {
    let x = f64::from(col) + f64::from(row) / 2.0;
    let y = f64::from(row) * 3.0_f64.sqrt() / 2.0;
    Point::new(SIDE * x, SIDE * y)
}

impl Tessellation for Triangles {
    type Cell = Triangle;

    const ORIGINS: &'static [Triangle] = &[down(0, 0), up(0, 0)];
    const TURNS: usize = 6;

    fn neighbours(
        Triangle {
            row,
            col,
            points_up,
        }: Triangle,
    ) -> impl Iterator<Item = Triangle> {
        let around = if points_up {
            [down(row, col), down(row, col + 1), down(row + 1, col)]
        } else {
            [up(row - 1, col), up(row, col - 1), up(row, col)]
        };
        around.into_iter()
    }

    fn turned(cell: Triangle, turn: usize) -> Triangle {
        (0..turn).fold(cell, |cell, _| cell.turned_once())
    }

    fn mirrored(cell: Triangle) -> Triangle {
        Triangle {
            row: cell.col,
            col: cell.row,
            ..cell
        }
    }

    fn site(cell: Triangle) -> Site {
        Site {
            shift: Pos3::new(0, cell.row, cell.col),
            origin: usize::from(cell.points_up),
        }
    }

    fn cell_of(site: Site) -> Triangle {
        Triangle {
            row: site.shift.row,
            col: site.shift.col,
            points_up: site.origin == 1,
        }
    }

    fn address(self, cell: Triangle) -> Pos3 {
        Pos3::new(0, cell.row, 2 * cell.col + i32::from(cell.points_up))
    }

    fn cell_at(self, address: Pos3) -> Triangle {
        Triangle {
            row: address.row,
            col: address.col.div_euclid(2),
            points_up: address.col.rem_euclid(2) == 1,
        }
    }

    fn outline(
        self,
        Triangle {
            row,
            col,
            points_up,
        }: Triangle,
    ) -> impl Iterator<Item = Point> {
        let corners = if points_up {
            [
                corner(row, col + 1),
                corner(row + 1, col + 1),
                corner(row + 1, col),
            ]
        } else {
            [corner(row, col), corner(row, col + 1), corner(row + 1, col)]
        };
        corners.into_iter()
    }

    /// Each row begins one triangle further right.
    fn text_position(self, cell: Triangle) -> Pos {
        Pos::new(cell.row, 2 * (self.address(cell).col + cell.row))
    }
}

fn parallelogram(rows: usize, columns: usize) -> Result<Puzzle<Triangles>, PuzzleError> {
    let size = Size::try_new(rows, 2 * columns)
        .filter(|size| size.area() <= Puzzle::MAX_CELLS)
        .ok_or(PuzzleError::TooLarge)?;
    let mut hexiamonds = Pieces::new();
    for (shape, letter) in polyforms(6, Freedom::Free).zip('A'..) {
        hexiamonds = hexiamonds.with_named(letter, shape, 1);
    }
    Puzzle::on(
        Board::new(Triangles, size, false),
        &hexiamonds,
        Freedom::Free,
    )
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let puzzle = parallelogram(flags.rows.into(), flags.columns.into())?;
    let found = Tiler::new(&puzzle).within(job.meter()).find();
    let tiling = found.map_err(|failure| failure.map_reason(|why| format!("0 tilings: {why}")))?;
    let count = Tiler::new(&puzzle).within(job.meter()).count_distinct()?;
    let headline = format!("{count} tilings, counting symmetric ones once");
    let picture = puzzle.solution(&tiling).picture();
    job.save_svg(|| picture.svg(&headline))?;
    Ok(format!("{headline}\n\n{picture}"))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_shapes_are_as_many_as_published() {
    // OEIS A000577.
    let counts =
        [1, 2, 3, 4, 5, 6, 7, 8].map(|cells| polyforms::<Triangles>(cells, Freedom::Free).count());
    assert_eq!(counts, [1, 1, 1, 3, 4, 12, 24, 66]);
}

#[test]
fn the_tilings_are_as_many_as_published() {
    for (rows, columns, tilings) in [(6, 6, 156_u8), (4, 9, 74), (3, 12, 0)] {
        let puzzle = parallelogram(rows, columns).unwrap();
        assert_eq!(Tiler::new(&puzzle).count_distinct(), Ok(tilings.into()));
    }
}

#[test]
fn every_question_about_triangles_agrees_with_the_plain_search() {
    let shapes: Vec<_> = (1..=4)
        .flat_map(|cells| polyforms(cells, Freedom::Fixed))
        .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..600 {
        let size = Size::new(rng.usize(1..4), rng.usize(1..7));
        let board = Board::from_fn(Triangles, size, |_| rng.u8(..12) == 0);
        let mut pieces = Pieces::new();
        for shape in rng.choose_multiple(&shapes, 1 + round % 5) {
            pieces = pieces.with(shape.clone(), [1, 2, usize::MAX][rng.usize(..3)]);
        }
        let freedom = [Freedom::Fixed, Freedom::OneSided, Freedom::Free][round % 3];
        let puzzle = Puzzle::on(board, &pieces, freedom).unwrap();
        let tiler = || Tiler::new(&puzzle).threads(1);
        let plans = plans_from(&puzzle, &grid_core::StateSpace::start(&puzzle));
        assert_eq!(tiler().count(), Ok(plans.into()), "{puzzle:?}");
        assert_eq!(tiler().tilings().count(), plans, "{puzzle:?}");
        let distinct = tiler().distinct_tilings().count();
        assert_eq!(tiler().count_distinct(), Ok(distinct.into()), "{puzzle:?}");
        let covered = puzzle.solution(&tiler().pack().unwrap()).covered();
        assert_eq!(
            covered == puzzle.board().open_cells().count(),
            plans > 0,
            "{puzzle:?}"
        );
        solvable += usize::from(plans > 1);
    }
    assert!(solvable > 50, "{solvable}");
}

#[cfg(test)]
fn plans_from<P: grid_core::StateSpace>(puzzle: &P, state: &P::State) -> usize {
    let mut next = grid_core::Successors::new();
    puzzle.successors(state, &mut next);
    let longer: usize = next
        .into_iter()
        .map(|(_, after)| plans_from(puzzle, &after))
        .sum();
    longer + usize::from(puzzle.is_goal(state))
}
