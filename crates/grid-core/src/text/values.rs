use std::str::FromStr;

/// The values of cells or pixels that mean one thing, listed with commas as in `#,wall,3-17`.
///
/// Letter case does not matter, `1.0` and `true` are `1`, and an empty item is a space or an empty field.
///
/// ```
/// let walls: grid_core::text::Values = "1,30-40".parse()?;
/// assert!(walls.contains(35.0) && !walls.contains(2.0));
/// # Ok::<(), grid_core::TooManyValues>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    items: [Option<Item>; 64],
    pub(crate) has_words: bool,
}

impl Eq for Values {}

/// A list is too long for [`Values`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many values: the limit is 64, and a range such as 3-17 counts as one")]
#[non_exhaustive]
pub struct TooManyValues;

/// A word is held as a hash, so that a reader stays `Copy`. No number is NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Range(f64, f64),
    Word(u64),
}

pub(crate) fn number(word: &str) -> Option<f64> {
    let truth = ["false", "true"]
        .iter()
        .position(|truth| truth.eq_ignore_ascii_case(word));
    word.parse()
        .ok()
        .or(truth.map(|truth| f64::from(truth as u8)))
        .filter(|number| number.is_finite())
}

fn hashed(word: &str) -> Item {
    let letters = word.chars().flat_map(char::to_lowercase);
    Item::Word(letters.fold(0, |hash, letter| {
        hash.wrapping_mul(0x100_0000_01B3) ^ u64::from(letter)
    }))
}

impl Values {
    /// Whether the number is listed, alone or in a range.
    #[must_use]
    pub fn contains(&self, number: f64) -> bool {
        let mut items = self.items.iter().map_while(|&item| item);
        items.any(|item| matches!(item, Item::Range(low, high) if low <= number && number <= high))
    }

    pub(crate) fn lists(&self, word: &str) -> bool {
        let is_listed = |word| {
            self.items
                .iter()
                .map_while(|&item| item)
                .any(|item| item == word)
        };
        number(word).map_or_else(
            || is_listed(hashed(word.trim())),
            |number| self.contains(number),
        )
    }
}

impl FromStr for Values {
    type Err = TooManyValues;

    fn from_str(list: &str) -> Result<Self, TooManyValues> {
        let mut values = Self {
            items: [None; 64],
            has_words: false,
        };
        for (index, word) in list.split(',').map(str::trim).enumerate() {
            let mut dashes = word.match_indices('-');
            let ends = dashes.find_map(|(at, _)| number(&word[..at]).zip(number(&word[at + 1..])));
            let ends = ends.or(number(word).zip(number(word)));
            *values.items.get_mut(index).ok_or(TooManyValues)? =
                Some(ends.map_or_else(|| hashed(word), |(a, b)| Item::Range(a.min(b), a.max(b))));
            values.has_words |= ends.is_none() && word.chars().count() > 1;
        }
        Ok(values)
    }
}
