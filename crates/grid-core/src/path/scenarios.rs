//! The scenario files of the Moving AI benchmarks.

use crate::{Pos, Size};

/// Why a text is no list of scenarios for the map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// There is none.
    #[error("there are no scenarios")]
    Empty,
    /// This line, from 1, is not a scenario; the string says why.
    #[error("line {0}: {1}")]
    Faulty(usize, String),
}

/// The start and the goal of each scenario in a Moving AI `.scen` file, for a map of this size.
///
/// A line ends with the map's width and height, the start's x and y, the goal's x and y, and the
/// published length.
///
/// ```
/// use grid_core::{Pos, Size, path};
///
/// let trips = path::scenarios("version 1\n0\tmy.map\t4\t2\t0\t0\t3\t1\t3.41421", Size::new(2, 4))?;
/// assert_eq!(trips, [(Pos::ORIGIN, Pos::new(1, 3))]);
/// # Ok::<(), path::ScenarioError>(())
/// ```
///
/// # Errors
/// If there is none, or a line is malformed, is for a map of another size, or has an end off the map.
pub fn scenarios(text: &str, size: Size) -> Result<Vec<(Pos, Pos)>, ScenarioError> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let mut trips = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let fields: Vec<&str> = line
            .split([' ', '\t', ',', ';'])
            .map(|field| field.trim_matches('"'))
            .filter(|field| !field.is_empty())
            .collect();
        if fields
            .first()
            .is_some_and(|first| !first.eq_ignore_ascii_case("version"))
        {
            let trip = trip(&fields, size).map_err(|why| ScenarioError::Faulty(number, why))?;
            trips.push(trip);
        }
    }
    if trips.is_empty() {
        return Err(ScenarioError::Empty);
    }
    Ok(trips)
}

/// The fields are read from the end, since the map's name may hold separators.
fn trip(fields: &[&str], size: Size) -> Result<(Pos, Pos), String> {
    let before_the_length = fields.iter().rev().skip(1).take(6);
    let numbers: Vec<i32> = before_the_length
        .map_while(|field| field.parse().ok())
        .collect();
    let [goal_y, goal_x, start_y, start_x, height, width] = numbers[..] else {
        let expected = "bucket, map, width, height, start x and y, goal x and y, and length";
        return Err(format!("expected {expected}"));
    };
    if height as usize != size.height() || width as usize != size.width() {
        return Err(format!(
            "the scenario is for a {height}x{width} map, but this one is {size}"
        ));
    }
    let start = Pos::new(start_y, start_x);
    let goal = Pos::new(goal_y, goal_x);
    match [start, goal].into_iter().find(|&end| !size.contains(end)) {
        Some(end) => Err(format!("{end} is off the map")),
        None => Ok((start, goal)),
    }
}
