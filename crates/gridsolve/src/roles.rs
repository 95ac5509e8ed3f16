//! Which of two grids in one file is the board.

use std::path::Path;

use grid_core::Mask;
use grid_core::text::Sheet;

use crate::failure::Failure;
use crate::input::Input;
use crate::output::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Board,
    Table,
}

/// The names in a text, such as `game_board` or `gameBoard`, in order.
fn roles(text: &str) -> Vec<Role> {
    let role = |word: &str| match word.to_lowercase().as_str() {
        "board" | "gameboard" => Some(Role::Board),
        "table" => Some(Role::Table),
        _ => None,
    };
    text.split(|mark: char| !mark.is_alphabetic()).filter_map(role).collect()
}

/// A grid's own name: the only one on the last line of words before it.
fn name(label: &str) -> Option<Role> {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let line =
        label.rsplit(['\n', '\r']).find(|line| line.contains(char::is_alphabetic) && !is_fence(line))?;
    let roles = roles(line);
    roles.first().copied().filter(|first| roles.iter().all(|role| role == first))
}

/// The first name in the head of a table or a function, which lists both, each in an item of its own.
fn first_listed(label: &str) -> Option<Role> {
    label.rsplit(['\n', '\r']).find_map(|line| {
        let items: Vec<Vec<Role>> = line.split([',', '|', '\t']).map(roles).collect();
        let is_bare = line.split_whitespace().take(2).all(|word| roles(word).len() == 1);
        let is_listed = is_bare
            || items.windows(2).any(|pair| pair.iter().all(|item| item.len() == 1)) && !is_prose(line);
        match items.concat()[..] {
            [first, second] if first != second && is_listed => Some(first),
            _ => None,
        }
    })
}

fn is_prose(line: &str) -> bool {
    line.split_whitespace().any(|word| word.eq_ignore_ascii_case("the"))
}

/// Reads both from one file: the board first, unless their names say otherwise.
pub(crate) fn board_and_table(input: &mut Input<'_>, path: &Path) -> Result<(Mask, Mask), Failure> {
    let [first, second] = <[Sheet; 2]>::try_from(input.all(path)?).map_err(|sheets| {
        let found = counted(sheets.len(), "grid");
        Failure::in_file(path, format_args!("found {found}, but a board and a table are needed"))
    })?;
    let table_first = match (name(&first.label), name(&second.label)) {
        (Some(a), Some(b)) if a == b => {
            let why = "both grids have the same name; one must be the board, and one the table";
            return Err(Failure::in_file(path, why));
        }
        (_, Some(second)) => second == Role::Board,
        (own, None) => own.or_else(|| first_listed(&first.label)) == Some(Role::Table),
    };
    if table_first {
        input.note(path, "by their names, the first grid is the table and the second the board");
    }
    Ok(if table_first { (second.mask, first.mask) } else { (first.mask, second.mask) })
}
