//! Routes, held to a brute force and to each other.

mod brute_force;
mod engines;
mod rules;

use grid_core::{Mask, Search};
use robot::{Engine, Robot, Router};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Bfs, Engine::AStar, Engine::Wavefront];

fn map(rows: &str) -> Mask {
    Mask::from_slashed(rows).unwrap()
}

fn robot(map: Mask, body: &str) -> Robot {
    Robot::builder(map)
        .body(body.parse().unwrap())
        .build()
        .unwrap()
}

/// The steps that one engine finds, by a plan that replays.
fn steps_by(engine: Engine, robot: &Robot) -> Option<usize> {
    match Router::new(robot).engine(engine).route().into_plan() {
        Ok(plan) => {
            let replayed = Search::new(robot).replay(plan.moves());
            assert_eq!(replayed.as_ref(), Ok(&plan), "{engine}");
            Some(plan.len())
        }
        Err(failure) => {
            assert_eq!(failure.limit(), None);
            None
        }
    }
}

/// The steps that every engine finds.
fn steps(robot: &Robot) -> Option<usize> {
    let found = ENGINES.map(|engine| steps_by(engine, robot));
    assert_eq!(found, [found[0]; 4], "{robot:?}");
    found[0]
}
