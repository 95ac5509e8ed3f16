//! Code is not run, so a list is refused if code around it may change it: a method, an operator, a
//! call that turns, flips or reshapes, or a later assignment.

use hashbrown::HashSet;

use super::lexer::{Lexeme, Token, is_name_part, is_number_type, names};
use crate::text::error::{Cause, Parsed};
use crate::text::lines::{after, lines, offset, prefix, suffix};

/// Whether a call of this name only builds a list, as `arrayOf`, `List.of` and `vec!` do.
pub(super) fn builds_a_list(name: &str) -> bool {
    const PARTS: [&str; 8] = [
        "array", "list", "vec", "seq", "tuple", "matrix", "tensor", "rbind",
    ];
    let lower = name.to_lowercase();
    let is_builder = PARTS.iter().any(|part| lower.contains(part))
        || matches!(lower.rsplit('.').next(), Some("c" | "from" | "of"));
    is_builder && !is_named_after_a_change(name)
}

fn is_named_after_a_change(name: &str) -> bool {
    const STEMS: [&str; 17] = [
        "flip", "rotat", "rot9", "transpos", "revers", "reshap", "resiz", "mirror", "invert",
        "negat", "swap", "sort", "shuffl", "repeat", "permut", "flatten", "logical",
    ];
    const WORDS: [&str; 10] = [
        "t", "map", "zip", "rev", "rot", "not", "pad", "roll", "tile", "turn",
    ];
    let lower = name.to_lowercase();
    let function = lower.rsplit('.').next().unwrap_or_default();
    STEMS.iter().any(|stem| function.contains(stem)) || WORDS.contains(&function)
}

/// Any other call, such as `solution(…)`, is taken to receive a list as it is written.
fn call_changes(name: &str) -> bool {
    const ARRAY_LIBRARIES: [&str; 7] =
        ["np.", "numpy.", "jnp.", "torch.", "tf.", "cv2.", "ndimage."];
    let is_library = ARRAY_LIBRARIES
        .iter()
        .any(|library| name.starts_with(library));
    is_named_after_a_change(name) || is_library && !builds_a_list(name) && !is_number_type(name)
}

/// What stands before a bracket and would change a grid in it, as in `1 - [` or `flipud(`.
/// The latest token comes first.
pub(super) fn change_before<'t>(recent: &[Lexeme<'t>], opens_a_call: bool) -> Option<&'t str> {
    let (last, earlier) = recent.split_first()?;
    let changes = match last.token {
        Token::Word if builds_a_list(last.text) => return change_before(earlier, false),
        Token::Word if last.text == "in" => earlier.iter().any(|it| it.text == "for"),
        Token::Word => opens_a_call && call_changes(last.text),
        Token::Operator => match last.text {
            "~" | "!" | "+" => true,
            "-" | "*" | "/" | "%" | "^" | "==" => has_left_operand(earlier),
            _ => false,
        },
        _ => false,
    };
    changes.then_some(last.text)
}

