//! The registers, and the bus cycles of each instruction.

use crate::opcodes::Access;
use crate::{Bus, Mode, OPCODES, Opcode, Operation as O};

/// The bits of [`Cpu::p`].
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const NO_IRQ: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

/// These two bits exist only in the byte that is pushed.
const BREAK: u8 = 0x10;
const ALWAYS_SET: u8 = 0x20;
const STACK_PAGE: u16 = 0x100;
const NMI_VECTOR: u16 = 0xfffa;
const RESET_VECTOR: u16 = 0xfffc;
const IRQ_VECTOR: u16 = 0xfffe;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cpu {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    /// The six flags. The other two bits mean nothing.
    pub p: u8,
    jammed: bool,
    /// Whether an interrupt was due just before the last cycle. One that comes in that cycle waits an instruction.
    interrupted: bool,
}

impl Cpu {
    /// Whether it has met an opcode that stops it until a reset.
    pub fn is_jammed(&self) -> bool {
        self.jammed
    }

    /// Whether its next step enters an interrupt.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted
    }

    /// Seven cycles: an interrupt whose pushes are reads.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        self.jammed = false;
        let mut run = Run::new(self, bus);
        run.idle();
        run.idle();
        for _ in 0..3 {
            run.dummy_read(run.stack_top());
            run.cpu.s = run.cpu.s.wrapping_sub(1);
        }
        run.enter(RESET_VECTOR);
    }

    /// Runs one instruction, or enters an interrupt. A jammed processor spends one cycle.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let mut run = Run::new(self, bus);
        if let Some(opcode) = run.begin() {
            run.dispatch(opcode);
        }
    }

    /// As [`Cpu::step`], for a machine that has looked up the three bytes from `pc` on, and has found that reading
    /// them does nothing. The first is `OPCODE`, and the low byte of `code`. The processor must be neither jammed
    /// nor interrupted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step_known<const OPCODE: u8>(&mut self, code: u32, bus: &mut impl Bus) {
        debug_assert!(code as u8 == OPCODE && !self.jammed && !self.interrupted);
        let mut run = Run::<_, true> { cpu: self, bus, code };
        run.fetch();
        run.execute(const { OPCODES[OPCODE as usize] });
    }

    /// As [`Cpu::step`], but slower, and compiled once for every bus. It suits a machine's rare cases.
    pub fn step_slowly(&mut self, bus: &mut dyn Bus) {
        let mut run = Run::new(self, bus);
        if let Some(opcode) = run.begin() {
            run.execute(OPCODES[usize::from(opcode)]);
        }
    }
}

/// A processor and its bus, for the length of one instruction.
struct Run<'a, B: ?Sized, const KNOWN: bool> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    /// The bytes still to be fetched, if they are `KNOWN`.
    code: u32,
}

impl<'a, B: ?Sized> Run<'a, B, false> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        Self { cpu, bus, code: 0 }
    }
}

