//! Colours, for SVG and for a terminal.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Colour {
    channels: [u8; 3],
    /// One of a terminal's 256 colours that looks like it.
    pub(super) ansi: u8,
}

/// A picture brings its own page, so it reads the same in a light and a dark document.
pub(super) const PAGE: Colour = Colour::with_ansi(0xff_ff_ff, 231);
/// Outlines, thin walls and text.
pub(super) const PEN: Colour = Colour::with_ansi(0x1d_20_26, 16);
pub(super) const OPEN: Colour = Colour::with_ansi(0xf1_ef_e9, 255);
pub(super) const SOLID: Colour = Colour::with_ansi(0x47_4c_55, 239);
pub(super) const GRID_LINE: Colour = Colour::with_ansi(0xd9_d6_cd, 253);
pub(super) const MUTED: Colour = Colour::with_ansi(0xb8_bc_c2, 249);
pub(super) const TARGET: Colour = Colour::with_ansi(0xb3_26_1e, 124);
pub(super) const UNKNOWN: Colour = Colour::with_ansi(0xcf_d6_dc, 252);
pub(super) const TRAIL: Colour = PALETTE[4];

/// From light to dark.
pub(super) const RAMP: [Colour; 9] = [
    Colour::with_ansi(0xfd_f0_cd, 230),
    Colour::with_ansi(0xfb_e0_a2, 223),
    Colour::with_ansi(0xf9_cd_7c, 222),
    Colour::with_ansi(0xf6_b6_5c, 215),
    Colour::with_ansi(0xf0_9c_45, 214),
    Colour::with_ansi(0xe6_80_35, 208),
    Colour::with_ansi(0xd5_65_2b, 166),
    Colour::with_ansi(0xbc_4c_26, 130),
    Colour::with_ansi(0x99_37_23, 88),
];

pub(super) const PALETTE: [Colour; 7] = [
    Colour::with_ansi(0xe6_9f_00, 214),
    Colour::with_ansi(0x56_b4_e9, 74),
    Colour::with_ansi(0x00_9e_73, 35),
    Colour::with_ansi(0xf0_e4_42, 227),
    Colour::with_ansi(0x00_72_b2, 25),
    Colour::with_ansi(0xd5_5e_00, 166),
    Colour::with_ansi(0xcc_79_a7, 175),
];

impl Colour {
    /// A terminal gets the nearest colour of its cube of 6×6×6.
    pub(super) const fn new(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let ansi = 16 + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue);
        Self::with_ansi(rgb, ansi)
    }

    const fn with_ansi(rgb: u32, ansi: u8) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self {
            channels: [red, green, blue],
            ansi,
        }
    }

    /// The colour for text on this one, by its relative luminance.
    pub(super) fn pen(self) -> Self {
        let [red, green, blue] = self
            .channels
            .map(|level| (f64::from(level) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if luminance < 0.24 { PAGE } else { PEN }
    }
}

/// The nearest of 0, 95, 135, 175, 215 and 255.
const fn cube_level(channel: u8) -> u8 {
    match channel {
        0..48 => 0,
        48..115 => 1,
        _ => (channel - 35) / 40,
    }
}

/// As `#rrggbb`.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.channels;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
