//! The spellings of a cell.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Solid,
    Start,
    Goal,
    /// An open cell with the cost of stepping onto it.
    Weight(u16),
}

impl Cell {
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
        let mut marks = word.chars();
        match (marks.next(), marks.next()) {
            (Some(mark), None) => Self::of_char(mark),
            _ if word.eq_ignore_ascii_case("true") => Some(Self::Solid),
            _ if word.eq_ignore_ascii_case("false") => Some(Self::Open),
            _ => Self::of_number(word),
        }
    }

    /// Matched by its digits, since a float would round `1.00000000000000001` and take `01`.
    fn of_number(word: &str) -> Option<Self> {
        let zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
        let (number, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let power = power.strip_prefix(['+', '-']).unwrap_or(power);
        match whole {
            _ if power.is_empty() || !zeros(power) || !zeros(fraction) => None,
            "0" | "-0" => Some(Self::Open),
            "1" => Some(Self::Solid),
            _ => None,
        }
    }

    /// A whole number is a weight, or solid if it is not positive.
    pub(super) fn of_weight(word: &str) -> Option<Self> {
        match word.parse::<f64>() {
            Ok(number) if number.fract() != 0.0 || number > 65_535.0 => None,
            Ok(number) => Some(if number > 0.0 {
                Self::Weight(number as u16)
            } else {
                Self::Solid
            }),
            Err(_) => Self::of_char(word.parse().ok()?),
        }
    }

    pub(super) fn is_mark(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }
}

/// The field without the quotes around it, if it has any.
pub(super) fn unquote(field: &str) -> &str {
    let within = |(open, close): (char, char)| field.strip_prefix(open)?.strip_suffix(close);
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')];
    quotes.into_iter().find_map(within).unwrap_or(field)
}
