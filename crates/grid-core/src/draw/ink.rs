//! How a shape is painted.

use super::colour::{self, Colour, PALETTE, RAMP};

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
    /// Bare page, for the space between two grids, or around a board that is no rectangle.
    Gap,
    /// One of [`Ink::SHADES`] shades from light to dark, without an outline, for weights or a heat map.
    Shade(u8),
    /// A way through the map, which stays visible however small the cells are.
    Trail,
    /// Only its label, which stays legible however small the cells are.
    Tag,
    /// Space that nothing is known of, without an outline.
    Unknown,
    /// What [`rgb`](Ink::rgb), [`round`](Ink::round) and [`ring`](Ink::ring) make.
    Custom(Paint),
}

/// A colour and a form: what an [`Ink`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Paint {
    pub(super) colour: Colour,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Block,
    Disc,
    Ring,
    Gap,
    Shade,
    Trail,
    Tag,
    Unknown,
}

impl Ink {
    /// How many colours there are. They are those of Okabe and Ito, which colour-blind readers can tell apart.
    pub const COLOURS: usize = PALETTE.len();

    /// How many shades there are. A higher number is the darkest.
    pub const SHADES: u8 = RAMP.len() as u8;

    /// A piece in a red that no [`Piece`](Ink::Piece) has.
    pub const RED: Self = Self::rgb(0xd0_12_1b);

    /// A piece in the colour of a solid cell, for a key.
    pub const SOLID: Self = Self::custom(colour::SOLID, Form::Block);

    /// A piece in any colour, given as `0xRRGGBB`.
    #[must_use]
    pub const fn rgb(rgb: u32) -> Self {
        Self::custom(Colour::new(rgb), Form::Block)
    }

    /// A disc of this colour on each cell.
    #[must_use]
    pub const fn round(self) -> Self {
        Self::custom(self.paint().colour, Form::Disc)
    }

    /// A [`Target`](Ink::Target) of this colour.
    #[must_use]
    pub const fn ring(self) -> Self {
        Self::custom(self.paint().colour, Form::Ring)
    }

    const fn custom(colour: Colour, form: Form) -> Self {
        Self::Custom(Paint::new(colour, form))
    }

    pub(super) const fn paint(self) -> Paint {
        match self {
            Self::Piece(number) => Paint::new(PALETTE[number % Self::COLOURS], Form::Block),
            Self::Muted => Paint::new(colour::MUTED, Form::Block),
            Self::Target => Paint::new(colour::TARGET, Form::Ring),
            Self::Gap => Paint::new(colour::PAGE, Form::Gap),
            Self::Shade(level) if level < Self::SHADES => {
                Paint::new(RAMP[level as usize], Form::Shade)
            }
            Self::Shade(_) => Paint::new(RAMP[RAMP.len() - 1], Form::Shade),
            Self::Trail => Paint::new(colour::TRAIL, Form::Trail),
            Self::Tag => Paint::new(colour::PAGE, Form::Tag),
            Self::Unknown => Paint::new(colour::UNKNOWN, Form::Unknown),
            Self::Custom(paint) => paint,
        }
    }
}

impl Paint {
    const fn new(colour: Colour, form: Form) -> Self {
        Self { colour, form }
    }
}
