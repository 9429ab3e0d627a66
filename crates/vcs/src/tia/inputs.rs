//! The TIA's inputs: two fire buttons with their latches, and the paddles' timing capacitors.

/// A paddle's capacitor takes this many cycles more to charge for each step to the left: one line.
const CYCLES_PER_STEP: u64 = 76;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Inputs {
    fire: [bool; 2],
    /// Whether each button has been down since latching began. `None` while it is off.
    latches: Option<[bool; 2]>,
    /// The two in the left port. With none plugged in, the capacitor never charges.
    paddles: [Option<u8>; 2],
    grounded: bool,
    charging_since: u64,
}

impl Inputs {
    pub(crate) fn connect(&mut self, fire: [bool; 2], paddles: [Option<u8>; 2]) {
        (self.fire, self.paddles) = (fire, paddles);
        self.latches = self.latches.map(|latches| [0, 1].map(|player| latches[player] || fire[player]));
    }

    pub(crate) fn write_vblank(&mut self, value: u8, cycle: u64) {
        self.latches = (value & 0x40 != 0).then(|| self.latches.unwrap_or(self.fire));
        if std::mem::replace(&mut self.grounded, value & 0x80 != 0) {
            self.charging_since = cycle;
        }
    }

    /// Bit 7 of INPT0 to INPT5.
    pub(crate) fn is_high(&self, input: usize, cycle: u64) -> bool {
        match input {
            0 | 1 => self.paddles[input].is_some_and(|position| {
                !self.grounded && cycle - self.charging_since >= (256 - u64::from(position)) * CYCLES_PER_STEP
            }),
            4 | 5 => !self.latches.unwrap_or(self.fire)[input - 4],
            _ => false,
        }
    }
}
