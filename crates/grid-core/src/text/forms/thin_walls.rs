//! A maze whose walls stand between its cells.
//!
//! ```text
//! +---+---+      a line of posts, which are `+` or `o`, with a wall or none between two
//! | S     |      a line of cells, with a wall or none under each post
//! +---+   +
//! | G     |
//! +---+---+
//! ```

use crate::text::cell::Cell;
use crate::text::error::{Cause, Parsed};
use crate::text::lines::{
    after, below, is_blank, is_gap, is_space, lines, marks, split_line, trim,
};
use crate::text::options::{Content, Options};
use crate::text::sheet::{Geometry, Sheet};
use crate::{Direction, Mask, Pos, Size, ThinWalls};

pub(in crate::text) struct Maze<'t> {
    pub(in crate::text) walls: ThinWalls,
    /// Its slice of the text.
    pub(in crate::text) text: &'t str,
}

fn is_post(mark: char) -> bool {
    matches!(mark, '+' | 'o' | 'O')
}

fn starts_with_a_post(line: &str) -> bool {
    let mut marks = trim(line).chars();
    marks.next().is_some_and(is_post) && marks.next().is_some_and(|it| it == '-' || is_space(it))
}

fn is_line_of_posts(line: &str) -> bool {
    starts_with_a_post(line)
        && trim(line).ends_with(is_post)
        && line
            .chars()
            .all(|mark| is_post(mark) || mark == '-' || is_gap(mark))
}

/// Whether a maze starts on the first line.
pub(in crate::text) fn starts(text: &str) -> bool {
    let mut lines = lines(text);
    let Some(top) = lines.next().filter(|line| is_line_of_posts(line)) else {
        return false;
    };
    let cells = lines.next().unwrap_or_default();
    cells.contains('|') || top.contains('-') && lines.next().is_some_and(starts_with_a_post)
}

/// Reads the maze that [`starts`] the text, and hands over each character that stands in a cell.
pub(in crate::text) fn read<'t>(
    text: &'t str,
    options: &Options,
    on_mark: impl FnMut(Pos, char, &'t str) -> Parsed<'t, ()>,
) -> Parsed<'t, Maze<'t>> {
    let top = lines(text).next().unwrap_or(text);
    let height = lines(text)
        .step_by(2)
        .skip(1)
        .take_while(|line| starts_with_a_post(line))
        .count();
    let width = top.chars().filter(|&mark| is_post(mark)).count() - 1;
    if height == 0 {
        return Err(Cause::Drawing("no line of posts closes the first row of the maze").at(top));
    }
    options.check_cells(height.saturating_mul(width), top)?;

    let mut drawing = Drawing {
        posts: post_columns(top),
        walls: ThinWalls::new(Size::new(height, width)),
        on_mark,
    };
    let mut last = top;
    for (index, line) in lines(text).take(2 * height + 1).enumerate() {
        let row = (index / 2) as i32;
        if index % 2 == 0 {
            drawing.read_posts(line, row)?;
        } else if row > 0 && is_blank(line) && !trim(last).contains(is_space) {
            let why = "this empty line could be a row without walls, or part two mazes";
            return Err(Cause::Drawing(why).at(line));
        } else {
            drawing.read_cells(line, row)?;
        }
        last = line;
    }
    if let Some((next, _)) = split_line(below(text, last))
        && next.contains('|')
    {
        return Err(Cause::Drawing("no line of posts closes this row of the maze").at(next));
    }
    Ok(Maze {
        walls: drawing.walls,
        text: &text[..text.len() - after(text, last).len()],
    })
}

