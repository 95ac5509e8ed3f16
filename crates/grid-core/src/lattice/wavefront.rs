use super::history::History;
use super::wave::{Wave, is_near};
use super::{Lattice, Mode, Place};
use crate::grid::ones;
use crate::limits::zeros;
use crate::search::{Job, Report};
use crate::{Limit, Meter, Plan, Search};

impl<N: Clone> Search<'_, Lattice<N>> {
    /// Finds a plan of the **fewest moves**, by a breadth-first search of 8×8 tiles, one machine word each.
    ///
    /// Each depth costs the frontier's tiles times the rules. Memory is four bits for each cell and mode if every
    /// rule has an inverse that needs the same cells; otherwise every frontier is kept too, 16 bytes a word.
    pub fn wavefront(self) -> Report<Place, N> {
        self.run_to_plan(|job, meter| {
            if is_near(job.puzzle) {
                wavefront::<N, true>(job, meter)
            } else {
                wavefront::<N, false>(job, meter)
            }
        })
    }
}

fn wavefront<N: Clone, const NEAR: bool>(
    job: &Job<'_, Lattice<N>>,
    meter: &mut Meter<'_>,
) -> Result<Option<Plan<Place, N>>, Limit> {
    let lattice = job.puzzle;
    if let Some(&start) = job.starts.iter().find(|start| job.is_goal(start)) {
        return Ok(Some(Plan::of_unit_moves(vec![start], Vec::new())));
    }
    meter.tick(0)?;
    let starts: Vec<Place> = job.starts.iter().copied().filter(|&start| lattice.fits(start)).collect();
    let mut wave = Wave::<NEAR>::new(lattice, &starts)?;
    let tiling = wave.tiling;
    let mut history = History::new(lattice, tiling)?;
    let mut has_goal: Vec<bool> = zeros(tiling.size.area())?;
    for goal in &lattice.goals {
        has_goal[tiling.locate(goal.cell).0] = true;
    }
    while wave.next_depth() {
        for (tile, places) in wave.frontier().filter(|&(tile, _)| has_goal[tile] || job.goal.is_some()) {
            let places = (0..).zip(places).flat_map(|(mode, &bits)| ones(bits).map(move |bit| (mode, bit)));
            let mut places = places.map(|(mode, bit)| Place::new(tiling.cell(tile, bit), Mode(mode)));
            if let Some(goal) = places.find(|place| job.is_goal(place)) {
                return Ok(Some(history.plan_to(lattice, goal)));
            }
        }
        history.record(&wave)?;
        wave.expand(meter)?;
    }
    Ok(None)
}
