//! The general engines beside plain use of pathfinding, on the same moves.

use benches::domino::{Domino, Flat};
use benches::eight::Eight;
use benches::{maps, race, report};
use grid_core::search::Report;
use grid_core::{Pos, Search};
use robot::Robot;

fn steps<S, M>(report: Report<S, M>) -> Option<usize> {
    report.into_plan().ok().map(|plan| plan.len())
}

fn main() {
    let mut map = maps::scattered(1024, 0.2);
    let (domino, robot) = (Domino::new(&map), Robot::builder(map.clone()).build().unwrap());
    let [peer, bfs, dense, dense_robot] = race([
        &mut || domino.bfs(),
        &mut || steps(Search::new(&domino).bfs()),
        &mut || steps(Search::new(&domino).dense()),
        &mut || steps(Search::new(&robot).dense()),
    ]);
    report("Search::bfs / bfs", bfs, peer);
    report("Search::dense / bfs", dense, peer);
    report("Search::dense on robot::Robot / bfs", dense_robot, peer);

    let [peer, ours] = race([&mut || domino.astar(), &mut || steps(Search::new(&domino).astar())]);
    report("Search::astar / astar", ours, peer);

    let [peer, ours] =
        race([&mut || Eight.bfs_reach(), &mut || Search::new(&Eight).explore_states().unwrap().len()]);
    report("Search::explore_states / bfs_reach, 8-puzzle", ours, peer);

    for name in ["Search::bidirectional / bfs_bidirectional", "the same, the start walled in"] {
        let domino = Domino::new(&map);
        let [peer, ours] = race([&mut || domino.bidirectional(), &mut || {
            steps(Search::new(&Flat(&domino)).bidirectional())
        }]);
        report(name, ours, peer);
        for along in 0..4 {
            map.set(Pos::new(3, along), true);
            map.set(Pos::new(along, 3), true);
        }
    }
}
