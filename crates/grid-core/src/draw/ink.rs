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
    /// One of [`Ink::SHADES`] shades from light to dark, without an outline, for weights or a heat map.
    Shade(u8),
    /// A way through the map, which stays visible however small the cells are.
    Trail,
    /// Only its label, which stays legible however small the cells are.
    Tag,
    /// Space that nothing is known of, without an outline.
    Unknown,
}

impl Ink {
    /// How many colours there are. They are those of Okabe and Ito, which colour-blind readers can tell apart.
    pub const COLOURS: usize = PALETTE.len();

    /// How many shades there are. A higher number is the darkest.
    pub const SHADES: u8 = RAMP.len() as u8;

    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Piece(number) => PALETTE[number % Self::COLOURS],
            Self::Muted => Colour {
                rgb: "#b8bcc2",
                ansi: 249,
                is_dark: false,
            },
            Self::Target => Colour {
                rgb: "#b3261e",
                ansi: 124,
                is_dark: true,
            },
            Self::Gap | Self::Tag => PAGE,
            Self::Shade(level) => RAMP[usize::from(level.min(Self::SHADES - 1))],
            Self::Unknown => Colour {
                rgb: "#cfd6dc",
                ansi: 252,
                is_dark: false,
            },
            Self::Trail => PALETTE[4],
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
pub(super) const PAGE: Colour = Colour {
    rgb: "#ffffff",
    ansi: 231,
    is_dark: false,
};
pub(super) const OPEN: Colour = Colour {
    rgb: "#f1efe9",
    ansi: 255,
    is_dark: false,
};
pub(super) const SOLID: Colour = Colour {
    rgb: "#474c55",
    ansi: 239,
    is_dark: true,
};

const RAMP: [Colour; 9] = [
    Colour {
        rgb: "#fdf0cd",
        ansi: 230,
        is_dark: false,
    },
    Colour {
        rgb: "#fbe0a2",
        ansi: 223,
        is_dark: false,
    },
    Colour {
        rgb: "#f9cd7c",
        ansi: 222,
        is_dark: false,
    },
    Colour {
        rgb: "#f6b65c",
        ansi: 215,
        is_dark: false,
    },
    Colour {
        rgb: "#f09c45",
        ansi: 214,
        is_dark: false,
    },
    Colour {
        rgb: "#e68035",
        ansi: 208,
        is_dark: false,
    },
    Colour {
        rgb: "#d5652b",
        ansi: 166,
        is_dark: true,
    },
    Colour {
        rgb: "#bc4c26",
        ansi: 130,
        is_dark: true,
    },
    Colour {
        rgb: "#993723",
        ansi: 88,
        is_dark: true,
    },
];

const PALETTE: [Colour; 7] = [
    Colour {
        rgb: "#e69f00",
        ansi: 214,
        is_dark: false,
    },
    Colour {
        rgb: "#56b4e9",
        ansi: 74,
        is_dark: false,
    },
    Colour {
        rgb: "#009e73",
        ansi: 35,
        is_dark: false,
    },
    Colour {
        rgb: "#f0e442",
        ansi: 227,
        is_dark: false,
    },
    Colour {
        rgb: "#0072b2",
        ansi: 25,
        is_dark: true,
    },
    Colour {
        rgb: "#d55e00",
        ansi: 166,
        is_dark: true,
    },
    Colour {
        rgb: "#cc79a7",
        ansi: 175,
        is_dark: false,
    },
];
