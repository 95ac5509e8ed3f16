//! Rush Hour: slide cars along their lanes on a 6×6 lot until car `A` reaches the exit on the right.
//!
//! `explore` walks every position that the cars can reach, which tells a designer how large the puzzle is and
//! which start would be the hardest.
//!
//! The argument is 36 characters in reading order: `o` or `.` empty, `x` a wall, and a capital letter for each car.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::program::{self, Args, Failure};
use grid_core::{Direction, Draw, Grid, Mask, Pos, Search, Size, StateSpace, Successors};

const LOT: &str = "BBCooDooCooDAACEooFooEGGFHHIooFooIJJ";
const SIZE: Size = Size::new(6, 6);

struct Car {
    name: char,
    length: usize,
    /// Right or down.
    lane: Direction,
}

impl Car {
    fn cells(&self, rear: Pos) -> impl Iterator<Item = Pos> {
        std::iter::once(rear).chain(rear.ray(self.lane)).take(self.length)
    }
}

struct Lot {
    walls: Mask,
    /// `A` comes first.
    cars: Vec<Car>,
    start: Vec<Pos>,
}

impl Lot {
    fn read(text: &str) -> Result<Self, Failure> {
        let grid = Grid::from_values(SIZE, text.chars())?;
        if let Some(mark) = text.chars().find(|mark| !mark.is_ascii_uppercase() && !"o.x".contains(*mark)) {
            return Err(format!("{mark:?} is not `o`, `.`, `x` or a capital letter").into());
        }
        let mut lot = Self { walls: grid.mask(|&mark| mark == 'x'), cars: Vec::new(), start: Vec::new() };
        for name in ('A'..='Z').filter(|&name| text.contains(name)) {
            let cells: Vec<Pos> = grid.find_all(|&mark| mark == name).collect();
            let lanes =
                [Direction::Right, Direction::Down].map(|lane| Car { name, length: cells.len(), lane });
            let straight =
                lanes.into_iter().find(|car| car.length > 1 && car.cells(cells[0]).eq(cells.iter().copied()));
            lot.cars.push(straight.ok_or(format!("car {name} is not a straight line of two cells or more"))?);
            lot.start.push(cells[0]);
        }
        match lot.cars.first() {
            Some(Car { name: 'A', lane: Direction::Right, .. }) => Ok(lot),
            _ => Err("there must be a car A that lies in a row".into()),
        }
    }
}

impl StateSpace for Lot {
    /// The top or left end of each car.
    type State = Vec<Pos>;
    /// A car, and how far it slides along its lane.
    type Move = (char, i32);

    fn start(&self) -> Vec<Pos> {
        self.start.clone()
    }

    fn is_goal(&self, rears: &Vec<Pos>) -> bool {
        rears[0].col as usize + self.cars[0].length == SIZE.width()
    }

    fn successors(&self, rears: &Vec<Pos>, next: &mut Successors<Self::Move, Vec<Pos>>) {
        let mut taken = self.walls.clone();
        self.cars
            .iter()
            .zip(rears)
            .flat_map(|(car, &rear)| car.cells(rear))
            .for_each(|cell| taken.set(cell, true));
        for (index, (car, &rear)) in self.cars.iter().zip(rears).enumerate() {
            let room = |end: Pos, way| end.ray(way).take_while(|&cell| taken.is_open(cell)).count() as i32;
            let front = rear + car.lane * (car.length as i32 - 1);
            for distance in
                (-room(rear, car.lane.opposite())..=room(front, car.lane)).filter(|&distance| distance != 0)
            {
                let mut moved = rears.clone();
                moved[index] += car.lane * distance;
                next.push((car.name, distance), moved);
            }
        }
    }
}

impl Draw for Lot {
    fn draw(&self, rears: &Vec<Pos>) -> Picture<'_> {
        let mut picture = Picture::of(&self.walls).with([Pos::new(rears[0].row, 5)], Ink::Target, "");
        for (index, (car, &rear)) in self.cars.iter().zip(rears).enumerate() {
            picture.add(
                car.cells(rear),
                Ink::Piece(if index == 0 { 5 } else { index % 5 }),
                car.name.to_string(),
            );
        }
        picture
    }
}

fn solve(args: &Args) -> Result<String, Failure> {
    let lot = Lot::read(args.get(0).unwrap_or(LOT))?;
    let plan = Search::new(&lot).bfs().into_plan()?;
    let space = Search::new(&lot).explore()?;
    let shown =
        args.show(&format!("{} moves, {} positions", plan.len(), space.layers().len()), &lot, &plan)?;
    let hardest = space
        .hardest()
        .map(|(rears, moves)| format!("The hardest start takes {moves} moves:\n{}", lot.draw(rears)));
    Ok(format!("{shown}\n\n{}", hardest.unwrap_or_default()))
}

fn main() -> ExitCode {
    program::run("[LOT]", solve)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_of_any_length_is_one_move() {
        let lot = Lot::read("....../....B./AA..B./....../....../......".replace('/', "").as_str()).unwrap();
        assert_eq!(Search::new(&lot).bfs().into_plan().unwrap().len(), 2);
        // Five spots for each car, less the four in which they would overlap.
        assert_eq!(Search::new(&lot).explore_states().unwrap().len(), 21);
    }

    #[test]
    fn the_hardest_start_is_as_hard_as_explore_says() {
        let lot = Lot::read(LOT).unwrap();
        grid_core::search::check(&lot, 2000).unwrap();
        let space = Search::new(&lot).explore().unwrap();
        let (hardest, moves) = space.hardest().unwrap();
        assert_eq!(Search::new(&lot).starts([hardest.clone()]).bfs().into_plan().unwrap().len(), moves);
    }

    #[test]
    fn a_bent_car_is_refused() {
        assert!(Lot::read(&format!("AAoooo{:o<30}", "A")).is_err());
    }
}
