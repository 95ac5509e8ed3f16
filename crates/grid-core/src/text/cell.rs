//! The spellings of a cell.

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Open,
    Solid,
    Start,
    Goal,
    /// The cost of stepping onto the cell. It is solid if that is 0.
    Weight(f32),
    /// A label or the code of a letter. The cell is open if that is 0.
    Label(i64),
}

impl Cell {
    /// From here on, two whole numbers may be one `f64`.
    const FIRST_INEXACT_LABEL: f64 = 9_007_199_254_740_992.0;

    #[inline]
    pub(super) fn of_char(mark: char) -> Option<Self> {
        match mark {
            '0' | '.' => Some(Self::Open),
            '1' | '#' | 'X' | 'x' | '█' => Some(Self::Solid),
            'S' | 's' => Some(Self::Start),
            'G' | 'g' | 'E' | 'e' => Some(Self::Goal),
            _ => None,
        }
    }

    /// A whole field: one character, `true` or `false`, or a number that is exactly 0 or 1.
    #[inline]
    pub(super) fn of_word(word: &str) -> Option<Self> {
        match word.as_bytes() {
            &[byte] => Self::of_char(char::from(byte)),
            _ => Self::of_long_word(word),
        }
    }

    fn of_long_word(word: &str) -> Option<Self> {
        if let Ok(mark) = word.chars().exactly_one() {
            Self::of_char(mark)
        } else if word.eq_ignore_ascii_case("true") {
            Some(Self::Solid)
        } else if word.eq_ignore_ascii_case("false") {
            Some(Self::Open)
        } else {
            Self::of_digits(word)
        }
    }

    /// Matched by its digits, since a float would round `1.00000000000000001` and take `01`.
    fn of_digits(word: &str) -> Option<Self> {
        let is_zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
        let (number, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let power = power.strip_prefix(['+', '-']).unwrap_or(power);
        if power.is_empty() || !is_zeros(power) || !is_zeros(fraction) {
            return None;
        }
        match whole {
            "0" | "-0" => Some(Self::Open),
            "1" => Some(Self::Solid),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn of_bit(number: f64) -> Option<Self> {
        match number {
            0.0 => Some(Self::Open),
            1.0 => Some(Self::Solid),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn of_weight(number: f64) -> Option<Self> {
        let weight = number as f32;
        if number == 0.0 || (1e-6..=1e9).contains(&weight) {
            Some(Self::Weight(weight.abs()))
        } else if number < 0.0 || !number.is_finite() {
            Some(Self::Solid)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn of_label(number: f64) -> Option<Self> {
        let is_exact = number.fract() == 0.0 && number.abs() < Self::FIRST_INEXACT_LABEL;
        is_exact.then_some(Self::Label(number as i64))
    }

    pub(super) fn of_letter(word: &str) -> Option<Self> {
        match word.chars().exactly_one().ok()? {
            '.' | ' ' => Some(Self::Open),
            '#' => Some(Self::Solid),
            letter if letter.is_alphabetic() => Some(Self::Label(u32::from(letter).into())),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_mark(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    #[inline]
    pub(super) fn is_solid(self) -> bool {
        match self {
            Self::Solid => true,
            Self::Open | Self::Start | Self::Goal => false,
            Self::Weight(weight) => weight == 0.0,
            Self::Label(label) => label != 0,
        }
    }
}

/// Whether the character spells an open or a solid cell.
pub(super) fn is_plain_cell(mark: char) -> bool {
    Cell::of_char(mark).is_some_and(|cell| !cell.is_mark())
}

/// Whether the whole field spells an open or a solid cell.
pub(super) fn is_plain_field(field: &str) -> bool {
    Cell::of_word(field).is_some_and(|cell| !cell.is_mark())
}

/// The field without the quotes around it, if it has any.
pub(super) fn unquote(field: &str) -> &str {
    const QUOTES: [(char, char); 5] =
        [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')];
    QUOTES
        .into_iter()
        .find_map(|(open, close)| field.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(field)
}
