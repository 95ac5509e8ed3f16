//! The exact search, over the centres of cells and eight headings.
//!
//! | step | method |
//! |---|---|
//! | the cells that a move sweeps | the outline is drawn at moments of the move |
//! | where each move fits | `Mask::eroded`, once for the whole map |
//! | the heuristic | a field over the cells that the turning point can pass, plus the fewest turns |
//! | the search | `dense_astar` |

mod free_space;
mod pose;
mod prices;
mod space;
mod swept_area;
mod turn_bound;

pub use pose::{GridPose, Motion};
pub use space::PoseLattice;
