//! Sokoban levels from a collection in the XSB or SOK format.
//!
//! A line is a row if it has only the format's marks, and begins and ends with a wall or a box on a goal. Run lengths
//! (`3#`, `2(#-)`), `|` between rows, `-` and `_` for floor and the letters `pPbB` are read. Every other line, such as
//! a title, a note or a saved solution, is skipped, and so is a banner of walls and stars.
//!
//! ```
//! let level = grid_core::sok::level("My set\n------\n\n5#|#pb.#|5#", 1)?;
//! assert_eq!(level.to_string(), "#####\n#@$.#\n#####");
//! # Ok::<(), grid_core::sok::SokError>(())
//! ```

use crate::regions::{self, Regions};
use crate::text::Alphabet;
use crate::{Grid, Pos, Size};

/// The most rows and columns in a level.
const MAX_SIDE: usize = 256;

/// Why a collection does not give the level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SokError {
    /// The collection has this many levels, and not the one that was asked for.
    #[error("there is no such level: the file has {0}, numbered from 1")]
    NoSuchLevel(usize),
    /// The level that starts on this line is faulty; the string says how.
    #[error("the level on line {0} {1}")]
    Faulty(usize, &'static str),
}

/// The level with this number, from 1, in the marks `#` wall, `$` box, `.` goal, `*` box on a goal, `@` player,
/// `+` player on a goal, and a space for floor.
///
/// An empty line ends a level. A line of floor does so if the rows above it are walled in.
///
/// # Errors
/// If there is no such level, or it has not one player and as many goals as boxes, or a side above 256.
pub fn level(collection: &str, number: usize) -> Result<Grid<char>, SokError> {
    let text = collection
        .trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n");
    let (mut rows, mut count, mut first, mut touches_text) = (Vec::<String>::new(), 0, 0, false);
    for (index, line) in text.split(['\n', '\r']).chain([""]).enumerate() {
        let found = rows_of(line);
        let is_floor = found
            .as_ref()
            .is_some_and(|found| found.iter().all(String::is_empty));
        if let Some(found) =
            found.filter(|_| !is_floor || !rows.is_empty() && !is_walled_in(&grid(&rows)))
        {
            first = if rows.is_empty() { index + 1 } else { first };
            rows.extend(found);
            if rows.len() > MAX_SIDE || rows.iter().any(|row| row.len() > MAX_SIDE) {
                return Err(SokError::Faulty(first, "has more than 256 rows or columns"));
            }
            continue;
        }
        let is_text = !line.trim().is_empty() && !is_floor;
        count += usize::from(rows.iter().any(|row| row.contains(['@', '+', '$', '.'])));
        if count == number && number > 0 {
            return checked(grid(&rows), first, touches_text || is_text);
        }
        rows.clear();
        touches_text = is_text;
    }
    // Boards without any outer wall follow no rule of the format, so nothing around them may be in doubt.
    let bare = (count == 0)
        .then(|| Alphabet::of("#$.*@+ -_").padded(true).all(&text).ok())
        .flatten();
    let bare = bare.map(|reading| reading.value).unwrap_or_default();
    let level = bare
        .get(number.wrapping_sub(1))
        .ok_or(SokError::NoSuchLevel(count + bare.len()))?;
    checked(
        level.map(|&mark| if "-_".contains(mark) { ' ' } else { mark }),
        1,
        false,
    )
}

fn checked(level: Grid<char>, line: usize, touches_text: bool) -> Result<Grid<char>, SokError> {
    let count = |marks: &str| level.find_all(|&mark| marks.contains(mark)).count();
    if count("@+") != 1 {
        Err(SokError::Faulty(line, "needs exactly one player"))
    } else if touches_text && !is_walled_in(&level) {
        Err(SokError::Faulty(
            line,
            "is not walled in: the line before or after it may be a mistyped row",
        ))
    } else if count("$*") != count(".*+") {
        Err(SokError::Faulty(line, "needs as many goals as boxes"))
    } else {
        Ok(level)
    }
}

/// The rows on a line, with no floor at their ends; `None` if it is no line of a board.
fn rows_of(line: &str) -> Option<Vec<String>> {
    let marks = expanded(line.trim_end_matches('\t')).filter(|marks| !marks.is_empty())?;
    let rows: Vec<String> = marks
        .trim_end()
        .trim_end_matches('|')
        .split('|')
        .map(|row| row.trim_end().into())
        .collect();
    let is_row = |row: &String| {
        row.is_empty() || row.trim_start().starts_with(['#', '*']) && row.ends_with(['#', '*'])
    };
    rows.iter().all(is_row).then_some(rows)
}

/// The line without run lengths, in the usual marks.
fn expanded(line: &str) -> Option<String> {
    let (mut marks, mut groups, mut times) = (String::new(), Vec::new(), None::<usize>);
    for mark in line.chars() {
        if let Some(digit) = mark.to_digit(10) {
            times = Some(
                times
                    .unwrap_or(0)
                    .checked_mul(10)?
                    .checked_add(digit as usize)?,
            );
            continue;
        }
        let (start, times) = match (mark, (marks.len(), times.take().unwrap_or(1))) {
            ('(', group) => {
                groups.push(group);
                continue;
            }
            (')', _) => groups.pop()?,
            (_, single) => {
                marks.push(char::from(b"#$.*@+ |@+$*  "["#$.*@+ |pPbB-_".find(mark)?]));
                single
            }
        };
        let run = marks.split_off(start);
        run.len()
            .checked_mul(times)
            .filter(|&length| length <= (2 * MAX_SIDE * MAX_SIDE).saturating_sub(start))?;
        marks += &run.repeat(times);
    }
    (groups.is_empty() && times.is_none()).then_some(marks)
}

fn grid(rows: &[String]) -> Grid<char> {
    let height = rows
        .iter()
        .rposition(|row| !row.is_empty())
        .map_or(0, |last| last + 1);
    let size = Size::new(height, rows.iter().map(String::len).max().unwrap_or(0));
    Grid::from_fn(size, |cell| {
        rows[cell.row as usize]
            .as_bytes()
            .get(cell.col as usize)
            .map_or(' ', |&mark| mark.into())
    })
}

/// Whether there is a player who cannot walk to the edge. A box on a goal may stand for a wall.
fn is_walled_in(level: &Grid<char>) -> bool {
    let size = level.size();
    let is_inner = |cell: Pos| {
        cell.neighbours(crate::Connectivity::Four)
            .all(|near| size.contains(near))
    };
    let floor = regions::from_fn(size, |cell| !"#*".contains(level[cell]));
    level
        .find(|&mark| "@+".contains(mark))
        .is_some_and(|player| floor.reachable_from(player).into_iter().all(is_inner))
}
