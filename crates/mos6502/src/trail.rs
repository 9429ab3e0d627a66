//! The bytes that one instruction moved, put as the events that an observer hears.

use beamrace_machine::{Access, Event, Observer, Target};

use crate::{Cpu, Mode, Opcode, Operation as O};

/// A machine's bus fills this in as an instruction runs.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// No instruction keeps more than five of the bytes that it reads, or writes more than three.
    reads: [(u16, u8); 8],
    writes: [(u16, u8); 4],
    read_count: u8,
    write_count: u8,
}

impl Trail {
    #[inline]
    pub fn clear(&mut self) {
        (self.read_count, self.write_count) = (0, 0);
    }

    /// Not for a dummy read.
    #[inline]
    pub fn read(&mut self, address: u16, value: u8) {
        self.reads[usize::from(self.read_count) % 8] = (address, value);
        self.read_count += 1;
    }

    /// For one of the instruction's own bytes, whose address is never asked for.
    #[inline]
    pub fn fetch(&mut self, value: u8) {
        self.reads[usize::from(self.read_count) % 8].1 = value;
        self.read_count += 1;
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.writes[usize::from(self.write_count) % 4] = (address, value);
        self.write_count += 1;
    }

    /// The bytes read so far, from the opcode on.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = u8> {
        self.reads.iter().take(self.read_count.into()).map(|&(_, value)| value)
    }

    /// The address of the last write so far.
    #[inline]
    pub fn written(&self) -> Option<u16> {
        self.write_count.checked_sub(1).map(|last| self.writes[usize::from(last) % 4].0)
    }

    /// Tells what `opcode` did between two states of the processor. The entry to an interrupt goes as a `brk`.
    #[inline]
    pub fn tell(
        &self,
        opcode: Opcode,
        [before, after]: [&Cpu; 2],
        target: impl Fn(u16) -> Target,
        locate: impl Fn(u16) -> u32,
        observer: &mut impl Observer,
    ) {
        let operation = opcode.operation;
        let fetched = if before.is_interrupted() { 0 } else { opcode.length() };
        if self.read_count <= fetched && self.write_count == 0 {
            if after.pc == before.pc && (operation == O::Jmp || opcode.mode == Mode::Relative) {
                observer.event(Event::Spin);
            }
            return;
        }
        let uses_stack =
            matches!(operation, O::Pha | O::Php | O::Pla | O::Plp | O::Jsr | O::Rts | O::Brk | O::Rti);
        let access = |(address, value): (u16, u8)| Access {
            address: address.into(),
            value: value.into(),
            target: target(address),
            is_stack: uses_stack && address >> 8 == 1,
        };
        for index in fetched..self.read_count {
            observer.event(Event::Read(access(self.reads[usize::from(index) % 8])));
        }
        // A read-modify-write first puts back what it read.
        let first = if uses_stack { 0 } else { self.write_count.saturating_sub(1) };
        for index in first..self.write_count {
            observer.event(Event::Write(access(self.writes[usize::from(index) % 4])));
        }
        let stack = Some(after.s.into());
        let next = |length: u16| locate(before.pc.wrapping_add(length));
        observer.event(match operation {
            O::Jsr => Event::Call { routine: locate(after.pc), return_address: next(3), stack },
            O::Brk if fetched == 0 => Event::Interrupt { return_address: next(0), stack, cycles: 7 },
            O::Brk => Event::Interrupt { return_address: next(2), stack, cycles: 0 },
            O::Rts | O::Rti => Event::Return { stack },
            _ => return,
        });
    }
}
