use clap::Parser;
use fastrand::Rng;
use grid_core::{Search, StateSpace, search};

use super::*;
use crate::pulls::Pulls;

/// The output, or the refusal. `|` parts the rows.
fn run(level: &str, arguments: &[&str]) -> String {
    let flags = Flags::parse_from([&["sokoban"], arguments].concat());
    let answer = solve_marks(&sok::level(level, 1).unwrap(), &flags, &mut Job::default());
    answer.unwrap_or_else(|error| error.to_string())
}

fn level_of(marks: &Grid<char>, count: Count) -> Level<1, 8> {
    Level::new(&inside_of(marks).unwrap(), count, Job::default().meter()).unwrap()
}

#[test]
fn walking_counts_as_moves_but_not_as_pushes() {
    let level = "#######|#@ $ .#|#######";
    assert!(run(level, &[]).starts_with("3 moves\nmoves: rRR\n"));
    assert!(run(level, &["--pushes"]).starts_with("2 pushes\nmoves: rRR\n"));
    let improved = run(level, &["--improve", "1000"]);
    assert!(improved.starts_with("3 moves (the fewest)\nmoves: rRR\n"));
    let improved = run(level, &["--improve", "1000", "--pushes"]);
    assert!(improved.starts_with("2 pushes (the fewest)\nmoves: rRR\n"));
}

#[test]
fn a_box_in_a_corner_or_behind_a_wall_leaves_no_solution() {
    for level in ["#####|#$ .#|# @ #|#####", "######|#@.#$#|######"] {
        assert_eq!(run(level, &[]), "there is no solution");
        assert_eq!(run(level, &["--improve", "1000"]), "there is no solution");
    }
}

#[test]
fn a_box_on_a_goal_behind_a_wall_is_scenery() {
    assert!(run("#######|#@$.#*#|#######", &[]).starts_with("1 moves\nmoves: R\n"));
}

#[test]
fn the_pushes_of_a_lone_box_depend_on_the_players_side() {
    let estimate = |rows: &str| {
        let text = format!("########|#  #   #|{rows}|########");
        let level = level_of(&sok::level(&text, 1).unwrap(), Count::Pushes);
        level.estimate(&level.start)
    };
    assert_eq!(estimate("#. $   #|#@ #   #"), 6);
    assert_eq!(estimate("#. $   #|#  #  @#"), 2);
}

/// A room of 5×5 with a few walls, and three boxes. Every other one is its own mirror image.
fn random_room(rng: &mut Rng) -> Grid<char> {
    let is_symmetric = rng.bool();
    let mut marks = Grid::new(Size::new(5, 5), ' ');
    for mark in "##..#".chars() {
        let cell = Pos::new(rng.i32(0..5), rng.i32(0..5));
        marks[cell] = mark;
        if is_symmetric {
            marks[Pos::new(cell.row, 4 - cell.col)] = mark;
        }
    }
    let boxes = marks.find_all(|&mark| mark == '.').count();
    let inner = Rect::new(Pos::new(1, 1), Size::new(3, 3));
    let mut cells: Vec<Pos> = marks.find_all(|&mark| mark != '#').collect();
    rng.shuffle(&mut cells);
    cells.sort_by_key(|&cell| !inner.contains(cell));
    for (number, &cell) in cells.iter().enumerate().take(boxes + 1) {
        marks[cell] = match (number < boxes, marks[cell] == '.') {
            (true, true) => '*',
            (true, false) => '$',
            (false, true) => '+',
            (false, false) => '@',
        };
    }
    marks
}

#[test]
fn no_shortcut_of_the_search_changes_an_answer() {
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for _ in 0..400 {
        let marks = random_room(&mut rng);
        if inside_of(&marks).is_err() {
            continue;
        }
        for count in [Count::Moves, Count::Pushes] {
            let level = level_of(&marks, count);
            let plain = Search::new(&level).goal(|position| level.is_goal(position));
            let least = plain.dijkstra().into_plan().ok().map(|plan| plan.cost());

            let pushes = Pushes {
                level: &level,
                count,
            };
            let best = Search::new(&pushes).astar().into_plan().ok();
            let cost = best.map(|best| level.steps(best.moves()).cost());
            assert_eq!(cost, least, "{count:?} in\n{marks}");

            if count == Count::Pushes {
                let pulls = Pulls::new(&level, Job::default().meter()).unwrap();
                let best = Search::new(&pulls).starts(pulls.endings()).astar();
                let cost = best.into_plan().ok().map(|best| {
                    let pushes: Vec<_> = best.moves().iter().rev().copied().collect();
                    let steps = level.steps(&pushes);
                    assert!(level.is_goal(steps.end()));
                    steps.cost()
                });
                assert_eq!(cost, least, "backwards in\n{marks}");
            }

            let found = improve::best_within(Duration::MAX, &level, Job::default().meter());
            let proven = found
                .ok()
                .map(|found| (found.plan.cost(), found.lower_bound));
            assert_eq!(
                proven,
                least.map(|least| (least, least)),
                "{count:?} in\n{marks}"
            );
            solved += usize::from(least.is_some());
        }
    }
    assert!(solved > 100, "only {solved} had a solution");
}

#[test]
fn the_rules_pass_the_check() {
    let marks = sok::level("#######|#  .  #|# $*$ #|#. @  #|#######", 1).unwrap();
    for count in [Count::Moves, Count::Pushes] {
        let level = level_of(&marks, count);
        assert!(search::check(&level, 100_000).unwrap().complete);
    }
}
