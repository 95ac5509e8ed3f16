//! The wavefront and `auto` beside pathfinding. Our times include preparing the body's rules and the
//! map's tiles.

use benches::domino::Domino;
use benches::{maps, race, report};
use grid_core::Mask;
use robot::{Body, Engine, Robot, Router};

fn steps(map: &Mask, body: &Body, engine: Engine) -> Option<usize> {
    let robot = Robot::builder(map.clone())
        .body(body.clone())
        .build()
        .unwrap();
    let route = Router::new(&robot).engine(engine).route();
    route.into_plan().ok().map(|plan| plan.len())
}

fn race_domino(name: &str, map: &Mask) {
    let domino = Domino::new(map);
    let body = Body::default();
    let [bfs, wavefront, astar, auto] = race([
        &mut || domino.bfs(),
        &mut || steps(map, &body, Engine::Wavefront),
        &mut || domino.astar(),
        &mut || steps(map, &body, Engine::Auto),
    ]);
    report(&format!("{name}: wavefront / bfs"), wavefront, bfs);
    let faster = if astar < bfs { "astar" } else { "bfs" };
    report(&format!("{name}: auto / {faster}"), auto, astar.min(bfs));
}

/// pathfinding's bfs needs these bodies' rules too, so here the peer is `Engine::Bfs`.
fn race_body(name: &str, shape: &str, side: usize, share_solid: f64) {
    let map = maps::littered(side, share_solid, 32, 1);
    let body = shape.parse().unwrap();
    let [bfs, wavefront, auto] = race([
        &mut || steps(&map, &body, Engine::Bfs),
        &mut || steps(&map, &body, Engine::Wavefront),
        &mut || steps(&map, &body, Engine::Auto),
    ]);
    let name = format!("{name} on {side}x{side}");
    report(&format!("{name}: wavefront / bfs"), wavefront, bfs);
    report(&format!("{name}: auto / bfs"), auto, bfs);
}

fn main() {
    for (name, map) in maps::all(1024) {
        race_domino(name, &map);
    }
    let square = |side: usize| vec!["#".repeat(side); side].join("/");
    race_body("L", "#./#./##", 1024, 0.02);
    race_body("5x5", &square(5), 512, 0.004);
    race_body("16x16", &square(16), 256, 0.0004);
}
