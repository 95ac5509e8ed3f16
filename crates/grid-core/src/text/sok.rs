//! Sokoban levels from a collection in the XSB or SOK format.
//!
//! A line is a row if it has only the format's marks, and begins and ends with a wall or a box on a
//! goal. Run lengths (`3#`, `2(#-)`), `|` between rows, `-` and `_` for floor and the letters `pPbB`
//! are read. A line within a level that is mostly such marks is a mistyped row. Every other line,
//! such as a title, a note or a saved solution, is skipped, and so is a banner of walls and stars.
//!
//! ```
//! let level = grid_core::sok::level("My set\n------\n\n5#|#pb.#|5#", 1)?;
//! assert_eq!(level.to_string(), "#####\n#@$.#\n#####");
//! # Ok::<(), grid_core::sok::SokError>(())
//! ```

use std::iter::Peekable;

use super::lines::{is_gap, is_space, lines};
use crate::regions::{self, Regions};
use crate::{Connectivity, Grid, Pos, Size};

/// The most rows and columns in a level.
const MAX_SIDE: usize = 256;

/// Why a collection does not give the level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SokError {
    /// The collection has this many levels, and not the one that was asked for.
    #[error("there is no such level: the file has {0}, numbered from 1")]
    NoSuchLevel(usize),
    /// This line of the level is mostly marks of a board, but is no row.
    #[error("line {0} is a mistyped row: a row has only the marks #$.*@+ and floor, between walls")]
    MistypedRow(usize),
    /// The level that starts on this line is faulty; the string says how.
    #[error("the level on line {0} {1}")]
    Faulty(usize, &'static str),
}

/// The level with this number, from 1, in the marks `#` wall, `$` box, `.` goal, `*` box on a goal,
/// `@` player, `+` player on a goal, and a space for floor.
///
/// An empty line ends a level. A line of floor does so if the rows above it are walled in. A faulty
/// level counts as one, so that the others keep their numbers.
///
/// # Errors
/// If there is no such level, or it has a mistyped row, a side above 256, or not one player and as
/// many goals as boxes, or is not walled in.
pub fn level(collection: &str, number: usize) -> Result<Grid<char>, SokError> {
    let text = collection.trim_start_matches('\u{FEFF}');
    let mut lines = (1..).zip(lines(text).map(Line::classify)).peekable();
    let mut count = 0;
    let mut current = Board::next(&mut lines);
    while let Some(mut board) = current {
        current = Board::next(&mut lines);
        while let Some(lower) = current.take_if(|lower| board.goes_on_in(lower)) {
            board.append(lower);
            current = Board::next(&mut lines);
        }
        if board.is_a_level {
            count += 1;
            if count == number {
                return board.checked();
            }
        }
    }
    Err(SokError::NoSuchLevel(count))
}

enum Line<'t> {
    /// One row or several, with no floor at their ends.
    Rows(Vec<String>),
    /// Nothing but floor.
    Floor,
    /// No row, but more than half of it is marks of a board.
    MostlyBoard(&'t str),
    Other,
}

impl<'t> Line<'t> {
    fn classify(line: &'t str) -> Self {
        match rows_of(line) {
            Some(rows) if rows.iter().all(String::is_empty) => Self::Floor,
            Some(rows) => Self::Rows(rows),
            None if is_mostly_board(line) => Self::MostlyBoard(line),
            None => Self::Other,
        }
    }

    fn is_in_a_board(&self) -> bool {
        matches!(self, Self::Rows(_) | Self::MostlyBoard(_))
    }
}

fn is_mostly_board(line: &str) -> bool {
    let has_run_lengths = line.contains('|');
    let is_board = |mark: &char| {
        "#$.*@+".contains(*mark)
            || has_run_lengths && (mark.is_ascii_digit() || "|-_()".contains(*mark))
    };
    let marks = line
        .chars()
        .filter(|&mark| !is_gap(mark) && !matches!(mark, '-' | '_'));
    !line.starts_with(';') && 2 * marks.clone().filter(is_board).count() > marks.count()
}

/// Lines of a board with nothing between them.
#[derive(Default)]
struct Board {
    first_line: usize,
    /// The lines of floor right above it, if a board stands right above those.
    floor_above: Option<usize>,
    rows: Vec<String>,
    mistyped_line: Option<usize>,
    is_too_large: bool,
    /// Whether it has more than the walls and stars of a banner.
    is_a_level: bool,
    has_player: bool,
}

