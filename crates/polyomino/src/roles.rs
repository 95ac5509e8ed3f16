//! Which of two grids in one file is the board.

use grid_core::text::Sheet;

/// Why the grids of a text are not a board and a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoleError {
    /// There are this many grids instead of two.
    #[error("found {0} grid{s}, but a board and a table are needed", s = if *.0 == 1 { "" } else { "s" })]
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

/// The runs of letters, with `myTable` as two.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, mark) in std::iter::once(' ').chain(text.chars()).zip(text.chars()) {
        spaced.extend((before.is_lowercase() && mark.is_uppercase()).then_some(' '));
        spaced.extend(mark.to_lowercase());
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
        "board" | "gameboard" | "보드" => Some(Role::Board),
        "table" | "테이블" => Some(Role::Table),
        _ => None,
    }
}

fn roles(text: &str) -> Vec<Role> {
    words(text).iter().filter_map(|word| role(word)).collect()
}

/// The lines of a label, the nearest to its grid first.
fn lines(label: &str) -> impl Iterator<Item = &str> {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    label
        .rsplit(['\n', '\r'])
        .filter(move |line| line.contains(char::is_alphabetic) && !is_fence(line))
}

/// The only name on the line before a grid, which may be a mere mention.
fn mention(label: &str) -> Option<Role> {
    let roles = roles(lines(label).next()?);
    roles
        .first()
        .copied()
        .filter(|first| roles.iter().all(|role| role == first))
}

/// The variable or key that a grid is given to, or a title that is a name with at most one word before it.
fn name(label: &str) -> Option<Role> {
    let title = |line: &str| match words(line).as_slice() {
        [name] => role(name),
        [first, name]
            if first != "return" && role(first).is_none() && !line.contains(['(', '=']) =>
        {
            role(name)
        }
        _ => None,
    };
    let assigns = |line: &str| line.contains('=') || line.contains("\":") || line.contains("':");
    mention(label)
        .filter(|_| lines(label).next().is_some_and(assigns))
        .or_else(|| lines(label).find_map(title))
}

/// The first name in the head of a table or a function, which lists both, each in an item of its own.
fn first_listed(label: &str) -> Option<Role> {
    lines(label).find_map(|line| {
        let items: Vec<Vec<Role>> = line.split([',', '|', '\t']).map(roles).collect();
        let is_bare = line
            .split_whitespace()
            .take(2)
            .all(|word| roles(word).len() == 1);
        let is_listed = is_bare
            || items
                .windows(2)
                .any(|pair| pair.iter().all(|item| item.len() == 1))
                && !is_prose(line);
        match items.concat()[..] {
            [first, second] if first != second && is_listed => Some(first),
            _ => None,
        }
    })
}

fn is_prose(line: &str) -> bool {
    line.split_whitespace()
        .any(|word| word.eq_ignore_ascii_case("the"))
}

/// The board and the table among the grids of one text: the board is first, unless their names say otherwise.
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
    let [first, second] =
        <[Sheet; 2]>::try_from(sheets).map_err(|sheets| RoleError::Count(sheets.len()))?;
    let table_first = match (name(&first.label), name(&second.label)) {
        (Some(a), Some(b)) if a == b => return Err(RoleError::SameName),
        (_, Some(second)) => second == Role::Board,
        (Some(first), None) => first == Role::Table,
        (None, None) => {
            first_listed(&first.label) == Some(Role::Table)
                || [&first, &second].map(|sheet| mention(&sheet.label))
                    == [Some(Role::Table), Some(Role::Board)]
        }
    };
    Ok(if table_first {
        [second, first]
    } else {
        [first, second]
    })
}