/// Tells arithmetic from a bullet, and from the dash in `Example 1 - [`.
fn has_left_operand(recent: &[Lexeme<'_>]) -> bool {
    match recent {
        [last, ..] if last.token == Token::Key => last.text != ":",
        [last, before, ..] if last.token == Token::Word => {
            let is_number = last.text.starts_with(|mark: char| mark.is_ascii_digit());
            matches!(before.token, Token::Key | Token::Open(_))
                || is_number && before.token != Token::Word
        }
        _ => false,
    }
}

/// Whether the code that follows a list, from its `next` token on, changes it. What a call such as
/// `solution(…)` returns is no list, so that may be compared.
pub(super) fn changes_after(
    next: Lexeme<'_>,
    ahead: &str,
    is_outermost: bool,
    is_call: bool,
) -> bool {
    const OPERATORS: [&str; 13] = [
        "==", "!=", "<=", ">=", "<", ">", "^", "&", "%", "/", "-", "@", ".*",
    ];
    let has_number_operand = OPERATORS
        .iter()
        .find_map(|operator| ahead.strip_prefix(operator))
        .is_some_and(starts_with_a_value);
    match next.token {
        Token::Method => true,
        Token::Operator if matches!(next.text, "*" | "+") => true,
        Token::Operator if next.text == "'" => is_outermost,
        Token::Word if next.text == "for" || ahead.starts_with(".'") => true,
        _ => has_number_operand && !is_call,
    }
}

fn starts_with_a_value(code: &str) -> bool {
    let code = code.trim_start_matches(' ');
    let word = code
        .split(|mark| !is_name_part(mark))
        .next()
        .unwrap_or_default();
    word.starts_with(|mark: char| mark.is_ascii_digit())
        || word.eq_ignore_ascii_case("true")
        || word.eq_ignore_ascii_case("false")
}

/// Whether a method of a string leaves its characters as they are.
pub(super) fn keeps_a_string(method: &str) -> bool {
    matches!(
        method,
        ".toCharArray" | ".to_string" | ".to_owned" | ".into"
    )
}

/// The names that the code right before a list may be giving it.
pub(in crate::text) fn variables_declared(before: &str) -> impl Iterator<Item = &str> {
    let line = suffix(before.trim_end(), 256)
        .rsplit(['\n', '\r'])
        .next()
        .unwrap_or(before);
    let assigned = line.rsplit_once('=').or_else(|| line.rsplit_once("<-"));
    let left = assigned.map_or(line, |(left, _)| left);
    // A colon follows the name in `let b: T`, and precedes it in `Input: b`.
    left.split(": ").filter_map(last_name)
}

/// The name that a declaration such as `int board[3][4]` ends with.
fn last_name(declaration: &str) -> Option<&str> {
    let word = declaration
        .trim_end_matches([' ', ':', '{'])
        .rsplit(' ')
        .next()?;
    let unsubscripted = word.split('[').next()?;
    names(unsubscripted)
        .last()
        .filter(|name| unsubscripted.ends_with(name))
}

/// Refuses code below a list that may change one of its `variables`. The variable of a loop over one
/// of them is a row, and joins them.
pub(in crate::text) fn refuse_later_changes<'t>(
    code: &'t str,
    variables: &mut HashSet<&'t str>,
) -> Parsed<'t, ()> {
    for line in lines(code) {
        let line = line.split("//").next().unwrap_or(line);
        let line = line.split('#').next().unwrap_or(line).trim();
        if is_method_call(line) {
            return Err(Cause::Shorthand.at(line));
        }
        for name in names(line) {
            if !variables.contains(name) {
                continue;
            }
            let before = suffix(&line[..offset(line, name)], 64).trim_end();
            if is_changed(before, prefix(after(line, name), 256)) {
                return Err(Cause::Shorthand.at(name));
            }
            if line.starts_with("for") {
                variables.extend(loop_variable(before));
            }
        }
    }
    Ok(())
}

/// Whether the variable between these two pieces of code is assigned to, has a method called, or
/// is handed to a call that changes it.
fn is_changed(before: &str, ahead: &str) -> bool {
    let call = before.strip_suffix('(').map(callee);
    // In `solve(grid=grid)` nothing is assigned.
    let is_keyword = call.is_some() && ahead.starts_with('=');
    let ahead = past_subscripts(ahead);
    assigns(ahead) && !is_keyword
        || is_method_call(ahead)
        || call.is_some_and(call_changes)
        || before == "del"
}

/// The `row` of `for row in`, `for (const row of` and `for (auto& row :`.
fn loop_variable(head: &str) -> Option<&str> {
    let declaration = [" in", " of", " :"]
        .iter()
        .find_map(|link| head.strip_suffix(link))?;
    names(declaration).last()
}

/// The name, with its dots, that the code ends with.
fn callee(code: &str) -> &str {
    code.rsplit(|mark| !is_name_part(mark) && mark != '.')
        .next()
        .unwrap_or(code)
}

fn past_subscripts(code: &str) -> &str {
    let mut depth = 0_usize;
    for (at, mark) in code.char_indices() {
        match mark {
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            _ if depth > 0 || mark == ' ' => {}
            _ => return &code[at..],
        }
    }
    ""
}

fn assigns(code: &str) -> bool {
    if ["++", "--", "<-"]
        .iter()
        .any(|operator| code.starts_with(operator))
    {
        return true;
    }
    let code = code.trim_start_matches(['+', '-', '*', '/', '%', '^', '|', '&', ':']);
    code.starts_with('=') && !code.starts_with("==") && !code.starts_with("=>")
}

/// Whether the code starts with a transposition, or a method that does more than tell a length.
fn is_method_call(code: &str) -> bool {
    let Some(rest) = code
        .strip_prefix('.')
        .filter(|rest| rest.starts_with(char::is_alphabetic))
    else {
        return false;
    };
    let method = names(rest).next().unwrap_or(rest);
    method == "T" || after(rest, method).starts_with('(') && !matches!(method, "len" | "size")
}
