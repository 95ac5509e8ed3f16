//! A working warehouse: each robot fetches from a shelf, brings that to a packing station, and
//! starts again. Robots share the stations, and stand still while they load.

use std::path::PathBuf;
use std::process::ExitCode;

use fastrand::Rng;
use grid_core::draw::{Ink, Picture};
use grid_core::text::Reader;
use grid_core::{Connectivity, Mask, Pos, Regions, Size};
use grid_io::program::{self, Failure, Job};
use robot::fleet::LifelongPlanner;

/// Runs a warehouse tick by tick, and reports how many errands its robots finish a tick.
#[derive(clap::Parser)]
struct Flags {
    /// The floor, where # is a shelf; by default a built-in one
    file: Option<PathBuf>,
    /// How many robots there are
    #[arg(long, default_value_t = 60)]
    robots: usize,
    /// How long they work
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    ticks: u32,
    /// The ticks that it takes to load or unload
    #[arg(long, default_value_t = 2)]
    loading: u32,
}

/// Blocks of shelves, with narrow aisles between them and a hall at either end.
fn built_in_floor() -> Mask {
    Mask::from_fn(Size::new(16, 44), |Pos { row, col }| {
        row % 3 > 0 && (5..39).contains(&col) && (col - 5) % 7 < 6
    })
}

struct Layout {
    /// The largest open region.
    floor: Vec<Pos>,
    /// Where a robot stands to take from a shelf.
    pick_places: Vec<Pos>,
    /// Every third cell of the floor's first and last column.
    stations: Vec<Pos>,
}

impl Layout {
    fn of(map: &Mask) -> Result<Self, Failure> {
        let regions = map.open().components();
        let largest = regions.iter().max_by_key(|region| region.area());
        let floor: Vec<Pos> = largest.ok_or("the map has no open cell")?.cells().collect();
        let is_by_shelf = |cell: &Pos| {
            cell.neighbours(Connectivity::Four)
                .any(|it| map.is_solid(it))
        };
        let pick_places: Vec<Pos> = floor.iter().copied().filter(is_by_shelf).collect();
        if pick_places.is_empty() {
            return Err("the map has no shelf".into());
        }
        let columns = || floor.iter().map(|cell| cell.col);
        let mut stations = Vec::new();
        for end in [columns().min(), columns().max()] {
            stations.extend(floor.iter().filter(|cell| Some(cell.col) == end).step_by(3));
        }
        Ok(Self {
            floor,
            pick_places,
            stations,
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Worker {
    is_loaded: bool,
    /// It stands still before this tick.
    busy_until: u64,
}

struct Warehouse {
    layout: Layout,
    planner: LifelongPlanner,
    workers: Vec<Worker>,
    loading_ticks: u64,
    rng: Rng,
    errands: u32,
}

impl Warehouse {
    fn new(map: Mask, flags: &Flags) -> Result<Self, Failure> {
        let mut layout = Layout::of(&map)?;
        let mut rng = Rng::with_seed(1);
        rng.shuffle(&mut layout.floor);
        let starts = layout
            .floor
            .get(..flags.robots)
            .ok_or("there are more robots than cells")?;
        Ok(Self {
            planner: LifelongPlanner::new(map, starts.iter().copied())?,
            layout,
            workers: vec![Worker::default(); flags.robots],
            loading_ticks: flags.loading.into(),
            rng,
            errands: 0,
        })
    }

    fn tick(&mut self) -> Result<(), Failure> {
        for (robot, worker) in self.workers.iter().enumerate() {
            let is_busy = self.planner.tick() < worker.busy_until;
            self.planner.set_held(robot, is_busy);
            if self.planner.goal(robot).is_none() && !is_busy {
                let places = if worker.is_loaded {
                    &self.layout.stations
                } else {
                    &self.layout.pick_places
                };
                self.planner
                    .set_goal(robot, places[self.rng.usize(..places.len())])?;
            }
        }
        for robot in self.planner.step() {
            let worker = &mut self.workers[robot];
            self.errands += u32::from(worker.is_loaded);
            worker.is_loaded = !worker.is_loaded;
            worker.busy_until = self.planner.tick() + self.loading_ticks;
        }
        Ok(())
    }
}

fn solve(flags: &Flags, job: &mut Job) -> Result<String, Failure> {
    let built_in = built_in_floor().to_string();
    let sheet = job.read(flags.file.as_deref(), &built_in, |text| {
        Reader::new().one(text)
    })?;
    let mut warehouse = Warehouse::new(sheet.mask, flags)?;
    // The moves of the first robots are kept, for the picture.
    let mut paths = vec![Vec::new(); flags.robots.min(1000)];
    for tick in 0..flags.ticks {
        if tick < 200 {
            for (path, cell) in paths.iter_mut().zip(warehouse.planner.cells()) {
                path.push(cell);
            }
        }
        job.meter().tick(1)?;
        warehouse.tick()?;
    }
    let Flags { robots, ticks, .. } = flags;
    let errands = warehouse.errands;
    let rate = f64::from(errands) / f64::from(*ticks);
    let headline =
        format!("{rate:.2} errands a tick: {errands} in {ticks} ticks, by {robots} robots");
    job.save_svg(|| {
        let mut picture = Picture::of(warehouse.planner.map());
        picture.add(warehouse.layout.stations.iter().copied(), Ink::Shade(3), "");
        picture.add_key(Ink::Shade(3), "a packing station");
        for (robot, path) in paths.iter().enumerate() {
            picture.add_mover(path.iter().copied(), Ink::Piece(robot), "");
        }
        picture.svg(&headline)
    })?;
    Ok(headline)
}

fn main() -> ExitCode {
    program::solver(solve)
}

#[test]
fn the_warehouse_is_as_busy_late_as_early() {
    let flags: Flags = clap::Parser::parse_from(["warehouse"]);
    let mut warehouse = Warehouse::new(built_in_floor(), &flags).unwrap();
    let mut errands_in_500_ticks = || {
        for _ in 0..500 {
            warehouse.tick().unwrap();
        }
        std::mem::take(&mut warehouse.errands)
    };
    let early = errands_in_500_ticks();
    let late = errands_in_500_ticks();
    // A lone robot does 8 or 9.
    assert!(early > 200, "{early}");
    assert!(late * 10 > early * 9, "{early} and {late}");
}
