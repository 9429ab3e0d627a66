//! A player or missile: a shift register that is loaded as the beam passes its position.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Object {
    pub(super) position: u8,
    pub(super) size: u8,
    /// A missile's two bits are at the top.
    pub(super) graphics: u8,
    shifter: u8,
    /// It shifts when this comes round to 0. The size masks its count, and one change of size jams it.
    phase: u8,
}

impl Object {
    #[inline]
    pub(super) fn is_idle(self) -> bool {
        self.graphics | self.shifter == 0
    }

    /// Runs through some colour clocks, and tells of each that it is lit in.
    #[inline]
    pub(super) fn run(&mut self, clocks: Range<usize>, mut light: impl FnMut(usize)) {
        let (position, mut clock) = (usize::from(self.position), clocks.start);
        let (mut shifter, mut phase) = (self.shifter, self.phase);
        while clock < clocks.end {
            if shifter == 0 {
                if !(clock..clocks.end).contains(&position) {
                    break;
                }
                clock = position;
            }
            if clock == position {
                (shifter, phase) = (shifter << u8::from(phase != 0) | self.graphics, 0);
            }
            if shifter >= 0x80 {
                light(clock);
            }
            phase = (phase + 1) & self.size;
            shifter <<= u8::from(phase == 0);
            clock += 1;
        }
        (self.shifter, self.phase) = (shifter, if shifter == 0 { 0 } else { phase });
    }
}
