//! Code that makes a list another grid than the one written: an operator, a call, or a later change.

use hashbrown::HashSet;

use super::lexer::{Token, is_name_part, is_number_type};
use crate::text::cell::Cell;
use crate::text::reading::Notebook;
use crate::text::{NoteKind, Sheet};

/// Whether a call of this name builds a list, as `arrayOf`, `List.of`, `np.array` and `vec!` do.
pub(super) fn builds_a_list(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = [
        "array", "list", "vec", "seq", "tuple", "matrix", "tensor", "rbind",
    ];
    parts.iter().any(|part| name.contains(part))
        || matches!(name.rsplit('.').next(), Some("c" | "from" | "of"))
}

/// Whether a method usually leaves the cells as they are. It gets a warning, and any other is refused.
fn converts(method: &str) -> bool {
    let starts = [
        "to", "into", "as", "iter", "chars", "split", "map", "collect", "copy", "clone",
    ];
    starts.iter().any(|start| method.starts_with(start))
        && (!method.ends_with("ed") || method.contains('_'))
}

/// What stands before a bracket and would change a grid in it, as in `1 - [`, `~array(` or `np.rot90(`.
pub(super) fn before<'t>(recent: &[(Token, &'t str)], bracket: &str) -> Option<&'t str> {
    match *recent {
        [(Token::Word, name), ref earlier @ ..] if builds_a_list(name) => before(earlier, ""),
        [(Token::Word, name), ..] if bracket == "(" => {
            let is_library = name.starts_with("np.") && !is_number_type(name);
            (is_library || ["transpose", "zip", "reversed"].contains(&name)).then_some(name)
        }
        [(Token::Operator, sign @ ("~" | "!" | "+")), ..] => Some(sign),
        // After a word, as in `Example 1 - [`, the number is no operand.
        [
            (Token::Operator, sign @ ("-" | "*" | "^" | "==")),
            (Token::Word, number),
            (earlier, _),
            ..,
        ] => (number.starts_with(|mark: char| mark.is_ascii_digit()) && earlier != Token::Word)
            .then_some(sign),
        _ => None,
    }
}

/// Whether this token, right after a list, changes it. `ahead` is the text from the token on.
pub(super) fn after(token: Token, word: &str, ahead: &str, at_top: bool, is_call: bool) -> bool {
    // A comparison with a cell, as in `== 0`, is made for every cell.
    let operand = ["==", "!=", "<=", ">=", "<", ">", "^"]
        .iter()
        .find_map(|sign| ahead.strip_prefix(sign));
    let operand =
        operand.and_then(|rest| rest.trim_start().split(|mark| !is_name_part(mark)).next());
    match token {
        _ if !is_call
            && operand
                .and_then(Cell::of_word)
                .is_some_and(|cell| !cell.is_mark()) =>
        {
            true
        }
        Token::Operator => ["*", "+"].contains(&word) || word == "'" && at_top,
        Token::Word => word == "for" || ahead.starts_with(".'"),
        _ => token == Token::Method && !converts(&word[1..]),
    }
}

/// Warns of each statement that assigns to a grid's variable, or calls a method of it.
pub(crate) fn note_changes(text: &str, sheets: &[Sheet], notebook: &mut Notebook<'_>) {
    let declarations = sheets
        .iter()
        .filter_map(|sheet| sheet.label.lines().last()?.rsplit_once('='));
    let declared = declarations.filter_map(|(left, _)| {
        left.split(": ")
            .next()?
            .trim_end_matches([' ', ':'])
            .rsplit(' ')
            .next()
    });
    let variables: HashSet<&str> = declared
        .filter_map(|name| name.split('[').next())
        .filter(|name| !name.is_empty())
        .collect();
    for statement in text
        .split(['\n', '\r', ';'])
        .take_while(|_| !variables.is_empty())
        .map(str::trim)
    {
        let (name, rest) =
            statement.split_at(statement.find(|mark| !is_name_part(mark)).unwrap_or(0));
        let code = rest
            .split('#')
            .next()
            .filter(|_| variables.contains(name))
            .unwrap_or_default()
            .replace("==", "");
        // Putting it into another kind of list is harmless, and so is a method that is given code to run.
        let is_harmless = match code.split_once('=') {
            _ if code.contains("[[")
                || code.contains("{{")
                || code.ends_with(['[', '{', '(', ',']) =>
            {
                continue;
            }
            Some((_, value)) if value.starts_with('>') => true,
            Some((left, value)) if left.trim().is_empty() => {
                let call = value
                    .split_once('(')
                    .filter(|_| !value.contains(['-', '~', '*', '+', ':', '<', '>', 'T']));
                if !value
                    .split(|mark| !is_name_part(mark))
                    .any(|word| word == name)
                {
                    continue;
                }
                call.is_some_and(|(call, _)| {
                    builds_a_list(call) || call.rsplit('.').next().is_some_and(converts)
                })
            }
            Some((left, _)) if left.starts_with('[') || "+-*^|&".contains(left.trim()) => false,
            _ if code.starts_with(['.', '[']) && code.contains('(') => {
                code.contains("->") || code.contains('|')
            }
            _ => continue,
        };
        notebook.warn(statement, NoteKind::Code, !is_harmless);
    }
}
