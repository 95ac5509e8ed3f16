//! Rush Hour: slide cars along their lanes until the red one reaches the exit on the right.
//!
//! ```text
//! B B . . . .      A is the red car. C stands in its way, so C slides down,
//! . . . C . .      and then A slides right: two moves, since a slide of any
//! A A . C . .      length is one move.
//! ```

use std::process::ExitCode;

use grid_core::draw::{Game, Gesture, Ink, Picture};
use grid_core::{
    Cells, Direction, Draw, Exhausted, Grid, Mask, NoSolution, Pos, Size, StateSpace, Successors,
    places,
};
use grid_io::program::{self, Failure, Job, PageFlags};

// The rules.

/// Where each car's first cell is: its leftmost, or its topmost. There is room for a car a letter.
type Parking = places!(rows: 8, cols: 8, pieces: 26);

/// The number of the car to free.
const RED: usize = 0;

struct Car {
    name: char,
    length: i32,
    /// The way from its first cell to its last: right or down.
    forward: Direction,
    /// Its cells, were its first cell in the top left corner.
    shape: Cells,
}

impl Car {
    fn cells(&self, first: Pos) -> Cells {
        self.shape.shifted(first - Pos::ORIGIN)
    }

    fn last_cell(&self, first: Pos) -> Pos {
        first + self.forward * (self.length - 1)
    }
}

struct Lot {
    walls: Mask,
    floor: Cells,
    cars: Vec<Car>,
    start: Parking,
    /// The last cell of the red car's row.
    exit: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slide {
    car: usize,
    way: Direction,
    distance: i32,
}

impl StateSpace for Lot {
    type State = Parking;
    type Move = Slide;

    fn start(&self) -> Parking {
        self.start
    }

    fn is_goal(&self, parking: &Parking) -> bool {
        self.cars[RED].last_cell(parking.get(RED)) == self.exit
    }

    fn successors(&self, parking: &Parking, next: &mut Successors<Slide, Parking>) {
        let mut free = self.floor;
        for (number, car) in self.cars.iter().enumerate() {
            free -= car.cells(parking.get(number));
        }

        for (number, car) in self.cars.iter().enumerate() {
            let first = parking.get(number);
            let forwards = (car.forward, car.last_cell(first));
            let backwards = (car.forward.opposite(), first);
            for (way, leading_cell) in [forwards, backwards] {
                let mut distance = 1;
                while free.contains(leading_cell + way * distance) {
                    let slide = Slide {
                        car: number,
                        way,
                        distance,
                    };
                    next.push(slide, parking.moved(number, first + way * distance));
                    distance += 1;
                }
            }
        }
    }
}

// Reading a lot.

/// The characters of a square lot, in one run or with its rows parted by spaces, line ends or `/`.
fn read_square(text: &str) -> Result<Grid<char>, Failure> {
    let rows: Vec<&str> = text
        .split(|mark: char| mark.is_whitespace() || mark == '/')
        .filter(|row| !row.is_empty())
        .collect();
    let marks: Vec<char> = rows.concat().chars().collect();
    let is_known = |mark: &char| mark.is_ascii_uppercase() || "o.x".contains(*mark);
    if let Some(mark) = marks.iter().find(|mark| !is_known(mark)) {
        return Err(format!("{mark:?} is not `o`, `.`, `x` or a capital letter").into());
    }
    let side = marks.len().isqrt();
    if side * side != marks.len() || !(4..=8).contains(&side) {
        let count = marks.len();
        return Err(format!("a lot is a square of 16 to 64 cells, and this has {count}").into());
    }
    if rows.len() > 1 && rows.iter().any(|row| row.len() != side) {
        return Err(format!("each row of this lot must have {side} cells").into());
    }
    Ok(Grid::from_values(Size::new(side, side), marks)?)
}

/// The car with this letter, and its first cell.
fn read_car(grid: &Grid<char>, name: char) -> Result<(Car, Pos), Failure> {
    let cells: Cells = grid.find_all(|&mark| mark == name).collect();
    let Some(first) = cells.first() else {
        return Err(format!("there is no car {name:?}; name the car to free with --car").into());
    };
    let length = cells.len() as i32;
    for forward in [Direction::Right, Direction::Down] {
        let is_in_line = (0..length).all(|step| cells.contains(first + forward * step));
        if is_in_line && length >= 2 {
            let car = Car {
                name,
                length,
                forward,
                shape: cells.shifted(Pos::ORIGIN - first),
            };
            return Ok((car, first));
        }
    }
    Err(format!("car {name} is not a straight line of two cells or more").into())
}

fn read(text: &str, chosen_car: Option<char>) -> Result<Lot, Failure> {
    let grid = read_square(text)?;
    let side = grid.size().width() as i32;

    let red_name = chosen_car.unwrap_or('A');
    let (red, red_cell) = read_car(&grid, red_name)?;
    if red.forward != Direction::Right {
        let cause = format!("car {red_name} does not lie along a row");
        return Err(format!("{cause}; name the car to free with --car").into());
    }
    // On the usual lot the exit is in the third row, so this lot must call its red car otherwise.
    if chosen_car.is_none() && side == 6 && red_cell.row != 2 {
        let cause = "car A does not lie along the third row";
        return Err(format!("{cause}; name the car to free with --car").into());
    }

    let mut cars = vec![red];
    let mut start = Parking::EMPTY.moved(RED, red_cell);
    for name in 'A'..='Z' {
        if name != red_name && grid.values().contains(&name) {
            let (car, first) = read_car(&grid, name)?;
            start = start.moved(cars.len(), first);
            cars.push(car);
        }
    }
    let walls = grid.mask(|&mark| mark == 'x');
    Ok(Lot {
        floor: walls.open_cells().collect(),
        walls,
        cars,
        start,
        exit: Pos::new(red_cell.row, side - 1),
    })
}

// The program.

/// Colours that cannot be taken for red.
const OTHER_INKS: [Ink; 4] = [Ink::Piece(1), Ink::Piece(2), Ink::Piece(3), Ink::Piece(4)];

impl Draw for Lot {
    fn draw(&self, parking: &Parking) -> Picture<'_> {
        let mut picture = Picture::of(&self.walls).with([self.exit], Ink::Target, "");
        for (number, car) in self.cars.iter().enumerate() {
            let ink = match number {
                RED => Ink::RED,
                _ => OTHER_INKS[number % OTHER_INKS.len()],
            };
            let cells = car.cells(parking.get(number));
            picture.add(cells.iter(), ink, car.name.to_string());
        }
        picture
    }
}

