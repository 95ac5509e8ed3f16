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
/// A line ends with the map's width and height, the start's x and y, the goal's x and y, and the published length.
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
    let (text, mut trips) = (
        text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"),
        Vec::new(),
    );
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let fields = line
            .split([' ', '\t', ',', ';'])
            .map(|field| field.trim_matches('"'))
            .filter(|field| !field.is_empty());
        if fields
            .clone()
            .next()
            .is_none_or(|first| first.eq_ignore_ascii_case("version"))
        {
            continue;
        }
        let fail = |why: String| Err(ScenarioError::Faulty(number, why));
        let numbers: Vec<i32> = fields
            .rev()
            .skip(1)
            .take(6)
            .map_while(|field| field.parse().ok())
            .collect();
        let [to_y, to_x, from_y, from_x, height, width] = numbers[..] else {
            return fail(
                "expected bucket, map, width, height, start x and y, goal x and y, and length"
                    .into(),
            );
        };
        let (from, to) = (Pos::new(from_y, from_x), Pos::new(to_y, to_x));
        if (height as usize, width as usize) != (size.height(), size.width()) {
            return fail(format!(
                "the scenario is for a {height}x{width} map, but this one is {size}"
            ));
        }
        if let Some(end) = [from, to].into_iter().find(|&end| !size.contains(end)) {
            return fail(format!("{end} is off the map"));
        }
        trips.push((from, to));
    }
    if trips.is_empty() {
        Err(ScenarioError::Empty)
    } else {
        Ok(trips)
    }
}
