//! The page on which a [`Game`](super::Game) is played.
//!
//! The script knows no rules. It names a position by the *path* to it: the index of each move made, among
//! those that were legal. It asks about paths, either of a table in the page or of the running program.

mod choices;
mod html;
mod json;
mod parts;
mod served;
mod table;
