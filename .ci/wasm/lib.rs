//! One search of each kind, for `run` to call under Node.
#![cfg(target_arch = "wasm32")]

use std::error::Error;
use std::time::Duration;

use grid_core::path::Terrain;
use grid_core::{Limit, Limits, Mask, Outcome, Pos, Size, search};
use polyomino::{Freedom, Pieces, Puzzle, Tiler};
use robot::drive::{Driver, Footprint, Vehicle};
use robot::fleet::{Fleet, Planner};
use robot::{Engine, Robot, Router};
use wasm_bindgen::prelude::wasm_bindgen;

fn solve() -> Result<String, Box<dyn Error>> {
    let map = Mask::new(Size::new(4, 4));
    let far = Pos::new(3, 3);
    let line = search::from_fn(0_i64, |&n| [(n - 2, 1), (n + 3, 1)]);
    let moves = line.goal(|&n| n == 30_000).astar().into_plan()?.len();
    let endless = line
        .goal(|_| false)
        .limits(Limits::new().timeout(Duration::from_millis(20)))
        .shortest();
    let timed_out = endless.outcome == Outcome::Stopped(Limit::Time);
    let path = Terrain::new(&map).path(Pos::ORIGIN, far)?.len();
    let dominoes = Pieces::new().with_unlimited("##".parse()?);
    let tilings = Tiler::new(&Puzzle::new(map.clone(), &dominoes, Freedom::Free)?).count()?;
    let robot = Robot::builder(map.clone()).build()?;
    let route = Router::new(&robot)
        .engine(Engine::Wavefront)
        .route()
        .into_plan()?
        .len();
    let disc = Vehicle::builder(map.clone(), Footprint::disc(0.5));
    let vehicle = disc.start([0.5, 0.5], 0.0).goal([3.5, 0.5], None).build()?;
    let drive = Driver::new(&vehicle).drive()?.length();
    let fleet = Planner::new(&Fleet::new(map, [(Pos::ORIGIN, far), (far, Pos::ORIGIN)])?)
        .optimal()?
        .cost();
    Ok(format!(
        "{moves} {timed_out} {path} {tilings} {route} {drive} {fleet}"
    ))
}

/// The answers, or an error.
#[wasm_bindgen]
#[must_use]
pub fn answers() -> String {
    solve().unwrap_or_else(|error| error.to_string())
}