/// The maze that [`starts`] the text, with its marks, and its slice of the text.
pub(in crate::text) fn read_sheet<'t>(
    text: &'t str,
    options: &Options,
) -> Parsed<'t, (Sheet, &'t str)> {
    if !options.thin_walls {
        return Err(Cause::ThinWalls.at(text));
    }
    if options.geometry() != Geometry::Squares || options.content != Content::Mask {
        let why = "a maze of thin walls has square cells, with no weights or labels";
        return Err(Cause::WrongGrid(why).at(text));
    }
    let mut sheet = Sheet::default();
    let maze = read(text, options, |cell, mark, at| {
        // Mazes are published with their ends, so these are read even where none is wanted.
        let wants_one_goal = options.marks && !options.many_goals;
        match Cell::of_char(mark) {
            Some(Cell::Start) => sheet.starts.push(cell),
            Some(Cell::Goal) if wants_one_goal && !sheet.goals.is_empty() => {
                return Err(Cause::SecondGoal.at(at));
            }
            Some(Cell::Goal) => sheet.goals.push(cell),
            _ => return Err(Cause::Drawing("a cell of a maze may hold only S, G or E").at(at)),
        }
        Ok(())
    })?;
    sheet.mask = Mask::new(maze.walls.size());
    sheet.geometry = Geometry::ThinWalls(maze.walls);
    Ok((sheet, maze.text))
}

fn post_columns(line: &str) -> Vec<usize> {
    let columns = line.chars().enumerate();
    columns
        .filter_map(|(column, mark)| is_post(mark).then_some(column))
        .collect()
}

struct Drawing<F> {
    /// The columns of the posts in the top line.
    posts: Vec<usize>,
    walls: ThinWalls,
    on_mark: F,
}

impl<'t, F: FnMut(Pos, char, &'t str) -> Parsed<'t, ()>> Drawing<F> {
    /// Reads the walls above this row, which may be the one below the maze.
    fn read_posts(&mut self, line: &'t str, row: i32) -> Parsed<'t, ()> {
        if !is_line_of_posts(line) || post_columns(line) != self.posts {
            let why = "this should be a line of posts and dashes, with its posts under the first";
            return Err(Cause::Drawing(why).at(line));
        }
        let between_posts = trim(line).split(is_post).skip(1).take(self.posts.len() - 1);
        for (col, edge) in (0..).zip(between_posts) {
            let is_wall = edge.chars().all(|mark| mark == '-');
            if edge.is_empty() || !is_wall && !is_blank(edge) {
                let why = "between two posts there should be only dashes, or only spaces";
                return Err(Cause::Drawing(why).at(edge));
            }
            if row == 0 {
                self.walls.set(Pos::new(row, col), Direction::Up, is_wall);
            } else {
                self.walls
                    .set(Pos::new(row - 1, col), Direction::Down, is_wall);
            }
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &'t str, row: i32) -> Parsed<'t, ()> {
        let last_col = self.posts.len() as i32 - 2;
        self.walls.set(Pos::new(row, 0), Direction::Left, false);
        self.walls
            .set(Pos::new(row, last_col), Direction::Right, false);
        let mut last_marked = None;
        for (column, (mark, word)) in marks(line).enumerate() {
            if is_space(mark) || mark == '\t' && column < self.posts[0] {
                continue;
            }
            match (self.posts.binary_search(&column), mark) {
                (Ok(0), '|') => self.walls.set(Pos::new(row, 0), Direction::Left, true),
                (Ok(post), '|') => {
                    self.walls
                        .set(Pos::new(row, post as i32 - 1), Direction::Right, true);
                }
                (Err(next_post), _)
                    if mark != '|' && (1..self.posts.len()).contains(&next_post) =>
                {
                    let cell = Pos::new(row, next_post as i32 - 1);
                    if last_marked.replace(cell) == Some(cell) {
                        return Err(Cause::Drawing("this cell has a second mark").at(word));
                    }
                    if mark != '.' {
                        (self.on_mark)(cell, mark, word)?;
                    }
                }
                _ => {
                    let why =
                        "this is out of line: a wall stands under a post, and a mark between two";
                    return Err(Cause::Drawing(why).at(word));
                }
            }
        }
        Ok(())
    }
}
