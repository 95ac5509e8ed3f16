//! A small game: doors open and shut while units of two sizes cross one terrain, and no frame does
//! more than a fixed amount of searching.
//!
//! The scouts share a flow field, which is repaired after each change. The tank is 2×2, so it needs
//! the wide gate, and finds its own path in slices.

use std::process::ExitCode;

use grid_core::draw::{Ink, Picture};
use grid_core::path::{Diagonals, Field, PathSearch, Terrain};
use grid_core::{Grid, Limits, NoSolution, Pos, Rect, Size};
use grid_io::program::{self, Failure, Job};

/// `~` is mud, `d` a door and `g` a gate.
const MAP: &str = "\
.......#.......#......
..~~~..d..~~~..#......
..~~~..#..~~~..d......
.......#.......#......
.......#...##..#..~~..
.......g...##..#..~~..
.......g.......#......
.......#.........~~...
.......#.........~~...";

const SCOUTS: [Pos; 3] = [Pos::new(0, 0), Pos::new(3, 1), Pos::new(8, 2)];
const CAMP: Pos = Pos::new(0, 21);
const TANK_SIDE: usize = 2;
const TANK: Pos = Pos::new(6, 0);
const DEPOT: Pos = Pos::new(2, 19);

/// The cells with this mark open or shut in this frame, or as soon after as they are clear.
struct Event {
    frame: u32,
    mark: char,
    opens: bool,
}

const EVENTS: [Event; 4] = [
    Event {
        frame: 3,
        mark: 'g',
        opens: false,
    },
    Event {
        frame: 9,
        mark: 'g',
        opens: true,
    },
    Event {
        frame: 9,
        mark: 'd',
        opens: false,
    },
    Event {
        frame: 24,
        mark: 'd',
        opens: true,
    },
];

/// The work of one search in one frame. A real game would give a `timeout`; a number of states makes
/// every run the same.
fn slice() -> Limits {
    Limits::new().max_states(60)
}

fn weight(mark: char) -> Option<f64> {
    match mark {
        '#' => None,
        '~' => Some(3.5),
        _ => Some(1.0),
    }
}

struct Tank {
    /// Its top left cell.
    corner: Pos,
    /// The cells still to go to, the next one last.
    way: Vec<Pos>,
    search: Option<PathSearch>,
}

impl Tank {
    fn body(&self) -> Rect {
        Rect::new(self.corner, Size::new(TANK_SIDE, TANK_SIDE))
    }

    /// Takes a step if it knows a way, and otherwise thinks.
    fn update(&mut self, terrain: &Terrain) {
        if let Some(next) = self.way.pop() {
            self.corner = next;
            return;
        }
        let terrain = terrain.for_unit(TANK_SIDE);
        let search = self
            .search
            .get_or_insert_with(|| terrain.path_in_steps(self.corner, [DEPOT]));
        match search.advance(terrain, slice()) {
            Ok(path) => {
                self.way = path.cells().skip(1).collect();
                self.way.reverse();
                self.search = None;
            }
            // It goes on in the next frame. While the gate is shut, asking costs no search.
            Err(NoSolution::Stopped { .. } | NoSolution::Unsolvable(_)) => {}
        }
    }
}

struct Game {
    map: Grid<char>,
    terrain: Terrain,
    frame: u32,
    events_done: usize,
    to_camp: Field,
    scouts: [Pos; 3],
    tank: Tank,
    log: Vec<String>,
}

impl Game {
    fn new() -> Result<Self, Failure> {
        let map: Grid<char> = MAP.parse()?;
        let mut terrain =
            Terrain::weighted(&map, |&mark| weight(mark)).diagonals(Diagonals::NoCutting);
        // What takes time is done while loading, with the doors open.
        terrain.for_unit(TANK_SIDE);
        terrain.prepare_landmarks(8, Limits::new())?;
        Ok(Self {
            to_camp: terrain.field_in_steps([CAMP]),
            map,
            terrain,
            frame: 0,
            events_done: 0,
            scouts: SCOUTS,
            tank: Tank {
                corner: TANK,
                way: Vec::new(),
                search: None,
            },
            log: Vec::new(),
        })
    }

    fn is_over(&self) -> bool {
        self.tank.corner == DEPOT && self.scouts == [CAMP; 3]
    }

    fn is_taken(&self, cell: Pos) -> bool {
        self.scouts.contains(&cell) || self.tank.body().contains(cell)
    }

    fn work_the_doors(&mut self) {
        while let Some(event) = EVENTS.get(self.events_done) {
            let cells: Vec<Pos> = self.map.find_all(|&mark| mark == event.mark).collect();
            if event.frame > self.frame || cells.iter().any(|&cell| self.is_taken(cell)) {
                return;
            }
            for cell in cells {
                self.terrain.set(cell, event.opens.then_some(1.0));
            }
            // A path that was found earlier does not know of the change.
            self.tank.way.clear();
            self.events_done += 1;
            let what = match (event.mark, event.opens) {
                ('g', true) => "the gate opens",
                ('g', false) => "the gate shuts",
                (_, true) => "the doors open",
                (_, false) => "the doors shut",
            };
            self.log.push(format!("frame {}: {what}", self.frame));
        }
    }

    fn play_a_frame(&mut self) {
        self.frame += 1;
        self.work_the_doors();
        if self.to_camp.advance(&self.terrain, slice()).is_ok() {
            for scout in &mut self.scouts {
                *scout = self.to_camp.step(*scout).unwrap_or(*scout);
            }
        }
        self.tank.update(&self.terrain);
    }
}

/// Runs a game in which three scouts and a tank cross a map while its doors open and shut.
#[derive(clap::Parser)]
struct Flags {}

fn solve(_: &Flags, job: &mut Job) -> Result<String, Failure> {
    let mut game = Game::new()?;
    let mut scout_tracks = SCOUTS.to_vec();
    let mut tank_tracks = Vec::new();
    while !game.is_over() {
        job.meter().tick(1)?;
        tank_tracks.extend(game.tank.body().cells());
        game.play_a_frame();
        scout_tracks.extend(game.scouts);
    }

    let mut picture = Picture::of(game.terrain.map())
        .with(game.map.find_all(|&mark| mark == '~'), Ink::Shade(3), "~")
        .with(tank_tracks, Ink::Muted, "=")
        .with(scout_tracks, Ink::Trail, "")
        .with(game.tank.body().cells(), Ink::Piece(0), "T")
        .with([CAMP], Ink::Target, "C");
    picture.add_key(Ink::Shade(3), "mud");
    picture.add_key(Ink::Muted, "the tank's tracks");
    picture.add_key(Ink::Trail, "the scouts' tracks");
    let headline = format!("{} frames until all units have arrived", game.frame);
    job.save_svg(|| picture.svg(&headline))?;
    Ok(format!(
        "{headline}\n\n{picture}\n\n{}",
        game.log.join("\n")
    ))
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn every_unit_arrives_and_never_stands_on_a_solid_cell() {
    let mut game = Game::new().unwrap();
    while !game.is_over() {
        game.play_a_frame();
        let mut cells = game.tank.body().cells().chain(game.scouts);
        assert!(cells.all(|cell| game.terrain.map().is_open(cell)));
        assert!(game.frame < 100);
    }
    assert_eq!(game.log.len(), EVENTS.len());
}
