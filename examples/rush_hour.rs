//! Rush Hour: slide cars along their lanes until the red one reaches the exit on the right.

use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::NoSolution;
use grid_core::draw::{Ink, Picture};
use grid_core::{Cells, Draw, Grid, Mask, Size, StateSpace, Successors};
use grid_io::program::{self, Args, Failure};

const LOT: &str = "BBCooDooCooDAACEooFooEGGFHHIooFooIJJ";
const USAGE: &str = "[LOT] [--car=LETTER] [--hardest]\n
Frees car A, or --car, to the right in the fewest slides of any length. LOT is a square of 16 to 64 characters in
reading order: o or . empty, x a wall, and a capital letter for each car. B+2 slides B two cells right or down.
--hardest first moves the cars to the hardest start that they can reach.";

struct Car {
    name: char,
    /// Its cells at each spot of its lane, from the left or the top.
    spots: Vec<Cells>,
    /// What a slide by one cell adds to a state.
    one: u128,
}

struct Lot {
    walls: Mask,
    /// The red one comes first.
    cars: Vec<Car>,
    start: u128,
    /// The red car's spot at the exit, if no wall is in its way.
    exit: Option<usize>,
}

fn spot(spots: u128, car: usize) -> usize {
    (spots >> (4 * car)) as usize % 16
}

impl StateSpace for Lot {
    /// The spot of each car, in four bits.
    type State = u128;
    /// A car, and how far it slides.
    type Move = (u8, i8);

    fn start(&self) -> u128 {
        self.start
    }
    fn is_goal(&self, &spots: &u128) -> bool {
        Some(spot(spots, 0)) == self.exit
    }
    fn successors(&self, &spots: &u128, next: &mut Successors<(u8, i8), u128>) {
        let cars = self
            .cars
            .iter()
            .enumerate()
            .map(|(index, car)| (index as u8, car, spot(spots, index)));
        let taken = cars
            .clone()
            .fold(Cells::EMPTY, |taken, (_, car, at)| taken | car.spots[at]);
        for (
            index,
            Car {
                spots: lane, one, ..
            },
            at,
        ) in cars
        {
            let is_free = |&(&cells, _): &(&Cells, i8)| (cells & (taken - lane[at])).is_empty();
            for (_, far) in lane[at + 1..].iter().zip(1..).take_while(is_free) {
                next.push((index, far), spots + one * far as u128);
            }
            for (_, far) in lane[..at].iter().rev().zip(1..).take_while(is_free) {
                next.push((index, -far), spots - one * far as u128);
            }
        }
    }
}

impl Draw for Lot {
    fn draw(&self, &spots: &u128) -> Picture<'_> {
        let exit = self
            .exit
            .and_then(|exit| self.cars[0].spots[exit].iter().last());
        let mut picture = Picture::of(&self.walls).with(exit, Ink::Target, "");
        for (index, car) in self.cars.iter().enumerate() {
            let ink = Ink::Piece(if index == 0 { 5 } else { index % 5 });
            picture.add(
                car.spots[spot(spots, index)].iter(),
                ink,
                car.name.to_string(),
            );
        }
        picture
    }
}

