//! Layers wide enough for shards and threads, against one table and against pathfinding.

use grid_core::search::Moves;
use grid_core::{BigUint, Limit, Limits, Outcome, Search, StateSpace, Successors, search};
use itertools::Itertools;

use crate::batches::{NODES, Tangle};

#[test]
fn sharded_layers_are_those_of_one_table() {
    let tangle = Tangle { seed: 2, most: 2 };
    let reference = Search::new(&tangle).explore().unwrap();
    let reference = reference.layers();
    assert!(reference.counts().iter().any(|&count| count > 20_000));

    let sharded = Search::new(&tangle).explore_states().unwrap();
    assert_eq!(sharded.counts(), reference.counts());
    for node in 0..NODES {
        assert_eq!(sharded.distance(&node), reference.distance(&node));
    }

    for layer in reference.iter().skip(10).step_by(3) {
        let goal = layer[layer.len() / 2];
        let search = || Search::new(&tangle).goal(move |&node| node == goal);
        let report = search().shortest();
        let plan = report.plan().unwrap();
        assert_eq!(Some(plan.len()), reference.distance(&goal));
        assert_eq!((plan.start(), plan.end()), (&0, &goal));

        let within = |states| search().limits(Limits::new().max_states(states)).shortest();
        assert_eq!(within(report.stats.states).outcome, report.outcome);
        let stopped = within(report.stats.states - 1);
        assert_eq!(stopped.outcome, Outcome::Stopped(Limit::States));
    }
}

#[test]
fn a_sharded_walk_that_is_stopped_keeps_its_complete_layers() {
    let tangle = Tangle { seed: 2, most: 2 };
    let counts = Search::new(&tangle).explore_states().unwrap().counts();
    for (limits, limit) in [
        (Limits::new().max_states(90_000), Limit::States),
        (Limits::new().max_memory(2 << 20), Limit::Memory),
    ] {
        let layers = Search::new(&tangle).limits(limits).explore_until_stopped();
        assert_eq!(layers.stopped(), Some(limit));
        assert!(layers.len() > 20_000 && counts.starts_with(&layers.counts()));
    }
}

/// Layers of one width, which makes the shards give up sweeps for tables.
///
/// A state is a layer and a place in it. Its moves lead twice to the next layer, and to two earlier ones.
struct Tube;

impl Tube {
    const WIDTH: u32 = 20_000;
    const LAST: u32 = 80;
}

impl StateSpace for Tube {
    type State = (u32, u32);
    type Move = ();

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }
    fn is_goal(&self, &(layer, place): &(u32, u32)) -> bool {
        layer == Self::LAST && place % 1000 == 999
    }
    fn successors(&self, &(layer, place): &(u32, u32), next: &mut Successors<(), (u32, u32)>) {
        if layer < Self::LAST {
            next.push((), (layer + 1, 2 * place % Self::WIDTH));
            next.push((), (layer + 1, (2 * place + 1) % Self::WIDTH));
        }
        for earlier in [layer / 2, layer.saturating_sub(2)] {
            next.push((), (earlier, place % (1 << earlier.min(15))));
        }
    }
}

#[test]
fn shards_that_have_built_tables_agree_with_one_table() {
    let reference = Search::new(&Tube).explore().unwrap();
    let sharded = Search::new(&Tube).explore_states().unwrap();
    assert_eq!(sharded.counts(), reference.layers().counts());
    for (layer, states) in (0..).zip(sharded.iter()) {
        assert!(states.iter().all(|state| state.0 == layer));
        assert!(states.iter().all_unique());
    }

    let report = Search::new(&Tube).shortest();
    assert_eq!(report.plan().unwrap().len(), Tube::LAST as usize);

    #[cfg(feature = "rayon")]
    {
        let parallel = Search::new(&Tube).par_explore_states().unwrap();
        assert!(parallel.iter().eq(sharded.iter()));
        assert_eq!(Search::new(&Tube).par_shortest().outcome, report.outcome);
    }
}

/// A layer of 2^16 numbers leads to one of them, then along a corridor, and then to 2^16 again.
#[test]
fn a_sharded_census_counts_the_routes_through_a_bottleneck() {
    let hourglass = search::from_fn((0_u32, 0_u32), |&(layer, place)| {
        let places = match layer {
            0..16 | 40..56 => vec![2 * place, 2 * place + 1],
            16..40 | 56 => vec![0; 3],
            _ => Vec::new(),
        };
        places.into_iter().map(move |place| ((layer + 1, place), 1))
    });
    let search = hourglass.goal(|&(layer, _)| layer == 57);
    let census = search.census(Moves::Onward).unwrap();
    assert_eq!(census.counts().iter().sum::<usize>(), (1 << 18) + 22);
    let routes = BigUint::from(3_u8).pow(25) << 32;
    assert_eq!(census.shortest_plan_count(), routes);
}

/// A binary tree, in which each leaf has `moves` moves to the node 0.
fn funnel(
    is_leaf: impl Fn(u32) -> bool + Sync,
    moves: usize,
) -> impl StateSpace<State = u32> + Sync {
    search::from_fn(1_u32, move |&node| {
        let nodes = if is_leaf(node) {
            vec![0; moves]
        } else {
            vec![2 * node, 2 * node + 1]
        };
        nodes.into_iter().map(|node| (node, 1))
    })
}

