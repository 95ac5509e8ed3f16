//! What a release stored with serde opens whole.
//!
//! `version1.json` was written by commit 8f7adf3, and `version2.json` by b894a3e. Never edit them.

use grid_core::lattice::Place;
use grid_core::regions::Components;
use grid_core::search::Report;
use grid_core::{
    Connectivity, Direction, Grid, Limit, Mask, Offset, Outcome, Pos, Rect, Regions, Symmetry,
};
use polyomino::{Filling, Freedom, Polyomino, Tiling, fill};
use robot::drive::{GridPose, Motion, Trajectory};
use robot::fleet::Schedule;
use robot::{Body, Robot, Route};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The stored value of this name, which must lose nothing when it is stored again.
fn open<T: Serialize + DeserializeOwned>(name: &str) -> T {
    let versions = [include_str!("version1.json"), include_str!("version2.json")];
    let versions = versions.map(|text| serde_json::from_str::<Value>(text).unwrap());
    let stored = versions.iter().find_map(|all| all.get(name)).unwrap();
    let value: T = serde_json::from_str(&stored.to_string()).unwrap();
    assert_eq!(&serde_json::to_value(&value).unwrap(), stored, "{name}");
    value
}

#[test]
fn grids_and_geometry() {
    let mask: Mask = open("mask");
    assert_eq!(mask.to_string(), "..#.\n..##\n#...");
    assert_eq!(open::<Components>("components"), mask.open().components());
    assert_eq!(open::<Grid<char>>("grid").to_string(), "ab\ncd");
    let (rect, offset, symmetry, connectivity): (Rect, Offset, Symmetry, Connectivity) =
        open("geometry");
    assert_eq!(
        (rect.corner + offset, symmetry, connectivity),
        (Pos::new(0, 4), Symmetry::new(3, true), Connectivity::Eight)
    );
}

#[test]
fn searches() {
    let report: Report<Place, Direction> = open("report");
    assert_eq!(report.into_plan().unwrap().moves(), [Direction::Right]);
    let outcomes: Vec<Outcome<u8, u8>> = open("outcomes");
    assert_eq!(
        outcomes[..2],
        [Outcome::Unsolvable, Outcome::Stopped(Limit::States)]
    );
}

#[test]
fn pieces() {
    let board = open("mask");
    let table = open("table");
    assert_eq!(
        open::<Filling>("filling"),
        fill(&board, &table, Freedom::Free)
    );
    assert_eq!(
        open::<(Polyomino, [Freedom; 3])>("shape").0.letter(),
        Some('F')
    );
    assert_eq!(open::<Tiling>("tiling").placements().len(), 3);
}

#[test]
fn routes() {
    let robot = Robot::builder("....\n....\n#...".parse().unwrap())
        .body(open::<Body>("body"))
        .build()
        .unwrap();
    let plan = open::<Route>("route").into_plan().unwrap();
    assert_eq!(
        grid_core::Search::new(&robot).replay(plan.moves()),
        Ok(plan)
    );
}

#[test]
fn schedules_and_drives() {
    assert_eq!(open::<Schedule>("schedule").cost(), 8);
    assert_eq!(open::<Trajectory>("trajectory").waypoints().len(), 8);
    let drive: Report<GridPose, Motion> = open("drive");
    assert_eq!(drive.plan().unwrap().moves()[0], Motion::Backward);
}
