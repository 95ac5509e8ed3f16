/// How a shape is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// A filled and outlined piece. The number picks one of [`Ink::COLOURS`] colours, and wraps around.
    Piece(usize),
    /// A grey piece, for one that does not matter.
    Muted,
    /// A ring that shows through pieces, for a goal.
    Target,
    /// Bare page, for the space between two grids.
    Gap,
}

impl Ink {
    /// How many colours there are. They are those of Okabe and Ito, which colour-blind readers can tell apart.
    pub const COLOURS: usize = PALETTE.len();

    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Piece(number) => PALETTE[number % Self::COLOURS],
            Self::Muted => Colour { rgb: "#b8bcc2", ansi: 249, is_dark: false },
            Self::Target => Colour { rgb: "#b3261e", ansi: 124, is_dark: true },
            Self::Gap => PAGE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour {
    pub(super) rgb: &'static str,
    /// The nearest of a terminal's 256 colours.
    pub(super) ansi: u8,
    /// Whether text on it must be white.
    pub(super) is_dark: bool,
}

/// A picture brings its own page, so it reads the same in a light and a dark document.
pub(super) const PAGE: Colour = Colour { rgb: "#ffffff", ansi: 231, is_dark: false };
pub(super) const OPEN: Colour = Colour { rgb: "#f1efe9", ansi: 255, is_dark: false };
pub(super) const SOLID: Colour = Colour { rgb: "#474c55", ansi: 239, is_dark: true };

const PALETTE: [Colour; 7] = [
    Colour { rgb: "#e69f00", ansi: 214, is_dark: false },
    Colour { rgb: "#56b4e9", ansi: 74, is_dark: false },
    Colour { rgb: "#009e73", ansi: 35, is_dark: false },
    Colour { rgb: "#f0e442", ansi: 227, is_dark: false },
    Colour { rgb: "#0072b2", ansi: 25, is_dark: true },
    Colour { rgb: "#d55e00", ansi: 166, is_dark: true },
    Colour { rgb: "#cc79a7", ansi: 175, is_dark: false },
];