#[test]
fn repeats_that_all_fall_to_one_shard_take_no_lasting_memory() {
    let funnel = funnel(|node| node >= 1 << 16, 6);
    let search = Search::new(&funnel).limits(Limits::new().max_memory(32 << 20));
    assert_eq!(search.explore_states().unwrap().len(), 1 << 17);
}

/// The moves from the root of a [`funnel`] to the node 2^17, on 16 threads and in 24 MB.
#[cfg(feature = "rayon")]
fn moves_in_little_memory(funnel: &(impl StateSpace<State = u32> + Sync)) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(16);
    pool.build().unwrap().install(|| {
        let search = Search::new(funnel).goal(|&node| node == 1 << 17);
        let report = search
            .limits(Limits::new().max_memory(24 << 20))
            .par_shortest();
        report.plan().unwrap().len()
    })
}

#[cfg(feature = "rayon")]
#[test]
fn many_threads_do_not_use_up_a_small_memory_limit() {
    assert_eq!(moves_in_little_memory(&funnel(|_| false, 0)), 17);
}

#[cfg(feature = "rayon")]
#[test]
fn a_goal_counts_though_later_states_of_its_round_run_out_of_memory() {
    let needed = std::sync::Mutex::new(std::collections::HashSet::new());
    let note = |node| {
        needed.lock().unwrap().insert(node);
        false
    };
    let tree = funnel(note, 0);
    let report = Search::new(&tree).goal(|&node| node == 1 << 17).shortest();
    assert_eq!(report.plan().unwrap().len(), 17);

    let crowded_after_the_goal = funnel(|node| !needed.lock().unwrap().contains(&node), 20_000);
    assert_eq!(moves_in_little_memory(&crowded_after_the_goal), 17);
}

#[test]
fn a_goal_is_met_about_as_soon_as_by_a_plain_queue() {
    let tree = search::from_fn(1_u32, |&node| [(2 * node, 1), (2 * node + 1, 1)]);
    let layer = 1 << 18;
    for goal in (layer..2 * layer).step_by(37_000) {
        let report = tree.goal(move |&node| node == goal).shortest();
        let by_queue = u64::from(goal / 2);
        assert!(report.stats.states.abs_diff(by_queue) < by_queue / 5);
    }
}

/// Each of 18 switches can be flipped, and the goal has all of them on.
#[test]
fn a_sharded_census_of_a_cube_counts_binomials_and_factorials() {
    let cube = search::from_fn(0_u32, |&bits| (0..18).map(move |bit| (bits ^ 1 << bit, 1)));
    let search = || cube.goal(|bits| bits.count_ones() == 18);
    let census = search().census(Moves::Reversible).unwrap();
    let binomials = (0..1_u32 << 18).map(u32::count_ones).counts();
    let binomials = (0..=18).map(|ones| binomials[&ones]).collect_vec();
    assert_eq!(census.counts(), binomials);
    assert_eq!(
        census.shortest_plan_count(),
        (1..=18_u32).product::<BigUint>()
    );

    #[cfg(feature = "rayon")]
    {
        let parallel = search().par_census(Moves::Reversible).unwrap();
        assert_eq!(parallel.counts(), binomials);
        assert_eq!(parallel.shortest_plan_count(), census.shortest_plan_count());
    }
}

#[cfg(feature = "rayon")]
#[test]
fn the_number_of_threads_changes_nothing() {
    for (seed, threads) in [(0, 1), (2, 2), (3, 5)] {
        let tangle = Tangle { seed, most: 20 };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.build().unwrap();
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1);
        let alone = alone.build().unwrap();

        let layers = Search::new(&tangle).explore_states().unwrap();
        let parallel = pool.install(|| Search::new(&tangle).par_explore_states());
        assert!(parallel.unwrap().iter().eq(layers.iter()));

        // Several goals, all far off, so that there are several best plans to choose from.
        let is_goal = |node: &u64| layers.distance(node) > Some(16);
        let search = || Search::new(&tangle).goal(is_goal);
        let parallel = pool.install(|| search().par_shortest());
        let plain = search().shortest();
        assert_eq!(parallel.stats.states, plain.stats.states);
        assert_eq!(parallel.plan().unwrap(), plain.plan().unwrap());

        let near = || Search::new(&tangle).goal(|node| node % 40_009 == 40_000);
        let parallel = pool.install(|| near().par_idastar());
        assert!(parallel.stats.states > 1 << 15);
        assert_eq!(
            parallel.outcome,
            alone.install(|| near().par_idastar()).outcome
        );
        assert_eq!(
            parallel.plan().unwrap().cost(),
            near().dijkstra().lower_bound()
        );

        let beam = || search().beam(3000).outcome;
        assert_eq!(pool.install(beam), alone.install(beam));
        let anytime = || {
            let report = search().limits(Limits::new().max_states(60_000)).anytime();
            (report.lower_bound(), report.stats.states, report.outcome)
        };
        assert_eq!(pool.install(anytime), alone.install(anytime));
    }
}

#[cfg(feature = "rayon")]
#[test]
fn states_that_own_heap_memory_are_met_in_the_order_of_one_table() {
    let cube = search::from_fn(Box::new(0_u32), |bits| {
        let bits = **bits;
        (0..17).map(move |bit| (Box::new(bits ^ 1 << bit), 1))
    });
    let search = || cube.goal(|bits| bits.count_ones() == 11);
    assert_eq!(search().par_shortest().outcome, search().bfs().outcome);
    let parallel = search().par_explore_states().unwrap();
    assert!(
        parallel
            .iter()
            .eq(search().explore_states().unwrap().iter())
    );
}
