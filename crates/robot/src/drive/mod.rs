//! The cheapest route for a wheeled robot that drives along its heading and turns on the spot.
//!
//! ```
//! use robot::drive::{Driver, Footprint, MapFrame, Vehicle};
//!
//! let map = "........\n".repeat(8).parse()?;
//! let vehicle = Vehicle::builder(map, Footprint::rectangle(0.3, 0.2))
//!     .frame(MapFrame::new(0.1, [0.0, 0.0]))
//!     .start([0.25, 0.25], 0.0)
//!     .goal([0.55, 0.45], None)
//!     .build()?;
//! let plan = Driver::new(&vehicle).drive().into_plan()?;
//! let trajectory = vehicle.trajectory(&plan);
//! assert_eq!(format!("{:.3} m", trajectory.length()), "0.383 m");
//! assert_eq!(trajectory.waypoints()[3].heading, 45.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Places and lengths are in the units of the [`MapFrame`]: x to the right, y up, and headings in degrees
//! counterclockwise from x. The turning point stands on the centre of a cell, at one of eight headings. A move goes
//! one cell forwards or backwards, or turns 45°. At no moment may the body overlap a solid cell or leave the map;
//! touching is allowed. *Cheapest* and *unsolvable* refer to these moves only: a body two cells wide needs a gap of three.
//!
//! | step | method |
//! |---|---|
//! | the cells that a move sweeps | the outline is drawn at moments of the move; a turn gets a margin of 0.08 cells |
//! | where each move fits | [`Mask::eroded`](grid_core::Mask::eroded), once for the whole map |
//! | the heuristic | a [`Field`](grid_core::path::Field) over the cells that the turning point can pass, plus the fewest turns |
//! | the search | `dense_astar` over (cell, heading) |

mod builder;
mod driver;
mod footprint;
mod frame;
mod free_space;
mod picture;
mod swept_area;
mod turn_bound;
mod vehicle;

pub use builder::{VehicleBuilder, VehicleError};
pub use driver::{Driver, Trajectory};
pub use footprint::Footprint;
pub use frame::{GridPose, MapFrame, Waypoint};
pub use vehicle::{Motion, Vehicle};
