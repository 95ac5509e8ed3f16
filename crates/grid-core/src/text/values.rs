//! Lists of cell values, as a user gives them.

use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::str::FromStr;

use hashbrown::HashSet;
use itertools::Itertools;

/// The values of cells or pixels that mean one thing, listed with commas as in `#,wall,3-17`.
///
/// Letter case does not matter, `1.0` and `true` are `1`, and an empty item is a space or an empty
/// field.
///
/// ```
/// let walls = grid_core::text::Values::from("1,30-40");
/// assert!(walls.contains(35.0) && !walls.contains(2.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    /// In ascending order, and apart.
    ranges: Vec<RangeInclusive<f64>>,
    /// In lower case.
    words: HashSet<String>,
}

/// The finite number that a word spells. `false` is 0 and `true` is 1.
pub(super) fn number(word: &str) -> Option<f64> {
    if word.eq_ignore_ascii_case("false") {
        Some(0.0)
    } else if word.eq_ignore_ascii_case("true") {
        Some(1.0)
    } else {
        word.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

/// A number alone, or two with a dash between them. Either may be negative.
fn range(item: &str) -> Option<RangeInclusive<f64>> {
    if let Some(only) = number(item) {
        return Some(only..=only);
    }
    for (dash, _) in item.match_indices('-') {
        if let (Some(first), Some(last)) = (number(&item[..dash]), number(&item[dash + 1..])) {
            return Some(first.min(last)..=first.max(last));
        }
    }
    None
}

impl Values {
    /// Whether the number is listed, alone or in a range. `nan` and `inf` can be listed too.
    ///
    /// A fraction that is held in an `f32` matches the listed number that rounds to it.
    #[must_use]
    #[expect(clippy::float_cmp, reason = "it tests whether rounding is exact")]
    pub fn contains(&self, number: f64) -> bool {
        if !number.is_finite() {
            return self.lists_word(&number.to_string());
        }
        let is_single = number.fract() != 0.0 && f64::from(number as f32) == number;
        let rounded = |end: &f64| {
            if is_single {
                f64::from(*end as f32)
            } else {
                *end
            }
        };
        let below = self
            .ranges
            .partition_point(|range| rounded(range.end()) < number);
        self.ranges
            .get(below)
            .is_some_and(|range| rounded(range.start()) <= number)
    }

    pub(super) fn lists(&self, word: &str) -> bool {
        match number(word) {
            Some(number) => self.contains(number),
            None => self.lists_word(word.trim()),
        }
    }

    fn lists_word(&self, word: &str) -> bool {
        if word.contains(char::is_uppercase) {
            self.words.contains(&word.to_lowercase())
        } else {
            self.words.contains(word)
        }
    }

    /// Whether some listed word is longer than one character.
    pub(super) fn has_long_words(&self) -> bool {
        self.words.iter().any(|word| word.chars().nth(1).is_some())
    }
}

impl From<&str> for Values {
    fn from(list: &str) -> Self {
        let mut ranges = Vec::new();
        let mut words = HashSet::new();
        for item in list.split(',').map(str::trim) {
            match range(item) {
                Some(range) => ranges.push(range),
                None => _ = words.insert(item.to_lowercase()),
            }
        }
        ranges.sort_by(|a, b| a.start().total_cmp(b.start()));
        let merged = ranges.into_iter().coalesce(|low, high| {
            if high.start() <= low.end() {
                Ok(*low.start()..=low.end().max(*high.end()))
            } else {
                Err((low, high))
            }
        });
        Self {
            ranges: merged.collect(),
            words,
        }
    }
}

impl FromStr for Values {
    type Err = Infallible;

    fn from_str(list: &str) -> Result<Self, Infallible> {
        Ok(list.into())
    }
}