impl<B: Bus + ?Sized, const KNOWN: bool> Run<'_, B, KNOWN> {
    /// Fetches an opcode, or else takes the whole step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin(&mut self) -> Option<u8> {
        if self.cpu.jammed {
            self.dummy_read(0xffff);
        } else if self.cpu.interrupted {
            self.idle();
            self.idle();
            self.interrupt(0);
        } else {
            return Some(self.fetch());
        }
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll(&mut self) {
        self.cpu.interrupted = self.bus.nmi() || self.bus.irq() && !self.cpu.has(flag::NO_IRQ);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        self.poll();
        self.bus.read(address)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dummy_read(&mut self, address: u16) {
        self.poll();
        self.bus.dummy_read(address);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        self.poll();
        self.bus.write(address, value);
    }

    /// A cycle with nothing to fetch still reads the next byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn idle(&mut self) {
        self.dummy_read(self.cpu.pc);
    }

    /// The address of the next byte of the program, which is then passed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self) -> u16 {
        let address = self.cpu.pc;
        self.cpu.pc = address.wrapping_add(1);
        address
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fetch(&mut self) -> u8 {
        let address = self.advance();
        if !KNOWN {
            return self.read(address);
        }
        let value = self.code as u8;
        self.code >>= 8;
        self.poll();
        self.bus.known_read(address, value);
        value
    }

    /// Reads the byte after those just fetched, and throws it away. It does not look for an interrupt.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn overfetch(&mut self) {
        if KNOWN {
            self.bus.known_dummy_read(self.cpu.pc, self.code as u8);
        } else {
            self.bus.dummy_read(self.cpu.pc);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// The second byte comes from the same page as the first, even at the page's end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_pointer(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(same_page(address, address.wrapping_add(1)))])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stack_top(&self) -> u16 {
        STACK_PAGE | u16::from(self.cpu.s)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, value: u8) {
        self.write(self.stack_top(), value);
        self.cpu.s = self.cpu.s.wrapping_sub(1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_pc(&mut self) {
        for byte in self.cpu.pc.to_be_bytes() {
            self.push(byte);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pull(&mut self) -> u8 {
        self.cpu.s = self.cpu.s.wrapping_add(1);
        self.read(self.stack_top())
    }

    /// `mark` is [`BREAK`] for `brk`. An NMI that comes before the flags are pushed takes the sequence over,
    /// and one that comes as they are is lost.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn interrupt(&mut self, mark: u8) {
        self.push_pc();
        let vector = if self.bus.nmi() { NMI_VECTOR } else { IRQ_VECTOR };
        self.push(self.cpu.p & !BREAK | ALWAYS_SET | mark);
        if self.bus.nmi() {
            self.bus.acknowledge_nmi();
        }
        self.enter(vector);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, vector: u16) {
        self.cpu.p |= flag::NO_IRQ;
        self.cpu.pc = self.read_pointer(vector);
        // A handler's first instruction always runs.
        self.cpu.interrupted = false;
    }

    /// An arm for each opcode, so that an optimised build folds the table away and jumps once an instruction.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dispatch(&mut self, opcode: u8) {
        macro_rules! arms {
            ($($code:literal)*) => {
                match opcode { $($code => self.execute(const { OPCODES[$code] }),)* }
            };
        }
        crate::every_opcode!(arms);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute(&mut self, Opcode { operation, mode }: Opcode) {
        match (operation, mode) {
            (_, Mode::Implied) => self.implied(operation),
            (_, Mode::Relative) => self.branch(operation),
            (O::Jmp, _) => self.cpu.pc = self.address(mode, Access::Read).1,
            (O::Jsr, _) => {
                let low = self.fetch();
                self.dummy_read(self.stack_top());
                self.push_pc();
                // The pushes may have changed this byte, so it is never taken as known.
                self.cpu.pc = u16::from_le_bytes([low, self.read(self.cpu.pc)]);
            }
            (_, Mode::Immediate) if operation != O::Nop => {
                let value = self.fetch();
                self.cpu.consume(operation, value);
            }
            _ => {
                let (base, address) = self.address(mode, operation.access());
                match operation.access() {
                    Access::Read if operation == O::Nop => self.dummy_read(address),
                    Access::Read => {
                        let value = self.read(address);
                        self.cpu.consume(operation, value);
                    }
                    Access::Write => self.store(operation, base, address),
                    Access::Modify => {
                        let value = self.read(address);
                        self.write(address, value);
                        let result = self.cpu.modify(operation, value);
                        self.write(address, result);
                    }
                }
            }
        }
    }

    /// The operand's address before a 16-bit index is added, and after.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn address(&mut self, mode: Mode, access: Access) -> (u16, u16) {
        let (x, y) = (self.cpu.x, self.cpu.y);
        let (base, index) = match mode {
            Mode::Implied | Mode::Relative | Mode::Immediate => (self.advance(), None),
            Mode::ZeroPage => (self.fetch().into(), None),
            Mode::ZeroPageX => (self.zero_page_indexed(x), None),
            Mode::ZeroPageY => (self.zero_page_indexed(y), None),
            Mode::Absolute => (self.fetch_word(), None),
            Mode::AbsoluteX => (self.fetch_word(), Some(x)),
            Mode::AbsoluteY => (self.fetch_word(), Some(y)),
            Mode::Indirect | Mode::IndirectX | Mode::IndirectY => {
                let pointer = match mode {
                    Mode::Indirect => self.fetch_word(),
                    Mode::IndirectX => self.zero_page_indexed(x),
                    _ => self.fetch().into(),
                };
                (self.read_pointer(pointer), (mode == Mode::IndirectY).then_some(y))
            }
        };
        let Some(index) = index else { return (base, base) };
        let address = base.wrapping_add(index.into());
        // The first try comes before the carry into the page. Only a read can keep it, if there was none.
        if access != Access::Read || same_page(base, address) != address {
            self.dummy_read(same_page(base, address));
        }
        (base, address)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zero_page_indexed(&mut self, index: u8) -> u16 {
        let base = self.fetch();
        self.dummy_read(base.into());
        base.wrapping_add(index).into()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(&mut self, operation: O, base: u16, mut address: u16) {
        let Cpu { a, x, y, .. } = *self.cpu;
        let mut value = match operation {
            O::Sta => a,
            O::Stx | O::Shx => x,
            O::Sty | O::Shy => y,
            _ => a & x,
        };
        if operation == O::Shs {
            self.cpu.s = value;
        }
        // In these the value and the next page's number are on one internal bus at once, and spoil each other.
        if matches!(operation, O::Sha | O::Shs | O::Shx | O::Shy) {
            value &= ((base >> 8) as u8).wrapping_add(1);
            if same_page(base, address) != address {
                address = u16::from_le_bytes([address as u8, value]);
            }
        }
        self.write(address, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn branch(&mut self, operation: O) {
        let offset = self.fetch() as i8;
        if self.cpu.takes(operation) {
            let (from, to) = (self.cpu.pc, self.cpu.pc.wrapping_add_signed(offset.into()));
            // This cycle alone does not look for an interrupt.
            self.overfetch();
            if same_page(from, to) != to {
                self.dummy_read(same_page(from, to));
            }
            self.cpu.pc = to;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn implied(&mut self, operation: O) {
        self.poll();
        self.overfetch();
        if matches!(operation, O::Pla | O::Plp | O::Rts | O::Rti) {
            self.dummy_read(self.stack_top());
        }
        match operation {
            O::Pha => self.push(self.cpu.a),
            O::Php => self.push(self.cpu.p | ALWAYS_SET | BREAK),
            O::Pla => {
                let value = self.pull();
                self.cpu.a = self.cpu.tested(value);
            }
            O::Plp => self.cpu.p = self.pull(),
            O::Rti => {
                self.cpu.p = self.pull();
                self.cpu.pc = u16::from_le_bytes([self.pull(), self.pull()]);
            }
            O::Rts => {
                self.cpu.pc = u16::from_le_bytes([self.pull(), self.pull()]);
                self.idle();
                self.advance();
            }
            O::Brk => {
                self.advance();
                self.interrupt(BREAK);
            }
            O::Jam => {
                self.cpu.jammed = true;
                for address in [0xffff, 0xfffe, 0xfffe] {
                    self.dummy_read(address);
                }
            }
            _ => self.cpu.internal(operation),
        }
    }
}

/// The place in `page`'s page that has the low byte of `address`.
#[inline]
pub(crate) fn same_page(page: u16, address: u16) -> u16 {
    page & 0xff00 | address & 0xff
}
