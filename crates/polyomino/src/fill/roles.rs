//! Which of two grids in one file is the board.

use grid_core::text::Sheet;
use itertools::Itertools;

/// Why the grids of a text are not a board and a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoleError {
    /// There are this many grids instead of two.
    #[error(
        "found {0} grid{plural}, but a board and a table are needed",
        plural = if *.0 == 1 { "" } else { "s" }
    )]
    Count(usize),
    /// Both are called the board, or both the table.
    #[error("both grids have the same name; one must be the board, and one the table")]
    SameName,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Board,
    Table,
}

/// The board and the table among the grids of one text.
///
/// The board is first, unless their names say otherwise: `board`, `game_board` or `holes`, and
/// `table` or `pieces`, in any letter case.
///
/// ```
/// use polyomino::grid_core::text::Reader;
///
/// let sheets = Reader::new().all("table = [[1, 1]]\nboard = [[0], [0]]")?.value;
/// let [board, _table] = polyomino::board_and_table(sheets)?;
/// assert_eq!(board.mask.to_string(), ".\n.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there are not two grids, or both have one name.
pub fn board_and_table(sheets: Vec<Sheet>) -> Result<[Sheet; 2], RoleError> {
    let count = sheets.len();
    let mut pair = <[Sheet; 2]>::try_from(sheets).map_err(|_| RoleError::Count(count))?;
    if is_table_first(&pair[0].label, &pair[1].label)? {
        pair.reverse();
    }
    Ok(pair)
}

/// Whether a title names the board or the table, so that [`board_and_table`] heeds it.
#[must_use]
pub fn is_role(title: &str) -> bool {
    titled(title).is_some()
}

fn is_table_first(first: &str, second: &str) -> Result<bool, RoleError> {
    match (named(first), named(second)) {
        (Some(first), Some(second)) if first == second => Err(RoleError::SameName),
        (_, Some(second)) => Ok(second == Role::Board),
        (Some(first), None) => Ok(first == Role::Table),
        (None, None) => {
            let is_mentioned_first =
                mentioned(first) == Some(Role::Table) && mentioned(second) == Some(Role::Board);
            Ok(is_mentioned_first || lines(first).find_map(first_listed) == Some(Role::Table))
        }
    }
}

/// The runs of letters in lower case, with `myTable` as two.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for mark in text.chars() {
        if previous.is_lowercase() && mark.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(mark.to_lowercase());
        previous = mark;
    }
    spaced
        .split(|mark: char| !mark.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// The problem's own page is in Korean.
fn role(word: &str) -> Option<Role> {
    match word {
        "board" | "gameboard" | "holes" | "보드" => Some(Role::Board),
        "table" | "pieces" | "테이블" => Some(Role::Table),
        _ => None,
    }
}

/// The roles that a text speaks of in turn; `table of pieces` is one.
fn roles(text: &str) -> Vec<Role> {
    words(text)
        .iter()
        .filter_map(|word| role(word))
        .dedup()
        .collect()
}

/// The lines of a label, the nearest to its grid first.
fn lines(label: &str) -> impl Iterator<Item = &str> {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    label
        .rsplit(['\n', '\r'])
        .filter(move |line| line.contains(char::is_alphabetic) && !is_fence(line))
}

/// The only role on the line before a grid, which may be a mere mention.
fn mentioned(label: &str) -> Option<Role> {
    roles(lines(label).next()?).into_iter().exactly_one().ok()
}

/// The role of the variable or key that a grid is given to, or else of a title.
fn named(label: &str) -> Option<Role> {
    let assigns = |line: &str| ["=", "\":", "':"].iter().any(|sign| line.contains(sign));
    if lines(label).next().is_some_and(assigns)
        && let Some(role) = mentioned(label)
    {
        return Some(role);
    }
    lines(label).find_map(titled)
}

/// The role of a title: a name, with at most one word before it.
fn titled(line: &str) -> Option<Role> {
    match words(line).as_slice() {
        [name] => role(name),
        [first, name] if first != "return" && !line.contains(['(', '=']) => {
            role(name).filter(|&role_of_name| role(first).is_none_or(|it| it == role_of_name))
        }
        _ => None,
    }
}

/// The first role in the head of a table or a function, which lists both, each as an item.
fn first_listed(line: &str) -> Option<Role> {
    let items: Vec<Vec<Role>> = line.split([',', '|', '\t']).map(roles).collect();
    let [first, second] = items.concat()[..] else {
        return None;
    };
    let is_bare = line
        .split_whitespace()
        .take(2)
        .all(|word| roles(word).len() == 1);
    let are_adjacent = items
        .windows(2)
        .any(|pair| pair.iter().all(|item| item.len() == 1));
    let is_prose = line
        .split_whitespace()
        .any(|word| word.eq_ignore_ascii_case("the"));
    let is_list = is_bare || (are_adjacent && !is_prose);
    (is_list && first != second).then_some(first)
}
