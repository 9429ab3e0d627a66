//! NTSC and PAL: the clock, the length of a frame, and the colours.

use std::ops::Range;
use std::sync::LazyLock;

use beamrace_machine::{Nanos, Raster, composite_palette};

/// The lines on which ANTIC makes a display. The vertical blank begins at their end.
pub(crate) const SHOWN_LINES: Range<u32> = 8..248;
/// The colour clocks that a television shows, each as two pixels.
pub(crate) const SHOWN_CLOCKS: Range<usize> = 44..212;
pub(crate) const WIDTH: usize = 2 * (SHOWN_CLOCKS.end - SHOWN_CLOCKS.start);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Television {
    #[default]
    Ntsc,
    Pal,
}

static NTSC: LazyLock<[[u8; 3]; 256]> =
    LazyLock::new(|| palette(&[160, 136, 116, 92, 66, 40, 14, 348, 324, 298, 270, 244, 216, 188, 166]));
static PAL: LazyLock<[[u8; 3]; 256]> =
    LazyLock::new(|| palette(&[148, 128, 108, 88, 68, 46, 20, 350, 326, 292, 264, 238, 206, 176, 154]));

/// Hue 0 is grey, and the others are at these angles. The figures model a well-set television.
fn palette(angles: &[u16; 15]) -> [[u8; 3]; 256] {
    composite_palette(|colour| {
        ((colour >> 4).checked_sub(1).map(|hue| angles[hue]), (colour & 15) as f64 / 15.0)
    })
}

impl Television {
    /// At 1.789773 or 1.773447 MHz, to the nearest nanosecond.
    pub(crate) const fn cycle(self) -> Nanos {
        match self {
            Self::Ntsc => Nanos(559),
            Self::Pal => Nanos(564),
        }
    }

    pub(crate) fn lines(self) -> u32 {
        match self {
            Self::Ntsc => 262,
            Self::Pal => 312,
        }
    }

    pub(crate) fn blank_raster(self) -> Raster {
        let (palette, pixel_shape) = match self {
            Self::Ntsc => (&*NTSC, (6, 7)),
            Self::Pal => (&*PAL, (26, 25)),
        };
        Raster::black(WIDTH, SHOWN_LINES.len(), palette, pixel_shape)
    }
}
