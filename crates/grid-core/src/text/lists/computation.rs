//! Code that makes a list another grid than the one written: an operator, a call, or a later change.

use super::frame::literal;
use super::lexer::{Token, is_name_part, is_number_type};
use crate::text::lines::trim;

/// The latest tokens, the last first.
pub(super) type Recent<'t> = [(Token, &'t str); 4];

/// Whether a call of this name builds a list, as `arrayOf`, `List.of`, `np.array` and `vec!` do.
pub(super) fn builds_a_list(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = ["array", "list", "vec", "seq", "tuple", "matrix", "tensor", "rbind"];
    matches!(name.rsplit('.').next(), Some("c" | "from" | "of"))
        || parts.iter().any(|part| name.contains(part))
}

/// Whether a method leaves the cells as they are.
fn only_converts(method: &str) -> bool {
    ["to", "into", "as", "iter", "chars", "split", "map", "collect", "copy", "clone"]
        .iter()
        .any(|start| method[1..].starts_with(start))
}

/// What stands before a bracket and would change a grid in it, as in `1 - [`, `~array(` or `np.rot90(`.
pub(super) fn before<'t>(recent: &Recent<'t>, bracket: &str) -> Option<&'t str> {
    let recent = match recent[0] {
        (Token::Word, name) if builds_a_list(name) => &recent[1..],
        (Token::Word, name) if bracket == "(" => {
            let is_library = ["np.", "numpy.", "torch."].iter().any(|library| name.starts_with(library));
            let turns = ["transpose", "zip", "reversed", "rot90", "fliplr", "flipud"].contains(&name);
            return (turns || is_library && !is_number_type(name)).then_some(name);
        }
        _ => recent,
    };
    match *recent {
        [(Token::Operator, sign @ ("~" | "!" | "+")), ..] => Some(sign),
        // After a word, as in `Example 1 - [`, the number is no operand.
        [(Token::Operator, sign @ ("-" | "*" | "^" | "==")), (Token::Word, number), (earlier, _), ..] => {
            (number.starts_with(|mark: char| mark.is_ascii_digit()) && earlier != Token::Word).then_some(sign)
        }
        _ => None,
    }
}

/// Whether this token, right after a list, changes it. `ahead` is the text from the token on.
pub(super) fn after(token: Token, word: &str, ahead: &str, at_top: bool) -> bool {
    match token {
        Token::Operator => ["*", "+"].contains(&word) || word == "'" && at_top,
        Token::Word => word == "for" || ahead.starts_with(".'"),
        Token::Method => !only_converts(word),
        _ => false,
    }
}

/// Whether the text starts by comparing with a cell, as `== 0` does. After a list, that is done to every cell.
pub(super) fn compares(ahead: &str) -> bool {
    let operand = ["==", "!=", "<=", ">=", "<", ">", "^"].iter().find_map(|sign| ahead.strip_prefix(sign));
    let word = operand.and_then(|rest| rest.trim_start_matches(' ').split(|mark| !is_name_part(mark)).next());
    word.and_then(literal).is_some()
}

/// Whether `before`, the text up to a grid, ends by assigning that grid to this name.
pub(super) fn declares(before: &str, name: &str) -> bool {
    let start = before.char_indices().rev().nth(255).map_or(0, |(at, _)| at);
    let statement =
        before[start..].trim_end().rsplit(['\n', '\r']).next().and_then(|line| line.rsplit_once('='));
    let variable = |left: &str| left.split(|mark| !is_name_part(mark)).any(|word| word == name);
    !name.is_empty() && statement.is_some_and(|(left, _)| variable(left))
}

/// Whether the line changes the variable that `label`, the text before a grid, assigns that grid to.
pub(in crate::text) fn changes(label: &str, line: &str) -> bool {
    const WAYS: [&str; 16] = [
        ".append(",
        ".insert(",
        ".extend(",
        ".push",
        ".add(",
        ".pop",
        ".remove",
        ".reverse(",
        ".sort",
        ".swap",
        "+=",
        "-=",
        "*=",
        "^=",
        "|=",
        "&=",
    ];
    let line = trim(line);
    let (name, after_name) = line.split_at(line.find(|mark| !is_name_part(mark)).unwrap_or(line.len()));
    let rest = trim(without_subscripts(after_name));
    let value = rest.strip_prefix('=').filter(|value| !value.starts_with('='));
    let assigns = value.is_some_and(|value| after_name.starts_with('[') || reworks(value, name));
    (assigns || WAYS.iter().any(|way| rest.starts_with(way))) && declares(label, name)
}

fn without_subscripts(text: &str) -> &str {
    let mut depth = 0_usize;
    text.trim_start_matches(|mark| {
        let inside = depth > 0 || mark == '[';
        depth = (depth + usize::from(mark == '[')).saturating_sub(usize::from(mark == ']'));
        inside
    })
}

/// Whether an expression does more to the variable than put it into another kind of list.
fn reworks(value: &str, name: &str) -> bool {
    let value = value.split(['#', ';']).next().unwrap_or(value);
    let is_harmless =
        |call: &str| builds_a_list(call) || ["int", "copy"].iter().any(|end| call.ends_with(end));
    let calls = value.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    let mut calls = calls.filter_map(|part| part.rsplit(|mark| !is_name_part(mark)).next());
    value.split(|mark| !is_name_part(mark)).any(|word| word == name)
        && (value.contains(['-', '~', '*', '^', '+', ':', '<', '>', '!'])
            || ["==", ".T"].iter().any(|sign| value.contains(sign))
            || !calls.all(is_harmless))
}
