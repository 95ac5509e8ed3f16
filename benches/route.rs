//! The wavefront and `auto` beside pathfinding. Our times include preparing the body's rules and the map's tiles.

use benches::domino::Domino;
use benches::{maps, race, report};
use grid_core::Mask;
use robot::{Body, Engine, Robot, Router};

fn steps(map: &Mask, body: &Body, engine: Engine) -> Option<usize> {
    let robot = Robot::builder(map.clone())
        .body(body.clone())
        .build()
        .unwrap();
    Router::new(&robot)
        .engine(engine)
        .route()
        .into_plan()
        .ok()
        .map(|plan| plan.len())
}

fn main() {
    for (name, map) in maps::all(1024) {
        let (domino, body) = (Domino::new(&map), Body::default());
        let [bfs, wavefront, astar, auto] = race([
            &mut || domino.bfs(),
            &mut || steps(&map, &body, Engine::Wavefront),
            &mut || domino.astar(),
            &mut || steps(&map, &body, Engine::Auto),
        ]);
        report(&format!("{name}: wavefront / bfs"), wavefront, bfs);
        report(
            &format!(
                "{name}: auto / {}",
                if astar < bfs { "astar" } else { "bfs" }
            ),
            auto,
            astar.min(bfs),
        );
    }
    // pathfinding's bfs needs these bodies' rules too, so here the peer is `Engine::Bfs`.
    let square = |side: usize| vec!["#".repeat(side); side].join("/");
    for (name, shape, side, solid) in [
        ("L", "#./#./##".into(), 1024, 0.02),
        ("5x5", square(5), 512, 0.004),
        ("16x16", square(16), 256, 0.0004),
    ] {
        let (map, body) = (maps::littered(side, solid, 32, 1), shape.parse().unwrap());
        let [bfs, wavefront, auto] = race([
            &mut || steps(&map, &body, Engine::Bfs),
            &mut || steps(&map, &body, Engine::Wavefront),
            &mut || steps(&map, &body, Engine::Auto),
        ]);
        report(
            &format!("{name} on {side}x{side}: wavefront / bfs"),
            wavefront,
            bfs,
        );
        report(&format!("{name} on {side}x{side}: auto / bfs"), auto, bfs);
    }
}
