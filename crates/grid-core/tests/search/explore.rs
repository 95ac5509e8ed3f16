use grid_core::{BigUint, Search, petgraph};

use crate::Graph;

/// ```text
/// 0 => 1 -> 3* -> 4 <-> 5      two parallel moves from 0 to 1; 3 is the goal
///  \-> 2 ->/ \-> 6 -> 0
/// ```
fn diamond() -> Graph {
    let edges = [
        (0, 1),
        (0, 1),
        (0, 2),
        (1, 3),
        (2, 3),
        (3, 4),
        (4, 5),
        (5, 4),
        (3, 6),
        (6, 0),
    ];
    Graph::new(&edges.map(|(from, to)| (from, to, 1)), 3)
}

#[test]
fn the_walk_goes_on_through_goals() {
    let space = Search::new(&diamond()).explore().unwrap();
    assert_eq!(space.layers().counts(), [1, 2, 1, 2, 1]);
    assert_eq!(
        [space.layers().distance(&5), space.layers().distance(&9)],
        [Some(4), None]
    );
    assert_eq!(
        [0, 3, 4].map(|node| space.distance_to_goal(&node)),
        [Some(2), Some(0), None]
    );
    assert_eq!(space.hardest(), Some((&6, 3)));
    assert_eq!(space.dead_ends().collect::<Vec<_>>(), [&4, &5]);
    assert_eq!(space.shortest_plan_count(), 3_u8.into());
    assert_eq!(petgraph::algo::kosaraju_scc(&space.graph()).len(), 2);
}

#[test]
fn shortest_plans_are_counted_beyond_any_machine_word() {
    let doubled: Vec<_> = (0..200)
        .flat_map(|from| [(from, from + 1, 1), (from, from + 1, 1), (from, from, 1)])
        .collect();
    assert_eq!(
        Search::new(&Graph::new(&doubled, 200))
            .explore()
            .unwrap()
            .shortest_plan_count(),
        BigUint::from(2_u8).pow(200)
    );
    assert_eq!(
        Search::new(&Graph::new(&doubled, 201))
            .explore()
            .unwrap()
            .shortest_plan_count(),
        BigUint::ZERO
    );
}

#[test]
fn a_board_in_dot_is_set_flush_left_in_a_monospace_font() {
    let dot = Search::new(&Graph::default())
        .explore()
        .unwrap()
        .dot(|_| "#.\n.#".into(), ToString::to_string);
    assert!(
        dot.contains(r##""#.\l.#\l""##) && dot.contains("monospace"),
        "{dot}"
    );
}

#[test]
fn a_census_counts_plans_beyond_any_machine_word() {
    let tripled: Vec<_> = (0..200).flat_map(|from| [(from, from + 1, 1); 3]).collect();
    let census = Search::new(&Graph::new(&tripled, 200))
        .census(grid_core::search::Moves::Onward)
        .unwrap();
    assert_eq!(
        (census.goal_distance(), census.shortest_plan_count()),
        (Some(200), BigUint::from(3_u8).pow(200))
    );
}

#[test]
fn dot_labels_stay_text() {
    let dot = Search::new(&Graph::new(&[(0, 1, 1)], 1))
        .explore()
        .unwrap()
        .dot(
            |node| format!("{node}\"]; \\N&lt;\x1b"),
            ToString::to_string,
        );
    assert!(
        dot.contains(r#"1 [ label = "1\"]; \\N&amp;lt; " peripheries = 2 ]"#),
        "{dot}"
    );
    assert!(dot.contains(r#"0 -> 1 [ label = "0" ]"#), "{dot}");
}
