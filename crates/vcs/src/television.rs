//! NTSC and PAL: the clock, the lines that a set shows, and the colours.

use std::ops::Range;
use std::sync::LazyLock;

use beamrace_machine::{Nanos, Raster, composite_palette};

use crate::tia::WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Television {
    Ntsc,
    Pal,
}

/// NTSC's hues go round the colour wheel from the burst, and a little past it.
static NTSC: LazyLock<[[u8; 3]; 256]> =
    LazyLock::new(|| palette(1, &[168, 140, 121, 102, 72, 42, 12, 345, 322, 298, 270, 240, 212, 184, 152]));
/// PAL's alternate between two fans that open from gold, and four of them are grey.
static PAL: LazyLock<[[u8; 3]; 256]> =
    LazyLock::new(|| palette(2, &[152, 210, 126, 240, 98, 268, 71, 295, 43, 322, 16, 349]));

/// The hues from `first_hue` on are at these degrees from the B-Y axis. The figures model a well-set television.
fn palette(first_hue: usize, angles: &[u16]) -> [[u8; 3]; 256] {
    composite_palette(|colour| {
        let angle = (colour >> 4).checked_sub(first_hue).and_then(|hue| angles.get(hue));
        (angle.copied(), (colour >> 1 & 7) as f64 / 7.0)
    })
}

impl Television {
    /// The standard that a frame of this many lines is nearer to.
    pub(crate) fn for_lines(lines: u32) -> Self {
        if (288..=350).contains(&lines) { Self::Pal } else { Self::Ntsc }
    }

    /// Three colour clocks at 3.579545 or 3.546894 MHz, to the nearest nanosecond.
    pub(crate) const fn cycle(self) -> Nanos {
        match self {
            Self::Ntsc => Nanos(838),
            Self::Pal => Nanos(846),
        }
    }

    /// Counted from the line in which VSYNC ends.
    pub(crate) fn shown_lines(self) -> Range<u32> {
        match self {
            Self::Ntsc => 23..251,
            Self::Pal => 32..306,
        }
    }

    pub(crate) fn blank_raster(self) -> Raster {
        let (palette, pixel_shape) = match self {
            Self::Ntsc => (&*NTSC, (12, 7)),
            Self::Pal => (&*PAL, (52, 25)),
        };
        Raster::black(WIDTH, self.shown_lines().len(), palette, pixel_shape)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn ntsc_has_128_colours_and_pal_104() {
        let count = |palette: &[[u8; 3]; 256]| palette.iter().collect::<HashSet<_>>().len();
        assert_eq!((count(&super::NTSC), count(&super::PAL)), (128, 104));
    }
}
