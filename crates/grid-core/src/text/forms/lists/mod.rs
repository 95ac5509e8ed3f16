//! Nested lists in any language: a list of cells is a row, a list of rows is a grid, and the code
//! around a grid is skipped. Brackets are kept on a stack of bounded depth, so nothing recurses.

mod bracket;
mod code;
mod lexer;
mod literal;
mod parser;

pub(in crate::text) use bracket::Row;
pub(in crate::text) use code::{refuse_later_changes, variables_declared};
pub(in crate::text) use lexer::{is_name_part, names};
pub(in crate::text) use parser::{may_start, read};
