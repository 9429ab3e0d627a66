//! Values that differ from one switching on to the next: memory and registers that were never written.

use std::collections::BTreeMap;

use beamrace_machine::rules::UNINITIALIZED_READ;
use beamrace_z80::doubt::Doubt;

use super::Case;

/// The address that was read and the instruction that read it, or `None` for a register.
pub(super) type Source = Option<(u16, u32)>;

#[derive(Clone, Debug)]
pub(super) struct Values {
    /// The bits in doubt in each byte of RAM, and the source of those that have been stored there.
    memory: Vec<u8>,
    stored: BTreeMap<usize, Source>,
}

impl Values {
    pub(super) fn new(size: usize, at_power_on: bool) -> Self {
        Self { memory: vec![0xff * u8::from(at_power_on); size], stored: BTreeMap::new() }
    }

    #[inline]
    pub(super) fn is_unset(&self, offset: usize) -> bool {
        self.memory[offset] != 0
    }

    pub(super) fn trust(&mut self, offset: usize) {
        self.memory[offset] = 0;
    }

    #[inline]
    pub(super) fn read(&self, offset: usize, address: u16, case: &Case) -> Doubt<Source> {
        if self.is_unset(offset) { self.read_unset(offset, address, case) } else { Doubt::default() }
    }

    /// What the firmware makes of RAM that was never written, such as its random numbers, is its own affair.
    #[cold]
    fn read_unset(&self, offset: usize, address: u16, case: &Case) -> Doubt<Source> {
        let bits = self.memory[offset];
        match self.stored.get(&offset) {
            Some(&source) => Doubt { bits, source },
            None if case.is_firmware => Doubt::default(),
            None => Doubt { bits, source: Some((address, case.at)) },
        }
    }

    /// A program that saves a byte, clears it with the rest of RAM and puts it back wants the noise, as a seed.
    #[inline]
    pub(super) fn write(&mut self, offset: usize, address: u16, doubt: Doubt<Source>) {
        let is_put_back = self.memory[offset] == 0 && doubt.source.is_some_and(|(from, _)| from == address);
        let bits = if is_put_back { 0 } else { doubt.bits };
        self.memory[offset] = bits;
        if bits != 0 {
            self.stored.insert(offset, doubt.source);
        }
    }

    /// An opcode is fetched from RAM.
    pub(super) fn execute(&mut self, offset: usize, address: u16, case: &mut Case) {
        let doubt = self.read(offset, address, case);
        if doubt.bits != 0 {
            self.trust(offset);
            blame(doubt.source, "an opcode", case);
        }
    }
}

/// The finding is put at the instruction that read the value, since that is where the slip is.
#[cold]
pub(super) fn blame(source: Source, what: &str, case: &mut Case) {
    let (at, value) = match source {
        Some((address, at)) => (at, format!("${address:04X} was never written, and its value")),
        None if case.is_firmware => return,
        None => (case.at, "a register or flag that was never set".into()),
    };
    let elsewhere = if at == case.at { String::new() } else { format!(" at ${:04X}", case.at as u16) };
    case.found.push((&UNINITIALIZED_READ, at, format!("{value} decides {what}{elsewhere}")));
}
