//! The 6532: 128 bytes of RAM, two ports and a timer.

use beamrace_machine::PowerOnNoise;

const TIMER_FLAG: u8 = 0x80;
const EDGE_FLAG: u8 = 0x40;
/// The four intervals, as powers of two.
const INTERVALS: [u32; 4] = [0, 3, 6, 10];

/// The timer is never stepped. What it holds is worked out from when it will run out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    /// The cycle at which it passes zero and raises its flag. The divider ticks in step with this.
    runs_out: u64,
    interval: u32,
    /// What it holds then. From there it counts once a cycle.
    value_then: u8,
}

impl Timer {
    pub(crate) fn value(&self, cycle: u64) -> u8 {
        match self.overdue(cycle) {
            Some(late) => self.value_then.wrapping_sub(late as u8),
            None => ((self.runs_out - 1 - cycle) >> self.interval) as u8,
        }
    }

    /// For how many cycles its flag has been up, if it is.
    pub(crate) fn overdue(&self, cycle: u64) -> Option<u64> {
        cycle.checked_sub(self.runs_out)
    }

    /// How much later than this cycle a read could come and still find its flag down.
    pub(crate) fn left(&self, cycle: u64) -> i64 {
        self.runs_out as i64 - 1 - cycle as i64
    }

    /// Passing zero on this very cycle raises the flag again, whatever clears it.
    fn is_wrapping(&self, cycle: u64) -> bool {
        self.overdue(cycle).is_some() && self.value(cycle) == 0xff
    }

    fn set(&mut self, value: u8, interval: u32, cycle: u64) {
        *self = if self.is_wrapping(cycle) {
            Self { runs_out: cycle + 1, interval, value_then: value.wrapping_sub(1) }
        } else {
            Self { runs_out: cycle + 1 + (u64::from(value) << interval), interval, value_then: 0xff }
        };
    }

    /// Lowers the flag, which brings the interval back.
    fn acknowledge(&mut self, cycle: u64) {
        if let Some(late) = self.overdue(cycle).filter(|_| !self.is_wrapping(cycle)) {
            let ticks = (late >> self.interval) + 1 + u64::from(self.value(cycle));
            (self.runs_out, self.value_then) = (self.runs_out + (ticks << self.interval), 0xff);
        }
    }

    /// As if these cycles had not passed.
    pub(crate) fn postpone(&mut self, cycles: u64) {
        self.runs_out += cycles;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Port {
    /// Low where something outside pulls a pin down.
    outside: u8,
    output: u8,
    /// A bit is set for each pin that is an output.
    direction: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Riot {
    pub(crate) ram: [u8; 128],
    pub(crate) timer: Timer,
    /// The joysticks, and the console's switches.
    ports: [Port; 2],
    watches_for_rise: bool,
    saw_edge: bool,
}

impl Riot {
    pub(crate) fn new(noise: &mut PowerOnNoise) -> Self {
        let port = Port { outside: 0xff, ..Port::default() };
        let start = u64::from(!noise.byte());
        Self {
            ram: std::array::from_fn(|_| noise.byte()),
            timer: Timer { runs_out: (start + 1) << INTERVALS[3], interval: INTERVALS[3], value_then: 0xff },
            ports: [port.clone(), port],
            watches_for_rise: false,
            saw_edge: false,
        }
    }

    pub(crate) fn connect(&mut self, joysticks: u8, switches: u8) {
        self.watching_pa7(|ports| (ports[0].outside, ports[1].outside) = (joysticks, switches));
    }

    #[inline]
    pub(crate) fn peek(&self, address: u16, cycle: u64) -> u8 {
        let [a, b] = &self.ports;
        match address & 7 {
            // Port A reads its pins, and port B reads back its own outputs.
            0 => (a.output | !a.direction) & a.outside,
            1 => a.direction,
            2 => b.output & b.direction | b.outside & !b.direction,
            3 => b.direction,
            4 | 6 => self.timer.value(cycle),
            _ => {
                TIMER_FLAG * u8::from(self.timer.overdue(cycle).is_some())
                    + EDGE_FLAG * u8::from(self.saw_edge)
            }
        }
    }

    /// The last cycle at which a read of the timer or its flags finds what one at `cycle` does, and changes nothing.
    /// `None` if one at `cycle` may change something.
    #[inline]
    pub(crate) fn steady_until(&self, address: u16, cycle: u64) -> Option<u64> {
        let left = u64::try_from(self.timer.left(cycle)).ok()?;
        match address & 5 {
            4 => Some(cycle + left % (1 << self.timer.interval)),
            5 if !self.saw_edge => Some(cycle + left),
            _ => None,
        }
    }

    pub(crate) fn read(&mut self, address: u16, cycle: u64) -> u8 {
        let value = self.peek(address, cycle);
        match address & 5 {
            4 => self.timer.acknowledge(cycle),
            5 => self.saw_edge = false,
            _ => {}
        }
        value
    }

    pub(crate) fn write(&mut self, address: u16, value: u8, cycle: u64) {
        let port = usize::from(address >> 1 & 1);
        match address & 0x15 {
            0x14 | 0x15 => self.timer.set(value, INTERVALS[usize::from(address & 3)], cycle),
            0x04 | 0x05 => self.watches_for_rise = address & 1 != 0,
            0x00 | 0x10 => self.watching_pa7(|ports| ports[port].output = value),
            _ => self.watching_pa7(|ports| ports[port].direction = value),
        }
    }

    fn watching_pa7(&mut self, change: impl FnOnce(&mut [Port; 2])) {
        let was_high = self.peek(0, 0) & 0x80 != 0;
        change(&mut self.ports);
        let is_high = self.peek(0, 0) & 0x80 != 0;
        self.saw_edge |= is_high != was_high && is_high == self.watches_for_rise;
    }
}