/// Frees the red car to the right in the fewest slides of any length, and counts the positions
/// that can be reached.
#[derive(clap::Parser)]
struct Flags {
    /// A square of 16 to 64 characters: o or . empty, x a wall, a capital letter for each car
    #[arg(default_value = "BBCooDooCooDAACEooFooEGGFHHIooFooIJJ")]
    lot: String,
    /// The car to free; by default A
    #[arg(long, value_name = "LETTER", value_parser = letter)]
    car: Option<char>,
    /// First move the cars to the hardest start that they can reach
    #[arg(long)]
    hardest: bool,
    #[command(flatten)]
    page: PageFlags,
}

fn letter(text: &str) -> Result<char, &'static str> {
    match text.parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_uppercase()),
        _ => Err("expected one letter"),
    }
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    const UNSOLVABLE: NoSolution = NoSolution::Unsolvable(Exhausted);

    let mut lot = read(&flags.lot, flags.car)?;
    if flags.hardest {
        let space = job.search(&lot).explore()?;
        let (&hardest, _) = space.hardest().ok_or(UNSOLVABLE)?;
        lot.start = hardest;
    }
    let positions = job.search(&lot).explore_states()?;
    let plan = positions.plan_to(&lot, |parking| lot.is_goal(parking));
    let plan = plan.ok_or(UNSOLVABLE)?;

    let name = |slide: &Slide| {
        let car = lot.cars[slide.car].name;
        format!("{car} {} {}", slide.way, slide.distance)
    };
    let gesture = |before: &Parking, slide: &Slide, _: &Parking| {
        let cells = lot.cars[slide.car].cells(before.get(slide.car));
        Gesture::slide(cells.iter(), slide.way * slide.distance)
    };
    let game = Game::new("Rush Hour", &lot, &plan, name)
        .goal("Drive the red car to the ring at the right edge.")
        .rules("A car slides forwards or backwards over free cells; any distance is one move.")
        .key(Ink::RED, lot.cars[RED].name, "the car to free")
        .key(Ink::Target, "", "the exit")
        .gestures(gesture);
    let headline = format!("{} moves, {} positions", plan.len(), positions.len());
    job.present(&flags.page, &headline, &game)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    /// The output, or the refusal.
    fn run(arguments: &[&str]) -> String {
        let flags = Flags::parse_from([&["rush_hour"], arguments].concat());
        solve(&flags, &mut Job::default()).unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn a_slide_of_any_length_is_one_move() {
        // Five places for each car, less the four in which they would overlap.
        let answer = run(&["....../....B./AA..B./....../....../......"]);
        assert!(answer.starts_with("2 moves, 21 positions\nmoves: B-down-2 A-right-4\n"));
    }

    #[test]
    fn the_rules_pass_the_check() {
        let lot = read("BBCooDooCooDAACEooFooEGGFHHIooFooIJJ", None).unwrap();
        assert!(grid_core::search::check(&lot, 100_000).unwrap().complete);
    }

    #[test]
    fn the_hardest_start_is_the_furthest_from_the_exit() {
        assert!(run(&["..B./..B./...A/...A", "--car", "b"]).contains("does not lie along a row"));
        assert!(run(&["...B/AA.B/..../...."]).starts_with("2 moves, 7 positions"));
        assert!(run(&["..../AA../...B/...B"]).starts_with("1 moves, 7 positions"));
        assert!(run(&["..../AA../...B/...B", "--hardest"]).starts_with("2 moves, 7 positions"));
    }

    #[test]
    fn a_usual_lot_whose_red_car_has_another_name_must_say_which() {
        let lot = "AA..../....../XX..../....../....../......";
        assert!(run(&[lot]).contains("--car"));
        assert!(run(&[lot, "--car", "x"]).starts_with("1 moves, 25 positions\nmoves: X-right-4"));
        assert!(run(&[lot, "--car", "A"]).starts_with("1 moves, 25 positions\nmoves: A-right-4"));
    }

    #[test]
    fn a_wall_before_the_exit_leaves_no_solution() {
        assert_eq!(run(&["..../AA.x/..../...."]), "there is no solution");
    }

    #[test]
    fn a_faulty_lot_is_refused_with_the_cause() {
        assert!(run(&["AA../A.../..../...."]).contains("not a straight line"));
        assert!(run(&["AA.../.../..../...."]).contains("must have 4 cells"));
        assert!(run(&["AA?............."]).contains("'?' is not"));
        assert!(run(&["AA."]).contains("this has 3"));
    }
}
