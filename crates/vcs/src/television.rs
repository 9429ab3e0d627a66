//! NTSC and PAL: the clock, the lines that a set shows, and the colours.

use std::ops::Range;
use std::sync::LazyLock;

use beamrace_machine::{Nanos, Raster};

use crate::tia::WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Television {
    Ntsc,
    Pal,
}

/// NTSC's hues go round the colour wheel in even steps from the burst, and come nearly back to it.
static NTSC: LazyLock<[[u8; 3]; 256]> =
    LazyLock::new(|| palette(|hue| (hue > 0).then(|| 172.0 - 26.2 * (f64::from(hue) - 1.0))));
/// PAL's alternate between two fans that open from gold, and four of them are grey.
static PAL: LazyLock<[[u8; 3]; 256]> = LazyLock::new(|| {
    const ANGLES: [f64; 12] =
        [150.0, 195.0, 130.0, 225.0, 105.0, 262.0, 78.0, 295.0, 50.0, 322.0, 25.0, 352.0];
    palette(|hue| ANGLES.get(usize::from(hue).checked_sub(2)?).copied())
});

/// `angle` gives a hue's degrees from the B-Y axis. The figures are a model of a well-set television.
fn palette(angle: impl Fn(u8) -> Option<f64>) -> [[u8; 3]; 256] {
    std::array::from_fn(|colour| {
        let step = libm::pow((colour >> 1 & 7) as f64 / 7.0, 0.82);
        let (y, u, v) = match angle((colour >> 4) as u8).map(f64::to_radians) {
            Some(angle) => (0.13 + 0.74 * step, 0.2 * libm::cos(angle), 0.2 * libm::sin(angle)),
            None => (0.94 * step, 0.0, 0.0),
        };
        [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u].map(|channel| (255.0 * channel + 0.5) as u8)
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
