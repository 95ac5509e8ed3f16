//! The page's data. `.ci/pages` plays pages in a browser.

use grid_core::draw::{Film, Game, Gesture, Ink, Picture};
use grid_core::{Direction, Draw, Limits, Plan, Pos, Search, Size, StateSpace, Successors};
use serde_json::{Value, json};

/// Counts up to 3, among endlessly many numbers. Adding 7 costs nothing.
struct Counter;

impl StateSpace for Counter {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &number: &u64) -> bool {
        number == 3
    }

    fn successors(&self, &number: &u64, next: &mut Successors<u64, u64>) {
        for more in [1, 7] {
            next.push(number + more, number + more);
        }
    }

    fn cost(&self, from: &u64, _: &u64, to: &u64) -> u64 {
        u64::from(to - from == 1)
    }
}

fn cell(number: u64) -> Pos {
    Pos::new(0, (number % 9) as i32)
}

impl Draw for Counter {
    fn draw(&self, &number: &u64) -> Picture<'_> {
        Picture::new(Size::new(1, 9)).with([cell(number)], Ink::Piece(0), "<b>\"")
    }
}

/// The 8-puzzle: the tile on each cell, 0 being the blank.
struct Tiles;

const TRAY: Size = Size::new(3, 3);

impl StateSpace for Tiles {
    type State = [u8; 9];
    type Move = Direction;

    fn start(&self) -> [u8; 9] {
        [1, 2, 0, 3, 4, 5, 6, 7, 8]
    }

    fn is_goal(&self, tiles: &[u8; 9]) -> bool {
        tiles.is_sorted()
    }

    fn successors(&self, tiles: &[u8; 9], next: &mut Successors<Direction, [u8; 9]>) {
        let blank = blank(tiles);
        for way in Direction::ALL {
            if let Some(tile) = TRAY.index(TRAY.cell(blank) + way) {
                let mut moved = *tiles;
                moved.swap(blank, tile);
                next.push(way, moved);
            }
        }
    }
}

fn blank(tiles: &[u8; 9]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap()
}

impl Draw for Tiles {
    fn draw(&self, tiles: &[u8; 9]) -> Picture<'_> {
        let mut picture = Picture::new(TRAY);
        for (cell, &tile) in TRAY.cells().zip(tiles).filter(|&(_, &tile)| tile != 0) {
            picture.add(
                [cell],
                Ink::Piece(1),
                &"012345678"[tile.into()..=tile.into()],
            );
        }
        picture
    }
}

fn plan<P: StateSpace>(puzzle: &P) -> Plan<P::State, P::Move> {
    Search::new(puzzle).bfs().into_plan().unwrap()
}

fn table(page: &str) -> Value {
    let line = page
        .lines()
        .find_map(|line| line.strip_prefix("const TABLE = "));
    serde_json::from_str(line.unwrap().trim_end_matches(';')).unwrap()
}

fn parsed(json: Option<String>) -> Value {
    serde_json::from_str(&json.unwrap()).unwrap()
}

#[test]
fn an_endless_space_makes_a_bounded_page() {
    let plan = plan(&Counter);
    let name = |step: &u64| format!("</script><!--'\\\"{step:0200}");
    let page = Film::new(&Counter, &plan).html("Counting", name).unwrap();
    assert!((7_000_000..8_000_000).contains(&page.len()));
    assert_eq!(page.matches("</script>").count(), 1);
    assert_eq!(table(&page)["isComplete"], false);
    assert_eq!(table(&page)["moves"][0]["name"], name(&1));
}

#[test]
fn every_word_of_a_game_stays_text() {
    let plan = plan(&Counter);
    let markup = "</title></script><b><!--";
    let page = Game::new(markup, &Counter, &plan, u64::to_string)
        .goal(markup)
        .rules(markup)
        .key(Ink::Muted, "<b>", markup)
        .target(Counter.draw(&3))
        .counts(markup, markup)
        .served_html();
    let counts = ["</script>", "</title>", "<b>", "<!--"].map(|tag| page.matches(tag).count());
    assert_eq!(counts, [1, 1, 0, 0]);
}

#[test]
fn the_whole_8_puzzle_fits_a_page() {
    let plan = plan(&Tiles);
    let game = Game::new("Tiles", &Tiles, &plan, Direction::to_string)
        .gestures(|from, _, to| Gesture::drag(TRAY.cell(blank(to)), TRAY.cell(blank(from))));
    let table = table(&game.html().unwrap());
    assert_eq!(table["count"], 181_440);
    assert_eq!(table["isComplete"], true);
}

#[test]
fn a_served_position_has_the_moves_gestures_and_costs() {
    let plan = plan(&Counter);
    let game = Game::new("Counting", &Counter, &plan, u64::to_string)
        .counts("step", "steps")
        .gestures(|&from, _, &to| Gesture::drag(cell(from), cell(to)));
    assert_eq!(
        parsed(game.position_json(&[0]))["moves"],
        json!([
            { "name": "2", "cost": 1, "drags": [{ "from": 1, "to": 2 }], "press": null, "arrow": null },
            { "name": "8", "cost": 0, "drags": [{ "from": 1, "to": 8 }], "press": null, "arrow": null },
        ])
    );
    assert_eq!(parsed(game.position_json(&[0, 0, 0]))["isGoal"], true);
    assert_eq!(game.position_json(&[2]), None);
    assert_eq!(
        game.position_json(&[0, 0, 0, 0]),
        None,
        "a game that is won goes no further"
    );
}

#[test]
fn a_served_hint_leads_to_the_goal_from_off_the_plan() {
    let plan = plan(&Tiles);
    let game = Game::new("Tiles", &Tiles, &plan, Direction::to_string);
    let mut path = vec![0, 1, 1];
    let solution = parsed(game.solution_json(&path, Limits::new()));
    for step in solution["way"].as_array().unwrap() {
        path.push(step["index"].as_u64().unwrap() as usize);
    }
    assert_eq!(parsed(game.position_json(&path))["isGoal"], true);
}

#[test]
fn a_hint_that_meets_its_limit_proves_nothing() {
    let plan = plan(&Counter);
    let game = Game::new("Counting", &Counter, &plan, u64::to_string);
    let solution = parsed(game.solution_json(&[1], Limits::new().max_states(1000)));
    assert_eq!(solution, json!({ "way": null, "isProven": false }));
}
