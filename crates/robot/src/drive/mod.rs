//! A cheap route for a wheeled robot that drives along its heading.
//!
//! ```
//! use robot::drive::{Driver, Footprint, MapFrame, Vehicle};
//!
//! let map = "........\n".repeat(8).parse()?;
//! let vehicle = Vehicle::builder(map, Footprint::rectangle(0.3, 0.2))
//!     .frame(MapFrame::new(0.1, [0.0, 0.0]))
//!     .start([0.2, 0.2], 0.0)
//!     .goal([0.6, 0.5], None)
//!     .build()?;
//! let trajectory = Driver::new(&vehicle).drive()?;
//! assert_eq!(format!("{:.3} m", trajectory.length()), "0.500 m");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Places and lengths are in the units of the [`MapFrame`]: x to the right, y up, and headings in
//! degrees counterclockwise from x. At no moment may the body overlap a solid cell or leave the
//! map; touching is allowed.
//!
//! | the vehicle | its moves | its route | method |
//! |---|---|---|---|
//! | by default | straight runs, and turns on the spot by any angle | cheap | hybrid A*, then shortcuts |
//! | with a [`turning_radius`](VehicleBuilder::turning_radius) | straight runs and arcs | cheap | the same, with Reeds–Shepp and Dubins curves |
//! | on the [`lattice`](VehicleBuilder::lattice) | one cell ahead or back, and turns of 45° | the cheapest | `dense_astar` on a [`PoseLattice`] |

mod builder;
mod driver;
mod error;
mod footprint;
mod frame;
mod free;
mod geometry;
mod lattice;
mod leg;
mod obstacles;
mod outline;
mod picture;
mod steering;
mod trajectory;
mod vehicle;

pub use builder::VehicleBuilder;
pub use driver::{Driver, NoTrajectory};
pub use error::VehicleError;
pub use footprint::Footprint;
pub use frame::MapFrame;
pub use lattice::{GridPose, Motion, PoseLattice};
pub use picture::Scene;
pub use trajectory::{Trajectory, Waypoint};
pub use vehicle::Vehicle;
