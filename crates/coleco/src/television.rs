//! NTSC and PAL: the clock, the length of a frame, and the colours.

use std::sync::LazyLock;

use beamrace_machine::{Nanos, Raster};

/// At 3.579545 MHz, to the nearest nanosecond.
pub(crate) const CYCLE: Nanos = Nanos(279);
/// Cycles in a line.
pub(crate) const LINE: u64 = 228;
pub(crate) const WIDTH: usize = 256;
pub(crate) const HEIGHT: usize = 192;

/// The usual reading of the levels in the TMS9918A's data manual.
const COLOURS: [u32; 16] = [
    0x000000, 0x000000, 0x21c842, 0x5edc78, 0x5455ed, 0x7d76fc, 0xd4524d, 0x42ebf5, 0xfc5554, 0xff7978,
    0xd4c154, 0xe6ce80, 0x21b03b, 0xc95bba, 0xcccccc, 0xffffff,
];

static PALETTE: LazyLock<[[u8; 3]; 256]> = LazyLock::new(|| {
    std::array::from_fn(|colour| [16, 8, 0].map(|shift| (COLOURS[colour % 16] >> shift) as u8))
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Television {
    Ntsc,
    Pal,
}

impl Television {
    /// In cycles.
    pub(crate) fn frame(self) -> u64 {
        LINE * if self == Self::Ntsc { 262 } else { 313 }
    }

    /// Frames in a second, as the BIOS states it.
    pub(crate) fn rate(self) -> u8 {
        if self == Self::Ntsc { 60 } else { 50 }
    }

    pub(crate) fn blank_raster(self) -> Raster {
        Raster::black(WIDTH, HEIGHT, &PALETTE, if self == Self::Ntsc { (8, 7) } else { (11, 8) })
    }
}