fn read(text: &str, red: &str) -> Result<Lot, Failure> {
    let side = (4..=8)
        .find(|side| side * side == text.chars().count())
        .ok_or("a lot is a square of 16 to 64 cells")?;
    let grid = Grid::from_values(Size::new(side, side), text.chars())?;
    if let Some(mark) = text
        .chars()
        .find(|mark| !mark.is_ascii_uppercase() && !"o.x".contains(*mark))
    {
        return Err(format!("{mark:?} is not `o`, `.`, `x` or a capital letter").into());
    }
    let floor: Cells = grid.find_all(|&mark| mark != 'x').collect();
    let mut names: Vec<char> = ('A'..='Z').filter(|&name| text.contains(name)).collect();
    names.sort_by_key(|name| name.to_string() != red);
    let mut lot = Lot {
        walls: grid.mask(|&mark| mark == 'x'),
        cars: Vec::new(),
        start: 0,
        exit: None,
    };
    for (index, &name) in names.iter().enumerate() {
        let cells: Cells = grid.find_all(|&mark| mark == name).collect();
        let is_along = |&(way, _): &_| cells.len() > 1 && (cells - cells.shifted(way)).len() == 1;
        let lane = [(Right, Left), (Down, Up)].into_iter().find(is_along);
        let (forth, back) = lane.ok_or(format!(
            "car {name} is not a straight line of two cells or more"
        ))?;
        let slid = |way| {
            (1..)
                .map(move |far| cells.shifted(way * far))
                .take_while(|&to| (to & floor).len() == cells.len())
        };
        let behind = slid(back).count();
        let spots: Vec<Cells> = (0..=behind as i32)
            .rev()
            .map(|far| cells.shifted(back * far))
            .chain(slid(forth))
            .collect();
        if index == 0 {
            (name.to_string() == red && forth == Right)
                .then_some(())
                .ok_or(format!("no car {red:?} lies in a row"))?;
            lot.exit = spots
                .iter()
                .position(|cells| cells.iter().any(|cell| cell.col as usize == side - 1));
        }
        lot.start |= (behind as u128) << (4 * index);
        lot.cars.push(Car {
            name,
            spots,
            one: 1 << (4 * index),
        });
    }
    if names.is_empty() {
        Err("there is no car".into())
    } else {
        Ok(lot)
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let text = args.get(0).unwrap_or(LOT);
    let third_row = text
        .bytes()
        .skip(2 * text.len().isqrt())
        .take(text.len().isqrt());
    if !args.flag("--car")
        && text.contains('X')
        && third_row.filter(|&mark| mark == b'A').count() < 2
    {
        eprintln!("warning: A does not lie along the third row; if the red car is X, add --car X");
    }
    let mut lot = read(text, &args.value("--car").unwrap_or("A").to_uppercase())?;
    if args.flag("--hardest") {
        lot.start = *args
            .search(&lot)
            .explore()?
            .hardest()
            .ok_or(<NoSolution>::Unsolvable(grid_core::Exhausted))?
            .0;
    }
    let layers = args.search(&lot).explore_states()?;
    let plan = layers
        .plan_to(&lot, |spots| lot.is_goal(spots))
        .ok_or(<NoSolution>::Unsolvable(grid_core::Exhausted))?;
    let name = |&(car, far): &(u8, i8)| format!("{}{far:+}", lot.cars[usize::from(car)].name);
    args.present(
        &format!("{} moves, {} positions", plan.len(), layers.len()),
        &lot,
        &plan,
        name,
    )
}

fn main() -> std::process::ExitCode {
    program::usage_solver(USAGE, solve)
}

#[test]
fn a_slide_of_any_length_is_one_move() {
    let lot = read(
        &"....../....B./AA..B./....../....../......".replace('/', ""),
        "A",
    )
    .unwrap();
    // Five spots for each car, less the four in which they would overlap.
    assert_eq!(grid_core::search::check(&lot, 100).unwrap().states, 21);
    assert_eq!(
        grid_core::Search::new(&lot)
            .bfs()
            .into_plan()
            .unwrap()
            .len(),
        2
    );
    assert!(
        read(&format!("AAoooo{:o<30}", "A"), "A").is_err(),
        "a bent car is refused"
    );
}

#[test]
fn the_hardest_start_is_as_hard_as_explore_says() {
    let lot = read(LOT, "A").unwrap();
    let space = grid_core::Search::new(&lot).explore().unwrap();
    let (&hardest, moves) = space.hardest().unwrap();
    assert_eq!(
        grid_core::Search::new(&lot)
            .starts([hardest])
            .bfs()
            .into_plan()
            .unwrap()
            .len(),
        moves
    );
}
