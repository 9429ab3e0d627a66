//! The 6520: port A reads the joysticks, port B switches memory, and two control lines go to the serial bus.

const SELECTS_DATA: u8 = 0x04;
const LINE_MODE: u8 = 0x38;
const LINE_LOW: u8 = 0x30;
const LINE_HIGH: u8 = 0x38;
const IS_OUTPUT: u8 = 0x20;
const INTERRUPTS: u8 = 0x08;
const EDGE_SEEN: u8 = 0x40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Port {
    output: u8,
    direction: u8,
    control: u8,
    /// The control line moved while it was an output, and the flag will be set once it is an input.
    has_edge: bool,
    /// It was driven low, and nothing but the handshake mode has come since.
    was_low: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pia {
    ports: [Port; 2],
    pub(crate) joysticks: u8,
}

impl Port {
    /// An input is pulled up.
    fn pins(self) -> u8 {
        self.output | !self.direction
    }

    fn is_line_low(self) -> bool {
        self.control & LINE_MODE == LINE_LOW
    }

    /// The two control lines are built differently, and so differ in which changes of mode count as an edge.
    fn set_control(&mut self, value: u8, is_a: bool) {
        let mode = value & LINE_MODE;
        let is_seen = self.has_edge && mode & IS_OUTPUT == 0 && (!is_a || mode & 0x10 != 0);
        self.has_edge = match mode {
            LINE_LOW => is_a,
            LINE_HIGH => self.has_edge || self.was_low,
            IS_OUTPUT => self.has_edge && is_a,
            _ => false,
        };
        self.was_low = mode == LINE_LOW || mode == IS_OUTPUT && self.was_low;
        let is_flagged = is_seen || self.control & EDGE_SEEN != 0 && mode & IS_OUTPUT == 0;
        self.control = value & 0x3f | if is_flagged { EDGE_SEEN } else { 0 };
    }
}

impl Pia {
    pub(crate) fn new() -> Self {
        Self { ports: [Port::default(); 2], joysticks: 0xff }
    }

    pub(crate) fn peek(&self, address: u16) -> u8 {
        let port = self.ports[usize::from(address & 1)];
        match address & 3 {
            2 | 3 => port.control,
            _ if port.control & SELECTS_DATA == 0 => port.direction,
            0 => port.pins() & self.joysticks,
            _ => port.pins(),
        }
    }

    pub(crate) fn read(&mut self, address: u16) -> u8 {
        let port = &mut self.ports[usize::from(address & 1)];
        if address & 2 == 0 && port.control & SELECTS_DATA != 0 {
            port.control &= !EDGE_SEEN;
        }
        self.peek(address)
    }

    pub(crate) fn write(&mut self, address: u16, value: u8) {
        let port = &mut self.ports[usize::from(address & 1)];
        match address & 2 {
            0 if port.control & SELECTS_DATA != 0 => port.output = value,
            0 => port.direction = value,
            _ => port.set_control(value, address & 1 == 0),
        }
    }

    pub(crate) fn interrupts(&self) -> bool {
        self.ports.iter().any(|port| port.control & (EDGE_SEEN | INTERRUPTS) == EDGE_SEEN | INTERRUPTS)
    }

    pub(crate) fn memory_port(&self) -> u8 {
        self.ports[1].pins()
    }

    pub(crate) fn runs_motor(&self) -> bool {
        self.ports[0].is_line_low()
    }

    pub(crate) fn sends_command(&self) -> bool {
        self.ports[1].is_line_low()
    }
}