impl Board {
    fn next<'t>(lines: &mut Peekable<impl Iterator<Item = (usize, Line<'t>)>>) -> Option<Self> {
        let mut floor_above = Some(0);
        while let Some((_, line)) = lines.next_if(|(_, line)| !line.is_in_a_board()) {
            floor_above = floor_above
                .filter(|_| matches!(line, Line::Floor))
                .map(|count| count + 1);
        }
        let mut board = Self {
            first_line: lines.peek()?.0,
            floor_above,
            ..Self::default()
        };
        let mut doubtful_line = None;
        while let Some((number, line)) = lines.next_if(|(_, line)| line.is_in_a_board()) {
            match line {
                Line::Rows(rows) => {
                    board.mistyped_line = board.mistyped_line.or(doubtful_line);
                    board.push_rows(rows);
                }
                // Even at the edge of a board, a line with the player on it is no decoration.
                Line::MostlyBoard(text) if text.contains(['@', '+']) && text.contains('#') => {
                    board.mistyped_line = board.mistyped_line.or(doubtful_line).or(Some(number));
                    board.is_a_level = true;
                    board.has_player = true;
                }
                _ if board.rows.is_empty() => board.first_line = number + 1,
                _ => _ = doubtful_line.get_or_insert(number),
            }
        }
        Some(board)
    }

    fn push_rows(&mut self, rows: impl IntoIterator<Item = String>) {
        for row in rows {
            self.has_player |= row.contains(['@', '+']);
            self.is_a_level |= row.contains(['@', '+', '$', '.']);
            self.is_too_large |= self.rows.len() == MAX_SIDE || row.len() > MAX_SIDE;
            if !self.is_too_large {
                self.rows.push(row);
            }
        }
    }

    /// Whether the lines of floor between the two are rows of one level.
    fn goes_on_in(&self, lower: &Self) -> bool {
        let are_two_levels = self.has_player && lower.has_player;
        lower.floor_above.is_some()
            && !are_two_levels
            && !self.is_too_large
            && !is_walled_in(&self.grid())
    }

    fn append(&mut self, lower: Self) {
        self.push_rows(std::iter::repeat_n(
            String::new(),
            lower.floor_above.unwrap_or(0),
        ));
        self.push_rows(lower.rows);
        self.mistyped_line = self.mistyped_line.or(lower.mistyped_line);
        self.is_too_large |= lower.is_too_large;
        self.is_a_level |= lower.is_a_level;
        self.has_player |= lower.has_player;
    }

    fn grid(&self) -> Grid<char> {
        let height = self
            .rows
            .iter()
            .rposition(|row| !row.is_empty())
            .map_or(0, |last| last + 1);
        let width = self.rows.iter().map(String::len).max().unwrap_or(0);
        Grid::from_fn(Size::new(height, width), |cell| {
            let row = self.rows[cell.row as usize].as_bytes();
            row.get(cell.col as usize)
                .map_or(' ', |&mark| char::from(mark))
        })
    }

    fn checked(self) -> Result<Grid<char>, SokError> {
        if let Some(line) = self.mistyped_line {
            return Err(SokError::MistypedRow(line));
        }
        let level = self.grid();
        let count = |marks: &str| level.find_all(|&mark| marks.contains(mark)).count();
        let fault = if self.is_too_large {
            "has more than 256 rows or columns"
        } else if count("@+") != 1 {
            "needs exactly one player"
        } else if !is_walled_in(&level) {
            "is not walled in: a wall is missing, or the line above or below it is a mistyped row"
        } else if count("$*") != count(".*+") {
            "needs as many goals as boxes"
        } else {
            return Ok(level);
        };
        Err(SokError::Faulty(self.first_line, fault))
    }
}

/// The rows on a line, with no floor at their ends; `None` if it is no line of a board.
fn rows_of(line: &str) -> Option<Vec<String>> {
    let marks =
        expand_run_lengths(line.trim_end_matches('\t')).filter(|marks| !marks.is_empty())?;
    let is_edge = |mark| matches!(mark, '#' | '*');
    let mut rows = Vec::new();
    for row in marks
        .trim_end()
        .trim_end_matches('|')
        .split('|')
        .map(str::trim_end)
    {
        let is_between_walls = row.trim_start().starts_with(is_edge) && row.ends_with(is_edge);
        if !row.is_empty() && !is_between_walls {
            return None;
        }
        rows.push(row.into());
    }
    Some(rows)
}

fn usual_mark(mark: char) -> Option<char> {
    match mark {
        '#' | '$' | '.' | '*' | '@' | '+' | '|' => Some(mark),
        'p' => Some('@'),
        'P' => Some('+'),
        'b' => Some('$'),
        'B' => Some('*'),
        '-' | '_' => Some(' '),
        _ => is_space(mark).then_some(' '),
    }
}

/// The marks from `start` on are to stand this many `times`.
struct Repeat {
    start: usize,
    times: usize,
}

/// The line without run lengths, in the usual marks.
fn expand_run_lengths(line: &str) -> Option<String> {
    const MAX_LENGTH: usize = 2 * MAX_SIDE * MAX_SIDE;
    let mut marks = String::new();
    let mut open_groups = Vec::new();
    let mut count: Option<usize> = None;
    for mark in line.chars() {
        if let Some(digit) = mark.to_digit(10) {
            count = Some(
                count
                    .unwrap_or(0)
                    .checked_mul(10)?
                    .checked_add(digit as usize)?,
            );
            continue;
        }
        let mut repeat = Repeat {
            start: marks.len(),
            times: count.take().unwrap_or(1),
        };
        match mark {
            '(' => {
                open_groups.push(repeat);
                continue;
            }
            ')' => repeat = open_groups.pop()?,
            _ => marks.push(usual_mark(mark)?),
        }
        let run = marks.split_off(repeat.start);
        if run.len().checked_mul(repeat.times)? > MAX_LENGTH - repeat.start {
            return None;
        }
        marks += &run.repeat(repeat.times);
    }
    (open_groups.is_empty() && count.is_none()).then_some(marks)
}

/// Whether there is a player who cannot walk to the edge. A box on a goal may stand for a wall.
fn is_walled_in(level: &Grid<char>) -> bool {
    let Some(player) = level.find(|&mark| matches!(mark, '@' | '+')) else {
        return false;
    };
    let size = level.size();
    let is_inner = |cell: Pos| {
        cell.neighbours(Connectivity::Four)
            .all(|near| size.contains(near))
    };
    let floor = regions::from_fn(size, |cell| !matches!(level[cell], '#' | '*'));
    floor.reachable_from(player).into_iter().all(is_inner)
}
