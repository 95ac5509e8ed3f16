//! A maze of thin walls with a puzzle's own letters in it.

use super::cell::is_plain_cell;
use super::decode;
use super::detect::title::is_title;
use super::error::{Cause, Fault, ParseError, Parsed};
use super::forms::thin_walls;
use super::lines::{below, is_blank, is_fence, lines, split_line, trim};
use super::notes::{NoteKind, Notebook, Reading};
use super::options::Options;
use crate::{Grid, ThinWalls};

/// What [`lettered_maze`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LetteredMaze {
    /// The walls, with the gaps that were drawn in the outer one.
    pub walls: ThinWalls,
    /// The letter or digit in each cell, or a space.
    pub letters: Grid<char>,
}

/// Reads one maze that is drawn with posts (`+` or `o`), `-` and `|`, perhaps under a title. Each
/// cell may hold one letter or digit.
///
/// ```
/// use grid_core::{Direction, Pos};
///
/// let maze = grid_core::text::lettered_maze("+-+-+\n|A| |\n+-+-+")?.value;
/// assert_eq!(maze.letters[Pos::ORIGIN], 'A');
/// assert!(maze.walls.has_wall(Pos::ORIGIN, Direction::Right));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
///
/// # Errors
/// If the text has no such maze, something out of line in it, or anything below it.
pub fn lettered_maze(text: &str) -> Result<Reading<LetteredMaze>, ParseError> {
    let text = decode::body(text)?;
    let mut notebook = Notebook::new(text);
    let mut rest = text;
    while !thin_walls::starts(rest) {
        let (line, lines_below) = split_line(rest).ok_or(Cause::NoCells)?;
        if is_content(line) {
            if !is_title(line, is_plain_cell) {
                let why = "a maze starts with a line of posts and dashes, such as +---+---+";
                return Err(Cause::Drawing(why).at(line).within(text));
            }
            notebook.add(line, NoteKind::title(line));
        }
        rest = lines_below;
    }
    let maze = read(rest).map_err(|fault| fault.within(text))?;
    Ok(notebook.close(vec![maze])?.into_first())
}

fn is_content(line: &str) -> bool {
    !is_blank(line) && !is_fence(line)
}

fn read(text: &str) -> Parsed<'_, LetteredMaze> {
    let mut marks = Vec::new();
    let maze = thin_walls::read(text, &Options::new(), |cell, mark, at| {
        if !mark.is_alphanumeric() {
            return Err(Fault::unknown(at));
        }
        marks.push((cell, mark));
        Ok(())
    })?;
    if let Some(line) = lines(below(text, maze.text)).find(|line| is_content(line)) {
        return Err(Cause::StrayText.at(trim(line)));
    }
    let mut letters = Grid::new(maze.walls.size(), ' ');
    for (cell, mark) in marks {
        letters[cell] = mark;
    }
    Ok(LetteredMaze {
        walls: maze.walls,
        letters,
    })
}
